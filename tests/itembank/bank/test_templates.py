"""Templates' words, lists, functions, styles and misconceptions."""

import re
from fractions import Fraction
from functools import partial

import pytest

from itembank.bank.checks import check_bank
from itembank.bank.formulas import evaluate
from itembank.bank.placeholders import written_out
from itembank.markup.html import to_html, to_speech
from itembank.problems import BadInput
from tests.helpers import ROOT, read_bank

VALUES = {"data": tuple(map(Fraction, (7, 2, 9, 2, 5))), "pet": "cat", "n": Fraction(-3)}


def made(variables, misconceptions=(), count=5, **question):
    task = {"observables": [{"parents": "s", "question": {"type": "number"} | question}]}
    template = {"count": count, "variables": variables, "task": task}
    model = {"id": "m", "template": template | {"misconceptions": misconceptions}}
    bank = read_bank({"proficiencies": [{"id": "s"}], "task_models": [model]})
    return [task.parts[0].question for task in check_bank(bank).tasks.values()]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("[[data]]; [[sorted(data)]]", "7, 2, 9, 2, 5; 2, 2, 5, 7, 9"),
        ("[[mean(data)]] [[median(data)]] [[mode(data)]] [[range(data)]]", "5 5 2 7"),
        ("[[median(1, 2, 4, 9)]] [[sum(data, 1)]] [[max(data)]] [[count(data, 2)]]", "3 26 9 2"),
        ("[[lower_quartile(data)]] [[upper_quartile(data)]] [[mean_deviation(data)]]", "2 8 12/5"),
        ("[[sum(data > 4)]] [[item(data, 3)]] [[position(data, 9)]]", "3 9 3"),
        ("[[data / 10 : decimal]]", "0.7, 0.2, 0.9, 0.2, 0.5"),
        ("[[factors(12)]]; [[is_prime(1)]] [[is_prime(13)]]", "1, 2, 3, 4, 6, 12; 0 1"),
        ('[[join(prime_factors(360), " × ")]]', "2 × 2 × 2 × 3 × 3 × 5"),
        ('[[join(list(2, 3), " : ")]]', "2 : 3"),
        ("[[pairs(sequence(1, 1, 2), sequence(5, n, 2))]]", "(1, 5) (2, 2)"),
        ("[[round(2.675, 2) : decimal]] [[round(-250, -2)]] [[round(2.5)]]", "2.68 -300 3"),
        ("[[round(pi * 25, 1) : 1dp]] [[figures(0.04567, 2) : decimal]]", "78.5 0.046"),
        ("[[digit(4567.89, 100)]] [[digit(4567.89, 0.01)]] [[sign(n)]]", "5 9 -1"),
        ("[[2.5 : 2dp]] [[2.5 : money]] [[3 : money]] [[1/3 : number]]", "2.50 2.50 3 1/3"),
        ("[[1234567 : grouped]] $[[12000 : grouped]]$", "1\u202f234\u202f567 $12\\,000$"),
        ("[[2041305 : words]]", "two million forty-one thousand three hundred and five"),
        ("[[1005 : capital]], [[pet : capital]]", "One thousand and five, Cat"),
        ("[[list(1, 12, 23) : ordinal]] at [[545 : time]]", "1st, 12th, 23rd at 09:05"),
        ('[[if(n < 0, "below", 1/0)]], 1 [[plural(1, pet, "cats")]]', "below, 1 cat"),
        ('[[pet = "cat"]] [[pet != "cat"]]', "1 0"),
        ('$[[1]][[if(1, "y", "z")]] + [[n]]$', "$y - 3$"),
    ],
)
def test_formulas_and_styles(text, shown):
    assert written_out(text, partial(evaluate, values=VALUES)) == shown


@pytest.mark.parametrize("formula", ["mode(1, 2)", "item(data, 6)", "factors(0)", "data * pi"])
def test_a_draw_with_no_such_value_is_passed_over(formula):
    with pytest.raises(ArithmeticError):
        evaluate(formula, VALUES)


def test_a_variable_may_still_have_the_name_of_a_newer_function():
    assert evaluate("mean(2 + 1)", {"mean": Fraction(5)}) == 15


def test_a_row_keeps_its_words_and_numbers_together():
    rows = "one; many; price from box; boxes, big ones; 2.50 | pen; [[n]] pens; 4"
    prompt = "[[one]], [[many]]: £[[price : money]] × [[n]]"
    for question in made(
        ["n in 10..90 step 10", rows], prompt=prompt, key="[[n * price]]", count=9
    ):
        assert re.fullmatch(
            r"box, boxes, big ones: £2.50 × .0|pen, (.0) pens: £4 × \1", question.prompt
        )


def test_new_numbers_come_before_the_same_ones_with_other_words():
    variables = ["who from Ann | Bo | Cy", "n in 1..6"]
    keys = [each.key for each in made(variables, prompt="[[who]] [[n]]", key="[[n]]", count=9)]
    assert len(set(keys[:6])) == 6 and len(keys) == 9


def test_lists_are_drawn_and_drawn_from():
    variables = ["xs in 4 different draws of 1..5", "x in xs", "ys in 4 different draws of xs"]
    for question in made(variables, prompt="[[xs]];[[ys]]", key="[[x]]"):
        xs, ys = (each.split(", ") for each in question.prompt.split(";"))
        assert len(set(xs)) == 4 and set(xs) == set(ys) and question.key in xs


def test_no_draw_is_used_in_which_answers_coincide():
    named = [
        {"name": "adds", "answer": "[[a + 2]]", "feedback": "Not [[a]] + 2."},
        {"name": "squares", "answer": "[[a^2]]"},
    ]
    ask = partial(made, ["a in -1..4"], named, prompt="Double [[a]].", key="[[2*a]]")
    questions = {each.key: each for each in ask(count=3)}
    assert set(questions) == {"2", "6", "8"}
    assert [questions["6"].mark([typed]) for typed in "5967"] == [
        "adds",
        "squares",
        "right",
        "wrong",
    ]
    assert questions["6"].feedback_on(["5"]) == ["Not 3 + 2."]
    with pytest.raises(BadInput, match=r"only 3 new tasks .* \(in some, '\w+' gives"):
        ask(count=4)


def test_an_answer_that_is_wrong_only_by_its_form_can_be_a_misconception():
    named = [{"name": "stops early", "answer": "2/[[2*a]]"}]
    for question in made(["a in 2..9"], named, prompt="Simplify 4/[[4*a]].", key="1/[[a]]"):
        assert question.mark([question.wrong_answers[0].text]) == "stops early"


def test_expressions_are_compared_by_value():
    named = [{"name": "multiplies one term", "answer": "[[a]]x + 3"}]
    question = {"type": "expression", "prompt": "Expand $[[a]](x + 3)$", "key": "[[3*a]] + [[a]]x"}
    assert {each.key for each in made(["a in 1..3"], named, 2, **question)} == {"6 + 2x", "9 + 3x"}


def test_a_choice_gains_options_or_names_those_that_it_has():
    named = [{"name": "inverts", "answer": "2/[[a]]"}]
    halves = made(["a in 1..3"], named, 2, type="choice", prompt="Halve [[a]].", key="[[a/2]]")
    assert sorted(each.shown_options for each in halves) == [["1/2", "2/1"], ["3/2", "2/3"]]
    named = [{"name": "ignores the sign", "answer": "yes", "when": "a < 0"}]
    question = {"prompt": "Is [[a]] over 1?", "key": '[[if(a > 1, "yes", "no")]]'}
    asked = made(["a in -2, 2"], named, 2, type="choice", options=["yes", "no"], **question)
    states = sorted(each.option_states for each in asked)
    assert states == [["ignores the sign", "right"], ["right", "wrong"]]


@pytest.mark.parametrize(
    ("variables", "changes", "cause"),
    [
        (["a, b from x, y | z"], {}, "'z' needs a value for each of a, b"),
        (["a from x | y"], {"key": "[[a + 1]]"}, r"words cannot be used with \+"),
        (["a = item(3)"], {}, "item cannot take those values"),
        (["a in 500 draws of 1..2"], {}, "from 1 to 100 items"),
        (["a = list(1, 2) + list(1, 2, 3)"], {}, "lists differ in length"),
        (["a = 1/3"], {"key": "[[a : decimal]]"}, "the decimal of 1/3 does not end"),
        (["a = 1"], {"misconceptions": [{"name": "n", "answer": "2", "part": "b"}]}, "part 'b'"),
        (["a = 1"], {"misconceptions": [{"name": "n", "answer": "2"}], "type": "gaps"}, "need a"),
        (["a from xx | yy", *["a from [[a]][[a]] | [[a]][[a]]"] * 30], {}, "more than 50,000"),
    ],
)
def test_a_faulty_template_says_why(variables, changes, cause):
    with pytest.raises(BadInput, match=f"task model m, template: .*{cause}"):
        made(variables, **{"prompt": "[[a]]", "key": "1"} | changes)


def test_every_task_of_the_example_marks_its_key_and_its_misconceptions():
    tasks = check_bank(read_bank(ROOT / "docs/examples/course.yaml")).tasks.values()
    assert len(tasks) == 90
    for question in (task.parts[0].question for task in tasks):
        assert question.mark(question.right_answer()) == "right"
        assert question.hint and question.solution and question.misconceptions
        for wrong in getattr(question, "wrong_answers", []):
            assert question.mark(question.read([wrong.text], [])) == wrong.state
        assert not any(re.search(r"\[\[|```|\$", to_html(text)) for text in question.markup)


def test_the_examples_areas_follow_from_what_a_pupil_is_told():
    bank = read_bank(ROOT / "docs/examples/course.yaml")
    tasks = [task for task in bank.tasks if task.task_model == "area_sloping"]
    for question in (task.observables[0].question for task in tasks):
        base, _side, height = map(int, re.findall(r"\d+", to_speech(question.prompt)))
        assert question.value == base * height / 2
    assert len(tasks) == 10
