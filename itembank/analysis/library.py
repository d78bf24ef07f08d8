"""What a notebook calls: a bank that scores, explains, simulates, calibrates and saves itself."""

from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import Any

from itembank.analysis.banks import load_bank
from itembank.analysis.calibration.exports import plausible_values
from itembank.analysis.calibration.figures import calibration_figures
from itembank.analysis.calibration.flagged_tasks import tasks_to_look_at
from itembank.analysis.calibration.inputs import Inputs
from itembank.analysis.calibration.options import Options
from itembank.analysis.calibration.run import Calibration, calibrate
from itembank.analysis.explanation import explain
from itembank.analysis.histories.calibration import HistoryCalibration, calibrate_history
from itembank.analysis.histories.matching import bank_from
from itembank.analysis.histories.tracking import Tracking, track
from itembank.analysis.results import Explanation, Replay, Simulation
from itembank.analysis.simulation import (
    checked_departures,
    replay_figures,
    simulate_examinees,
    simulation_figures,
)
from itembank.bank.assembly import find_assessment, prepare_selector
from itembank.bank.compiler import CompiledBank, compile_bank
from itembank.bank.parameters import BankCandidate, calibrated_bank, candidate_of, fitted_changes
from itembank.bank.schema import Bank
from itembank.formats.bank_file import write_bank
from itembank.formats.responses.history import read_history
from itembank.formats.responses.sources import FilePath, columns_of, in_source, load_responses
from itembank.problems import BadInput, in_file
from scoring.evidence.hypotheses import parse_hypothesis
from scoring.library.fitting import FitResult
from scoring.library.matrices import listed
from scoring.library.scores import Scores, score
from scoring.library.tables import ResultTable
from scoring.selection.selector import Selector

Missing = float | Collection[float | str]  # Codes that mean that no answer was given.


def load(path: FilePath) -> "LoadedBank":
    """Read a bank file, in YAML or JSON. Raises BadInput, which lists every problem in it."""
    return LoadedBank(load_bank(Path(path)))


def from_fit(result: FitResult) -> "LoadedBank":
    """The bank for a result of `scoring.fit`, as the command `calibrate --output` writes it."""
    if not result.named_model:
        raise BadInput("this result is of a bank's calibration; use its attribute `bank`")
    with in_file(result.model):
        candidate, fit = candidate_of(result.named_model), result.estimation
        changes = fitted_changes(candidate.compiled, fit)
        return _calibrated(calibrated_bank(candidate, fit, changes), result)


def from_history(history: Any, *, missing: Missing = ()) -> "HistoryResult":
    """Make a bank from a history's skills and tasks, and calibrate it from that history."""
    with in_source(history):
        file = read_history(history, _codes(missing))
        return HistoryResult(calibrate_history(file, bank_from(file)))


class LoadedBank:
    """A bank in memory. It never changes: calibration makes a new one.

    Wherever a method takes `responses`, they may be the path of a response file; a data frame or
    a dictionary of columns, with the same headings and cells; or a matrix with the bank's
    `columns`. With `ignore_unknown`, columns that the bank lacks are skipped.
    """

    def __init__(self, compiled: CompiledBank) -> None:
        self.compiled = compiled

    def __repr__(self) -> str:
        sizes = f"skills {len(self.skills):,}, tasks {len(self.tasks):,}"
        return f"<LoadedBank {self.compiled.bank.id}: {sizes}, assessments {len(self.assessments)}>"

    @property
    def skills(self) -> dict[str, tuple[str, ...]]:
        """Each proficiency's id, with its states from the lowest."""
        return {id: variable.states for id, variable in self.compiled.variables.items()}

    @property
    def tasks(self) -> dict[str, tuple[str, ...]]:
        """Each task's id, with the skills that it taps."""
        order = list(self.compiled.variables)
        return {
            id: tuple(sorted(task.skills, key=order.index))
            for id, task in self.compiled.tasks.items()
        }

    @property
    def columns(self) -> list[str]:
        """The headings of responses: a task's id, or `task.observable` where it has several."""
        return columns_of(self.compiled)

    @property
    def assessments(self) -> list[str]:
        """The ids of the bank's assessments."""
        return [each.id for each in self.compiled.bank.assessments]

    def score(self, responses: Any, *, ignore_unknown: bool = False) -> Scores:
        """Each examinee's probabilities for every proficiency."""
        read = load_responses(responses, self.compiled, ignore_unknown)
        with in_source(responses):
            return score(self.compiled.model(read.answers), read.examinees, read.answers)

    def explain(
        self, responses: Any, hypothesis: str, *, ignore_unknown: bool = False
    ) -> Explanation:
        """How much each answer weighed for a hypothesis such as "add>=yes", in column order."""
        read = load_responses(responses, self.compiled, ignore_unknown)
        with in_file("hypothesis"):
            parsed = parse_hypothesis(hypothesis, self.compiled.variables)
            _, explained = explain(self.compiled, read, parsed)
        return Explanation(hypothesis, [record for batch in explained for record in batch])

    def simulate(
        self,
        assessment: str | None = None,
        *,
        examinees: int = 1000,
        seed: int = 0,
        consistency: bool = False,
        blunter: float = 0.0,
        careless: float = 0.0,
        partial: float = 0.0,
        shift: float = 0.0,
    ) -> Simulation:
        """Give an assessment to simulated examinees; with `consistency`, twice each. The
        assessment's id is needed only if the bank has several.

        They follow the model unless you say how they differ. Tasks lose the share `blunter` of
        their power, the share `careless` of answers use no skill, the share `partial` of
        unmastered skills work half the time, and the class is `shift` standard deviations stronger.
        """
        selector = self._selector(assessment)
        departures = checked_departures(
            blunter=blunter, careless=careless, partial=partial, shift=shift
        )
        summary = simulate_examinees(selector, examinees, seed, consistency, departures)
        exposure = dict(zip(selector.plan.model.task_index, summary.run.exposure, strict=True))
        return Simulation(simulation_figures(selector, summary), exposure)

    def replay(
        self,
        responses: Any,
        assessment: str | None = None,
        *,
        seed: int = 0,
        ignore_unknown: bool = False,
    ) -> Replay:
        """Give an assessment to real examinees, choosing among the tasks that they answered."""
        selector = self._selector(assessment)
        read = load_responses(responses, self.compiled, ignore_unknown)
        with in_source(responses):
            return Replay(replay_figures(selector, read, seed))

    def calibrate(
        self,
        responses: Any,
        *,
        skip: Collection[str] = (),
        missing: Missing = (),
        ignore_unknown: bool = False,
        **options: Any,
    ) -> "BankFit":
        """Estimate the bank's parameters, with its present values as the prior.

        `skip` lists columns that are not tasks, and `missing` codes that mean not given. The
        options are those of the command: prior_weight, pilots_only, mcmc, draws, starts,
        most_steps, seed, fit, group, background, coefficient_priors, predictor_sets,
        plausible_values and imputations.
        """
        chosen = Options.checked({"fit": False} | options)
        inputs = Inputs(
            responses,
            background=chosen.columns,
            skip=listed(skip),
            missing=_codes(missing),
            ignore_unknown=ignore_unknown,
        )
        candidates = inputs.candidates([BankCandidate.of(self.compiled.bank.id, self.compiled)])
        with in_source(responses):
            return BankFit(calibrate(candidates, chosen))

    def calibrate_history(
        self, history: Any, *, missing: Missing = (), ignore_unknown: bool = False
    ) -> "HistoryResult":
        """Estimate the bank's parameters with its rates of learning and forgetting.

        `history` is a path, a data frame or a dictionary of columns, with a row for each answer.
        """
        with in_source(history):
            file = read_history(history, _codes(missing))
            return HistoryResult(calibrate_history(file, self.compiled, ignore_unknown))

    def track(
        self, history: Any, *, missing: Missing = (), ignore_unknown: bool = False
    ) -> Tracking:
        """Predict each answer of a history from the examinee's earlier ones, as a record does."""
        with in_source(history):
            return track(self.compiled, read_history(history, _codes(missing)), ignore_unknown)

    def save(self, path: FilePath) -> None:
        """Write a bank file: JSON if the name ends in .json, and otherwise YAML."""
        Path(path).write_bytes(write_bank(self.compiled.bank, Path(path).name))

    def _selector(self, assessment: str | None) -> Selector:
        id = None if assessment is None else str(assessment)
        return prepare_selector(self.compiled, find_assessment(self.compiled.bank, id))


class BankFit(FitResult):
    """A bank's calibration: all that `scoring.fit` gives, and the new bank."""

    def __init__(self, calibration: Calibration) -> None:
        super().__init__(
            calibration.models[0].candidate.name,
            calibration.fit,
            calibration.responses.examinees,
            calibration.responses.answers,
            calibration.used,
            calibration.notes,
            calibration.options.seed,
        )
        self._calibration = calibration

    @cached_property
    def bank(self) -> LoadedBank:
        """The bank with its new parameters. Raises BadInput if the fit did not converge."""
        return _calibrated(self._calibration.models[0].bank, self)

    @property
    def look_at(self) -> dict[str, list[str]]:
        """Tasks that deserve a look, the worst first, with the reasons. `fit=True` finds more."""
        return tasks_to_look_at(self._calibration)

    @property
    def plausible_values(self) -> ResultTable | None:
        """A column for each skill and draw, with `plausible_values=True` or a `background`."""
        drawn = self._calibration.plausible_values is not None
        return plausible_values(self._calibration) if drawn else None

    @cached_property
    def figures(self) -> dict[str, Any]:
        """All that `calibrate --json` prints, with `dif` and `population` if asked for."""
        return calibration_figures(self._calibration)


class HistoryResult:
    """A calibration from a history. `figures` is what `calibrate --history --json` prints."""

    def __init__(self, calibration: HistoryCalibration) -> None:
        self._bank, self.figures = calibration.bank, calibration.figures
        self.log_likelihood: float = self.figures["log_likelihood"]
        self.converged: bool = self.figures["converged"]

    def __repr__(self) -> str:
        sizes = "examinees {examinees:,}, answers {answers:,}".format(**self.figures)
        return f"<HistoryResult: {sizes}, log-likelihood {self.log_likelihood:.2f}>"

    @cached_property
    def bank(self) -> LoadedBank:
        """The bank with its new parameters. Raises BadInput if the fit did not converge."""
        return _calibrated(self._bank, self)

    @property
    def rates(self) -> ResultTable:
        """Each skill's fitted rates, as means over the pupils to whom they apply."""
        rows = [{"skill": id} | each for id, each in self.figures["skills"].items()]
        return ResultTable.of_rows(["skill"], list(rows[0])[1:], rows)


def _codes(missing: Missing) -> list[str]:
    return [str(code) for code in listed(missing)]


def _calibrated(bank: Bank, result: FitResult | HistoryResult) -> LoadedBank:
    if not result.converged:
        raise BadInput("the fit did not converge, so its parameters cannot make a bank")
    return LoadedBank(compile_bank(bank))
