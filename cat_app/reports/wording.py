"""The engine's reasons, in words that need no statistics."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from math import floor, isfinite, isinf
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, ngettext

from cat_app.delivery.evidence import Standing
from cat_app.delivery.selecting import INFINITE_VALUE
from itembank.releases.opening import OpenRelease
from scoring.evidence.verdicts import Conclusion
from scoring.selection.state import Relaxed


class Wording(NamedTuple):
    style: str  # A class in the style sheet.
    symbol: str
    english: str

    @property
    def phrase(self) -> str:
        return _(self.english)


class Source(StrEnum):
    """Where what is known of a skill comes from. The values are classes in the style sheet."""

    ASKED = "direct"
    EARLIER = "earlier"  # Asked before the test whose map this is, and not in it.
    PRACTISED = "practised"
    INFERRED = "indirect"


INFERRED = (Conclusion.INFERRED_MASTERED, Conclusion.INFERRED_NOT_YET)
VERDICTS: dict[int, Wording] = {
    Conclusion.LIKELY_MASTERED: Wording("mastered", "✓", gettext_noop("Likely mastered")),
    Conclusion.NOT_YET: Wording("not-yet", "✗", gettext_noop("Not yet")),
    Conclusion.NOT_ENOUGH_EVIDENCE: Wording("unsure", "?", gettext_noop("Not enough evidence")),
    Conclusion.INFERRED_MASTERED: Wording(
        "inferred", "(✓)", gettext_noop("Inferred, not asked: probably mastered")
    ),
    Conclusion.INFERRED_NOT_YET: Wording(
        "inferred", "(✗)", gettext_noop("Inferred, not asked: probably not yet")
    ),
}
STOP_REASONS = {
    "targets_settled": gettext_lazy("It stopped because it had found out all that it set out to."),
    "gave_up": gettext_lazy(
        "It stopped because further questions were unlikely to settle what was left."
    ),
    "sprt": gettext_lazy("It stopped because the answers clearly favoured one side of each cut."),
    "interval": gettext_lazy("It stopped because the estimate was clear of each cut."),
    "precision": gettext_lazy("It stopped because the estimate was precise enough."),
    "look_ahead": gettext_lazy(
        "It stopped because further questions were unlikely to change the decision."
    ),
    "not_worth_the_cost": gettext_lazy(
        "It stopped because no further question was worth its cost."
    ),
    "length": gettext_lazy("It stopped because it reached its greatest length."),
    "time": gettext_lazy("It stopped because it had used its allowance of time."),
    "pool_exhausted": gettext_lazy("It stopped because there were no questions left."),
    "constraints": gettext_lazy("It stopped because its content rules allowed no more questions."),
    "time_limit": gettext_lazy("It stopped because time ran out."),
    "ended_by_teacher": gettext_lazy("It stopped because a teacher ended it."),
    "on_paper": gettext_lazy("It stopped because it was a paper form."),
    "too_hard": gettext_lazy("It stopped because so many answers in a row were wrong."),
}
RELAXATIONS = {
    "exposure": gettext_lazy(
        "The cap on exposure gave way, because every suitable question had reached it."
    ),
    "content": gettext_lazy("The test’s content rules could not all be met."),
    "unseen_first": gettext_lazy(
        "A question from an earlier test was used, because no suitable unseen one was left."
    ),
}
STANDINGS = {
    Standing.UNANSWERED: gettext_lazy("Not answered, so it counts neither way."),
    Standing.AWAITING: gettext_lazy("Waiting to be marked."),
    Standing.RUSHED: gettext_lazy("Too fast to have read the question, so it counts neither way."),
    Standing.HINTED: gettext_lazy("Answered after a hint, so it counts neither way."),
    Standing.VOIDED: gettext_lazy("This question was withdrawn, so it does not count."),
    Standing.SET_ASIDE: gettext_lazy(
        "Set aside: it was answered before a lesson on a skill that it bears on."
    ),
    Standing.PILOT: gettext_lazy("A new question being tried out. It is not scored."),
}
_GROUNDS = {
    "target_minimum": gettext_lazy("It was the best question on “{target}”."),
    "best_for_target": gettext_lazy("It could tell the most about “{target}”."),
    "test_minimum": gettext_lazy("The test had not reached its shortest length."),
    "content_minimum": gettext_lazy("The test needed more of this content."),
    "opening": gettext_lazy("It is an opening question."),
    "pilot": gettext_lazy("It was mixed in to be tried out."),
    "on_paper": gettext_lazy("It was on the paper form."),
    "settles_most": gettext_lazy(
        "Of the skills still in doubt, “{target}” could settle the most, "
        "and this question could tell the most about it."
    ),
    "class_stage": gettext_lazy(
        "The first questions spread out from the class’s stage, "
        "and this question could tell the most about “{target}”."
    ),
    "new_strand": gettext_lazy(
        "The test visits every strand, and had not yet asked about the one with “{target}”."
    ),
    "easier": gettext_lazy("After several wrong answers in a row, it was chosen to be easier."),
    "random_check": gettext_lazy("It was drawn at random, as a check on what the test infers."),
}
_BY_RULE = {
    "random": gettext_lazy("It was drawn at random."),
    "in_order": gettext_lazy("It was next in order."),
    "mutual_information": gettext_lazy("It could tell the most about the skills."),
    "value_of_information": gettext_lazy("It was the most likely to improve the decision."),
}


def conclusions(result: Mapping[str, Any]) -> list[int]:
    """For each finding of a stored result, the value of its Conclusion."""
    found, (mastered, not_yet) = list(result["verdict"]), INFERRED
    for at in result["inferred"]:
        found[at] = mastered if result["probability"][at] > 0.5 else not_yet
    return found


def why_chosen(release: OpenRelease, reason: dict[str, Any]) -> str:
    rule, ground = release.assessment.selection, reason.get("ground", "")
    target = release.finding_labels[reason["target"]] if "target" in reason else ""
    if ground == "best_for_target" and rule == "ewoe" and reason["value"] < INFINITE_VALUE:
        sentence = _("It could tell the most about “{target}” (expected weight {value:.0f}).")
    else:
        sentence = str(_GROUNDS.get(ground, _BY_RULE.get(rule, "")))
    words = sentence.format(target=target, value=reason.get("value"))
    return " ".join([words, *(str(RELAXATIONS[each]) for each in reason.get("relaxed", []))])


def relaxations(flags: int) -> list[str]:
    return [str(RELAXATIONS[str(rule.name).lower()]) for rule in Relaxed(flags)]


def skills_mastered(mastered: int, skills: int) -> str:
    words = ngettext(
        "about {mastered} of {skills} skill", "about {mastered} of {skills} skills", skills
    )
    return words.format(mastered=mastered, skills=skills)


def percent(probability: float) -> str:
    """Never 0% or 100%. It is the same for a probability as for the rounded one that is stored."""
    stored = round(float(probability), 6)
    return "<1%" if stored <= 0.005 else ">99%" if stored >= 0.995 else f"{stored:.0%}"


def rounded_to_sum(weights: Sequence[float]) -> list[float]:
    """Whole numbers that add up to the rounded total, by the method of largest remainders."""
    if not all(map(isfinite, weights)):
        return [round(each, 0) for each in weights]
    whole: list[float] = [floor(each) for each in weights]
    by_remainder = sorted(range(len(whole)), key=lambda at: whole[at] - weights[at])
    for at in by_remainder[: round(sum(weights)) - int(sum(whole))]:
        whole[at] += 1
    return whole


def signed(centibans: float) -> str:
    if isinf(centibans):
        return "+∞" if centibans > 0 else "−∞"
    return f"{whole:+}".replace("-", "−") if (whole := round(centibans)) else "0"
