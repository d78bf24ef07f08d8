import re

import numpy as np
import pandas as pd
import pytest

import scoring
from scoring.library.matrices import read_matrices
from tests.scoring.calibration.samples import Q_FRAME as Q
from tests.scoring.calibration.samples import sample_frame

FRAME = sample_frame(40)
ARRAY, FULL = FRAME.to_numpy(), FRAME.fillna(0)
TURN = [3, 0, 5, 1, 2, 4]


def read(responses, q_matrix, missing=()):
    """The scores and the marks of the Q-matrix, without any names."""
    _, answers, _, matched = read_matrices(responses, q_matrix, missing)
    marks = [[skill in matched.tasks[id] for skill in matched.skills] for id in answers]
    return np.hstack(list(answers.values())).tolist(), marks


def with_cell(value):
    changed = FRAME.astype(object)
    changed.loc["P3", "a1"] = value
    return changed


CLEAN = (FRAME.fillna(-1).to_numpy().tolist(), Q.to_numpy().tolist())


@pytest.mark.parametrize(
    "responses",
    [
        *(
            FRAME.astype(dtype)
            for dtype in (float, "Int8", "Float32", "boolean", "category", object)
        ),
        FRAME.astype("Int64").astype("string"),
        FRAME.astype("Int64").to_numpy(dtype=object),
        FRAME.reset_index(),
        FRAME.reset_index(drop=True).reset_index(),
        FRAME.to_dict("list"),
        ARRAY.astype(np.float16),
        np.asfortranarray(ARRAY),
        ARRAY.tolist(),
        [[None if np.isnan(cell) else int(cell) for cell in row] for row in ARRAY],
        np.ma.masked_array(FULL.to_numpy(np.uint8), FRAME.isna()),
        FRAME.fillna(-99),
    ],
    ids=lambda each: type(each).__name__,
)
def test_every_way_to_hold_responses_reads_the_same(responses):
    assert read(responses, Q, missing=[-99]) == read(responses, Q, missing=-99) == CLEAN


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64])
def test_arrays_that_cannot_hold_nan_are_read(dtype):
    scores, marks = read(FULL.to_numpy(dtype), Q.to_numpy(dtype))
    assert (scores, marks) == (FULL.to_numpy().tolist(), CLEAN[1])


@pytest.mark.parametrize(
    "q_matrix",
    [
        Q.iloc[TURN],
        Q.iloc[TURN].reset_index(),
        Q.astype("boolean"),
        Q.reset_index(drop=True),
        Q.set_axis(range(1, 7)),
        Q.to_numpy().tolist(),
    ],
)
def test_a_q_matrix_is_matched_by_name_or_else_by_position(q_matrix):
    assert read(FRAME, q_matrix) == CLEAN


def test_a_frames_numbers_are_names_only_against_another_frame():
    responses, q_matrix = pd.DataFrame(ARRAY), pd.DataFrame(Q.to_numpy())
    turned = read(FRAME.iloc[:, TURN], Q)
    assert read(responses[TURN], q_matrix) == turned
    assert read(responses[TURN], Q.to_numpy()[TURN]) == turned
    assert read(ARRAY[:, TURN], q_matrix.iloc[TURN]) == turned


@pytest.mark.parametrize(
    ("responses", "q_matrix", "names"),
    [
        (FRAME, Q, ("P0", "a0", "a")),
        (FRAME.reset_index(), Q.to_numpy(), ("P0", "a0", "skill1")),
        (ARRAY, Q, (0, "a0", "a")),
        (ARRAY, Q.to_numpy(), (0, "task1", "skill1")),
    ],
)
def test_names_come_from_whichever_has_them(responses, q_matrix, names):
    examinees, answers, _, matched = read_matrices(responses, q_matrix, ())
    assert (examinees[0], next(iter(answers)), matched.skills[0]) == names


@pytest.mark.parametrize(
    ("responses", "q_matrix", "message"),
    [
        ("r.csv", Q, "the responses must be a data frame, or a matrix"),
        ([[1, 0], [1]], Q, "whose rows all have the same length"),
        (ARRAY[0], Q, "or a matrix"),
        (FRAME[:0], Q, "at least one row and one column"),
        ({"a": [1], "b": [1, 0]}, None, "lists of the same length"),
        (FRAME * np.nan, Q, "there are no answers"),
        (with_cell(0.5), Q, "examinee P3, task a1: '0.5' is not a score"),
        (with_cell(-1), Q, "'-1' is not a score"),
        (with_cell(np.inf), Q, "'inf' is not a score"),
        (with_cell("yes"), Q, "'yes' is not a score"),
        (with_cell(9), Q, "examinee P3, task a1: the score is 9, but nobody has one from 2 to 8"),
        (FRAME + 1, Q, "scores must count from 0"),
        (np.pad([[9]] * 30, [(0, 0), (9, 0)], constant_values=1), None, "task10 is the total"),
        (FRAME.assign(sum=FRAME.sum(axis=1)), None, "column sum is the total of the other"),
        (FRAME.rename(columns={"a1": "a0"}), Q, "a0 is repeated"),
        (FRAME.rename(columns={"a1": " "}), Q, "each task needs a name"),
        (FRAME, Q.rename({"b2": "c"}), "Only in the responses: b2. Only in the Q-matrix: c."),
        (FRAME, Q.rename(str.upper), "must name the same tasks"),
        (FRAME.set_axis([1, 2, 3, 4, 5, 9], axis=1), Q.set_axis(range(1, 7)), "the same tasks"),
        (FRAME, Q.rename({"b2": "b1"}), "b1 is repeated"),
        (FRAME, Q.T, "transpose it"),
        (ARRAY, Q.to_numpy().T, "has 2 rows, but the responses have 6 columns; if its columns"),
        (FRAME, Q * 2, "needs 0 or 1 for a0 and a"),
        (FRAME, Q.assign(b=np.nan), "needs 0 or 1 for a0 and b"),
        (FRAME, Q.assign(b=0), "task b0 needs no skill"),
        (FRAME, Q.assign(c=0), "no task needs c"),
        (FRAME.assign(b0=np.nan, b1=np.nan, b2=np.nan), Q, "nobody answered any task that needs b"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_bad_input_is_refused_with_the_place_and_the_cause(responses, q_matrix, message):
    with pytest.raises(scoring.ModelError, match=re.escape(message)):
        scoring.fit(responses, q_matrix, "dina")
