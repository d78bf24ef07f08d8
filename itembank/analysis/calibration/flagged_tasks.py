"""The faults that a calibration found, the worst first."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import exp
from weakref import WeakKeyDictionary

from itembank.analysis.calibration.run import Calibration
from itembank.analysis.faults import Fault, FaultKind, find_faults
from scoring.calibration.models.layout import PROFICIENCY

# The report, the figures and the job all ask for the same calibration's faults.
_FOUND: WeakKeyDictionary[Calibration, list[Fault]] = WeakKeyDictionary()


def faults_of(calibration: Calibration) -> list[Fault]:
    if calibration not in _FOUND:
        _FOUND[calibration] = [*_by_the_answers(calibration), *_biased(calibration)]
    return _FOUND[calibration]


def _by_the_answers(calibration: Calibration) -> list[Fault]:
    layout, tables = calibration.fit.layout, calibration.fit.tables
    fitted = replace(
        calibration.models[0].candidate.compiled,
        proficiencies={
            id: replace(node, table=layout.table((PROFICIENCY, id), tables))
            for id, node in layout.model.proficiencies.items()
        },
        fragments={task.id: layout.fragment(task, tables) for task in layout.model.tasks},
    )
    responses = calibration.responses
    answers = {id: responses.answers[id] for id in fitted.fragments}
    return find_faults(fitted, answers, responses.wrong_answers, responses.starts)


def tasks_to_look_at(calibration: Calibration) -> dict[str, list[str]]:
    reasons = defaultdict(list)
    for fault in faults_of(calibration):
        reasons[fault.task].append(fault.reason)
    return dict(reasons)


def _biased(calibration: Calibration) -> Iterator[Fault]:
    column = calibration.options.group
    tests = calibration.dif if isinstance(calibration.dif, list) else []
    for test in sorted((each for each in tests if each.flagged), key=lambda each: -each.gap):
        hardest, *_, easiest = sorted(test.shifts, key=test.shifts.__getitem__)
        reason = (
            f"At the same proficiency it is easier for {column}={easiest} "
            f"than for {column}={hardest}: about {exp(min(test.gap, 7)):.1f} times the odds. "
            "Read it for bias."
        )
        yield Fault(test.task, FaultKind.BIASED, reason)
