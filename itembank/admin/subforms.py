"""Forms for the nested parts of a bank: distributions, questions, scales, rules and templates."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any, get_args

from django import forms
from django.core.exceptions import ValidationError

from itembank.admin.fields import Lines, Text, menu_field, text_box
from itembank.admin.schema_inputs import Input, inputs_of, inputs_of_types
from itembank.bank.assessments import StopSpec
from itembank.bank.schema import TemplateSpec
from itembank.bank.variables import (
    Difficulty,
    DistributionSpec,
    RatesSpec,
    ScaleSpec,
    parameters_schema,
)
from itembank.models.fields import menu
from itembank.problems import BadInput
from itembank.questions import QUESTION_TYPES
from itembank.questions.base import GUIDANCE
from itembank.validation import Strict
from scoring.network.distributions import DISTRIBUTIONS
from scoring.selection.stopping import STOP_RULES


class Subform(forms.Form):
    """The inputs for one nested value, which come from its schema.

    If it has a menu `type`, only the chosen type's inputs count, and admin.js hides the others.
    """

    template_name = "admin/widgets/subform.html"
    use_required_attribute = False
    spec: type[Strict]
    declared_key = ""  # A key of the spec whose inputs the subclass declares itself.

    def __init__(self, data: Any = None, *, stored: Any = None, prefix: str) -> None:
        super().__init__(data, initial=self.initial_from(dict(stored or {})), prefix=prefix)
        self.types, self.derived = self.schema_inputs(), dict[str, Input]()
        for each in self.types:
            name = next(name for name in _names_for(each) if name not in self.derived)
            self.derived[name], self.fields[name] = each, each.form_field()
        self.order_fields(["type", *self.derived])
        values = dict(self.initial)
        for name, each in self.derived.items():
            used = self._uses(values.get("type"), name)
            self.initial[name] = each.shown(values.get(each.key)) if used else None

    def initial_from(self, stored: dict[str, Any]) -> dict[str, Any]:
        return stored

    def schema_inputs(self) -> dict[Input, list[str]]:
        """Each input with the types that use it. One that lists none is always used."""
        inputs = inputs_of(self.spec, without=self.declared_key)
        return {each: each.schema.get("for", []) for each in inputs}

    def inputs(self) -> list[tuple[forms.BoundField, str]]:
        return [(field, " ".join(self._types_using(field.name))) for field in self]

    def value(self) -> Any:
        """What to store. Raises BadInput."""
        entered = self.entered()
        return entered and self.spec.checked(entered).plain()

    def entered(self) -> dict[str, Any]:
        """What was filled in for the chosen type, by the schema's keys."""
        values = {}
        for name, value in self.cleaned_data.items():
            if name not in self.derived:
                values[name] = value
            elif self._uses(self.cleaned_data.get("type"), name):
                values[self.derived[name].key] = self.derived[name].stored(value)
        return {key: value for key, value in values.items() if value not in (None, "")}

    def _types_using(self, name: str) -> list[str]:
        return self.types[self.derived[name]] if name in self.derived else []

    def _uses(self, type: str | None, name: str) -> bool:
        types = self._types_using(name)
        return not types or type in types


def _names_for(input: Input) -> Iterator[str]:
    """One key may need several inputs: `key` is a text in some types, and a list in others."""
    stem = f"not_{input.key}" if input.inverted else input.key
    return (f"{stem}_{number}" if number > 1 else stem for number in count(1))


class SubformWidget(forms.Widget):
    use_fieldset = True
    help_texts: Mapping[str, str] = {}  # By input: about the stored value, not the schema's words.

    def __init__(self, form: type[Subform]) -> None:
        super().__init__()
        self.form = form

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Subform:
        return self.form(data, prefix=name)

    def value_omitted_from_data(self, data: Any, files: Any, name: str) -> bool:
        return False

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> Any:
        if not isinstance(value, Subform):
            value = self.form(stored=value, prefix=name)
        for key, text in self.help_texts.items():
            value.fields[key].help_text = text
        return value.render()


class Nested(forms.Field):
    """A field that is itself a form."""

    def __init__(self, form: type[Subform], **options: Any) -> None:
        super().__init__(required=False, widget=SubformWidget(form), **options)

    def to_python(self, value: Any) -> Any:
        if not value.is_valid():
            raise ValidationError("See the messages below.")
        try:
            return value.value() or None
        except BadInput as error:
            raise ValidationError([str(problem) for problem in error.problems]) from None

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(type(data)(data.data, stored=initial, prefix=data.prefix).has_changed())


class RatesForm(Subform):
    spec = RatesSpec


class ScaleForm(Subform):
    spec = ScaleSpec


class DistributionForm(Subform):
    spec = DistributionSpec
    type = menu_field(DISTRIBUTIONS, "worked out for me")

    def schema_inputs(self) -> dict[Input, list[str]]:
        return inputs_of_types({name: parameters_schema(d) for name, d in DISTRIBUTIONS.items()})


def _question_types() -> list[tuple[str, str]]:
    return [("", "no question"), *((name, kind.label) for name, kind in QUESTION_TYPES.items())]


class TemplateQuestionForm(Subform):
    """A question as it was typed. It can be checked only once its formulas are filled in."""

    type = forms.ChoiceField(choices=_question_types, required=False)

    def schema_inputs(self) -> dict[Input, list[str]]:
        return inputs_of_types(QUESTION_TYPES, last=GUIDANCE)

    def value(self) -> Any:
        if not self.cleaned_data["type"] and self.cleaned_data["prompt"]:
            raise BadInput("choose the type of question, or empty its prompt")
        return self.entered()


class QuestionForm(TemplateQuestionForm):
    def value(self) -> Any:
        entered = super().value()
        return entered and QUESTION_TYPES[entered["type"]].checked(entered).plain()


class TemplateForm(Subform):
    """The template's own keys, and the main keys of its task and of that task's first part."""

    spec, declared_key = TemplateSpec, "task"
    evidence_model = Text(required=False, help_text="Its id, if the tasks share one.")
    parents = Lines(label="Skills", help_text="Ids, one a line.")
    needs = menu_field(["all", "any"])
    difficulty = menu_field(get_args(Difficulty))
    stimulus = Text(required=False, widget=text_box())
    question = Nested(
        TemplateQuestionForm,
        help_text="Write a formula as [[a + b]], or in a style: [[a/b : mixed]], decimal, tex, "
        "mixed_tex, signed, 2dp, money, words and others.",
    )

    TASK_KEYS = ("evidence_model", "stimulus")
    PART_KEYS = ("parents", "needs", "difficulty", "question")

    def initial_from(self, stored: dict[str, Any]) -> dict[str, Any]:
        task = stored.get("task", {})
        part = (task.get("observables") or [{}])[0]
        shown = {key: task.get(key) for key in self.TASK_KEYS}
        return stored | shown | {key: part.get(key) for key in self.PART_KEYS}

    def value(self) -> Any:
        if not (entered := self.entered()):
            return None
        task = {key: entered.pop(key) for key in self.TASK_KEYS if key in entered}
        part = {key: entered.pop(key) for key in self.PART_KEYS if key in entered}
        return TemplateSpec.checked(entered | {"task": task | {"observables": [part]}}).plain()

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


def _stop_rules() -> list[tuple[str, str]]:
    default = StopSpec.model_fields["rule"].default
    return [("", "targets settled"), *menu(name for name in STOP_RULES if name != default)]


class StopForm(Subform):
    spec, declared_key = StopSpec, "rule"
    type = forms.ChoiceField(choices=_stop_rules, required=False, label="Rule")

    def initial_from(self, stored: dict[str, Any]) -> dict[str, Any]:
        return stored | {"type": stored.get("rule")}

    def value(self) -> Any:
        entered = self.entered()
        return StopSpec.checked({"rule": entered.pop("type", None)} | entered).plain()
