"""Uploads, corrections and calibration share one account of how a question has changed."""

import pytest

from itembank.authoring.comparing import Change, question_changes
from itembank.questions import QUESTION_TYPES

CHOICE = {"type": "choice", "prompt": "Which?", "options": ["a", "b", "c"], "key": "a"}
TEXT = {"type": "text", "prompt": "Which?", "key": "Paris"}


def wrong_because(b, c):
    return {"options": ["a", {"text": "b", "state": b}, {"text": "c", "state": c}]}


@pytest.mark.parametrize(
    ("before", "edit", "expected"),
    [
        (CHOICE, {"solution": "So.", "options": [{"text": "a", "feedback": "Yes."}, *"bc"]}, 0),
        (CHOICE, {"hint": "Think."}, 0),
        (CHOICE, {"prompt": "Which one?"}, Change.WORDING),
        (CHOICE, {"options": ["c", "b", "a"]}, Change.ORDER),
        (CHOICE, {"options": ["a", "b", "d"]}, Change.ORDER | Change.OFFER),
        (CHOICE, {"key": "b"}, Change.MARKING),
        (CHOICE | wrong_because("added", None), wrong_because(None, "added"), Change.MARKING),
        (TEXT, {"key": ["Paris", "Lutetia"]}, Change.ALSO_RIGHT),
        (TEXT, {"key": "Lutetia"}, Change.MARKING),
        (TEXT | {"type": "number", "key": "2"}, {"also_right": "-2"}, Change.ALSO_RIGHT),
        (TEXT, {"case_sensitive": True}, Change.MARKING),
        (TEXT, {"partly_right": "France"}, Change.MARKING | Change.OUTCOMES),
    ],
)
def test_each_edit_is_its_own_kind_of_change(before, edit, expected):
    questions = (QUESTION_TYPES[before["type"]].checked(each) for each in (before, before | edit))
    assert question_changes(*questions) == Change(expected)
