"""Teachers and authors, and what each may reach. Pages and the API both ask here."""

from typing import Any

from django.apps import AppConfig
from django.contrib.auth.models import Group, Permission
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from cat_app.classes.models import Assignment, Examinee, SchoolClass
from itembank.models.releases import Release, ReleaseQuerySet

TEACHERS, AUTHORS = "Teachers", "Authors"
_TEACH = "classes.add_schoolclass"
# By app: the role that is given permissions in it, and which of them.
_GRANTS = {
    "classes": (TEACHERS, Q(codename="add_schoolclass")),
    "itembank": (AUTHORS, Q()),
    "jobs": (AUTHORS, Q()),
}


def grant_permissions(app_config: AppConfig, **signal: Any) -> None:
    """Called for each app after a migration, once Django has made that app's permissions."""
    if app_config.label in _GRANTS:
        role, which = _GRANTS[app_config.label]
        granted = Permission.objects.filter(which, content_type__app_label=app_config.label)
        Group.objects.get_or_create(name=role)[0].permissions.add(*granted)


def give_roles(user: Any, teacher: bool, author: bool) -> None:
    names = [TEACHERS] * teacher + [AUTHORS] * author
    user.groups.add(*Group.objects.filter(name__in=names))
    user.is_staff |= author
    user.save()


def is_teacher(user: Any) -> bool:
    """False for the demo's teacher, whose account reaches only the simulated classes."""
    return bool(user.has_perm(_TEACH))


def require_real(user: Any, school_class: SchoolClass | None = None) -> None:
    """Keep real pupils out of the demo's classes, since removing the demo would delete them."""
    if not is_teacher(user) or (school_class and school_class.simulated):
        raise PermissionDenied


def classes_of(user: Any) -> QuerySet[SchoolClass]:
    """Someone who is removed from the Teachers group can no longer see real pupils."""
    own = SchoolClass.objects.filter(teachers=user)
    return own if is_teacher(user) else own.filter(simulated=True)


def examinees_of(user: Any) -> QuerySet[Examinee]:
    return Examinee.objects.filter(classes__in=classes_of(user)).distinct()


def assignments_of(user: Any) -> QuerySet[Assignment]:
    own = Assignment.objects.filter(school_class__in=classes_of(user))
    return own.select_related("school_class", "release")


def releases_for(user: Any) -> ReleaseQuerySet:
    """What the user may try, print and assign."""
    allowed = Q(pk__in=assignments_of(user).values("release"))
    if is_teacher(user) or user.has_perm("itembank.view_release"):
        allowed |= Q(pk__in=Release.objects.assignable().values("pk"))
    return Release.objects.filter(allowed).order_by("name", "-number")
