"""Admin pages that show a bank's Q-matrix, and download it as a file."""

from collections import Counter, defaultdict
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.safestring import mark_safe

from itembank.admin.base import admin_page
from itembank.authoring.images import with_image_data
from itembank.authoring.storing import load_bank
from itembank.bank.schema import Bank
from itembank.downloads import download
from itembank.formats.bank_file import write_bank
from itembank.formats.sheets.template import bank_workbook, template_workbook
from itembank.models import ItemBank, Proficiency
from itembank.models.tasks import skills_of

_TASKS_A_PAGE = 100
_MOST_COLUMNS = 30
_TAPPED, _NOT_TAPPED = '<td class="tapped">●</td>', "<td></td>"


def template(request: HttpRequest) -> HttpResponse:
    return download("centiban-template.xlsx", template_workbook())


def export(request: HttpRequest, row: ItemBank) -> HttpResponse:
    bank, kind = with_image_data(load_bank(row)), request.GET.get("as")
    if kind == "xlsx":
        return download(f"{row.key}.xlsx", bank_workbook(bank))
    if kind in ("qti", "moodle"):
        return _export_questions(request, row, bank, kind)
    return download(f"{row.key}.yaml", write_bank(bank, ".yaml"))


def _export_questions(request: HttpRequest, row: ItemBank, bank: Bank, kind: str) -> HttpResponse:
    """If anything must be left out, say what before the download."""
    from itembank.formats.moodle.writer import write_moodle
    from itembank.formats.qti.writer import write_qti

    write, name, suffix = {
        "qti": (write_qti, "QTI", "zip"),
        "moodle": (write_moodle, "Moodle XML", "xml"),
    }[kind]
    data, left_out = write(bank)
    if left_out and "anyway" not in request.GET:
        template, title = "admin/itembank/left_out.html", f"Export {row} as {name}"
        return admin_page(request, template, title, bank=row, left_out=left_out, kind=kind)
    return download(f"{row.key}-{kind}.{suffix}", data)


def q_matrix(request: HttpRequest, bank: ItemBank) -> HttpResponse:
    skills = list(
        bank.proficiency_model.proficiencies.only("key", "name", "model", "stage", "part_of")
    )
    tasks, tapped = list(bank.tasks.values_list("pk", "key", "status")), skills_of(bank.tasks.all())
    totals = Counter(id for pk, _, status in tasks if status == "active" for id in tapped[pk])
    title = f"Q-matrix of {bank}"
    if len(skills) > _MOST_COLUMNS:
        active = [tapped[pk] for pk, _, status in tasks if status == "active"]
        rows = _by_skill(skills, active, totals)
        return admin_page(request, "admin/itembank/q_list.html", title, bank=bank, rows=rows)
    page = Paginator(tasks, _TASKS_A_PAGE).get_page(request.GET.get("page"))

    def cells(pk: int) -> str:
        """Joined here, because a template is slow over so many."""
        return mark_safe("".join(_TAPPED if s.key in tapped[pk] else _NOT_TAPPED for s in skills))

    columns = [(skill, totals[skill.key]) for skill in skills]
    return admin_page(
        request,
        "admin/itembank/q_matrix.html",
        title,
        bank=bank,
        columns=columns,
        rows=[(pk, key, status, cells(pk)) for pk, key, status in page],
        page=page,
    )


def _by_skill(
    skills: list[Proficiency], tasks: list[set[str]], totals: Counter[str]
) -> list[dict[str, Any]]:
    """A course's Q-matrix is nearly empty, so it is shown as a row for each skill."""
    names, strands = {each.key: str(each) for each in skills}, {each.part_of for each in skills}
    partners: dict[str, Counter[str]] = defaultdict(Counter)
    for ids in tasks:
        for id in ids:
            partners[id].update(sorted(names[other] for other in ids - {id} if other in names))
    return [
        {
            "skill": skill,
            "strand": names.get(skill.part_of or "", ""),
            "total": totals[skill.key],
            "partners": partners[skill.key].most_common(),
        }
        for skill in skills
        if totals[skill.key] or skill.key not in strands
    ]
