"""The admin for item banks, proficiency models, skills and images."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from itembank.admin import bank_pages, explorer, upload_pages
from itembank.admin.base import InBankAdmin, RowAdmin, WithPages
from itembank.admin.calibrated import CalibratedAdmin
from itembank.admin.forms import BankForm, ImageForm
from itembank.authoring.revising import Revision
from itembank.authoring.storing import load_bank, load_skills
from itembank.bank.checks import check_bank
from itembank.bank.schema import Bank
from itembank.formats.sheets.questions import cell_text
from itembank.forms.repeats import once
from itembank.models import Image, ItemBank, Observable, Proficiency, ProficiencyModel


@admin.register(ItemBank)
class ItemBankAdmin(RowAdmin):
    form = BankForm
    fields = ["key", "name", "proficiency_model"]
    list_display = ["__str__", "key", "task_count"]
    save_on_top = False
    change_form_template = "admin/itembank/bank_form.html"
    change_list_template = "admin/itembank/bank_list.html"
    pages = {
        "upload": (upload_pages.upload, True),
        "export": (bank_pages.export, False),
        "qmatrix": (bank_pages.q_matrix, False),
        "explore": (explorer.explore_bank, False),
    }

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path(
                "upload/", view(once(upload_pages.upload_new)), name="itembank_itembank_upload_new"
            ),
            path("template/", view(bank_pages.template), name="itembank_itembank_template"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ItemBank]:
        return super().get_queryset(request).annotate(task_count=Count("tasks")).order_by("key")

    @admin.display(description="tasks", ordering="task_count")
    def task_count(self, bank: Any) -> str:
        return f"{bank.task_count:,}"

    def deletion_warnings(self, rows: list[ItemBank]) -> Iterator[str]:
        for each in rows:
            if each.releases.exists():
                yield _(
                    "%(bank)s has been published, so classes may follow it as their course. Its "
                    "pupils’ records, with their growth and what was marked as taught, will be "
                    "deleted, and uploading it again will not bring them back. To change it, "
                    "upload into this bank instead."
                ) % {"bank": each}

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """A summary: Django's own list would name every one of 10,000 tasks and their parts."""
        self.warn_of_deletion(request, objs)
        lines = [f"{bank}, with its {bank.tasks.count():,} tasks" for bank in objs]
        return (
            [*lines, "Releases and tests’ results are kept."],
            {"item banks": len(lines)},
            set(),
            [],
        )


class WithStage:
    @admin.display(description="stage", ordering="stage")
    def stage_number(self, skill: Proficiency) -> str:
        return cell_text(skill.stage)


class SkillLinks(WithStage, admin.TabularInline):
    model = Proficiency
    fields = readonly_fields = ("key", "name", "stage_number", "levels", "depends_on")
    show_change_link = True
    can_delete = False
    max_num = 0

    def levels(self, skill: Proficiency) -> str:
        return "a scale" if skill.scale else ", ".join(skill.states or ["no", "yes"])

    def depends_on(self, skill: Proficiency) -> str:
        return ", ".join(skill.depends_on)


@admin.register(ProficiencyModel)
class ProficiencyModelAdmin(WithPages):
    inlines = [SkillLinks]
    change_form_template = "admin/itembank/model_form.html"
    pages = {"explore": (explorer.explore_model, False)}

    def form_context(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        return explorer.network_of(row) if row else {}


@admin.register(Proficiency)
class ProficiencyAdmin(WithStage, CalibratedAdmin):
    section = "proficiencies"
    list_display = ["key", "name", "stage_number", "standard", "part_of", "model"]
    list_filter = ["model"]
    list_select_related = ["model"]
    search_fields = ["key", "name", "standard"]
    fieldsets = [
        (None, {"fields": ["model", "key", "name", "states", "mastery", "claims"]}),
        (
            "Its place among the skills",
            {"fields": ["stage", "standard", "part_of", "requires", "usually_requires"]},
        ),
        ("Tutoring", {"fields": ["lesson"], "classes": ["collapse"]}),
        ("Learning and forgetting", {"fields": ["rates"], "classes": ["collapse"]}),
        (
            "For psychometricians",
            {"fields": ["parents", "distribution", "values", "scale"], "classes": ["collapse"]},
        ),
    ]

    def affected(self, row: Proficiency) -> Bank:
        return load_skills(row.model)

    def store_revised(self, row: Proficiency, revision: Revision) -> None:
        row.distribution = None
        row.save(update_fields=["distribution"])

    def check_saved(self, row: Proficiency) -> None:
        banks = [load_bank(bank) for bank in row.model.banks.all()]
        for bank in banks or [load_skills(row.model)]:
            check_bank(bank)

    def form_context(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        return {"skills": row.model.proficiencies.only("key", "name", "model")} if row else {}

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Tasks and other skills name a skill by its id, which Django cannot see."""
        *summary, protected = super().get_deleted_objects(objs, request)
        for model in {skill.model_id for skill in objs}:
            going = {skill.key for skill in objs if skill.model_id == model}
            others = Proficiency.objects.filter(model=model).exclude(key__in=going)
            protected += [f"Skill: {o}" for o in others if going.intersection(o.depends_on)]
            for owner in ("task", "evidence_model"):
                parts = Observable.objects.filter(**{f"{owner}__bank__proficiency_model": model})
                users = parts.values_list(f"{owner}__key", "parents")
                protected += [f"Task: {key}" for key, ids in users if going.intersection(ids or [])]
        return *summary, protected[:50]


@admin.register(Image)
class ImageAdmin(InBankAdmin):
    form = ImageForm
    fields = ["bank", "upload", "name", "shown"]
    readonly_fields = ["shown"]
    list_display = ["name", "bank"]
    search_fields = ["name"]

    def shown(self, image: Image) -> str:
        if not image.pk:
            return "—"
        address = reverse("image", args=[image.file_id])
        return format_html('<img class="thumbnail" src="{}" alt="{}">', address, image.name)
