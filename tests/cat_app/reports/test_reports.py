"""What teachers read, and what they do afterwards."""

import json
import re

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks.simulated import sit_simulated
from cat_app.classes.models import Assignment, Examinee
from cat_app.classes.rosters import enrol
from cat_app.delivery.models import Attempt
from cat_app.reports.groups import group_class
from cat_app.reports.network import Network
from cat_app.reports.pupil import PupilReport
from itembank.bank.compiler import compile_bank
from itembank.formats.tables.reader import read_table
from itembank.rendering.diagrams import Reading, draw_network
from tests.cat_app.school import EVERYTHING, Pupil, assigned, published, sums, text
from tests.helpers import CASES, read_bank


def upload_marks(teacher, assignment, rows, button="replace", **more):
    """`button` is pressed if the teacher is asked about marks entered before."""
    file = SimpleUploadedFile("marks.csv", rows.encode())
    address = reverse("paper", args=[assignment.pk])
    page = teacher.post(address, {"marks": file} | more, follow=True)
    if button and "entries" in page.context:
        return teacher.post(address, {"entries": page.context["entries"], button: ""}, follow=True)
    return page


def sheet_of(teacher, attempt, **query):
    return teacher.get(reverse("sheet", args=[attempt.pk]), query).context["sheet"]


@pytest.fixture
def worked(teacher):
    """The book's pupil of Example 6.6, entered from paper."""
    case = CASES / "mixed-numbers"
    assignment = assigned(teacher, published(case / "bank.yaml"))
    header, _, row, _ = (case / "responses.csv").read_text().splitlines()
    upload_marks(
        teacher, assignment, f"{header}\n{row.replace('example-6.6', 'pupil 1')}\nPupil 2\n"
    )
    return Attempt.objects.get()


def test_the_balance_sheet_gives_the_worked_weights(teacher, worked):
    steps = json.loads((CASES / "mixed-numbers/explain.json").read_text())["examinees"][1]["steps"]
    lines = sheet_of(teacher, worked, skill="borrow").lines
    assert [line.weight for line in lines] == pytest.approx([step["weight"] for step in steps])
    assert [line.probability for line in lines] == pytest.approx([s["probability"] for s in steps])
    assert [line.direct for line in lines[:3]] == [True, False, True]


def test_reordering_keeps_the_total_and_leaving_out_changes_it(teacher, worked):
    given = sheet_of(teacher, worked, skill="borrow")
    for query in ({"order": "reversed"}, {"order": "direct"}, {"order": "strongest"}, {"top": 15}):
        other = sheet_of(teacher, worked, skill="borrow", **query)
        assert [line.number for line in other.lines] != [line.number for line in given.lines]
        assert sum(line.weight for line in other.lines) == pytest.approx(
            sum(line.weight for line in given.lines)
        )
    without = sheet_of(teacher, worked, skill="borrow", without=15)
    assert without.weighed[-1].probability == pytest.approx(given.lines[-2].probability)
    assert given.most_for.weight == max(line.weight for line in given.lines)
    assert given.most_against.weight == min(line.weight for line in given.lines)


def test_the_positive_states_can_be_chosen(teacher, worked):
    marginal = json.loads((CASES / "mixed-numbers/score.json").read_text())["examinees"][1][
        "proficiencies"
    ]["mixed_numbers"]
    for query, expected in [
        ({}, marginal[2]),
        ({"cut.mixed_numbers": "separates"}, 1 - marginal[0]),
    ]:
        node = teacher.get(reverse("report", args=[worked.pk]), query).context["diagram"].nodes[3]
        assert (node.reading.after, node.shade) == (
            pytest.approx(expected),
            min(int(9 * expected), 8),
        )
        assert teacher.get(node.reading.link).context["sheet"].weighed[
            -1
        ].probability == pytest.approx(expected)


def test_in_a_chain_the_flow_along_an_edge_is_the_weight_it_brings(teacher):
    chain = sums()  # With a table of its own, the first skill shares no level with the second.
    chain["proficiencies"][0]["distribution"] = {"type": "table", "rows": [[0.5, 0.5]]}
    assignment = assigned(teacher, published(chain))
    upload_marks(teacher, assignment, "name,t1,t3,t0\nPupil 1,1,1,0\n")
    pupil = Pupil(assignment)
    [flow] = Network(PupilReport(pupil.sitting), ["add", "carry"]).flows.values()
    up = sheet_of(teacher, pupil.attempt, skill="add", order="reversed").lines[:2]
    down = sheet_of(teacher, pupil.attempt, skill="carry").lines[0]
    assert (flow.up, flow.down) == pytest.approx((up[0].weight + up[1].weight, down.weight))
    assert flow.up > 0 > flow.down
    assert 'class="edge for"' in text(
        teacher.get(reverse("report", args=[pupil.attempt.pk]), {"flow": "on"})
    )


def test_an_edge_past_many_columns_is_drawn_in_a_few_strokes():
    skills = [{"id": f"s{n}", "requires": [f"s{n - 1}"] if n else []} for n in range(30)]
    skills[-1]["requires"].append("s0")
    bank = compile_bank(read_bank({"id": "chain", "proficiencies": skills}))
    diagram = draw_network(bank, dict.fromkeys(bank.skills, Reading(0.5, 0.5, "")))
    [long] = [edge.path for edge in diagram.edges if edge.title == "s0 → s29"]
    assert long.count("C") <= 3 and f" {diagram.nodes[-1].x}," in long


def test_only_a_very_unlikely_pattern_is_flagged(teacher):
    assignment = assigned(teacher, published(sums(24)))
    header = ",".join(f"t{n}" for n in range(24))
    upload_marks(
        teacher, assignment, f"name,{header}\nPupil 1{',1' * 22},0,1\nPupil 2{',1,1,0,0' * 6}"
    )
    usual, erratic = (
        text(teacher.get(reverse("report", args=[Pupil(assignment, n).attempt.pk]))) for n in (1, 2)
    )
    assert "unusual pattern" in erratic and "unusual pattern" not in usual
    assert "Adds digits." in usual and "Adds digits." not in erratic


def test_the_class_report_keeps_lack_of_evidence_apart_and_groups_by_the_earliest_gap(teacher):
    assignment = assigned(teacher, published(sums()), pupils=5)
    marks = (
        "name,t0,t2,t1,t3,t5\nPupil 1,1,1,1,1\nPupil 2,0,0,0,0\nPupil 3,1,1,0,0,0\nPupil 4,1,1,,\n"
    )
    report = upload_marks(teacher, assignment, marks).context["report"]
    grouping = group_class(report)
    assert [(each.label, [m.row.name for m in each.members]) for each in grouping.groups] == [
        ("Adding", ["Pupil 2"]),
        ("Carrying", ["Pupil 3"]),
    ]
    assert [row.name for row in grouping.unsure] == ["Pupil 4"]
    assert [row.name for row in grouping.secure] == ["Pupil 1"]
    for kind in ("csv", "xlsx"):
        table = read_table(
            teacher.get(reverse("results", args=[assignment.pk]), {"as": kind}).content
        )
        assert [row[2] for _, row in table.rows] == [
            "Likely mastered",
            "Not yet",
            "Not yet",
            "Not enough evidence",
            "Not finished",
        ]
    assert "entered: 0" in text(upload_marks(teacher, assignment, marks))


def test_a_name_in_a_group_leads_to_the_answers_that_put_it_there(teacher):
    assignment = assigned(teacher, published(sums()))
    page = text(upload_marks(teacher, assignment, "name,t0,t2,t1,t3,t5\nPupil 1,1,1,0,0,0"))
    address = re.search(r'Reteach: Carrying.*?href="(.*?)"', page)[1]
    assert "Evidence for: Carrying" in text(teacher.get(address))


def test_marks_entered_again_replace_the_earlier_ones_among_wrong_answers(teacher):
    assignment = assigned(teacher, published(sums()))
    for marks in ("0,0", "1,0"):
        upload_marks(teacher, assignment, f"name,t0,t1\nPupil 1,{marks}")
    tasks = teacher.get(reverse("mistakes", args=[assignment.pk])).context["tasks"]
    assert [(each.task.id, each.missed, each.asked) for each in tasks] == [("t1", 1, 1)]


def test_a_retake_replaces_wrong_answers_only_once_it_is_finished(teacher):
    release = published(sums(2, selection="in_order", stop={"rule": "pool"}))
    assignment = assigned(teacher, release, attempts_allowed=2)
    address = reverse("mistakes", args=[assignment.pk])
    Pupil(assignment).start().finish(right=lambda task: False)
    (pupil := Pupil(assignment).start()).answer()
    assert [(each.missed, each.asked) for each in teacher.get(address).context["tasks"]] == [
        (1, 1)
    ] * 2
    pupil.finish()
    assert not teacher.get(address).context["tasks"]


def test_common_wrong_answers_are_counted(teacher):
    assignment = assigned(teacher, published(sums(selection="in_order")), pupils=4)
    for number, typed in enumerate(["12", " 12", "7000", "5"], start=1):
        Pupil(assignment, number).start().send({"answer": typed})
    page = re.sub("<.*?>", "|", text(teacher.get(reverse("mistakes", args=[assignment.pk]))))
    assert "3 of 4 not right" in page and "|12|||2|" in page


def test_change_is_claimed_only_beyond_its_uncertainty(teacher):
    earlier = assigned(teacher, published(sums()), pupils=6)
    later = Assignment.objects.create(school_class=earlier.school_class, release=earlier.release)
    for assignment, marks in [(earlier, ",0,0,0,0"), (later, ",1,1,1,")]:
        upload_marks(
            teacher,
            assignment,
            "name,t0,t2,t4,t1\n" + "\n".join(f"Pupil {n + 1}{marks}" for n in range(6)),
        )
    [adding] = teacher.get(reverse("change", args=[later.pk])).context["changes"]
    assert (adding.trend, len(adding.gained)) == ("improved", 6)
    same = Assignment.objects.create(school_class=earlier.school_class, release=earlier.release)
    upload_marks(teacher, same, "name,t0,t2,t4,t1\nPupil 1,1,1,1,1\nPupil 2,1,1,0,\nPupil 3,1,,,")
    [adding] = teacher.get(reverse("change", args=[same.pk])).context["changes"]
    assert adding.trend == "unclear"


def test_raters_marks_enter_as_uncertain_evidence_and_combine(teacher, other_teacher):
    bank = read_bank(EVERYTHING)
    assignment = assigned(teacher, published(bank, "all"))
    assignment.school_class.teachers.add(other_teacher.user)
    pupil, address = Pupil(assignment).start().finish(), reverse("marking", args=[assignment.pk])
    assert "1 of 1 open response waiting" in text(teacher.get(address))
    for page in (
        reverse("report", args=[pupil.attempt.pk]),
        reverse("results", args=[assignment.pk]),
    ):
        assert "waiting to be marked" in text(teacher.get(page))

    def algebra_after(rater, state, accuracy):
        id = f"{pupil.attempt.pk}.8.why"
        rater.post(address, {f"{id}-state": state, f"{id}-accuracy": accuracy})
        return pupil.attempt.result["probability"][2]

    unmarked, unsure, sure = (
        pupil.attempt.result["probability"][2],
        *(algebra_after(teacher, "none", a) for a in (0.7, 0.95)),
    )
    assert unmarked > unsure > sure > algebra_after(other_teacher, "none", 0.95)
    assert algebra_after(other_teacher, "full", 0.95) > sure
    assert len(pupil.sitting.steps[-1].marks) == 5
    assert "Nothing is waiting" in text(teacher.get(address))


def test_a_pupil_can_be_exported_and_erased_without_touching_another_teachers_records(
    teacher, other_teacher
):
    assignment = assigned(teacher, published(sums()))
    pupil = Pupil(assignment).start().finish()
    elsewhere = assigned(other_teacher, assignment.release, pupils=0)
    elsewhere.school_class.examinees.add(pupil.examinee)
    Pupil(elsewhere).start().finish()
    [attempt] = json.loads(teacher.get(reverse("export_pupil", args=[pupil.examinee.pk])).content)[
        "attempts"
    ]
    assert attempt["answers"][0]["answers"]["answer"].startswith("700")
    address = reverse("erase_pupil", args=[pupil.examinee.pk])
    teacher.post(address, {"classes": [assignment.school_class_id, elsewhere.school_class_id]})
    assert Attempt.objects.get().assignment == elsewhere
    other_teacher.post(address, {"classes": elsewhere.school_class_id})
    assert (
        not Attempt.objects.exists() and not Examinee.objects.filter(pk=pupil.examinee.pk).exists()
    )


def test_deleting_a_class_needs_its_name_and_spares_pupils_who_are_in_another(teacher):
    assignment = assigned(teacher, published(sums()))
    shared_pupil = Pupil(assignment).start().finish().examinee
    assigned(teacher, assignment.release, pupils=0).school_class.examinees.add(shared_pupil)
    address = reverse("delete_class", args=[assignment.school_class_id])
    assert "not its name" in text(teacher.post(address, {"name": "Class"}))
    teacher.post(address, {"name": "Class 1"})
    assert (list(Examinee.objects.all()), Attempt.objects.count()) == ([shared_pupil], 0)


def test_an_empty_retest_does_not_replace_a_result(teacher):
    pupil = Pupil(assigned(teacher, published(sums()), attempts_allowed=2)).start().finish().start()
    teacher.post(reverse("close", args=[pupil.assignment.pk]))
    [row] = teacher.get(reverse("results", args=[pupil.assignment.pk])).context["report"].done
    assert row.result["verdict"] == [1, 1]


def test_an_inference_shows_its_direction_and_paper_marks_count_as_mistakes(teacher):
    assignment = assigned(teacher, published(sums()))
    assert "not asked: probably not yet" in text(
        upload_marks(teacher, assignment, "name,t0,t2,t4\nPupil 1,0,0,0")
    )
    assert (
        text(teacher.get(reverse("mistakes", args=[assignment.pk]))).count("1 of 1 not right") == 3
    )
    Pupil(assignment, 2).start().finish()
    assert "count in place of a test on screen for Pupil 2" in text(
        upload_marks(teacher, assignment, "name,t0\nPupil 2,1")
    )


def test_deleting_a_task_bank_or_teacher_keeps_every_result(teacher, other_teacher):
    pupil = Pupil(assigned(teacher, published(sums()))).start().finish()
    pupil.assignment.school_class.teachers.add(other_teacher.user)
    address = reverse("sheet", args=[pupil.attempt.pk])
    before = other_teacher.get(address).context["sheet"]
    bank = pupil.assignment.release.assessment.bank
    for doomed in (bank.tasks.first(), bank, teacher.user):
        doomed.delete()
    assert other_teacher.get(address).context["sheet"] == before


def test_names_and_answers_stay_text(teacher):
    attack = "<script>{{x}}</script>"
    source = sums(name=attack)
    source["proficiencies"][0]["name"] = attack
    for task in source["tasks"]:
        task["observables"][0]["question"] = {"type": "text", "prompt": attack, "key": "k"}
    assignment = assigned(teacher, published(source))
    pupil = Pupil(assignment).start()
    pages = [pupil.screen()]
    while pupil.sitting.current:
        pages.append(text(pupil.send({"answer": attack})))
    Examinee.objects.update(name=f"={attack}")
    assignment.school_class.name = f'"\r\n{attack}'
    assignment.school_class.save()
    pages += [text(teacher.get(address)) for address in teachers_pages(assignment, pupil.attempt)]
    assert not [page for page in pages if "<script>" in page]
    export = teacher.get(reverse("results", args=[assignment.pk]), {"as": "csv"})
    assert b"\n'=<script>" in export.content
    assert re.fullmatch(r'attachment; filename="[\w .-]+"', export["Content-Disposition"])


def teachers_pages(assignment, attempt):
    subjects = {
        None: ["classes", "tests"],
        assignment.school_class_id: ["class", "cards", "assign", "class_settings"],
    }
    pages = [
        reverse(name, args=[pk] if pk else []) for pk, names in subjects.items() for name in names
    ]
    pages += [
        reverse(name, args=[assignment.pk])
        for name in ("live", "results", "mistakes", "change", "marking", "paper")
    ]
    pages += [
        reverse(name, args=[attempt.pk]) for name in ("report", "sheet", "answers", "for_parents")
    ]
    return [*pages, reverse("pupil", args=[attempt.examinee_id])]


def test_every_page_takes_as_many_queries_for_a_large_class_as_a_small_one(teacher):
    assignment = assigned(teacher, published(sums()), pupils=2)
    sit_simulated(assignment, list(Examinee.objects.all()), seed=0)
    pages = teachers_pages(assignment, Attempt.objects.first())

    def queries():
        counts = []
        for address in pages:
            teacher.get(address)  # The first reader brings records up to date.
            with CaptureQueriesContext(connection) as captured:
                text(teacher.get(address))
            counts.append(len(captured))
        return np.array(counts)

    few = queries()
    sit_simulated(
        assignment, enrol(assignment.school_class, [f"More {n}" for n in range(25)]), seed=1
    )
    assert queries().tolist() == few.tolist()
