from django.urls import reverse

from cat_app.classes.rosters import make_class
from tests.cat_app.school import text

IN_ORDER = [
    *("7b", "10a", "Ann Z", "Anna", "de Vries", "émile", "Łucja", "Mo", "Øystein"),
    *("Pupil 2", "pupil 9", "Pupil 10", "Zoë", "Єва", "Іван", "Яна"),
]


def test_pupils_and_classes_are_listed_as_people_expect(teacher):
    for name in reversed(IN_ORDER):
        make_class(name, teacher.user)
    page = teacher.get(reverse("classes"))
    assert [each.name for each in page.context["classes"]] == IN_ORDER
    made = make_class("Class", teacher.user, sorted(IN_ORDER))
    assert [each.name for each in made.examinees.all()] == IN_ORDER
    teacher.post(
        reverse("pupil_settings", args=[made.examinees.last().pk]), {"name": "1", "extra_time": 0}
    )
    page = text(teacher.get(reverse("cards", args=[made.pk])))
    assert page.index("<strong>1</strong>") < page.index("<strong>7b</strong>")
