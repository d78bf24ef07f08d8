from django.apps import AppConfig


class AnalysisConfig(AppConfig):
    name = "cat_app.analysis"
    verbose_name = "Simulation and calibration"
