"""Answers as plain text, to quote them and to count those that are alike."""

import re

from itembank.markup.html import to_speech
from itembank.questions.base import Answer, Question

_QUOTED_LENGTH = 80
# A space between two digits or two letters can change the meaning: 1 1/2 is not 11/2.
_SPARE_SPACE = re.compile(r"(?!(?<=\d) \d|(?<=[^\W\d]) [^\W\d]) ")


def without_spacing(text: str) -> str:
    """The same for typed answers that differ only in their spacing."""
    return _SPARE_SPACE.sub("", " ".join(text.split()))


def answer_group(question: Question, answer: Answer) -> str:
    """The same for answers that are alike. Options go by their text, since releases may list them
    in different orders.
    """
    text = question.describe(answer)
    return text if question.answers_are_markup else without_spacing(text)


def in_words(question: Question, answer: Answer) -> str:
    text = question.describe(answer)
    text = " ".join((to_speech(text) if question.answers_are_markup else text).split())
    return text if len(text) <= _QUOTED_LENGTH else text[: _QUOTED_LENGTH - 1] + "…"
