"""What an author sees of learning, and the choices that they make."""

from dataclasses import asdict

from django.contrib.auth.models import Group, Permission
from django.urls import reverse

from cat_app.analysis.learning.record import Record, Tally
from cat_app.classes.models import Assignment
from itembank.analysis.faults import Fault, FaultKind
from itembank.authoring.storing import load_bank
from itembank.models import Learning, LearningStep, Observable, Release, Task
from itembank.releases.faults import record_faults
from itembank.releases.opening import open_release
from tests.cat_app.analysis.learning.classes import current, fixed_sums, sit, sweep, tables, work
from tests.cat_app.school import Pupil, published, text
from tests.helpers import compiled


def address(release, name="learning"):
    return reverse(f"admin:itembank_itembank_{name}", args=[release.bank_id])


def change(author, release, **form):
    assert author.post(address(release, "change_learning"), form).status_code == 302
    work()
    return text(author.get(address(release)))


def test_an_author_sees_the_record_and_each_step_and_downloads_its_values(author, first):
    assert "Once 20 real pupils" in text(author.get(address(first, "change")))
    assert "No real pupil has finished" in change(author, first, action="learn")
    sit(first, 36)
    sweep()
    page = text(author.get(address(first, "change")))
    assert "do not yet agree" in page
    assert "Over 216 answers it was out by" in page
    assert "Skills inferred from others" in page
    assert "step 1, learnt from 36 pupils" in page
    assert "Task t7</th> <td>36</td>" in text(author.get(address(first), {"step": 1}))
    file = author.get(address(first), {"step": 1, "download": ""}).getvalue().decode()
    assert compiled(file).fragments["t7"].outcomes[:, 1].tolist() == tables(current())["t7"]
    assert "once 10 more pupils have finished" in change(author, first, action="learn")


def test_the_record_disagrees_only_beyond_chance_and_then_quotes_where(author, first):
    def page(scale):
        bands = [[0, 70, 70, 70, 0], [0, 21, 35, 49, 0], [0, 17, 41, 46, 0]]  # Out by 6.2 points.
        tally = Tally(*([scale * each for each in row] for row in bands))
        record = asdict(Record(50, True, tally, tally))
        Learning.objects.update_or_create(bank=first.bank, defaults={"record": record})
        return text(author.get(address(first)))

    assert "too few answers yet" in page(1)
    many = page(10)
    assert "do not yet agree" in many
    assert "furthest out, it expected 50% to be right, and 59% were" in many


def test_the_banks_page_names_faulty_tasks_until_they_are_mended(author, first):
    faults = [Fault(id, FaultKind.WRONG_KEY, f"{id} works backwards.") for id in ("t0", "t1", "t2")]
    record_faults(first.bank, open_release(first.pk).compiled, faults, {})
    Task.objects.filter(key="t0").update(status="retired")
    part = Observable.objects.get(task__key="t1")
    part.question |= {"key": "5"}
    part.save()
    page = text(author.get(address(first, "change")))
    assert "t2 works backwards." in page and page.count("works backwards") == 1


def test_going_back_lasts_until_the_evidence_has_grown(author, first):
    sit(first)
    sweep()
    learnt = tables(current())
    assert "get the values that the bank began with" in change(author, first, use="0")
    assert sweep() == []
    assert tables(current()) == tables(first)
    change(author, first, use="1")
    assert tables(current()) == learnt

    assert "Learning is off." in change(author, first, action="off")
    sit(current(), seed=1)
    sweep()
    assert LearningStep.objects.count() == 1
    change(author, first, action="on")
    assert LearningStep.objects.count() == 2


def test_typed_values_are_left_alone_until_they_are_handed_over(author):
    source = fixed_sums()
    typed = {"type": "table", "rows": [[0.9, 0.1], [0.1, 0.9]]}
    source["evidence_models"] = [{"id": "shared", "observables": [{"distribution": typed}]}]
    source["proficiencies"][1]["distribution"] = typed
    for task in source["tasks"]:
        task["evidence_model"] = "shared"
    first = published(source)
    own = load_bank(first.bank)
    assert not first.provisional
    sit(first)
    assert "left them alone" in sweep()[0]
    assert "Hand them over" in text(author.get(address(first)))
    assert Learning.objects.get().record["attempts"] == 24

    assert "Take them back" in change(author, first, action="hand_over")
    assert tables(current())["t0"][0] > 0.4
    assert load_bank(first.bank) == own
    change(author, first, action="take_back")
    assert tables(current()) == tables(first)


def test_only_those_who_may_change_the_bank_choose(author, teacher, first):
    choices = address(first, "change_learning")
    for form in ({"use": "7"}, {"use": "9" * 30}, {"use": "²"}, {"action": "other"}):
        assert author.post(choices, form).status_code == 404
    assert author.get(address(first), {"step": ""}).status_code == 404
    assert author.get(choices).status_code == 405
    assert "login" in teacher.get(address(first)).url
    changing = Permission.objects.get(codename="change_itembank")
    Group.objects.get(name="Authors").permissions.remove(changing)
    assert "Turn learning off" not in text(author.get(address(first)))
    assert author.post(choices, {"action": "off"}).status_code == 403
    assert Release.objects.count() == 1


def test_a_form_that_was_open_during_a_step_assigns_the_new_values(teacher, author, first):
    earlier = sit(first)
    sweep()
    form = {"release": first.pk, "attempts_allowed": 1, "feedback": "never"}
    teacher.post(reverse("assign", args=[earlier.school_class_id]), form)
    later = Assignment.objects.exclude(pk=earlier.pk).get()
    assert later.release == current() != first

    report = reverse("report", args=[Pupil(later).start().finish().attempt.pk])
    assert "These verdicts are provisional" in text(teacher.get(report))
    Release.objects.update(provisional=False)
    assert "provisional" not in text(teacher.get(report))

    releases, note = reverse("admin:itembank_release_changelist"), "learnt in step 1"
    assert note not in text(author.get(releases))
    assert note in text(author.get(releases, {"made_by": "learning"}))
