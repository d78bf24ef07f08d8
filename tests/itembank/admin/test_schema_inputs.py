"""A new question type, distribution or rule needs only its class and a line in its table."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

import numpy as np
import pytest
from django.core.management import call_command
from pydantic import Field

from itembank.admin.schema_inputs import inputs_of, inputs_of_types
from itembank.authoring.storing import import_bank, load_bank
from itembank.bank.compiler import compile_bank
from itembank.models import Assessment, Release, Task, TaskModel
from itembank.problems import BadInput
from itembank.questions import QUESTION_TYPES
from itembank.questions.base import RIGHT, WRONG, Question, one_entry
from itembank.validation import Name
from scoring.network.distributions import DISTRIBUTIONS, Parameter, Probability
from scoring.selection.choosing import CHOICE_RULES
from scoring.selection.stopping import STOP_RULES
from tests.cat_app.school import Pupil, assigned, sums, text
from tests.helpers import read_bank
from tests.itembank.admin.admin_forms import FormValues, page_of, saved, submit


class Rhyme(Question):
    key: Name
    letters: int = Field(title="Letters that must match", description="Counted from the end.")
    language: Literal["English", "Welsh"] = "English"
    forbid_key: bool = True

    label: ClassVar[str] = "Rhyme"
    template: ClassVar[str] = "questions/rhyme.html"
    shown_keys: ClassVar[tuple[str, ...]] = ("letters",)

    def read(self, typed, order):
        return [one_entry(typed, 20)]

    def mark(self, answer):
        rhymes = answer[0].endswith(self.key[-self.letters :])
        return RIGHT if rhymes and not (self.forbid_key and answer == [self.key]) else WRONG

    def right_answer(self):
        return [f"z{self.key}"]

    def wrong_answer(self):
        return ["orange"]


@dataclass(frozen=True)
class Ramp:
    top: Annotated[float, Parameter("The chance with every parent at its best.", label="Summit")]
    guess: Probability = 0.1

    def probabilities(self, child, parents):
        right = np.linspace(self.guess, self.top, int(np.prod([each.size for each in parents])))
        return np.column_stack([1 - right, right])


@pytest.fixture
def rhyme(monkeypatch, settings, tmp_path):
    monkeypatch.setitem(QUESTION_TYPES, "rhyme", Rhyme)
    (tmp_path / "questions").mkdir()
    (tmp_path / Rhyme.template).write_text(
        'Match {{ part.settings.letters }} letters. <input name="{{ part.name }}">'
    )
    engine = settings.TEMPLATES[0]
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], tmp_path]}]


@pytest.fixture
def ramp(monkeypatch):
    monkeypatch.setitem(DISTRIBUTIONS, "ramp", Ramp)


@pytest.fixture
def bank(db):
    return import_bank(read_bank(sums(2, selection="in_order")))


def edit_part(author, value, inputs):
    changes = {f"observables-0-{value}-{name}": each for name, each in inputs.items()}
    return submit(author, page_of(Task.objects.get(key="t0")), changes)


def exported_part(author, bank):
    """Also checks that the file reads back as the stored bank."""
    exported = read_bank(author.get(page_of(bank, "export")).content.decode())
    assert exported == load_bank(bank)
    return exported.tasks[0].observables[0]


def publish_in_admin(author):
    assert author.post(page_of(Assessment.objects.get(), "publish")).status_code == 302
    return Release.objects.get()


def test_a_new_question_type_is_written_published_shown_and_marked(author, teacher, rhyme, bank):
    page = text(author.get(page_of(Task.objects.get(key="t0"))))
    assert '<option value="rhyme">Rhyme</option>' in page and "Welsh</option>" in page
    assert "Letters that must match" in page and "Counted from the end." in page
    inputs = {"type": "rhyme", "key_4": "light", "not_forbid_key": "on"}
    assert "letters: this is required" in text(edit_part(author, "question", inputs))
    saved(edit_part(author, "question", inputs | {"letters": "3"}))
    saved(edit_part(author, "question", {"prompt": "Not dark"}))
    assert exported_part(author, bank).question.plain() == {
        "type": "rhyme",
        "prompt": "Not dark",
        "feedback": "The secret feedback.",
        "key": "light",
        "letters": 3,
        "forbid_key": False,
    }
    assignment = assigned(teacher, publish_in_admin(author))
    for number, word, state in [(1, "night", RIGHT), (2, "day", WRONG)]:
        pupil = Pupil(assignment, number).start()
        assert "Match 3 letters." in pupil.screen()
        pupil.send({"answer": word})
        assert pupil.attempt.presentations.get(position=1).response.marks[0]["state"] == state


def test_a_new_distribution_is_written_published_and_scores(author, ramp, bank):
    page = text(author.get(page_of(Task.objects.get(key="t0"))))
    assert "Summit" in page and "The chance with every parent at its best." in page
    assert 'data-types="logistic gate ramp"' in page
    assert "the type ramp needs top" in text(edit_part(author, "distribution", {"type": "ramp"}))
    saved(edit_part(author, "distribution", {"type": "ramp", "top": "0.7", "guess": "0.2"}))
    assert exported_part(author, bank).distribution.plain() == {
        "type": "ramp",
        "top": 0.7,
        "guess": 0.2,
    }
    released = author.get(page_of(publish_in_admin(author), "download")).content.decode()
    [node] = compile_bank(read_bank(released)).tasks["t0"].fragment.nodes
    assert node.table == pytest.approx(np.array([[0.8, 0.2], [0.3, 0.7]]))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"top": "high"}, "top: 'high' is not a number"),
        ({"top": 0.7, "guess": 2}, "guess: this must be less than or equal to 1"),
        ({"top": 0.7, "slip": 0.1}, "for the type ramp, unknown key 'slip'"),
    ],
)
def test_a_bank_file_is_checked_against_a_new_distribution(ramp, keys, message):
    with pytest.raises(BadInput, match=message):
        read_bank({"proficiencies": [{"id": "a", "distribution": {"type": "ramp"} | keys}]})


def test_new_rules_are_offered_and_need_no_migration(author, monkeypatch, bank):
    monkeypatch.setitem(CHOICE_RULES, "by_luck", CHOICE_RULES["random"])
    monkeypatch.setitem(STOP_RULES, "when_dry", STOP_RULES["pool"])
    address = page_of(Assessment.objects.get())
    page = text(author.get(address))
    assert "by luck</option>" in page and "when dry</option>" in page
    saved(submit(author, address, {"selection": "by_luck", "stop-type": "when_dry"}))
    [assessment] = load_bank(bank).assessments
    assert (assessment.selection, assessment.stop.rule) == ("by_luck", "when_dry")
    publish_in_admin(author)
    call_command("makemigrations", "itembank", check=True, verbosity=0)


@pytest.mark.parametrize(("word", "ticked"), [("on", False), ("1", False), ("no", True)])
def test_a_switch_in_a_template_is_read_as_a_bank_file_reads_it(author, word, ticked):
    question = {"type": "choice", "prompt": "?", "options": ["a", "b"], "key": "a", "shuffle": word}
    template = {"task": {"observables": [{"parents": "a", "question": question}]}}
    family = {"id": "family", "template": template}
    import_bank(read_bank({"proficiencies": [{"id": "a"}], "task_models": [family]}))
    values = FormValues(text(author.get(page_of(TaskModel.objects.get())))).values
    assert ("template-question-not_shuffle" in values) == ticked


def test_each_type_shows_its_inputs_in_a_natural_order():
    inputs = inputs_of_types(QUESTION_TYPES, last=["feedback", "solution", "hint"])
    middle = {
        name: [each.key for each, types in inputs.items() if name in types][1:-3]
        for name in ("choice", "multiple_choice", "matching")
    }
    assert middle == {
        "choice": ["options", "key", "shuffle"],
        "multiple_choice": ["options", "key", "partial_credit", "shuffle"],
        "matching": ["items", "key", "distractors", "partial_credit"],
    }


def test_a_required_switch_is_stored_even_when_it_is_off():
    class TrueOrFalse(Question):
        key: bool

    switch = inputs_of(TrueOrFalse)[-1]
    assert (switch.stored(False), switch.stored(True)) == (False, True)
