"""Answers as plain text, by which those that are alike can be counted together."""

import re

from itembank.questions.base import Answer, Question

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
