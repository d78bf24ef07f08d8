"""Check one strand with `-k algebra/`, and one topic with `-k algebra/equations`."""

import pytest

from itembank.bank.checks import check_bank
from itembank.bank.templates import with_generated_tasks
from itembank.courses import maths_bank, maths_topics
from itembank.problems import BadInput
from tests.itembank.courses.checking import bank_faults, solvers_of


@pytest.mark.parametrize("topic", maths_topics())
def test_every_task_is_right(topic):
    try:
        compiled = check_bank(with_generated_tasks(maths_bank(topic)))
    except BadInput as error:
        faults = [str(error)]
    else:
        faults = list(bank_faults(compiled, solvers_of(topic.partition("/")[0])))
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)
