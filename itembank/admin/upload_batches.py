"""What waits between a preview and its confirmation: the files, and the bank made of them."""

import json
from collections.abc import Iterable
from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4

from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from itembank.bank.schema import Bank
from itembank.models import Upload

_KEPT_FOR = timedelta(days=1)
_PREVIEWED = "previewed/"  # No uploaded file's name has a slash.


class Batch:
    def __init__(self, owner: Any, id: str = "") -> None:
        """A new one, unless the id is given."""
        try:
            self.id = UUID(id)
        except ValueError:
            self.id = uuid4()
        self.owner, self.rows = owner, Upload.objects.filter(batch=self.id, owner=owner.pk)

    def keep_files(self, files: Iterable[UploadedFile]) -> None:
        Upload.objects.filter(created__lt=timezone.now() - _KEPT_FOR).delete()
        Upload.objects.bulk_create(self._row(str(each.name), each.read()) for each in files)

    def files(self) -> list[tuple[str, bytes]]:
        rows = self.rows.exclude(name__startswith=_PREVIEWED)
        return [(each.name, bytes(each.data)) for each in rows]

    def keep_previewed(self, key: str, bank: Bank) -> None:
        """So that confirming need not read the files again."""
        row = self._row(_PREVIEWED + key, bank.model_dump_json(exclude_defaults=True).encode())
        self.rows.filter(name__startswith=_PREVIEWED).delete()
        row.save()

    def previewed(self, key: str) -> Bank | None:
        row = self.rows.filter(name=_PREVIEWED + key).first()
        return Bank.checked(json.loads(bytes(row.data))) if row else None

    def delete(self) -> None:
        self.rows.delete()

    def _row(self, name: str, data: bytes) -> Upload:
        return Upload(batch=self.id, owner=self.owner, name=name, data=data)
