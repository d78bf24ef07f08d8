import csv
import re
from pathlib import Path

import numpy as np
import pytest
from django.core.management import CommandError

from itembank.bank.assembly import prepare_selector
from itembank.bank.compiler import compile_bank
from itembank.models import Release, Task
from itembank.releases.opening import frozen_bank, open_release
from scoring.calibration.named_models import MODELS
from tests.cat_app.school import published, sums
from tests.helpers import compiled, read_bank, run, run_json
from tests.scoring.calibration.samples import ANSWERS, RESPONSES, as_csv, files, gates, simulated


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("model", MODELS)
def test_awkward_answers_get_sound_estimates_that_score_the_same(tmp_path, model):
    answers = ANSWERS | {"a0": np.ones((120, 1), dtype=int)}
    if model not in ("rasch", "2pl", "3pl"):
        answers["b2"] = answers["b2"] + answers["b1"]
    arguments = files(as_csv(answers) + "Absent,,,,,,\n")
    more = ["--model", model, "--starts", 2, "--output", "new.yaml", "--report", "report.html"]
    found = run_json(*arguments, *more)
    assert found["examinees"] == 120
    assert "got it right" in found["look_at"]["a0"][0]
    scored = run_json("score", "new.yaml", "r.csv")["examinees"]
    assert sum(each["log_likelihood"] for each in scored) == pytest.approx(
        found["log_likelihood"], abs=1e-4
    )
    report = (tmp_path / "report.html").read_text()
    assert not re.search(r"\b(nan|inf|None)\b(?! of)", report)
    assert re.findall("<h2>(.*?)</h2>", report)[0] == "Tasks to look at"


def test_the_new_bank_has_a_free_probability_for_every_profile_and_can_be_a_prior(tmp_path):
    first = run_json(*files(), "--model", "G-DINA", "--output", "new.json")
    a, b = read_bank(tmp_path / "new.json").proficiencies
    assert (a.parents or [], b.parents, len(b.distribution.rows)) == ([], ["a"], 2)
    again = run_json("calibrate", "r.csv", "--bank", "new.json")
    assert again["log_likelihood"] == pytest.approx(first["log_likelihood"], abs=0.01)


def test_scores_are_averaged_over_models_and_plausible_values_written(tmp_path):
    def written(name):
        with (tmp_path / name).open(encoding="utf-8-sig") as file:
            return np.array([row[1:] for row in list(csv.reader(file))[1:]], dtype=float)

    arguments = files(as_csv(ANSWERS, sex=["f", "M", "m", ""] * 30))
    arguments += ("--background", "sex", "--group", "sex", "--coefficient-prior", "sex=M=0,0.1")
    for model in ("dina", "dino"):
        run(*arguments, "--model", model, "--scores", f"{model}.csv")
    more = ["--scores", "both.csv", "--plausible-values", "pv.csv", "--report", "report.html"]
    found = run_json(*arguments, "--model", "dina", "--compare", "dino", *more)
    dina, dino = (each["probability"] for each in found["comparison"])
    assert written("both.csv") == pytest.approx(
        dina * written("dina.csv") + dino * written("dino.csv")
    )
    assert written("pv.csv").shape == (120, 40)
    assert list(found["population"]["a"]["coefficients"]) == ["sex=M", "sex=not given"]


@pytest.mark.parametrize("options", [["--most-steps", 3], ["--mcmc", "--draws", 20, "--starts", 1]])
def test_a_fit_that_did_not_converge_says_so_and_writes_no_bank(tmp_path, options):
    with pytest.raises(CommandError, match="did not converge"):
        run(*files(), *options, "--model", "dina", "--output", "new.yaml")
    assert not (tmp_path / "new.yaml").exists()


def test_a_fit_to_fewer_examinees_than_parameters_says_so():
    found = run_json(*files("\n".join(RESPONSES.splitlines()[:6])), "--model", "2pl")
    assert "fewer examinees (5) than parameters (12)" in found["notes"][-1]


def test_rasch_points_out_a_column_that_only_its_answers_give_away():
    files(as_csv(simulated(gates("a", 8), 400), a8=[0, 1] * 200))
    found = run_json("calibrate", "r.csv", "--model", "rasch")["look_at"]
    assert list(found) == ["a8"]
    assert "that it is a task" in found["a8"][0]


def test_scores_on_a_scale_include_the_ability_that_scoring_gives(tmp_path):
    run(*files(), "--model", "2pl", "--scores", "s.csv", "--output", "new.json")
    chances = run_json("score", "new.json", "r.csv")["examinees"][0]["proficiencies"]["theta"]
    theta = np.linspace(-5.9, 5.9, 60)
    first = next(csv.DictReader((tmp_path / "s.csv").read_text("utf-8-sig").splitlines()))
    assert float(first["theta.mean"]) == pytest.approx(theta @ chances)
    assert float(first["theta.sd"]) ** 2 == pytest.approx(np.cov(theta, aweights=chances, ddof=0))


@pytest.mark.parametrize("model", ["dina", "2pl"])
def test_a_matrix_becomes_a_release_in_one_command(db, model):
    assert "Published " in run(
        *files(), "--model", model, "--publish", "quiz", "--output", "o.json"
    )
    released = open_release(Release.objects.get(bank_key="quiz").pk)
    assert [task.spec for task in released.tasks.values()] == read_bank(Path("o.json")).tasks


def test_a_task_that_nobody_answered_is_not_released_with_made_up_values(db):
    run(*files(as_csv(ANSWERS | {"a1": np.full((120, 1), -1)})), "--starts", 1, "--publish", "quiz")
    assert set(open_release(Release.objects.get().pk).tasks) == set(ANSWERS) - {"a1"}


def test_publishing_replaces_a_stored_bank_only_if_no_edit_would_be_lost(db):
    id = published(sums()).bank_key
    files(as_csv(simulated(compiled(sums()), 80)))
    arguments = ("calibrate", "r.csv", "--bank", "bank.yaml", "--publish", id)
    run("export_bank", id, "bank.yaml")
    Task.objects.filter(key="t2").update(status="retired")
    with pytest.raises(CommandError, match="a different bank is stored"):
        run(*arguments)
    run("export_bank", id, "bank.yaml")
    run(*arguments)
    newest = frozen_bank(Release.objects.get(number=2).pk)
    assert [bool(task.observables[0].learnt) for task in newest.tasks] == [True] * 7


def test_the_report_gives_an_unusual_examinees_row_and_not_their_name(tmp_path):
    responses = as_csv(simulated(gates("a", 16, 0.05, 0.05), 100)) + "Zuleika" + ",0,1" * 8
    found = run_json(*files(responses, "a\n" + "1\n" * 16), "--report", "report.html")
    assert "Zuleika" in [each["id"] for each in found["person_fit"]["flagged"]]
    report = (tmp_path / "report.html").read_text()
    assert "Row 102" in report
    assert "Zuleika" not in report


def test_a_column_called_none_keeps_its_own_bayes_factor(tmp_path):
    arguments = files(as_csv(ANSWERS, none=[0, 1] * 60))
    run(*arguments, "--model", "rasch", "--background", "none", "--report", "report.html")
    assert (tmp_path / "report.html").read_text().count('<th scope="col">none</th>') == 2


def test_a_score_that_nobody_got_is_mentioned():
    files(as_csv(ANSWERS | {"a0": 2 * ANSWERS["a0"]}))
    assert (
        "Nobody scored 1 on a0." in run_json("calibrate", "r.csv", "--model", "graded")["notes"][0]
    )


def test_thirteen_skills_share_a_level_that_the_test_does_not_ask_about():
    skills = ["level", *"bcdefghijklm"]
    answers = simulated(gates(skills, 3), 200)
    rows = [",".join([id, *("01"[id[:-1] == each] for each in skills)]) for id in answers]
    arguments = files(as_csv(answers), "\n".join([",".join(["task", *skills]), *rows]))
    found = run_json(*arguments, "--model", "dina", "--starts", 1, "--output", "new.json")
    assert found["parameters"] == 2 * 39 + 2 * 13
    scored = run_json("score", "new.json", "r.csv")["examinees"]
    assert sum(each["log_likelihood"] for each in scored) == pytest.approx(found["log_likelihood"])
    bank = read_bank(Path("new.json"))
    targets = prepare_selector(compile_bank(bank), bank.assessments[0]).plan.targets
    assert {id for each in targets.hypotheses for id in each.skills} == set(skills)
