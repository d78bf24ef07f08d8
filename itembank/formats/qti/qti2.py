"""QTI 2.1, 2.2 and 3.0 items, which differ only in how their names are spelt."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from itembank import limits
from itembank.formats.qti import extensions
from itembank.formats.qti.answer_keys import NONSENSE, ItemResult, KeyFinder, Texts, one_part
from itembank.formats.qti.qti2_scoring import NUMERIC, Declaration, Scoring, typed
from itembank.formats.questions.building import DRAWN_AFRESH, add_hints, paragraphs
from itembank.formats.questions.drafts import Refused, SourceFile, TaskDraft
from itembank.formats.questions.rich_text import BLANK, blank, from_html, from_plain
from itembank.formats.xml_tree import inner_html, line_of

# Gives the text of a passage that several items share, from its address.
ReadStimulus = Callable[[TaskDraft, str], str]

_INLINE = ("textEntryInteraction", "inlineChoiceInteraction")
_FEEDBACK = ("modalFeedback", "feedbackBlock", "feedbackInline")
_GUIDANCE = ("SOLUTION", "HINT")  # The names that the standard's examples give such feedback.
_CHOICES = ("simpleChoice", "inlineChoice", "hottext")


def read_qti2(source: SourceFile, item: Element, read_stimulus: ReadStimulus | None = None) -> None:
    id = extensions.task_id(item) or item.get("identifier", "")
    with source.question(line_of(item), name=item.get("title", ""), id=id) as draft:
        if item.get("adaptive") == "true":
            raise Refused("it changes over several tries, and a task here has one")
        if item.find("templateDeclaration") is not None:
            raise Refused(DRAWN_AFRESH)
        _Item(draft, item).read()
        for reference in item.findall("assessmentStimulusRef"):
            if not read_stimulus:
                raise Refused("its passage is in another file; upload the whole package")
            passage = read_stimulus(draft, reference.get("href", ""))
            draft.stimulus = paragraphs(passage, draft.stimulus)
    if extensions.task_id(item):
        source.rejoin_part()


def _overwrite(element: Element, text: str = "", tag: str = "span") -> None:
    tail = element.tail
    element.clear()
    element.tag, element.text, element.tail = tag, text, tail


def _take(element: Element) -> Element:
    """Take the element out of its tree, leaving an empty span so that the text after it stays."""
    taken = Element(element.tag, element.attrib)
    taken.text = element.text
    taken.extend(element)
    _overwrite(element)
    return taken


class _Item:
    def __init__(self, draft: TaskDraft, item: Element) -> None:
        self.draft, self.item, self.scoring = draft, item, Scoring(item)
        self.body = next(iter(item.findall("itemBody")), Element("itemBody"))
        self.interactions = [
            each
            for each in self.body.iter()
            if each.tag.endswith("Interaction") and each.tag != "endAttemptInteraction"
        ]
        for each in self.interactions:
            if each.tag not in _READERS:
                kind = re.sub(r"[A-Z]", lambda m: f" {m[0].lower()}", each.tag)
                raise Refused(f"there is no question type here like its {kind}")
            if _response(each) not in self.scoring.responses:
                raise Refused("the response to one of its parts is not declared")
        if not 0 < len(self.interactions) <= limits.PARTS:
            raise Refused(f"it must ask for between 1 and {limits.PARTS} answers")
        # Inner ones first, so that no feedback is left inside another's text.
        feedback = [_take(each) for each in [e for e in item.iter() if e.tag in _FEEDBACK][::-1]]
        self.feedback = [(each, self.rich(each)) for each in feedback[::-1]]
        self.rubrics = self._take_rubrics()
        self.wrappers = extensions.part_wrappers(self.body, self.interactions)

    def rich(self, element: Element) -> str:
        return from_html(self.draft, inner_html(element))

    def read(self) -> None:
        wrappers = self.wrappers
        parts = [self._extract(each, number) for number, each in enumerate(self.interactions, 1)]
        if wrappers:
            prompts = [self.rich(each) for each in wrappers]
            self.draft.stimulus = paragraphs(
                *(self.rich(e) for e in self.body if e not in wrappers)
            )
        else:
            prompts = self._prompts(parts)
        keys = {_response(each): self._declared(each).correct for each in parts}
        for at, (part, prompt) in enumerate(zip(parts, prompts, strict=True)):
            id, last = _response(part), at == len(parts) - 1
            feedback = [r for r in self.feedback if not wrappers or extensions.is_about(r[0], id)]
            solutions, hints = (
                [text for each, text in feedback if _name(each) == name and (wrappers or last)]
                for name in _GUIDANCE
            )
            run = partial(self._run, [each for each in feedback if _name(each[0]) not in _GUIDANCE])
            mark = one_part(run, {id: keys[id]} if wrappers else keys, id)
            finder = KeyFinder(self.draft, prompt, mark, paragraphs(*solutions))
            _READERS[part.tag](self, part, finder)
            add_hints(self.draft, hints)
            if wrappers:
                declaration = self._declared(part).element
                extensions.restore(self.draft, part, declaration, self.rubrics, self.rich)

    def _take_rubrics(self) -> list[Element]:
        """What only markers may read must not reach the examinee."""
        for button in list(self.body.iter("endAttemptInteraction")):
            _overwrite(button)
        blocks = list(self.body.iter("rubricBlock"))
        return [_take(each) for each in blocks if "candidate" not in each.get("view", "").split()]

    def _extract(self, interaction: Element, number: int) -> Element:
        """Take an interaction out of the text, leaving a blank or its own words in its place."""
        count, part = len(self.interactions), _take(interaction)
        own = Element("div")
        for prompt in part.findall("prompt"):
            part.remove(prompt)
            prompt.tag = "div"
            own.append(prompt)
        if part.tag in ("hottextInteraction", "gapMatchInteraction"):
            own.append(_passage(part))
        if part.tag in _INLINE:
            interaction.text = "" if self.wrappers else blank(number, count)
        elif count == 1:
            interaction.tag = "div"
            interaction.append(own)
        else:
            part.set("words", self.rich(own))
            if not part.get("words") and not self.wrappers:
                _overwrite(interaction, f"(Part {number})", "p")
        return part

    def _prompts(self, parts: list[Element]) -> list[str]:
        text = self.rich(self.body)
        if len(parts) == 1:
            return [text.removesuffix(f"\n\n{from_plain(BLANK)}")]
        self.draft.stimulus = text
        return [
            part.get("words") or f"{'Blank' if part.tag in _INLINE else 'Part'} {number}"
            for number, part in enumerate(parts, start=1)
        ]

    def _run(self, feedback: list[tuple[Element, str]], responses: Mapping[str, Any]) -> ItemResult:
        score, values = self.scoring.run(responses)

        def is_shown(block: Element) -> bool:
            value = values.get(block.get("outcomeIdentifier", ""))
            named = block.get("identifier") in (value if isinstance(value, tuple) else (value,))
            return named == (block.get("showHide", "show") == "show")

        return ItemResult(score, tuple(text for each, text in feedback if text and is_shown(each)))

    def _declared(self, part: Element) -> Declaration:
        return self.scoring.responses[_response(part)]

    def _key(self, part: Element) -> list[str]:
        mapped = [key for key, points, _ in self._declared(part).entries if points > 0]
        return [str(each) for each in self._declared(part).correct or mapped]

    def _texts(self, holder: Element, *tags: str) -> dict[str, str]:
        return {e.get("identifier", ""): self.rich(e) for e in holder.iter() if e.tag in tags}

    def choose(self, part: Element, finder: KeyFinder) -> None:
        texts, declared = self._texts(part, *_CHOICES), self._declared(part)
        options = [each for each in part.iter() if each.tag in _CHOICES]
        # "None of the above" is fixed in place, and options here move all together or not at all.
        shuffle = part.get("shuffle") == "true" and all(e.get("fixed") != "true" for e in options)
        if declared.cardinality == "single" or part.get("maxChoices") == "1":
            states = extensions.option_states(options)
            finder.choice(texts, [str(each) for each in declared.correct], shuffle, states)
        else:
            finder.multiple_choice(texts, self._key(part), shuffle)

    def order(self, part: Element, finder: KeyFinder) -> None:
        finder.ordering(self._texts(part, "simpleChoice"), self._key(part))

    def match(self, part: Element, finder: KeyFinder) -> None:
        sets = [self._texts(e, "simpleAssociableChoice") for e in part.findall("simpleMatchSet")]
        if len(sets) != 2:
            raise Refused("it does not have two sets to match")
        first, second = sets
        # The items are whichever set has one partner for each of its members.
        if sorted(each.partition(" ")[0] for each in self._key(part)) == sorted(first):
            self._pair(part, finder, first, second, order=1)
        else:
            self._pair(part, finder, second, first, order=-1)

    def fill_gaps(self, part: Element, finder: KeyFinder) -> None:
        gaps = {e.get("identifier", ""): f"Blank {n}" for n, e in enumerate(part.iter("gap"), 1)}
        self._pair(part, finder, gaps, self._texts(part, "gapText", "gapImg"), order=-1)

    def _pair(
        self, part: Element, finder: KeyFinder, items: Texts, partners: Texts, order: int
    ) -> None:
        """The item's rules write a pair as `item partner` or, if `order` is -1, the other way."""
        pairs: list[Any] = [each.partition(" ")[::2][::order] for each in self._key(part)]
        if sorted(item for item, _ in pairs) != sorted(items):
            raise Refused("not every item has exactly one partner")

        def mark(chosen: Texts | None) -> ItemResult:
            return finder.mark(chosen and tuple(" ".join(p[::order]) for p in chosen.items()))

        replace(finder, mark=mark).matching(items, partners, dict(pairs))

    def type_in(self, part: Element, finder: KeyFinder) -> None:
        declared = self._declared(part)
        listed = [*declared.correct, *(key for key, _, _ in declared.entries)]
        if part.tag == "extendedTextInteraction" and not (listed and self.scoring.template):
            models = [from_plain(str(each)) for each in listed]
            finder.essay(paragraphs(*map(self.rich, self.rubrics), *models))
        elif declared.cardinality != "single" or declared.type not in (*NUMERIC, "string"):
            raise Refused("its answer is not one word, phrase or number")
        elif declared.type in NUMERIC:
            finder.number(self._edges(finder, listed), declared.type == "integer", declared.correct)
        else:
            constants = self.scoring.rules.iter("baseValue")
            named = [typed(e.text, "string") for e in constants if e.get("baseType") == "string"]
            # In an item with several blanks, most of these are the answers to other blanks.
            named = [text for text in named if finder.mark(text) != finder.mark(NONSENSE)]
            finder.short_text([*listed, *named], declared.correct)

    def _edges(self, finder: KeyFinder, listed: list[Decimal]) -> set[Decimal]:
        """Try numbers until the rules compare them with nothing new."""
        edges, tried = {*listed, Decimal()}, set[Decimal]()
        self.scoring.edges = set()
        while (untried := edges - tried) and len(edges) <= limits.OPTIONS:
            for value in untried:
                finder.mark(value)
            tried |= untried
            edges |= self.scoring.edges
        return edges


def _response(interaction: Element) -> str:
    return interaction.get("responseIdentifier", "")


def _name(block: Element) -> str:
    return block.get("identifier", "").upper()


def _passage(interaction: Element) -> Element:
    """A copy of the text that holds an interaction's gaps or selectable words."""
    gaps = list(interaction.iter("gap"))

    def copied(element: Element) -> Element:
        copy = Element("b" if element.tag == "hottext" else element.tag, element.attrib)
        copy.text, copy.tail = element.text, element.tail
        copy.extend(copied(e) for e in element if e.tag not in ("gapText", "gapImg"))
        if element.tag == "gap":
            _overwrite(copy, blank(gaps.index(element) + 1, len(gaps)))
        return copy

    passage = copied(interaction)
    passage.tag = "div"
    return passage


_READERS: dict[str, Callable[[_Item, Element, KeyFinder], None]] = {
    "choiceInteraction": _Item.choose,
    "inlineChoiceInteraction": _Item.choose,
    "hottextInteraction": _Item.choose,
    "orderInteraction": _Item.order,
    "matchInteraction": _Item.match,
    "gapMatchInteraction": _Item.fill_gaps,
    "textEntryInteraction": _Item.type_in,
    "extendedTextInteraction": _Item.type_in,
    "sliderInteraction": _Item.type_in,
}
