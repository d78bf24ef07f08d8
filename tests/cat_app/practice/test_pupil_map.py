import re

from django.utils import timezone

from cat_app.classes.models import SchoolClass
from cat_app.delivery.record.keeping import mark_taught
from cat_app.delivery.record.reading import record_of
from cat_app.practice.pupil_map import PupilMap, Why
from cat_app.practice.steering import steer
from itembank.releases.opening import open_release
from tests.cat_app.practice.pupils import Practiser, practising
from tests.cat_app.school import text
from tests.cat_app.term import following, give, published_course, sit, up_to


def suggested(pupil):
    pupil.school_class.refresh_from_db()
    return {each.id: each.why for each in PupilMap(pupil.examinee, pupil.school_class).suggestions}


def test_with_no_record_it_starts_at_the_beginning_or_at_the_classs_stage(teacher):
    release = published_course()
    pupil = Practiser(following(teacher, release, practice=True))
    assert len(suggested(pupil)) == 3 and next(iter(suggested(pupil))) == "s0"
    assert "You can do" not in pupil.map()
    assert "s0" not in suggested(pupil.practise("s0").finish())
    SchoolClass.objects.update(stage=7)
    assert {open_release(release.pk).compiled.stages[id] for id in suggested(pupil)} == {7}


def test_steering_comes_first_then_what_was_taught_and_what_they_are_ready_for(teacher):
    release = published_course(tasks_each=10)
    own = following(teacher, release, practice=True)
    pupil = Practiser(own)
    sit(pupil.examinee, give(own, release), up_to(10))
    probability = record_of(pupil.examinee, own.course).result["probability"]
    ready = [skill.id for skill in open_release(release.pk).course.ready(probability)]
    assert ready and list(suggested(pupil))[: len(ready)] == ready
    steer(own, ["s20"]), mark_taught(own, ready[-1:])
    assert list(suggested(pupil).items())[:2] == [("s20", Why.STEERED), (ready[-1], Why.TAUGHT)]
    assert "s20" in suggested(pupil.practise("s20").finish(lambda task: False))
    assert "s20" not in suggested(pupil.practise("s20").finish().practise("s20").finish())


def test_the_map_has_no_probability_and_no_word_of_failure(teacher):
    release = published_course(70)
    own = following(teacher, release, practice=True)
    pupil = Practiser(own)
    sit(pupil.examinee, give(own, release), up_to(40))
    page = pupil.map()
    assert all(words in page for words in ("You can do this", "Looking good", "Still to explore"))
    assert 30 <= PupilMap(pupil.examinee, own).mastered <= 50
    assert not re.search(r"%|0\.\d|not yet|likely|probab|✗", page, re.IGNORECASE)


def test_a_pupil_in_several_classes_has_one_map_for_each_course(teacher):
    release = published_course()
    first, second = (following(teacher, release, name=name, practice=True) for name in "AB")
    pupil = Practiser(first)
    pupil.examinee.classes.add(second, practising(teacher, name="C"))
    steer(first, ["s9"]), steer(second, ["s3"])
    assert text(pupil.get("/me/")).count("Show my map") == 2
    assert list(suggested(pupil))[:2] == ["s3", "s9"]
    SchoolClass.objects.exclude(name="C").update(archived=timezone.now())
    assert text(pupil.get("/me/")).count("Show my map") == 1
    assert "no practice for you" in text(pupil.choose("s3").last) and not pupil.attempt
