"""A response file with no bank behind it: its columns are the tasks, and its cells their scores."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from itembank.formats.responses.reader import Cells, score_of
from itembank.formats.tables.cells import is_not_given
from itembank.formats.tables.reader import FileTable, Row, folded
from itembank.problems import BadInput, Problems
from scoring.calibration.tasks import FEWEST_TO_JUDGE, QMatrix, count_states, is_total, stray_score
from scoring.errors import some_of, unknown

_ROW = "row"  # The heading given to the examinees of a file that does not name them.

_ROWS_JUDGED, _MOST_SCORES = 1_000, 12
_BACKGROUND = re.compile(
    r"(is_)?(sex|gender|female|male|girl|boy|age|grade|year|class|school|group|cohort|booklet"
    r"|country|language|race|ethnicity|ses|treat(ed|ment)?|condition|wave|passed|total|score)"
)
# One variable spread over several columns, such as school1 and school2. Headings such as language1
# are more likely to be the tasks of a language test.
_DUMMY = re.compile(rf"(?!language){_BACKGROUND.pattern}[_.]?\d+")
_MEASURED = re.compile(r"-?\d*[.,]\d+")
_SKIP = "leave it out with --skip"


def with_examinees_first(
    table: FileTable, tasks: Collection[str], background: Collection[str], missing: Collection[str]
) -> FileTable:
    """R saves a matrix with no column of names, and a data frame with its row numbers in front of
    its ids. `tasks` is empty if they are not known.
    """
    top, others = list(islice(table.rows, _ROWS_JUDGED)), set(map(folded, [*tasks, *background]))
    header = table.header
    rows: Iterator[Row] = chain(top, table.rows)
    if len(header) < 2:
        raise BadInput("it has no columns of scores; save it as CSV or as an Excel file")
    first, second = ({row[at].strip() for _, row in top} for at in (0, 1))
    judged = len(top) > FEWEST_TO_JUDGE
    scores = all(is_not_given(each) or score_of(each) is not None for each in first - {*missing})
    scores = scores and judged and not tasks and len(first) <= min(len(top) / 4, _MOST_SCORES)
    numbered = not header[0] and all(map(str.isdecimal, first))
    ids_follow = judged and len(second) == len(top) and not any(map(_MEASURED.fullmatch, second))
    if folded(header[0]) in others or scores:
        header, rows = [_ROW, *header], ((at, [str(at), *row]) for at, row in rows)
    elif numbered and ids_follow and folded(header[1]) not in others:
        header, rows = header[1:], ((at, row[1:]) for at, row in rows)
    return replace(table, header=header, rows=rows)


def count_scores(
    cells: Cells,
    q_matrix: QMatrix | None,
    background: Collection[str] = (),
    ignore_unknown: bool = False,
    keep: Collection[str] = (),
) -> dict[str, int]:
    """How many scores each task has, from 0 to the highest that anyone got. `keep` are columns
    that are tasks, whatever they look like.
    """
    table, problems, columns = cells.table, Problems(), {}
    listed = q_matrix.tasks if q_matrix else {}
    loosely = {folded(id): id for id in listed}
    for column, heading in cells.headings(without=background).items():
        if id := heading if heading in listed or not q_matrix else loosely.get(folded(heading)):
            columns[id] = column
        elif not ignore_unknown:
            cause = f"{unknown('task', heading, listed)} (if it is not in the Q-matrix, {_SKIP})"
            problems.append(table.problem(cause if heading else "it has no heading", column=column))
    vouched = set(map(folded, [*listed, *keep]))
    for id in (id for id in _unlike_the_rest(list(columns)) if folded(id) not in vouched):
        cause = _id_or_total(cells, columns[id], columns.values()) or (
            f"its heading does not look like a task's; {_SKIP}, or say that it is one with --keep"
        )
        problems.append(table.problem(cause, column=columns[id]))
    problems.raise_any()
    if absent := [id for id in listed if id not in columns]:
        cause = f"these tasks of the Q-matrix have no column: {some_of(absent)}"
        raise BadInput([table.problem(cause)])

    scores = {}
    for id, column in columns.items():
        with problems.at():
            scores[id] = scores_in(cells, column)
    problems.raise_any()
    if not any(scores.values()):
        raise BadInput("it holds no answers")
    counts = count_states(scores)
    widest = max(counts, key=counts.__getitem__)
    if counts[widest] > 2 and (doubt := _id_or_total(cells, columns[widest], columns.values())):
        raise BadInput([table.problem(doubt, column=columns[widest])])
    return counts


def _unlike_the_rest(headings: Sequence[str]) -> list[str]:
    """A column of 0 and 1 such as `female` can be told from a task only by its heading. Tasks are
    nearly always numbered, and mostly after one stem.
    """
    stems = {each: re.split(r"\d", folded(each))[0] for each in headings}
    numbered = {each for each in headings if stems[each] != folded(each)}
    uses = Counter(stems.values())
    mostly_numbered = len(numbered) > len(headings) / 2
    one_stem = max(uses.values(), default=0) > 0.75 * len(headings)

    def is_odd(heading: str, stem: str) -> bool:
        if uses[stem] > 1:
            return uses[stem] < len(headings) / 2 and bool(_DUMMY.fullmatch(folded(heading)))
        unnumbered = mostly_numbered and heading not in numbered
        return one_stem or unnumbered or bool(_BACKGROUND.fullmatch(stem))

    return [each for each, stem in stems.items() if len(headings) > 1 and is_odd(each, stem)]


def _id_or_total(cells: Cells, column: int, tasks: Collection[int]) -> str | None:
    """Why the column seems to be an id or a total, if it does. Fitted as one more task, either
    would spoil every estimate.
    """
    if len(cells.distinct(column)) == len(cells.examinees) > FEWEST_TO_JUDGE:
        return f"it seems to number the examinees, which only the first column may; {_SKIP}"
    values = np.array(
        [0 if cells.is_missing(text) else score_of(text) or 0 for text in cells.texts]
    )
    own = values[cells.codes[:, column - 1]]
    if is_total(own, (values[cells.codes[:, at - 1]] for at in tasks)):
        return f"it is the total of the other columns, not a task; {_SKIP}"
    return None


def scores_in(cells: Cells, column: int) -> list[int]:
    codes, hint = {}, "if it means that no answer was given, name it with --missing"
    for code, text in cells.distinct(column).items():
        if not is_not_given(text):
            if (score := score_of(text)) is None:
                cause = f"'{text}' is not a score, which is a whole number from 0; {hint}"
                raise BadInput([cells.problem(cause, column, code)])
            codes[score] = code
    scores = sorted(codes)
    if stray := stray_score(scores):
        raise BadInput([cells.problem(f"{stray[1]}; {hint}", column, codes[stray[0]])])
    return scores
