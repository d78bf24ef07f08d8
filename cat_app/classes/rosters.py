"""Put pupils into a class."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db import transaction

from cat_app.classes.models import NAME_LENGTH, Examinee, SchoolClass
from itembank.problems import BadInput, Problems

MOST_PUPILS = 10_000


@transaction.atomic
def make_class(
    name: str, teacher: Any, pupils: Sequence[str] = (), simulated: bool = False
) -> SchoolClass:
    made = SchoolClass.objects.create(name=name, simulated=simulated)
    made.teachers.add(teacher)
    enrol(made, pupils)
    return made


@transaction.atomic
def enrol(school_class: SchoolClass, names: Sequence[str]) -> list[Examinee]:
    """Add those who are not in the class yet, so that sending a list twice does no harm."""
    school_class.lock_to_add()
    present = set(map(name_key, school_class.examinees.values_list("name", flat=True)))
    new = [name for name in names if name_key(name) not in present]
    if len(present) + len(new) > MOST_PUPILS:
        raise BadInput(f"a class holds at most {MOST_PUPILS:,} pupils")
    check_names(names)
    pupils = [Examinee(name=name, simulated=school_class.simulated) for name in new]
    Examinee.objects.bulk_create(pupils, 500)
    school_class.examinees.add(*pupils)
    return pupils


def check_names(names: Sequence[str]) -> None:
    """Raise BadInput unless each could go on a card of its own."""
    problems, counts = Problems(), Counter(map(name_key, names))
    for name in dict.fromkeys(names):
        with problems.at():
            if len(name) > NAME_LENGTH:
                raise BadInput(f"'{name[:30]}…' is too long for a name; put one name on each line")
            if counts[name_key(name)] > 1:
                raise BadInput(
                    f"{name} is listed twice; add an initial so each knows their own card"
                )
    problems.raise_any()


def name_key(name: str) -> str:
    """The same however a name was typed. Phones and Word turn straight apostrophes into curly."""
    return tidy_name(name).casefold().replace("’", "'")


def tidy_name(name: str) -> str:
    visible = "".join(char for char in name if char.isspace() or char >= " ")
    visible = visible.replace("\N{ZERO WIDTH SPACE}", "").replace("\N{BYTE ORDER MARK}", "")
    return " ".join(unicodedata.normalize("NFC", visible).split())
