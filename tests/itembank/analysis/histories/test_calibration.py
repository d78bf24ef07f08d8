"""Calibrating from a history."""

import numpy as np
import pytest
from django.core.management import CommandError

import itembank
from itembank.bank.learnt import learnt_for
from tests.courses import course
from tests.helpers import compiled, read_bank, run, run_json
from tests.histories import GUESS, SLIP, as_csv, simulated


def mean_rates(result):
    return {name: each.mean() for name, each in result.rates.items() if "_by_" in name}


def test_rates_are_recovered_without_times():
    result = itembank.from_history(simulated(500, learn=0.2, forget=0.05))
    expected = {"learn_by_answer": 0.2, "forget_by_answer": 0.05}
    assert mean_rates(result) == pytest.approx(expected, abs=0.025)
    tables = [task.outcomes[:, 1] for task in result.bank.compiled.fragments.values()]
    assert np.mean(tables, axis=0) == pytest.approx([GUESS, 1 - SLIP], abs=0.03)
    assert result.bank.compiled.skills["a"].rates.learn_by_week is None


def test_weekly_rates_are_told_from_those_of_answers():
    rates = mean_rates(itembank.from_history(simulated(700, learn=0.2, weekly=(0.04, 0.1))))
    expected = {"learn_by_answer": 0.2, "forget_by_answer": 0}
    expected |= {"learn_by_week": 0.04, "forget_by_week": 0.1}
    assert rates == pytest.approx(expected, abs=0.025)


def test_teaching_is_not_mistaken_for_the_passing_of_time():
    history = simulated(500, learn=0, weekly=(0, 0.03), teaching=0.6)
    rates = mean_rates(itembank.from_history(history))
    assert rates.pop("learn_by_teaching") == pytest.approx(0.6, abs=0.06)
    assert rates == pytest.approx({"learn_by_week": 0, "forget_by_week": 0.03}, abs=0.02)


@pytest.mark.parametrize("name", ["new.yaml", "new.json"])
def test_the_written_bank_gives_the_likelihood_that_was_fitted(tmp_path, name):
    history = as_csv(tmp_path / "history.csv", simulated(40, learn=0.2))
    bank = tmp_path / name
    for again in ([], ["--bank", bank]):
        fitted = run_json("calibrate", history, "--history", "--output", bank, *again)
        measures = run_json("track", bank, history)["measures"]
        nats = -measures["log_loss"] * measures["answers"]
        assert nats == pytest.approx(fitted["log_likelihood"], abs=0.05)
    assert (fitted["examinees"], fitted["answers"], fitted["tasks"]) == (40, 960, 24)
    assert read_bank(bank).tasks[0].observables[0].learnt.answers == 80


def test_a_course_with_prerequisites_is_written_as_it_was_fitted():
    bank, rng = itembank.LoadedBank(compiled(course(12, strands=2))), np.random.default_rng(0)
    tasks = rng.choice([id for id in bank.tasks if not id.startswith("s11")], 2000)
    marks = rng.random(2000) < [0.9 - 0.06 * int(bank.tasks[id][0][1:]) for id in tasks]
    history = {"examinee": np.arange(2000) % 50, "task": tasks, "mark": marks}
    result = bank.calibrate_history(history)
    before, after = (each.track(history).measures["log_loss"] for each in (bank, result.bank))
    assert after < before - 0.03
    assert after == pytest.approx(-result.log_likelihood / 2000, abs=0.002)
    # A skill that nobody answered follows the others.
    assert result.bank.compiled.skills["s11"].rates.learn_by_answer
    assert learnt_for(result.bank.compiled.tasks["s11-0"].parts[0].spec).answers == 0


def test_gates_and_tables_keep_their_form_and_other_distributions_are_kept():
    gate, logistic = {"type": "gate", "guess": 0.4, "slip": 0.3}, {"type": "logistic", "slope": 2}
    table = {"type": "table", "rows": [[0.6, 0.4], [0.3, 0.7]]}
    content = {
        "proficiencies": [
            {"id": id, "distribution": {"type": "table", "rows": [[0.5, 0.5]]}} for id in "abc"
        ],
        "tasks": [
            {"id": f"{id}{n}", "observables": [{"parents": id, "distribution": given}]}
            for id, given in zip("abc", [gate, table, logistic], strict=True)
            for n in range(7)
        ],
    }
    result = itembank.LoadedBank(compiled(content)).calibrate_history(simulated(400, learn=0.2))
    new = result.bank.compiled
    assert not new.level
    fitted = {id: new.tasks[id].parts[0].spec.distribution.plain() for id in ("a0", "b0", "c0")}
    assert fitted["a0"] == {
        "type": "gate",
        "combine": "conjunctive",
        "guess": pytest.approx(GUESS, abs=0.1),
        "slip": pytest.approx(SLIP, abs=0.1),
    }
    assert fitted["b0"]["rows"][1] == pytest.approx([SLIP, 1 - SLIP], abs=0.1)
    assert fitted["c0"] == logistic
    assert result.figures["notes"] == [
        "Tasks that the bank lacks, which were used but not added to it: 3.",
        "Tasks and skills whose distributions are of a kind that is kept: 7.",
    ]
    assert len(new.tasks) == 21


def test_a_file_gives_tasks_their_skills_and_their_range_of_marks():
    history = {
        "examinee": [1, 2, 1, 2, 1],
        "task": ["long", "long", "short", "short", "long"],
        "skills": ["a; b", ["b", "a"], "a", None, None],
        "mark": [2, 0, "right", 0, 1],
    }
    bank = itembank.from_history(history).bank
    assert bank.tasks == {"long": ("a", "b"), "short": ("a",)}
    assert bank.compiled.tasks["long"].parts[0].variable.states == ("0", "1", "2")
    assert bank.track(history).answers["right"].tolist() == [1, 0, 1, 0, 0]


def test_one_answer_on_one_skill_is_enough():
    history = {"examinee": ["p"], "task": ["t"], "skills": ["s"], "mark": [1]}
    [predicted] = itembank.from_history(history).bank.track(history).answers["predicted"]
    assert 0.6 < predicted < 0.9


def test_the_command_prints_a_table_of_rates(tmp_path):
    printed = run("calibrate", as_csv(tmp_path / "h.csv", simulated(9, learn=0.2)), "--history")
    assert "learn by answer" in printed
    assert "Examinees: 9. Answers: 216. Tasks: 24." in printed


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--model", "dina"], "--model is for a response file"),
        (["--fit"], "--fit is for a response file"),
        (["--output", "h.csv"], "would overwrite the responses file"),
    ],
)
def test_options_that_do_not_apply_are_refused(tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CommandError, match=cause):
        run("calibrate", as_csv(tmp_path / "h.csv", simulated(2, learn=0.2)), "--history", *options)
