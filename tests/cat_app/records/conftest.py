from types import SimpleNamespace

import pytest

from cat_app.delivery.record.keeping import mark_taught
from tests.cat_app.term import days_pass, following, give, published_course, sit, up_to


@pytest.fixture
def moved_up(teacher, other_teacher):
    """A pupil who sat a test for another teacher, and was then taught and tested by this one."""
    release = published_course(stop={"max_tasks": 14})
    before = following(other_teacher, release, name="Last year")
    pupil = before.examinees.first()
    first = sit(pupil, give(before, release, name="Their test"), up_to(8))
    days_pass(30)
    now = following(teacher, release, pupils=0, name="This year")
    now.examinees.add(pupil)
    mark_taught(now, ["s8", "s9"])
    days_pass(7)
    check = give(now, release, name="Our check", skills=["s9", "s10"], for_everyone=False)
    check.chosen.add(pupil)
    second = sit(pupil, check, up_to(18))
    days_pass(3)
    return SimpleNamespace(
        release=release, pupil=pupil, before=before, now=now, first=first, second=second
    )
