"""The department's page, and its export."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from cat_app.classes.models import SchoolClass
from cat_app.classes.roles import classes_read_by, is_head
from cat_app.department.comparing import Comparison, Group, YearGroup, compare, courses_followed
from cat_app.department.exporting import workbook
from itembank.downloads import download
from itembank.formats.tables.writer import write_xlsx

_WEAKEST = 5


@dataclass(frozen=True)
class _Axis:
    """The scale of growth that all the page's intervals share. It always includes zero."""

    low: float
    high: float

    def at(self, value: float) -> str:
        return f"{4 + 92 * (value - self.low) / (self.high - self.low):.1f}%"

    def line(self, group: Group) -> dict[str, Any]:
        """The context of department/figures.html."""
        growth = group.growth
        values = (0, growth.low, growth.gain, growth.high) if growth else ()
        places = zip(("zero", "low", "gain", "high"), map(self.at, values), strict=False)
        share = (group.mastered or 0) / max(group.chances.shape[1], 1)
        return {"group": group, "share": f"{share:.1%}", "at": dict(places)}


def _classes(request: HttpRequest) -> QuerySet[SchoolClass]:
    if not is_head(request.user):
        raise PermissionDenied
    return classes_read_by(request)


@require_safe
def department(request: HttpRequest) -> HttpResponse:
    classes = _classes(request)
    banks = {str(each.pk): each for each in courses_followed(classes)}
    bank = banks.get(request.GET.get("course", "")) or next(iter(banks.values()), None)
    comparison = compare(classes, bank) if bank else Comparison([], 0)
    years = comparison.years
    growths = [row.growth for year in years for row in (year, *year.classes) if row.growth]
    ends = [0, 1, *(end for each in growths for end in (each.low, each.high))]
    axis = _Axis(min(ends), max(ends))
    # A course whose tests have all been withdrawn has no figures, so its classes are only listed.
    others = classes.filter(Q(course=None) if years else Q(course=None) | Q(course=bank))
    context = {
        "courses": banks.values(),
        "course": bank,
        "waiting": comparison.waiting,
        "years": [_section(each, axis) for each in years],
        "others": others.filter(archived=None),
        "archived": classes.exclude(archived=None).order_by("-archived", "sort_key"),
    }
    return render(request, "department/department.html", context)


def _section(year: YearGroup, axis: _Axis) -> dict[str, Any]:
    weakest = year.weakest(_WEAKEST)
    return axis.line(year) | {
        "classes": [axis.line(each) for each in year.classes],
        "gaps": [each for each in weakest if round(each.lacking)],
        "any_due": bool(weakest),
        "assumed": [each for each in year.classes if each.assumed_stage is not None],
    }


@require_safe
def export(request: HttpRequest) -> HttpResponse:
    name = f"Department {timezone.localdate().isoformat()}.xlsx"
    return download(name, write_xlsx(workbook(_classes(request))))
