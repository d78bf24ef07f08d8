from django.urls import path

from cat_app.delivery import attempt_views, control_views, lobby_views, reading_views, teacher_views

urlpatterns = [
    path("attempts/<uuid:pk>/<int:position>/answer/", attempt_views.answer, name="answer"),
    path("attempts/<uuid:pk>/<int:position>/draft/", attempt_views.draft, name="draft"),
    path("attempts/<uuid:pk>/<int:position>/reading/", reading_views.reading, name="reading"),
    path("attempts/<uuid:pk>/status/", attempt_views.status, name="status"),
    path("attempts/<uuid:pk>/stop/", attempt_views.stop_round, name="stop_round"),
    path("attempts/<uuid:pk>/", attempt_views.attempt, name="attempt"),
    path("", lobby_views.home, name="home"),
    path("c/<slug:code>/", lobby_views.card, name="card"),
    path("me/", lobby_views.lobby, name="lobby"),
    path("me/start/<int:pk>/", lobby_views.start, name="start"),
    path("me/feedback/<uuid:pk>/", lobby_views.feedback, name="feedback"),
    path("me/leave/", lobby_views.leave, name="leave"),
    path("tests/<uuid:pk>/try/", lobby_views.try_release, name="try_release"),
    path("assignments/<int:pk>/live/", teacher_views.live, name="live"),
    path("assignments/<int:pk>/close/", teacher_views.close, name="close"),
    path("reports/<uuid:pk>/control/", control_views.control, name="control"),
    path(
        "assignments/<int:pk>/delete/<uuid:attempt_id>/",
        control_views.delete,
        name="delete_attempt",
    ),
]
