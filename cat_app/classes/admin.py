"""Administrators invite people, name heads of department and hand classes on. No pupil is shown."""

from collections.abc import Collection, Iterator
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, UserChangeForm
from django.contrib.auth.models import Group, User
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cat_app.classes.models import INVITATION_LIFE, Headship, Invitation, SchoolClass
from cat_app.classes.roles import AUTHORS, TEACHERS, give_roles, is_teacher
from cat_app.classes.sharing import remove_teacher
from cat_app.core.addresses import public_address
from itembank.admin.base import GuardedAdmin
from itembank.forms.stale import EditForm, atomic_when_posted

_ADMINISTRATOR = {"is_active": True, "is_staff": True, "is_superuser": True}
_ONLY_ADMINISTRATOR = gettext_lazy(
    "That would leave no administrator who can sign in. First give someone else staff and "
    "superuser status."
)


@transaction.atomic
def _are_last_administrators(users: Collection[User]) -> bool:
    """The administrators stay locked while the caller's transaction lasts, so that two cannot
    remove each other at once.
    """
    rows = User.objects.filter(**_ADMINISTRATOR).select_for_update(no_key=True).order_by("pk")
    able = {each for each in rows if each.has_usable_password()}
    return bool(able) and able <= set(users)


def _classes_left_untaught(users: list[User]) -> Iterator[str]:
    for each in SchoolClass.objects.filter(teachers__in=users, simulated=False).distinct():
        if not any(is_teacher(other) for other in each.teachers.all() if other not in users):
            yield format_html(
                _(
                    '<a href="{address}">{name}</a> has no other teacher. Its pupils, codes and '
                    "results stay, and its open tests stay open, but nobody can see or erase them "
                    "until you give it one."
                ),
                address=reverse("admin:classes_schoolclass_change", args=[each.pk]),
                name=each,
            )


class AccountForm(EditForm, UserChangeForm):
    def __init__(self, data: Any = None, *args: Any, instance: User, **options: Any) -> None:
        self.is_last = data is not None and _are_last_administrators([instance])
        super().__init__(data, *args, instance=instance, **options)

    def clean(self) -> None:
        super().clean()
        for name in _ADMINISTRATOR if self.is_last else ():
            if self.cleaned_data.get(name) is False:
                self.add_error(name, _ONLY_ADMINISTRATOR)


class PasswordForm(AdminPasswordChangeForm):
    def clean(self) -> dict[str, Any] | None:
        cleaned = super().clean()
        if not self.cleaned_data["set_usable_password"] and _are_last_administrators([self.user]):
            self.add_error("usable_password", _ONLY_ADMINISTRATOR)
        return cleaned


admin.site.unregister([Group, User])


@admin.register(Group)
class RoleAdmin(GuardedAdmin, GroupAdmin):
    """Invitations and launches find Centiban's own two groups by name."""

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return ["name"] if obj and obj.name in (TEACHERS, AUTHORS) else []

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        is_role = obj and obj.name in (TEACHERS, AUTHORS)
        return not is_role and super().has_delete_permission(request, obj)


@admin.register(User)
class AccountAdmin(GuardedAdmin, UserAdmin):
    form = AccountForm
    change_password_form = PasswordForm

    def changelist_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        """Django deletes a selection of rows outside any transaction."""
        return atomic_when_posted(super().changelist_view)(request, *args, **options)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """Authors work in the admin, so joining their group is no use without staff status."""
        was_author = form.instance.groups.filter(name=AUTHORS).exists()
        super().save_related(request, form, formsets, change)
        if not was_author and form.instance.groups.filter(name=AUTHORS).exists():
            give_roles(form.instance, teacher=False, author=True)
        if not is_teacher(form.instance):
            for warning in _classes_left_untaught([form.instance]):
                messages.warning(request, warning)

    def deletion_warnings(self, rows: list[User]) -> list[str]:
        if _are_last_administrators(rows):
            return [str(_ONLY_ADMINISTRATOR)]
        return list(_classes_left_untaught(rows))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *summary, protected = super().get_deleted_objects(objs, request)
        if _are_last_administrators(objs):
            protected = [*protected, _("The last administrator’s account")]
        return *summary, protected


@admin.register(Invitation)
class InvitationAdmin(GuardedAdmin):
    list_display = ["note", "as_teacher", "as_head", "as_author", "created", "used"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not Invitation.objects.usable().filter(pk=obj.pk).exists():
            messages.warning(
                request, "Its link has been used or has expired. Add a new invitation."
            )
            return
        link = public_address(request) + reverse("join", args=[obj.token])
        text = 'Send this link to {}. It works once, within {} days: <a href="{link}">{link}</a>'
        messages.success(request, format_html(text, obj.note, INVITATION_LIFE.days, link=link))


class PeopleField(forms.ModelMultipleChoiceField):
    """The account that a learning platform makes has a username that nobody would recognise."""

    def label_from_instance(self, obj: User) -> str:
        return f"{obj.get_full_name()} ({obj})" if obj.get_full_name() else str(obj)


@admin.register(Headship)
class HeadshipAdmin(GuardedAdmin):
    filter_horizontal = ["teachers"]
    list_display = ["user", "assigned"]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related("teachers")

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        teaching = Q(groups__name=TEACHERS) | Q(classes__isnull=False) | Q(heads__isnull=False)
        teachers = User.objects.filter(teaching).distinct().order_by("username")
        options |= {"queryset": teachers, "form_class": PeopleField}
        return super().formfield_for_manytomany(db_field, request, **options)

    @admin.display(description=gettext_lazy("teachers"))
    def assigned(self, row: Headship) -> str:
        return ", ".join(map(str, row.teachers.all())) or _("Nobody")


@admin.register(SchoolClass)
class SchoolClassAdmin(GuardedAdmin):
    filter_horizontal = ["teachers"]
    fields = ["name", "teachers", "year", "stage"]
    list_display = ["name", "year", "taught_by", "archived"]
    list_filter = [("archived", admin.EmptyFieldListFilter), "year"]
    search_fields = ["name", "teachers__username", "teachers__last_name"]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related("teachers")

    @admin.display(description=gettext_lazy("teachers"))
    def taught_by(self, row: SchoolClass) -> str:
        active = [str(each) for each in row.teachers.all() if each.is_active]
        return ", ".join(active) or _("Nobody")

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        leaving = set(form.instance.teachers.all()) - set(form.cleaned_data["teachers"])
        super().save_related(request, form, formsets, change)
        for teacher in leaving:
            if remove_teacher(form.instance, teacher):
                text = _("Its pupils have left the classes that %(name)s had brought them into.")
                messages.warning(request, text % {"name": teacher})

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)
