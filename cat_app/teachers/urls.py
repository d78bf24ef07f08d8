from django.urls import path

from cat_app.teachers import assignment_views, class_views, course_views, home

urlpatterns = [
    path("join/<slug:token>/", class_views.join, name="join"),
    path("classes/", home.classes, name="classes"),
    path("classes/new/", class_views.new_class, name="new_class"),
    path("classes/<int:pk>/", course_views.school_class, name="class"),
    path("classes/<int:pk>/course/", course_views.choose_course, name="choose_course"),
    path("classes/<int:pk>/add/", class_views.add_pupils, name="add_pupils"),
    path("classes/<int:pk>/settings/", class_views.class_settings, name="class_settings"),
    path("classes/<int:pk>/cards/", class_views.cards, name="cards"),
    path("classes/<int:pk>/assign/", assignment_views.assign, name="assign"),
    path("tests/", assignment_views.tests, name="tests"),
    path("tests/<uuid:pk>/print/", assignment_views.print_form, name="print_form"),
    path(
        "assignments/<int:pk>/settings/",
        assignment_views.assignment_settings,
        name="assignment_settings",
    ),
]
