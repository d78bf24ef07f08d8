"""A response file with no bank behind it: its columns are the tasks, and its cells their scores."""

from collections.abc import Collection
from difflib import get_close_matches

import numpy as np

from itembank.formats.q_matrix import QMatrix
from itembank.formats.responses import Cells, is_not_given, whole_number
from itembank.formats.tables import folded
from itembank.problems import BadInput, Problems
from itembank.questions.base import RIGHT, WRONG
from scoring.errors import some_of

_WORDS = {WRONG: 0, RIGHT: 1}
# A longer run of scores that nobody got means a code such as 9 for "not given".
_LONGEST_GAP = 1
_FEWEST_TO_JUDGE = 20  # With fewer examinees, a task could look like an id or a total by chance.


def count_scores(
    cells: Cells, q_matrix: QMatrix | None, background: Collection[str], ignore_unknown: bool
) -> dict[str, int]:
    """How many scores each task has, from 0 to the highest that anyone got."""
    table, problems, counts = cells.table, Problems(), {}
    others = {folded(name) for name in background}
    listed = q_matrix.tasks if q_matrix else {}
    loosely = {folded(id): id for id in listed}
    if folded(table.header[0]) in loosely:
        cause = f"the first column must name the examinee, but {table.header[0]} is a task"
        raise BadInput([table.problem(cause)])
    if len(cells.examinees) > _FEWEST_TO_JUDGE and len(set(cells.examinees)) <= 3:
        raise BadInput([table.problem("the first column must name the examinee", column=0)])
    lowest, columns = [], {}
    for column, heading in enumerate(table.header[1:], start=1):
        id = heading if heading in listed or not q_matrix else loosely.get(folded(heading))
        if folded(heading) in others or not (heading or any(cells.distinct(column).values())):
            continue
        if id:
            with problems.at():
                scores = _scores(cells, column)
                counts[id], columns[id] = max([1, *scores]) + 1, column
                lowest += scores[:1]
        elif not ignore_unknown:
            nearest = "".join(
                f"; did you mean '{n}'?" for n in get_close_matches(heading, listed, 1)
            )
            cause = f"the Q-matrix has no such task{nearest}" if heading else "it has no heading"
            problems.append(table.problem(cause, column=column))
    problems.raise_any()
    if absent := [id for id in listed if id not in counts]:
        cause = f"these tasks of the Q-matrix have no column: {some_of(absent)}"
        raise BadInput([table.problem(cause)])
    if not lowest:
        raise BadInput("it holds no answers")
    if min(lowest) and max(counts.values()) > 2:
        raise BadInput("nobody scored 0 on any task; scores must count from 0")
    widest = max(counts, key=counts.__getitem__)
    if counts[widest] > 2 and len(cells.examinees) > _FEWEST_TO_JUDGE:
        _check_is_task(cells, columns[widest], columns.values())
    return counts


def _check_is_task(cells: Cells, column: int, tasks: Collection[int]) -> None:
    """A total or a column of ids would be fitted as one more task, and spoil every estimate."""
    values = np.array([_score(text) or 0 for text in cells.texts])
    own = values[cells.codes[:, column - 1]]
    if len(np.unique(own)) == len(own):
        cause = "it seems to number the examinees; only the first column may, so remove one"
    elif np.array_equal(2 * own, sum(values[cells.codes[:, each - 1]] for each in tasks)):
        cause = "it is the total of the other columns, not a task; remove it"
    else:
        return
    raise BadInput([cells.table.problem(cause, column=column)])


def _score(text: str) -> int | None:
    return _WORDS.get(text.casefold(), whole_number(text))


def _scores(cells: Cells, column: int) -> list[int]:
    codes = {}
    for code, text in cells.distinct(column).items():
        if not is_not_given(text):
            score = _score(text)
            if score is None:
                cause = (
                    f"'{text}' is not a score; use whole numbers from 0, or leave the cell empty"
                )
                raise BadInput([cells.problem(cause, column, code)])
            codes[score] = code
    scores = sorted(codes)
    for below, score in zip([0, *scores], scores, strict=False):
        if score - below - 1 > _LONGEST_GAP:
            cause = (
                f"the score is {score}, but nobody has one from {below + 1} to {score - 1}; "
                "if it means that no answer was given, leave the cell empty"
            )
            raise BadInput([cells.problem(cause, column, codes[score])])
    return scores
