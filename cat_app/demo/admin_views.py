from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from cat_app.demo.installing import remove_demo
from itembank.admin.base import admin_page


def remove(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("demo.delete_demo"):
        raise PermissionDenied
    if request.method == "POST":
        remove_demo()
        messages.success(request, "The demo has been removed.")
        return redirect("admin:index")
    introduction = (
        "This deletes the demo's example banks, with any edits to them, its teacher, its simulated "
        "classes and visitors' attempts. The maths course stays. So does a demo test, with its "
        "results, if a real class was given it or it was chosen for a link on a learning platform."
    )
    return admin_page(
        request,
        "admin/simple_form.html",
        "Remove the demo",
        introduction=introduction,
        button="Remove the demo",
    )
