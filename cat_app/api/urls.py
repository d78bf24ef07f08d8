from django.urls import include, path, re_path
from rest_framework.routers import SimpleRouter
from rest_framework.viewsets import ViewSetMixin

from cat_app.api import (
    assignments,
    attempts,
    banks,
    checks,
    classes,
    courses,
    department,
    jobs,
    practice,
    progress,
    records,
    releases,
    seats,
    token_views,
)
from cat_app.api.errors import no_such_endpoint
from cat_app.api.schema import serve_schema

router = SimpleRouter(use_regex_path=False)
_RESOURCES: dict[str, list[type[ViewSetMixin]]] = {
    "banks": [banks.Banks],
    "releases": [releases.Releases],
    "courses": [courses.Courses],
    "classes": [classes.Classes, progress.Standings, checks.Checks, practice.Steering],
    "pupils": [classes.Pupils, records.Records],
    "assignments": [assignments.Assignments],
    "attempts": [attempts.Attempts],
    "practice": [practice.Practice],
    "new-year": [department.NewYear],
    "jobs": [jobs.Jobs],
}
for prefix, resources in _RESOURCES.items():
    for resource in resources:
        router.register(prefix, resource, f"api-{resource.__name__.lower()}")

urlpatterns = [
    path("tokens/", token_views.tokens, name="api_tokens"),
    path("tokens/<int:pk>/revoke/", token_views.revoke, name="revoke_token"),
    path("v1/schema/", serve_schema, name="api_schema"),
    path("v1/me/", seats.Me.as_view()),
    path("v1/seats/", seats.Seats.as_view()),
    path("v1/today/", progress.Home.as_view()),
    path("v1/department/", department.Department.as_view()),
    path("v1/department/export/", department.Export.as_view()),
    path("v1/", include(router.urls)),
    re_path(r"^v1/", no_such_endpoint),
]
