"""Predicting each answer of a history."""

import json

import numpy as np
import pytest

import itembank
from tests.helpers import compiled, run, run_json
from tests.histories import as_csv, simulated

GATE = {"type": "gate", "guess": 0.2, "slip": 0.1}
RATES = {"learn_by_answer": 0.3, "forget_by_answer": 0.1, "learn_by_teaching": 0.5}
RATES |= {"learn_by_week": 0, "forget_by_week": 0.2}
SKILL = {"distribution": {"type": "table", "rows": [[0.6, 0.4]]}, "rates": RATES}
PART = {"parents": "a", "distribution": GATE}
BANK = {
    "format": 1,
    "id": "bank",
    "proficiencies": [SKILL | {"id": "a"}, SKILL | {"id": "b"}],
    "tasks": [
        {"id": "one", "observables": [PART]},
        {"id": "both", "observables": [PART | {"parents": ["a", "b"]}]},
        {"id": "parts", "observables": [PART | {"id": "x"}, PART | {"id": "y", "parents": "b"}]},
    ],
}
AFTER_RIGHT = 0.4 * 0.9 / (0.4 * 0.9 + 0.6 * 0.2)
THEN_LEARNT = AFTER_RIGHT * 0.9 + (1 - AFTER_RIGHT) * 0.3


def right(mastery):
    return 0.2 + 0.7 * mastery


@pytest.fixture
def track(tmp_path):
    def tracked(text, *options):
        (tmp_path / "bank.json").write_text(json.dumps(BANK))
        (tmp_path / "history.csv").write_text(text)
        return run_json("track", tmp_path / "bank.json", tmp_path / "history.csv", *options)

    return tracked


def predictions(found):
    return pytest.approx([each["predicted"] for each in found["answers"]])


def test_it_is_knowledge_tracing_worked_by_hand_with_examinees_interleaved(track):
    found = track("examinee,task,mark\np,one,1\nq,both,\np,one,\nq,parts.y,NA\np,both,\n")
    assert [(each["examinee"], each["task"]) for each in found["answers"]] == [
        *[("p", "one"), ("q", "both"), ("p", "one"), ("q", "parts.y"), ("p", "both")]
    ]
    chances = [0.4, 0.4 * 0.4, THEN_LEARNT, 0.4, THEN_LEARNT * 0.4]
    assert list(map(right, chances)) == predictions(found)
    assert [each["id"] for each in found["examinees"]] == ["p", "q"]
    final = found["examinees"][0]["proficiencies"]
    assert final == {
        "a": pytest.approx([1 - THEN_LEARNT, THEN_LEARNT]),
        "b": pytest.approx([0.6, 0.4]),
    }


def test_weeks_bring_forgetting(track):
    found = track("examinee,task,mark,time\np,one,1,2025-01-01\np,one,1,2025-01-15T01:00+01:00\n")
    assert [right(0.4), right(THEN_LEARNT * 0.8**2)] == predictions(found)


def test_a_test_teaches_nothing_and_a_lesson_does(track):
    found = track(
        "examinee,task,mark,skills,event\np,one,1,,test\np,one,,,\np,,,a,taught\np,one,,,\n"
    )
    taught = (1 + AFTER_RIGHT) / 2
    assert [right(0.4), right(AFTER_RIGHT), None, right(taught)] == predictions(found)


def test_a_task_that_the_bank_lacks_gets_its_skills_usual_values(track):
    found = track("examinee,task,mark,skills\np,new,1,A\np,one,1,ignored\nq,newer,0,a;b\n")
    assert [right(0.4), right(THEN_LEARNT), right(0.16)] == predictions(found)


def test_unknown_rows_can_be_skipped(track):
    text = "examinee,task,mark,skills\np,new,1,z\np,other,1,\np,one,9,\np,one,1,\n"
    found = track(text, "--ignore-unknown", "--missing=9")
    assert [None, None, right(0.4), right(0.4)] == predictions(found)


def test_a_prediction_uses_only_that_examinees_earlier_rows():
    history = simulated(6, learn=0.2, weekly=(0.02, 0.05))
    bank = itembank.from_history(history).bank
    history["task"] = [f"new-{id}" if id.endswith("3") else id for id in history["task"]]
    whole = bank.track(history).answers["predicted"]
    own = np.array(history["examinee"]) == "p2"
    for row in np.flatnonzero(own)[[0, 5, 23]]:
        earlier = own & (np.arange(len(own)) < row)
        changed = history | {
            "mark": np.where(earlier, history["mark"], 1 - np.array(history["mark"]))
        }
        alone = {name: cells[own.argmax() : row + 1] for name, cells in history.items()}
        assert bank.track(changed).answers["predicted"][row] == whole[row]
        assert bank.track(alone).answers["predicted"][-1] == whole[row]


def test_a_part_that_shares_a_context_is_predicted_as_the_network_would():
    parts = [{"id": id, "parents": ["a", "context"]} for id in "xy"]
    task = {"id": "t", "locals": [{"id": "context"}], "observables": parts}
    bank = itembank.LoadedBank(
        compiled({"proficiencies": [{"id": "a"}, {"id": "b"}], "tasks": [task]})
    )
    history = {"examinee": ["p"], "task": ["t.y"], "mark": [1]}
    [predicted] = bank.track(history).answers["predicted"]
    assert np.log(predicted) == pytest.approx(bank.score({"t.y": [1]}).log_likelihood[0])
    assert bank.calibrate_history(history).bank.compiled.tasks["t"].parts[1].spec.learnt is None


def test_the_measures_are_those_of_the_predictions(track):
    measures = track("examinee,task,mark\np,one,1\nq,one,0\nr,both,0\n")["measures"]
    one, both = right(0.4), right(0.16)
    assert measures == pytest.approx(
        {
            "answers": 3,
            "auc": 0.75,
            "log_loss": -np.log([one, 1 - one, 1 - both]).mean(),
            "calibration_error": (abs(1 - 2 * one) + both) / 3,
        }
    )


def test_without_json_it_prints_each_examinees_mastery(tmp_path):
    (tmp_path / "bank.json").write_text(json.dumps(BANK))
    history = as_csv(tmp_path / "h.csv", {"examinee": ["p"], "task": ["one"], "mark": [1]})
    printed = run("track", tmp_path / "bank.json", history)
    assert f"p {THEN_LEARNT:.3f} 0.400" in " ".join(printed.split())
    assert "auc unavailable" in " ".join(printed.split())
