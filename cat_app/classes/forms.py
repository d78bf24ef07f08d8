from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.classes.roles import is_teacher, releases_for
from itembank.forms.stale import EditForm


class ClassForm(EditForm):
    colleague = forms.CharField(
        label="Share with a colleague",
        required=False,
        help_text="Their username. They will be able to do all that you can with this class.",
    )

    class Meta:
        model = SchoolClass
        fields = ["name", "stage"]

    def clean_colleague(self) -> User | None:
        if not (username := self.cleaned_data["colleague"]):
            return None
        colleague = User.objects.filter(username__iexact=username).first()
        if not colleague or not is_teacher(colleague):
            raise forms.ValidationError("No teacher has that username.")
        return colleague


class ExamineeForm(EditForm):
    class Meta:
        model = Examinee
        fields = ["name", "extra_time", "no_time_limit"]


class MinuteField(forms.DateTimeField):
    """Its input has no seconds, so a stored time that has them is not thereby changed."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def has_changed(self, initial: Any, data: Any) -> bool:
        shown = initial and initial.replace(second=0, microsecond=0)
        return super().has_changed(shown, data) and super().has_changed(initial, data)


class AssignmentForm(EditForm):
    class Meta:
        model = Assignment
        fields = [
            "release",
            "name",
            "opens",
            "closes",
            "time_limit",
            "attempts_allowed",
            "feedback",
        ]
        labels = {"release": "Test"}
        field_classes = dict.fromkeys(["opens", "closes"], MinuteField)

    def __init__(self, *args: Any, user: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name in ("opens", "closes"):
            self.fields[name].help_text += f" Times are {settings.TIME_ZONE.replace('_', ' ')}."
        if self.instance.pk:
            del self.fields["release"]  # Results must stay with the test that gave them.
            return
        field: Any = self.fields["release"]
        field.queryset = self.releases = releases_for(user).current()
        # With a test already selected, a hasty click could assign the wrong one.
        field.empty_label = "Choose…" if field.queryset.count() > 1 else None
        if self.is_bound:  # Learning may have replaced the release since the page was opened.
            field.queryset = releases_for(user).assignable()

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("name") in self.instance.names_of_others():
            self.add_error("name", _("This class already has a test with that name."))
        opens, closes = self.cleaned_data.get("opens"), self.cleaned_data.get("closes")
        # Closing a test by hand before it has opened makes the two equal.
        if opens and closes and closes <= opens and {"opens", "closes"} & {*self.changed_data}:
            self.add_error("closes", "It must close after it opens.")
        elif closes and not self.instance.pk and closes <= timezone.now():
            self.add_error("closes", "That time has passed.")
        for name, when in (("opens", opens), ("closes", closes)):
            if when and abs(when.year - timezone.now().year) > 50:
                self.add_error(name, "Check the year.")


class JoinForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["first_name", "last_name", "username"]
        help_texts = {"username": "What you will sign in with. Letters and digits, without spaces."}
