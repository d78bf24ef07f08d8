from django.apps import AppConfig


class DemoConfig(AppConfig):
    name = "cat_app.demo"

    def ready(self) -> None:
        from cat_app.demo.term import KIND, term_job
        from cat_app.jobs.queue import KINDS, JobKind

        KINDS[KIND] = JobKind(term_job, long=True, awaited=True, routine=True)
