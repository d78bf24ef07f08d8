"""The bank, as the bank file holds it. Every interface validates through these classes."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from itembank import limits
from itembank.bank.assessments import AssessmentSpec
from itembank.bank.variables import ObservableSpec, ProficiencySpec, VariableSpec
from itembank.validation import Count, Id, Name, Named, OneOrMore, Positive, Strict, Text

FORMAT = 1

Status = Literal["active", "draft", "pilot", "retired"]
Locals = Annotated[list[VariableSpec], Field(max_length=limits.PARTS)]
Observables = Annotated[list[ObservableSpec], Field(max_length=limits.PARTS)]


class EvidenceModelSpec(Named):
    locals: Locals = []
    observables: Observables = []


class TaskSpec(Strict):
    id: Id
    task_model: Id | None = None
    features: dict[Name, Name] = {}
    status: Status = "active"
    seconds: Positive | None = None
    stimulus: Text | None = None
    evidence_model: Id | None = None
    locals: Locals = []
    observables: Observables = []


class FeatureRule(Strict):
    feature: Name
    value: Name
    when: Text | None = None
    harder: Annotated[int, Field(ge=-2, le=2, title="Harder by")] = 0  # Steps from easy to hard.


class Misconception(Strict):
    """Its answer and feedback may hold [[formulas]]."""

    name: Name
    answer: Text
    feedback: Text | None = None
    when: Text | None = None
    part: Id | None = None  # The first, if none is named.


class TemplateSpec(Strict):
    count: Count = Field(0, description="Tasks are made until the model has this many.")
    variables: Annotated[list[Text], Field(max_length=100), OneOrMore] = Field(
        [],
        description="One a line: a in 2..9, or b in 2, 4, 8, or c = a + b, or pet from cat | dog.",
        json_schema_extra={"rows": 5},
    )
    conditions: Annotated[list[Text], Field(max_length=100), OneOrMore] = Field(
        [], description="One a line, such as: gcd(a, b) = 1.", json_schema_extra={"rows": 2}
    )
    features: list[FeatureRule] = Field(
        [], description="The first row that applies sets a feature. Harder by 1 makes medium hard."
    )
    misconceptions: Annotated[list[Misconception], Field(max_length=limits.OPTIONS)] = Field(
        [],
        description="The wrong answer that each gives, such as [[a + c]]/[[b + d]]. Teachers read "
        "its name, and pupils its feedback.",
    )
    # A task without an id, whose text holds [[formulas]]. It is validated once they are filled.
    task: dict[str, Any]


class TaskModelSpec(Named):
    features: dict[Name, Annotated[list[Name], OneOrMore]] = {}
    template: TemplateSpec | None = None


class ImageSpec(Strict):
    """A file carries an image's `data`, in base64. A stored bank or release has its `digest`."""

    name: Name
    data: str | None = None
    digest: Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")] | None = None


def _known_format(number: Any) -> int:
    if str(number) != str(FORMAT):
        raise ValueError(f"this version of Centiban reads format {FORMAT}, not {number}")
    return FORMAT


class Bank(Strict):
    format: Annotated[int, BeforeValidator(_known_format)]
    id: Id
    name: Name | None = None
    proficiencies: Annotated[list[ProficiencySpec], Field(max_length=limits.SKILLS)] = []
    task_models: list[TaskModelSpec] = []
    evidence_models: list[EvidenceModelSpec] = []
    tasks: Annotated[list[TaskSpec], Field(max_length=limits.TASKS)] = []
    assessments: list[AssessmentSpec] = []
    images: list[ImageSpec] = []

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def has_stages(self) -> bool:
        return any(skill.stage is not None for skill in self.proficiencies)

    def with_(self, **changes: Any) -> "Bank":
        return self.model_copy(update=changes)
