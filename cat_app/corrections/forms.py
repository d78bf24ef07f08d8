"""The form in which an author says what a published task's marking should have been."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.html import escape
from django.utils.text import capfirst

from cat_app.corrections.edits import (
    SETTINGS,
    Edit,
    Rekeying,
    Void,
    Voiding,
    Wording,
    asks_the_same,
    changed_settings,
    editable,
    wording_of,
)
from itembank.admin.fields import Text, text_box
from itembank.admin.schema_inputs import inputs_of
from itembank.authoring.comparing import Change, question_changes
from itembank.bank.compiler import CompiledTask, Part
from itembank.formats.sheets.questions import question_cells, question_from
from itembank.problems import BadInput
from itembank.questions.base import GUIDANCE, Question
from itembank.questions.expression import Expression

_HELP = {
    "also_right": "One on each line. Delete a line to take back an answer that was accepted.",
    **dict.fromkeys(["simplest_form", "case_sensitive", "any_order"], "Yes or no."),
}
_TALL = ("key", "also_right", "choices", "gap_marking", *GUIDANCE)


class CorrectionForm(forms.Form):
    """The key is typed as in the spreadsheet: an option's letter or text, or the answer."""

    action = forms.ChoiceField(
        label="What to do",
        choices=[
            ("rekey", "Correct the key"),
            ("void", "Void the task, so that it counts for nobody"),
        ],
        widget=forms.RadioSelect,
        initial="rekey",
    )

    def __init__(
        self,
        data: Any,
        task: CompiledTask,
        copies: Mapping[str, CompiledTask],
        keys: Mapping[str, str],
    ) -> None:
        """`copies` are all that the correction could reach, each by its name.

        `keys` are offered in place of the published ones, by part.
        """
        super().__init__(data)
        self.task = task
        self.parts = [part for part in task.parts if part.spec.question]
        self.cells = [question_cells(editable(part.question)) for part in self.parts]
        self.columns: dict[str, tuple[int, str]] = {}
        for at, (part, cells) in enumerate(zip(self.parts, self.cells, strict=True)):
            for column in _columns(part.question, cells):
                field = self.fields[f"{at}-{column}"] = _field(column, cells)
                field.label = f"{part.id}: " * (len(task.parts) > 1) + str(field.label)
                self.columns[f"{at}-{column}"] = (at, column)
            if keys.get(part.id):
                self.initial[f"{at}-key"] = keys[part.id]
        self.wordings = _other_wordings(self.parts, copies)
        if self.wordings:
            self.fields["reworded"] = forms.TypedMultipleChoiceField(
                label="These are worded differently. Tick any that has the same fault",
                choices=[
                    (at, f"{' '.join(wording).strip()} ({', '.join(names)})")
                    for at, (wording, names) in enumerate(self.wordings.items())
                ],
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        self.fields["note"] = note_field()

    def clean(self) -> None:
        self.edits: dict[str, dict[str, Edit]] = {}
        self.voids: dict[str, Void] = {}
        wordings = [list(self.wordings)[at] for at in self.cleaned_data.get("reworded", [])]
        if self.cleaned_data.get("action") != "rekey":
            self.voids[self.task.id] = Voiding(self.task, wordings)
            return
        if not self.parts:
            raise forms.ValidationError("This task is marked elsewhere, so it has no key here.")
        for name, (at, column) in self.columns.items():
            self.cells[at][column] = self.cleaned_data.get(name, "")
        for at, (part, cells) in enumerate(zip(self.parts, self.cells, strict=True)):
            if settings := self._entered_settings(at, editable(part.question), cells):
                edits = self.edits.setdefault(self.task.id, {})
                edits[part.id] = Rekeying(part, settings, wordings)
        if not self.edits and not self.errors:
            raise forms.ValidationError(
                "Nothing is changed. If the fault is in another release, choose that one above."
            )

    def _entered_settings(
        self, at: int, before: Question, cells: Mapping[str, str]
    ) -> dict[str, Any]:
        try:
            after = question_from({column: text for column, text in cells.items() if text})
        except BadInput as error:
            for problem in error.problems:
                name = "-".join(map(str, (at, *problem.path)))
                self.add_error(name if name in self.fields else None, capfirst(problem.message))
            return {}
        if not after or question_changes(before, after) & (Change.OFFER | Change.ORDER):
            raise forms.ValidationError(
                "Only the key can change. To offer other options, void the task."
            )
        return changed_settings(before, after)


def note_field() -> forms.Field:
    return Text(label="Why", max_length=500, help_text="Teachers see this on the reports.")


def _columns(question: Question, cells: Mapping[str, str]) -> list[str]:
    rearranged = {"ordering": "option_", "matching": "match_"}.get(question.type)
    columns = [column for column in cells if rearranged and column.startswith(rearranged)]
    own = [name for name in SETTINGS if name in type(question).model_fields]
    return columns + [name for name in own if not (rearranged and name == "key")]


def _field(column: str, cells: Mapping[str, str]) -> forms.Field:
    label = column.replace("_", " ").capitalize()
    shared: dict[str, Any] = {"label": label, "required": False, "initial": cells.get(column)}
    if column == "form":
        [menu] = (each.form_field() for each in inputs_of(Expression) if each.key == column)
        menu.initial = cells.get(column)
        return menu
    options = [f"{c[7:].upper()}: {text}" for c, text in cells.items() if c.startswith("option_")]
    help_text = _HELP.get(column, "")
    if column == "key" and options:
        help_text = escape(f"The letter of each right option. {'; '.join(options)}")
    is_short = column in SETTINGS and column not in _TALL
    return Text(widget=forms.TextInput if is_short else text_box(2), help_text=help_text, **shared)


def _other_wordings(
    parts: list[Part], copies: Mapping[str, CompiledTask]
) -> dict[Wording, list[str]]:
    """Each with the names of the copies that have it. Only a person can tell a mended typo from
    another question.
    """
    found, by_id = defaultdict(list), {part.id: part for part in parts}
    for name, copy in copies.items():
        for other in copy.parts:
            if (part := by_id.get(other.id)) and other.spec.question:
                wording = wording_of(other)
                if wording != wording_of(part) and asks_the_same(part, other, [wording]):
                    found[wording].append(name)
    return dict(found)
