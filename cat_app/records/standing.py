"""Where one pupil stands in a course, by their record."""

from functools import cached_property

from django.db.models import Q, QuerySet

from cat_app.classes.models import Examinee, SchoolClass
from cat_app.delivery.record.models import Change, Occasion, Record, Teaching
from cat_app.delivery.record.reading import record_of
from cat_app.delivery.record.replay import Replay
from cat_app.reports.course_map import CourseMap, Tile
from cat_app.reports.pupil import Report, has_answers
from itembank.models import ItemBank
from itembank.releases.opening import open_release


def courses_of(pupil: Examinee, classes: QuerySet[SchoolClass]) -> list[ItemBank]:
    """Those in which these classes have to do with the pupil. The present course comes first.

    So a maths teacher reads the maths record, whoever added to it, and not the science record.
    """
    theirs = classes.filter(examinees=pupil, course__isnull=False)
    followed = sorted(theirs, key=lambda each: (bool(each.archived), -each.pk))
    keys = [each.course_id for each in followed]
    in_classes = Q(assignment__school_class__in=classes)
    keys += pupil.attempts.filter(in_classes).reverse().values_list("scored_by__bank", flat=True)
    taught = Teaching.objects.filter(examinees=pupil, school_class__in=classes)
    keys += taught.values_list("bank", flat=True)
    changed = Change.objects.filter(in_classes, record__examinee=pupil)
    keys += changed.values_list("record__bank", flat=True)
    banks = ItemBank.objects.in_bulk({key for key in keys if key})
    return [banks[key] for key in dict.fromkeys(keys) if key in banks]


class RecordReport(Report):
    def __init__(self, record: Record) -> None:
        assert record.release_id
        self.record, release = record, open_release(record.release_id)
        belief = Replay.resumed(release, record).at(record.as_of).belief
        super().__init__(release, record.result, belief)

    @cached_property
    def map(self) -> CourseMap:
        return CourseMap(self.release, self.result)

    @cached_property
    def last_test(self) -> Occasion | None:
        """The latest test, if the headline has since moved away from what it showed."""
        last = self.record.occasions.filter(is_practice=False).defer("evidence").last()
        has_moved = last and self.headline and round(last.mastered) != self.headline.mastered.value
        return last if has_moved else None

    @property
    def to_check(self) -> list[Tile]:
        """The skills that were practised or taught since a test last asked about them."""
        return [tile for tile in self.map.tiles if tile.is_practised or tile.is_taught]


def record_report(pupil: Examinee, course: ItemBank) -> RecordReport | None:
    """Up to date. None until the pupil has answered something in the course."""
    record = record_of(pupil, course)
    return RecordReport(record) if record and has_answers(record.result) else None
