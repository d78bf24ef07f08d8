from django.apps import AppConfig


class CourseConfig(AppConfig):
    name = "cat_app.course"

    def ready(self) -> None:
        from cat_app.course.job import KIND, course_job
        from cat_app.jobs.queue import KINDS, JobKind

        KINDS[KIND] = JobKind(course_job, long=True, awaited=True)
