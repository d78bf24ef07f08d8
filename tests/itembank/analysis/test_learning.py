"""Learning a bank's starting values by pooling."""

import numpy as np
import pytest

from itembank.analysis.learning import learn, learnable
from itembank.bank.compiler import compile_bank
from itembank.bank.editing import with_learnt
from itembank.bank.learnt import starting_logits
from itembank.bank.variables import Learnt
from itembank.releases.learning import own_values
from scoring.arrays import NONE
from scoring.calibration.pooling.gradients import Gradients
from scoring.network.answers import beliefs
from scoring.network.model import Model
from tests.helpers import compiled, read_bank, run, run_json, shared
from tests.scoring.calibration.samples import as_csv, simulated, with_gaps

SKILLS, EACH = 4, 6


def source(**first_part):
    tasks = [
        {
            "id": f"t{n}",
            "task_model": f"m{n % 2}",
            "observables": [
                {
                    "parents": [f"s{n // EACH}"],
                    "question": {"type": "number", "prompt": f"{n} + 1", "key": str(n + 1)},
                }
                | ({} if n else first_part)
            ],
        }
        for n in range(SKILLS * EACH)
    ]
    skills = [{"id": f"s{n}"} for n in range(SKILLS)]
    return {"proficiencies": skills, "task_models": [{"id": "m0"}, {"id": "m1"}], "tasks": tasks}


def pupils(count, seed, level=0.0, guess=(0.45, 0.45), slip=0.08):
    """Their tasks are easier than the starting values say. `guess` is for each template."""
    rng = np.random.default_rng(seed)
    latent = 0.8 * rng.normal(level, 1, (count, 1)) + 0.6 * rng.normal(size=(count, SKILLS))
    chance = np.where((latent > 0).repeat(EACH, axis=1), 1 - slip, np.resize(guess, SKILLS * EACH))
    scores = (rng.random(chance.shape) < chance).astype(int)
    return {f"t{n}": scores[:, n, None] for n in range(SKILLS * EACH)}


def joined(*classes):
    answers = {id: np.vstack([each[id] for each in classes]) for id in classes[0]}
    return answers, np.repeat(range(len(classes)), [len(each["t1"]) for each in classes])


def learnt(bank, *classes):
    return compile_bank(with_learnt(bank.bank, learn(bank, *joined(*classes)).values))


def chances(bank):
    """Of a right answer, [task, lacking the skill or having it]."""
    return np.array([task.outcomes[:, 1] for task in bank.fragments.values()])


def test_the_gradient_is_that_of_the_likelihood_for_every_kind_of_table():
    steps = {"states": ["low", "middle", "high"]}
    parts = [{"id": "x", "parents": ["a", "story"]} | steps, {"id": "y", "parents": ["b", "story"]}]
    bank = compiled(
        {
            "proficiencies": [{"id": "a"} | steps, {"id": "b", "requires": "a"}],
            "tasks": [
                {"id": "both", "observables": [{"parents": ["a", "b"], "needs": "any"}]},
                {"id": "passage", "locals": [{"id": "story"}], "observables": parts},
            ],
        }
    )
    answers, specs = with_gaps(simulated(bank, 40), 0.2), learnable(bank)
    nodes = {("", id): node for id, node in bank.proficiencies.items()}
    nodes |= {(id, n.variable.id): n for id, task in bank.fragments.items() for n in task.nodes}
    logits = {key: starting_logits(spec, nodes[key])[0] for key, spec in specs.items()}
    subjects = learn(bank, answers, np.zeros(40, int)).values

    def log_likelihood(point):
        values = {
            key: Learnt(answers=1, subject=subjects[key].subject, easiness=e, sharpness=np.exp(s))
            for key, (e, s) in zip(specs, point, strict=False)
        }
        model = compile_bank(with_learnt(bank.bank, values)).model(answers)
        return sum(belief.log_likelihood.sum() for _, belief in beliefs(model, answers, 40))

    families = {id: node.family for id, node in bank.proficiencies.items()}
    model = Model(list(bank.proficiencies.values()), list(bank.fragments.values()), families)
    point = np.vstack([np.random.default_rng(0).normal(0, 0.4, (len(specs), 2)), [0, 0]])
    near = Gradients(model, logits, answers, np.zeros(40, int)).near(point, np.arange(40))
    gradient = near.linear - np.einsum("uij,uj->ui", near.information, point)
    for step in 1e-5 * np.eye(2 * len(specs), point.size).reshape(-1, *point.shape):
        slope = (log_likelihood(point + step) - log_likelihood(point - step)) / 2e-5
        assert gradient[step > 0][0] == pytest.approx(slope, abs=1e-5)


def test_one_class_moves_the_whole_bank_and_many_find_the_truth():
    bank = compiled(source())
    assert chances(bank).mean(axis=0) == pytest.approx([0.23, 0.76], abs=0.01)
    assert chances(learnt(bank, pupils(30, 0))).mean(axis=0) == pytest.approx([0.45, 0.92], abs=0.1)
    assert abs(chances(learnt(bank, pupils(1_500, 0))) - [0.45, 0.92]).mean() < 0.02


def test_a_task_that_nobody_answered_takes_after_its_template():
    answers = pupils(300, 1, guess=(0.6, 0.1))
    del answers["t2"], answers["t3"]
    bank = learnt(compiled(source()), answers)
    assert chances(bank)[2, 0] > chances(bank)[3, 0] + 0.2
    counts = [bank.tasks[id].parts[0].spec.learnt.answers for id in ("t1", "t2")]
    assert counts == [300, 0] and bank.skills["s0"].learnt.answers == 4 * 300


@pytest.mark.parametrize("level", [1.3, -1.3])
def test_a_top_or_bottom_set_does_not_drag_the_tasks(level):
    bank, mixed, other = compiled(source()), pupils(60, 2), pupils(60, 3, level)
    assert abs(np.mean(list(other.values())) - np.mean(list(mixed.values()))) > 0.12
    before = learnt(bank, mixed)
    for after in (learnt(bank, mixed, other), learnt(before, other)):
        assert abs(chances(after).mean() - chances(before).mean()) < 0.03


def test_carrying_on_from_a_file_is_like_learning_from_everyone_at_once():
    bank, first, second = compiled(source()), pupils(100, 4), pupils(30, 5)
    in_turn, at_once = learnt(learnt(bank, first), second), learnt(bank, first, second)
    assert abs(chances(in_turn) - chances(at_once)).max() < 0.04
    assert abs(chances(learnt(bank, second)) - chances(at_once)).max() > 0.08
    assert in_turn.tasks["t0"].parts[0].spec.learnt.answers == 130


def test_the_trial_knows_nothing_of_those_held_out():
    bank, (answers, classes) = compiled(source()), joined(pupils(60, 6))
    held_out = np.arange(60) >= 40
    spoilt = {id: np.where(held_out[:, None], 0, each) for id, each in answers.items()}
    one, other = (learn(bank, each, classes, held_out) for each in (answers, spoilt))
    assert one.trial == other.trial and one.values != other.values
    assert (one.trial["t0", "answer"].answers, one.values["t0", "answer"].answers) == (40, 60)


@pytest.mark.parametrize("score", [0, 1, NONE])
def test_a_class_that_all_answer_alike_leaves_a_usable_bank(score):
    answers = {id: np.full((200, 1), score) for id in pupils(1, 0)}
    found = chances(learnt(compiled(source()), answers))
    assert (found[:, 0] > 0).all() and (found[:, 0] < found[:, 1]).all() and (found < 1).all()


def test_typed_values_stay_and_a_new_key_starts_again_but_new_wording_does_not():
    typed = compiled(source(distribution={"type": "gate", "guess": 0.1, "slip": 0.1}))
    assert chances(learnt(typed, pupils(60, 7)))[0] == pytest.approx([0.1, 0.9])

    start = compiled(source())
    bank = learnt(start, pupils(60, 7))
    edited = bank.bank.plain()
    edited["tasks"][0]["observables"][0]["question"]["key"] = "99"
    edited["tasks"][1]["observables"][0]["question"]["prompt"] = "Add one to one."
    after = chances(compiled(edited))
    assert np.allclose(after[0], chances(start)[0]) and np.allclose(after[1:], chances(bank)[1:])


def test_the_command_pools_by_default_and_weighs_fitted_values_by_their_answers(tmp_path):
    start = source(distribution={"type": "gate", "guess": 0.1, "slip": 0.1})
    paths = [tmp_path / f"{name}.json" for name in ("start", "first", "second")]
    paths[0].write_text(read_bank(start).model_dump_json(exclude_defaults=True))
    (responses := tmp_path / "r.csv").write_text(as_csv(pupils(600, 8)))
    figures = run_json("calibrate", responses, "--bank", paths[0], "--output", paths[1], "--fit")
    scored = run_json("score", paths[1], responses)["examinees"]
    assert figures["log_likelihood"] == pytest.approx(sum(e["log_likelihood"] for e in scored))
    assert figures["look_at"] == {} and list(scored[0]["proficiencies"]) == ["s0", "s1", "s2", "s3"]

    responses.write_text(as_csv(pupils(30, 9, guess=(0.05, 0.05))))
    run("calibrate", responses, "--bank", paths[1], "--output", paths[2])
    first, second = compiled(paths[1]), compiled(paths[2])
    parts = [second.tasks[id].parts[0].spec for id in ("t0", "t1")]
    assert [(bool(each.distribution), each.learnt.answers) for each in parts] == [
        (True, 630),
        (False, 630),
    ]
    assert abs(chances(second) - chances(first)).max() < 0.05


def test_ecpe_keeps_its_word_from_a_q_matrix_alone_and_after_one_class():
    shared("data", "ecpe")
    from benchmarks import verdicts

    data, others = verdicts.public("ecpe", "gdina"), np.arange(200, 700)

    def measures(bank):
        return verdicts.measures(verdicts.sit(bank, data.answers(others)), data.truth[others])

    assert measures(data.bank)[0] < 0.15
    classes = np.arange(150).reshape(5, 1, 30)
    wrong, _, share, _ = np.mean([measures(verdicts.after_classes(data, c)) for c in classes], 0)
    assert wrong < 0.1 and share > 0.45


def test_values_in_the_bank_are_found_for_a_task_that_has_an_evidence_model():
    shared = {"id": "model", "observables": [{"parents": ["s"]}]}
    tasks = [{"id": "t", "evidence_model": "model"}]
    bank = compiled({"proficiencies": [{"id": "s"}], "evidence_models": [shared], "tasks": tasks})
    values = learn(bank, {"t": np.ones((9, 1), int)}, np.zeros(9, int)).values
    assert values and own_values(with_learnt(bank.bank, values)) == values
