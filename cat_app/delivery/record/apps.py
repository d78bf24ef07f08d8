from django.apps import AppConfig


class RecordConfig(AppConfig):
    name = "cat_app.delivery.record"

    def ready(self) -> None:
        from cat_app.delivery.record.keeping import keep_up, on_result_changed
        from cat_app.delivery.sitting import result_changed
        from cat_app.jobs.queue import PERIODIC_WORK

        result_changed.connect(on_result_changed)
        PERIODIC_WORK.append(keep_up)
