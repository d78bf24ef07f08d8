"""Marks from paper, chosen on the page in a grid of pupils by questions."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from cat_app.classes.models import Assignment, Examinee
from cat_app.marking.paper import marks_entered
from cat_app.marking.paper_sheets import Marks
from itembank.problems import BadInput
from itembank.releases.opening import open_release
from itembank.releases.printing import paper_marks, printed_tasks

_MOST_CELLS = 1_500  # Beyond this a spreadsheet is easier, and the page would be slow.


@dataclass(frozen=True)
class Column:
    id: str  # Its heading in the sheet.
    label: str  # The question's number on paper.
    states: dict[str, str]  # By what the key says to enter.

    def field(self, pupil: Examinee) -> str:
        return f"{pupil.pk}:{self.id}"


class Grid:
    def __init__(self, assignment: Assignment, posted: Mapping[str, str]) -> None:
        self._assignment, self._posted = assignment, posted
        self.pupils, self.columns = list(assignment.pupils()), list[Column]()
        release = open_release(assignment.release_id)
        for id in printed_tasks(release) if assignment.release.is_fixed_form else ():
            task, number = release.tasks[id], release.number_on_paper(id)
            for at, part in enumerate(task.parts, 1):
                label = f"{number}.{at}" if len(task.parts) > 1 else str(number)
                self.columns.append(Column(task.column(part), label, paper_marks(part)))

    @property
    def is_offered(self) -> bool:
        return 0 < len(self.pupils) * len(self.columns) <= _MOST_CELLS

    @property
    def rows(self) -> list[tuple[Examinee, list[tuple[Column, str, str]]]]:
        """Each cell's column, field and state. What was posted stays, in case it was refused."""
        entered = marks_entered(self._assignment)

        def cell(pupil: Examinee, column: Column) -> tuple[Column, str, str]:
            field, stored = column.field(pupil), entered.get(pupil.pk, {}).get(column.id, "")
            return column, field, self._posted.get(field, stored)

        return [(pupil, [cell(pupil, each) for each in self.columns]) for pupil in self.pupils]

    def marks(self) -> dict[Examinee, Marks]:
        """Only the cells that were posted. The state of an empty one is empty."""
        marks: dict[Examinee, Marks] = {pupil: {} for pupil in self.pupils}
        for pupil, own in marks.items():
            for column in (each for each in self.columns if each.field(pupil) in self._posted):
                own[column.id] = state = self._posted[column.field(pupil)]
                if state and state not in column.states.values():
                    raise BadInput(_("The test has changed meanwhile. Check the marks again."))
        return marks
