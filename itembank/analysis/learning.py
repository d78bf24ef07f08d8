"""Learn the values of everything in a bank that is on starting values, from answers."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from itembank.bank.compiler import CompiledBank, compile_bank
from itembank.bank.editing import specs_of, with_changes
from itembank.bank.learnt import learnt_for, starting_logits, subject_of
from itembank.bank.parameters import answer_counts
from itembank.bank.variables import Learnt, ObservableSpec, VariableSpec
from scoring.arrays import Indices, Mask
from scoring.calibration.models.layout import PROFICIENCY, Key
from scoring.calibration.pooling.estimator import Estimator, Pooled, Unit
from scoring.calibration.pooling.priors import Groups
from scoring.calibration.progress import ReportProgress, part_of, quietly
from scoring.network.answers import Answers, Starts

# How much more classes differ when a course has stages, as they then may be of different years.
_STAGED_CLASS_SPREAD = 2.0
_DECIMALS = 4

Values = dict[Key, Learnt]


@dataclass(frozen=True)
class Learning:
    values: Values
    trial: Values  # Learnt without the examinees who were held out.


def learnable(compiled: CompiledBank) -> dict[Key, VariableSpec]:
    """The skills and parts on starting values. Skills with no parents are left out: they say
    where pupils stand, which differs from class to class, and they anchor the rest.
    """

    def can_learn(task: str, spec: VariableSpec) -> bool:
        if task == PROFICIENCY:
            return bool(compiled.proficiencies[spec.id].parents) and not spec.scale
        return task in compiled.tasks and isinstance(spec, ObservableSpec)

    specs = specs_of(compiled.bank).items()
    return {key: spec for key, spec in specs if not spec.distribution and can_learn(key[0], spec)}


def learn(
    compiled: CompiledBank,
    answers: Answers,
    classes: Indices,
    held_out: Mask | None = None,
    progress: ReportProgress = quietly,
    only: Collection[str] | None = None,
    starts: Starts = {},
) -> Learning:
    """The bank's `learnt` values are carried on from, so `answers` must be new to it.

    `classes` numbers each examinee's class. With `only`, just those tasks are learnt.
    """
    specs = {key: s for key, s in learnable(compiled).items() if only is None or key[0] in only}
    if not specs or not answers:
        return Learning({}, {})
    earlier = {key: learnt for key, spec in specs.items() if (learnt := learnt_for(spec))}
    if earlier:
        compiled = compile_bank(
            with_changes(compiled.bank, {key: {"learnt": None} for key in earlier})
        )
    estimator = Estimator(
        list(compiled.proficiencies.values()),
        compiled.fragments,
        {key: _unit(compiled, key, spec, earlier.get(key)) for key, spec in specs.items()},
        answers,
        np.unique(classes, return_inverse=True)[1],
        _STAGED_CLASS_SPREAD if len(set(compiled.stages.values())) > 1 else 1.0,
        starts,
    )
    subjects = {key: subject_of(spec) for key, spec in specs.items()}

    def values(new: Mask, so_far: Mask, progress: ReportProgress) -> Values:
        counts = answer_counts(compiled, answers, so_far)
        counts.update({key: learnt.answers for key, learnt in earlier.items()})
        found = estimator.add(new, progress).items()
        return {key: _as_learnt(each, counts[key], subjects[key]) for key, each in found}

    everyone = np.ones(len(classes), dtype=bool)
    if held_out is None or held_out.all() or not held_out.any():
        return Learning(values(everyone, everyone, progress), {})
    trial = values(~held_out, ~held_out, part_of(progress, 0, 0.7))
    return Learning(values(held_out, everyone, part_of(progress, 0.7, 1)), trial)


def _unit(compiled: CompiledBank, key: Key, spec: VariableSpec, earlier: Learnt | None) -> Unit:
    likelihood = earlier.likelihood if earlier else None
    if not (task := compiled.tasks.get(key[0])):
        return Unit(*starting_logits(spec, compiled.proficiencies[spec.id]), earlier=likelihood)
    [node] = [each for each in task.fragment.nodes if each.variable.id == spec.id]
    # Of several skills, the last in the bank is usually the latest taught, and so the hardest.
    skill, template = task.fragment.skills[-1:], task.spec.task_model
    groups = Groups(skill, (template, spec.id) if template else None)
    return Unit(*starting_logits(spec, node), groups, likelihood)


def _as_learnt(pooled: Pooled, answers: int, subject: str) -> Learnt:
    return Learnt(
        answers=answers,
        subject=subject,
        easiness=round(pooled.easiness, _DECIMALS),
        sharpness=round(pooled.sharpness, _DECIMALS),
        likelihood=[round(each, _DECIMALS) for each in pooled.likelihood] if answers else None,
    )
