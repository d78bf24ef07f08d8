"""The schema of assessments: the assembly models that say how to choose and when to stop."""

from collections.abc import Collection
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from itembank import limits
from itembank.bank.variables import Ids
from itembank.validation import (
    Count,
    FieldError,
    Id,
    Name,
    Named,
    Number,
    Positive,
    Probability,
    Strict,
    Text,
)
from scoring.errors import unknown
from scoring.selection.balancing import BALANCING
from scoring.selection.choosing import CHOICE_RULES
from scoring.selection.stopping import STOP_RULES

Length = Annotated[int, Field(ge=1, le=limits.TEST_LENGTH)]
ErrorRate = Annotated[float, Field(gt=0, lt=0.5)]


def _one_of(kind: str, names: Collection[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in names:
            raise ValueError(unknown(kind, name, names))
        return name

    return AfterValidator(check)


class TargetSpec(Strict):
    hypothesis: Text
    accept: Probability = 0.9
    reject: Probability = 0.1
    min_tasks: Count = 2
    max_tasks: Length = 8
    miss_cost: Positive = 1.0
    weight: Positive = 1.0

    @model_validator(mode="after")
    def _bounds_are_in_order(self) -> Self:
        if not 0 < self.reject < self.accept < 1:
            raise FieldError(
                "reject must be below accept, and both strictly between 0 and 1",
                "reject" if 0 < self.accept < 1 else "accept",
            )
        return self


class StopSpec(Strict):
    rule: Annotated[str, _one_of("stopping rule", STOP_RULES)] = "targets"
    min_tasks: Count = Field(1, description="1, if empty.")
    max_tasks: Length | None = Field(
        None, description="If empty, six or eight for each target and at most 40; 30 for a course."
    )
    max_seconds: Positive | None = Field(
        None, description="A budget of the tasks' expected seconds. Optional, except for time."
    )
    delta: Positive = Field(
        0.1, description="Half the region of indifference about a cut; 0.1 if empty."
    )
    alpha: ErrorRate = Field(0.05, description="0.05, if empty.")
    beta: ErrorRate = Field(
        0.05, description="0.05, if empty.", json_schema_extra={"for": ["sprt"]}
    )
    precision: Positive = Field(
        0.3,
        description="The standard deviation to reach; 0.3 if empty.",
        json_schema_extra={"for": ["precision"]},
    )
    task_cost: Annotated[Number, Field(ge=0)] = Field(
        0.0005,
        description="What one more task must be worth; 0.0005 if empty.",
        json_schema_extra={"for": ["look_ahead", "value_of_information"]},
    )

    @model_validator(mode="after")
    def _can_end(self) -> Self:
        if self.max_tasks and self.min_tasks > self.max_tasks:
            raise FieldError("min_tasks is above max_tasks", "min_tasks")
        if self.rule == "time" and not self.max_seconds:
            raise FieldError("the rule time needs max_seconds", "max_seconds")
        return self


class ConstraintSpec(Strict):
    feature: Name | None = None
    value: Name | None = None
    task_model: Id | None = None
    skill: Id | None = None
    skills_tapped: Count | None = None
    min: Count = 0
    max: Count | None = None
    weight: Positive = 1.0

    @model_validator(mode="after")
    def _picks_out_tasks(self) -> Self:
        if (self.feature is None) != (self.value is None):
            raise FieldError(
                "a feature and its value go together", "value" if self.feature else "feature"
            )
        if not self.label:
            raise FieldError(
                "say which tasks it counts: feature, task_model, skill or skills_tapped", "feature"
            )
        if self.max is not None and self.min > self.max:
            raise FieldError("min is above max", "min")
        return self

    @property
    def label(self) -> str:
        conditions = [
            self.feature and f"{self.feature} = {self.value}",
            self.task_model and f"task model {self.task_model}",
            self.skill and f"skill {self.skill}",
            None if self.skills_tapped is None else f"tasks that tap {self.skills_tapped} skills",
        ]
        return " and ".join(filter(None, conditions))


class DecisionSpec(Strict):
    name: Name
    utilities: list[Number]


class AssessmentSpec(Named):
    tasks: Ids | None = None
    selection: Annotated[str, _one_of("selection", CHOICE_RULES)] = "ewoe"
    about: Id | None = None
    decisions: list[DecisionSpec] = []
    targets: Annotated[list[TargetSpec], Field(max_length=limits.SKILLS)] = []
    stop: StopSpec = Field(default_factory=StopSpec)
    constraints: Annotated[list[ConstraintSpec], Field(max_length=500)] = []
    balancing: Annotated[str, _one_of("balancing", BALANCING)] = "look_ahead"
    step: Length | None = None
    enemies: Annotated[list[Ids], Field(max_length=2_000)] = []
    together: list[Ids] = []
    opening: Ids = []
    random_opening: Count = 0
    max_exposure: Annotated[float, Field(ge=0.02, le=1)] | None = None
    best_of: Length = 1
    retest: Literal["unseen_first", "any"] = "unseen_first"
    tutoring: bool = False
    # A game or simulator shows the tasks and posts their observables through the API.
    marked_elsewhere: bool = False
    pilots: Annotated[int, Field(ge=0, le=20)] = 0
