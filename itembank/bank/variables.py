"""The schema of variables: proficiencies, and a task's locals and observables."""

from collections.abc import Sequence
from dataclasses import MISSING, fields
from functools import cache
from typing import Annotated, Any, Literal, Self, get_args, get_origin, get_type_hints

from pydantic import (
    ConfigDict,
    Field,
    PlainSerializer,
    create_model,
    field_validator,
    model_validator,
)

from itembank import limits
from itembank.questions import AnyQuestion
from itembank.validation import (
    FieldError,
    Id,
    Name,
    Named,
    Number,
    OneOrMore,
    Positive,
    Probability,
    Strict,
    Text,
)
from scoring.errors import unknown
from scoring.network.distributions import DISTRIBUTIONS, Distribution, Parameter


def _bare(numbers: list[float]) -> Any:
    return numbers[0] if len(numbers) == 1 else numbers


Difficulty = Literal["easy", "medium", "hard"]
Ids = Annotated[list[Id], OneOrMore]
# One number is written bare, and a bare slope stands for every parent.
Numbers = Annotated[list[Number], OneOrMore, PlainSerializer(_bare)]
NumberList = Annotated[list[Number], OneOrMore]
# By the type of a distribution's field, the type that checks it in a bank. Others check themselves.
_CHECKED_AS: dict[Any, Any] = {
    float: Number,
    float | None: Number,
    str: Name,
    str | None: Name,
    float | Sequence[float]: Numbers,
    Sequence[float]: NumberList,
    Sequence[Sequence[float]]: list[Annotated[list[Number], Field(min_length=1)]],
}


class DistributionSpec(Strict):
    """A type, and beside it the keys given for the fields of that type's dataclass."""

    model_config = ConfigDict(extra="allow")

    type: str

    @model_validator(mode="after")
    def _keys_suit_the_type(self) -> Self:
        if self.type not in DISTRIBUTIONS:
            raise FieldError(unknown("distribution type", self.type, DISTRIBUTIONS), "type")
        kind, given = DISTRIBUTIONS[self.type], self.parameters
        keys = _required_by_key(kind)
        for key in sorted(given.keys() - keys):
            raise FieldError(f"for the type {self.type}, {unknown('key', key, keys)}", key)
        if missing := [key for key, required in keys.items() if required and key not in given]:
            raise FieldError(f"the type {self.type} needs {' and '.join(missing)}", missing[0])
        checked = parameters_schema(kind).model_validate(given).plain()
        given.clear()  # So that the keys take the dataclass's order.
        given.update(checked)
        return self

    @property
    def parameters(self) -> dict[str, Any]:
        return self.model_extra or {}

    @property
    def follows_order(self) -> bool:
        """Would it mean something else if the parents were listed in another order?"""
        known = _fields(DISTRIBUTIONS[self.type])
        return any(
            isinstance(value, list) and any(each != value[0] for each in value)
            for key, value in self.parameters.items()
            if not known[key][1].per_state
        )

    def build(self) -> Distribution:
        return DISTRIBUTIONS[self.type](**self.parameters)


def distribution_name(distribution: Distribution) -> str:
    return next(name for name, kind in DISTRIBUTIONS.items() if type(distribution) is kind)


@cache
def parameters_schema(kind: type[Distribution]) -> type[Strict]:
    """The schema of a distribution's keys, made from its dataclass.

    Every key defaults to None, so that a value which the author gave is always written back.
    """
    keys: dict[str, Any] = {}
    for key, (hint, notes) in _fields(kind).items():
        checked: Any = _CHECKED_AS.get(hint, hint)
        if notes.choices:
            checked = Literal[tuple(notes.choices)]
        elif notes.is_probability:
            checked = Probability
        elif notes.always_listed:
            checked = NumberList
        keys[key] = (checked | None, Field(None, title=notes.label, description=notes.help))
    return create_model(kind.__name__, __base__=Strict, **keys)


@cache
def _fields(kind: Any) -> dict[str, tuple[Any, Parameter]]:
    """By its name, each field's type and the notes that it is annotated with."""
    hints = get_type_hints(kind, include_extras=True)
    return {
        key: get_args(hints[key])
        if get_origin(hints[key]) is Annotated
        else (hints[key], Parameter())
        for key in _required_by_key(kind)
    }


@cache
def _required_by_key(kind: Any) -> dict[str, bool]:
    return {each.name: each.default is each.default_factory is MISSING for each in fields(kind)}


class ScaleSpec(Strict):
    low: Number
    high: Number
    cells: Annotated[int, Field(ge=2, le=limits.STATES)]


class Learnt(Strict):
    """What answers have shown about a variable. Calibration writes it."""

    answers: Annotated[int, Field(ge=0, le=10**9)]
    subject: Name | None = None  # See `learnt.subject_of`.
    # The rest is only for a variable with no distribution. See `scoring.network.recalibration`.
    easiness: Annotated[Number, Field(ge=-10, le=10)] | None = None
    sharpness: Annotated[Positive, Field(le=10)] | None = None
    # Its own answers' share of those two, from which the next calibration carries on.
    likelihood: Annotated[list[Number], Field(min_length=5, max_length=5)] | None = None


# One chance for everyone, or two: for pupils far below the skill, and for those well past it.
Rate = Annotated[
    list[Probability],
    Field(min_length=1, max_length=2),
    OneOrMore,
    PlainSerializer(_bare),
]


class RatesSpec(Strict):
    """Chances of learning a skill that is not mastered, and of forgetting one that is."""

    learn_by_answer: Rate | None = Field(None, title="Learnt with an answer")
    forget_by_answer: Rate | None = Field(None, title="Forgotten with an answer")
    learn_by_teaching: Rate | None = Field(None, title="Learnt when taught")
    learn_by_week: Rate | None = Field(None, title="Learnt in a week")
    forget_by_week: Rate | None = Field(None, title="Forgotten in a week")


class VariableSpec(Named):
    """A key that is not given is None, so that a task overrides only what it mentions."""

    states: Annotated[list[Name], Field(max_length=limits.STATES)] | None = None
    values: list[Number] | None = None
    scale: ScaleSpec | None = None
    mastery: Name | None = None
    claims: dict[Name, Text] | None = None
    parents: Ids | None = None
    distribution: DistributionSpec | None = None
    learnt: Learnt | None = None

    @field_validator("claims", mode="before")
    @classmethod
    def _claims_in_state_order(cls, claims: Any, info: Any) -> Any:
        if not isinstance(claims, list):
            return claims
        states = info.data.get("states") or ["no", "yes"]
        if len(claims) != len(states):
            raise ValueError(f"there are {len(states)} states but {len(claims)} claims")
        return dict(zip(states, claims, strict=True))

    @property
    def all_parents(self) -> list[str]:
        return self.parents or []


class ProficiencySpec(VariableSpec):
    stage: Number | None = None
    standard: Name | None = None
    part_of: Id | None = None
    requires: Ids | None = None
    usually_requires: Ids | None = None
    lesson: Text | None = None
    rates: RatesSpec | None = None

    @property
    def prerequisites(self) -> list[str]:
        return [*(self.requires or []), *(self.usually_requires or [])]

    @property
    def all_parents(self) -> list[str]:
        """Listed parents first, as a table's rows follow them; then those named in plain words."""
        named = [*filter(None, [self.part_of]), *self.prerequisites]
        listed = self.parents or []
        return listed + [id for id in dict.fromkeys(named) if id not in listed]


class ObservableSpec(VariableSpec):
    id: Id = "answer"
    needs: Literal["all", "any"] | None = None
    difficulty: Difficulty | None = None
    question: AnyQuestion | None = None
