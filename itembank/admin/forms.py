"""The admin's forms for a bank's rows."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import models

from itembank.admin.fields import Grid, Lines, Numbers, Text, as_line, read_numbers, text_box
from itembank.admin.subforms import (
    DistributionForm,
    Nested,
    QuestionForm,
    RatesForm,
    ScaleForm,
    StopForm,
    Subform,
    TemplateForm,
)
from itembank.authoring.images import image_file
from itembank.forms.stale import EditForm
from itembank.models import (
    Image,
    ItemBank,
    Observable,
    ProficiencyModel,
    Release,
    Target,
    Task,
    TaskModel,
)
from itembank.problems import BadInput

_NESTED: dict[str, type[Subform]] = {
    "scale": ScaleForm,
    "rates": RatesForm,
    "distribution": DistributionForm,
    "question": QuestionForm,
    "stop": StopForm,
    "template": TemplateForm,
}
_LONGEST_PK = 17  # Digits. A longer number could overflow the database's integers.


def row_with_pk(model: Any, pk: object) -> Any:
    """None unless there is such a row. `pk` may be any text from a request."""
    text = str(pk)
    is_pk = text.isdecimal() and len(text) <= _LONGEST_PK
    return model.objects.filter(pk=text).first() if is_pk else None


def _decisions(**options: Any) -> Grid:
    return Grid(
        ["Decision", "Utilities, lowest level first"],
        lambda rows: [{"name": name, "utilities": read_numbers(text)} for name, text in rows],
        lambda decisions: [[each["name"], as_line(each["utilities"])] for each in decisions],
        **options,
    )


def _input_for(row: models.Model, column: "models.Field[Any, Any]") -> forms.Field:
    """For a column that holds long text, a list or a nested value."""
    texts: dict[str, Any] = {
        "label": str(column.verbose_name).capitalize(),
        "help_text": column.help_text,
    }
    match row, column.name:
        case Target(), "hypothesis":
            return Text(widget=forms.TextInput({"size": 34}), **texts)
        case _ if isinstance(column, models.TextField):
            return Text(required=not column.blank, widget=text_box(4), **texts)
        case _, name if name in _NESTED:
            return Nested(_NESTED[name], **texts)
        case TaskModel(), "features":
            return Grid.of_pairs("Feature", "Values, one a line", lists=True, **texts)
        case Task(), "features":
            return Grid.of_pairs("Feature", "Value", **texts)
        case Observable(), "parents":
            return Lines(label="Skills", help_text="Ids, one a line; also any context variable's.")
        case _, "claims":
            return Grid.of_pairs("Level", "Can do", **texts)
        case _, "enemies" | "together":
            return Grid.of_texts("A group of task ids, one a line", lists=True, **texts)
        case _, "decisions":
            return _decisions(**texts)
        case _, "values":
            return Numbers(**texts)
    return Lines(**texts)


class RowForm(EditForm):
    # Problems with the bank as a whole, found after a first attempt to save was rolled back.
    refusals: list[str] = []

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for column in self.instance._meta.get_fields():
            if column.name in self.fields and isinstance(
                column, models.TextField | models.JSONField
            ):
                self.fields[column.name] = _input_for(self.instance, column)

    def clean_key(self) -> str:
        return " ".join(self.cleaned_data["key"].split())

    def clean_template(self) -> Any:
        return TemplateForm.merged(self.instance.template, self.cleaned_data["template"])

    def clean(self) -> dict[str, Any] | None:
        for name, field in self.fields.items():
            # What was not touched stays exactly as stored, such as an empty list of parents.
            untouched = name in self.cleaned_data and name not in self.changed_data
            if untouched and isinstance(field, Text | Grid | Nested):
                self.cleaned_data[name] = getattr(self.instance, name)
        if self.refusals:
            raise ValidationError(self.refusals)
        return super().clean()


class TaskForm(RowForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        """Offer only the task models and evidence models of the task's own bank."""
        super().__init__(*args, **options)
        pk = self.instance.bank_id or self.data.get("bank") or self.initial.get("bank")
        bank = row_with_pk(ItemBank, pk)
        for name in self.fields.keys() & {"task_model", "evidence_model"}:
            field: Any = self.fields[name]
            field.queryset = field.queryset.filter(bank=bank)


class BankForm(RowForm):
    proficiency_model = forms.ModelChoiceField(
        ProficiencyModel.objects, required=False, empty_label="A new one, for this bank"
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk and "proficiency_model" in self.fields:
            self.fields["proficiency_model"].disabled = True  # Its tasks name that model's skills.

    def clean_key(self) -> str:
        if Release.objects.filter(bank_key=(key := super().clean_key())).exists():
            raise ValidationError("Releases of another bank have this id.")
        return key

    def save(self, commit: bool = True) -> ItemBank:
        if not self.cleaned_data["proficiency_model"]:
            self.instance.proficiency_model = ProficiencyModel.objects.create(
                name=str(self.instance)
            )
        return super().save(commit)


class ImageForm(RowForm):
    upload = forms.FileField(label="Image", help_text="PNG, JPEG, GIF, WebP or SVG.")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["upload"].required = not self.instance.pk

    def clean(self) -> dict[str, Any] | None:
        if upload := self.cleaned_data.get("upload"):
            self.cleaned_data["name"] = self.cleaned_data.get("name") or upload.name
            try:
                self.file = image_file(upload.read())
            except BadInput as error:
                self.add_error("upload", str(error))
        return super().clean()

    def save(self, commit: bool = True) -> Image:
        if self.cleaned_data["upload"]:
            self.file.save()
            self.instance.file = self.file
        return super().save(commit)
