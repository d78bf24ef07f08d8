from django.urls import path

from cat_app.checks import views

urlpatterns = [
    path("classes/<int:pk>/estimate/", views.estimate, name="estimate"),
    path("classes/<int:pk>/questions/", views.preview, name="preview"),
    path("assignments/<int:pk>/again/", views.again, name="check_again"),
    path("assignments/<int:pk>/worksheet/", views.worksheet, name="worksheet"),
]
