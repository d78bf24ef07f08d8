"""Authoring, in the Django admin."""

from itembank.admin import assessments, banks, tasks

__all__ = ["assessments", "banks", "tasks"]
