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
from cat_app.demo.simulated import sit_simulated
from itembank.authoring.storing import import_bank
from itembank.formats.bank_file import reading_bank
from itembank.models import ItemBank, ProficiencyModel, Release
from itembank.releases.publishing import publish

TEACHER = "demo-teacher"
CLASS_SIZE = 28

_BANKS = ["mixed_numbers.yaml", "sequences.yaml"]
_SPARE_PUPILS = 3


@transaction.atomic
def install_demo(password: str) -> Demo:
    banks = [_import(name) for name in _BANKS]
    subtraction, *others = [publish(each) for bank in banks for each in bank.assessments.all()]
    teacher = User.objects.create_user(TEACHER, password=password, first_name="Demo teacher")
    names = [f"Simulated pupil {n + 1:02}" for n in range(CLASS_SIZE)]
    finished = make_class("Demo class (simulated)", teacher, names, simulated=True)
    assignment = Assignment.objects.create(school_class=finished, release=subtraction)
    sit_simulated(assignment, list(finished.examinees.all()), seed=1)
    names = [f"Spare simulated pupil {n + 1}" for n in range(_SPARE_PUPILS)]
    spare = make_class("Try it yourself (simulated)", teacher, names, simulated=True)
    for release in [*others[::-1], subtraction]:
        Assignment.objects.create(
            school_class=spare,
            release=release,
            attempts_allowed=100,
            fresh_start=True,
            feedback=Feedback.AT_THE_END,
        )
    demo = Demo.objects.create(teacher=teacher, visitors_test=subtraction)
    demo.banks.set(banks)
    return demo


def spare_pupil() -> Examinee | None:
    """One whose code is for trying the examinee's side."""
    simulated = Examinee.objects.filter(simulated=True)
    return simulated.filter(classes__assignments__attempts_allowed__gt=1).first()


@transaction.atomic
def remove_demo() -> None:
    """A demo test that a real class was given, or a platform's link opens, stays as a release."""
    if not (demo := Demo.objects.first()):
        return
    banks, teacher = list(demo.banks.all()), demo.teacher
    keys = [demo.visitors_test.bank_key, *(bank.key for bank in banks)]
    releases = Release.objects.filter(bank_key__in=keys)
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


def _import(name: str) -> ItemBank:
    with reading_bank((files("cat_app.demo") / "banks" / name).read_bytes(), name) as bank:
        return import_bank(bank)
