"""Inputs for the nested parts of a bank: distributions, questions, scales, rules and templates."""

from collections.abc import Iterable, Sequence
from typing import Any, get_args

from django import forms

from itembank.admin.fields import Grid, Lines, Nested, NumberRows, Numbers, Subform, Text, text_box
from itembank.bank.assessments import StopSpec
from itembank.bank.schema import TemplateSpec
from itembank.bank.variables import Difficulty, DistributionSpec, ScaleSpec, distribution_keys
from itembank.problems import BadInput
from itembank.questions import QUESTION_TYPES
from scoring.network.distributions import COMBINATIONS, DISTRIBUTIONS
from scoring.selection.stopping import STOP_RULES


def _menu(names: Iterable[str], blank: str = "—", **options: Any) -> forms.ChoiceField:
    choices = [("", blank), *((name, name.replace("_", " ")) for name in names)]
    return forms.ChoiceField(choices=choices, required=False, **options)


def _number(help_text: str = "", **options: Any) -> forms.FloatField:
    return forms.FloatField(required=False, help_text=help_text, **options)


def _count(help_text: str = "", **options: Any) -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=0, help_text=help_text, **options)


def _text(rows: int = 2, **options: Any) -> Text:
    return Text(required=False, widget=text_box(rows), **options)


def _switch(help_text: str = "", **options: Any) -> forms.BooleanField:
    return forms.BooleanField(required=False, help_text=help_text, **options)


class ScaleForm(Subform):
    low, high, cells = _number(), _number(), _count()

    def value(self) -> Any:
        return self.said() and ScaleSpec.checked(self.said()).plain()


class DistributionForm(Subform):
    type = _menu(DISTRIBUTIONS, "worked out for me")
    rows = NumberRows(
        rows=5, help_text="A line for each combination of parents, the last changing fastest."
    )
    family = Text(required=False, help_text="How calibration constrains the rows, such as lcdm.")
    mean, weights, sd = _number(), Numbers(help_text="One for each parent."), _number(label="SD")
    slope = Numbers(help_text="One number, or one for each parent.")
    difficulty = Numbers(help_text="One for each state above the lowest.")
    guess, slip, combine = _number(), _number(), _menu(COMBINATIONS)

    def types_of(self, name: str) -> Sequence[str]:
        return [kind for kind in DISTRIBUTIONS if name in distribution_keys(kind)]

    def value(self) -> Any:
        return self.said() and DistributionSpec.checked(self.said()).plain()


class QuestionForm(Subform):
    type = forms.ChoiceField(
        choices=[
            ("", "no question"),
            *((name, kind.label) for name, kind in QUESTION_TYPES.items()),
        ],
        required=False,
    )
    prompt = _text(3, help_text="Markdown, with $TeX$. An image is ![what it shows](its name).")
    options = Grid.of_records({"text": "Option", "state": "Misconception", "feedback": "Feedback"})
    items = Grid.of_texts("Item")
    key = _text(help_text="The right answer, or the text of the right option.")
    keys = Grid.of_texts(
        "Key",
        label="Key",
        help_text="The right options' texts; every accepted answer; the items in their right "
        "order; or each item's partner.",
    )
    distractors = Grid.of_texts("Partner of no item")
    rubric = Grid.of_records({"state": "Level, lowest first", "description": "Description"})
    tolerance = _number()
    partly_right = Grid.of_texts(
        "Answer", help_text="Answers that earn part credit. A number may have a margin: 1822 ± 2."
    )
    simplest_form = _switch()
    partial_credit = _switch(
        "Give part credit for most of the options right, or an unsimplified answer."
    )
    case_sensitive = _switch()
    keep_order = _switch("Show the options in this order, not shuffled.")
    feedback, solution = _text(), _text(label="Worked solution")

    _LISTED_KEYS = ("multiple_choice", "text", "ordering", "matching")

    @classmethod
    def initial_from(cls, value: Any) -> dict[str, Any]:
        initial = dict(value or {})
        if initial.get("type") in cls._LISTED_KEYS:
            key = initial.pop("key", [])
            initial["keys"] = key if isinstance(key, list) else [key]
        if isinstance(initial.get("partly_right"), str):
            initial["partly_right"] = [initial["partly_right"]]
        switches = ("simplest_form", "partial_credit", "case_sensitive", "shuffle")
        # A template's question is stored as it was typed, so its switches may be words.
        on = {s: str(initial[s]).lower() in ("true", "yes") for s in switches if s in initial}
        return initial | on | {"keep_order": not on.get("shuffle", True)}

    def types_of(self, name: str) -> Sequence[str]:
        if name == "type":
            return ()
        key = {"keys": "key", "keep_order": "shuffle"}.get(name, name)
        types = [kind for kind, question in QUESTION_TYPES.items() if key in question.model_fields]
        if key == "key":
            return [kind for kind in types if (kind in self._LISTED_KEYS) == (name == "keys")]
        return types

    def as_typed(self) -> dict[str, Any]:
        said = {name: value for name, value in self.said().items() if value is not False}
        if "keys" in said:
            said["key"] = said.pop("keys")
        if said.pop("keep_order", False):
            said["shuffle"] = False
        if not said and self.cleaned_data["prompt"]:
            raise BadInput("choose the type of question, or empty its prompt")
        return said

    def value(self) -> Any:
        said = self.as_typed()
        return said and QUESTION_TYPES[said["type"]].checked(said).plain()


class TemplateQuestionForm(QuestionForm):
    def value(self) -> Any:
        return self.as_typed()  # It can be checked only once its formulas are filled in.


class TemplateForm(Subform):
    count = _count("Tasks are made until the model has this many.")
    variables = Lines(5, help_text="One a line: a in 2..9, or b in 2, 4, 8, or c = a + b.")
    conditions = Lines(help_text="One a line, such as: gcd(a, b) = 1.")
    features = Grid.of_records(
        {"feature": "Feature", "value": "Value", "when": "When", "harder": "Harder by"},
        help_text="The first row that applies sets a feature. Harder by 1 makes medium hard.",
    )
    evidence_model = Text(required=False, help_text="Its id, if the tasks share one.")
    parents = Lines(label="Skills", help_text="Ids, one a line.")
    needs, difficulty = _menu(["all", "any"]), _menu(get_args(Difficulty))
    stimulus = _text()
    question = Nested(
        TemplateQuestionForm,
        help_text="Write a formula as [[a + b]], or in a style: [[a/b : mixed]], decimal, tex, "
        "mixed_tex or signed.",
    )

    TASK_KEYS = ("evidence_model", "stimulus")
    PART_KEYS = ("parents", "needs", "difficulty", "question")

    @classmethod
    def initial_from(cls, value: Any) -> dict[str, Any]:
        task = (value or {}).get("task", {})
        return {**task, **(task.get("observables") or [{}])[0], **(value or {})} | {
            "features": (value or {}).get("features")
        }

    def value(self) -> Any:
        if not (said := self.said()):
            return None
        task = {key: said.pop(key) for key in self.TASK_KEYS if key in said}
        part = {key: said.pop(key) for key in self.PART_KEYS if key in said}
        return TemplateSpec.checked(said | {"task": task | {"observables": [part]}}).plain()

    @classmethod
    def merged(cls, stored: Any, edited: Any) -> Any:
        """Keep what a template from a file says beyond these inputs, such as further parts."""
        if not stored or not edited:
            return edited
        first, *others = stored["task"].get("observables") or [{}]
        task = {key: each for key, each in stored["task"].items() if key not in cls.TASK_KEYS}
        part = {key: each for key, each in first.items() if key not in cls.PART_KEYS}
        parts = [part | edited["task"]["observables"][0], *others]
        return edited | {"task": task | edited["task"] | {"observables": parts}}


class StopForm(Subform):
    type = _menu(list(STOP_RULES)[1:], "targets settled", label="Rule")
    min_tasks = _count("1, if empty.")
    max_tasks = _count("If empty, six for each target and at most 40.")
    max_seconds = _number("A budget of the tasks' expected seconds. Optional, except for time.")
    delta = _number("Half the region of indifference about a cut; 0.1 if empty.")
    alpha, beta = _number("0.05, if empty."), _number("0.05, if empty.")
    precision = _number("The standard deviation to reach; 0.3 if empty.")
    task_cost = _number("What one more task must be worth; 0.0005 if empty.")

    @classmethod
    def initial_from(cls, value: Any) -> dict[str, Any]:
        return dict(value or {}) | {"type": (value or {}).get("rule")}

    def types_of(self, name: str) -> Sequence[str]:
        rules = {"beta": ["sprt"], "precision": ["precision"]}
        return (rules | {"task_cost": ["look_ahead", "value_of_information"]}).get(name, ())

    def value(self) -> Any:
        said = self.said()
        return StopSpec.checked({"rule": said.pop("type", None)} | said).plain()
