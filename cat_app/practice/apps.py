from django.apps import AppConfig


class PracticeConfig(AppConfig):
    name = "cat_app.practice"

    def ready(self) -> None:
        from cat_app.delivery.models import Kind
        from cat_app.delivery.selecting import OTHER_SELECTORS
        from cat_app.jobs.queue import PERIODIC_WORK
        from cat_app.practice.choosing import select
        from cat_app.practice.starting import end_idle_rounds

        OTHER_SELECTORS[Kind.PRACTICE] = select
        PERIODIC_WORK.append(end_idle_rounds)
