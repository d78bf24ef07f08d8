"""What the writers of other programs' formats share: which tasks go out, and what they lose."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from hashlib import sha256

from itembank import limits
from itembank.bank.checks import markup_problems
from itembank.bank.compiler import CompiledTask, compile_bank
from itembank.bank.schema import Bank, EvidenceModelSpec, ImageSpec, TaskSpec
from itembank.bank.templates import with_texts
from itembank.figures.kinds import draw
from itembank.figures.reading import BadFigure
from itembank.markup.dialect import FIGURE
from itembank.problems import BadInput, Problems
from itembank.questions.base import Question
from itembank.questions.maths.forms import ANY
from itembank.questions.number import NumberQuestion

_NOT_IN_ALT_TEXT = str.maketrans("[]$", "()＄")


@dataclass(frozen=True)
class ExportedTask:
    task: CompiledTask
    skills: list[str]  # By name.


def with_figures_as_images(bank: Bank) -> Bank:
    """Each drawn figure becomes an SVG file, with its description as the alternative text."""
    images: dict[str, ImageSpec] = {}

    def as_image(found: re.Match[str]) -> str:
        try:
            svg, description = draw(found[1])
        except BadFigure:
            return found[0]  # The check that follows reports it.
        name = f"figure-{sha256(svg.encode()).hexdigest()[:12]}.svg"
        images[name] = ImageSpec(name=name, data=b64encode(svg.encode()).decode())
        return f"![{description.translate(_NOT_IN_ALT_TEXT)}]({name})"

    def converted(spec: TaskSpec | EvidenceModelSpec) -> TaskSpec | EvidenceModelSpec:
        plain = spec.plain()
        content = with_texts(plain, lambda text: FIGURE.sub(as_image, text))
        return spec if content == plain else spec.checked(content)

    tasks, models = list(map(converted, bank.tasks)), list(map(converted, bank.evidence_models))
    return bank.with_(tasks=tasks, evidence_models=models, images=[*bank.images, *images.values()])


def tasks_to_export(
    bank: Bank, obstacle: Callable[[Question], str], losses: Callable[[Question], Iterable[str]]
) -> tuple[list[ExportedTask], list[str]]:
    """With a line for each thing left out. `obstacle` says why a question cannot be written."""
    compiled = compile_bank(bank)
    Problems(markup_problems(compiled)).raise_any()
    kept, left_out = [], []
    for task in compiled.tasks.values():
        if task.spec.status == "retired":
            left_out.append(f"{task.id}: it is retired.")
        elif not all(part.spec.question for part in task.parts):
            left_out.append(f"{task.id}: it has no question.")
        elif reason := next(filter(None, (obstacle(part.question) for part in task.parts)), ""):
            left_out.append(f"{task.id}: {reason}.")
        else:
            lost = dict.fromkeys(loss for part in task.parts for loss in losses(part.question))
            left_out += [f"{task.id}: {loss}. The rest of it is exported." for loss in lost]
            skills = [compiled.skills[id].label for id in task.skills]
            kept.append(ExportedTask(task, skills))
    if not kept:
        raise BadInput("\n".join(["it has no questions to export", *left_out[:50]]))
    return kept, left_out


def lost_form(question: Question) -> Iterator[str]:
    if isinstance(question, NumberQuestion) and (
        question.decimal_places is not None
        or question.significant_figures
        or question.form not in (None, ANY)
    ):
        yield "in other programs, the form or precision that its answer must have"


def takes_decimals(question: NumberQuestion) -> bool:
    """Other programs' boxes for numbers take no fractions, so an exact one must go as text."""
    keys = [question.key, *question.also_right]
    return bool(question.tolerance) or not any("/" in k.removesuffix(question.unit) for k in keys)


def decimals(value: Fraction) -> str:
    """The exact decimal, or 20 figures of one that recurs."""
    ends = 10**limits.NAME_LENGTH % value.denominator == 0
    context = Context(prec=limits.NAME_LENGTH if ends else 20)
    return f"{context.divide(value.numerator, value.denominator).normalize(context):f}"
