from django.urls import path

from cat_app.classes import assignment_views, views

urlpatterns = [
    path("join/<slug:token>/", views.join, name="join"),
    path("classes/", views.classes, name="classes"),
    path("classes/new/", views.new_class, name="new_class"),
    path("classes/<int:pk>/", views.school_class, name="class"),
    path("classes/<int:pk>/add/", views.add_pupils, name="add_pupils"),
    path("classes/<int:pk>/settings/", views.class_settings, name="class_settings"),
    path("classes/<int:pk>/cards/", views.cards, name="cards"),
    path("classes/<int:pk>/assign/", assignment_views.assign, name="assign"),
    path("pupils/<int:pk>/", views.pupil, name="pupil"),
    path("pupils/<int:pk>/new-code/", views.replace_code, name="replace_code"),
    path("tests/", assignment_views.tests, name="tests"),
    path("tests/<uuid:pk>/print/", assignment_views.print_form, name="print_form"),
    path(
        "assignments/<int:pk>/settings/",
        assignment_views.assignment_settings,
        name="assignment_settings",
    ),
]
