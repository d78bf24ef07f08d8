"""Bring an installation up to date, and give a new one its first administrator, course and demo."""

import secrets
import sys
from collections.abc import Iterator

from django.conf import settings
from django.contrib.auth.models import Group, User
from django.db import connection, transaction
from django.db.models import Q

from cat_app.classes.roles import AUTHORS, TEACHERS
from cat_app.course.job import ask_for_course, under_way
from cat_app.demo import term
from cat_app.demo.installing import TEACHER, install_demo, spare_pupil
from cat_app.installation.backups import automatic_backup_path, back_up
from cat_app.installation.schema import applied_migrations, known_migrations
from cat_app.installation.sole_use import require_sole_use
from itembank.courses.installing import has_update
from itembank.management.migrating import migrate
from itembank.models import ItemBank, ShippedCourse

ADMINISTRATOR = "admin"


def upgrade(with_demo: bool) -> Iterator[str]:
    """Yields what the person at the terminal should be told."""
    if known_migrations() - applied_migrations():
        if "auth_user" in connection.introspection.table_names():
            require_sole_use()
            back_up(path := automatic_backup_path("before-upgrade"))
            yield f"Backed up to {path} before upgrading the database."
        migrate()
    elif not _has_roles():
        migrate()  # It grants them last, and may have been run by hand and interrupted.
    sign_ins = {}
    # One transaction, so that an interrupted first start leaves no password that nobody was told.
    with transaction.atomic():
        is_new = not User.objects.exists()
        with_demo = with_demo and is_new and not ItemBank.objects.exists()
        if not User.objects.filter(Q(is_superuser=True) | Q(username=ADMINISTRATOR)).exists():
            sign_ins["Administrator"] = ADMINISTRATOR, new_password()
            User.objects.create_superuser(ADMINISTRATOR, password=sign_ins["Administrator"][1])
        if with_demo:
            sign_ins["Demo teacher"] = TEACHER, new_password()
            install_demo(sign_ins["Demo teacher"][1])
        if is_new and settings.INSTALL_COURSE and not ShippedCourse.objects.exists():
            ask_for_course(then=(term.KIND, term.TITLE) if with_demo else None)
    for role, (username, password) in sign_ins.items():
        yield f"{role + ':':15}username {username:14} password {password}"
    if pupil := spare_pupil():
        yield f"{'Demo pupil:':15}code {pupil.written_code}"
    if sign_ins:
        yield "These passwords are shown only now."
    program = "python3 run.py" if sys.argv[0].endswith("manage.py") else "centiban"
    yield f"To set a new password: {program} changepassword {ADMINISTRATOR}"
    if under_way().exists():
        yield "The maths course is being prepared in the background, which takes under a minute."
    elif has_update():
        yield f"To update the maths course, keeping your edits: {program} install_course"
    elif settings.INSTALL_COURSE and not ShippedCourse.objects.exists():
        yield f"To add a maths course for ages 9 to 14: {program} install_course"
    else:
        return
    yield "A language model wrote it, and it has not yet been tried on real pupils."


def _has_roles() -> bool:
    granted = Group.objects.filter(name__in=[TEACHERS, AUTHORS]).exclude(permissions=None)
    return granted.count() == 2


def new_password() -> str:
    return "-".join(
        "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(5))
        for _ in range(3)
    )
