from django.conf import settings
from django.db import models

from itembank.models import ItemBank, Release


class Demo(models.Model):
    """What the demo installed, so that removing it takes nothing else. There is at most one."""

    teacher = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    banks = models.ManyToManyField(ItemBank, related_name="+")
    visitors_test = models.ForeignKey(Release, models.PROTECT, related_name="+")  # The small one.
    # In the maths course. Null until that is installed, and the simulated term begins.
    placement = models.ForeignKey(Release, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return "The demo"
