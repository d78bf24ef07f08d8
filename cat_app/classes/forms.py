from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cat_app.classes.models import Assignment, Examinee, Purpose, SchoolClass
from cat_app.classes.roles import is_teacher, releases_for
from itembank.courses.installing import installed_maths
from itembank.forms.stale import EditForm
from itembank.releases.whole_course import courses


class ClassForm(EditForm):
    colleague = forms.CharField(
        label="Share with a colleague",
        required=False,
        help_text="Their username. They will be able to do all that you can with this class.",
    )

    class Meta:
        model = SchoolClass
        fields = ["name", "year", "stage"]

    def clean_colleague(self) -> User | None:
        if not (username := self.cleaned_data["colleague"]):
            return None
        colleague = User.objects.filter(username__iexact=username).first()
        if not colleague or not is_teacher(colleague):
            raise forms.ValidationError("No teacher has that username.")
        return colleague


class _CourseField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return _with_caution(obj) if hasattr(obj, "shipped") else str(obj)


def _with_caution(name: object) -> str:
    return _("{name} (model-written, and not yet tried on real pupils)").format(name=name)


def course_field(**options: Any) -> forms.ModelChoiceField:
    return _CourseField(
        courses().select_related("shipped").defer("shipped__content").order_by("name", "key"),
        label=gettext_lazy("Course"),
        help_text=gettext_lazy(
            "All that a pupil answers in it feeds one record. Choosing it turns practice on, in "
            "which pupils see its questions with their answers. You can turn that off."
        ),
        **options,
    )


class CourseForm(forms.Form):
    course = course_field(empty_label=gettext_lazy("Choose…"))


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
            "fresh_start",
        ]
        labels = {"release": "Test"}
        field_classes = dict.fromkeys(["opens", "closes"], MinuteField)

    def __init__(self, *args: Any, user: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name in ("opens", "closes"):
            self.fields[name].help_text += f" Times are {settings.TIME_ZONE.replace('_', ' ')}."
        if self.instance.pk:
            del self.fields["release"]  # Results must stay with the test that gave them.
            if self.instance.purpose == Purpose.WORKSHEET:  # The rest concern pupils' screens.
                self.fields = {name: self.fields[name] for name in ("name", "as_shown")}
            elif self.instance.release.is_fixed_form:  # It never starts from the record.
                del self.fields["fresh_start"]
            return
        field: Any = self.fields["release"]
        field.queryset = self.releases = releases_for(user).current()
        maths = installed_maths()
        field.label_from_instance = lambda each: (
            _with_caution(each) if maths and each.bank_id == maths.pk else str(each)
        )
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
