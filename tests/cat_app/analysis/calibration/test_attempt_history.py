"""From a school's answers to a history, and from its fitted rates back to the pupils' records."""

import csv

import pytest
from django.utils import timezone

from cat_app.analysis.calibration import attempt_history
from cat_app.delivery.models import Attempt
from cat_app.delivery.record.keeping import keep_up, mark_taught
from cat_app.delivery.record.models import Record
from itembank.bank.rates import STARTING_RATES
from itembank.models import Proficiency, Release
from itembank.releases.opening import open_release
from tests.cat_app.school import text
from tests.cat_app.term import chances, days_pass, following, give, published_course, sit, up_to
from tests.helpers import read_bank, run, run_json
from tests.histories import as_csv, simulated
from tests.itembank.admin.admin_forms import page_of, saved, submit


@pytest.fixture
def term(teacher):
    """Three pupils sit a test, are taught two skills, and sit another three weeks after it."""
    release = published_course(6, stop={"max_tasks": 8})
    school_class = following(teacher, release, pupils=3)
    pupils, first = list(school_class.examinees.order_by("pk")), give(school_class, release)
    for known, pupil in enumerate(pupils):
        sit(pupil, first, up_to(2 * known))
    days_pass(14)
    mark_taught(school_class, ["s2", "s3"])
    days_pass(7)
    second = give(school_class, release)
    for known, pupil in enumerate(pupils):
        sit(pupil, second, up_to(2 * known + 1))
    return release.bank, pupils


def downloaded(author, bank):
    return author.get(page_of(bank, "history") + "?download").content


def rows_of(data):
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))


def test_the_history_has_every_answer_and_lesson_but_no_names(term, author):
    bank, pupils = term
    assert "of 3 pupils" in text(author.get(page_of(bank, "history")))
    rows = rows_of(downloaded(author, bank))
    assert {row["examinee"] for row in rows} == {"pupil1", "pupil2", "pupil3"}
    answered = sum(each.answered for pupil in pupils for each in pupil.attempts.all())
    assert sum(row["event"] == "test" for row in rows) == answered
    assert [row["skills"] for row in rows if row["event"] == "taught"] == ["s2, s3"] * 3


def test_fitted_rates_are_those_that_live_records_then_use(term, teacher, author, tmp_path):
    (bank, pupils), history, path = term, tmp_path / "history.csv", tmp_path / "bank.yaml"
    history.write_bytes(downloaded(author, bank))
    run("export_bank", bank.key, path)
    run("calibrate", history, "--history", "--bank", path, "--output", path)
    run("import_bank", path, "--replace", "--publish")
    keep_up()

    release = Record.objects.get(examinee=pupils[0]).release
    live = open_release(release.pk).dynamics
    [fitted] = [skill.rates for skill in read_bank(path).proficiencies if skill.id == "s2"]
    at, (below, past) = live.prior.skills["s2"], fitted.learn_by_teaching
    assert (below, past) != STARTING_RATES["learn_by_teaching"]
    expected = below + (past - below) * live.prior.mastery[at]
    assert live.rates.learn_by_teaching[at] == pytest.approx(expected)

    # A new pupil's live record is what `track` makes of their history.
    Attempt.objects.update(set_aside=True)
    school_class = following(teacher, release, pupils=1, name="Class 2")
    [pupil] = school_class.examinees.all()
    sit(pupil, give(school_class, release), up_to(3))
    days_pass(30)
    mark_taught(school_class, ["s3", "s4"])
    days_pass(20)
    today = f"pupil1,s0-0,,,{timezone.now().isoformat()},\n"
    history.write_bytes(downloaded(author, bank) + today.encode())
    [tracked] = run_json("track", path, history)["examinees"]
    for id, chance in chances(pupil, bank).items():
        assert chance == pytest.approx(tracked["proficiencies"][id][1], abs=1e-3)


def test_simulated_pupils_and_results_set_aside_are_left_out(term, author):
    bank, (first, second, third) = term
    first.simulated = True
    first.save()
    second.attempts.update(set_aside=True)
    assert {row["examinee"] for row in rows_of(downloaded(author, bank))} == {"pupil1"}
    third.attempts.update(set_aside=True)
    assert "No real pupil" in text(author.get(page_of(bank, "history")))


def test_a_long_history_is_cut_between_pupils(term, author, monkeypatch):
    monkeypatch.setattr(attempt_history, "MOST_ROWS", 2)
    rows = rows_of(downloaded(author, term[0]))
    assert {row["examinee"] for row in rows} == {"pupil1"}
    assert len({row["time"][:10] for row in rows}) >= 3


def test_an_author_can_type_a_skills_rates(author):
    published_course(6)
    skill = Proficiency.objects.get(key="s0")
    typed = {"rates-forget_by_week": "0.1", "rates-learn_by_answer": "0.05 0.3"}
    saved(submit(author, page_of(skill), typed))
    skill.refresh_from_db()
    assert skill.rates == {"learn_by_answer": [0.05, 0.3], "forget_by_week": 0.1}
    assert submit(author, page_of(skill), {"rates-learn_by_week": "2"}).status_code == 200


def test_a_history_can_be_published_in_one_step(db, tmp_path):
    history = as_csv(tmp_path / "history.csv", simulated(5, learn=0.2))
    assert "Published" in run("calibrate", history, "--history", "--publish", "traced")
    release = Release.objects.get(bank_key="traced")
    assert open_release(release.pk).skills["a"].rates.learn_by_answer
