from django.urls import path

from cat_app.practice import pupil_views, teacher_views

urlpatterns = [
    path("me/practice/<int:pk>/", pupil_views.practice, name="practice"),
    path("classes/<int:pk>/practice/", teacher_views.class_practice, name="class_practice"),
    path(
        "classes/<int:pk>/practice/switch/", teacher_views.switch_practice, name="switch_practice"
    ),
    path("classes/<int:pk>/practice/steer/", teacher_views.steer_practice, name="steer_practice"),
]
