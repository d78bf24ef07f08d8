"""A class that follows a course, and pupils who sit its tests as the weeks go by."""

from datetime import timedelta

from django.db.models import F

from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.classes.rosters import enrol
from cat_app.delivery.answering import submit
from cat_app.delivery.record.keeping import mark_behind
from cat_app.delivery.record.models import Change, Occasion, Record, Teaching
from cat_app.delivery.record.reading import record_of
from cat_app.delivery.sitting import locked
from cat_app.delivery.starting import start_assigned
from itembank.releases.opening import open_release
from tests.cat_app.school import minutes_pass, published
from tests.courses import course


def published_course(skills=24, **options):
    """Its skills are s0, s1 and so on, in the order of teaching."""
    return published(course(skills, **{"strands": 3} | options))


def following(teacher, release, pupils=2, name="Class 1", **fields):
    school_class = SchoolClass.objects.create(name=name, course=release.bank, **fields)
    school_class.teachers.add(teacher.user)
    enrol(school_class, [f"Pupil {n + 1}" for n in range(pupils)])
    return school_class


def give(school_class, release, **settings):
    return Assignment.objects.create(school_class=school_class, release=release, **settings)


def up_to(count):
    """A pupil who knows the first `count` skills of the generated course."""
    return lambda skill: int(skill[1:]) < count


def sit(pupil, assignment, knows=lambda skill: True):
    """Answer rightly just the tasks whose skills they know. Gives the finished attempt."""
    return answer_all(start_assigned(pupil, assignment), knows)


def answer_all(attempt, knows):
    with locked(attempt.pk) as sitting:
        while step := sitting.current:
            typed, task = {}, sitting.task_at(step.position)
            for part in task.parts if task else ():
                question, right = part.question, all(map(knows, task.skills))
                answer = question.right_answer() if right else question.wrong_answer()
                typed[part.id] = question.as_typed(answer, step.orders.get(part.id, []))
            submit(sitting, step.position, typed)
    return sitting.attempt


def days_pass(days):
    """Move every stored time back, which is the same as waiting."""
    gone = timedelta(days=days)
    minutes_pass(days * 24 * 60)
    Assignment.objects.update(created=F("created") - gone)
    for model in (Occasion, Teaching, Change):
        model.objects.update(when=F("when") - gone)
    Change.objects.update(occasion=F("occasion") - gone)
    for record in Record.objects.exclude(state={}):
        record.state["digest"] = ""  # So that it is replayed.
        record.save()
    mark_behind(Examinee.objects.values_list("pk", flat=True))


def chances(pupil, bank):
    """Each skill's probability in the pupil's record."""
    record = record_of(pupil, bank)
    skills = open_release(record.release_id).course.skills
    return {skill.id: record.result["probability"][skill.finding] for skill in skills}
