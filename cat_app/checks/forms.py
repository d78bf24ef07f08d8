"""What a teacher has ticked on the course map, and for whom."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cat_app.checks.audiences import Audience, reteach_group
from cat_app.classes.models import SchoolClass
from cat_app.classes.roles import current_classes_of
from cat_app.reports.overview import divisions
from itembank.releases.opening import OpenRelease
from itembank.releases.outlines import Outline, askable, outline_check

_STALE = gettext_lazy(
    "The class or its course has changed since you opened this page. Check what is ticked, and try "
    "again."
)


def _ticks(coerce: Callable[[Any], Any] = str) -> forms.TypedMultipleChoiceField:
    return forms.TypedMultipleChoiceField(
        coerce=coerce, required=False, error_messages={"invalid_choice": _STALE}
    )


class TicksForm(forms.Form):
    """With no pupils ticked and no reteach group, it is for the whole of each class."""

    course = forms.IntegerField(required=False)  # Another course's skills may have the same ids.
    skills = _ticks()
    strands = _ticks()
    pupils = _ticks(int)
    classes = _ticks(int)
    reteach = forms.BooleanField(required=False)

    def __init__(self, data: Any, user: Any, school_class: SchoolClass, whole: OpenRelease) -> None:
        super().__init__(data)
        self.school_class, self.whole = school_class, whole
        others = current_classes_of(user).filter(course=school_class.course_id)
        self.other_classes = list(others.exclude(pk=school_class.pk))
        self._strands = {f"strand:{id}": members for id, _label, members in divisions(whole.course)}
        choices = {
            "skills": whole.course.place,
            "strands": self._strands,
            "pupils": school_class.examinees.values_list("pk", flat=True),
            "classes": [each.pk for each in self.other_classes],
        }
        for name, values in choices.items():
            self.fields[name].choices = [(each, each) for each in values]  # type: ignore[attr-defined]
        self.full_clean()

    def clean(self) -> None:
        if self.cleaned_data.get("course") not in (None, self.school_class.course_id):
            self.cleaned_data = {}
            raise forms.ValidationError(_STALE)

    @cached_property
    def ticked(self) -> list[str]:
        """The skills, with those of ticked strands, in the order of teaching."""
        said, skills = self.cleaned_data, self.whole.course.skills
        ticked = {skills[at].id for id in said.get("strands", []) for at in self._strands[id]}
        ticked.update(said.get("skills", []))
        return [each.id for each in skills if each.id in ticked]

    @cached_property
    def strands_touched(self) -> set[str]:
        """Those with a ticked skill."""
        places = {self.whole.course.place[id] for id in self.ticked}
        return {id for id, _label, own in divisions(self.whole.course) if places.intersection(own)}

    @cached_property
    def without_questions(self) -> list[str]:
        tested = askable(self.whole)
        return [self.whole.skills[id].label for id in self.ticked if id not in tested]

    @cached_property
    def outline(self) -> Outline | None:
        """None unless a ticked skill has questions."""
        can_be_asked = len(self.ticked) > len(self.without_questions)
        return outline_check(self.whole, self.ticked) if can_be_asked else None

    @cached_property
    def audiences(self) -> list[Audience]:
        """A class whose reteach group is empty has none."""
        said, audiences = self.cleaned_data, []
        others = [each for each in self.other_classes if each.pk in said.get("classes", [])]
        for each in (self.school_class, *others):
            chosen = frozenset(said.get("pupils", []) if each == self.school_class else [])
            if said.get("reteach"):
                chosen |= reteach_group(each, self.ticked)
            if chosen or not said.get("reteach"):
                audiences.append(Audience(each, chosen or None))
        return audiences

    @property
    def problem(self) -> str:
        """Why nothing can be done with these ticks, if so."""
        if self.errors:
            return str(_STALE)
        if not self.ticked:
            return _("Tick at least one skill.")
        if not self.audiences:
            return _("Nobody’s record shows a gap in these skills, so there is no reteach group.")
        return ""

    @property
    def values(self) -> list[tuple[str, Any]]:
        """To carry the ticks to another page."""
        said = self.cleaned_data
        return [
            ("course", self.school_class.course_id),
            *(("skills", id) for id in self.ticked),
            *((name, pk) for name in ("pupils", "classes") for pk in said.get(name, [])),
            *([("reteach", "on")] if said.get("reteach") else []),
        ]
