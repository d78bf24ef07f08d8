"""The teacher's page of wrong answers."""

from django.urls import reverse

from cat_app.delivery.answering import submit
from cat_app.delivery.sitting import locked
from cat_app.delivery.starting import start_assigned
from tests.cat_app.corrections.questions import bank_with, sat
from tests.cat_app.school import assigned, published, text


def test_misconceptions_and_faults_of_form_are_named_and_counted(teacher):
    question = {
        "type": "number",
        "prompt": "Add a half and a quarter.",
        "key": "3/4",
        "form": "lowest_terms",
        "wrong_answers": [{"text": "2/6", "state": "adds the denominators"}],
    }
    pupils = sat(teacher, question, ["2/6", "2 / 6", "1/3", "6/8", "5"])
    page = teacher.get(reverse("mistakes", args=[pupils[0].assignment.pk]))
    assert "3 pupils:</strong> adds the denominators" in text(page)
    assert "1 pupil:</strong> Right value, but not in the form" in text(page)
    assert [count for _, count, _ in page.context["tasks"][0].common] == [2, 1, 1, 1]


def test_a_misconception_with_one_answer_is_named_once_beside_its_question(teacher):
    wrong = [{"text": "2/6", "state": "adds the denominators"}]
    question = {"type": "number", "prompt": "Add them.", "key": "3/4", "wrong_answers": wrong}
    pupils = sat(teacher, question, ["2/6", "2/6", "5"])
    page = text(teacher.get(reverse("mistakes", args=[pupils[0].assignment.pk])))
    assert page.partition("Add them.")[2].count("adds the denominators") == 1


def test_a_misconception_counts_each_pupil_once_across_different_tasks(teacher):
    question = {"type": "number", "prompt": "Halve [[2*a]].", "key": "[[a]]"}
    template = {
        "count": 3,
        "variables": ["a in 2..9"],
        "task": {"observables": [{"parents": "s", "question": question}]},
        "misconceptions": [{"name": "doubles for halving", "answer": "[[4*a]]"}],
    }
    bank = bank_with(question) | {"tasks": [], "task_models": [{"id": "m", "template": template}]}
    assignment = assigned(teacher, published(bank), 3)
    pupils = list(assignment.school_class.examinees.all())
    for pupil, factors in zip(pupils, [(4, 4, 1), (1, 1, 4), (1, 3, 1)], strict=True):
        with locked(start_assigned(pupil, assignment).pk) as sitting:
            for position, factor in enumerate(factors, start=1):
                key = sitting.task_at(position).parts[0].question.value
                submit(sitting, position, {"answer": [str(key * factor)]})
    page = teacher.get(reverse("mistakes", args=[assignment.pk]))
    [found] = page.context["misconceptions"]
    assert (found.pupils, found.tasks) == (pupils[:2], 3)
    assert "2 pupils:</strong> doubles for halving" in text(page)
