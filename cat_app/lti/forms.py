from typing import Any

from django import forms
from django.utils.translation import gettext as _

from cat_app.classes.roles import releases_for
from cat_app.lti.models import Activity, Choice

_GRADE_HELP = "Pupils get different questions, so a count of right answers would not be fair."


class ChoiceForm(forms.ModelForm):
    class Meta:
        model = Choice
        fields = ["release", "grading"]
        labels = {"release": "Test"}
        help_texts = {"grading": _GRADE_HELP}

    def __init__(self, *args: Any, user: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        field: Any = self.fields["release"]
        offered = releases_for(user).filter(marked_elsewhere=False)
        self.releases, field.empty_label = offered.current(), None
        # Learning may have made a newer release since the form was shown.
        field.queryset = offered.assignable() if self.is_bound else self.releases


class GradingForm(forms.ModelForm):
    class Meta:
        model = Activity
        fields = ["grading"]
        labels = {"grading": "What to send"}
        help_texts = {"grading": _GRADE_HELP}

    def clean_grading(self) -> str:
        grading: str = self.cleaned_data["grading"]
        if not self.instance.can_grade_by(grading):
            raise forms.ValidationError(
                _(
                    "Pupils have already started this test from their records, so it would not "
                    "give a fair grade for mastery. Add a new link for that."
                )
            )
        return grading
