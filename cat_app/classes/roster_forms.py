"""Pasting or uploading a roster, and looking at its names before any is stored."""

from base64 import b64decode, b64encode
from hashlib import sha256
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cat_app.classes.forms import course_field
from cat_app.classes.models import SchoolClass
from cat_app.classes.registers import TOP_ROWS, Layout, Register, refuse_other_details
from cat_app.classes.roles import current_classes_of
from cat_app.classes.rosters import check_names
from itembank.courses.installing import installed_maths
from itembank.formats.tables.workbooks import is_workbook
from itembank.formats.text import CODE_PAGES, WESTERN, decode, needs_code_page
from itembank.problems import BadInput

_LARGEST_MB = 5  # In base64 it must still fit in a form, which may hold 10.
_EXAMPLES, _LONGEST_LABEL = 3, 60


class RosterForm(forms.Form):
    names = forms.CharField(
        label=gettext_lazy("Pupils’ names"),
        required=False,
        strip=False,  # A tab at the start is an empty cell.
        widget=forms.Textarea({"rows": 8}),
        help_text=gettext_lazy(
            "Put one on each line, or paste a whole register. You will check the names next."
        ),
    )
    roster = forms.FileField(
        label=gettext_lazy("Or upload a roster"),
        required=False,
        help_text=gettext_lazy("It may be a spreadsheet or a CSV file."),
    )
    # Between pages the file waits in the browser, so that its other columns are never stored.
    uploaded = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, request: HttpRequest) -> None:
        posted = request.POST.copy() if request.method == "POST" else None
        super().__init__(posted, request.FILES or None)
        self.posted: Any = posted
        self.preview: Preview | None = None

    def clean(self) -> None:
        pasted, file = self.cleaned_data.get("names", ""), self.cleaned_data.get("roster")
        if file and file.size > _LARGEST_MB * 2**20:
            text = _("A roster may be at most %(size)s MB. Paste its names instead.")
            self.add_error("roster", text % {"size": _LARGEST_MB})
        elif file and pasted.strip():
            self.add_error("roster", _("Paste the names or upload them, but not both at once."))
        elif data := self._roster(file, pasted):
            self.preview = Preview(data, self.posted)

    def _roster(self, file: Any, pasted: str) -> bytes:
        if pasted.strip():
            self.posted["uploaded"] = ""
            return "\n".join(pasted.splitlines()).encode()
        if file:
            self.posted["uploaded"] = b64encode(file.read()).decode()
        try:
            return b64decode(self.posted.get("uploaded", ""))
        except ValueError:
            raise forms.ValidationError(_("Please upload the roster again.")) from None

    def confirmed_names(self) -> list[str] | None:
        """None until the form is valid, and the teacher has seen exactly these names."""
        if not self.is_valid():
            return None
        if not (preview := self.preview):
            return []
        is_confirmed = not preview.problems and self.data.get("confirm") == preview.digest
        return preview.names if is_confirmed else None


class NewClassForm(RosterForm):
    name = SchoolClass._meta.get_field("name").formfield(label=gettext_lazy("Name of the class"))
    course = course_field(required=False, empty_label=gettext_lazy("Choose it later"))
    stage = SchoolClass._meta.get_field("stage").formfield()
    field_order = ["name", "course", "stage"]

    def __init__(self, request: HttpRequest) -> None:
        """Only the maths course is ever chosen for them, since practice shows a bank's answers."""
        super().__init__(request)
        others = current_classes_of(request.user).filter(course__isnull=False, course__shipped=None)
        if not self.is_bound and not others.exists():
            self.initial["course"] = installed_maths()


class AddPupilsForm(RosterForm):
    other_class = forms.ModelChoiceField(
        SchoolClass.objects.none(),
        label=gettext_lazy("Or bring in another of your classes"),
        required=False,
        help_text=gettext_lazy("Its pupils keep their codes and stay in that class too."),
    )

    def __init__(self, request: HttpRequest, school_class: SchoolClass) -> None:
        super().__init__(request)
        others = (
            current_classes_of(request.user).filter(simulated=False).exclude(pk=school_class.pk)
        )
        self.fields["other_class"].queryset = others  # type: ignore[attr-defined]


class Preview(forms.Form):
    """The names that a roster gives, and the menus that say how it is read.

    It is only drawn: a choice that is missing, or was made for another roster, becomes our guess.
    """

    read_from = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: bytes, posted: Any) -> None:
        super().__init__()
        self.names: list[str] = []
        self.problems: list[str] = []
        self.initial["read_from"] = sha256(data).hexdigest()
        self.chosen = posted if posted.get("read_from") == self.initial["read_from"] else {}
        self.is_legacy = not is_workbook(data) and needs_code_page(data)
        try:
            register = Register(self._in_unicode(data) if self.is_legacy else data)
            self.names = register.names(self._layout(register))
            if not self.names:
                raise BadInput(_("No names were found."))
            refuse_other_details(self.names)
            check_names(self.names)
        except BadInput as error:
            self.problems = str(error).splitlines()

    @property
    def digest(self) -> str:
        return sha256("\n".join(self.names).encode()).hexdigest()

    def _in_unicode(self, data: bytes) -> bytes:
        hint = _("This file is not Unicode. If any letter is wrong, choose the file’s language.")
        code_page = self._menu("code_page", _("Read the file as"), CODE_PAGES, WESTERN, hint)
        try:
            return decode(data, code_page).encode()
        except BadInput:
            raise BadInput(_("The file cannot be read in that way. Choose its language.")) from None

    def _layout(self, register: Register) -> Layout:
        guess = register.guess()
        rows = {str(number): _label(number, cells) for number, cells in register.rows[:TOP_ROWS]}
        first_row = int(self._menu("first_row", _("The first pupil"), rows, str(guess.first_row)))
        rows = {str(number): _label(number, cells) for number, cells in register.rows[-TOP_ROWS:]}
        last_row = int(self._menu("last_row", _("The last pupil"), rows, str(guess.last_row)))
        filled = {
            at: [*filter(None, register.column(at, first_row))] for at in range(register.width)
        }
        columns = {
            str(at): _label(at + 1, cells[:_EXAMPLES]) for at, cells in filled.items() if cells
        }
        first, second, *_others = [*map(str, guess.columns), "", ""]
        if len(columns) > 1:
            first = self._menu("name_column", _("Column of names, or first names"), columns, first)
            others = {"": _("None")} | columns
            second = self._menu("surname_column", _("Column of surnames"), others, second)
        chosen = tuple(int(at) for at in dict.fromkeys([first, second]) if at)
        return Layout(first_row, chosen, last_row)

    def _menu(
        self, name: str, label: str, choices: dict[str, str], guess: str, hint: str = ""
    ) -> str:
        """Add a menu, and return what is chosen in it."""
        self.fields[name] = forms.ChoiceField(
            label=label, choices=list(choices.items()), help_text=hint, required=False
        )
        self.initial[name] = self.chosen[name] if self.chosen.get(name) in choices else guess
        return str(self.initial[name])


def _label(number: int, cells: list[str]) -> str:
    return Truncator(f"{number}: {' · '.join(filter(None, cells))}").chars(_LONGEST_LABEL)
