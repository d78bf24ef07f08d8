"""Comparing releases, and assembling fixed forms."""

from django.urls import reverse

from itembank.authoring.storing import import_bank
from itembank.models import Proficiency, Task
from itembank.releases.publishing import publish
from scoring.network import narrowing
from tests.cat_app.corrections.questions import as_of_0_3, bank_with
from tests.cat_app.school import Pupil, assigned, published, sums, text
from tests.courses import course
from tests.helpers import read_bank
from tests.itembank.admin.admin_forms import page_of, saved, submit


def test_releases_can_be_compared(author):
    first = published(sums())
    saved(submit(author, page_of(Task.objects.get(key="t1")), {"observables-0-question-key": "9"}))
    page = text(author.get(page_of(publish(first.assessment), "compare")))
    assert "<td>t1</td><td>question key</td><td>7001</td><td>9</td>" in page


def test_fixed_forms_are_assembled_delivered_and_printed_with_a_key(author, teacher):
    bank = import_bank(read_bank(sums()))
    author.post(
        page_of(bank.assessments.get(), "assemble"), {"length": 4, "count": 2, "even": "on"}
    )
    first, second = bank.assessments.exclude(key="test")
    assert sorted(first.tasks + second.tasks) == [f"t{n}" for n in range(8)]
    release = publish(first)
    assert [
        step.task for step in Pupil(assigned(teacher, release)).start().finish().sitting.steps
    ] == first.tasks
    address, key = reverse("print_form", args=[release.pk]), f">700{first.tasks[0][1]}<"
    assert key in text(teacher.get(address, {"key": ""})) and key not in text(teacher.get(address))


def test_publishing_sums_up_the_inferred_forms_and_links_to_marking_that_changes(author):
    question = {"type": "expression", "prompt": "Factorise $x^2-1$.", "key": "(x+1)(x-1)"}
    release = published(bank_with(question))
    address, task = page_of(release.assessment, "publish"), Task.objects.get(key="q")
    page = text(author.get(address))
    assert "Fully factorised: 1" in page and "No task is marked differently" in page
    task.observables.update(question=question | {"form": "any"})
    page = text(author.get(address))
    assert "1 task is marked differently" in page and f'{page_of(task)}">q</a>' in page
    assert "Now: Form: any equivalent" in page
    as_of_0_3(release)
    assert "5 tasks are marked differently" in text(author.get(address))


def test_a_courses_page_says_what_narrowing_left_out_and_warns_once(author, monkeypatch):
    monkeypatch.setattr(narrowing, "QUICK_CELLS", 0)
    bank = import_bank(course(skills=31, tasks_each=1, stop={"max_tasks": 6}))
    page = author.get(page_of(bank.assessments.get(), "publish"))
    assert "of the course will be known" in text(page)
    assert text(page).count("It has no medium or hard task") == 1
    assert "And 30 more like it" in text(page)
    omission, address = page.context["omissions"][0]
    assert address == page_of(Proficiency.objects.get(name=omission.label))
    assert "links between skills" in text(page) and omission.skills[0] in text(page)


def test_a_stage_is_edited_and_compared_and_learnt_values_survive_the_admin(author):
    plain, learnt = course(skills=2, tasks_each=1, strands=0).plain(), {"answers": 30}
    plain["proficiencies"][0]["learnt"] = plain["tasks"][0]["observables"][0]["learnt"] = learnt
    first = publish(import_bank(read_bank(plain)).assessments.get())
    skill, task = Proficiency.objects.get(key="s0"), Task.objects.get(key="s0-0")
    saved(submit(author, page_of(skill), {"stage": "4.5"}))
    saved(submit(author, page_of(task), {"observables-0-question-prompt": "Reworded"}))
    assert Proficiency.objects.get(key="s0").learnt == task.observables.get().learnt == learnt
    page = text(author.get(page_of(publish(first.assessment), "compare")))
    assert "<td>s0</td><td>stage</td><td>5</td><td>4.5</td>" in page
