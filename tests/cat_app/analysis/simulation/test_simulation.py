"""Simulation as the command and the admin offer it."""

import pytest
from django.core.management import CommandError
from django.urls import reverse

from cat_app.analysis.simulation.job import request_simulation, simulation_job
from cat_app.jobs.models import Job
from cat_app.jobs.running import claim, perform
from itembank.authoring.storing import import_bank
from tests.cat_app.school import EVERYTHING, sums, text
from tests.helpers import CASES, read_bank, run, run_json, shared

MIXED = CASES / "mixed-numbers" / "bank.yaml"


def test_assessments_are_simulated_side_by_side(author):
    first, second = import_bank(read_bank(EVERYTHING)).assessments.all()
    chosen = {"action": "simulate_action", "_selected_action": [first.pk, second.pk]}
    address = author.post(reverse("admin:itembank_assessment_changelist"), chosen).url
    page = author.post(
        address,
        {"assessments": [first.pk, second.pk], "examinees": 100, "seed": 0, "careless": 0.2},
    ).url
    assert "<progress" in text(author.get(page))
    perform(claim(Job.objects.get().pk))
    report = text(author.get(page))
    for words in (
        "1. One of each",
        "2. Adaptive",
        "Exposure χ²",
        "Weighted κ",
        "Error by true level",
        "Topic switches",
        "20% of answers are careless",
        "Share of it wrong",
    ):
        assert words in report


def test_every_skill_is_charted_by_name_and_the_bank_is_named(author):
    source = sums() | {"name": "Year 3 number"}
    source["proficiencies"] += [{"id": f"s{n}", "name": f"Skill {n}"} for n in range(3)]
    for task, skill in zip(source["tasks"], source["proficiencies"], strict=False):
        task["observables"][0]["parents"] = [skill["id"]]
    job = request_simulation(list(import_bank(read_bank(source)).assessments.all()), 20, 0)
    assert job.title == "Simulation of Sums from Year 3 number"
    report = simulation_job(job, lambda *progress: None).report
    assert "1. Sums, from Year 3 number" in report
    for skill in source["proficiencies"]:
        assert f"Error by true level of {skill['name']}" in report


def test_the_simulate_command_is_seeded_and_keeps_its_contract():
    arguments = ("simulate", MIXED, "--assessment", "diagnostic", "--examinees", 300, "--seed")
    figures = run_json(*arguments, 1)
    assert figures == run_json(*arguments, 1) != run_json(*arguments, 2)
    assert figures["examinees"] == sum(figures["stop_reasons"].values()) == 300
    assert 0.8 < figures["accuracy"] < 1 and 5 < figures["mean_length"] < 15
    assert (figures["max_exposure"], figures["violations"]) == (1, 0)
    assert "stopped: gave up" in run(*arguments, 1)
    with pytest.raises(CommandError, match="did you mean 'diagnostic'"):
        run("simulate", MIXED, "--assessment", "diagnostics")


def test_pupils_who_do_not_follow_the_model_get_more_wrong_verdicts():
    arguments = ("simulate", MIXED, "--assessment", "diagnostic", "--examinees", 300)
    usual, careless, partial = (
        run_json(*arguments, *more) for more in ([], ["--careless", 0.3], ["--partial", 0.6])
    )
    assert usual["wrong_verdicts"] < 0.06 and usual["known"] > 0.5
    assert careless["verdicts"]["not_yet"]["wrong"] > 0.2
    assert partial["verdicts"]["likely_mastered"]["wrong"] > 2 * usual["wrong_verdicts"]
    with pytest.raises(CommandError, match="blunter must be a number from 0 to 1"):
        run(*arguments, "--blunter", "nan")
    with pytest.raises(CommandError, match="not for --replay"):
        run(*arguments, "--shift", 1, "--replay", MIXED.with_name("responses.csv"))


def test_replay_uses_only_the_answers_that_people_gave():
    figures = run_json("simulate", MIXED, "--replay", MIXED.with_name("responses.csv"))
    nobody, complete, partial = (each["length"] for each in figures["results"])
    assert nobody == 0 < partial <= 7 < complete
    assert [len(set(each["tasks"])) for each in figures["results"]] == [0, complete, partial]
    verdicts = [name for each in figures["results"] for name in each["verdicts"].values()]
    for name, each in figures["verdicts"].items():
        assert each["share"] == pytest.approx(verdicts.count(name) / len(verdicts))
    assert figures["known"] > 0


def test_the_language_test_has_its_known_accuracy():
    figures = run_json("simulate", shared("data", "language", "bank.json"), "--examinees", 60_000)
    skills = figures["proficiencies"].values()
    assert figures["mean_length"] == 16
    assert [each["accuracy"]["accuracy"] for each in skills] == pytest.approx(
        [0.854, 0.616, 0.678, 0.825], abs=0.005
    )
    assert [each["expected_accuracy"]["accuracy"] for each in skills] == pytest.approx(
        [0.790, 0.506, 0.580, 0.746], abs=0.005
    )
