"""Install the maths course as a bank that the school may edit, and update it later."""

import json
import zlib
from itertools import chain, count

from django.db import transaction

from itembank.authoring.storing import load_bank, store_bank
from itembank.bank.checks import check_bank
from itembank.bank.schema import Bank
from itembank.bank.templates import with_generated_tasks
from itembank.courses import maths_bank, maths_version
from itembank.courses.merging import Plain, merged, with_earlier_ids, with_withdrawn
from itembank.models import ItemBank, ShippedCourse
from itembank.problems import BadInput
from itembank.releases.publishing import lock_bank, publish

_ONLY_ROW = 1


def installed_maths() -> ItemBank | None:
    return ItemBank.objects.filter(shipped__isnull=False).first()


def has_update() -> bool:
    return ShippedCourse.objects.exclude(bank=None).exclude(version=maths_version()).exists()


def install_maths() -> ItemBank:
    """Install or update it, and publish it. If this is interrupted, a repeat finishes the work."""
    version = maths_version()
    if (row := installed_maths()) and not has_update():
        return row
    new = with_generated_tasks(maths_bank())
    row = _update(row, new) if row else _install(new)
    for assessment in row.assessments.filter(key__in=[each.id for each in new.assessments]):
        publish(assessment, note="The maths course that comes with Centiban.")
    ShippedCourse.objects.filter(bank=row).update(version=version)
    return row


def _install(new: Bank) -> ItemBank:
    """It is not checked here, since the tests check every task and publishing does so again."""
    content = _packed(new.plain())
    with transaction.atomic():
        shipped, _ = ShippedCourse.objects.select_for_update().get_or_create(pk=_ONLY_ROW)
        if not shipped.bank:
            taken = set(ItemBank.objects.values_list("key", flat=True))
            ids = chain([new.id], (f"{new.id}_{number}" for number in count(2)))
            shipped.bank = store_bank(new.with_(id=next(id for id in ids if id not in taken)))
            shipped.content, shipped.version = content, ""
            shipped.save()
        return shipped.bank


def _update(row: ItemBank, new: Bank) -> ItemBank:
    old = json.loads(zlib.decompress(ShippedCourse.objects.get(bank=row).content))
    own, shipped = load_bank(row), with_withdrawn(with_earlier_ids(new, old).plain(), old)
    if (updated := merged(old, shipped, own)) != own:
        check_bank(updated)
    content = _packed(shipped)
    with transaction.atomic():
        if load_bank(lock_bank(row.pk)) != own:
            raise BadInput("The course was edited meanwhile, so nothing was changed. Try again.")
        ShippedCourse.objects.filter(bank=row).update(content=content)
        return store_bank(updated)


def _packed(content: Plain) -> bytes:
    return zlib.compress(json.dumps(content).encode())
