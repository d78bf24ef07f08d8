"""The parents' pages of a whole class, from one test."""

import re

from django.urls import reverse

from tests.cat_app.school import IN_ORDER, Pupil, assigned, published, sums, text


def test_each_pupil_with_a_result_has_their_own_letter_and_the_rest_are_named(teacher):
    assignment = assigned(teacher, published(sums(**IN_ORDER)), pupils=3)
    strong = Pupil(assignment, 1).start().finish()
    weak = Pupil(assignment, 2).start().finish(lambda task: False)
    address = reverse("test_for_parents", args=[assignment.pk])
    assert address in text(teacher.get(reverse("results", args=[assignment.pk])))
    page = text(teacher.get(address))
    assert "and so no sheet: Pupil 3." in page
    letters = re.findall(r"Sums</p></header> (.*?)</article>", page)
    for pupil, letter in zip((strong, weak), letters, strict=True):
        assert letter in text(teacher.get(reverse("for_parents", args=[pupil.attempt.pk])))
    assert "going well" in letters[0] and "work on next" in letters[1]
