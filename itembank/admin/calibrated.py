"""The admin of rows with distributions, which no longer fit if their parents or keys change."""

from abc import abstractmethod
from contextlib import suppress
from typing import Any

from django.http import HttpRequest

from itembank.admin.base import RowAdmin
from itembank.authoring.revising import Revision
from itembank.bank.schema import Bank
from itembank.problems import BadInput, Problem


class CalibratedAdmin(RowAdmin):
    """As in an upload, such distributions are dropped, but only once the author has agreed."""

    @abstractmethod
    def affected(self, row: Any) -> Bank:
        """The part of the stored bank whose distributions an edit to this row could outdate."""

    @abstractmethod
    def store_revised(self, row: Any, revision: Revision) -> None:
        """Store a revision of that part of the bank."""

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        form.earlier = None
        with suppress(BadInput):  # A bank that cannot be loaded must still be editable.
            form.earlier = self.affected(obj) if change else None
        super().save_model(request, obj, form, change)

    def check_and_refuse(self, request: HttpRequest, form: Any) -> list[Problem]:
        """Check the row as if the author had agreed, so that its faults are reported first."""
        lost = self._forget_outdated(form.instance, form.earlier) if form.earlier else []
        agreed = "start_again" in request.POST
        request.loses_values = bool(lost) and agreed  # type: ignore[attr-defined]
        others = super().check_and_refuse(request, form)
        if lost and not agreed:
            request.loses_values = True  # type: ignore[attr-defined]
            advice = "Nothing is saved yet. Tick the box above, or give a new distribution."
            raise BadInput(map(Problem, [advice, *lost]))
        return others

    def _forget_outdated(self, row: Any, earlier: Bank) -> list[str]:
        revision = Revision(self.affected(row))
        revision.forget_outdated(earlier)
        if revision.lost:
            self.store_revised(row, revision)
        return revision.lost
