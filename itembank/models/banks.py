"""Item banks, the proficiency models that they measure, and their images."""

from django.db import models

from itembank import limits
from itembank.models.fields import Listed, VariableRow, name_field, values_field


class ProficiencyModel(models.Model):
    name = models.CharField(max_length=limits.NAME_LENGTH)

    def __str__(self) -> str:
        return self.name


class Proficiency(VariableRow):
    model = models.ForeignKey(ProficiencyModel, models.CASCADE, related_name="proficiencies")
    stage = models.FloatField(
        null=True, blank=True, help_text="When it is taught, such as the school year or chapter."
    )
    standard = name_field("Its code in a curriculum, such as 5.NF.A.1.")
    part_of = name_field("The id of the broader skill that this belongs to.")
    requires = values_field("Skills without which nobody masters this one. Ids, one a line.")
    usually_requires = values_field("Skills without which few master it. Ids, one a line.")
    lesson = models.TextField(blank=True, help_text="Shown in tutoring. Markdown, with $TeX$.")
    rates = values_field(
        "Chances from 0 to 1: one for everyone, or two, for pupils far below this skill and for "
        "those well past it. An empty one has its usual value. Calibrating a history sets them."
    )

    class Meta(VariableRow.Meta):
        verbose_name = "skill"
        constraints = [models.UniqueConstraint(fields=["model", "key"], name="one_skill_per_id")]

    @property
    def depends_on(self) -> list[str]:
        lists = (self.parents, [self.part_of], self.requires, self.usually_requires)
        return [id for ids in lists for id in ids or [] if id]


class ItemBank(models.Model):
    key = models.CharField("id", max_length=limits.ID_LENGTH, unique=True)
    name = name_field()
    proficiency_model = models.ForeignKey(ProficiencyModel, models.PROTECT, related_name="banks")

    class Meta:
        ordering = ["key"]

    def __str__(self) -> str:
        return self.name or self.key


class ImageFile(models.Model):
    """Keyed by a hash of its data and never changed, so a release can always refer to it."""

    digest = models.CharField(max_length=64, primary_key=True)
    content_type = models.CharField(max_length=40)
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.digest


class Image(Listed):
    bank = models.ForeignKey(ItemBank, models.CASCADE, related_name="images")
    name = name_field("Write ![what it shows](name) in a task. Leave empty for the file's name.")
    file = models.ForeignKey(ImageFile, models.PROTECT, related_name="+")

    class Meta(Listed.Meta):
        constraints = [models.UniqueConstraint(fields=["bank", "name"], name="one_image_per_name")]

    def __str__(self) -> str:
        return self.name
