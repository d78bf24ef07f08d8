"""The checks of the course would notice each kind of fault."""

from fractions import Fraction

import pytest

from itembank.bank.checks import check_bank
from itembank.bank.templates import with_generated_tasks
from itembank.courses import maths_bank
from tests.itembank.courses.checking import bank_faults
from tests.itembank.courses.seen import heard, numbers_in
from tests.itembank.courses.small import skill, template


def faults(ship, solvers, **changes):
    ship([skill("add")], [template("add", "one", **changes)])
    return "\n".join(bank_faults(check_bank(with_generated_tasks(maths_bank())), solvers))


def test_a_wrong_key_is_noticed(ship):
    solvers = {"add_one": lambda seen: sum(seen.numbers)}
    assert "solver" not in faults(ship, solvers)
    assert "the solver's" in faults(ship, solvers, key="[[a + b + 1]]")


@pytest.mark.parametrize(
    "fault",
    ["no solver", "no solution", "no standard", "no claims", "easy or hard", "makes 5 tasks"],
)
def test_what_is_missing_is_noticed(ship, fault):
    assert fault in faults(ship, {})


def test_raw_tex_is_noticed(ship):
    assert "shown raw" in faults(ship, {}, hint=r"Try 2 \times 3.")


def test_numbers_are_read_as_a_person_would():
    text = heard(r"$2\frac{3}{4} - 5 \times (-1.5)$, then -4 and $12\,500$")
    assert numbers_in(text) == [Fraction(11, 4), 5, Fraction(-3, 2), -4, 12500]
