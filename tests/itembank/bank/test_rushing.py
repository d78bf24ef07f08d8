import pytest

from itembank.bank.answers import state_of
from itembank.bank.rushing import ALWAYS_LONG_ENOUGH, could_be_guess, least_seconds
from tests.helpers import compiled

TYPED = {"type": "number", "prompt": "7 × 8", "key": "56"}
CHOICE = {"type": "choice", "prompt": r"$7 \times 8$", "options": ["54", "56"], "key": "56"}
RIGHT, WRONG = "right_answer", "wrong_answer"


def task_of(*questions, **task):
    parts = [{"id": f"p{at}", "parents": "s", "question": q} for at, q in enumerate(questions)]
    bank = {"proficiencies": [{"id": "s"}], "tasks": [{"id": "t", "observables": parts} | task]}
    return compiled(bank).tasks["t"]


def test_the_least_time_grows_with_what_must_be_read_up_to_a_limit():
    assert least_seconds(task_of(TYPED)) == pytest.approx(1)
    assert least_seconds(task_of(TYPED, TYPED)) == pytest.approx(1.3)
    long_option = CHOICE | {"options": ["56", "none of these is the product"]}
    assert least_seconds(task_of(long_option)) == pytest.approx(1.15)
    with_passage = task_of(TYPED, stimulus="A long passage. " * 100)
    assert least_seconds(with_passage) == ALWAYS_LONG_ENOUGH
    assert least_seconds(with_passage, knows_stimulus=True) == pytest.approx(1)


@pytest.mark.parametrize(
    ("given", "is_guess"),
    [
        ([(CHOICE, RIGHT)], True),
        ([(CHOICE, WRONG)], True),
        ([(TYPED, WRONG)], True),
        ([(TYPED, RIGHT)], False),
        ([(CHOICE, None)], False),
        ([(CHOICE, WRONG), (TYPED, RIGHT)], False),
        ([(CHOICE, RIGHT), (TYPED, WRONG)], True),
        ([(CHOICE, RIGHT), (TYPED, None)], True),
    ],
)
def test_what_could_be_a_guess(given, is_guess):
    task = task_of(*(question for question, _ in given))
    pairs = zip(task.parts, given, strict=True)
    answers = {part.id: how and getattr(part.question, how)() for part, (_, how) in pairs}
    states = {part.id: state_of(part, answers[part.id]) for part in task.parts}
    assert could_be_guess(task, states, answers) is is_guess
