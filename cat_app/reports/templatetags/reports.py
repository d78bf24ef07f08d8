from django import template

from cat_app.reports.wording import percent, signed

register = template.Library()
register.filter("percent", percent)
register.filter("signed", signed)


@register.filter
def short(number: float) -> str:
    """With no trailing zeros, as an author writes a stage."""
    return f"{number:g}"
