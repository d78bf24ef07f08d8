"""From a rule's values to one task each, within the constraints and the cap on exposure."""

from dataclasses import dataclass

import numpy as np

from scoring.arrays import Array, Indices, Mask
from scoring.chance import Seeds, uniform
from scoring.selection.choosing import CHOICE_RULES
from scoring.selection.constraints import Blueprint
from scoring.selection.exposure import Exposure
from scoring.selection.situation import Situation
from scoring.selection.state import Relaxed

# Values this close are equal but for rounding, which differs with the size of the batch.
_TIE = 1e-9
_NEGLIGIBLE = 1e-13


@dataclass(frozen=True)
class Picks:
    task: Indices
    relaxed: Indices


def narrow(candidates: Mask, preferred: Mask) -> tuple[Mask, Mask]:
    """Keep only the preferred candidates, [examinee, task], for each examinee who has any.

    Also returns who has none, [examinee], and so keeps all their candidates.
    """
    kept = candidates & preferred
    none = np.asarray(~kept.any(axis=1))
    if none.any():
        kept[none] = candidates[none]
    return kept, none


def pick(
    situation: Situation,
    priorities: Array,
    allowed: Mask,
    blueprint: Blueprint,
    exposure: Exposure | None,
) -> Picks:
    """Take the best candidate. `allowed` is the wider set to fall back on if no candidate would
    let the test meet its constraints.
    """
    state = situation.state

    def best(rows: slice, candidates: Mask) -> Picks:
        scores, relaxed = priorities[rows], np.zeros(len(candidates), dtype=np.intp)
        if exposure:
            candidates, capped = narrow(candidates, exposure.has_room)
            scores = scores * np.where(capped[:, None], 1, exposure.factors)
            relaxed[capped] |= Relaxed.EXPOSURE.value
        if state.last_seen is not None:
            bearing = situation.plan.targets.bearing[situation.focus[rows]]
            bearing = bearing | (not CHOICE_RULES[situation.plan.assembly.selection].critiques)
            candidates, repeats = _least_recent(candidates, bearing, state.last_seen[rows])
            relaxed[repeats] |= Relaxed.UNSEEN_FIRST.value
        best_of = situation.plan.assembly.best_of
        chosen = among_best(scores, candidates, best_of, state.seeds[rows], state.length[rows])
        return Picks(chosen, relaxed)

    picks = best(slice(None), situation.candidates)
    if not blueprint.needs_search:
        return picks

    def can_finish_after(row: int, task: int) -> bool:
        available = state.available[row].copy()
        available[task] = False
        counts = state.counts[row] + blueprint.counted(np.array(task))
        seconds = state.seconds[row] + blueprint.seconds[task]
        return blueprint.can_finish(counts, state.length[row] + 1, seconds, available)

    for row in range(len(state)):
        others, task = allowed[row].copy(), picks.task[row]
        while not can_finish_after(row, task):
            others &= blueprint.kind_of != blueprint.kind_of[task]
            if not others.any():
                picks.relaxed[row] |= Relaxed.CONTENT
                break
            again = best(slice(row, row + 1), narrow(others[None], situation.candidates[row])[0])
            picks.task[row] = task = again.task[0]
            picks.relaxed[row] = again.relaxed[0]
    return picks


def _least_recent(candidates: Mask, bearing: Mask, last_seen: Indices) -> tuple[Mask, Mask]:
    """Keep the candidates seen no more recently than the oldest that bears on the target.

    Unseen tasks count as oldest. Also returns who may have to repeat a task, [examinee].
    """
    relevant, _ = narrow(candidates, bearing)
    oldest = last_seen.min(axis=1, where=relevant, initial=np.iinfo(np.intp).max, keepdims=True)
    return candidates & (last_seen <= oldest), oldest[:, 0] > 0


def among_best(
    scores: Array, candidates: Mask, best_of: int, seeds: Seeds, length: Indices
) -> Indices:
    """One of the `best_of` highest-scoring candidates and their equals, by lot."""
    scores = np.where(candidates, scores, -1.0)
    best = scores.argmax(axis=1)
    least = scores[np.arange(len(scores)), best]
    if best_of > 1:
        rank = min(best_of, scores.shape[1])
        runner_up = np.partition(scores, -rank, axis=1)[:, -rank]
        least = np.minimum(least, np.maximum(runner_up, 2 * _NEGLIGIBLE))
    contenders = scores >= (np.minimum(least, 1e300) * (1 - _TIE) - _NEGLIGIBLE)[:, None]
    if np.count_nonzero(contenders) == len(best):
        return best
    counts = np.count_nonzero(contenders, axis=1)
    tied = np.flatnonzero(counts > 1)
    turn = (uniform(seeds[tied], length[tied]) * counts[tied]).astype(np.intp)
    best[tied] = (contenders[tied].cumsum(axis=1) > turn[:, None]).argmax(axis=1)
    return best
