"""Teachers, heads of department and authors, and what each may reach. Pages and the API ask here.

The functions named `…_of` give a teacher's own, which they may change. So an address is closed to
a head of department until its view asks a function named `…_read_by`.
"""

from typing import Any

from django.apps import AppConfig
from django.contrib.auth.models import Group, Permission, User
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from cat_app.classes.models import Assignment, Examinee, Headship, Purpose, SchoolClass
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


def give_roles(user: Any, teacher: bool, author: bool, head: bool = False) -> None:
    names = [TEACHERS] * teacher + [AUTHORS] * author
    user.groups.add(*Group.objects.filter(name__in=names))
    if head:
        Headship.objects.get_or_create(user=user)
    user.is_staff |= author
    user.save()


def is_teacher(user: Any) -> bool:
    """False for the demo's teacher, whose account reaches only the simulated classes."""
    return bool(user.has_perm(_TEACH))


def is_head(user: Any) -> bool:
    return hasattr(user, "headship")


def require_real(user: Any, school_class: SchoolClass | None = None) -> None:
    """Keep real pupils out of the demo's classes, since removing the demo would delete them."""
    if not is_teacher(user) or (school_class and school_class.simulated):
        raise PermissionDenied


def classes_of(user: Any) -> QuerySet[SchoolClass]:
    """Someone who is removed from the Teachers group can no longer see real pupils."""
    own = SchoolClass.objects.filter(teachers=user)
    return own if is_teacher(user) else own.filter(simulated=True)


def current_classes_of(user: Any) -> QuerySet[SchoolClass]:
    """Those that are not archived, and so are listed and can be given pupils and work."""
    return classes_of(user).filter(archived=None)


def examinees_of(user: Any) -> QuerySet[Examinee]:
    return Examinee.objects.filter(classes__in=classes_of(user)).distinct()


def current_examinees_of(user: Any) -> QuerySet[Examinee]:
    """Those whose codes the user may see, since a code's holder can act as the pupil."""
    return Examinee.objects.filter(classes__in=current_classes_of(user)).distinct()


def assignments_of(user: Any) -> QuerySet[Assignment]:
    return _tests_in(classes_of(user))


def _tests_in(classes: QuerySet[SchoolClass]) -> QuerySet[Assignment]:
    """The assignment that holds a class's practice is not a test, and has no pages of its own."""
    tests = Assignment.objects.filter(school_class__in=classes).exclude(purpose=Purpose.PRACTICE)
    return tests.select_related("school_class", "release")


def department_of(user: Any) -> QuerySet[SchoolClass]:
    """The user's own classes, and those that a head's teachers can see now. It is for reading."""
    if not is_head(user):
        return classes_of(user)
    assigned = user.headship.teachers.filter(is_active=True)
    teaching = User.objects.with_perm(_TEACH, backend="django.contrib.auth.backends.ModelBackend")
    theirs = SchoolClass.objects.filter(
        Q(teachers__in=assigned) & (Q(teachers__in=teaching) | Q(simulated=True))
    )
    return SchoolClass.objects.filter(Q(pk__in=classes_of(user)) | Q(pk__in=theirs))


def classes_read_by(request: HttpRequest) -> QuerySet[SchoolClass]:
    """A request that could change something gets only the user's own."""
    return (department_of if request.method in ("GET", "HEAD") else classes_of)(request.user)


def examinees_read_by(request: HttpRequest) -> QuerySet[Examinee]:
    return Examinee.objects.filter(classes__in=classes_read_by(request)).distinct()


def assignments_read_by(request: HttpRequest) -> QuerySet[Assignment]:
    return _tests_in(classes_read_by(request))


def own_classes(request: HttpRequest) -> dict[str, Any]:
    """A context processor. Templates show a class's buttons only `if class.pk in own_classes`."""

    def keys() -> set[int]:
        own = classes_of(request.user) if request.user.pk else SchoolClass.objects.none()
        return set(own.values_list("pk", flat=True))

    return {"own_classes": SimpleLazyObject(keys)}


def releases_for(user: Any) -> ReleaseQuerySet:
    """What the user may try, print and assign."""
    allowed = Q(pk__in=assignments_of(user).values("release"))
    if is_teacher(user) or user.has_perm("itembank.view_release"):
        allowed |= Q(pk__in=Release.objects.assignable().values("pk"))
    return Release.objects.filter(allowed).order_by("name", "-number")
