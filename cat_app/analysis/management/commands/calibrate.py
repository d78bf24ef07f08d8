from argparse import ArgumentParser
from itertools import chain
from pathlib import Path
from typing import Any

from cat_app.analysis.calibration.release import Publication
from cat_app.analysis.calibration.report import calibration_sections, convergence
from cat_app.analysis.documents import plain_figure, render_sections
from cat_app.jobs.reports import standalone
from itembank.analysis.banks import load_bank
from itembank.analysis.calibration.exports import averaged_scores, plausible_values
from itembank.analysis.calibration.figures import calibration_figures
from itembank.analysis.calibration.inputs import Inputs
from itembank.analysis.calibration.options import Options
from itembank.analysis.calibration.run import Calibration, calibrate
from itembank.analysis.histories.calibration import calibrate_history
from itembank.analysis.histories.matching import bank_from
from itembank.bank.parameters import BankCandidate
from itembank.bank.schema import Bank
from itembank.formats.bank_file import write_bank
from itembank.formats.responses.history import read_history
from itembank.formats.tables.writer import write_csv
from itembank.management.base import AnalysisCommand, output_file, prepare_database
from itembank.problems import BadInput, in_file
from scoring.calibration.named_models import DEFAULT_MODEL, MODELS, SCALE_MODELS, model_called

_MOST_SHOWN = 10
# These are missing from every fit without --mcmc, which is not worth saying each time.
_NEED_MCMC = ("waic", "loo", "comparison.waic", "comparison.loo")
_NOT_FOR_HISTORIES = (
    *("qmatrix", "model", "report", "fit", "prior_weight", "pilots_only", "mcmc", "draws"),
    *("starts", "most_steps", "compare", "skip", "keep", "scores", "group", "background"),
    *("coefficient_prior", "predictor_set", "plausible_values", "imputations"),
)
_HISTORY_SUMMARY = (
    "Examinees: {examinees:,}. Answers: {answers:,}. Tasks: {tasks:,}. "
    "Log-likelihood: {log_likelihood:,.1f}, after {steps} steps."
)


class Command(AnalysisCommand):
    help = "Estimate a model's parameters from responses, and judge its fit and reliability."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("responses", type=Path, help="a response file, or a history")
        add("--history", action="store_true", help="a row for each answer; also fit learning")
        add("--qmatrix", type=Path, help="which skills each task needs")
        add("--model", help=f"one of {', '.join(MODELS)}; with --qmatrix the default is gdina")
        add("--bank", type=Path, help="calibrate this bank, with its values as the prior")
        add("--output", type=output_file, metavar="NEW_BANK", help="write the calibrated bank")
        add("--publish", metavar="ID", help="store the calibrated bank as this, and release it")
        add("--report", type=output_file, metavar="HTML", help="write the report; implies --fit")
        add("--fit", action="store_true", help="measure fit and reliability")
        add(
            "--prior-weight",
            metavar="N",
            help="fit all by EM, with each table worth N examinees",
        )
        add("--pilots-only", action="store_true", help="keep all but the bank's pilot tasks")
        add("--mcmc", action="store_true", help="sample the posterior")
        add("--draws", metavar="N", help="from each chain, before any extension (500)")
        add("--starts", metavar="N", help="default: several, where local optima are likely")
        add("--most-steps", metavar="N", help="of EM, from each start (5000)")
        add("--seed", help="default: 0")
        many: dict[str, Any] = {"action": "extend", "type": _listed, "default": []}
        add("--compare", metavar="MODEL,...", help="rival models or bank files", **many)
        add("--skip", metavar="COLUMN,...", help="columns that are not tasks", **many)
        add("--keep", metavar="COLUMN,...", help="tasks whose headings raise a doubt", **many)
        add("--missing", metavar="CODE,...", help="codes for no answer: --missing=9,-99", **many)
        add(
            "--scores",
            type=output_file,
            metavar="CSV",
            help="write mastery, averaged over the models",
        )
        add("--group", metavar="COLUMN", help="look for tasks that favour a group")
        add("--background", metavar="COLUMN,...", help="regress each skill on these", **many)
        each: dict[str, Any] = {"action": "append", "default": []}
        add("--coefficient-prior", metavar="TERM=MEAN,SD", help="a normal prior", **each)
        add("--predictor-set", metavar="NAME=COLUMN,...", help="for Bayes factors", **each)
        add("--plausible-values", type=output_file, metavar="CSV", help="write plausible values")
        add("--imputations", metavar="N", help="plausible values for each examinee (20)")
        super().add_arguments(parser)

    def handle(self, *args: Any, **given: Any) -> None:
        if given["history"]:
            self._calibrate_history(given)
            return
        options, models = _options(given), _models(given)
        _check_destinations(given, models)
        inputs = Inputs(
            given["responses"],
            given["qmatrix"],
            options.columns,
            **{name: given[name] for name in ("skip", "keep", "missing", "ignore_unknown")},
        )
        candidates = inputs.candidates(
            [
                each if isinstance(each, str) else BankCandidate.of(str(each), load_bank(each))
                for each in models
            ]
        )
        if given["publish"]:
            prepare_database()
            publication = Publication(given["publish"], candidates[0][0].compiled.bank)
            publication.check()
        with in_file(str(given["responses"])):
            found = calibrate(candidates, options)
        if given["report"]:
            title = f"Calibration from {given['responses'].name}"
            page = standalone(title, render_sections(calibration_sections(found)))
            given["report"].write_text(page, encoding="utf-8")
        if given["json"]:
            self.write_json(calibration_figures(found))
        else:
            self._write_tables(calibration_figures(found), found)
        if not found.fit.converged:
            raise BadInput(f"{convergence(found.fit)} No bank or scores were written.")
        if given["output"]:
            given["output"].write_bytes(write_bank(found.models[0].bank, given["output"].name))
        for name, make in [("scores", averaged_scores), ("plausible_values", plausible_values)]:
            if given[name]:
                table = make(found)
                given[name].write_bytes(write_csv(chain([list(table)], table.rows())))
        if given["publish"]:
            self._publish(publication, found.models[0].bank, given)

    def _calibrate_history(self, given: dict[str, Any]) -> None:
        for name in (name for name in _NOT_FOR_HISTORIES if given[name]):
            raise BadInput(f"--{name.replace('_', '-')} is for a response file, not for --history")
        _check_destinations(given, [])
        bank, path = given["bank"] and load_bank(given["bank"]), given["responses"]
        with in_file(str(path)):
            file = read_history(path, given["missing"])
            bank = bank or bank_from(file)
        if given["publish"]:
            prepare_database()
            publication = Publication(given["publish"], bank.bank)
            publication.check()
        with in_file(str(path)):
            found = calibrate_history(file, bank, given["ignore_unknown"])
        figures = found.figures
        if given["json"]:
            self.write_json(figures)
        else:
            self._write_table("skill", figures["skills"], [*next(iter(figures["skills"].values()))])
            self.stdout.write("\n".join([_HISTORY_SUMMARY.format(**figures), *figures["notes"]]))
        if not figures["converged"]:
            raise BadInput("The fit did not converge. No bank was written.")
        if given["output"]:
            given["output"].write_bytes(write_bank(found.bank, given["output"].name))
        if given["publish"]:
            self._publish(publication, found.bank, given)

    def _publish(self, publication: Publication, bank: Bank, given: dict[str, Any]) -> None:
        for release in publication.release(bank):
            (self.stderr if given["json"] else self.stdout).write(f"Published {release}.")

    def _write_table(self, first: str, rows: dict[str, dict[str, Any]], columns: list[str]) -> None:
        cells = [[name, *(plain_figure(row[c]) for c in columns)] for name, row in rows.items()]
        header = [f"{column.replace('_', ' '):>11}" for column in columns]
        self.write_table([first, *header], cells, max(map(len, rows)))
        self.stdout.write("\n")

    def _write_tables(self, figures: dict[str, Any], found: Calibration) -> None:
        table = self._write_table
        models = {each["model"]: each for each in figures.get("comparison", [figures])}
        columns = ["log_likelihood", "parameters", "aic", "bic", "seconds"]
        table("model", models, columns + ["probability"] * (len(models) > 1))
        if figures.get("m2"):
            table("fit", {"M2": figures | figures["m2"]}, ["value", "df", "p", "rmsea", "srmsr"])
        if reliability := figures.get("reliability"):
            rows = {"whole profile": reliability["pattern"] | {"point_biserial": None}}
            table("reliability", rows | reliability["skills"], list(rows["whole profile"]))
        for skill, regression in figures.get("population", {}).items():
            table(skill, regression["coefficients"], ["mean", "sd", "low", "high"])
        tasks = [task.id for task in found.scores.tasks]
        size = f"Examinees: {figures['examinees']:,}. Tasks: {len(tasks):,}"
        lines = [f"{size}, from {tasks[0]} to {tasks[-1]}.", convergence(found.fit), *found.notes]
        lines += [
            f"{name} is unavailable: {reason}."
            for name, reason in figures["unavailable"].items()
            if name not in _NEED_MCMC
        ]
        looks = [f"Look at {id}. {' '.join(why)}" for id, why in figures["look_at"].items()]
        if len(looks) > _MOST_SHOWN:
            looks[_MOST_SHOWN:] = [f"--report lists {len(looks) - _MOST_SHOWN} more to look at."]
        self.stdout.write("\n".join(lines + looks))


def _check_destinations(given: dict[str, Any], models: list[str | Path]) -> None:
    """Refuse, before the long work of fitting, an output that has no folder or would overwrite
    another file in use. Only the calibrated bank may replace the file that it came from.
    """
    taken = {each.resolve(): "rival bank" for each in models[1:] if isinstance(each, Path)}
    taken |= {
        given[name].resolve(): name for name in ("responses", "qmatrix", "bank") if given[name]
    }
    for name in filter(given.get, ("output", "report", "scores", "plausible_values")):
        path = given[name]
        if not path.parent.is_dir():
            raise BadInput(f"{path}: there is no folder {path.parent}")
        other = taken.get(path.resolve())
        if other and (name, other) != ("output", "bank"):
            flag, other = name.replace("_", "-"), other.replace("_", " ")
            raise BadInput(f"{path}: --{flag} would overwrite the {other} file")
        taken[path.resolve()] = name


def _options(given: dict[str, Any]) -> Options:
    def named(flag: str) -> dict[str, list[str]]:
        pairs = [each.rpartition("=") for each in given[flag]]
        if not all(name for name, _, _ in pairs):
            raise BadInput(f"--{flag.replace('_', '-')} takes a name, then =, then a list")
        return {name: _listed(values) for name, _, values in pairs}

    if not given["bank"] and (given["pilots_only"] or given["prior_weight"]):
        raise BadInput("--pilots-only and --prior-weight need --bank")
    return Options.checked(
        {name: given[name] for name in Options.model_fields if name in given}
        | {
            "fit": given["fit"] or bool(given["report"]),
            "plausible_values": bool(given["plausible_values"]),
            "coefficient_priors": named("coefficient_prior"),
            "predictor_sets": named("predictor_set"),
        }
    )


def _models(given: dict[str, Any]) -> list[str | Path]:
    for_rivals = given["bank"] and given["compare"]
    if bool(given["bank"]) == bool(given["model"] or (given["qmatrix"] and not for_rivals)):
        raise BadInput(
            "say what to fit, by one of: --qmatrix Q, with any --model of skills; a scale's "
            f"--model ({', '.join(SCALE_MODELS)}); or --bank BANK"
        )
    first = given["bank"] or model_called(given["model"] or DEFAULT_MODEL)
    rivals = [Path(each) if Path(each).suffix else model_called(each) for each in given["compare"]]
    return list(dict.fromkeys([first, *rivals]))


def _listed(text: str) -> list[str]:
    return [each.strip() for each in text.split(",") if each.strip()]
