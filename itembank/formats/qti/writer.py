"""Write a bank's questions as a QTI 2.1 content package."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from hashlib import sha256
from html import escape
from io import BytesIO
from itertools import starmap
from pathlib import PurePosixPath
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from itembank.bank.compiler import CompiledTask, Part
from itembank.bank.schema import Bank
from itembank.formats import exporting
from itembank.formats.exporting import decimals, takes_decimals
from itembank.formats.qti import extensions
from itembank.formats.qti.markup import tag, xhtml
from itembank.formats.questions.drafts import from_base64
from itembank.markup import html as markup
from itembank.questions.base import PARTIAL, RIGHT, WRONG, Question
from itembank.questions.choice import Choice
from itembank.questions.expression import Expression
from itembank.questions.hotspot import Hotspot
from itembank.questions.matching import Matching
from itembank.questions.multiple_choice import MultipleChoice
from itembank.questions.number import NumberQuestion
from itembank.questions.open_response import OpenResponse
from itembank.questions.options import movable
from itembank.questions.ordering import Ordering
from itembank.questions.short_text import ShortText

_QTI = "http://www.imsglobal.org/xsd/imsqti_v2p1"
_PACKAGING = "http://www.imsglobal.org/xsd/imscp_v1p1"
_LOM = "http://ltsc.ieee.org/xsd/LOM"
_TYPED = NumberQuestion | Expression | ShortText
_WRITABLE = Choice | MultipleChoice | Ordering | Matching | OpenResponse | _TYPED
_PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n'


def write_qti(bank: Bank) -> tuple[bytes, list[str]]:
    """The package, and what is left out of it with the reasons. Images must have their data."""
    bank = exporting.with_figures_as_images(bank)
    tasks, left_out = exporting.tasks_to_export(bank, _obstacle, _losses)
    paths, files, resources = _image_paths(bank), dict[str, bytes](), []
    data = {each.name: each.data or "" for each in bank.images}
    for exported in tasks:
        task = exported.task
        # Canvas, among others, reads only items that have one interaction.
        for number, part in enumerate(task.parts, start=1):
            name = _identifier(task.id) + (f".{number:02}" if len(task.parts) > 1 else "")
            texts = [task.spec.stimulus or "", *part.question.markup]
            images = {n: paths[n] for text in texts for n in markup.image_names(text, paths)}
            files[f"{name}.xml"] = (_PROLOGUE + _item(name, task, part, images)).encode()
            files |= {paths[n]: from_base64(data[n]) for n in images if paths[n] not in files}
            resources.append(_resource(name, images.values(), exported.skills))
    files["imsmanifest.xml"] = (_PROLOGUE + _manifest(bank, resources)).encode()
    if left_out:
        files["left-out.txt"] = "\n".join([*left_out, ""]).encode()
    package = BytesIO()
    with ZipFile(package, "w") as archive:
        for path, content in files.items():
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED)  # Undated, so repeatable.
    return package.getvalue(), left_out


def _obstacle(question: Question) -> str:
    is_writable = isinstance(question, _WRITABLE) and not isinstance(question, Hotspot)
    return "" if is_writable else "its type of question cannot be written as QTI"


def _losses(question: Question) -> Iterator[str]:
    if isinstance(question, _TYPED) and question.wrong_answers:
        yield "in other programs, the feedback and misconceptions of its wrong answers"
    if isinstance(question, NumberQuestion) and question.unit_required:
        yield "in other programs, the marking of its unit"
    if question.hint:
        yield "in other programs, its hint"
    yield from exporting.lost_form(question)


def _identifier(id: str) -> str:
    """Valid in XML and as a file's name, and distinct even where case is ignored."""
    if re.fullmatch(r"[a-z][a-z0-9_-]*", id) and id != "imsmanifest":
        return id
    return f"item_{re.sub(r'[^A-Za-z0-9]+', '_', id)}_{sha256(id.encode()).hexdigest()[:8]}"


def _image_paths(bank: Bank) -> dict[str, str]:
    names = {each.name: PurePosixPath(each.name.replace("\\", "/")).name for each in bank.images}
    return {
        name: f"images/{at}/{re.sub(r'[:*?<>|]', '_', last).strip('.') or 'image'}"
        for at, (name, last) in enumerate(names.items(), start=1)
    }


def _manifest(bank: Bank, resources: list[str]) -> str:
    metadata = tag("schema", "QTIv2.1 Package") + tag("schemaversion", "1.0.0")
    content = [tag("metadata", metadata), tag("organizations"), tag("resources", *resources)]
    return tag("manifest", *content, xmlns=_PACKAGING, identifier=f"bank.{_identifier(bank.id)}")


def _resource(name: str, images: Iterable[str], skills: list[str]) -> str:
    keywords = [tag("keyword", tag("string", escape(skill))) for skill in skills]
    metadata = tag("metadata", tag("lom", tag("general", *keywords), xmlns=_LOM))
    files = [tag("file", href=quote(path)) for path in (f"{name}.xml", *images)]
    attrs = {"identifier": name, "type": "imsqti_item_xmlv2p1", "href": f"{name}.xml"}
    return tag("resource", metadata, *files, **attrs) + "\n"


def _item(name: str, task: CompiledTask, asked: Part, paths: Mapping[str, str]) -> str:
    images = {name: quote(path) for name, path in paths.items()}
    part = _Part(asked.id, asked.question, "RESPONSE", images)
    stimulus = [tag("div", xhtml(task.spec.stimulus, images))] if task.spec.stimulus else []
    score = {"identifier": "SCORE", "cardinality": "single", "baseType": "float"}
    zero = tag("defaultValue", tag("value", "0"))
    sections = [
        part.declaration,
        tag("outcomeDeclaration", zero, **score, normalMaximum=1),
        part.outcome,
        tag("itemBody", *stimulus, part.body),
        tag("responseProcessing", *part.rules),
        *part.feedback,
    ]
    title = task.id if len(task.parts) == 1 else f"{task.id} ({asked.id})"
    names = {"identifier": name, "title": title, "label": task.id}
    fixed = {"adaptive": False, "timeDependent": False, "toolName": extensions.TOOL}
    return tag("assessmentItem", "\n".join(["", *sections, ""]), xmlns=_QTI, **names, **fixed)


class _Part:
    """A part's share of each section of its item. It is worth a point."""

    def __init__(self, id: str, question: Question, response: str, images: Mapping[str, str]):
        self.id, self.question, self.response, self.images = id, question, response, images
        self.variable = tag("variable", identifier=response)
        self.correct = tag("correct", identifier=response)
        self.declaration, self.rules, self.feedback = "", list[str](), list[str]()
        self.outcome_id = extensions.feedback_outcome(response)
        self.outcome = tag(
            "outcomeDeclaration",
            identifier=self.outcome_id,
            cardinality="multiple",
            baseType="identifier",
        )
        # Canvas shows as the question whatever is not an interaction directly inside the body.
        prompt = tag("div", xhtml(question.prompt, images), class_=extensions.PART)
        self.body = prompt + self._ask() + self._rubric()
        # Always shown: QTI hides these only if the outcome holds their name, and it never does.
        self._add_feedback("GENERAL", question.feedback, "hide")
        self._add_feedback("SOLUTION", question.solution, "hide")
        self._add_feedback("HINT", question.hint, "show")  # So never shown, but read back here.

    def _ask(self) -> str:
        match question := self.question:
            case Choice() | MultipleChoice():
                return self._choices(question)
            case Ordering():
                self._declare("ordered", "identifier", self._ids(question.right_answer()))
                return self._interaction("order", *self._options("simpleChoice"), shuffle=True)
            case Matching():
                return self._matching(question)
            case NumberQuestion() if takes_decimals(question):
                self._number(question)
                unit = question.unit or None
                return tag("p", self._interaction("textEntry", placeholderText=unit))
            case NumberQuestion():
                keys = [question.key, *question.also_right]
                self._typed(keys, question.partly_right, cased=False)
            case Expression():
                self._typed([question.key, *question.also_right], [], cased=False)
            case ShortText():
                self._typed(question.key, question.partly_right, question.case_sensitive)
            case _:
                self._declare("single", "string", [])
                return self._interaction("extendedText")
        return tag("p", self._interaction("textEntry"))

    def _choices(self, question: Choice | MultipleChoice) -> str:
        key, ids = self._ids(question.right_answer()), self._ids(range(len(question.options)))
        if isinstance(question, Choice):
            worth = {RIGHT: 1.0, PARTIAL: 0.5}
            states = zip(ids, question.option_states, strict=True)
            self._declare("single", "identifier", key, {id: worth.get(s, 0) for id, s in states})
        else:
            penalty = -1 / max(len(ids) - len(key), 1)
            points = {id: 1 / len(key) if id in key else penalty for id in ids}
            self._declare("multiple", "identifier", key, points if question.partial_credit else {})
        chosen = tag("multiple", self.variable)
        self.rules.append(tag("setOutcomeValue", chosen, identifier=self.outcome_id))
        options = []
        for id, option in zip(ids, question.options, strict=True):
            self._add_feedback(id, option.feedback, "show")
            named = option.state not in (None, WRONG, PARTIAL, RIGHT)
            state = {"class_": extensions.STATE, "label": option.state} if named else {}
            options.append(tag("simpleChoice", self._inline(option.text), identifier=id, **state))
        most = int(isinstance(question, Choice))
        # Other programs would shuffle an option such as "All of the above" too.
        shuffle = question.shuffle and movable(question.shown_options) == len(question.options)
        return self._interaction("choice", *options, shuffle=shuffle, maxChoices=most)

    def _matching(self, question: Matching) -> str:
        items = [f"{self.response}_item{at + 1}" for at in range(len(question.items))]
        key = [f"{a} {b}" for a, b in zip(items, self._ids(question.right_answer()), strict=True)]
        points = dict.fromkeys(key, 1 / len(key)) if question.partial_credit else {}
        self._declare("multiple", "directedPair", key, points)
        sources = [
            tag("simpleAssociableChoice", self._inline(text), identifier=id, matchMax=1)
            for id, text in zip(items, question.items, strict=True)
        ]
        targets = self._options("simpleAssociableChoice", matchMax=0)
        sets = [tag("simpleMatchSet", *each) for each in (sources, targets)]
        return self._interaction("match", *sets, shuffle=True, maxAssociations=len(items))

    def _number(self, question: NumberQuestion) -> None:
        def within(centre: Fraction, margin: Fraction) -> str:
            return self._within(float(margin), tag("baseValue", decimals(centre), baseType="float"))

        first, *others = question.right_ranges
        key, test = decimals(first[0]), self._within(question.tolerance, self.correct)
        test = tag("or", test, *starmap(within, others)) if others else test
        near = list(starmap(within, question.partial_ranges))
        self._declare("single", "float", [key], test=test, meaning=question.key)
        if near:
            partly = tag("and", tag("not", test), tag("or", *near))
            self._score(partly, tag("baseValue", "0.5", baseType="float"))

    def _within(self, margin: float, value: str) -> str:
        how = {"toleranceMode": "absolute", "tolerance": margin}
        return tag("equal", self.variable, value, **how if margin else {"toleranceMode": "exact"})

    def _typed(self, keys: list[str], partly_right: list[str], cased: bool) -> None:
        points = dict.fromkeys(keys, 1.0) | {each: 0.5 for each in partly_right if each not in keys}
        self._declare("single", "string", keys[:1], points, cased=cased)

    def _declare(
        self,
        cardinality: str,
        type: str,
        key: list[str],
        points: Mapping[str, float] = {},
        cased: bool = True,
        test: str = "",
        meaning: str | None = None,
    ) -> None:
        """Declare the response, and add the rule that scores it: by `points`, or all or nothing."""
        values = [tag("value", escape(each)) for each in key]
        content = [tag("correctResponse", *values, interpretation=meaning)] if key else []
        earned = tag("baseValue", "1", baseType="float")
        test = test or tag("match", self.variable, self.correct)
        if points:
            entries = (
                tag("mapEntry", mapKey=each, mappedValue=worth, caseSensitive=cased)
                for each, worth in points.items()
            )
            content.append(tag("mapping", *entries, lowerBound=0, defaultValue=0))
            earned = tag("mapResponse", identifier=self.response)
            test = tag("not", tag("isNull", self.variable))
        attrs = {"identifier": self.response, "cardinality": cardinality, "baseType": type}
        self.declaration = tag("responseDeclaration", *content, **attrs)
        if key:
            self._score(test, earned)

    def _score(self, test: str, earned: str) -> None:
        total = tag("sum", tag("variable", identifier="SCORE"), earned)
        rule = tag("responseIf", test, tag("setOutcomeValue", total, identifier="SCORE"))
        self.rules.append(tag("responseCondition", rule))

    def _interaction(self, kind: str, *content: str, **attributes: object) -> str:
        classes = extensions.classes_of(self.question)
        attrs = {"responseIdentifier": self.response, "label": self.id, "class_": classes}
        return tag(f"{kind}Interaction", *content, **attrs, **attributes)

    def _ids(self, positions: Iterable[int | str]) -> list[str]:
        return [f"{self.response}_option{int(at) + 1}" for at in positions]

    def _options(self, name: str, **attributes: object) -> list[str]:
        texts = self.question.shown_options
        return [
            tag(name, self._inline(text), identifier=id, **attributes)
            for id, text in zip(self._ids(range(len(texts))), texts, strict=True)
        ]

    def _inline(self, text: str) -> str:
        return xhtml(text, self.images, inline=True)

    def _add_feedback(self, id: str, text: str | None, when: str) -> None:
        if text:
            attrs = {"outcomeIdentifier": self.outcome_id, "identifier": id, "showHide": when}
            self.feedback.append(tag("modalFeedback", xhtml(text, self.images), **attrs))

    def _rubric(self) -> str:
        """For whoever marks it: an open response's levels, or the wrong answers to expect."""
        entries: list[tuple[str, str, str | None]] = []
        if isinstance(self.question, OpenResponse):
            entries = [(each.state, each.description, None) for each in self.question.rubric]
        elif isinstance(self.question, _TYPED):
            entries = [(e.text, e.feedback or "", e.state) for e in self.question.wrong_answers]
        listed = [
            tag("dt", escape(term), label=state)
            + tag("dd", xhtml(text, self.images, inline="\n" not in text))
            for term, text, state in entries
        ]
        return (
            tag("rubricBlock", tag("dl", *listed), view="scorer", label=self.response)
            if listed
            else ""
        )
