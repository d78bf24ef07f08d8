"""A bank's Q-matrix."""

from itembank.authoring.storing import import_bank, load_bank
from itembank.bank.compiler import compile_bank
from tests.courses import course
from tests.helpers import ROOT, read_bank
from tests.itembank.admin.admin_forms import page_of


def test_the_q_matrix_and_the_filter_agree_with_the_compiled_bank(author):
    bank = import_bank(read_bank(ROOT / "tests/sequences.yaml"))
    tasks = compile_bank(load_bank(bank)).tasks.values()
    for skill, total in author.get(page_of(bank, "qmatrix")).context["columns"]:
        query = {"bank__id__exact": bank.pk, "skill": skill.key}
        listed = author.get("/admin/itembank/task/", query).context["cl"].result_count
        assert total == listed == sum(skill.key in task.fragment.skills for task in tasks)


def test_a_courses_q_matrix_has_a_row_for_each_skill(author):
    plain = course(skills=35, tasks_each=1).plain()
    plain["tasks"][1]["observables"][0]["parents"] = ["s0", "s2"]
    rows = author.get(page_of(import_bank(read_bank(plain)), "qmatrix")).context["rows"]
    assert len(rows) == 35
    assert [(row["total"], row["partners"]) for row in rows[:2]] == [(2, [("Skill 2", 1)]), (0, [])]
