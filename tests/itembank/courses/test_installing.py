import pytest

from itembank.authoring.storing import import_bank, load_bank
from itembank.bank.learnt import learnt_for, subject_of
from itembank.bank.templates import with_generated_tasks
from itembank.courses import installing
from itembank.courses.installing import has_update, install_maths, installed_maths
from itembank.models import ItemBank, Observable, Proficiency, Release, Task, TaskModel
from itembank.problems import BadInput
from itembank.releases.opening import open_release
from itembank.releases.whole_course import course_release
from tests.cat_app.school import sums
from tests.helpers import read_bank
from tests.itembank.courses.small import skill, template

SKILLS = [skill("add"), skill("more", usually_requires=["add"])]
TEMPLATES = [template("add", "one"), template("add", "two"), template("more", "one")]


@pytest.fixture
def bank(db, ship):
    ship(SKILLS, TEMPLATES)
    return install_maths()


def tasks(bank, model):
    return {task.id: task for task in load_bank(bank).tasks if task.task_model == model}


def question(task):
    return task.observables[0].question


def edit(task_id, **changes):
    part = Observable.objects.get(task__key=task_id)
    part.question |= changes
    part.save()


def test_it_is_published_once(bank):
    assert install_maths() == bank and bank.key == "maths" and not has_update()
    assert Release.objects.get().task_count == 15 and course_release(bank).assessment


def test_a_schools_own_bank_of_that_id_is_left_alone(db, ship):
    ship(SKILLS, TEMPLATES)
    own = import_bank(read_bank(sums()).with_(id="maths"))
    before = load_bank(own)
    assert install_maths().key == "maths_2" and load_bank(own) == before


def test_a_deleted_course_has_no_update_but_can_be_installed_again(bank, ship):
    bank.delete()
    ship(SKILLS, TEMPLATES[:2])
    assert not installed_maths() and not has_update()
    assert course_release(install_maths()).task_count == 10


def test_a_repeat_publishes_what_an_interruption_left(db, ship, monkeypatch):
    ship(SKILLS, TEMPLATES)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(installing, "publish", lambda *given, **named: 1 / 0)
        install_maths()
    assert course_release(install_maths()).task_count == 15 and ItemBank.objects.count() == 1


def test_reworded_tasks_keep_their_ids_and_what_the_school_did_to_them(bank, ship):
    plain, retired, deleted, corrected, fitted = tasks(bank, "add_one")
    Task.objects.filter(key=retired).update(status="retired")
    Task.objects.filter(key=deleted).delete()
    edit(corrected, key="1000")
    subject = subject_of(tasks(bank, "add_one")[fitted].observables[0])
    learnt = {"answers": 500, "subject": subject, "easiness": 1.0, "sharpness": 2.0}
    Observable.objects.filter(task__key=fitted).update(learnt=learnt)
    for verb in ("Sum", "Total"):
        ship(SKILLS, [template("add", "one", f"{verb} [[a]] and [[b]]."), *TEMPLATES[1:]])
        assert has_update() and install_maths() == bank and not has_update()
        now = tasks(bank, "add_one")
        assert list(now) == [plain, retired, corrected, fitted]
        assert all(question(now[id]).prompt.startswith(verb) for id in (plain, retired, fitted))
        assert now[retired].status == "retired" and question(now[corrected]).key == "1000"
        assert learnt_for(now[fitted].observables[0]).easiness == 1
    published = open_release(course_release(bank).pk).tasks
    assert published[plain].parts[0].question.prompt.startswith("Total") and len(published) == 13


def test_a_wrong_key_is_mended_even_in_further_tasks_that_the_school_made(db, ship):
    ship(SKILLS, [template("add", "one", key="[[a * b]]")])
    bank = install_maths()
    TaskModel.objects.update(template=TaskModel.objects.get().template | {"count": 7})
    import_bank(with_generated_tasks(load_bank(bank), top_up=True), replace=True)
    wrong = tasks(bank, "add_one")
    ship(SKILLS, TEMPLATES[:1])
    mended = tasks(install_maths(), "add_one")
    assert mended.keys() == wrong.keys() and len(mended) == 7 and bank.releases.count() == 2
    for each in map(question, mended.values()):
        assert each.value == sum(int(word) for word in each.prompt[:-1].split()[1::2])


def test_skills_are_merged_key_by_key(bank, ship):
    Proficiency.objects.filter(key="add").update(name="Ours", lesson="Our lesson.")
    Proficiency.objects.create(model=bank.proficiency_model, key="own", stage=7)
    changed = skill("add", lesson="Better.", standard="6.NS.B.3")
    ship([changed, SKILLS[1], skill("new"), skill("own")], [*TEMPLATES, template("new", "one")])
    now = {each.id: each for each in load_bank(install_maths()).proficiencies}
    add = now["add"]
    assert (add.name, add.lesson, add.standard) == ("Ours", "Our lesson.", "6.NS.B.3")
    assert now["own"].stage == 7 and len(tasks(bank, "new_one")) == 5


def test_what_the_school_deleted_stays_deleted(bank, ship):
    Task.objects.filter(task_model__key__in=["more_one", "add_two"]).delete()
    TaskModel.objects.filter(key__in=["more_one", "add_two"]).delete()
    Proficiency.objects.filter(key="more").delete()
    bigger = template("add", "two")
    bigger["template"]["count"] = 8
    added = [template("more", "two"), template("new", "one")]
    ship([*SKILLS, skill("new", usually_requires=["more", "add"])], [TEMPLATES[0], bigger, *added])
    now = load_bank(install_maths())
    assert [each.id for each in now.task_models] == ["add_one", "new_one"] and len(now.tasks) == 10
    assert {each.id: each.prerequisites for each in now.proficiencies[1:]} == {
        "add": [],
        "new": ["add"],
    }


def test_a_template_that_the_school_rewrote_keeps_its_tasks(bank, ship):
    model = TaskModel.objects.get(key="add_one")
    model.template["conditions"] = ["a > b"]
    model.save()
    before = tasks(bank, "add_one")
    ship(SKILLS, [template("add", "one", "Double [[a]].", "[[2 * a]]"), *TEMPLATES[1:]])
    assert tasks(install_maths(), "add_one") == before
    assert TaskModel.objects.get(key="add_one").template == model.template


def test_withdrawn_tasks_are_retired(bank, ship):
    narrower = template("add", "one")
    narrower["template"]["conditions"] = ["a % 2 = 0"]
    before = tasks(bank, "add_one")
    edit(edited := next(iter(tasks(bank, "add_two"))), hint="Ours.")
    ship(SKILLS, [narrower, TEMPLATES[2]])
    now = tasks(install_maths(), "add_one")
    active = [question(each).prompt.split()[1] for each in now.values() if each.status == "active"]
    assert [int(a) % 2 for a in active] == [0] * 5 and before.keys() < now.keys()
    assert [id for id, each in tasks(bank, "add_two").items() if each.status == "active"] == [
        edited
    ]


def test_an_update_that_clashes_changes_nothing(bank, ship):
    Proficiency.objects.filter(key="add").update(usually_requires=["more"])
    Proficiency.objects.filter(key="more").update(stage=5)
    before = load_bank(bank)
    ship([SKILLS[0], skill("more", usually_requires=["add"], lesson="Better.")], TEMPLATES)
    with pytest.raises(BadInput, match="add"):
        install_maths()
    assert load_bank(bank) == before and has_update()


def test_a_calibrated_table_is_kept_while_it_fits(bank, ship):
    table = {"type": "table", "rows": [[0.5, 0.4, 0.1], [0.1, 0.1, 0.8]]}
    Observable.objects.update(distribution=table)
    more = template("add", "two")
    more["template"]["misconceptions"].append({"name": "multiplies", "answer": "[[a * b]]"})
    ship(SKILLS, [template("add", "one", hint="Better."), more, TEMPLATES[2]])
    install_maths()
    for model, is_kept in (("add_one", True), ("add_two", False)):
        assert {bool(each.observables[0].distribution) for each in tasks(bank, model).values()} == {
            is_kept
        }
    assert {question(each).hint for each in tasks(bank, "add_one").values()} == {"Better."}
