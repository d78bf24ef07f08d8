"""Typed answers against the marks that a teacher would give."""

import csv
import json
import re
from pathlib import Path

import pytest

from itembank.markup.html import faults
from itembank.problems import BadInput
from itembank.questions import QUESTION_TYPES
from itembank.questions.base import UnreadableAnswer
from itembank.rendering.entry import shown_entry
from tests.helpers import shared


def question_of(type, prompt, key, **settings):
    question = QUESTION_TYPES[type].checked({"type": type, "prompt": prompt, "key": key} | settings)
    return question.with_inferred(json.loads(json.dumps(question.infer(""))))


def mark_of(question, typed):
    try:
        return question.mark(question.read([typed], []))
    except UnreadableAnswer:
        return "again"


def table():
    text = Path(__file__).with_name("marks.txt").read_text(encoding="utf-8")
    for block in text.split("\n\n")[1:]:
        heading, *lines = block.strip().splitlines()
        rows = [line.split("  ") for line in lines]
        yield heading, {typed: mark for mark, *answers in rows for typed in answers}


TABLE = dict(table())


def question_under(heading):
    type, prompt, key, *settings = heading.split(" | ")
    return question_of(type, prompt, key, **json.loads(settings[0] if settings else "{}"))


def test_the_table_is_large():
    assert sum(map(len, TABLE.values())) >= 300


@pytest.mark.parametrize("heading", TABLE)
def test_each_answer_gets_a_teachers_mark(heading):
    question = question_under(heading)
    assert {typed: mark_of(question, typed) for typed in TABLE[heading]} == TABLE[heading]


@pytest.mark.parametrize("heading", TABLE)
def test_each_question_makes_its_own_examples_and_typesets_what_it_can_read(heading):
    question = question_under(heading)
    assert mark_of(question, *question.right_answer()) == "right"
    assert mark_of(question, *question.wrong_answer()) == "wrong"
    for typed in (typed for typed, mark in TABLE[heading].items() if mark != "again"):
        tex = question.as_tex(typed)
        assert bool(tex) == (question.type != "text")
        assert not list(faults(f"$${tex}$$", {})) if tex else True


@pytest.mark.parametrize(
    "stimulus",
    [
        "Look at $(x+1)(x+2)$." + " Take your time." * 1_000,
        " ".join(f"${n}x$," for n in range(100)) + " and (x+1)(x+2).",
        r"Look at \((x+1)(x+2)\).",
    ],
    ids=["long", "many formulas", "brackets as delimiters"],
)
def test_no_formula_of_a_stimulus_is_accepted(stimulus):
    question = question_of("expression", "And now?", "x^2+3x+2")
    assert mark_of(question, "(x+1)(x+2)") == "right"
    assert mark_of(question.with_inferred(question.infer(stimulus)), "(x+1)(x+2)") == "wrong"


@pytest.mark.parametrize(
    ("type", "prompt", "keys"),
    [
        ("expression", "Solve $x^2+bx=c$.", ["5", "x=5", "2, 3", "x=±√2"]),
        ("expression", "Integrate 1/x.", ["ln(x)", "ln(abs(x))"]),
        ("expression", r"Simplify $\sqrt{n}$.", ["n^3", "2sqrt(n)"]),
        ("number", "Work it out.", ["3/4", "2", "0.5", "1 3/4"]),
    ],
)
def test_the_hint_and_keypad_do_not_tell_one_key_from_another(type, prompt, keys):
    first, *others = (question_of(type, prompt, key).entry for key in keys)
    assert all((each.hint, each.keypad) == (first.hint, first.keypad) for each in others)


def test_being_asked_again_does_not_tell_how_large_the_key_is():
    questions = [question_of("number", "Work it out.", key) for key in ("0.5", "50")]
    assert [mark_of(each, "7%") for each in questions] == ["wrong", "wrong"]


def test_on_a_real_algebra_bank_every_key_is_right_and_no_copied_question_is():
    with shared("data", "algebra", "items.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["type"] == "TextBox"]
    copied, accepted = 0, []
    for row in rows:
        prompt = "\n\n".join(row[part] for part in ("title", "body", "step_title", "step_body"))
        prompt = prompt.replace("\b", "\\b")  # The source lost one backslash.
        key = json.loads(row["answers"])[0].strip("$")
        question = question_of("expression", prompt, key)
        assert mark_of(question, key) == "right", row["item"]
        lenient = question_of("expression", prompt, key, form="any")
        for formula in re.findall(r"\$\$(.+?)\$\$", prompt):
            # Sometimes the right answer is a number that the question happens to mention.
            if formula != key and mark_of(lenient, formula) == "right":
                copied += 1
                accepted += [(row["item"], formula)] * (mark_of(question, formula) == "right")
    assert (len(rows), accepted) == (307, [])
    assert copied > 140


@pytest.mark.parametrize("prompt", ["Rechne 1,250 + 1,500.", "Add 1,250 and 1,5.", "How many?"])
def test_a_key_with_two_readings_is_refused_unless_the_prompt_settles_it(prompt):
    with pytest.raises(BadInput, match=r"Do you mean 2750 or 2\.750"):
        question_of("number", prompt, "2,750")


@pytest.mark.parametrize(
    ("form", "key", "example"),
    [
        ("fraction", "7/4", "You can type a fraction like 4/19."),
        ("mixed_number", "1 3/4", "Put a space after the whole number, like 6 4/19."),
    ],
)
def test_the_hint_offers_only_the_form_that_is_asked_for(form, key, example):
    entry = question_of("number", "How much?", key, form=form).entry
    assert entry.hint == example


def test_a_whole_number_needs_a_whole_key_and_offers_no_help_with_fractions():
    entry = question_of("number", "How many?", "12", form="whole_number").entry
    assert (entry.hint, entry.keypad) == ("", ["-"])
    with pytest.raises(BadInput, match="does not itself have the form: whole number"):
        question_of("number", "How many?", "12.5", form="whole_number")


@pytest.mark.parametrize(
    ("key", "form", "advice"),
    [
        ("12", "whole_number", "one whole number"),
        ("1.2", "decimal", "like 47 or 0.47"),
        ("€12", None, "like 47 or 0.47"),
        ("12", None, "4/19"),
    ],
)
def test_being_asked_again_offers_fractions_only_where_the_hint_does(key, form, advice):
    with pytest.raises(UnreadableAnswer, match=advice):
        question_of("number", "How much?", key, form=form).read(["twelve"], [])


def test_a_ratio_of_numbers_has_no_keys_for_algebra():
    assert question_of("expression", "Write the ratio.", "2:5").entry.keypad == ["/", ":"]


def test_a_point_of_numbers_has_no_keys_for_algebra():
    entry = question_of("expression", "Where is $B$?", "(2, 5)").entry
    assert entry.keypad == ["-", "/", "(", ")", ", "]


def test_an_answer_in_terms_of_pi_is_told_how_to_type_it():
    question = question_of("expression", r"Give the length in terms of $\pi$.", "6π m")
    assert "19pi" in question.entry.hint


def test_litres_are_spelt_out_beside_the_box():
    assert shown_entry(question_of("number", "How much?", "3 l")).after == "litres"
