from functools import cached_property

from django import template

from cat_app.course.job import under_way
from itembank.courses.installing import has_update, installed_maths
from itembank.models import ShippedCourse

register = template.Library()


class Maths:
    """How the course stands here. Each query is made only if the template asks."""

    bank = cached_property(lambda self: installed_maths())
    has_update = staticmethod(has_update)

    def is_being_prepared(self) -> bool:
        return under_way().exists()

    def was_never_installed(self) -> bool:
        return not ShippedCourse.objects.exists()


@register.simple_tag
def maths_course() -> Maths:
    return Maths()
