"""The rows that authors edit, and the releases made from them."""

from itembank.models.assessments import Assessment, Constraint, Target
from itembank.models.banks import Image, ImageFile, ItemBank, Proficiency, ProficiencyModel
from itembank.models.faults import TaskFault
from itembank.models.learning import Learning, LearningStep
from itembank.models.releases import Release, ReleaseContent
from itembank.models.shipped import ShippedCourse
from itembank.models.submissions import Submission
from itembank.models.tasks import EvidenceModel, Local, Observable, Task, TaskModel
from itembank.models.uploads import Upload

__all__ = [
    "Assessment",
    "Constraint",
    "EvidenceModel",
    "Image",
    "ImageFile",
    "ItemBank",
    "Learning",
    "LearningStep",
    "Local",
    "Observable",
    "Proficiency",
    "ProficiencyModel",
    "Release",
    "ReleaseContent",
    "ShippedCourse",
    "Submission",
    "Target",
    "Task",
    "TaskFault",
    "TaskModel",
    "Upload",
]
