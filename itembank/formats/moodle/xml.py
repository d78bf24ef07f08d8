"""Moodle XML."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from xml.etree.ElementTree import Element

from itembank.formats.moodle import rules
from itembank.formats.moodle.cloze import read_cloze
from itembank.formats.moodle.originals import restore_original
from itembank.formats.questions import building
from itembank.formats.questions.building import Feedback, ScoredAnswer, Stem, decimal, paragraphs
from itembank.formats.questions.drafts import Refused, SourceFile, TaskDraft, from_base64
from itembank.formats.questions.rich_text import from_plain, from_plain_or_html
from itembank.formats.xml_tree import inner_html, line_of, text_at
from itembank.questions.maths.units import can_be_typed, is_convertible

_REASONS = {
    "description": rules.NOT_A_QUESTION,
    **dict.fromkeys(["calculated", "calculatedsimple", "calculatedmulti"], building.DRAWN_AFRESH),
    **dict.fromkeys(["ddimageortext", "ddmarker"], "it is answered by dragging onto an image"),
    **dict.fromkeys(["random", "randomsamatch"], "it only draws on other questions"),
}
# Moodle fills these in unasked, and a mark is shown here anyway.
_STOCK_FEEDBACK = re.compile(r"Your answer is (correct|partially correct|incorrect)\.")
_GAP = re.compile(r"\[\[(\d{1,3})\]\]")


def read_moodle(source: SourceFile, quiz: Element) -> None:
    category = ""
    for element in quiz.iter("question"):
        kind = element.get("type", "")
        if kind == "category":
            category = rules.category_name(text_at(element, "category/text"))
            continue
        with source.question(line_of(element), category=category) as draft:
            draft.name, draft.id = text_at(element, "name/text"), text_at(element, "idnumber")
            draft.tags = [text_at(tag, "text") for tag in element.iter("tag")]
            if kind not in _READERS:
                raise Refused(_REASONS.get(kind, f"there is no question type here like '{kind}'"))
            question = _Question(draft, element)
            _READERS[kind](question)
            building.add_hints(draft, map(question.rich, element.findall("hint")))
            if restore_original(draft, element):
                source.rejoin_part()


class _Question:
    def __init__(self, draft: TaskDraft, element: Element) -> None:
        self.draft, self.element, self.find_uploaded = draft, element, draft.find_file
        self.format = next((e.get("format", "") for e in element.findall("questiontext")), "")

    def rich(self, holder: Element | None, text: str | None = None) -> str:
        """The text of an element, whose images are the files beside that text."""
        if holder is None:
            return ""
        files = {f.get("path", "/") + f.get("name", ""): f.text for f in holder.findall("file")}

        def find_file(path: str) -> bytes | None:
            data = files.get(path.removeprefix("@@PLUGINFILE@@"))
            return from_base64(data) if data else self.find_uploaded(path)

        self.draft.find_file = find_file
        text = _written(holder) if text is None else text
        return rules.rich(self.draft, text, holder.get("format", self.format))

    def at(self, name: str) -> str:
        return self.rich(self.element.find(name))

    def flag(self, name: str, default: bool) -> bool:
        text = text_at(self.element, name).lower()
        return text in ("1", "true") if text else default

    def stem(self, addition: str = "") -> Stem:
        text, picture = self.at("questiontext"), ""
        # Before Moodle 2, a question had one image, outside its text.
        if path := text_at(self.element, "image"):
            if data := text_at(self.element, "image_base64"):
                self.draft.find_file = lambda _: from_base64(data)
            picture = from_plain_or_html(self.draft, f'<img src="{path}">')
        return Stem(self.draft, paragraphs(text, picture, addition), self.feedback)

    @property
    def feedback(self) -> Feedback:
        names = ("general", "correct", "partiallycorrect", "incorrect")
        texts = (self.at(f"{name}feedback") for name in names)
        return Feedback(*("" if _STOCK_FEEDBACK.fullmatch(text) else text for text in texts))

    def answers(self, read: Callable[[Element], str]) -> list[ScoredAnswer]:
        return [
            ScoredAnswer(
                read(each),
                float(decimal(each.get("fraction", "0"))) / 100,
                self.rich(each.find("feedback")),
            )
            for each in self.element.findall("answer")
        ]

    def multichoice(self) -> None:
        build = building.choice if self.flag("single", True) else rules.multiple_choice
        build(self.stem(), self.answers(self.rich), self.flag("shuffleanswers", False))

    def truefalse(self) -> None:
        answers = self.answers(lambda each: from_plain(_written(each).capitalize()))
        building.choice(self.stem(), answers, shuffle=False)

    def shortanswer(self) -> None:
        rules.short_answer(self.stem(), self.answers(_written), self.flag("usecase", False))

    def numerical(self) -> None:
        """Its answers are in the first of its units."""
        unit, *others = [text_at(e, "unit_name") for e in self.element.findall("units/unit")] or [
            ""
        ]
        is_marked = bool(unit) and text_at(self.element, "unitgradingtype") not in ("", "0")
        instruction = ""
        if unit and not can_be_typed(unit):
            if is_marked:
                raise Refused(f"its unit, {unit}, is marked, and cannot be read as one here")
            instruction, unit = f"Give the number only, in {from_plain(unit)}.", ""
        if others and not (is_marked and all(is_convertible(each, unit) for each in others)):
            self.draft.losses.add("Only the first unit is accepted")
        if is_marked:
            self.draft.losses.add("A right number with the wrong unit earns no part credit")
        answers = self.answers(lambda each: f"{_written(each)}:{text_at(each, 'tolerance')}")
        rules.numerical(self.stem(instruction), answers, unit, is_marked)

    def matching(self) -> None:
        pairs = [
            (self.rich(each), from_plain_or_html(self.draft, text_at(each, "answer/text")))
            for each in self.element.findall("subquestion")
        ]
        building.matching(self.stem(), pairs)

    def ordering(self) -> None:
        # Here the fraction is an item's place.
        items = sorted(self.answers(self.rich), key=lambda each: each.credit)
        settings = (text_at(self.element, e) for e in ("selecttype", "selectcount", "gradingtype"))
        rules.ordering(self.stem(), [each.text for each in items], *settings)

    def essay(self) -> None:
        if text_at(self.element, "attachmentsrequired") not in ("", "0"):
            raise Refused(building.BY_UPLOAD)
        if template := self.at("responsetemplate"):
            self.draft.losses.add("Text that an essay's box started with joins the question")
        building.essay(self.stem(template), self.at("graderinfo"))

    def cloze(self) -> None:
        holder = self.element.find("questiontext")
        read_cloze(self.draft, _written(holder), partial(self.rich, holder), self.feedback)

    def missing_words(self) -> None:
        """`[[2]]` is a gap for the second word, among the words of that word's group."""
        holder = self.element.find("questiontext")
        words = [
            (text_at(each, "group"), ScoredAnswer(from_plain_or_html(self.draft, _written(each))))
            for each in self.element
            if each.tag in ("selectoption", "dragbox")
        ]
        gaps = [int(number) - 1 for number in _GAP.findall(_written(holder))]
        if not gaps or not all(0 <= gap < len(words) for gap in gaps):
            raise Refused("its gaps do not match its words")
        whole = building.for_whole_answer(self.draft, self.feedback)
        text, rich = _written(holder), partial(self.rich, holder)
        stems = rules.stems_of_blanks(self.draft, text, _GAP, rich, whole)
        for stem, gap in zip(stems, gaps, strict=True):
            group, key = words[gap]
            offered = dict.fromkeys(word for each, word in words if each == group)
            answers = [replace(word, credit=word == key) for word in offered]
            building.choice(stem, answers, self.flag("shuffleanswers", True))


def _written(holder: Element | None) -> str:
    text = None if holder is None else holder.find("text")
    if text is None:
        return "" if holder is None else (holder.text or "").strip()
    return (inner_html(text) if len(text) else text.text or "").strip()


_READERS: dict[str, Callable[[_Question], None]] = {
    "multichoice": _Question.multichoice,
    "truefalse": _Question.truefalse,
    "shortanswer": _Question.shortanswer,
    "numerical": _Question.numerical,
    **dict.fromkeys(["matching", "match"], _Question.matching),
    "ordering": _Question.ordering,
    "essay": _Question.essay,
    **dict.fromkeys(["cloze", "multianswer"], _Question.cloze),
    **dict.fromkeys(["gapselect", "ddwtos"], _Question.missing_words),
}
