"""A question as a blind pupil meets it, which is all that a solver is given."""

import re
from dataclasses import dataclass
from fractions import Fraction

from itembank.markup.html import to_speech

_GROUPING = re.compile(r"(?<=\d)(\u202f|\\,)(?=\d{3}(?!\d))")
_NUMERAL = r"\d+(?:\.\d+)?"
_NUMBER = re.compile(
    rf"(?P<sign>minus |[-−])?[€]?(?:(?P<whole>\d+)(?: and (?=\d+ over \d)| (?=\d+/\d)))?"
    rf"(?P<top>{_NUMERAL})(?:(?: over |/)(?P<bottom>[1-9]\d*)(?!\.?\d))?"
)
# After one of these, "minus" takes away.
_OPERAND = re.compile(r"(\d|\b[a-z]|close bracket|squared|cubed|end \w+|blank|\bpi|[)%]) ?$")


@dataclass(frozen=True)
class Seen:
    """`text` is the prompt as it is read aloud, with its figure's description."""

    text: str
    options: list[str]  # To choose among, order or match with. Sorted, so as to tell nothing.
    items: list[str]  # Of a matching question: those that each need a partner.

    @classmethod
    def of(cls, task):
        question = task.parts[0].question
        text = heard("\n\n".join(filter(None, [task.spec.stimulus, question.prompt])))
        return cls(text, sorted(map(heard, question.shown_options)), [*map(heard, question.slots)])

    @property
    def numbers(self):
        return numbers_in(self.text)

    @property
    def numerals(self):
        """Each run of digits apart, with no sign: -2 3/4 gives 2, 3 and 4."""
        return [Fraction(each) for each in re.findall(_NUMERAL, self.text)]


def heard(markdown):
    return to_speech(_GROUPING.sub("", markdown))


def numbers_in(text):
    """A fraction, a mixed number or a negative number is one. 5 - 3 gives 5 and 3."""
    numbers = []
    for found in _NUMBER.finditer(text):
        value = int(found["whole"] or 0) + Fraction(found["top"]) / int(found["bottom"] or 1)
        before = text[: found.start()]
        is_attached = found["sign"] != "minus " and before.endswith(" ")
        is_negative = found["sign"] and (is_attached or not _OPERAND.search(before))
        numbers.append(-value if is_negative else value)
    return numbers
