from django.apps import AppConfig


class AnalysisConfig(AppConfig):
    name = "cat_app.analysis"

    def ready(self) -> None:
        from cat_app.analysis.calibration.job import calibration_job
        from cat_app.analysis.learning import scheduling
        from cat_app.analysis.learning.job import learning_job
        from cat_app.analysis.simulation.job import simulation_job
        from cat_app.jobs.queue import KINDS, PERIODIC_WORK, JobKind

        KINDS["simulate"] = JobKind(simulation_job, long=True)
        KINDS["calibrate"] = JobKind(
            calibration_job,
            long=True,
            temporary_files=("answers.npz",),
            template="analysis/calibration_job.html",
        )
        KINDS[scheduling.KIND] = JobKind(learning_job, long=True, routine=True)
        PERIODIC_WORK.append(scheduling.queue_due_learning)
