"""What accepting a wrong answer would do, worked out before the author clicks."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cat_app.corrections.correcting import names_of, published_changes, releases_with
from cat_app.corrections.edits import Accepting, asks_the_same
from cat_app.corrections.wrong_answers import WrongAnswer, WrongAnswers
from cat_app.delivery.models import Attempt
from cat_app.marking.paper import outdates_paper_marks
from itembank.bank.compiler import Part
from itembank.bank.reasons import Reason, is_right, reason_for
from itembank.models import Release, Task
from itembank.problems import BadInput
from itembank.questions.choice import Choice
from itembank.questions.typed import TypedQuestion
from itembank.releases.opening import open_release

_MOST_SPELLINGS = 10
# Accepting 0.5 accepts 1/2 too, so other answers are marked again. Each takes up to a millisecond.
_MARKED_AGAIN = 100


@dataclass
class Offer:
    answer: WrongAnswer
    task: Task
    asked_in: Release | None = None  # One that has this question, and not a reworded one.
    refusal: str = ""
    releases: list[Release] = field(default_factory=list)
    marks: int = 0
    is_exact: bool = True  # Otherwise at least so many marks change.
    outdates_paper: bool = False
    changes_outcomes: bool = False

    @property
    def release_names(self) -> list[str]:
        return names_of(self.releases)

    @property
    def reason(self) -> Reason | None:
        return reason_for(self.answer.part.question, self.answer.answer)

    @property
    def could_be_key(self) -> bool:
        """Can the answer, as it is described, be typed into the correction's form as the key?"""
        return isinstance(self.answer.part.question, Choice | TypedQuestion)

    @property
    def loses_values(self) -> bool:
        return self.changes_outcomes and bool(self.answer.asked.part.spec.distribution)


def accepting(answer: WrongAnswer) -> Accepting:
    spellings = [text for text, _ in answer.spellings.most_common(_MOST_SPELLINGS)]
    return Accepting(answer.asked.part, answer.answer, spellings)


def offers_for(found: WrongAnswers, answers: Sequence[WrongAnswer]) -> list[Offer]:
    ids = {each.asked.task for each in answers}
    tasks = {task.key: task for task in found.bank.tasks.filter(key__in=ids)}
    releases = {id: releases_with(found.bank, [id]) for id in tasks}
    offers = [Offer(each, tasks[each.asked.task], is_exact=not found.is_sample) for each in answers]
    for offer in offers:
        asked, edit = offer.answer.asked, accepting(offer.answer)
        copies = [
            (release, part)
            for release in releases[asked.task]
            for part in open_release(release.pk).tasks[asked.task].parts
            if part.id == asked.part.id and asks_the_same(asked.part, part)
        ]
        offer.asked_in = next((r for r, _ in copies if r.pk in asked.wrong_by_release), None)
        try:
            if own := edit(asked.part):
                offer.changes_outcomes = own.outcomes != asked.part.question.outcomes
            for release, part in copies:
                _add(offer, edit, release, part)
        except BadInput as error:
            offer.refusal = str(error)
    return offers


def _add(offer: Offer, edit: Accepting, release: Release, part: Part) -> None:
    if not (question := edit(part)):
        return
    published_changes(part, question)  # Raises BadInput if the release cannot take it.
    wrong = offer.answer.asked.wrong_by_release[release.pk]
    commonest = {answer for answer, _ in wrong.most_common(_MARKED_AGAIN)}
    itself = {tuple(edit.answer), *((text,) for text in offer.answer.spellings)}
    tried = commonest | (wrong.keys() & itself)
    offer.releases.append(release)
    offer.marks += sum(wrong[answer] for answer in tried if is_right(question, list(answer)))
    offer.is_exact &= len(tried) == len(wrong)
    if outdates_paper_marks(part.question, question):
        offer.outdates_paper |= Attempt.objects.filter(scored_by=release, on_paper=True).exists()
