from django.db import models

from itembank.models.banks import ItemBank


class ShippedCourse(models.Model):
    """The maths course as it was last installed or updated. There is at most one."""

    # Null once the school has deleted it.
    bank = models.OneToOneField(ItemBank, models.SET_NULL, null=True, related_name="shipped")
    version = models.CharField(max_length=64)  # A digest of its files.
    # Compressed JSON. What differs from this in the bank is the school's own work.
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.version
