"""Pages that show one fact show it alike."""

import json
import re

from django.urls import reverse

from cat_app.api.reports import class_report
from cat_app.classes.models import Assignment
from cat_app.delivery import results, supervision
from itembank.formats.tables.reader import read_table
from tests.cat_app.reports.test_reports import upload_marks
from tests.cat_app.school import IN_ORDER, Pupil, assigned, published, sums, text


def page(teacher, name, subject, **query):
    return teacher.get(reverse(name, args=[subject.pk]), query)


def test_live_results_and_exports_agree_on_who_has_a_result(teacher):
    assignment = assigned(teacher, published(sums(**IN_ORDER)), pupils=3, attempts_allowed=2)
    supervision.end(Pupil(assignment, 1).start().attempt.pk)
    first = Pupil(assignment, 2).start().finish().attempt
    Pupil(assignment, 2).start().finish()
    results.make_count(first.pk)
    results.delete(first.pk)
    Pupil(assignment, 3).start().finish()
    expected = ["No answers", "Set aside", "Finished"]
    assert [
        row.status.label for row in page(teacher, "live", assignment).context["rows"]
    ] == expected
    grid = page(teacher, "results", assignment)
    assert [row.status.label for row in grid.context["report"].rows] == expected
    assert "No answers" in text(grid) and "1 of 3 have finished" in text(grid)
    table = read_table(page(teacher, "results", assignment, **{"as": "csv"}).content)
    assert [row[1] for _, row in table.rows] == [*expected[:2], "Likely mastered"]
    said = [each["status"] for each in class_report(assignment)["pupils"]]
    assert said == ["no_answers", "set_aside", "finished"]
    assert "1 of 3" in text(page(teacher, "class", assignment.school_class))


def test_the_sheet_adds_up_and_its_chance_is_the_grids(teacher):
    assignment = assigned(teacher, published(sums(40)))
    header = ",".join(f"t{n}" for n in range(40))
    upload_marks(teacher, assignment, f"name,{header}\nPupil 1{',1' * 40}")
    for order in ("given", "reversed"):
        sheet = text(page(teacher, "sheet", Pupil(assignment).attempt, order=order))
        lines = re.findall(r'class="weight">.*?<span>(.*?)</span>', sheet)
        [(total, chance)] = re.findall(r"<td>(\S+) centibans</td><td>(.*?)</td>", sheet)
        assert (len(lines), sum(map(int, lines)), chance) == (40, int(total), "&gt;99%")
    assert f'"mastered">{chance}<' in text(page(teacher, "results", assignment, numbers=""))


def test_an_inference_is_not_counted_as_lack_of_evidence(teacher):
    assignment = assigned(teacher, published(sums()))
    [grid] = upload_marks(teacher, assignment, "name,t0,t2,t4\nPupil 1,0,0,0").context[
        "skills_grid"
    ]
    assert {words: counts for words, counts in grid.totals if any(counts)} == {
        "Not yet": [1, 0],
        "Inferred, not asked: probably not yet": [0, 1],
    }
    letter = text(page(teacher, "for_parents", Pupil(assignment).attempt))
    assert "probably not mastered yet: Carrying" in letter and "could not tell" not in letter


def test_change_and_wrong_answers_follow_the_attempt_that_counts(teacher):
    assignment = assigned(teacher, published(sums(**IN_ORDER)), attempts_allowed=2)
    first = Pupil(assignment).start().finish(right=lambda task: False).attempt
    Pupil(assignment, 2).start().finish()
    assert "changes" not in page(teacher, "change", assignment).context
    second = Pupil(assignment).start().finish().attempt
    adding, _ = page(teacher, "change", assignment).context["changes"]
    assert adding.gained == ["Pupil 1"]
    assert "Attempt 2 of 2" in text(page(teacher, "report", second))
    assert not page(teacher, "mistakes", assignment).context["tasks"]
    results.make_count(first.pk)
    tasks = page(teacher, "mistakes", assignment).context["tasks"]
    assert [(each.missed, each.asked) for each in tasks] == [(1, 2)] * 4


def test_a_retest_has_its_own_name_and_a_pupil_who_left_has_no_report(teacher):
    test = assigned(teacher, published(sums()))
    retest = Assignment.objects.create(school_class=test.school_class, release=test.release)
    upload_marks(teacher, retest, "name,t0\nPupil 1,1")
    attempt = Pupil(retest).attempt
    assert "<title>Pupil 1, Sums (2)" in text(page(teacher, "for_parents", attempt))
    [record] = json.loads(page(teacher, "export_pupil", attempt.examinee).content)["attempts"]
    assert record["assignment_name"] == "Sums (2)"
    test.school_class.examinees.remove(attempt.examinee)
    assert page(teacher, "report", attempt).status_code == 404


def test_every_tab_says_which_attempt_counts_and_which_was_on_paper(teacher):
    assignment = assigned(teacher, published(sums(**IN_ORDER)))
    screen = Pupil(assignment).start().finish().attempt
    upload_marks(teacher, assignment, "name,t0\nPupil 1,1")
    paper = assignment.attempts.get(on_paper=True)
    for tab in ("report", "sheet", "answers", "for_parents"):
        earlier, later = (text(page(teacher, tab, each)) for each in (screen, paper))
        assert earlier.count("is not the one in") == 1 and reverse(tab, args=[paper.pk]) in earlier
        assert "On paper" in later and "is not the one in" not in later
    assert text(page(teacher, "pupil", paper.examinee)).count("(on paper)") == 1


def test_a_parent_is_spared_a_long_list_of_what_the_test_could_not_tell(teacher):
    bank = sums(count=12)
    bank["proficiencies"] = [{"id": f"skill{n}"} for n in range(12)]
    for n, task in enumerate(bank["tasks"]):
        task["observables"][0]["parents"] = [f"skill{n}"]
    upload_marks(teacher, assignment := assigned(teacher, published(bank)), "name,t0\nPupil 1,1")
    letter = text(page(teacher, "for_parents", Pupil(assignment).attempt))
    assert "tell about 12 skills" in letter and "skill7" not in letter
