"""Reading, checking, storing and exporting the bank file."""

import base64

import numpy as np
import pytest
from django.core.management import CommandError

from itembank.bank.templates import with_generated_tasks
from itembank.models import ItemBank, Proficiency, Task
from itembank.problems import BadInput
from tests.helpers import CASES, PICTURE, ROOT, compiled, read_bank, run, shared

EVERYTHING = ROOT / "tests" / "stored" / "bank-format-1.yaml"
BANKS = [*CASES.glob("*/bank.yaml"), *(ROOT / "cat_app/demo/banks").glob("*.yaml"), EVERYTHING]
BANKS += [ROOT / "tests/sequences.yaml"]
SOUND = """\
format: 1
id: small
proficiencies:
- id: add
  distribution: {type: table, rows: [[0.4, 0.6]]}
- id: carry
  parents: [add]
  distribution: {type: table, rows: [[0.9, 0.1], [0.3, 0.7]]}
tasks:
- id: sum
  observables:
  - parents: [carry]
    distribution: {type: gate, guess: 0.1, slip: 0.2}
    question: {type: number, prompt: '$8 + 7$', key: 15}
assessments:
- {id: test, targets: [{hypothesis: carry>=yes}]}
"""


@pytest.mark.parametrize("suffix", ["yaml", "json"])
@pytest.mark.parametrize("path", BANKS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_import_and_export_lose_nothing(db, tmp_path, path, suffix):
    run("import_bank", path)
    run("export_bank", read_bank(path).id, exported := tmp_path / f"bank.{suffix}")
    assert read_bank(exported) == read_bank(path)
    run("import_bank", exported)  # The same bank again is no conflict.


def test_an_export_named_as_a_workbook_is_one(db, tmp_path):
    (sheet := tmp_path / "q.csv").write_text("id,skills,prompt,key\nq,s,What is 2 + 2?,4\n")
    run("import_bank", sheet, "--id", "first")
    run("export_bank", "first", workbook := tmp_path / "bank.xlsx")
    run("import_bank", workbook, "--id", "second")
    first, second = (read_bank(run("export_bank", id)) for id in ("first", "second"))
    assert first.tasks == second.tasks


@pytest.mark.parametrize("name", ["aced", "language"])
def test_public_banks_survive_the_round_trip(db, name):
    run("import_bank", path := shared("data", name, "bank.json"))
    assert read_bank(run("export_bank", name)) == read_bank(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "- id: add\n",
            "- id: add\n  parents: [carry]\n",
            "proficiencies: the parents form a cycle: add → carry → add",
        ),
        (
            "parents: [carry]",
            "parents: [cary]",
            "line 12: task sum, observable answer, parents: unknown parent 'cary'; did you",
        ),
        (
            ", [0.3, 0.7]]",
            "]",
            r"line 8: proficiency carry, distribution: the table has 1 rows but needs 2",
        ),
        ("[0.4, 0.6]", "[0.4, 0.3, 0.3]", "row 1 of the table has 3 entries but needs 2"),
        ("[0.4, 0.6]", "[0.4, 0.5]", "row 1 of the table sums to 0.9, not 1"),
        (
            "carry>=yes",
            "carry>=high",
            "assessment test, target 1, hypothesis: unknown state of carry: 'high'",
        ),
        (
            "- id: add\n",
            "- id: add\n  mastery: good\n",
            "proficiency add: unknown mastery state 'good'",
        ),
        (
            "  observables",
            "  observable",
            "line 10: task sum: unknown key 'observable'; did you mean 'observables'",
        ),
        ("slip: 0.2", "slip: lots", "distribution, slip: 'lots' is not a number"),
        ("slip: 0.2", "slip: .nan", "slip: '.nan' is not a number"),
        ("slip: 0.2", "slip: 0.2, slope: 1", "for the type gate, unknown key 'slope'"),
        ("key: 15", "key: fifteen", "the key 'fifteen' is unclear"),
        ("$8 + 7$", r"$\frak{8$", "the TeX .* cannot be read"),
        ("'$8 + 7$'", r'"$\frac{1}{2}$"', "write TeX's backslashes twice"),
        ("'$8 + 7$'", "'![](a.png)'", "the image a.png needs alternative text"),
        ("- id: carry", "- id: add", "proficiency add: this id is used 2 times"),
        (
            "id: small\n",
            "id: small\nid: again\n",
            "line 3, column 1: this is not valid YAML: 'id' appears twice",
        ),
        ("format: 1", "format: 2", "reads format 1, not 2"),
        ("id: small", "id: [small", "this is not valid YAML"),
        ("id: small", "id: " + "[" * 500, "nested more than 30 deep"),
        ("id: small", "id: &a [*a]", "too many values once its aliases are written out"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input_names_the_place_and_cause_and_saves_nothing(db, tmp_path, old, new, message):
    (path := tmp_path / "bank.yaml").write_text(SOUND.replace(old, new))
    with pytest.raises(CommandError, match=f"bank.yaml.*{message}"):
        run("import_bank", path)
    assert not ItemBank.objects.exists()
    assert not Proficiency.objects.exists()


def test_a_stored_bank_is_replaced_only_when_asked(db, tmp_path):
    (path := tmp_path / "bank.yaml").write_text(SOUND)
    run("import_bank", path)
    Task.objects.update(stimulus="An author's edit")
    with pytest.raises(CommandError, match="its edits would be lost"):
        run("import_bank", path)
    pk = Task.objects.get().pk
    run("import_bank", path, "--replace", "--publish")
    assert Task.objects.values_list("pk", "stimulus").get() == (pk, "")


def test_ids_states_and_keys_stay_as_written():
    bank = read_bank(
        "format: 1\nid: 007\nproficiencies: [{id: no, states: [0.10, yes, null, 1e3]}]\ntasks:\n"
        "- {id: 010, observables: [{parents: no, question: {type: text, prompt: p, key: 1:30}}]}"
    )
    assert (bank.id, bank.tasks[0].id) == ("007", "010")
    assert bank.proficiencies[0].states == ["0.10", "yes", "null", "1e3"]
    assert bank.tasks[0].observables[0].question.key == ["1:30"]
    assert read_bank('{"format": 1, "id": 0.10}').id == "0.10"


def test_merge_keys_work():
    shared_keys = (
        "- {id: a, <<: &usual {seconds: 5, status: draft}}\n- {id: b, <<: *usual, seconds: 9}"
    )
    tasks = read_bank(f"format: 1\nid: x\ntasks:\n{shared_keys}").tasks
    assert [(task.seconds, task.status) for task in tasks] == [(5, "draft"), (9, "draft")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_bank_saved_on_windows_reads_the_same(tmp_path, encoding):
    text = SOUND.replace("id: small", "id: small\nname: Zoë’s café – €5")
    (path := tmp_path / "bank.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_bank(path) == read_bank(text)


def test_an_image_must_be_one(db, tmp_path):
    for data, works in [(PICTURE, True), (b"<html><script>", False)]:
        image = f"images: [{{name: a.png, data: {base64.b64encode(data).decode()}}}]"
        (path := tmp_path / "bank.yaml").write_text(SOUND + image)
        if works:
            run("import_bank", path)
        else:
            with pytest.raises(CommandError, match=r"image a\.png: this is not a PNG"):
                run("import_bank", path, "--replace")


def test_partial_credit_is_the_generalised_model():
    curve = {"type": "partial_credit", "slope": 0.7, "difficulty": [1.5, -1]}
    part = {"states": ["0", "1", "2"], "parents": ["a"], "distribution": curve}
    bank = compiled(
        {
            "proficiencies": [{"id": "a", "values": [-1, 2]}],
            "tasks": [{"id": "t", "observables": [part]}],
        }
    )
    odds = np.exp([0, 0.7 * 0.5, 0.7 * 0.5 + 0.7 * 3])
    assert bank.tasks["t"].fragment.outcomes[1] == pytest.approx(odds / odds.sum())


class TestStartingValues:
    def table(self, locals=(), **part):
        skills = [{"id": "a"}, {"id": "b"}]
        task = {"id": "t", "locals": list(locals), "observables": [{"parents": ["a"]} | part]}
        return (
            compiled({"proficiencies": skills, "tasks": [task]}).tasks["t"].fragment.nodes[-1].table
        )

    def test_harder_tasks_are_got_right_less_and_masters_always_do_better(self):
        typed = {"type": "number", "prompt": "p", "key": "1"}
        easy, medium, hard = (
            self.table(question=typed, difficulty=each)[:, 1] for each in ("easy", "medium", "hard")
        )
        assert medium == pytest.approx([0.232, 0.758], abs=1e-3)
        assert (easy > medium).all() and (medium > hard).all()
        assert easy[0] < 0.4 < 0.6 < hard[1]

    def test_guessing_comes_from_the_number_of_options(self):
        question = {"type": "choice", "prompt": "p", "options": list("wxyz"), "key": "w"}
        assert self.table(question=question, difficulty="hard")[0, 1] == pytest.approx(
            0.336, abs=1e-3
        )
        assert self.table(difficulty="hard") == pytest.approx(
            self.table(question=question, difficulty="hard")
        )

    def test_all_needs_both_skills_and_any_needs_one(self):
        both, either = (
            self.table(parents=["a", "b"], needs=each)[..., 1] > 0.5 for each in ("all", "any")
        )
        assert both.tolist() == [[False, False], [False, True]]
        assert either.tolist() == [[False, True], [True, True]]

    def test_a_misconception_weighs_more_against_than_another_wrong_answer(self):
        options = ["w", "x", {"text": "y", "state": "adds tops and bottoms"}]
        lacking, master = self.table(
            question={"type": "choice", "prompt": "p", "options": options, "key": "w"}
        )
        wrong, misconception, right = master / lacking
        assert misconception < wrong < 1 < right

    def test_a_familiar_context_helps(self):
        table = self.table([{"id": "context"}], parents=["a", "context"])[..., 1]
        assert (table[:, 1] > table[:, 0]).all() and (table[1] > table[0]).all()

    def test_always_means_never_without_and_usually_means_seldom(self):
        skills = [
            {"id": "a"},
            {"id": "b", "requires": "a"},
            {"id": "c", "usually_requires": "a"},
            {"id": "d", "part_of": "a"},
        ]
        nodes = compiled({"proficiencies": skills}).proficiencies
        always, usually, part = (nodes[id].table[..., 1] for id in "bcd")  # [level, state of a]
        assert not always[:, 0].any() and always[:, 1] == pytest.approx(usually[:, 1])
        assert usually[:, 0] == pytest.approx(usually[:, 1] / 4)
        assert (part[:, 0] < part[:, 1]).all()


class TestTemplates:
    def bank(self, count=30, tasks=(), **changes):
        question = {
            "type": "number",
            "prompt": "$[[a/d : tex]] + [[b/d : tex]]$",
            "key": "[[(a + b)/d : mixed]]",
        }
        template = {
            "count": count,
            "variables": ["d in 3, 5, 7", "a in 1..d - 1", "b in 1..d - 1"],
            "conditions": ["a + b != d"],
            "features": [{"feature": "sum", "value": "over one", "when": "a + b > d", "harder": 1}],
            "task": {"observables": [{"parents": ["add"], "question": question}]},
        }
        models = [{"id": "sum", "template": template | changes}]
        return read_bank(
            {"proficiencies": [{"id": "add"}], "task_models": models, "tasks": list(tasks)}
        )

    def test_tasks_are_distinct_exact_and_as_hard_as_their_features_say(self):
        parts = {
            task.observables[0].question.prompt: task.observables[0] for task in self.bank(44).tasks
        }
        assert len(parts) == 44
        over, under = parts[r"$\frac{2}{3} + \frac{2}{3}$"], parts[r"$\frac{1}{7} + \frac{2}{7}$"]
        assert (over.question.key, over.difficulty) == ("1 1/3", "hard")
        assert (under.question.key, under.difficulty) == ("3/7", None)

    def test_an_id_always_means_the_same_task(self):
        first = {task.id: task for task in self.bank().tasks}
        second = self.bank(variables=["d in 5..9", "b in 1..4", "a in 1..4"]).tasks
        assert first.keys() & {task.id for task in second}
        assert all(first.get(task.id, task) == task for task in second)
        kept = self.bank(tasks=[task.plain() for task in first.values()][1:])
        assert len(kept.tasks) == 29  # As exported, though one was deleted.
        assert {task.id for task in with_generated_tasks(kept, top_up=True).tasks} == first.keys()

    @pytest.mark.parametrize(
        ("changes", "message"),
        [
            ({"count": 45}, "it yields only 44 new tasks of the 45"),
            ({"conditions": ["e > 1"]}, "unknown variable 'e'"),
            ({"conditions": ["__import__('os')"]}, "cannot be read"),
            ({"variables": ["d = 9^9^9", "a = 1", "b = 1"]}, "it yields only 0"),
            ({"variables": ["d from 1 to 3"]}, "should read like"),
        ],
    )
    def test_a_faulty_template_says_why(self, changes, message):
        with pytest.raises(BadInput, match=f"task model sum, template: .*{message}"):
            self.bank(**changes)


def test_the_example_is_as_large_as_it_says_and_simplifying_is_required_where_it_is_tapped():
    mixed = compiled(ROOT / "cat_app/demo/banks/mixed_numbers.yaml")
    case = compiled(CASES / "mixed-numbers" / "bank.yaml")
    assert len(mixed.tasks) == 144
    for id, node in case.proficiencies.items():
        assert (mixed.proficiencies[id].table == node.table).all()
    published = {
        (each.fragment.skills, each.fragment.outcomes.tobytes()) for each in case.tasks.values()
    }
    for task in mixed.tasks.values():
        question = task.parts[0].question
        assert (task.fragment.skills, task.fragment.outcomes.tobytes()) in published
        assert question.simplest_form == ("simplify" in task.fragment.skills)
        assert question.solution and question.hint
