from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from cat_app.analysis.calibration import Calibration, Sample, calibrate
from cat_app.analysis.calibration_figures import calibration_figures
from cat_app.analysis.calibration_options import PRIOR_WEIGHT, Options
from cat_app.analysis.calibration_report import calibration_sections, convergence
from cat_app.analysis.documents import figure, render_sections, standalone
from itembank.calibration import MODELS, Candidate, first_bank
from itembank.formats.bank_file import write_bank
from itembank.formats.q_matrix import read_q_matrix
from itembank.formats.responses import Cells, responses_from
from itembank.formats.scores import count_scores
from itembank.formats.table_writer import write_csv
from itembank.formats.tables import read_table
from itembank.management.base import AnalysisCommand, load_bank
from itembank.problems import BadInput, in_file
from scoring.calibration.comparison import averaged_mastery
from scoring.calibration.population import levels_of
from scoring.errors import some_of, unknown

_ALIASES = {"acdm": "additive", "grm": "graded", "partialcredit": "pcm", "1pl": "rasch"}
_MOST_SHOWN = 10


class Command(AnalysisCommand):
    help = "Estimate a model's parameters from responses, and judge its fit and reliability."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("responses", type=Path, help="a response file")
        add("--qmatrix", type=Path, help="which skills each task needs")
        add("--model", help=f"one of {', '.join(MODELS)}; with --qmatrix the default is gdina")
        add("--bank", type=Path, help="calibrate this bank, with its values as the prior")
        add("--output", type=Path, metavar="NEW_BANK", help="write the calibrated bank")
        add("--report", type=Path, metavar="HTML", help="write the report; implies --fit")
        add("--fit", action="store_true", help="measure fit and reliability")
        add(
            "--prior-weight",
            metavar="N",
            help=f"examinees a bank's table is worth ({PRIOR_WEIGHT})",
        )
        add("--pilots-only", action="store_true", help="keep all but the bank's pilot tasks")
        add("--mcmc", action="store_true", help="sample the posterior")
        add("--draws", metavar="N", help="from each chain, before any extension (500)")
        add("--starts", metavar="N", help="default: several, where local optima are likely")
        add("--most-steps", metavar="N", help="of EM, from each start (5000)")
        add("--seed", help="default: 0")
        many: dict[str, Any] = {"action": "extend", "type": _listed, "default": []}
        add("--compare", metavar="MODEL,...", help="rival models or bank files", **many)
        add("--scores", type=Path, metavar="CSV", help="write mastery, averaged over the models")
        add("--group", metavar="COLUMN", help="look for tasks that favour a group")
        add("--background", metavar="COLUMN,...", help="regress each skill on these", **many)
        each: dict[str, Any] = {"action": "append", "default": []}
        add("--coefficient-prior", metavar="TERM=MEAN,SD", help="a normal prior", **each)
        add("--predictor-set", metavar="NAME=COLUMN,...", help="for Bayes factors", **each)
        add("--plausible-values", type=Path, metavar="CSV", help="write plausible values")
        add("--imputations", metavar="N", help="plausible values for each examinee (20)")
        super().add_arguments(parser)

    def handle(self, *args: Any, **given: Any) -> None:
        options = _options(given)
        _check_destinations(given)
        candidates = _candidates(given, options)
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
        if given["scores"]:
            given["scores"].write_bytes(write_csv(_scores(found)))
        if given["plausible_values"]:
            given["plausible_values"].write_bytes(write_csv(_plausible_values(found)))

    def _write_tables(self, figures: dict[str, Any], found: Calibration) -> None:
        def table(first: str, rows: dict[str, dict[str, Any]], columns: list[str]) -> None:
            cells = [[name, *(_shown(row[c]) for c in columns)] for name, row in rows.items()]
            header = [f"{column.replace('_', ' '):>11}" for column in columns]
            self.write_table([first, *header], cells, max(map(len, rows)))
            self.stdout.write("\n")

        models = {each["model"]: each for each in figures.get("comparison", [figures])}
        columns = ["log_likelihood", "parameters", "aic", "bic", "seconds"]
        table("model", models, columns + ["probability"] * (len(models) > 1))
        if figures.get("m2"):
            table("fit", {"M2": figures | figures["m2"]}, ["value", "df", "p", "rmsea", "srmsr"])
        if reliability := figures.get("reliability"):
            rows = {"whole profile": reliability["pattern"]} | reliability["skills"]
            table("reliability", rows, ["accuracy", "consistency"])
        for skill, regression in figures.get("population", {}).items():
            table(skill, regression["coefficients"], ["mean", "sd", "low", "high"])
        lines = [convergence(found.fit), *found.notes]
        lines += [
            f"{name} is unavailable: {reason}."
            for name, reason in figures["unavailable"].items()
            if not name.endswith(("waic", "loo"))
        ]
        looks = [f"Look at {id}. {' '.join(why)}" for id, why in figures["look_at"].items()]
        if len(looks) > _MOST_SHOWN:
            looks[_MOST_SHOWN:] = [f"--report lists {len(looks) - _MOST_SHOWN} more to look at."]
        self.stdout.write("\n".join(lines + looks))


def _check_destinations(given: dict[str, Any]) -> None:
    """Before the long work. Only a bank may be written over the file that it came from."""
    taken = {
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


def _candidates(given: dict[str, Any], options: Options) -> list[tuple[Candidate, Sample]]:
    for_rivals = given["bank"] and given["compare"]
    if bool(given["bank"]) == bool(given["model"] or (given["qmatrix"] and not for_rivals)):
        raise BadInput("give either --bank, or --qmatrix with --model, or a scale's --model alone")
    first = given["bank"] or _model(given["model"] or "gdina")
    rivals = [Path(each) if Path(each).suffix else _model(each) for each in given["compare"]]
    names, q_matrix = list(dict.fromkeys([first, *rivals])), None
    if given["qmatrix"]:
        with in_file(str(given["qmatrix"])):
            q_matrix = read_q_matrix(given["qmatrix"].read_bytes())
    banks = {name: load_bank(name) for name in names if isinstance(name, Path)}
    known = [*(q_matrix.tasks if q_matrix else []), *(id for b in banks.values() for id in b.tasks)]
    source, ignore_unknown = str(given["responses"]), given["ignore_unknown"]
    with in_file(source):
        cells = Cells.of(read_table(given["responses"].read_bytes(), known))
        if len(banks) < len(names):
            states = count_scores(cells, q_matrix, options.columns, ignore_unknown)
    candidates = [
        Candidate(str(name), banks[name])
        if isinstance(name, Path)
        else first_bank(name, states, q_matrix)
        for name in names
    ]
    with in_file(source):
        read = [
            responses_from(cells, c.compiled.tasks, ignore_unknown, options.columns)
            for c in candidates
        ]
        if len({sum(each.shape[1] for each in own.answers.values()) for own in read}) > 1:
            raise BadInput("models can be compared only if they all explain the same columns")
    repeated = [id for id, rows in Counter(cells.examinees).items() if rows > 1]
    note = f"These examinees have several rows, each counted as a person: {some_of(repeated, 5)}."
    samples = [Sample(each, notes=[note] if repeated else []) for each in read]
    return list(zip(candidates, samples, strict=True))


def _model(name: str) -> str:
    plain = "".join(filter(str.isalnum, name.casefold()))
    if (model := _ALIASES.get(plain, plain)) not in MODELS:
        raise BadInput(unknown("model", name, MODELS))
    return model


def _scores(found: Calibration) -> Iterator[list[Any]]:
    models = [each for each in found.models if each.fit.converged]
    bics = np.array([-2 * each.criteria.bic.value for each in models])
    mastery = averaged_mastery([each.fit for each in models], bics)
    yield ["examinee", *mastery]
    yield from map(
        list, zip(found.examinees, *(each.tolist() for each in mastery.values()), strict=True)
    )


def _plausible_values(found: Calibration) -> Iterator[list[Any]]:
    assert found.plausible_values is not None
    variables, draws = found.fit.layout.model.variables, found.plausible_values
    yield ["examinee", *(f"{id}.{n + 1}" for id in variables for n in range(len(draws)))]
    values = np.vstack([levels_of(v)[draws[:, :, at]] for at, v in enumerate(variables.values())])
    yield from ([id, *row.tolist()] for id, row in zip(found.examinees, values.T, strict=True))


def _listed(text: str) -> list[str]:
    return [each.strip() for each in text.split(",") if each.strip()]


def _shown(value: float | None) -> str:
    return (
        f"{value:,}"
        if isinstance(value, int)
        else figure(value).replace("−", "-").replace("–", "-")
    )
