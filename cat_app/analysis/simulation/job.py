"""Simulations as background jobs, which the admin and the API ask for."""

from collections.abc import Sequence
from typing import Any

from cat_app.analysis.documents import render_sections
from cat_app.analysis.simulation.report import Simulated, simulation_sections
from cat_app.jobs.models import Job
from cat_app.jobs.queue import Outcome, ReportProgress, enqueue
from itembank.analysis.simulation import checked_departures, simulation_figures
from itembank.authoring.storing import load_bank
from itembank.bank.assembly import find_assessment, prepare_selector
from itembank.bank.compiler import compile_bank
from itembank.models import Assessment
from itembank.problems import BadInput
from itembank.releases.learning import with_values_in_force
from scoring.design.summary import simulate


def request_simulation(
    assessments: Sequence[Assessment],
    examinees: int,
    seed: int,
    user: Any = None,
    **departures: float | None,
) -> Job:
    """`departures` are the fields of Departures. Those that are None are left at 0."""
    title = "Simulation of " + ", ".join(f"{each} from {each.bank}" for each in assessments)
    ids = [each.pk for each in assessments]
    given = {name: value for name, value in departures.items() if value}
    parameters = {"assessments": ids, "examinees": examinees, "seed": seed, "departures": given}
    return enqueue("simulate", title, parameters, user)


def simulation_job(job: Job, progress: ReportProgress) -> Outcome:
    count, seed = job.parameters["examinees"], job.parameters["seed"]
    departures = checked_departures(**job.parameters.get("departures", {}))
    assessments = Assessment.objects.filter(pk__in=job.parameters["assessments"]).select_related(
        "bank"
    )
    if not assessments:
        raise BadInput("the assessments have been deleted")
    done, runs, result = 0, list[Simulated](), {}

    def advance(finished: int) -> None:
        nonlocal done
        done += finished
        progress(done / (2 * count * len(assessments)), f"{done:,} tests simulated")

    for assessment in assessments:
        bank = with_values_in_force(assessment.bank, load_bank(assessment.bank))
        compiled = compile_bank(bank)
        selector = prepare_selector(compiled, find_assessment(bank, assessment.key))
        summary = simulate(
            selector, count, seed, consistency=True, on_progress=advance, departures=departures
        )
        name = f"{len(runs) + 1}. {assessment}"
        runs.append(Simulated(name, bank.label, compiled.skills, selector, summary))
        result[f"{bank.id}/{assessment.key}"] = simulation_figures(selector, summary)
    return Outcome(result, render_sections(simulation_sections(runs, departures)))
