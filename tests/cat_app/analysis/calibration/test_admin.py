"""From real attempts or an upload, through a job, to a draft."""

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from cat_app.analysis.calibration.attempt_answers import answers_from_attempts
from cat_app.analysis.calibration.job import request_calibration
from cat_app.classes.models import Assignment
from cat_app.delivery.models import Attempt, Kind
from cat_app.jobs.models import Job, JobFile
from cat_app.jobs.running import claim, perform
from cat_app.marking.paper import enter_paper
from itembank.authoring.storing import import_bank, load_bank
from itembank.bank.compiler import compile_bank
from itembank.models import Observable, ReleaseContent, Task
from itembank.releases.opening import open_release
from itembank.releases.publishing import publish
from tests.cat_app.reports.test_reports import upload_marks
from tests.cat_app.school import Pupil, assigned, published, sums, text
from tests.helpers import compiled, read_bank
from tests.scoring.calibration.samples import as_csv, simulated

UPLOAD = as_csv(simulated(compiled(sums()), 80)).encode()


@pytest.fixture
def bank(db):
    return import_bank(read_bank(sums()))


def done(job):
    perform(claim(job.pk))
    return Job.objects.get(pk=job.pk)


def page(job, name="change"):
    return reverse(f"admin:jobs_job_{name}", args=[job.pk])


def calibrated_tasks(bank):
    return [task.id for task in load_bank(bank).tasks if task.observables[0].learnt]


def test_an_upload_becomes_a_draft_that_spares_later_edits_and_keeps_no_names(author, bank):
    address = reverse("admin:itembank_itembank_calibrate", args=[bank.pk])
    assert address in text(author.get(reverse("admin:itembank_itembank_change", args=[bank.pk])))
    action = {"action": "calibrate_action", "_selected_action": [bank.pk]}
    assert author.post(reverse("admin:itembank_itembank_changelist"), action).url == address
    author.post(address, {"responses": SimpleUploadedFile("r.csv", UPLOAD)})
    job = done(Job.objects.get())
    assert "Make these parameters a draft" in text(author.get(page(job)))
    assert "Person " not in job.report.replace("Person fit", "") + str(job.result)
    assert not job.files.filter(name="answers.npz").exists()
    assert calibrated_tasks(bank) == []

    Observable.objects.filter(task__key="t1").update(difficulty="hard")
    Task.objects.filter(key="t2").update(status="retired")
    assert "left as they are: t1." in text(author.post(page(job, "draft"), follow=True))
    assert calibrated_tasks(bank) == [f"t{n}" for n in range(8) if n != 1]
    assert "Make these parameters a draft" not in text(author.get(page(job)))
    assert publish(bank.assessments.get()).task_count == 7


def test_a_calibration_that_another_overtook_does_not_claim_a_draft(author, bank):
    first, second = (done(request_calibration(bank, None, {"fit": False}, UPLOAD)) for _ in "12")
    author.post(page(first, "draft"), follow=True)
    before, shown = load_bank(bank), text(author.post(page(second, "draft"), follow=True))
    assert "Nothing was changed" in shown and "made a draft" not in shown
    assert load_bank(bank) == before


def test_faults_reach_the_publishing_page_until_their_tasks_change(author, db):
    source = sums(12)
    bank, answers = import_bank(read_bank(source)), simulated(compiled(source), 600)
    answers["t0"], answers["t1"], answers["t5"] = (
        1 - answers["t0"],
        1 - answers["t1"],
        answers["t3"],
    )
    done(request_calibration(bank, None, {"fit": False}, as_csv(answers).encode()))

    def listed():
        address = reverse("admin:itembank_assessment_publish", args=[bank.assessments.get().pk])
        return {fault.path[1] for fault, _ in author.get(address).context["faults"]}

    assert listed() == {"t0", "t1", "t5"}
    for key, change in (("t0", {"key": "99"}), ("t1", {"feedback": "Other words."})):
        row = Observable.objects.get(task__key=key)
        row.question |= change
        row.save()
    Task.objects.filter(key="t3").update(status="retired")
    assert listed() == {"t1"}


def test_attempts_name_the_answer_that_the_strong_gave(teacher):
    release = published(sums(4, selection="in_order", stop={"rule": "pool"}))
    assignment = assigned(teacher, release, pupils=12)
    for n in range(1, 13):
        Pupil(assignment, n).start().finish(right=lambda task, n=n: task != "t0" and n > 3)
    job = done(request_calibration(release.assessment.bank, options={"fit": False}))
    [given] = open_release(release.pk).tasks["t0"].parts[0].question.wrong_answer()
    assert list(job.result["look_at"]) == ["t0"]
    assert f"The right answer may be “{given}”" in job.result["look_at"]["t0"][0]


def test_a_prior_weight_of_0_fits_tasks_that_need_two_skills(author, db):
    source = sums()
    for task in source["tasks"]:
        task["observables"][0]["parents"] = [each["id"] for each in source["proficiencies"]]
    options = {"prior_weight": 0, "starts": 4, "most_steps": 20, "fit": False}
    job = done(request_calibration(import_bank(read_bank(source)), None, options, UPLOAD))
    assert job.status == "done" and "by maximum likelihood" in job.report


def test_an_unconverged_fit_is_not_offered_and_cannot_be_forced(author, bank):
    options = {"most_steps": 2, "prior_weight": 50}
    job = done(request_calibration(bank, options=options, responses=UPLOAD))
    shown = text(author.get(page(job)))
    assert "did not converge" in shown
    assert "Make these parameters a draft" not in shown
    assert "Nothing was changed" in text(author.post(page(job, "draft"), follow=True))
    assert calibrated_tasks(bank) == []


def test_cancelling_stops_the_fit_and_deletes_the_upload(author, bank):
    job = claim(request_calibration(bank, responses=UPLOAD).pk)
    author.post(page(job))
    perform(job)
    assert Job.objects.values_list("status", "report").get() == ("cancelled", "")
    assert not JobFile.objects.filter(name="answers.npz").exists()


def test_a_bad_upload_is_refused_at_once_and_teachers_are_kept_out(author, teacher, bank):
    address = reverse("admin:itembank_itembank_calibrate", args=[bank.pk])
    upload = SimpleUploadedFile("r.csv", UPLOAD.replace(b"t7", b"t77"))
    assert "r.csv, row 1, column t77" in text(
        author.post(address, {"responses": upload, "prior_weight": 1})
    )
    assert teacher.post(address, {"prior_weight": 1}).status_code == 302
    assert not Job.objects.exists()
    assert "no real pupil" in done(request_calibration(bank)).message


def test_pilots_are_calibrated_from_live_tests(author, teacher):
    source = sums(pilots=1, stop={"rule": "length", "max_tasks": 3})
    source["tasks"][7]["status"] = "pilot"
    release = published(source)
    assignment, bank = assigned(teacher, release, pupils=3), release.assessment.bank
    for number in (1, 2, 3):
        Pupil(assignment, number).start().finish(right=lambda task: task != "t7")
    pooled = done(request_calibration(bank, options={"fit": False}))
    shown = text(author.get(page(pooled)))
    assert "nothing to make a draft" in shown and "Make these parameters" not in shown
    assert "too few answers to judge" in shown and "stands out" not in shown
    assert "Nothing was changed" in text(author.post(page(pooled, "draft"), follow=True))

    job = done(request_calibration(bank, options={"pilots_only": True, "prior_weight": 50}))
    assert job.result["examinees"] == 3
    assert "adaptive" in job.result["unavailable"]["m2"]
    author.post(page(job, "draft"))
    assert calibrated_tasks(bank) == ["t7"]
    before, after = (
        each.tasks["t7"].fragment.outcomes[1, 1]
        for each in (compiled(source), compile_bank(load_bank(bank)))
    )
    assert before - 0.2 < after < before - 0.02


def test_only_real_answers_to_unchanged_tasks_that_stand_are_used(teacher):
    release = published(sums(4, selection="in_order", stop={"rule": "pool"}))
    assignment, bank = assigned(teacher, release), release.assessment.bank
    Pupil(assignment, 1).start().finish(right=lambda task: task != "t3")
    trial = Pupil(assignment, 2).start().finish().attempt
    Attempt.objects.filter(pk=trial.pk).update(kind=Kind.TRIAL)
    for key, change in (("t1", {"key": "5"}), ("t2", {"feedback": "Other words."})):
        row = Observable.objects.get(task__key=key)
        row.question |= change
        row.save()
    voiding = publish(release.assessment)
    content = ReleaseContent.objects.get(pk=release.pk).bank
    ReleaseContent.objects.filter(pk=voiding.pk).update(bank=content, voided=["t0"])
    Attempt.objects.update(scored_by=voiding)
    sample = answers_from_attempts(compile_bank(load_bank(bank)))
    assert {id: each.tolist() for id, each in sample.answers.items()} == {
        "t2": [[1]],
        "t3": [[0]],
    }
    assert (len(sample.notes), sample.adaptive) == (2, False)


def test_answers_after_a_lesson_are_left_out(teacher):
    release = published(sums(16, tutoring=True))
    steps = Pupil(assigned(teacher, release)).start().finish(right=lambda task: False).sitting.steps
    lesson = next(at for at, step in enumerate(steps) if step.lesson)
    sample = answers_from_attempts(compile_bank(load_bank(release.assessment.bank)))
    assert set(sample.answers) == {step.task for step in steps[:lesson]}
    assert np.all([each == 0 for each in sample.answers.values()])
    assert "after a lesson" in sample.notes[0]


def test_a_retake_does_not_count_the_same_pupil_twice_on_a_task(teacher):
    release = published(sums(4, selection="in_order", stop={"rule": "pool"}))
    assignment = assigned(teacher, release)
    Assignment.objects.update(attempts_allowed=2)
    Pupil(assignment).start().finish(right=lambda task: False)
    Pupil(assignment).start().finish()
    sample = answers_from_attempts(compile_bank(load_bank(release.assessment.bank)))
    assert sample.answers["t0"].tolist() == [[0], [-1]]
    assert sample.notes[0].endswith("may remember it: 4.")


def test_marks_from_paper_that_were_entered_again_replace_the_first(teacher):
    assignment = assigned(teacher, release := published(sums(4)))
    enter_paper(assignment, b"name,t0\nPupil 1,0\nPupil 2,0")
    upload_marks(teacher, assignment, "name,t0\nPupil 1,1")
    sample = answers_from_attempts(compile_bank(load_bank(release.assessment.bank)))
    assert (sample.answers["t0"].tolist(), sample.notes) == ([[1], [0]], [])
