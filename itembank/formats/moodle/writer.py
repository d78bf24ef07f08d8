"""Write a bank's questions as Moodle XML: one question for each part of a task."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from html import escape
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from django.utils.safestring import mark_safe

from itembank.bank.compiler import Part
from itembank.bank.schema import Bank
from itembank.formats import exporting
from itembank.formats.exporting import ExportedTask, decimals, takes_decimals
from itembank.formats.moodle.originals import keep_original
from itembank.formats.questions.rich_text import from_plain
from itembank.markup import html as markup
from itembank.questions.base import PARTIAL, RIGHT, Question, UnreadableAnswer
from itembank.questions.choice import Choice
from itembank.questions.expression import Expression
from itembank.questions.gaps import Gap, Gaps
from itembank.questions.hotspot import Hotspot
from itembank.questions.matching import Matching
from itembank.questions.maths.units import read_quantity
from itembank.questions.multiple_choice import MultipleChoice
from itembank.questions.number import NumberQuestion
from itembank.questions.open_response import OpenResponse
from itembank.questions.options import ChoosingQuestion, movable
from itembank.questions.ordering import Ordering
from itembank.questions.short_text import ShortText
from itembank.questions.typed import TypedQuestion

_WRITABLE = ChoosingQuestion | Matching | Ordering | OpenResponse | TypedQuestion | Gaps
_PERCENT = {RIGHT: 100, PARTIAL: 50}
_MOST_SHARES = 10  # Moodle refuses a grade that is not on its list, which has 1/10 but not 1/11.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_moodle(bank: Bank) -> tuple[bytes, list[str]]:
    """The file, and what is left out of it with the reasons. Images must have their data."""
    bank = exporting.with_figures_as_images(bank)
    tasks, left_out = exporting.tasks_to_export(bank, _obstacle, _losses)
    images, quiz = {each.name: each.data or "" for each in bank.images}, Element("quiz")
    quiz.extend(_Question(each, part, images).element for each in tasks for part in each.task.parts)
    indent(quiz)
    return tostring(quiz, "UTF-8", xml_declaration=True), left_out


def _obstacle(question: Question) -> str:
    match question:
        case MultipleChoice() if len(question.key) > _MOST_SHARES:
            return f"Moodle cannot share a mark among more than {_MOST_SHARES} right options"
        case Matching() if any(map(markup.image_names, question.shown_options)):
            return "Moodle's menus of partners cannot show images"
        case Gaps() if question.any_order:
            return "Moodle's gaps cannot be filled in any order"
        case Gaps() if any("___" in tex for tex in markup.formulas(question.prompt)):
            return "Moodle cannot put a gap inside a formula"
    if isinstance(question, Hotspot) or not isinstance(question, _WRITABLE):
        return "its type of question cannot be written as Moodle XML"
    return ""


def _losses(question: Question) -> Iterator[str]:
    typed = [gap.question for gap in question.gaps] if isinstance(question, Gaps) else [question]
    for each in filter(None, typed):
        yield from exporting.lost_form(each)
        if isinstance(each, Expression) or (
            isinstance(each, NumberQuestion) and not takes_decimals(each)
        ):
            yield "in Moodle, answers equal to its key, which must be typed exactly as it is"
    if isinstance(question, Choice | TypedQuestion) and question.misconceptions:
        yield "in Moodle, the names of its misconceptions"
    if isinstance(question, MultipleChoice | Matching | Gaps) and not question.partial_credit:
        yield "in Moodle, marking as all or nothing"
    if isinstance(question, Matching) and any(map(markup.formulas, question.shown_options)):
        yield "in Moodle, the typesetting of its partners, which are written in words"


class _Question:
    def __init__(self, exported: ExportedTask, part: Part, images: Mapping[str, str]) -> None:
        task, question = exported.task, part.question
        self.element, self.images = Element("question"), images
        name = task.id if len(task.parts) == 1 else f"{task.id} ({part.id})"
        _plain(SubElement(self.element, "name"), name)
        gaps = question.gaps if isinstance(question, Gaps) else []
        self._rich(self.element, "questiontext", task.spec.stimulus, _prompt(question), gaps=gaps)
        self._rich(self.element, "generalfeedback", question.feedback, question.solution)
        self._set(idnumber=name[-100:], defaultgrade=1)
        self.element.set("type", self._answers(question))
        if question.hint:
            self._rich(self.element, "hint", question.hint)
        tags = SubElement(self.element, "tags")
        for skill in exported.skills:
            _plain(SubElement(tags, "tag"), skill)
        keep_original(self.element, task, part)

    def _answers(self, question: Question) -> str:
        """Add them, and give the name of Moodle's type."""
        match question:
            case Choice():
                self._options(question, [_PERCENT.get(each, 0) for each in question.option_states])
                return "multichoice"
            case MultipleChoice():
                right, wrong = len(question.key), len(question.options) - len(question.key)
                penalty = -100 / (
                    min(wrong, _MOST_SHARES) if wrong and question.partial_credit else 1
                )
                texts = question.shown_options
                self._options(
                    question, [100 / right if t in question.key else penalty for t in texts]
                )
                return "multichoice"
            case Matching():
                self._set(shuffleanswers="true")
                pairs = [*zip(question.items, question.key, strict=True)]
                for item, partner in pairs + [("", each) for each in question.distractors]:
                    pair = self._rich(self.element, "subquestion", item)
                    _plain(SubElement(pair, "answer"), _in_words(partner))
                return "matching"
            case Ordering():
                grading = "ABSOLUTE_POSITION" if question.partial_credit else "ALL_OR_NOTHING"
                self._set(layouttype="VERTICAL", selecttype="ALL", selectcount=len(question.key))
                self._set(gradingtype=grading, showgrading="SHOW", numberingstyle="none")
                for place, item in enumerate(question.key, start=1):
                    self._rich(self.element, "answer", item).set("fraction", str(place))
                return "ordering"
            case OpenResponse():
                self._set(responseformat="editor", responserequired=1, responsefieldlines=10)
                levels = (f"**{each.state}:**\n\n{each.description}" for each in question.rubric)
                self._rich(self.element, "graderinfo", *levels)
                return "essay"
            case NumberQuestion() if takes_decimals(question):
                self._numbers(question)
                return "numerical"
            case TypedQuestion():
                self._set(usecase=int(_is_cased(question)))
                for text, percent in _spellings(question):
                    self._typed(text, percent)
                for each in question.wrong_answers:
                    self._typed(
                        _literal(each.text), _PERCENT.get(each.state or "", 0), each.feedback
                    )
                return "shortanswer"
        return "cloze"

    def _options(self, question: ChoosingQuestion, percents: list[float]) -> None:
        # Moodle would shuffle an option such as "All of the above" too.
        shuffle = question.shuffle and movable(question.shown_options) == len(question.options)
        single = isinstance(question, Choice)
        self._set(single=str(single).lower(), shuffleanswers=str(shuffle).lower())
        self._set(answernumbering="ABCD")
        for option, percent in zip(question.options, percents, strict=True):
            answer = self._rich(self.element, "answer", option.text)
            answer.set("fraction", f"{percent:.7g}")
            self._rich(answer, "feedback", option.feedback)

    def _numbers(self, question: NumberQuestion) -> None:
        def add(
            value: Fraction, margin: Fraction, percent: int, feedback: str | None = None
        ) -> None:
            answer = self._typed(decimals(value), percent, feedback)
            SubElement(answer, "tolerance").text = decimals(margin)

        for ranges, state in (question.right_ranges, RIGHT), (question.partial_ranges, PARTIAL):
            for centre, margin in ranges:
                add(centre, margin, _PERCENT[state])
        for each in question.wrong_answers:
            with suppress(UnreadableAnswer):
                value = read_quantity(each.text).numeral.value
                add(value, Fraction(0), _PERCENT.get(each.state or "", 0), each.feedback)
        if question.unit:
            unit = SubElement(SubElement(self.element, "units"), "unit")
            SubElement(unit, "multiplier").text = "1"
            SubElement(unit, "unit_name").text = question.unit
            self._set(unitgradingtype=int(question.unit_required), unitpenalty=1, showunits=0)
            self._set(unitsleft=int(question.key.startswith(question.unit)))

    def _typed(self, text: str, percent: int, feedback: str | None = None) -> Element:
        answer = SubElement(self.element, "answer", fraction=str(percent), format="plain_text")
        _plain(answer, text)
        self._rich(answer, "feedback", feedback)
        return answer

    def _set(self, **settings: object) -> None:
        for name, value in settings.items():
            SubElement(self.element, name).text = str(value)

    def _rich(self, parent: Element, tag: str, *texts: str | None, gaps: list[Gap] = []) -> Element:
        """The gaps are those of the last text. Each element holds the files of its own images."""
        holder, shown = SubElement(parent, tag, format="html"), list(filter(None, texts))
        files = {
            name: re.sub(r"[/\\]", "_", name)
            for text in shown
            for name in markup.image_names(text, self.images)
        }
        addresses = {name: f"@@PLUGINFILE@@/{quote(file)}" for name, file in files.items()}
        pieces = (
            _html(t, addresses, gaps if at == len(shown) else []) for at, t in enumerate(shown, 1)
        )
        _plain(holder, "".join(pieces))
        for name, file in files.items():
            SubElement(holder, "file", name=file, path="/", encoding="base64").text = self.images[
                name
            ]
        return holder


def _plain(holder: Element, text: str) -> None:
    SubElement(holder, "text").text = _NOT_IN_XML.sub("", text.replace("\r", "")).strip()


def _prompt(question: Question) -> str:
    """Here a unit that need not be typed is shown beside the box, which Moodle does not do."""
    if isinstance(question, NumberQuestion) and question.unit and not question.unit_required:
        return f"{question.prompt}\n\n({from_plain(question.unit)})"
    return question.prompt


def _html(text: str, images: Mapping[str, str], gaps: list[Gap]) -> str:
    """Moodle typesets TeX itself, and its editor would strip MathML."""
    formulas = iter(markup.formulas(text))

    def as_tex(math: re.Match[str]) -> str:
        tex = escape(re.sub("_{3,}", r"\\square ", next(formulas)).strip(), quote=False)
        return rf"\[{tex}\]" if 'display="block"' in math[1] else rf"\({tex}\)"

    html = markup.to_html(
        text, images, fill=lambda at: _cloze(gaps[at]) if gaps else "_____", for_export=True
    )
    return re.sub(r"<math([^>]*)>.*?</math>", as_tex, html, flags=re.DOTALL)


def _cloze(gap: Gap) -> str:
    typed = gap.question
    if not typed:
        kind, answers = "MULTICHOICE", [(_in_words(each), each in gap.keys) for each in gap.menu]
    elif isinstance(typed, NumberQuestion) and takes_decimals(typed):
        kind = "NUMERICAL"
        answers = [(":".join(map(decimals, each)), True) for each in typed.right_ranges]
    else:
        kind = "SHORTANSWER_C" if _is_cased(typed) else "SHORTANSWER"
        answers = [(escape(text, quote=False), True) for text, _ in _spellings(typed)]
    # A weight on each, so that an option's own = or % is not taken for one.
    written = (f"%{100 * right}%" + re.sub(r"[}#~]", r"\\\g<0>", text) for text, right in answers)
    unit = (
        f" {escape(typed.unit)}"
        if kind == "NUMERICAL" and isinstance(typed, NumberQuestion)
        else ""
    )
    return mark_safe(f"{{1:{kind}:{'~'.join(written)}}}{unit.rstrip()}")


def _spellings(question: TypedQuestion) -> list[tuple[str, int]]:
    """The answers that earn credit, each with its percentage."""
    right: list[str] = []
    if isinstance(question, ShortText):
        right = question.key
    elif isinstance(question, NumberQuestion | Expression):
        right = [question.key, *question.also_right]
    near = question.partly_right if isinstance(question, ShortText | NumberQuestion) else []
    return [
        (_literal(t), _PERCENT[s]) for s, texts in ((RIGHT, right), (PARTIAL, near)) for t in texts
    ]


def _is_cased(question: TypedQuestion) -> bool:
    return isinstance(question, ShortText) and question.case_sensitive


def _literal(answer: str) -> str:
    """In Moodle an asterisk is a wildcard."""
    return answer.replace("*", r"\*")


def _in_words(text: str) -> str:
    return escape(markup.to_speech(text), quote=False)
