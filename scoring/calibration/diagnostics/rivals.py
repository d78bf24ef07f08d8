"""What explains a task's marks better than its own skills do: another task, or another skill.

Both searches need the network run again for each suspect, so they take the likeliest suspects
first, and stop when a fixed amount of work is done.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import scipy
from scipy.special import bdtr

from scoring.arrays import Array, Indices, Sparse, batches
from scoring.calibration.diagnostics.marks import Marks, ranks_of, strong_and_weak
from scoring.calibration.diagnostics.task_scores import LEAST_TOGETHER
from scoring.calibration.diagnostics.trends import Trend, ends, log_evidence, tally
from scoring.evidence.other_answers import OtherAnswers

_FALSE_ALARMS = 0.05  # The share of sound banks in which a search may find something by chance.
# Duplicates are marked differently at most this often, as a share of what their skills explain.
_DISAGREEMENT = 1 / 2
_MOST_CELLS = 2e7  # Of the junction tree, over all the examinees that a search runs it for.
_MOST_EXAMINEES = 2_000  # For one suspect.
_FEWEST_TO_MOVE = 100  # Answers, before a task is tried on other skills.
_PARTS_AT_ONCE = 250


@dataclass(frozen=True)
class Duplicate:
    marks: Marks
    original: Marks  # The earlier of the two.
    examinees: int
    alike: int  # How many of them had both right, or both wrong.


@dataclass(frozen=True)
class BetterSkill:
    marks: Marks
    skill: str
    as_well: bool  # Is it needed besides the part's own skills, rather than in their place?
    # For some of the examinees: if `as_well`, only those who are strong in its own skills.
    shares: Array
    strengths: Array  # On the other skill.
    weight: float  # The log Bayes factor against its own skills.


def duplicates(parts: Sequence[Marks], others: OtherAnswers) -> Iterator[Duplicate]:
    """A part that has several duplicates before it is given with only one."""
    parts = [each for each in parts if len(each.examinees) >= LEAST_TOGETHER]
    suspects, chance = _alike_pairs(parts)
    work, found = 0, set()
    for first, second in suspects:
        if work > _MOST_CELLS:
            return
        if second in found or first.task is second.task:
            continue
        both = np.intersect1d(first.examinees, second.examinees)[:_MOST_EXAMINEES]
        work += len(both) * others.model.tree.cells
        # [needing all of its skills or any, first or second, examinee]
        strengths = np.empty((2, 2, len(both)))
        for rows, margins in others.margins(both, [first.number, second.number]):
            for at, each in enumerate((first, second)):
                ways = np.array([each.levels.min(axis=0), each.levels.max(axis=0)])
                strengths[:, at, rows] = ways @ margins[others.model.sites[each.task.skills]]
        passed = np.array([_passed(m)[m.examinees.searchsorted(both)] for m in (first, second)])
        expected = min(_disagreement(passed, each) for each in strengths)
        differ = int((passed[0] != passed[1]).sum())
        if _too_alike(differ, len(both), expected, chance):
            found.add(second)
            yield Duplicate(second, first, len(both), len(both) - differ)


def better_skills(parts: Sequence[Marks], others: OtherAnswers) -> Iterator[BetterSkill]:
    """Each other skill is tried in place of a part's own, and as well as them."""
    model, work = others.model, 0
    ranks = {skill.id: ranks_of(skill) for task in model.tasks for skill in task.footprint}
    parts = [m for m in parts if len(m.examinees) >= _FEWEST_TO_MOVE and len(m.skills) < len(ranks)]
    for part in sorted(parts, key=lambda m: np.diff(ends(tally(m.shares, m.strengths)))[0]):
        if work > _MOST_CELLS:
            return
        some = slice(None, None, len(part.examinees) // _MOST_EXAMINEES + 1)
        examinees, shares, levels = part.examinees[some], part.shares[some], part.levels
        work += len(examinees) * (model.tree.cells + 10 * len(ranks))
        # Its own skills get the best of every way to combine them.
        ways = np.vstack([levels.min(axis=0), levels.mean(axis=0), levels.max(axis=0), levels])
        each, own = np.empty((len(ranks), len(shares))), np.empty((len(ways), len(shares)))
        for rows, margins in others.margins(examinees, [part.number]):
            each[:, rows] = [rank @ margins[model.sites[id,]] for id, rank in ranks.items()]
            own[:, rows] = ways @ margins[model.sites[part.task.skills]]
        rivals = {id: row for id, row in zip(ranks, each, strict=True) if id not in part.skills}
        least = np.log(2 * len(parts) * len(rivals) / _FALSE_ALARMS)
        as_it_is = _evidence(shares, own).max()
        # A skill that is merely measured well predicts every task, but no better than all together.
        overall = _evidence(shares, [each.mean(axis=0)]).max()
        instead = _evidence(shares, rivals.values())[:, Trend.RISES]
        as_well = _evidence(shares, [row * own[0] for row in rivals.values()])[:, Trend.RISES]
        if as_well.max() > max(as_it_is, overall, instead.max()) + least:
            skill, weight = list(rivals)[as_well.argmax()], as_well.max() - as_it_is
            able = strong_and_weak(own[0])[0]
            yield BetterSkill(part, skill, True, shares[able], rivals[skill][able], weight)
        elif instead.max() > max(as_it_is + least, overall):
            skill, weight = list(rivals)[instead.argmax()], instead.max() - as_it_is
            yield BetterSkill(part, skill, False, shares, rivals[skill], weight)


def _evidence(shares: Array, strengths: Iterable[Array]) -> Array:
    return log_evidence([tally(shares, each) for each in strengths])


def _passed(part: Marks) -> Array:
    return (part.shares > 0.5).astype(float)


def _disagreement(passed: Array, strengths: Array) -> float:
    """How often two parts would differ if they were independent given one skill that both need.

    Both arguments are [part, examinee].
    """
    a, b = (np.array(ends(tally(*each))) for each in zip(passed, strengths, strict=True))
    return float((a * (1 - b) + b * (1 - a)) @ [1 - strengths.mean(), strengths.mean()])


def _too_alike(
    differ: Array | int, both: Array | int, expected: Array | float, chance: float
) -> Array:
    few = differ <= _DISAGREEMENT * expected * both
    return np.asarray(few & (bdtr(differ, np.asarray(both, dtype=int), expected) < chance))


def _alike_pairs(parts: Sequence[Marks]) -> tuple[list[tuple[Marks, Marks]], float]:
    """Pairs that would be too alike if they had no skill in common, the most alike first; and the
    chance below which one pair's agreement is more than luck.
    """
    if len(parts) < 2:
        return [], 0.0
    examinees = np.concatenate([each.examinees for each in parts])
    starts = np.cumsum([0, *(len(each.examinees) for each in parts)])
    signs = 2 * np.concatenate([_passed(each) for each in parts]).astype(np.float32) - 1
    signed: Sparse = scipy.sparse.csr_array((signs, examinees, starts))
    given, shares = abs(signed), np.array([_passed(each).mean() for each in parts])
    pairs: list[Indices] = []
    for rows in batches(len(parts), _PARTS_AT_ONCE):
        both = np.triu((given[rows] @ given.T).toarray(), rows.start + 1)
        a, b = np.nonzero(both >= LEAST_TOGETHER)
        differ = (both - (signed[rows] @ signed.T).toarray())[a, b] / 2
        pairs.append(np.array([a + rows.start, b, differ, both[a, b]], dtype=np.intp))
    a, b, differ, both = np.hstack(pairs)
    chance = _FALSE_ALARMS / max(len(a), 1)
    expected = shares[a] * (1 - shares[b]) + shares[b] * (1 - shares[a])
    kept = np.flatnonzero(_too_alike(differ, both, expected, chance))
    order = kept[np.argsort(differ[kept] / (expected * both)[kept], kind="stable")]
    return [(parts[a[at]], parts[b[at]]) for at in order], chance
