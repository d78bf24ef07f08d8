from django import template

from cat_app.demo.models import Demo
from cat_app.demo.term import is_under_way

register = template.Library()


@register.simple_tag
def demo_is_installed() -> bool:
    return Demo.objects.exists()


@register.simple_tag
def demo_is_under_way() -> bool:
    return is_under_way()
