from django import template

from cat_app.delivery.lookups import Lookup
from cat_app.demo.models import Demo

register = template.Library()
_DEMO = Lookup(lambda: Demo.objects.values_list("pk"))  # Every examinee opens the home page.


@register.simple_tag
def demo_is_installed() -> bool:
    return bool(_DEMO.rows())
