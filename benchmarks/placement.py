"""How well a short test places pupils in a whole course, when they do not follow its model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.special import expit

from benchmarks import banks
from benchmarks.courses import Standard, course_bank, standards
from benchmarks.harness import ROOT, cpu_seconds, show
from itembank.analysis.banks import load_bank
from itembank.bank.assembly import prepare_selector
from scoring.arrays import NONE, Indices, Mask, batches
from scoring.chance import derive
from scoring.design.examinees import NO_DEPARTURES, TYPICAL_DEPARTURES, Recorded, Simulees
from scoring.design.fixed_forms import assemble
from scoring.design.simulation import run_batches
from scoring.design.summary import simulate
from scoring.network.belief import Belief, Observation
from scoring.selection.placement import Placement
from scoring.selection.plan import Plan
from scoring.selection.selector import Selector
from scoring.selection.state import SelectionState

PUPILS, _PRACTICE_PUPILS = 500, 100
LENGTHS = (5, 10, 15, 20, 30, 45, 60)
_TASKS_EACH = 6
_YEARS_BEYOND = 1.0


@dataclass(frozen=True)
class Pupils:
    level: np.ndarray  # [pupil], in school years.
    mastered: Mask  # [pupil, skill]
    right: Mask  # [pupil, task]
    states: Indices | None = None  # [pupil, task], if tasks have more marks than wrong and right.


def draw_pupils(skills: Sequence[Standard], count: int, seed: int) -> Pupils:
    """The bank knows none of these values. The course is the same whatever the seed."""
    course, rng = np.random.default_rng(0), np.random.default_rng([1, seed])
    years = np.array([skill.year for skill in skills])
    level = rng.uniform(years.min() - _YEARS_BEYOND, years.max() + _YEARS_BEYOND, count)
    # Each pupil is ahead in some domains and behind in others, and each skill comes early or late.
    domains = {name: rng.normal(0, 0.5, count) for name in dict.fromkeys(s.domain for s in skills)}
    mastered: dict[str, Mask] = {}
    for skill, offset in zip(skills, course.normal(0, 0.4, len(skills)), strict=True):
        chance = expit(2 * (level + domains[skill.domain] - skill.year - offset))
        is_ready = np.all([mastered[id] for id in skill.builds_on], axis=0)
        mastered[skill.id] = rng.random(count) < np.where(is_ready, chance, chance / 4)
    profiles, tasks = np.array(list(mastered.values())).T, len(skills) * _TASKS_EACH
    guess, slip = course.uniform(0.02, 0.2, tasks), course.uniform(0.05, 0.2, tasks)
    chances = np.where(profiles.repeat(_TASKS_EACH, axis=1), 1 - slip, guess)
    return Pupils(level, profiles, rng.random(chances.shape) < chances)


def main() -> None:
    for course in ("5 to 8", "K to 8"):
        _course(course)
    header = ["Pupils", "Length", "Skills right", "Known", "Wrong among those"]
    show("The six-skill demo, 20,000 simulees", header, _demo())
    show("One step, 396 skills and 9,900 tasks", ["Bank", "Median, ms", "Slowest, ms"], _steps())


def _course(course: str) -> None:
    skills = standards(course)
    pupils, plain = draw_pupils(skills, PUPILS, seed=0), course_bank(skills, _TASKS_EACH)
    # With no strands, a shorter test is the beginning of a longer one.
    selector = banks.selector(banks.compiled(plain), stop={"max_tasks": max(LENGTHS)})
    tasks, title = tests_given(selector, pupils), f"Years {course}, {len(skills)} skills"
    header = ["Tasks", "Adaptive", "Known", "Wrong among those", "Best fixed form", "Random"]
    rows = _curve(selector.plan, skills, pupils, tasks)
    show(f"{title}, {PUPILS} pupils: skills right, by length", header, rows)

    def variants() -> Iterator[list[str]]:
        yield ["The defaults", *_at_thirty(selector.plan, pupils, tasks[:, :30])]
        usual = banks.selector(banks.compiled(plain))
        misled = tests_given(usual, pupils, stage=max(skill.year for skill in skills))
        yield ["Starting everyone at the last stage", *_at_thirty(usual.plan, pupils, misled)]
        stranded = banks.selector(banks.compiled(course_bank(skills, _TASKS_EACH, strands=True)))
        yield ["With strands", *_at_thirty(stranded.plan, pupils, tests_given(stranded, pupils))]
        for task in plain["tasks"]:
            del task["observables"][0]["question"]
        bare = banks.selector(banks.compiled(plain))
        yield ["Tasks with no question", *_at_thirty(bare.plan, pupils, tests_given(bare, pupils))]

    header = ["Bank", "Length", "Skills right", "Known", "Wrong among those"]
    header += ["Longest run of wrong answers: weakest quarter's mean", "Anyone's"]
    show(f"{title}: at most 30 tasks", header, variants())


def _curve(
    plan: Plan, skills: Sequence[Standard], pupils: Pupils, adaptive: Indices
) -> Iterator[list[object]]:
    greedy = _greedy_form(plan, draw_pupils(skills, _PRACTICE_PUPILS, seed=1))
    random = np.random.default_rng(0).random(pupils.right.shape).argsort(axis=1)
    for length in (0, *LENGTHS):
        forms = [greedy[:length], *(assemble(plan, length) if length else [])]
        fixed = max(judged(plan, pupils, np.tile(form, (PUPILS, 1)))[0] for form in forms)
        by_lot = judged(plan, pupils, random[:, :length])[0]
        shares = [*judged(plan, pupils, adaptive[:, :length]), fixed, by_lot]
        yield [length, *(f"{each:.3f}" for each in shares)]


def _at_thirty(plan: Plan, pupils: Pupils, tasks: Indices) -> list[str]:
    run, longest = np.zeros((2, len(tasks)), dtype=np.intp)
    for column in tasks.T:
        run = (run + 1) * ((column != NONE) & ~pupils.right[np.arange(len(tasks)), column])
        longest = np.maximum(longest, run)
    weakest = pupils.level < np.quantile(pupils.level, 0.25)
    return [
        f"{(tasks != NONE).sum(axis=1).mean():.1f}",
        *(f"{each:.3f}" for each in judged(plan, pupils, tasks)),
        *(f"{longest[weakest].mean():.1f}", f"{longest.max()}"),
    ]


def _recorded(plan: Plan, pupils: Pupils) -> Recorded:
    marks = (pupils.right if pupils.states is None else pupils.states).T[:, :, None].astype(np.intp)
    answers = dict(zip(plan.model.task_index, marks, strict=True))
    return Recorded(plan.model, answers, derive(0, np.arange(len(pupils.level))))


def tests_given(selector: Selector, pupils: Pupils, stage: float | None = None) -> Indices:
    """The tasks that each is given, [pupil, position]."""
    finished = run_batches(selector, _recorded(selector.plan, pupils), stage)
    return np.concatenate([each.tasks for each in finished])


def judged(plan: Plan, pupils: Pupils, tasks: Indices) -> tuple[float, float, float]:
    """After these tasks, the shares of skills right and known, and of the known that are wrong."""
    recorded, parts = _recorded(plan, pupils), []
    for batch in batches(len(tasks), plan.model.batch_size):
        rows, positions = (tasks[batch] != NONE).nonzero()
        answers = recorded.answer(batch.start + rows, tasks[batch][rows, positions], rows)
        belief = Belief.prior(plan.model, len(tasks[batch])).absorb(answers)
        parts.append(plan.targets.probability(belief))
    probability = np.concatenate(parts)
    right = (probability >= 0.5) == pupils.mastered
    known = (probability >= plan.targets.accept) | (probability <= plan.targets.reject)
    return right.mean(), known.mean(), (known & ~right).sum() / max(known.sum(), 1)


def _greedy_form(plan: Plan, pupils: Pupils) -> Indices:
    """A rival to integer programming: add the task that would settle most across these pupils."""
    recorded, everyone = _recorded(plan, pupils), np.arange(len(pupils.level))
    belief, form = Belief.prior(plan.model, len(everyone)), list[int]()
    for _ in range(max(LENGTHS)):
        gain = Placement(plan).expected_gain(belief, plan.targets.probability(belief)).mean(axis=0)
        by_task = gain.repeat(_TASKS_EACH)
        by_task[form] = -1
        form.append(int(by_task.argmax()))
        belief = belief.absorb(
            recorded.answer(everyone, np.full(len(everyone), form[-1]), everyone)
        )
    return np.array(form)


def _demo() -> Iterator[list[str]]:
    bank = load_bank(ROOT / "cat_app" / "demo" / "banks" / "mixed_numbers.yaml")
    selector = prepare_selector(bank, bank.bank.assessments[0])
    kinds = {"Who follow the model": NO_DEPARTURES, "As in a forecast": TYPICAL_DEPARTURES}
    for name, departures in kinds.items():
        found = simulate(selector, 20_000, seed=1, departures=departures)
        shares = [found.accuracy, found.verdicts.known, found.verdicts.wrong]
        yield [name, f"{found.run.length.mean():.2f}", *(f"{each:.3f}" for each in shares)]


def _steps() -> Iterator[list[str]]:
    """Each step of one test: from the answers so far to the next task."""
    skills = standards("all")
    rich = course_bank(skills, 25, strands=True, difficulties=True, combined=0.2)
    kinds = {
        "Stages and prerequisites": course_bank(skills, 25),
        "Also strands and joint tasks": rich,
    }
    for name, bank in kinds.items():
        selector, times, only = banks.selector(banks.compiled(bank)), [], np.arange(1)
        pupil, state = Simulees(selector.plan.model, 1, seed=1), selector.start(derive(0, 0))
        while not (decision := selector.decide(state)).stop[0]:
            answers = pupil.answer(only, decision.task, only)
            selector.record(
                state, only, decision.task[None], decision.target[None], only[None] == 0
            )
            selector.record_answers(state, answers)
            times.append(1000 * cpu_seconds(partial(_step, selector, state, answers)))
            state = replace(state, belief=state.belief.absorb(answers))
        yield [name, f"{np.median(times):.1f}", f"{max(times):.1f}"]


def _step(selector: Selector, state: SelectionState, answers: Sequence[Observation]) -> None:
    selector.decide(replace(state, belief=state.belief.absorb(answers)))
