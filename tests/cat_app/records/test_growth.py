"""Growth and the line of progress, from occasions with known figures and from real tests."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from django.template.loader import render_to_string

from cat_app.delivery.record.keeping import update_records
from cat_app.delivery.record.models import Occasion, Record
from cat_app.records.growth import (
    Estimate,
    Gain,
    gains_in,
    growth_of,
    growth_over,
    progress_in,
    progress_of,
)
from cat_app.records.growth_chart import progress_chart
from itembank.releases.publishing import publish
from tests.cat_app.term import days_pass, following, give, published_course, sit, up_to

START = datetime(2030, 9, 2, 12, tzinfo=UTC)


class Class:
    def __init__(self, teacher, pupils=4):
        self.release = published_course(6, strands=0)
        self.row = following(teacher, self.release, pupils)
        self.pupils, self.assignment = list(self.row.examinees.all()), give(self.row, self.release)

    def checked(self, day, mastered, **fields):
        """`mastered` has a number for each pupil, or None for one who was not there."""
        for pupil, count in zip(self.pupils, mastered, strict=True):
            if count is not None:
                record = Record.objects.get_or_create(examinee=pupil, bank=self.release.bank)[0]
                usual = {"is_practice": False, "is_placed": True, "assignment": self.assignment}
                record.occasions.create(
                    scored_by=self.release.pk,
                    when=START + timedelta(days=day),
                    evidence={},
                    mastered=count,
                    sd=1,
                    **usual | fields,
                )

    @property
    def growth(self):
        return growth_of(gains_in([self.row])[self.row.pk])

    @property
    def points(self):
        return progress_in([self.row]).get(self.row.pk, [])

    @property
    def line(self):
        return [round(each.mastered, 6) for each in self.points]


@pytest.fixture
def group(teacher):
    return Class(teacher)


def test_growth_is_the_mean_gain_with_a_paired_t_interval(group):
    group.checked(0, [10, 20, 30, 40])
    group.checked(30, [12, 26, 40, 54])
    growth = group.growth
    assert (growth.pupils, growth.before, growth.gain, growth.since) == (4, 25, 8, START)
    assert growth.margin == pytest.approx(2.3534 * np.std([2, 6, 10, 14], ddof=1) / 2, rel=1e-4)
    assert growth.is_clear
    assert group.line == [25, 33]


def test_equal_gains_still_have_the_uncertainty_about_each_pupil(group):
    group.checked(0, [10, 20, 30, 40])
    group.checked(30, [11, 21, 31, 41])
    assert group.growth.margin == pytest.approx(1.6449 * np.sqrt(8) / 4, rel=1e-4)
    assert not group.growth.is_clear


def test_absence_and_joining_late_do_not_bend_the_line(group):
    group.checked(0, [10, 20, 30, None])
    group.checked(14, [None, 25, 35, None])
    group.checked(28, [20, 30, 40, 90])
    group.checked(42, [25, 35, None, 95])
    assert group.line == [35, 40, 45, 50]
    assert [each.pupils for each in group.points] == [3, 2, 4, 3]


def test_those_who_catch_up_join_their_classs_point_and_a_small_group_has_none(group):
    group.checked(0, [10, 20, 30, None])
    group.checked(2, [None, None, None, 40])
    group.checked(3, [19, None, None, None])
    group.checked(20, [20, 30, 40, 50])
    assert group.line == [25, 35]
    assert [each.pupils for each in group.points] == [4, 4]


def test_one_check_practice_and_what_came_before_placing_are_not_growth(group):
    group.checked(0, [1, 1, 1, 1], is_placed=False)
    group.checked(7, [10, 20, 30, 40])
    group.checked(14, [50, 50, 50, 50], is_practice=True)
    own = Occasion.objects.filter(record__examinee=group.pupils[0])
    assert (group.growth, growth_over(own), group.line) == (None, None, [25])
    group.checked(21, [14, None, None, None])
    assert (group.growth.pupils, group.growth.gain, growth_over(own).gain) == (1, 4, 4)
    assert [round(each.mastered, 6) for each in progress_of(own)] == [10, 14]


def test_a_class_counts_only_its_own_checks_of_its_present_pupils(group, teacher):
    earlier = following(teacher, group.release, 0)
    earlier.examinees.set(group.pupils)
    group.checked(0, [0, 0, 0, 0], assignment=give(earlier, group.release))
    group.checked(30, [10, 10, 10, 10])
    group.checked(60, [12, 12, 12, 90])
    group.row.examinees.remove(group.pupils[3])
    assert (group.growth.gain, group.line) == (2, [10, 12])


def test_a_pupil_in_two_classes_counts_once():
    first, second, third = (Estimate(START + timedelta(days=n), n, 1) for n in (0, 5, 9))
    growth = growth_of([Gain(1, first, third), Gain(1, second, third)])
    assert (growth.pupils, growth.gain) == (1, 9)


def test_the_chart_rises_with_the_line_and_has_a_table(group):
    group.checked(0, [10, 20, 30, 40])
    assert progress_chart("Skills", group.points) is None
    group.checked(28, [20, 30, 40, 50])
    chart = progress_chart("Skills", group.points)
    [(left, low), (right, high)] = chart.line
    assert left < right
    assert (chart.bottom - high) / (chart.bottom - low) == pytest.approx(35 / 25, abs=0.01)
    first, last = group.points
    assert (
        progress_chart("Skills", [first, replace(last, mastered=25)], group.points).y_ticks
        == chart.y_ticks
    )
    assert "35.0 ± 0.8" in render_to_string("records/progress_chart.html", {"chart": chart})


def test_growth_starts_from_the_first_test_of_the_whole_course(teacher):
    whole = published_course()
    chapter = whole.bank.assessments.create(key="chapter")
    chapter.targets.create(hypothesis="s3>=yes")
    school_class = following(teacher, whole, 1)
    pupil = school_class.examinees.get()
    for release, knows in [(publish(chapter), 4), (whole, 4), (whole, 20)]:
        fresh = give(school_class, release, fresh_start=True)
        sit(pupil, fresh, up_to(knows))
        days_pass(30)
        update_records(pupil.pk)
    short, baseline, later = Occasion.objects.all()
    assert [each.is_placed for each in (short, baseline, later)] == [False, True, True]
    growth = growth_of(gains_in([school_class])[school_class.pk])
    assert (growth.before, growth.after) == (baseline.mastered, later.mastered)
    assert growth.low > 0
