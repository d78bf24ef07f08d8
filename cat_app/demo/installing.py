"""Install the demo, and remove it again."""

from importlib.resources import files

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q

from cat_app.classes.models import Assignment, Examinee, Feedback, SchoolClass
from cat_app.classes.rosters import make_class
from cat_app.delivery.models import Attempt, Kind
from cat_app.delivery.sitting import delete_attempts, lock_examinees
from cat_app.demo.models import Demo
from itembank.authoring.storing import import_bank
from itembank.formats.bank_file import reading_bank
from itembank.models import ItemBank, ProficiencyModel, Release
from itembank.releases.publishing import publish

TEACHER = "demo-teacher"

_EXAMPLE = "mixed_numbers.yaml"
_SPARE_PUPILS = 3


@transaction.atomic
def install_demo(password: str) -> Demo:
    """The small example. `term.py` adds the rest, once the maths course is there."""
    with reading_bank((files("cat_app.demo") / "banks" / _EXAMPLE).read_bytes(), _EXAMPLE) as read:
        bank = import_bank(read)
    release = publish(bank.assessments.get())
    teacher = User.objects.create_user(TEACHER, password=password, first_name="Demo teacher")
    names = [f"Spare simulated pupil {n + 1}" for n in range(_SPARE_PUPILS)]
    spare = make_class("Try it yourself (simulated)", teacher, names, simulated=True)
    Assignment.objects.create(
        school_class=spare,
        release=release,
        attempts_allowed=100,
        fresh_start=True,
        feedback=Feedback.AT_THE_END,
    )
    demo = Demo.objects.create(teacher=teacher, visitors_test=release)
    demo.banks.add(bank)
    return demo


def spare_pupil() -> Examinee | None:
    """One whose code is for trying the examinee's side."""
    simulated = Examinee.objects.filter(simulated=True)
    return simulated.filter(classes__assignments__attempts_allowed__gt=1).first()


@transaction.atomic
def remove_demo() -> None:
    """A demo test that a real class was given, or a platform's link opens, stays as a release."""
    if not (demo := Demo.objects.select_for_update().first()):
        return
    banks, teacher = list(demo.banks.all()), demo.teacher
    keys = [demo.visitors_test.bank_key, *(bank.key for bank in banks)]
    given = Release.objects.filter(derived=True, assignments__school_class__simulated=True)
    cut = [*given.values_list("pk", flat=True), demo.placement_id]
    releases = Release.objects.filter(Q(bank_key__in=keys) | Q(pk__in=[pk for pk in cut if pk]))
    demo.delete()
    simulated = Examinee.objects.filter(simulated=True)
    lock_examinees(simulated.values_list("pk", flat=True))
    trials = Q(kind=Kind.TRIAL, release__in=releases)
    made_up = Q(kind__in=[Kind.SIMULATED, Kind.ANONYMOUS]) | Q(examinee__in=simulated)
    delete_attempts(Attempt.objects.filter(made_up | trials))
    simulated.delete()
    SchoolClass.objects.filter(simulated=True).delete()
    if teacher and not teacher.classes.exists():
        teacher.delete()
    in_use = Q(assignments__isnull=False) | Q(platform_links__isnull=False)
    in_use |= Q(pk__in=Attempt.objects.values("release"))  # Practised by a real class.
    for release in releases.order_by("-revision"):
        if not release.revisions().filter(in_use).exists():
            release.delete()
    ItemBank.objects.filter(pk__in=[bank.pk for bank in banks]).delete()
    models = [bank.proficiency_model_id for bank in banks]
    ProficiencyModel.objects.filter(pk__in=models, banks=None).delete()
