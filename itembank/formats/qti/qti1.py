"""QTI 1.2, as Canvas and Respondus write it."""

from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from typing import Any
from xml.etree.ElementTree import Element

from itembank import limits
from itembank.formats.qti import qti1_scoring
from itembank.formats.qti.answer_keys import ItemResult, KeyFinder, check_size, one_part
from itembank.formats.questions import building
from itembank.formats.questions.building import Feedback, ScoredAnswer, Stem, decimal, paragraphs
from itembank.formats.questions.drafts import Refused, SourceFile, TaskDraft
from itembank.formats.questions.rich_text import blank, from_html, from_plain
from itembank.formats.xml_tree import inner_html, line_of, text_at

_REASONS = {
    "calculated_question": building.DRAWN_AFRESH,
    "file_upload_question": building.BY_UPLOAD,
    "text_only_question": "it is only text, and asks nothing",
}
_BLANKS = ("fill_in_multiple_blanks_question", "multiple_dropdowns_question")
_PRECISIONS = {"decimals": "decimal_places", "significantDigits": "significant_figures"}
_PASSAGE = "parent_stimulus_item_ident"
_LOOSE_MATCHES = {
    "TextContainsAnswer": "A blank that had only to contain its answer must now be just that",
    "TextCloseEnough": "A blank that allowed slips of spelling now allows none",
}
_RESPONSES = {"response_lid", "response_str", "response_num", "response_xy", "response_grp"}


def read_qti1(source: SourceFile, root: Element) -> None:
    items = {each.get("ident", ""): each for each in root.iter("item")}
    passage_ids = _passage_ids(root)
    passages = {items[id] for id in passage_ids.values() if id in items}
    for group in root:
        title = "" if group.tag == "item" else group.get("title") or _field(group, "bank_title")
        for item in group.iter("item"):
            if item in passages and _field(item, "question_type") == "text_only_question":
                continue
            known = {"name": item.get("title", ""), "id": item.get("ident", ""), "category": title}
            with source.question(line_of(item), **known) as draft:
                draft.copy_of = _field(item, "assessment_question_identifierref")
                reader = _Item(draft, item)
                reader.read()
                if id := passage_ids.get(item):
                    if id not in items:
                        raise Refused("its passage is not in the file")
                    draft.stimulus = paragraphs(reader.text_of(items[id]), draft.stimulus)
        for entry in (each for each in group.iter("bankentry_item") if each.get(_PASSAGE)):
            with source.question(line_of(entry), name=entry.get("item_ref", "")):
                raise Refused(
                    "it sets a question from a bank beside a passage; if that bank is exported "
                    "too, its question comes in without the passage"
                )
        for reference in group.iter("sourcebank_ref"):
            with source.question(line_of(reference), name="A question group") as draft:
                raise Refused("it only draws on a question bank, which must be exported itself")


def _passage_ids(root: Element) -> dict[Element, str]:
    """In Canvas's New Quizzes a passage is an item, named by each question or by their section."""
    sections = (each for each in root.iter("section") if each.get(_PASSAGE))
    shared = {item: each.attrib[_PASSAGE] for each in sections for item in each.iter("item")}
    return shared | {item: id for item in root.iter("item") if (id := _field(item, _PASSAGE))}


def _field(element: Element, *labels: str) -> str:
    fields = element.iter("qtimetadatafield")
    return next(
        (text_at(e, "fieldentry") for e in fields if text_at(e, "fieldlabel") in labels), ""
    )


def _materials(element: Element) -> Iterator[Element]:
    """Its own text and images, without those of the responses or options inside it."""
    for child in element:
        if child.tag == "material":
            yield from child
        elif child.tag not in _RESPONSES and child.tag != "response_label":
            yield from _materials(child)


class _Item:
    def __init__(self, draft: TaskDraft, item: Element) -> None:
        self.draft, self.item = draft, item
        self.kind = _field(item, "question_type", "cc_profile")
        if self.kind in _REASONS:
            raise Refused(_REASONS[self.kind])
        self.responses = [each for each in item.iter() if each.tag in _RESPONSES]
        if not self.responses:
            raise Refused("it asks nothing")
        if len(self.responses) > limits.OPTIONS:
            raise Refused(f"it has more than {limits.OPTIONS} parts")
        check_size(item.iter("respcondition"))
        blocks = {each.get("ident", ""): each for each in item.findall("itemfeedback")}
        solutions = {id for id, each in blocks.items() if each.find("solution") is not None}
        self.solution = paragraphs(*(self.rich(blocks.pop(id)) for id in sorted(solutions)))
        hints = [id for id, each in blocks.items() if each.find("hint") is not None]
        self.hints = [self.rich(blocks.pop(id)) for id in hints]
        self.feedback = {id: self.rich(each) for id, each in blocks.items()}
        self.run = partial(qti1_scoring.run, item, self.feedback)

    def rich(self, element: Element) -> str:
        return paragraphs(*map(self._shown, _materials(element)))

    def _shown(self, material: Element) -> str:
        text = inner_html(material) if len(material) else material.text or ""
        if material.tag in ("mattext", "matemtext"):
            is_html = "html" in material.get("texttype", "") or len(material)
            return from_html(self.draft, text) if is_html else from_plain(text)
        if material.tag == "matimage":
            address = material.get("uri") or f"data:{material.get('imagtype')};base64,{text}"
            words = escape(material.get("label", ""))
            return from_html(self.draft, f'<img src="{escape(address)}" alt="{words}">')
        if material.tag in ("matbreak", "altmaterial"):
            return ""
        raise Refused(f"it holds <{material.tag}>, and only text, maths and images can be shown")

    def options(self, response: Element) -> dict[str, str]:
        return {e.get("ident", ""): self.rich(e) for e in response.iter("response_label")}

    def text_of(self, item: Element) -> str:
        return paragraphs(*map(self.rich, item.findall("presentation")))

    def read(self) -> None:
        text = self.text_of(self.item)
        if self.kind == "matching_question":
            self._matching(text)
        elif self.kind in _BLANKS or len(self.responses) > 1:
            self._several(text)
        else:
            [response] = self.responses
            mark = one_part(self.run, {_id(response): None}, _id(response))
            prompt = paragraphs(text, self.rich(response))
            self._part(response, KeyFinder(self.draft, prompt, mark, self.solution))
        self._keep_other_feedback()
        building.add_hints(self.draft, self.hints)

    def _keep_other_feedback(self) -> None:
        """Add to the solution any feedback that none of the answers tried was shown."""
        questions = self.draft.questions
        holders = questions + [
            option
            for each in questions
            for option in each.get("options") or each.get("wrong_answers", [])
        ]
        shown = [each.get(key, "") for each in holders for key in ("feedback", "solution")]
        left = {id: t for id, t in self.feedback.items() if not any(t in each for each in shown)}
        right, solution = left.pop("correct_fb", ""), questions[-1]["solution"]
        rest = Feedback(right=right, wrong=paragraphs(*left.values()), solution=solution)
        questions[-1]["solution"] = building.for_whole_answer(self.draft, rest).solution

    def _part(self, response: Element, finder: KeyFinder) -> None:
        cardinality, typed = response.get("rcardinality", "Single"), response.find(".//render_fib")
        listed = response.find(".//render_choice")
        if listed is not None and response.tag == "response_lid" and cardinality != "Ordered":
            options, shuffle = self.options(response), listed.get("shuffle", "").lower() == "yes"
            if cardinality == "Multiple":
                finder.multiple_choice(options, self._key_set(response, finder.mark), shuffle)
                # Canvas gives part credit for these, though the rules that it writes do not.
                if self.kind == "multiple_answers_question":
                    whole = _field(self.item, "scoring_algorithm") == "AllOrNothing"
                    self.draft.questions[-1]["partial_credit"] = not whole
            elif self.kind == "fill_in_multiple_blanks_question" and not _is_menu(response):
                self._blank(response, finder)
            else:
                finder.choice(options, (), shuffle, {})
        elif response.tag == "response_lid" and cardinality == "Ordered":
            self._ordering(response, finder)
        elif typed is None or cardinality != "Single":
            raise Refused("there is no question type here that is answered as it is")
        elif "essay" in self.kind or not (self.kind or self._compared(response)):
            finder.essay()
        elif (
            response.tag == "response_num"
            or typed.get("fibtype", "String") != "String"
            or self.kind == "numerical_question"
        ):
            edges = [decimal(each) for each in self._compared(response)]
            finder.number(edges, typed.get("fibtype") == "Integer", (), **self._precision(response))
        else:
            finder.short_text(self._compared(response))

    def _ordering(self, response: Element, finder: KeyFinder) -> None:
        """Its one rule lists the items in their right order."""
        texts, key = self.options(response), self._compared(response)
        if sorted(key) != sorted(texts):
            raise Refused("its key does not put all of its items in order")
        stem = Stem(self.draft, finder.prompt, Feedback(solution=finder.solution))
        building.ordering(stem, [texts[id] for id in key], partial=False)

    def _precision(self, response: Element) -> dict[str, int]:
        """Canvas's New Quizzes say on the comparison how precise an answer must be."""
        return {
            _PRECISIONS[kind]: int(decimal(each.get("precision", "")))
            for each in self.item.iter("varequal")
            if each.get("respident") == _id(response)
            and (kind := each.get("precisiontype", "")) in _PRECISIONS
        }

    def _compared(self, response: Element) -> list[str]:
        tests = (each for each in self.item.iter() if each.tag in qti1_scoring.COMPARISONS)
        values = (each.text for each in tests if each.get("respident") == _id(response))
        return [value.strip() for value in values if value and value.strip()]

    def _key_set(self, response: Element, mark: Callable[[Any], ItemResult]) -> list[str]:
        """The best-scoring among the sets that rules name and the options that score alone."""
        ids = [each.get("ident", "") for each in response.iter("response_label")]
        candidates = [[id for id in ids if mark((id,)).score > mark(None).score]]
        for rule in self.item.iter("conditionvar"):
            denied = {test for each in rule.iter("not") for test in each.iter("varequal")}
            asked = {(e.text or "").strip() for e in rule.iter("varequal") if e not in denied}
            candidates.append([id for id in ids if id in asked])
        return max(candidates, key=lambda key: mark(tuple(key) or None).score)

    def _best(self, response: Element) -> str | None:
        ids = self._compared(response)
        return max(ids, key=lambda id: self.run({_id(response): id}).score, default=None)

    def _blank(self, response: Element, finder: KeyFinder) -> None:
        """Canvas lists a blank's accepted answers as options, but writes a rule for the first."""
        labels = list(response.iter("response_label"))
        matches = {label.get("scoring_algorithm", "") for label in labels}
        if "TextRegex" in matches:
            raise Refused("one of its blanks is marked by a pattern, and keys here are exact")
        self.draft.losses |= {_LOOSE_MATCHES[each] for each in matches & _LOOSE_MATCHES.keys()}
        cased = "TextEquivalence" in matches or any(e.get("ignore_case") == "false" for e in labels)
        shown = [finder.mark(label.get("ident")).feedback for label in labels]
        general = finder.mark(None).feedback
        answers = [
            ScoredAnswer(
                text_at(label, ".//mattext"), 1, paragraphs(*(t for t in own if t not in general))
            )
            for label, own in zip(labels, shown, strict=True)
        ]
        stem = Stem(self.draft, finder.prompt, Feedback(paragraphs(*general)))
        building.short_text(stem, answers, cased)

    def _several(self, text: str) -> None:
        prompts = [self.rich(each) for each in self.responses]
        if self.kind in _BLANKS:
            for number, (response, name) in enumerate(zip(self.responses, prompts, strict=True), 1):
                # New Quizzes write a blank as its id, and put its answer where Classic has a name.
                by_id = from_plain(f"[{_id(response).removeprefix('response_')}]")
                written = by_id if by_id in text else rf"\[{name}\]"
                text = text.replace(written, from_plain(blank(number, len(prompts))))
            prompts = building.prompts_for_blanks(self.draft, text, len(prompts))
        else:
            self.draft.stimulus = text
        keys = {_id(each): self._best(each) for each in self.responses}
        for number, (response, prompt) in enumerate(zip(self.responses, prompts, strict=True), 1):
            mark = one_part(self.run, keys, _id(response))
            solution = self.solution if number == len(prompts) else ""
            self._part(response, KeyFinder(self.draft, prompt or f"Part {number}", mark, solution))

    def _matching(self, text: str) -> None:
        # Items are numbered, so that none is lost if two have the same id.
        responses = {str(at): each for at, each in enumerate(self.responses)}
        items = {at: self.rich(each) for at, each in responses.items()}
        partners = {id: t for each in self.responses for id, t in self.options(each).items()}
        key = {at: best for at, each in responses.items() if (best := self._best(each))}

        def mark(chosen: dict[str, str] | None) -> ItemResult:
            return self.run({_id(responses[at]): id for at, id in (chosen or {}).items()})

        KeyFinder(self.draft, text, mark, self.solution).matching(items, partners, key)


def _is_menu(response: Element) -> bool:
    """New Quizzes write dropdowns and word banks just as they write a blank's accepted answers."""
    kinds = {label.get("answer_type") for label in response.iter("response_label")}
    return not kinds.isdisjoint(("dropdown", "wordbank"))


def _id(response: Element) -> str:
    return response.get("ident", "")
