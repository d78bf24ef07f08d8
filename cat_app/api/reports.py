"""The teachers' reports, as data."""

from collections import defaultdict
from math import isfinite
from typing import Any

import numpy as np
from django.http import Http404
from rest_framework import serializers

from cat_app.classes.models import Assignment
from cat_app.delivery.evidence import Standing
from cat_app.delivery.models import is_unreliable
from cat_app.delivery.results import Status
from cat_app.delivery.sitting import Sitting
from cat_app.records.personal_data import attempt_record
from cat_app.reports import classwide
from cat_app.reports.groups import MOST_GROUPS, USUAL_GROUPS, group_class
from cat_app.reports.pupil import PupilReport
from cat_app.reports.sheet import ORDERS, make_sheet
from itembank.releases.course import Course
from itembank.releases.opening import OpenRelease
from scoring.arrays import Array
from scoring.evidence.verdicts import Verdict

VERDICTS = {each.value: each.name.lower() for each in Verdict}
PROVISIONAL = "Its verdicts have not yet been checked against enough pupils' answers."
_PLACE = "Its place among a pupil's findings, from 0."


def numbers(meaning: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text=meaning)


class Finding(serializers.Serializer):
    skill = serializers.CharField(allow_null=True, help_text="Its id, if this is its mastery.")
    hypothesis = serializers.CharField(help_text="Such as `fractions >= yes`.")
    name = serializers.CharField()
    verdict = serializers.ChoiceField(list(VERDICTS.values()))
    inferred = serializers.BooleanField(help_text="No task that was given bears on it directly.")
    probability = serializers.FloatField()
    stage = serializers.FloatField(allow_null=True, help_text="The skill's, if it has one.")
    in_test = serializers.BooleanField(help_text="False if it is outside the chapter tested.")


class Headline(serializers.Serializer):
    skills = serializers.IntegerField(help_text="How many the test reports.")
    mastered = serializers.FloatField(help_text="The expected number, asked or inferred.")
    stage = serializers.FloatField(allow_null=True, help_text="The one that the pupil works at.")


class Strand(serializers.Serializer):
    id = serializers.CharField(help_text="Empty for the skills that are in no strand.")
    name = serializers.CharField()
    findings = numbers("Its skills, as places among a pupil's findings.")
    mastered = serializers.FloatField(help_text="The expected number; for a class, the mean.")


class Result(serializers.Serializer):
    headline = Headline(allow_null=True)
    strands = Strand(many=True)
    ready_to_learn = numbers("A few places among the findings, the best first.")
    unreliable = serializers.BooleanField(
        help_text="It is not to be trusted, as too much was rushed."
    )
    findings = Finding(many=True)


class Mark(serializers.Serializer):
    part = serializers.CharField()
    state = serializers.CharField(help_text="Empty if a corrected key withdrew a mark from paper.")
    by = serializers.CharField(required=False, help_text="The rater, if a person marked it.")


class Response(serializers.Serializer):
    task = serializers.CharField()
    standing = serializers.ChoiceField([each.value for each in Standing])
    answers = serializers.DictField(
        child=serializers.CharField(allow_null=True), help_text="By part. Null is “I don’t know”."
    )
    marks = Mark(many=True)
    seconds = serializers.FloatField(
        allow_null=True, help_text="How long it took on the pages. The API's answers are not timed."
    )


class Range(serializers.Serializer):
    low = serializers.FloatField()
    high = serializers.FloatField()


class Ranges(serializers.Serializer):
    mastered = Range()
    stage = Range(allow_null=True)


class AttemptReport(Result):
    ranges = Ranges(
        allow_null=True,
        help_text="Of the headline, at 90%. Null with under three skills, or no counted answer.",
    )
    id = serializers.UUIDField()
    test = serializers.CharField()
    assignment_name = serializers.CharField(help_text="Tells a retest apart. Empty in a trial.")
    started = serializers.DateTimeField()
    finished = serializers.DateTimeField(allow_null=True)
    stop_reason = serializers.CharField()
    provisional = serializers.BooleanField(help_text=PROVISIONAL)
    answers = Response(many=True)


class PupilRecord(serializers.Serializer):
    name = serializers.CharField()
    extra_time = serializers.IntegerField()
    no_time_limit = serializers.BooleanField()
    classes = serializers.ListField(child=serializers.CharField())
    chosen_for = serializers.ListField(
        child=serializers.CharField(), help_text="The checks that were given to them by name."
    )
    records = serializers.ListField(child=serializers.DictField(), help_text="One for each course.")
    attempts = serializers.ListField(child=serializers.DictField())


class PupilResult(Result):
    pupil = serializers.IntegerField()
    name = serializers.CharField()
    status = serializers.ChoiceField(Status.values, help_text="Only `finished` has a result.")
    attempt = serializers.UUIDField(allow_null=True, help_text="Null unless they have a result.")


class Group(serializers.Serializer):
    name = serializers.CharField(help_text="The earliest skill that these pupils lack.")
    pupils = numbers("Their ids.")


class TeachingGroup(serializers.Serializer):
    finding = serializers.IntegerField(help_text=_PLACE)
    name = serializers.CharField(help_text="The skill to teach.")
    pupils = numbers("The ids of those who need it.")
    nearby = numbers("The ids of those who need no group's skill, and are most like this group.")


class ReadySkill(serializers.Serializer):
    finding = serializers.IntegerField(help_text=_PLACE)
    name = serializers.CharField()
    pupils = serializers.IntegerField(help_text="How many are ready to learn it.")


class ClassReportQuery(serializers.Serializer):
    groups = serializers.IntegerField(
        min_value=1, max_value=MOST_GROUPS, default=USUAL_GROUPS, help_text="The most to propose."
    )


class ClassReport(serializers.Serializer):
    provisional = serializers.BooleanField(help_text=PROVISIONAL)
    pupils = PupilResult(many=True)
    strands = Strand(many=True)
    ready_to_learn = ReadySkill(many=True, help_text="Those that most pupils are ready for first.")
    groups = TeachingGroup(many=True, help_text="Results not to be trusted are left out.")
    reteach = Group(many=True, help_text="Pupils by their earliest `not_yet`, in any number.")
    unsure = numbers("The ids of those with no `not_yet`, but some evidence missing.")
    ready = numbers("The ids of those who have likely mastered every skill.")


class SheetQuery(serializers.Serializer):
    finding = serializers.IntegerField(min_value=0, default=0, help_text=_PLACE)
    order = serializers.ChoiceField(list(ORDERS.items()), default="given")


class SheetLine(serializers.Serializer):
    number = serializers.IntegerField(help_text="Its place among the report's answers, from 1.")
    direct = serializers.BooleanField()
    why = serializers.CharField(help_text="Why the task was chosen.")
    weight = serializers.FloatField(allow_null=True, help_text="In centibans; null if infinite.")
    probability = serializers.FloatField(help_text="After this line.")


class BalanceSheet(serializers.Serializer):
    hypothesis = serializers.CharField()
    prior = serializers.FloatField()
    lines = SheetLine(many=True)


class ResultReader:
    """From an attempt's result to the fields of `Result`. Names are looked up once for a class."""

    def __init__(self, release: OpenRelease) -> None:
        self._course = course = release.course
        stages, reported = {each.finding: each.stage for each in course.skills}, {*course.reported}
        ids = {at: id for id, at in course.finding_of.items()}
        self._findings = [
            {"hypothesis": str(hypothesis), "name": release.finding_labels[at]}
            | {"skill": ids.get(at), "stage": stages.get(at), "in_test": at in reported}
            for at, hypothesis in enumerate(release.findings.hypotheses)
        ]

    def __call__(self, result: dict[str, Any]) -> dict[str, Any]:
        if not result:
            nothing: dict[str, Any] = {"findings": [], "strands": [], "ready_to_learn": []}
            return nothing | {"unreliable": False, "headline": None}
        course, inferred, chances = self._course, set(result["inferred"]), result["probability"]
        probability = np.array(chances)
        return {
            "unreliable": is_unreliable(result),
            "findings": [
                finding
                | {"verdict": VERDICTS[result["verdict"][at]], "inferred": at in inferred}
                | {"probability": chances[at]}
                for at, finding in enumerate(self._findings)
            ],
            "headline": {
                "skills": len(course.skills),
                "mastered": round(float(course.mastered(probability)), 2),
                "stage": float(course.stage(probability)) if course.bands else None,
            },
            "strands": strands_in(course, probability[None]),
            "ready_to_learn": [each.finding for each in course.ready(probability)],
        }


def strands_in(course: Course, probability: Array) -> list[dict[str, Any]]:
    """From probabilities [pupil, finding], with the pupils' mean number mastered."""
    if not (len(probability) and course.skills):
        return []
    means = course.mastered_by_strand(probability).mean(axis=0).round(2).tolist()
    return [
        {"id": each.id, "name": each.label, "mastered": mean}
        | {"findings": course.columns[each.members].tolist()}
        for each, mean in zip(course.strands, means, strict=True)
    ]


def attempt_report(sitting: Sitting) -> Any:
    attempt = sitting.attempt
    found = ResultReader(sitting.release)(attempt.result)
    found |= {"provisional": attempt.scored_by.provisional, "ranges": PupilReport(sitting).headline}
    return AttemptReport(attempt_record(sitting) | found).data


def class_report(assignment: Assignment, groups: int = USUAL_GROUPS) -> dict[str, Any]:
    """Not passed through its serializer: a large class has tens of thousands of findings."""
    report = classwide.ClassReport(assignment)
    read, counts = ResultReader(report.release), report.ready_counts
    return {
        "provisional": assignment.release.provisional,
        "pupils": [
            {"pupil": row.pupil, "name": row.name, "attempt": row.attempt}
            | {"status": row.status.value, **read(row.result)}
            for row in report.rows
        ],
        "strands": strands_in(report.course, report.probability),
        "ready_to_learn": [
            {"finding": at, "name": report.labels[at], "pupils": int(counts[at])}
            for at in report.most_ready
        ],
        "groups": [
            {"finding": each.finding, "name": each.label}
            | {"pupils": [member.row.pupil for member in each.members]}
            | {"nearby": [member.row.pupil for member in each.nearby]}
            for each in group_class(report, groups).groups
        ],
        **_by_earliest_gap(report),
    }


def _by_earliest_gap(report: classwide.ClassReport) -> dict[str, Any]:
    order, reteach = report.release.teaching_order, defaultdict(list)
    unsure, ready = list[int](), list[int]()
    for row in report.done:
        verdicts = [row.result["verdict"][at] for at in order]
        if Verdict.NOT_YET in verdicts:
            reteach[verdicts.index(Verdict.NOT_YET)].append(row.pupil)
        else:
            (unsure if Verdict.NOT_ENOUGH_EVIDENCE in verdicts else ready).append(row.pupil)
    gaps = [{"name": report.labels[order[at]], "pupils": reteach[at]} for at in sorted(reteach)]
    return {"reteach": gaps, "unsure": unsure, "ready": ready}


def balance_sheet(sitting: Sitting, finding: int, order: str) -> Any:
    hypotheses = sitting.release.findings.hypotheses
    if finding >= len(hypotheses):
        raise Http404
    hypothesis = hypotheses[finding]
    sheet = make_sheet(sitting, hypothesis, order)
    # JSON has no infinity, which is the weight of an answer that settles the matter outright.
    lines = [
        vars(line) | ({} if isfinite(line.weight or 0) else {"weight": None})
        for line in sheet.weighed
    ]
    return BalanceSheet({"hypothesis": hypothesis, "prior": sheet.prior, "lines": lines}).data
