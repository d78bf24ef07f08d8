"""Calibrate a bank from a history: its tasks, its skills, and their learning and forgetting."""

from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any

import numpy as np

from itembank.analysis.histories.matching import item_of, match
from itembank.bank.compiler import CompiledBank
from itembank.bank.editing import Changes, specs_of, with_changes
from itembank.bank.learnt import learnt_for, subject_of
from itembank.bank.parameters import spec_of
from itembank.bank.rates import rates_of
from itembank.bank.schema import Bank
from itembank.bank.variables import Learnt, RatesSpec, VariableSpec
from itembank.formats.responses.history import HistoryFile
from itembank.problems import BadInput
from scoring.arrays import NONE, Array
from scoring.calibration.models.layout import PROFICIENCY, Key
from scoring.learning.dynamics import Prior
from scoring.learning.fitting import Curve, answer_counts, fit_history
from scoring.learning.rates import RATES
from scoring.network.distributions import Distribution, Gate, Table
from scoring.network.recalibration import cumulative_logits, recalibrated, standardised

_LEAST_WORTH = 50  # A distribution that the author gave counts as at least so many answers.
_DECIMALS = 4
_MOST_VALUE = 10.0  # Of easiness and of sharpness, in a bank.


@dataclass(frozen=True)
class HistoryCalibration:
    bank: Bank
    figures: dict[str, Any]  # What `calibrate --history --json` prints.


def calibrate_history(
    file: HistoryFile, bank: CompiledBank, ignore_unknown: bool = False
) -> HistoryCalibration:
    """The bank's present values are the prior, so the history should be new to it."""
    matched, specs = match(file, bank, ignore_unknown, infers_marks=True), specs_of(bank.bank)
    parts = [(id, part.id) for id, task in bank.tasks.items() for part in task.parts]
    # Tasks that nobody answered still follow the others of their skill.
    answered = set(matched.keys)
    unanswered = [key for key in parts if key not in answered]
    items = [*matched.history.items, *(item_of(bank.tasks[id], part) for id, part in unanswered)]
    history, prior = replace(matched.history, items=items), Prior.of(bank.model([]))
    by_item, by_skill = answer_counts(history, prior)
    if not by_skill.any():
        raise BadInput("it holds no answers that bear on the bank's skills")

    keys = [*matched.keys, *unanswered, *((PROFICIENCY, id) for id in prior.skills)]
    nodes = [bank.proficiencies[id] for id in prior.skills]
    tables = [each.table for each in items] + [n.table.reshape(-1, n.variable.size) for n in nodes]
    counts = [*by_item.tolist(), *by_skill.tolist()]
    curves = [_curve(bank, specs, *each) for each in zip(keys, tables, counts, strict=True)]
    started, rates = perf_counter(), rates_of(bank, prior.skills)
    fit = fit_history(
        history, prior, bank.proficiencies, curves[: len(items)], curves[len(items) :], rates
    )
    seconds = perf_counter() - started

    changes, values = dict[Key, Changes](), np.concatenate([fit.items, fit.skills]).tolist()
    for key, curve, own, count in zip(keys, curves, values, counts, strict=True):
        if key and curve.answers < np.inf:
            changes[key] = _changes(key, specs[key], curve, own, count)
    for id, at in prior.skills.items():
        key, earlier = (PROFICIENCY, id), bank.skills[id].rates or RatesSpec()
        new = {
            name: fit.rates[RATES.index(name), at].round(_DECIMALS).tolist()
            for name in fit.mean_rates
        }
        changes[key] = {
            **changes.get(key, {}),
            "rates": earlier.model_copy(update=new) if new else bank.skills[id].rates,
        }

    kept = sum(
        bool(k and n) and c.answers == np.inf for k, n, c in zip(keys, counts, curves, strict=True)
    )
    lacking = sum(not key and bool(count) for key, count in zip(keys, counts, strict=True))
    notes = {
        "Rows skipped, as the bank lacks their tasks or skills": int((history.item == NONE).sum()),
        "Tasks that the bank lacks, which were used but not added to it": lacking,
        "Tasks and skills whose distributions are of a kind that is kept": kept,
    }
    skills = {
        id: {"answers": int(by_skill[at])}
        | {name: float(each[at]) for name, each in fit.mean_rates.items()}
        for id, at in prior.skills.items()
    }
    figures = {
        "examinees": len(file.examinees),
        "answers": int(by_item.sum()),
        "tasks": int(np.count_nonzero(by_item)),
        "log_likelihood": fit.log_likelihood,
        "converged": fit.converged,
        "steps": fit.steps,
        "seconds": seconds,
        "skills": skills,
        "notes": [f"{note}: {count:,}." for note, count in notes.items() if count],
    }
    return HistoryCalibration(with_changes(bank.bank, changes), figures)


def _curve(
    bank: CompiledBank, specs: dict[Key, VariableSpec], key: Key | None, table: Array, count: int
) -> Curve:
    """A skill's curve moves its present table. A task's is standardised, as in `learnt`."""
    logits, is_skill = cumulative_logits(table), key is not None and key[0] == PROFICIENCY
    answers = _worth(bank, key, specs[key], count) if key else 0
    if answers == np.inf or not (is_skill or (logits.size and np.isfinite(logits).all())):
        return Curve(logits)
    return Curve(logits, answers=answers) if is_skill else Curve(*standardised(logits), answers)


def _worth(bank: CompiledBank, key: Key, spec: VariableSpec, count: int) -> float:
    """How many answers the variable's present values count as; infinity if they are to be kept."""
    earlier, task = learnt_for(spec), bank.tasks.get(key[0])
    if task:
        can_move = all(id in bank.variables for id in spec.all_parents) and bool(spec.all_parents)
        is_narrowed = task.id in bank.narrowing.tasks
    else:
        can_move, is_narrowed = not spec.scale, spec.id in bank.narrowing.skills
    if not can_move or (not count and (earlier or spec.distribution)):
        return np.inf
    if not spec.distribution:
        return earlier.answers if earlier else 0
    # Only these keep their form when their log odds are shifted and stretched.
    if is_narrowed or spec.distribution.type not in ("table", "gate"):
        return np.inf
    return max(earlier.answers if earlier else 0, _LEAST_WORTH)


def _changes(
    key: Key, spec: VariableSpec, curve: Curve, values: list[float], count: int
) -> Changes:
    (easiness, sharpness), earlier = values, learnt_for(spec)
    learnt: dict[str, Any] = {
        "answers": count + (earlier.answers if earlier else 0),
        "subject": subject_of(spec),
    }
    if spec.distribution:
        moved = _moved(spec.distribution.build(), curve, easiness, sharpness)
        return {"distribution": spec_of(moved), "learnt": Learnt(**learnt)}
    if key[0] == PROFICIENCY and earlier and earlier.easiness is not None and earlier.sharpness:
        easiness, sharpness = easiness + sharpness * earlier.easiness, sharpness * earlier.sharpness
    learnt["easiness"] = round(min(max(easiness, -_MOST_VALUE), _MOST_VALUE), _DECIMALS)
    learnt["sharpness"] = round(min(max(sharpness, 10**-_DECIMALS), _MOST_VALUE), _DECIMALS)
    return {"learnt": Learnt(**learnt)}


def _moved(given: Distribution, curve: Curve, easiness: float, sharpness: float) -> Distribution:
    rows = recalibrated(curve.logits, easiness, sharpness)
    if isinstance(given, Gate):
        # The first row has none of the skills, and the last has them all.
        return replace(given, guess=float(rows[0, 1]), slip=float(rows[-1, 0]))
    assert isinstance(given, Table)
    return replace(given, rows=rows.tolist())
