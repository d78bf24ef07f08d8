"""Every endpoint, as each kind of caller."""

from django.contrib.auth.models import User
from django.db import transaction

from cat_app.api.schema import document
from cat_app.checks.audiences import Audience
from cat_app.checks.giving import give_worksheet
from cat_app.classes.models import Assignment, SchoolClass
from cat_app.practice.steering import set_practice
from tests.cat_app.api.school import KEY, SUMS, Caller
from tests.cat_app.term import answer_all

CALLERS = ["owner", "other teacher", "author", "demo teacher", "seat", "other seat", "stranger"]
_NO_ACCOUNT = [401, 401, 401]


def accounts(status=200):
    return [status] * 4 + _NO_ACCOUNT


def authors(status=200):
    return [403, 403, status, 403, *_NO_ACCOUNT]


def staff(status=200):
    return [status, status, status, 404, *_NO_ACCOUNT]


def owner_only(status=200):
    return [status, 404, 404, 404, *_NO_ACCOUNT]


OWNER_OR_SEAT = [200, 404, 404, 404, 200, 404, 401]
HEADS = [403] * 4 + _NO_ACCOUNT


def seats(own=200, classmate=200):
    return [401] * 4 + [own, classmate, 401]


def calls(school):
    """By method and path: the id, the body, and the status for each of the callers."""
    bank, release, job = school.bank.pk, school.release.pk, school.simulate().pk
    group, pupil, assignment = school.school_class.pk, school.pupil.pk, school.assignment.pk
    answer_all(school.start(), lambda skill: True)
    Assignment.objects.update(attempts_allowed=2)
    school.assignment.refresh_from_db()
    attempt = school.start().pk
    set_practice(school.school_class, True)
    skills, move = {"skills": ["adding"]}, {"classes": [{"id": group, "next_name": "Next"}]}
    check = skills | {"purpose": "check"}
    empty = SchoolClass.objects.create(name="Class 2")
    empty.teachers.add(school.teacher)
    unused = Assignment.objects.create(school_class=empty, release=school.release).pk
    [sheet] = give_worksheet(school.bank, ["adding"], [Audience(empty)])
    upload = {"files": [{"name": "dot.svg", "base64": "PHN2Zz48L3N2Zz4="}]}
    answer = {"position": 1, "answers": {"answer": [KEY]}}
    observed = {"position": 1, "observables": {"answer": "right"}}
    assign = {"school_class": group, "release": release}
    start = {"assignment": assignment, "pupil": pupil}
    return {
        "GET me/": (None, None, accounts()),
        "POST seats/": (None, {"code": school.pupil.code}, [201] * 7),
        "GET banks/": (None, None, authors()),
        "POST banks/": (None, SUMS | {"id": "more"}, authors(201)),
        "GET banks/{id}/": (bank, None, authors()),
        "DELETE banks/{id}/": (bank, None, authors(204)),
        "GET banks/{id}/file/": (bank, None, authors()),
        "PUT banks/{id}/file/": (bank, SUMS, authors()),
        "POST banks/{id}/imports/": (bank, upload, authors()),
        "GET releases/": (None, None, accounts()),
        "POST releases/": (None, {"assessment": school.assessment.pk}, authors(201)),
        "GET releases/{id}/": (release, None, staff()),
        "GET releases/{id}/file/": (release, None, authors()),
        "POST releases/{id}/trial/": (release, None, staff(201)),
        "GET classes/": (None, None, accounts()),
        "POST classes/": (None, {"name": "Class 3"}, [201, 201, 403, 403, *_NO_ACCOUNT]),
        "GET classes/{id}/": (group, None, owner_only()),
        "PATCH classes/{id}/": (group, {"name": "Class 3"}, owner_only()),
        "DELETE classes/{id}/": (empty.pk, None, owner_only(204)),
        "GET classes/{id}/pupils/": (group, None, owner_only()),
        "POST classes/{id}/pupils/": (group, {"names": ["Pupil 3"]}, owner_only()),
        "GET courses/": (None, None, accounts()),
        "GET courses/{id}/": (bank, None, staff()),
        "GET classes/{id}/standing/": (group, None, owner_only()),
        "POST classes/{id}/checks/": (group, check, owner_only(201)),
        "POST classes/{id}/estimate/": (group, check, owner_only()),
        "GET classes/{id}/questions/?skill=adding": (group, None, owner_only()),
        "POST classes/{id}/taught/": (group, skills, owner_only(204)),
        "POST classes/{id}/untaught/": (group, skills, owner_only(204)),
        "GET classes/{id}/practice/": (group, None, owner_only()),
        "PATCH classes/{id}/practice/": (group, skills, owner_only()),
        # The first seat's pupil has a test under way, and so cannot practise.
        "GET practice/{id}/": (group, None, seats(own=409)),
        "POST practice/{id}/start/": (group, {"skill": "adding"}, seats(own=409)),
        "POST attempts/{id}/hint/": (attempt, {"position": 1}, seats(409, 404)),
        "POST attempts/{id}/stop/": (attempt, None, seats(409, 404)),
        "GET today/": (None, None, accounts()),
        "GET department/": (None, None, HEADS),
        "GET department/export/": (None, None, HEADS),
        "GET new-year/preview/": (None, None, [200, 200, 403, 403, *_NO_ACCOUNT]),
        "POST new-year/": (None, move, [200, 404, 403, 403, *_NO_ACCOUNT]),
        "POST new-year/undo/": (None, {"classes": [group]}, [200, 404, 403, 403, *_NO_ACCOUNT]),
        "GET pupils/{id}/standing/": (pupil, None, owner_only()),
        "GET pupils/{id}/timeline/": (pupil, None, owner_only()),
        "GET pupils/{id}/sheet/?skill=adding": (pupil, None, owner_only()),
        "GET assignments/{id}/worksheet/": (sheet.pk, None, owner_only()),
        "POST assignments/{id}/marks/": (
            assignment,
            {"csv": "name,sum-0\nPupil 2,1"},
            owner_only(),
        ),
        "GET pupils/": (None, None, accounts()),
        "GET pupils/{id}/": (pupil, None, owner_only()),
        "PATCH pupils/{id}/": (pupil, {"extra_time": 25}, owner_only()),
        "DELETE pupils/{id}/": (pupil, None, owner_only(204)),
        "POST pupils/{id}/new-code/": (pupil, None, owner_only()),
        "GET pupils/{id}/record/": (pupil, None, owner_only()),
        "GET assignments/": (None, None, accounts()),
        "POST assignments/": (None, assign, owner_only(201)),
        "GET assignments/{id}/": (assignment, None, owner_only()),
        "PATCH assignments/{id}/": (assignment, {"time_limit": 5}, owner_only()),
        "DELETE assignments/{id}/": (unused, None, owner_only(204)),
        "GET assignments/{id}/report/": (assignment, None, owner_only()),
        "GET attempts/": (None, None, accounts()),
        # The other seat is a classmate's, who gets an attempt of their own.
        "POST attempts/start/": (None, start, [200, 404, 404, 404, 200, 200, 401]),
        "GET attempts/{id}/": (attempt, None, owner_only()),
        "GET attempts/{id}/next/": (attempt, None, OWNER_OR_SEAT),
        "POST attempts/{id}/answer/": (attempt, answer, OWNER_OR_SEAT),
        "POST attempts/{id}/observables/": (attempt, observed, owner_only()),
        "POST attempts/{id}/control/": (attempt, {"action": "pause"}, owner_only()),
        "POST attempts/{id}/extend/": (attempt, {"minutes": 5}, owner_only()),
        "GET attempts/{id}/report/": (attempt, None, owner_only()),
        "GET attempts/{id}/sheet/": (attempt, None, owner_only()),
        "GET jobs/": (None, None, authors()),
        "GET jobs/{id}/": (job, None, authors()),
        "POST jobs/{id}/cancel/": (job, None, authors()),
        "POST jobs/{id}/draft/": (job, None, authors(409)),  # A simulation has no parameters.
        "POST jobs/calibrate/": (None, {"bank": bank}, authors(202)),
        "POST jobs/simulate/": (None, {"assessments": [school.assessment.pk]}, authors(202)),
    }


def demo_teacher():
    user = User.objects.create_user("demo-teacher")
    SchoolClass.objects.create(name="Demo", simulated=True).teachers.add(user)
    return user


def test_every_endpoint_answers_each_caller_as_the_pages_would(school, other_teacher, author):
    users = [school.teacher, other_teacher.user, author.user, demo_teacher()]
    callers = [*map(Caller.of, users), *map(Caller.seated, [school.pupil, school.classmate])]
    table, found, expected = calls(school), {}, {}
    for name, (id, body, statuses) in table.items():
        method, path = name.format(id=id).split()
        for who, caller, status in zip(CALLERS, [*callers, Caller()], statuses, strict=True):
            with transaction.atomic():
                found[name, who] = caller.send(method, path, body).status_code
                transaction.set_rollback(True)
            expected[name, who] = status
    assert found == expected
    assert {name.partition("?")[0] for name in table} == {
        f"{method.upper()} {path.removeprefix('/api/v1/')}"
        for path, methods in document()["paths"].items()
        for method in methods
    }


def test_lists_hold_only_the_callers_own(school, owner, other_teacher, writer):
    attempt, outsiders = school.start(), [Caller.of(other_teacher.user), writer]
    filtered = [
        f"attempts/?pupil={school.pupil.pk}",
        f"attempts/?assignment={attempt.assignment_id}",
    ]
    for path in ["classes/", "pupils/", "assignments/", "attempts/", *filtered]:
        assert owner.get(path)["count"]
        assert [each.get(path)["count"] for each in outsiders] == [0, 0]


def test_the_demo_teacher_sees_no_real_test_and_adds_no_real_pupil(school):
    caller = Caller.of(demo_teacher())
    [demo] = caller.get("classes/")["results"]
    assert caller.get("releases/")["count"] == 0
    caller.post(f"classes/{demo['id']}/pupils/", 403, names=["Pupil 1"])
    caller.post("assignments/", 409, school_class=demo["id"], release=school.release.pk)


def test_a_teacher_cannot_start_a_test_for_another_classs_pupil(school, other_teacher):
    other = Caller.of(other_teacher.user)
    group = other.post("classes/", 201, name="Class 2")["id"]
    assignment = other.post("assignments/", 201, school_class=group, release=school.release.pk)
    other.post("attempts/start/", 404, assignment=assignment["id"], pupil=school.pupil.pk)
    Caller.seated(school.pupil).post("attempts/start/", 404, assignment=assignment["id"])


def test_a_browsers_session_is_not_a_token(teacher):
    assert teacher.get("/api/v1/classes/").status_code == 401
