"""The preview of a new school year, with a small form for each class."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cat_app.classes.models import NAME_LENGTH
from cat_app.classes.rosters import tidy_name
from cat_app.department.new_year import Proposal

MOVE, ARCHIVE, LEAVE = "move", "archive", "leave"
_ACTIONS = {
    MOVE: gettext_lazy("Move up"),
    ARCHIVE: gettext_lazy("Only archive"),
    LEAVE: gettext_lazy("Leave as it is"),
}


class MoveForm(forms.Form):
    """A class that was made after the page was opened sends nothing, and is left as it is."""

    action = forms.ChoiceField(required=False)
    name = forms.CharField(max_length=NAME_LENGTH, required=False)

    def __init__(self, data: Any, proposal: Proposal) -> None:
        actions = [each for each in _ACTIONS if each != MOVE or proposal.may_move]
        initial = {"action": LEAVE if proposal.has_just_moved else actions[0]}
        prefix = str(proposal.school_class.pk)
        super().__init__(data, prefix=prefix, initial=initial | {"name": proposal.name})
        self.proposal = proposal
        action: Any = self.fields["action"]
        action.choices = [(each, _ACTIONS[each]) for each in actions]

    def clean(self) -> None:
        """The name is None unless the class moves up."""
        name = tidy_name(self.cleaned_data.get("name", ""))
        is_moving = self.cleaned_data.get("action") == MOVE
        self.cleaned_data["name"] = name if is_moving else None
        if is_moving and not name and not self.has_error("name"):
            self.add_error("name", _("Give next year’s class a name."))
