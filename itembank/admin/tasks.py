"""The admin for tasks, task models and evidence models."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from itembank.admin import task_pages
from itembank.admin.base import InBankAdmin, WithShownValues
from itembank.admin.bulk_skills import SkillFilter, give_skills_page
from itembank.admin.calibrated import CalibratedAdmin
from itembank.admin.forms import RowForm, TaskForm
from itembank.admin.marking import summary_of
from itembank.authoring.remaking import remake
from itembank.authoring.revising import Revision
from itembank.authoring.storing import load_bank, store_bank
from itembank.bank.checks import check_bank
from itembank.bank.schema import Bank
from itembank.bank.templates import with_generated_tasks
from itembank.models import (
    Assessment,
    EvidenceModel,
    ItemBank,
    Local,
    Observable,
    Release,
    Task,
    TaskModel,
)
from itembank.problems import BadInput, Problem
from itembank.questions import QUESTION_TYPES
from itembank.questions.gaps import Gaps
from scoring.errors import some_of

_MARKING = ("key", "also_right", "form", "tolerance", "decimal_places", "significant_figures")


class PartForm(RowForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        """Say what was inferred from the saved question, beside the input that overrides it."""
        super().__init__(*args, **options)
        part = self.instance
        if not part.question or "question" not in self.fields:
            return
        with suppress(BadInput):  # A faulty question must still be editable.
            question = QUESTION_TYPES[part.question["type"]].checked(part.question)
            inferred = question.infer(part.task.stimulus if part.task else "")
            if summary := summary_of(question.with_inferred(inferred)):
                name = "gap_marking" if isinstance(question, Gaps) else "form"
                self.fields["question"].widget.help_texts = {name: f"As saved: {' '.join(summary)}"}


class PartInline(WithShownValues, admin.StackedInline):
    model = Observable
    form = PartForm
    fieldsets = [
        (None, {"fields": ["parents", ("needs", "difficulty"), "question", "key"]}),
        (
            "For psychometricians",
            {"fields": ["states", "distribution", "name", "values"], "classes": ["collapse"]},
        ),
    ]

    def get_extra(self, request: HttpRequest, obj: Any = None, **options: Any) -> int:
        return 0 if obj else 1


class ContextInline(WithShownValues, admin.StackedInline):
    model = Local
    form = RowForm
    fields = ["key", "name", "states", "parents", "distribution", "values"]
    classes = ["collapse"]
    extra = 0


class WithParts(CalibratedAdmin):
    inlines = [PartInline, ContextInline]

    def check_saved(self, row: Any) -> None:
        check_bank(self.affected(row))

    def store_revised(self, row: Any, revision: Revision) -> None:
        whole = load_bank(row.bank)
        tasks = [revision.tasks.get(each.id, each) for each in whole.tasks]
        store_bank(whole.with_(tasks=tasks, evidence_models=[*revision.evidence_models.values()]))


@admin.register(Task)
class TaskAdmin(WithParts, InBankAdmin):
    section = "tasks"
    form = TaskForm
    list_display = ["key", "asks", "skills", "status", "bank"]
    list_filter = ["bank", "status", SkillFilter]
    list_per_page = 50
    search_fields = ["key", "stimulus", "observables__question__prompt"]
    actions = ["give_skills", "make_active", "make_pilot", "retire"]
    pages = {"preview": (task_pages.preview, False)}
    fieldsets = [
        (None, {"fields": ["bank", "key", "status", "stimulus"]}),
        (
            "Family, features and time",
            {
                "fields": ["task_model", "features", "evidence_model", "seconds"],
                "classes": ["collapse"],
            },
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Task]:
        tasks = super().get_queryset(request)
        return tasks.prefetch_related("observables", "evidence_model__observables")

    def asks(self, task: Any) -> str:
        prompts = [(part.question or {}).get("prompt", "") for part in task.observables.all()]
        return Truncator(" ".join([task.stimulus, *prompts])).chars(80)

    def skills(self, task: Any) -> str:
        parts = [
            *(task.evidence_model.observables.all() if task.evidence_model else []),
            *task.observables.all(),
        ]
        parents = {part.key: part.parents for part in parts if part.parents}
        return ", ".join(dict.fromkeys(id for ids in parents.values() for id in ids))

    def affected(self, row: Task) -> Bank:
        return load_bank(row.bank, tasks=[row.key])

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """Warn that changing a key here does not re-mark answers, as an author may expect."""
        task = form.instance
        before = _keys(task)
        super().save_related(request, form, formsets, change)
        rekeyed = any(before.get(part, key) != key for part, key in _keys(task).items())
        if rekeyed and Release.objects.filter(bank_key=task.bank.key).exists():
            text = (
                "Published tests still have the old key and marking. If that was wrong, "
                '<a href="{}">correct it there too</a>, which marks pupils’ answers again.'
            )
            address = reverse("admin:itembank_task_correct", args=[task.pk])
            messages.warning(request, format_html(text, address))

    def deletion_warnings(self, rows: list[Task]) -> Iterator[str]:
        for bank in ItemBank.objects.filter(pk__in={task.bank_id for task in rows}):
            going = {task.key for task in rows if task.bank_id == bank.pk}
            releases = Release.objects.filter(bank_key=bank.key, correction=None, derived=False)
            held = releases.values_list("pk", "content__task_ids", "content__voided")
            keys = [pk for pk, ids, voided in held if going.intersection(ids).difference(voided)]
            if keys:
                yield _(
                    "Deleting a task does not take it out of published tests. Pupils will still be "
                    "given it, and marked on it, in: %(tests)s. If it is faulty, first use "
                    "“Correct after publishing” on the task’s page, which goes with the task."
                ) % {"tests": some_of([str(each) for each in releases.filter(pk__in=keys)])}

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """An assessment names a task by its id, which Django cannot see."""
        *summary, protected = super().get_deleted_objects(objs, request)
        going = {(task.bank_id, task.key) for task in objs}
        for each in Assessment.objects.filter(bank__in={task.bank_id for task in objs}):
            lists = [each.tasks, each.opening, *(each.enemies or []), *(each.together or [])]
            if any((each.bank_id, id) in going for ids in lists for id in ids or []):
                protected.append(f"Assessment: {each}")
        return *summary, protected

    @admin.action(description="Give skills", permissions=["change"])
    def give_skills(self, request: HttpRequest, tasks: QuerySet[Task]) -> HttpResponse | None:
        return give_skills_page(request, tasks)

    @admin.action(description="Make active", permissions=["change"])
    def make_active(self, request: HttpRequest, tasks: QuerySet[Task]) -> None:
        self._set_status(request, tasks, "active")

    @admin.action(description="Try out as unscored pilots", permissions=["change"])
    def make_pilot(self, request: HttpRequest, tasks: QuerySet[Task]) -> None:
        self._set_status(request, tasks, "pilot")

    @admin.action(description="Retire", permissions=["change"])
    def retire(self, request: HttpRequest, tasks: QuerySet[Task]) -> None:
        self._set_status(request, tasks, "retired")

    def _set_status(self, request: HttpRequest, tasks: QuerySet[Task], status: str) -> None:
        count = tasks.update(status=status)
        messages.success(request, f"Now {status}: {count:,}. Publish again for tests to follow.")


def _keys(task: Task) -> dict[str, Any]:
    parts = Observable.objects.filter(task=task).values_list("key", "question")
    return {part: [(question or {}).get(key) for key in _MARKING] for part, question in parts}


class SharedModelAdmin(InBankAdmin):
    """For task models and evidence models, each of which many tasks may share."""

    list_display = ["key", "name", "task_count", "bank"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return (
            super()
            .get_queryset(request)
            .annotate(task_count=Count("task"))
            .order_by("position", "pk")
        )

    @admin.display(description="tasks", ordering="task_count")
    def task_count(self, row: Any) -> int:
        return int(row.task_count)


@admin.register(EvidenceModel)
class EvidenceModelAdmin(WithParts, SharedModelAdmin):
    section = "evidence_models"
    fields = ["bank", "key", "name"]

    def affected(self, row: Any) -> Bank:
        return load_bank(row.bank, tasks=row.task_set.values("key"))


@admin.register(TaskModel)
class TaskModelAdmin(SharedModelAdmin):
    section = "task_models"
    fields = ["bank", "key", "name", "features", "template"]

    def save_model(self, request: HttpRequest, obj: TaskModel, form: Any, change: bool) -> None:
        """The tasks that a template has made follow it when it changes."""
        earlier = load_bank(obj.bank, tasks=[])
        super().save_model(request, obj, form, change)
        form.revision = Revision(load_bank(obj.bank))
        form.remade = remake(form.revision, earlier, list(form.revision.tasks))
        if form.remade:
            store_bank(form.revision.bank())

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """Say what became of its tasks only now, as the check may yet have undone the save."""
        super().save_related(request, form, formsets, change)
        for sentence in form.remade:
            messages.info(request, sentence)
        if lost := form.revision.lost:
            messages.warning(request, f"{lost[0]} Questions that do so: {len(lost):,}.")
        if form.remade and Release.objects.filter(bank_key=form.instance.bank.key).exists():
            text = (
                "Published tests still have the old tasks. If their keys were wrong, "
                '<a href="{}">correct them all there too</a>, which marks pupils’ answers again.'
            )
            address = reverse("admin:itembank_taskmodel_correct", args=[form.instance.pk])
            messages.warning(request, format_html(text, address))

    def check_saved(self, row: TaskModel) -> None:
        """Also makes and stores the tasks that its template still owes."""
        stored = load_bank(row.bank)
        own = [model for model in stored.task_models if model.id == row.key]
        tasks = with_generated_tasks(stored.with_(task_models=own), top_up=True).tasks
        made = tasks[len(stored.tasks) :]
        if made:
            try:
                check_bank(stored.with_(tasks=made, assessments=[]))
            except BadInput as error:
                first = error.problems[0]
                raise BadInput(
                    [Problem(f"a task that it makes has a fault: {first}", (self.section,))]
                ) from None
            store_bank(stored.with_(tasks=tasks))
        check_bank(
            stored.with_(tasks=[t for t in tasks if t.task_model == row.key], assessments=[])
        )
