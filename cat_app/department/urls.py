from django.urls import path

from cat_app.department import views, year_views

urlpatterns = [
    path("department/", views.department, name="department"),
    path("department/export/", views.export, name="export_department"),
    path("new-year/", year_views.own_new_year, name="new_year"),
    path("new-year/school/", year_views.school_new_year, name="school_new_year"),
]
