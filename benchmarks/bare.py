"""The yardstick for load: a Django view with no middleware that makes one insert."""

import django
import environ
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.urls import path

settings.configure(
    ROOT_URLCONF=__name__,
    ALLOWED_HOSTS=["127.0.0.1"],
    SECRET_KEY="not used",
    DATABASES={"default": environ.Env().db() | {"CONN_MAX_AGE": None}},
)
django.setup()


class Row(models.Model):
    text = models.TextField()

    class Meta:
        app_label, db_table = "bare", "bare"


def insert(request: HttpRequest) -> HttpResponse:
    Row(text=request.POST["answer"]).save()
    return HttpResponse("Stored")


urlpatterns = [path("", insert)]
application = get_wsgi_application()
