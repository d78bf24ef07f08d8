from django.urls import path

from cat_app.records import record_views, views

urlpatterns = [
    path("pupils/<int:pk>/", record_views.pupil, name="pupil"),
    path("pupils/<int:pk>/for-parents/", record_views.for_parents, name="pupil_for_parents"),
    path("classes/<int:pk>/for-parents/", record_views.for_all_parents, name="class_for_parents"),
    path("pupils/<int:pk>/settings/", views.pupil_settings, name="pupil_settings"),
    path("pupils/<int:pk>/new-code/", views.replace_code, name="replace_code"),
    path("pupils/<int:pk>/export/", views.export_pupil, name="export_pupil"),
    path("pupils/<int:pk>/erase/", views.erase_pupil, name="erase_pupil"),
    path("classes/<int:pk>/delete/", views.delete_class, name="delete_class"),
]
