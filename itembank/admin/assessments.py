"""The admin for assessments and their releases."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from itembank.admin import release_pages
from itembank.admin.base import InBankAdmin, WithPages, WithShownValues
from itembank.admin.forms import RowForm
from itembank.authoring.storing import load_bank
from itembank.bank.checks import check_bank
from itembank.models import Assessment, Constraint, Release, Target


class TargetInline(WithShownValues, admin.TabularInline):
    model = Target
    form = RowForm
    verbose_name_plural = (
        "Targets, in the order they are critiqued (if none: mastery of each skill)"
    )
    extra = 0


class ConstraintInline(WithShownValues, admin.TabularInline):
    model = Constraint
    form = RowForm
    extra = 0


@admin.register(Assessment)
class AssessmentAdmin(InBankAdmin):
    section = "assessments"
    inlines = [TargetInline, ConstraintInline]
    list_display = ["__str__", "bank", "selection", "newest_release", "check_and_publish"]
    pages = {
        "publish": (release_pages.check_and_publish, True),
        "assemble": (release_pages.assemble, True),
    }
    fieldsets = [
        (None, {"fields": ["bank", "key", "name", "tutoring", "stop"]}),
        (
            "Choosing tasks",
            {
                "fields": [
                    "selection",
                    "about",
                    "decisions",
                    "tasks",
                    "opening",
                    "random_opening",
                    "pilots",
                    "marked_elsewhere",
                ],
                "classes": ["collapse"],
            },
        ),
        (
            "Balance and security",
            {
                "fields": [
                    "balancing",
                    "step",
                    "enemies",
                    "together",
                    "max_exposure",
                    "best_of",
                    "retest",
                ],
                "classes": ["collapse"],
            },
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Assessment]:
        assessments = super().get_queryset(request).annotate(newest=Max("releases__number"))
        return assessments.order_by("bank", "position", "pk")

    def newest_release(self, assessment: Any) -> int | str:
        return assessment.newest or "not published"

    @admin.display(description="")
    def check_and_publish(self, assessment: Assessment) -> str:
        address = reverse("admin:itembank_assessment_publish", args=[assessment.pk])
        return format_html('<a href="{}">Check and publish</a>', address)

    def deletion_warnings(self, rows: list[Assessment]) -> Iterator[str]:
        for each in rows:
            if each.releases.exists():
                yield _(
                    "%(test)s has been published. Teachers will no longer be able to assign it, "
                    "but classes that have it can still take it, and results are kept. Skills "
                    "that no other published test covers will leave the course and its records’ "
                    "pages, until one does."
                ) % {"test": each}

    def check_saved(self, row: Assessment) -> None:
        bank = load_bank(row.bank)
        check_bank(
            bank.with_(assessments=[each for each in bank.assessments if each.id == row.key])
        )


class MadeBy(admin.SimpleListFilter):
    """Learning makes many releases, so the list starts without them."""

    title, parameter_name = "who made it", "made_by"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("learning", "Learning")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        first, *others = super().choices(changelist)
        return iter([{**first, "display": "Authors"}, *others])

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(made_from__isnull=not self.value())


@admin.register(Release)
class ReleaseAdmin(WithPages):
    list_display = fields = readonly_fields = (
        "name",
        "version",
        "bank_key",
        "task_count",
        "published",
        "published_by",
        "note",
    )
    list_filter = ["bank_key", MadeBy]
    list_select_related = ["published_by"]
    actions = ["compare"]
    change_form_template = "admin/itembank/release_form.html"
    pages = {
        "compare": (release_pages.compare_releases, False),
        "download": (release_pages.download_release, False),
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Release]:
        return super().get_queryset(request).filter(derived=False)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.action(description="Compare the two selected releases", permissions=["view"])
    def compare(self, request: HttpRequest, releases: QuerySet[Release]) -> HttpResponse | None:
        if len(releases) != 2:
            messages.error(request, "Select exactly two releases.")
            return None
        earlier, later = releases.order_by("published")
        address = reverse("admin:itembank_release_compare", args=[later.pk])
        return redirect(f"{address}?with={earlier.pk}")
