from django.urls import include, path, re_path
from rest_framework.routers import SimpleRouter

from cat_app.api import assignments, attempts, banks, classes, jobs, releases, seats, token_views
from cat_app.api.errors import no_such_endpoint
from cat_app.api.schema import serve_schema

router = SimpleRouter(use_regex_path=False)
for prefix, resource in {
    "banks": banks.Banks,
    "releases": releases.Releases,
    "classes": classes.Classes,
    "pupils": classes.Pupils,
    "assignments": assignments.Assignments,
    "attempts": attempts.Attempts,
    "jobs": jobs.Jobs,
}.items():
    router.register(prefix, resource, f"api-{prefix}")

urlpatterns = [
    path("tokens/", token_views.tokens, name="api_tokens"),
    path("tokens/<int:pk>/revoke/", token_views.revoke, name="revoke_token"),
    path("v1/schema/", serve_schema, name="api_schema"),
    path("v1/me/", seats.Me.as_view()),
    path("v1/seats/", seats.Seats.as_view()),
    path("v1/", include(router.urls)),
    re_path(r"^v1/", no_such_endpoint),
]
