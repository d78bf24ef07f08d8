from django.urls import path

from cat_app.reports import class_views, letter_views, pupil_views

urlpatterns = [
    path("assignments/<int:pk>/", class_views.results, name="results"),
    path("assignments/<int:pk>/mistakes/", class_views.mistakes, name="mistakes"),
    path("assignments/<int:pk>/change/", class_views.change, name="change"),
    path("assignments/<int:pk>/for-parents/", letter_views.letters, name="test_for_parents"),
    path("reports/<uuid:pk>/", pupil_views.report, name="report"),
    path("reports/<uuid:pk>/balance-sheet/", pupil_views.sheet, name="sheet"),
    path("reports/<uuid:pk>/answers/", pupil_views.answers, name="answers"),
    path("reports/<uuid:pk>/for-parents/", pupil_views.for_parents, name="for_parents"),
]
