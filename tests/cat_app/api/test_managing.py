"""Banks, releases, classes, assignments and jobs; and how requests are read."""

from base64 import b64encode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from cat_app.classes.models import Examinee, SchoolClass
from cat_app.jobs.models import Job
from cat_app.jobs.running import claim, perform
from tests.cat_app.api.school import SUMS, Caller


def test_a_bank_goes_in_comes_out_and_is_never_overwritten_by_accident(writer):
    bank = writer.call("POST", "banks/", 201, SUMS)
    file = writer.get(f"banks/{bank['id']}/file/")
    assert writer.call("POST", "banks/", 201, file) == bank
    shorter = SUMS | {"tasks": SUMS["tasks"][:4]}
    assert "already stored" in writer.call("POST", "banks/", 409, shorter)["message"]
    assert writer.call("PUT", f"banks/{bank['id']}/file/", 200, shorter)["task_count"] == 4


def test_a_faulty_bank_file_is_refused_by_line(writer):
    text = "format: 1\nid: faulty\ntasks:\n- id: one\n  observables:\n  - parents: [missing]\n"
    reply = writer.send("POST", "banks/", text, "application/yaml")
    assert "line 6: task one" in reply.json()["problems"][0]["place"]
    assert writer.send("POST", "banks/", text, "text/plain").status_code == 415
    assert writer.get("banks/")["count"] == 0


def test_an_upload_is_previewed_before_it_is_saved(school, writer):
    sheet = b"id,type,prompt,key,skills\nextra,number,What is 1 + 1?,2,adding\n"
    files = [{"name": "more.csv", "base64": b64encode(sheet).decode()}]
    path = f"banks/{school.bank.pk}/imports/"
    preview = writer.post(path, files=files)
    assert [each["added"] for each in preview["sections"]] == [["extra"]]
    writer.post(path, 409, files=files, confirm="stale")
    assert school.bank.tasks.count() == 6
    assert writer.post(path, files=files, confirm=preview["fingerprint"])["saved"]
    assert school.bank.tasks.count() == 7


def test_a_guess_about_another_programs_questions_is_shown_and_can_be_changed(school, writer):
    gift = b"$CATEGORY: Totals\n\n::extra:: What is 1 + 1? {#2}\n"
    said = {"files": [{"name": "more.gift", "base64": b64encode(gift).decode()}]}
    path = f"banks/{school.bank.pk}/imports/"
    guessed = writer.post(path, **said)
    assert guessed["skills"] == {"category:Totals": "Totals"}
    said["skills"] = {"category:Totals": "adding"}
    writer.post(path, 409, **said, confirm=guessed["fingerprint"])
    writer.post(path, **said, confirm=writer.post(path, **said)["fingerprint"])
    added = writer.get(f"banks/{school.bank.pk}/file/")["tasks"][-1]
    assert added["observables"][0]["parents"] == ["adding"]


def test_a_networks_highest_states_are_the_authors_to_say(school, writer):
    dne = b"bnet net { node Sharing { states = (a, b); parents = (); probs = (0.3, 0.7); }; };"
    files = [{"name": "net.dne", "base64": b64encode(dne).decode()}]
    nodes = {"Sharing": {"role": "skill", "highest_first": True, "id": "sharing"}}
    path = f"banks/{school.bank.pk}/imports/"
    preview = writer.post(path, files=files, nodes=nodes)
    assert preview["nodes"] == nodes
    writer.post(path, files=files, nodes=nodes, confirm=preview["fingerprint"])
    assert writer.get(f"banks/{school.bank.pk}/file/")["proficiencies"][-1]["states"] == ["b", "a"]


def test_only_the_newest_release_is_assigned_and_releases_outlive_their_bank(school, writer, owner):
    newer = writer.post("releases/", 201, assessment=school.assessment.pk)
    listed = [(each["version"], each["is_current"]) for each in owner.get("releases/")["results"]]
    assert listed == [("2", True), ("1", False)]
    owner.post("assignments/", 409, school_class=school.school_class.pk, release=school.release.pk)
    writer.call("DELETE", f"banks/{school.bank.pk}/", 204)
    assert len(writer.get(f"releases/{newer['id']}/file/")["tasks"]) == 6


def test_a_roster_is_enrolled_once_and_listed_by_the_page(school, owner):
    path, names = f"classes/{school.school_class.pk}/pupils/", [f"Pupil {n}" for n in range(1, 8)]
    assert len(owner.post(path, names=names)["added"]) == 5
    assert owner.post(path, names=names)["added"] == []
    assert "twice" in owner.post(path, 409, names=["Pupil 9", "pupil 9"])["message"]
    listed, page = [], f"{path}?page_size=3"
    while page:
        reply = owner.get(page.split("/v1/")[-1])
        assert reply["count"] == 7 and len(reply["results"]) <= 3
        listed, page = listed + [each["name"] for each in reply["results"]], reply["next"]
    assert listed == names
    owner.get(f"{path}?page_size=1001", 400)


def test_each_name_that_is_sent_is_one_pupil(school, owner):
    added = owner.post(f"classes/{school.school_class.pk}/pupils/", names=["Student", "Pupil\n3"])
    assert [each["name"] for each in added["added"]] == ["Student", "Pupil 3"]


@pytest.mark.parametrize("path", ["seats", "assignments", "attempts", "classes", "releases"])
def test_a_longer_list_costs_no_more_queries(school, owner, path):
    def queries():
        school.start(school.assign(SUMS))
        SchoolClass.objects.create(name="Another").teachers.add(school.teacher)
        with CaptureQueriesContext(connection) as made:
            Caller.seated(school.pupil) if path == "seats" else owner.get(f"{path}/")
        return len(made)

    owner.get("me/")  # A token's first use is noted.
    assert queries() == queries()


def test_a_class_is_shared_with_teachers_only(school, owner, other_teacher, author):
    path = f"classes/{school.school_class.pk}/"
    owner.patch(path, 409, colleague="author")
    owner.patch(path, colleague="other-teacher")
    shared = Caller.of(other_teacher.user).get(path)
    assert (shared["name"], shared["pupil_count"]) == ("Class 1", 2)


def test_a_class_keeps_its_stage_until_it_is_changed(owner):
    path = f"classes/{owner.post('classes/', 201, name='Year 7', stage=7)['id']}/"
    assert owner.patch(path, name="7B")["stage"] == 7
    owner.patch(path, 400, stage="8")
    assert [owner.patch(path, stage=each)["stage"] for each in (7.5, None)] == [7.5, None]


def test_a_simulation_may_use_pupils_who_do_not_follow_the_model(school, writer):
    given = {"assessments": [school.assessment.pk], "examinees": 50}
    writer.post("jobs/simulate/", 409, **given, careless=2)
    job = writer.post("jobs/simulate/", 202, **given, careless=0.2, shift=-1)
    assert Job.objects.get(pk=job["id"]).parameters["departures"] == {"careless": 0.2, "shift": -1}


def test_a_change_keeps_what_it_does_not_mention_and_obeys_the_pages_rules(school, owner):
    path = f"assignments/{school.assignment.pk}/"
    owner.patch(path, opens="2040-01-31T09:00:00Z", time_limit=20)
    changed = owner.patch(path, attempts_allowed=2)
    assert (changed["opens"], changed["time_limit"]) == ("2040-01-31T10:00:00+01:00", 20)
    refusal = owner.patch(path, 409, closes="2040-01-30T09:00:00Z")
    assert refusal["problems"] == [{"place": "closes", "message": "It must close after it opens."}]
    owner.post("attempts/start/", 409, assignment=school.assignment.pk, pupil=school.pupil.pk)
    owner.patch(f"pupils/{school.pupil.pk}/", no_time_limit=True)
    assert owner.patch(f"pupils/{school.pupil.pk}/", extra_time=25)["no_time_limit"]
    owner.patch(f"pupils/{school.pupil.pk}/", 409, extra_time=999)


def test_results_go_only_with_an_erased_pupil(school, owner):
    school.start()
    owner.call("DELETE", f"assignments/{school.assignment.pk}/", 409)
    owner.call("DELETE", f"classes/{school.school_class.pk}/", 409)
    assert len(owner.get(f"pupils/{school.pupil.pk}/record/")["attempts"]) == 1
    owner.call("DELETE", f"pupils/{school.pupil.pk}/", 204)
    assert list(Examinee.objects.all()) == [school.classmate]


def test_a_simulation_is_asked_for_run_and_read(school, writer):
    job, unwanted = (
        writer.post("jobs/simulate/", 202, assessments=[school.assessment.pk], examinees=50)["id"]
        for _ in range(2)
    )
    assert writer.post(f"jobs/{unwanted}/cancel/")["status"] == "cancelled"
    perform(claim(job))
    done = writer.get(f"jobs/{job}/")
    assert (done["status"], done["result"]["sums/test"]["examinees"]) == ("done", 50)


def test_a_calibration_changes_the_bank_only_once_it_is_made_a_draft(school, writer):
    rows = [["id", *(task["id"] for task in SUMS["tasks"])]]
    rows += [
        [f"P{n}", *(str(int((n % 2 == 1) != (n % 7 == at))) for at in range(6))] for n in range(84)
    ]
    sheet = "\n".join(map(",".join, rows)).encode()
    said = {
        "bank": school.bank.pk,
        "responses": {"name": "a.csv", "base64": b64encode(sheet).decode()},
    }
    assert (
        "prior_weight"
        in writer.post("jobs/calibrate/", 409, **said, options={"prior": 1})["message"]
    )
    job = writer.post("jobs/calibrate/", 202, **said, options={"fit": False, "starts": 1})["id"]
    before = writer.get(f"banks/{school.bank.pk}/file/")
    perform(claim(job))
    assert writer.get(f"jobs/{job}/")["result"]["examinees"] == 84
    assert writer.get(f"banks/{school.bank.pk}/file/") == before
    assert "sum-0" in writer.post(f"jobs/{job}/draft/")["written"]
    assert writer.get(f"banks/{school.bank.pk}/file/") != before


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ({"time_limt": 5}, "time_limt"),
        ({"time_limit": "5"}, "whole number"),
        ({"closes": "2030-01-31T09:00"}, "+01:00"),
        ([], "an object"),
        ("{", "JSON"),
        ("[" * 100_000, "nested"),
        (None, "Send a JSON object"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_slip_is_named(school, owner, body, said):
    assert said in str(owner.call("PATCH", f"assignments/{school.assignment.pk}/", 400, body))


def test_an_unknown_address_is_answered_in_json(client):
    assert client.post("/api/v1/classes").json()["code"] == "not_found"
