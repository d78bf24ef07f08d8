from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from cat_app.course.job import ask_for_course
from itembank.admin.base import admin_page
from itembank.courses.installing import has_update, installed_maths


def offer(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perms(["itembank.add_itembank", "itembank.change_itembank"]):
        raise PermissionDenied
    if request.method == "POST":
        return redirect("admin:jobs_job_change", ask_for_course(request.user).pk)
    context = {"bank": installed_maths(), "has_update": has_update()}
    return admin_page(request, "course/offer.html", "The maths course", **context)
