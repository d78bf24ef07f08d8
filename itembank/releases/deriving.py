"""Store an outline as a release of its own, cut from the frozen content of its course's release.

Nothing is compiled again, so it has exactly the course's network, learnt values and marking.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from django.db import transaction
from django.utils.translation import gettext as _

from itembank.models import Release, ReleaseContent
from itembank.problems import BadInput
from itembank.releases.freezing import freeze_assessment, with_assessment
from itembank.releases.outlines import Outline
from itembank.releases.publishing import lock_bank, save_release

_KEY_DIGITS = 32


@contextmanager
def derived_release(course: Release, outline: Outline) -> Iterator[Release]:
    """The same outline of the same course always gives the same release.

    Assign it inside the block, which is a transaction that holds the bank's lock. A correction
    reaches only the releases that are in use, so it could otherwise miss this one.
    """
    assessment = freeze_assessment(outline.assessment, outline.resolved)
    digest = sha256(f"{course.pk}{assessment}".encode()).hexdigest()
    key = f"{outline.assessment.id}-{digest[:_KEY_DIGITS]}"
    same = Release.objects.filter(bank_key=course.bank_key, assessment_key=key, correction=None)
    # This is the slow part, so it comes before the transaction.
    release = same.first() or _cut(course, outline, assessment, key)
    with transaction.atomic():
        lock_bank(course.bank_id or 0)
        if course.corrected() != course:
            raise BadInput(_("A question of this course has just been corrected. Try again."))
        if not (stored := same.first()):
            save_release(release)
        yield stored or release


def _cut(course: Release, outline: Outline, assessment: str, key: str) -> Release:
    whole = ReleaseContent.objects.get(pk=course.pk)
    bank, resolved = with_assessment(whole.bank, whole.resolved, assessment)
    content = ReleaseContent(bank=bank, resolved=resolved, task_ids=list(outline.resolved.seconds))
    is_fixed_form = outline.assessment.selection == "in_order"
    content.release = Release(
        derived=True,
        bank_id=course.bank_id,
        bank_key=course.bank_key,
        assessment_key=key,
        name=outline.assessment.label,
        number=course.number,
        step_id=course.step_id,
        provisional=course.provisional,
        task_count=len(content.task_ids),
        marked_elsewhere=False,
        is_fixed_form=is_fixed_form,
        has_set_length=is_fixed_form,
        most_tasks=outline.most_tasks,
        minutes=outline.minutes,
    )
    return content.release
