"""Administrators invite people and can hand a class to another teacher. Pupils are not shown."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from cat_app.classes.models import INVITATION_LIFE, Invitation, SchoolClass
from cat_app.installation.addresses import public_address


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):
    list_display = ["note", "as_teacher", "as_author", "created", "used"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        link = public_address(request) + reverse("join", args=[obj.token])
        text = 'Send this link to {}. It works once, within {} days: <a href="{link}">{link}</a>'
        messages.success(request, format_html(text, obj.note, INVITATION_LIFE.days, link=link))


@admin.register(SchoolClass)
class SchoolClassAdmin(admin.ModelAdmin):
    filter_horizontal = ["teachers"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)
