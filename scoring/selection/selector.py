"""The selector: take up an open target, and give a task, a lesson or a reason to stop.

Taking targets one at a time is what Almond et al. (2015) call *critiquing*. Live tests call the
selector with one examinee and simulations with many. With one, the cost lies in the number of
calls to numpy, so a step that applies to nobody is skipped. For the same reason numpy is given an
enumeration member's `value`, which it handles ten times as fast as the member.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scoring.arrays import NONE, Array, Indices, Mask
from scoring.chance import Seeds, key_of, uniform
from scoring.errors import ModelError
from scoring.evidence.verdicts import Judgement
from scoring.network.belief import Belief, Observation
from scoring.selection.balancing import content_factors
from scoring.selection.choosing import CHOICE_RULES, chance_of_success, finite
from scoring.selection.constraints import Blueprint
from scoring.selection.exposure import Exposure
from scoring.selection.picking import narrow, pick
from scoring.selection.placement import LONGEST_RUN, Placement, is_failure
from scoring.selection.plan import Plan
from scoring.selection.situation import Situation
from scoring.selection.state import Decision, Ground, Relaxed, SelectionState, StopReason
from scoring.selection.stopping import STOP_RULES

# [ground]: was the task chosen for the target in focus?
_IS_FOR_TARGET = np.isin(
    np.arange(max(Ground) + 1),
    [
        *(Ground.TARGET_MINIMUM, Ground.BEST_FOR_TARGET),
        *(Ground.SETTLES_MOST, Ground.CLASS_STAGE, Ground.NEW_STRAND),
    ],
)
# [ground]: may a random check take the place of such a task?
_MAY_GIVE_WAY = np.isin(
    np.arange(max(Ground) + 1),
    [Ground.TARGET_MINIMUM, Ground.BEST_FOR_TARGET, Ground.BEST_BY_RULE, Ground.SETTLES_MOST],
)
_TASKS_BEFORE_RANDOM_CHECK = 4  # Until then, little has been inferred that could be checked.
_RANDOM_CHECK = key_of("the place of the random check")


@dataclass(frozen=True)
class _Agenda:
    """Each array is [examinee, target]. `open` and `abandoned` change as targets are given up."""

    open: Mask  # Still needs a task or a lesson.
    abandoned: Mask  # Undecided, but no longer pursued.
    under_asked: Mask  # Short of its `min_tasks`, and some allowed task bears on it.
    to_teach: Mask  # Rejected, with a lesson that has not been shown.
    tasks_left: Indices


class Selector:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        assembly, stop, pool = plan.assembly, plan.stop, len(plan.model.tasks)
        self._choice, self._stopping = CHOICE_RULES[assembly.selection], STOP_RULES[stop.rule]
        set_length = stop.rule == "length" and not stop.max_seconds
        shortest = min(stop.max_tasks, pool) if set_length else stop.min_tasks
        constraints = assembly.constraints + assembly.enemies
        self.blueprint = Blueprint(
            constraints, assembly.seconds, shortest, stop.max_tasks, stop.max_seconds
        )
        self._has_lesson = np.array(
            [bool(h.cut and h.cut.variable.id in assembly.lessons) for h in plan.targets.hypotheses]
        )
        self._places = assembly.strategy.places
        self._placement = Placement(plan) if self._places and self._choice.critiques else None
        self._target_numbers = np.arange(len(plan.targets))[:, None, None]
        self._bearing = _packed(plan.targets.bearing).T.copy()
        if len(plan.scale_cuts) < len(plan.targets):
            cause = "needs every target to be a cut on a scale, like theta>=0"
            if self._choice.needs_scale:
                raise ModelError(f"the selection {assembly.selection} {cause}")
            if self._stopping.needs_scale:
                raise ModelError(f"the stopping rule {stop.rule} {cause}")

    def check(self) -> None:
        """Raise ModelError if no test could satisfy the assessment's rules."""
        assembly, blueprint = self.plan.assembly, self.blueprint
        blueprint.check()
        opened, tasks = self.start(np.zeros(1, dtype=np.uint64)), np.array(assembly.opening, int)
        given = tasks[None]
        self.record(opened, np.arange(1), given, np.full_like(given, NONE), given < 0)
        if not blueprint.can_finish(
            opened.counts[0], len(tasks), opened.seconds[0], opened.available[0]
        ):
            raise ModelError("after the opening tasks, the constraints or length cannot be kept")
        if assembly.stop.rule == "sprt" or self._choice.needs_scale:
            for scale in self.plan.scale_cuts.values():
                scale.statistics.check_cut(scale.cut)
        if limit := assembly.max_exposure:
            needs = [("the pool", len(assembly.seconds), blueprint.shortest)]
            needs += [(each.label, each.tasks.sum(), each.min) for each in assembly.constraints]
            for label, size, least in needs:
                if least - len(tasks) > size * limit:
                    raise ModelError(
                        f"{label} has {size} tasks, too few to give {least} to everyone while "
                        f"showing none to more than {limit:.0%}"
                    )

    def start(
        self,
        seeds: Seeds,
        belief: Belief | None = None,
        last_seen: Indices | None = None,
        stage: Array | None = None,
        asked_before: Indices | None = None,
    ) -> SelectionState:
        """The state before any task, for one test a seed."""
        count, plan = len(seeds), self.plan
        return SelectionState(
            Belief.prior(plan.model, count) if belief is None else belief,
            seeds,
            available=np.ones((count, len(plan.model.tasks)), dtype=bool),
            length=np.zeros(count, dtype=np.intp),
            seconds=np.zeros(count),
            asked=np.zeros((count, len(plan.targets)), dtype=np.intp),
            spent=np.zeros((count, len(plan.targets)), dtype=np.intp),
            taught=np.zeros((count, len(plan.targets)), dtype=bool),
            counts=np.zeros((count, len(self.blueprint.min)), dtype=np.intp),
            failures=np.zeros(count, dtype=np.intp),
            last_seen=last_seen,
            stage=stage,
            asked_before=asked_before,
        )

    def record(
        self,
        state: SelectionState,
        rows: Indices,
        tasks: Indices,
        targets: Indices,
        counted: Mask,
    ) -> None:
        """Record, in place, that the tests at `rows`, which must ascend, were given tasks.

        The other arrays are [row, task given]: the task, the target that it was chosen for, and
        whether its answer counts as evidence. The caller adds those answers to the belief.
        """
        state.available[rows[:, None], tasks] = False
        each = slice(None) if len(rows) == len(state) else rows
        state.length[each] += tasks.shape[1]
        state.seconds[each] += self.plan.assembly.seconds[tasks].sum(axis=1)
        if self.blueprint.constraints:
            state.counts[each] += self.blueprint.counted(tasks).sum(axis=1)
        bearing = self.plan.targets.bearing.take(tasks, 1) & counted
        state.asked[each] += bearing.sum(axis=2).T
        state.spent[each] += (self._target_numbers == targets).sum(axis=2).T

    def record_answers(self, state: SelectionState, answers: Sequence[Observation]) -> None:
        """Record, in place and in order, whether the answers that count were failures."""
        if not self._placement:
            return
        for answer in answers:
            rows = answer.examinees
            state.failures[rows] = (state.failures[rows] + 1) * is_failure(answer)

    def record_lessons(self, state: SelectionState, rows: Indices, targets: Indices) -> None:
        """Record lessons as taught, in place. The caller drops the earlier answers on the skill."""
        skills = [hypothesis.skills for hypothesis in self.plan.targets.hypotheses]
        for row, target in zip(rows, targets, strict=True):
            same_skill = [each == skills[target] for each in skills]
            state.taught[row, same_skill], state.spent[row, same_skill] = True, 0

    def decide(self, state: SelectionState, exposure: Exposure | None = None) -> Decision:
        """What each test does next. The state is not changed."""
        decision = Decision.blank(self.plan.targets.judge(state.belief, state.ever_asked))
        allowed = self._apply_limits(state, decision)
        agenda = self._agenda(state, decision, allowed)
        must_go_on = state.length < self.blueprint.shortest
        if self._stopping.reason is None:
            must_go_on[:] = True
        if self.blueprint.has_minima:
            must_go_on |= self.blueprint.falls_short(state.counts)
        if self._placement:
            too_hard = (state.failures >= LONGEST_RUN) & ~must_go_on & (decision.stop == 0)
            decision.stop[too_hard] = StopReason.TOO_HARD.value
        self._give_openers(state, decision)

        [rows] = ((decision.stop == 0) & (decision.task == NONE)).nonzero()
        while rows.size:
            rows = self._stop_or_teach(rows, decision, agenda, must_go_on)
            if rows.size:
                rows = self._critique(rows, state, decision, agenda, allowed, exposure)
        if self.blueprint.has_minima:
            stopped_short = (decision.stop > 0) & self.blueprint.falls_short(state.counts)
            decision.relaxed[stopped_short] |= Relaxed.CONTENT.value
        return decision

    def _apply_limits(self, state: SelectionState, decision: Decision) -> Mask:
        """Stop the tests that have reached a limit. Returns the allowed tasks, [examinee, task]."""
        stop, allowed = self.plan.stop, state.available
        limits = [
            (state.length >= stop.max_tasks, StopReason.LENGTH),
            (~allowed.any(axis=1), StopReason.POOL_EXHAUSTED),
        ]
        if self.blueprint.constraints:
            allowed = allowed & self.blueprint.within_maxima(state.counts)
            limits.append((~allowed.any(axis=1), StopReason.CONSTRAINTS))
        if stop.max_seconds is not None:
            seconds_left = self.blueprint.seconds_left(state.seconds[:, None])
            allowed = allowed & (self.plan.assembly.seconds <= seconds_left)
            limits.append((~allowed.any(axis=1), StopReason.TIME))
        # Where several limits are reached at once, the earliest in the list is the reason.
        if stop.rule == "pool":
            limits[:2] = limits[1::-1]
        for reached, reason in reversed(limits):
            decision.stop[reached] = reason.value
        return allowed

    def _agenda(self, state: SelectionState, decision: Decision, allowed: Mask) -> _Agenda:
        targets, judgement = self.plan.targets, decision.judgement
        under_asked = judgement.asked < targets.min_tasks
        askable = self._askable(allowed)
        under_asked &= askable
        to_teach = np.zeros(askable.shape, dtype=bool)
        if self.plan.assembly.lessons:
            to_teach = self._has_lesson & (judgement.verdict < 0) & ~state.taught & askable
        undecided = self._stopping.undecided(self.plan, state, judgement)
        tasks_left = self._tasks_left(state)
        open = to_teach | under_asked | (undecided & (tasks_left > 0))
        if self._places:
            open &= askable
        return _Agenda(open, undecided & ~open, under_asked, to_teach, tasks_left)

    def _askable(self, tasks: Mask) -> Mask:
        """[examinee, target]: does one of these tasks bear on it?"""
        shared = _packed(tasks)[:, :, None] & self._bearing
        return np.asarray(np.bitwise_or.reduce(shared, axis=1) > 0)

    def _tasks_left(self, state: SelectionState) -> Indices:
        """How many more tasks each target may have, [examinee, target]."""
        left = self.plan.stop.max_tasks - state.length[:, None]
        if self.plan.stop.rule != "targets":
            return left.repeat(len(self.plan.targets), axis=1)
        used = state.spent if self._choice.critiques else state.asked
        return np.minimum(np.maximum(self.plan.targets.max_tasks - used, 0), left)

    def _give_openers(self, state: SelectionState, decision: Decision) -> None:
        for task in reversed(self.plan.assembly.opening):
            rows = state.available[:, task] & (decision.stop == 0)
            decision.task[rows], decision.ground[rows] = task, Ground.OPENING.value

    def _stop_or_teach(
        self, rows: Indices, decision: Decision, agenda: _Agenda, must_go_on: Mask
    ) -> Indices:
        """Decide for the rows that stop or get a lesson, and return those that need a task."""
        open = agenda.open.take(rows, 0)
        goes_on = open.any(axis=1) | must_go_on[rows]
        if (reason := self._stopping.reason) and not goes_on.all():
            done = rows[~goes_on]
            decision.stop[done] = reason.value
            if reason == StopReason.TARGETS_SETTLED:
                unsettled = (decision.judgement.verdict[done] == 0).any(axis=1)
                decision.stop[done[unsettled]] = StopReason.GAVE_UP.value
        if self.plan.assembly.lessons:
            first = open.argmax(axis=1)
            teach = agenda.to_teach[rows, first]
            decision.lesson[rows[teach]], decision.target[rows[teach]] = True, first[teach]
            goes_on &= ~teach
        return np.asarray(rows[goes_on])

    def _critique(
        self,
        rows: Indices,
        everyone: SelectionState,
        decision: Decision,
        agenda: _Agenda,
        allowed: Mask,
        exposure: Exposure | None,
    ) -> Indices:
        """Choose a task for each row's target in focus.

        Returns the rows whose target was not worth pursuing, which must be decided again.
        """
        state, allowed = everyone[rows], allowed.take(rows, 0)
        has_open = np.asarray(agenda.open.take(rows, 0).any(axis=1))
        if self._placement:
            probability, open = decision.judgement.probability[rows], agenda.open.take(rows, 0)
            askable = self._askable(_within_preferences(allowed, state, exposure))
            focus, ground = self._placement.focus(state, probability, open, askable)
            on_focus = np.ones(len(rows), dtype=bool)
        else:
            focus, ground, on_focus = self._listed_focus(rows, decision.judgement, agenda, has_open)
        candidates = self._candidates(state, allowed, has_open, ground)
        checking = self._is_random_check(state, ground)
        if (on_focus := on_focus & ~checking).any():
            bearing = self.plan.targets.bearing.take(focus, 0)
            candidates, _ = narrow(candidates, bearing | ~on_focus[:, None])
        situation = Situation(self.plan, state, focus, candidates)

        pursued = agenda.under_asked[rows, focus] | ~has_open | checking
        pursued |= ground == Ground.CONTENT_MINIMUM.value
        if not self._focus_matters:
            pursued[:] = True
        elif not pursued.all():
            pursued |= self._stopping.worthwhile(situation, agenda.tasks_left[rows, focus])
        if (given_up := rows[~pursued]).size:
            dropped = (given_up, focus[~pursued])
            agenda.open[dropped], agenda.abandoned[dropped] = False, True
            if given_up.size == rows.size:
                return rows

        priorities = values = self._choice.value(situation)
        if self._placement and (easier := ground == Ground.EASIER.value).any():
            priorities = np.where(easier[:, None], chance_of_success(situation), priorities)
        if self.plan.assembly.constraints and self.plan.assembly.selection != "in_order":
            probability = situation.of_focus(decision.judgement.probability[rows])
            priorities = finite(priorities) * content_factors(
                situation, self.blueprint, probability
            )
        if checking.any():
            priorities = np.where(checking[:, None], 1.0, priorities)
            ground[checking] = Ground.RANDOM_CHECK.value
        if self._opening_length and (at_random := state.length < self._opening_length).any():
            priorities = np.where(at_random[:, None], 1.0, priorities)
            ground[at_random] = Ground.OPENING.value
        if exposure:
            priorities = finite(priorities)
        picks = pick(situation, priorities, allowed, self.blueprint, exposure)

        [theirs] = pursued.nonzero()
        served, tasks, ground = rows[theirs], picks.task[theirs], ground[theirs]
        decision.task[served], decision.ground[served] = tasks, ground
        decision.target[served] = np.where(_IS_FOR_TARGET[ground], focus[theirs], NONE)
        decision.value[served] = values[theirs, tasks]
        decision.relaxed[served] = picks.relaxed[theirs]
        return np.asarray(given_up)

    def _listed_focus(
        self, rows: Indices, judgement: Judgement, agenda: _Agenda, has_open: Mask
    ) -> tuple[Indices, Indices, Mask]:
        """Each row's target, the Ground for its task, and whether that must bear on the target.

        The target is the first open one, or with none, the most doubtful.
        """
        focus = agenda.open.take(rows, 0).argmax(axis=1)
        if not has_open.all():
            doubt = 1 - abs(judgement.probability[rows] - 0.5) - agenda.abandoned[rows]
            focus = np.where(has_open, focus, doubt.argmax(axis=1))
        for_minimum, usual = agenda.under_asked[rows, focus], Ground.BEST_FOR_TARGET
        if not self._choice.critiques:
            for_minimum &= (judgement.side[rows, focus] != 0) & (not self._places)
            for_minimum &= self._choice.adaptive and self._stopping.reason is not None
            usual = Ground.BEST_BY_RULE
        return focus, np.where(for_minimum, Ground.TARGET_MINIMUM.value, usual.value), for_minimum

    def _candidates(
        self, state: SelectionState, allowed: Mask, has_open: Mask, ground: Indices
    ) -> Mask:
        """The tasks to choose among, [examinee, task]. A minimum that binds overwrites `ground`."""
        candidates, may_stop_early = allowed, self._stopping.reason is not None
        if may_stop_early:
            ground[~has_open] = Ground.TEST_MINIMUM.value
        if self.blueprint.has_minima:
            owed = self.blueprint.shortfall(state.counts).sum(axis=1)
            no_slack = owed >= self.blueprint.longest - state.length
            # Where minima overlap or time is short, `pick` searches instead.
            no_slack &= not self.blueprint.needs_search
            urgent = (owed > 0) & ((~has_open & may_stop_early) | no_slack)
            needed = self.blueprint.needed(state.counts)
            candidates, _ = narrow(candidates, needed | ~urgent[:, None])
            ground[urgent] = Ground.CONTENT_MINIMUM.value
        return candidates

    def _is_random_check(self, state: SelectionState, ground: Indices) -> Mask:
        """[examinee]. Each test has one place for a random task, which may lie past its end."""
        if not (rate := self.plan.assembly.strategy.random_check_rate):
            return np.zeros(len(state), dtype=bool)
        place = _TASKS_BEFORE_RANDOM_CHECK + uniform(state.seeds, _RANDOM_CHECK) // rate
        return np.asarray((state.length == place) & _MAY_GIVE_WAY[ground])

    @property
    def _focus_matters(self) -> bool:
        """Can giving up a target change anything, by ending the test or moving to another?"""
        if self._places:
            return False  # Few of its targets are settled alone, and every answer helps many.
        several = self._choice.critiques and len(self.plan.targets) > 1
        return several or self._stopping.reason is not None

    @property
    def _opening_length(self) -> int:
        return len(self.plan.assembly.opening) + self.plan.assembly.random_opening


def _within_preferences(allowed: Mask, state: SelectionState, exposure: Exposure | None) -> Mask:
    """The allowed tasks that are under the cap on exposure and unseen, as far as there are any."""
    if exposure:
        allowed, _ = narrow(allowed, exposure.has_room)
    if state.last_seen is not None:
        allowed, _ = narrow(allowed, state.last_seen == 0)
    return allowed


def _packed(tasks: Mask) -> NDArray[np.uint64]:
    """[row, task] as bits, [row, word], so that sets of tasks intersect 64 tasks at a time."""
    words = np.zeros((len(tasks), -(-tasks.shape[1] // 64)), dtype=np.uint64)
    packed = np.packbits(tasks, axis=1)
    words.view(np.uint8)[:, : packed.shape[1]] = packed
    return words
