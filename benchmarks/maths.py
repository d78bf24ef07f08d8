"""The maths course: how well it places pupils who do not follow its starting values, and how long
the first start and later ones take with it.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from graphlib import TopologicalSorter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.courses import Standard
from benchmarks.harness import show
from benchmarks.placement import PUPILS, Pupils, draw_pupils, judged, tests_given
from benchmarks.servers import Installation
from itembank.bank.assembly import prepare_selector
from itembank.bank.checks import check_bank
from itembank.bank.compiler import CompiledBank
from itembank.bank.templates import with_generated_tasks
from itembank.courses import maths_bank
from scoring.arrays import NONE
from scoring.selection.plan import Plan

# By difficulty, the ranges of a template's chances: of a slip, and of a right answer without the
# skill. For a choice, luck is added to the second.
_SLIP = {"easy": (0.03, 0.12), "medium": (0.05, 0.2), "hard": (0.1, 0.35)}
_GUESS = {"easy": (0.05, 0.3), "medium": (0.02, 0.15), "hard": (0.0, 0.08)}
_FORESEEN = 0.5  # The share of wrong answers that are a named misconception's.


def main() -> None:
    compiled = check_bank(bank := with_generated_tasks(maths_bank()))
    skills = len(compiled.skills) - len(compiled.strands)
    title = f"{skills} skills, {len(bank.task_models)} templates, {len(bank.tasks):,} tasks"
    header = ["Test", "Length", "Skills right", "Known", "Wrong among those"]
    show(f"{title}, {PUPILS} pupils", header, _accuracy(compiled))
    show("Seconds from the command", ["Start", "Serving", "Course", "Demo's term"], _starts())


def _accuracy(compiled: CompiledBank) -> Iterator[list[str]]:
    selector = prepare_selector(compiled, compiled.bank.assessments[0])
    plan, pupils = selector.plan, _pupils(compiled, selector.plan)
    baseline = tests_given(selector, pupils)
    by_lot = np.random.default_rng(0).random(pupils.right.shape).argsort(axis=1)
    for name, tasks in {
        "No answers": baseline[:, :0],
        "The baseline's first 15": baseline[:, :15],
        "The baseline": baseline,
        "The baseline, begun at grade 4": tests_given(selector, pupils, stage=4),
        "The baseline, begun at grade 8": tests_given(selector, pupils, stage=8),
        "Tasks at random": by_lot[:, : baseline.shape[1]],
    }.items():
        shares = (f"{share:.1%}" for share in judged(plan, pupils, tasks))
        yield [name, f"{(tasks != NONE).sum(axis=1).mean():.1f}", *shares]


def _pupils(compiled: CompiledBank, plan: Plan) -> Pupils:
    """Their skills are drawn as in `placement`, and their answers by templates' own chances."""
    order = TopologicalSorter({id: each.prerequisites for id, each in compiled.skills.items()})
    ordered = [compiled.skills[id] for id in order.static_order()]
    skills = [
        Standard(each.id, int(each.stage), each.part_of or "", tuple(each.prerequisites))
        for each in ordered
        if each.stage
    ]
    drawn, place = draw_pupils(skills, PUPILS, seed=0), {s.id: at for at, s in enumerate(skills)}
    model = plan.model
    rng, templates = np.random.default_rng(2), dict[str | None, tuple[float, float]]()
    right = np.zeros((PUPILS, len(model.tasks)), dtype=bool)
    states = np.zeros(right.shape, dtype=np.intp)
    for id, at in model.task_index.items():
        task = compiled.tasks[id]
        [part], [skill] = task.parts, task.skills
        level = part.spec.difficulty or "medium"
        chances = rng.uniform(*_SLIP[level]), rng.uniform(*_GUESS[level])
        slip, guess = templates.setdefault(task.spec.task_model, chances)
        guess += (1 - guess) * part.question.guess
        has_skill = drawn.mastered[:, place[skill]]
        right[:, at] = rng.random(PUPILS) < np.where(has_skill, 1 - slip, guess)
        named = [part.variable.states.index(each) for each in part.question.misconceptions]
        wrong = rng.choice(named or [0], PUPILS) * (rng.random(PUPILS) < _FORESEEN)
        states[:, at] = np.where(right[:, at], part.variable.size - 1, wrong)
    columns = [place[each.skills[0]] for each in plan.targets.hypotheses]
    return replace(drawn, mastered=drawn.mastered[:, columns], right=right, states=states)


def _starts() -> Iterator[list[str]]:
    for name, jobs in (("without the course", []), ("with it", ["course", "demo_term"])):
        with TemporaryDirectory() as folder:
            site = Installation(Path(folder), CENTIBAN_INSTALL_COURSE=str(bool(jobs)))
            yield [f"The first, {name}", *_start(site, jobs)]
            later = min(float(_start(site)[0]) for _ in range(3))
            yield [f"A later one, {name}", f"{later:.1f}", "", ""]


def _start(site: Installation, jobs: Sequence[str] = ()) -> list[str]:
    """By the clock, until it serves and until each job is done."""
    began = time.monotonic()
    try:
        site.start()
        times = [time.monotonic() - began]
        for kind in jobs:
            site.wait_for_job(kind)
            times.append(time.monotonic() - began)
    finally:
        site.kill()
    return [f"{each:.1f}" for each in times] + [""] * (2 - len(jobs))
