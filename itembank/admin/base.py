"""What the admin pages of a bank's rows share: their inputs, and the check before saving."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from itembank.admin.forms import RowForm, form_field
from itembank.models import ItemBank
from itembank.problems import BadInput, Problem

_MOST_WARNINGS = 3

Page = Callable[[HttpRequest, Any], HttpResponse]


def admin_page(request: HttpRequest, template: str, title: str, **context: Any) -> TemplateResponse:
    return TemplateResponse(
        request, template, admin.site.each_context(request) | {"title": title} | context
    )


class PlainInputs:
    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        return form_field(db_field) or super().formfield_for_dbfield(db_field, request, **options)  # type: ignore[misc]


class WithPages(admin.ModelAdmin):
    # By its name in the address: a page about one object, and whether it changes anything.
    pages: dict[str, tuple[Page, bool]] = {}

    def get_urls(self) -> list[URLPattern]:
        def guarded(page: Page, changes: bool) -> Any:
            def view(request: HttpRequest, pk: int) -> HttpResponse:
                allowed = self.has_change_permission if changes else self.has_view_permission
                if not allowed(request):
                    raise PermissionDenied
                return page(request, get_object_or_404(self.model, pk=pk))

            return self.admin_site.admin_view(view)

        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        converter = "uuid" if self.opts.pk.get_internal_type() == "UUIDField" else "int"
        own = [
            path(f"<{converter}:pk>/{name}/", guarded(*page), name=f"{prefix}_{name}")
            for name, page in self.pages.items()
        ]
        return own + super().get_urls()


class RowAdmin(PlainInputs, WithPages):
    """A row is saved, the bank is checked as a file would be, and a fault undoes the save."""

    form = RowForm
    save_on_top = True
    change_form_template = "admin/itembank/row_form.html"
    section = ""  # The list of the bank file that holds these rows.

    class Media:
        js = ["admin.js"]

    def check_saved(self, row: Any) -> None:
        """Raise BadInput if the bank now has problems."""

    def is_own(self, problem: Problem, row: Any) -> bool:
        return problem.path[:2] in ((self.section,), (self.section, row.key))

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change, **options)
        form.refusals = getattr(request, "refusals", [])
        return form

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        """Ids are lasting, since other rows, files and results refer to them."""
        names = {field.name for field in self.opts.fields}
        fixed = [name for name in ("key", "bank", "model") if obj and name in names]
        return [*fixed, *self.readonly_fields]

    def changeform_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **options)
        except BadInput as error:
            request.refusals = str(error).splitlines()  # type: ignore[attr-defined]
            return super().changeform_view(request, *args, **options)

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        super().save_formset(request, form, formset, change)
        for part, changed in formset.changed_objects:
            described = {"needs", "difficulty", "question"}.intersection(changed)
            if described and part.distribution and {"distribution", "parents"}.isdisjoint(changed):
                messages.warning(
                    request,
                    f"Part {part.key} keeps the distribution that was set or calibrated for it. If "
                    "it now measures something else, clear that under “For psychometricians”.",
                )

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        # Refusing these too would leave no order in which two related rows could change.
        if others := self.judge(request, form):
            first = "; ".join(map(str, others[:_MOST_WARNINGS]))
            messages.warning(
                request, f"To mend before publishing ({len(others):,} in all): {first}"
            )

    def judge(self, request: HttpRequest, form: Any) -> list[Problem]:
        """Raise the saved row's own problems, and return those of other rows."""
        try:
            self.check_saved(form.instance)
        except BadInput as error:
            if own := [each for each in error.problems if self.is_own(each, form.instance)]:
                raise BadInput(own) from None
            return list(error.problems)
        return []


class InBankAdmin(RowAdmin):
    list_filter = ["bank"]
    list_select_related = ["bank"]
    search_fields = ["key", "name"]

    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        """Ask for the bank first, so that the form can offer that bank's skills and models."""
        if request.method == "GET" and not self._bank(request, None):
            banks = list(ItemBank.objects.all())
            if len(banks) == 1:
                return redirect(f"{request.path}?bank={banks[0].pk}&{request.GET.urlencode()}")
            title = f"Add {self.opts.verbose_name}: to which bank?"
            return admin_page(request, "admin/itembank/choose_bank.html", title, banks=banks)
        return super().add_view(request, *args, **options)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        form, bank = super().get_form(request, obj, change, **options), self._bank(request, obj)
        for name in form.base_fields.keys() & {"task_model", "evidence_model"}:
            form.base_fields[name].queryset = form.base_fields[name].queryset.filter(bank=bank)
        return form

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **options: Any
    ) -> Any:
        if bank := self._bank(request, options.get("obj")):
            context |= {
                "bank": bank,
                "skills": bank.proficiency_model.proficiencies.only("key", "name", "model"),
            }
        return super().render_change_form(request, context, *args, **options)

    def _bank(self, request: HttpRequest, row: Any) -> ItemBank | None:
        pk = str(row.bank_id if row else request.POST.get("bank") or request.GET.get("bank", ""))
        return ItemBank.objects.filter(pk=pk).first() if pk.isdecimal() and len(pk) < 18 else None
