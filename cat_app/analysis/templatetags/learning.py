from math import exp

from django import template

from cat_app.analysis.learning.summary import Summary
from itembank.models import ItemBank

register = template.Library()


@register.simple_tag
def learning_summary(bank: ItemBank) -> Summary:
    return Summary(bank)


@register.filter
def as_chance(log_likelihood: float) -> str:
    return f"{exp(log_likelihood):.1%}"
