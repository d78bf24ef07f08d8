"""What the columns hold in a sheet that has its author's own headings."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from itembank.formats.sheets.columns import FEATURE, OPTIONS
from itembank.formats.tables.reader import folded

IGNORED, NUMBER, DISTRACTOR = "", "number", "distractor"
# The menu of what a column may hold, in the author's words.
MEANINGS = {
    IGNORED: "Ignore it",
    NUMBER: "Number in the sheet",
    "id": "Id in the bank",
    "skills": "Skills",
    "prompt": "Question",
    "key": "Right answer",
    DISTRACTOR: "Wrong option",
    **{column: f"Option {column[-1].upper()}" for column in OPTIONS[:8]},
    "type": "Type of question",
    "stimulus": "Passage",
    "feedback": "Feedback",
    "solution": "Worked solution",
    "hint": "Hint",
    "difficulty": "Difficulty",
    "tolerance": "Tolerance",
}

_GUESSES = {
    NUMBER: r"((q|question|item|s|sl|sr|serial)_?)?(no|nr|num|number|#|№)|q|qn|ref",
    "skills": r"(sub_?)?(topic|skill)s?|(learning_)?objectives?|strand|concept|category",
    "prompt": r"questions|(question|item)_(text|stem|wording)|stem|problem",
    "key": r"(correct|right)(_(answer|option|choice|response))?|answers|answer_key|ans",
    DISTRACTOR: r"(distract[oe]r|(wrong|incorrect)(_(answer|option))?)_?\d?",
    "type": r"(question|item)_type",
    "stage": r"(school_)?year(_(group|level))?|grade(_level)?",
    "stimulus": r"passage",
    "solution": r"explanation|working|worked_solution|rationale",
    "hint": r"hints|clue|tip",
}
_OPTION = re.compile(r"(?:option|opt|choice|answer)_?([a-h1-8])")


@dataclass(frozen=True)
class ColumnOffer:
    heading: str
    column: str  # What it holds, as chosen or guessed.
    example: str

    @property
    def meanings(self) -> dict[str, str]:
        return MEANINGS | {self.column: MEANINGS.get(self.column, self.column)}


def guessed(heading: str) -> str:
    word = folded(re.sub(r"[.:?()]", " ", heading))
    if option := _OPTION.fullmatch(word):
        return OPTIONS[int(option[1]) - 1] if option[1].isdecimal() else f"option_{option[1]}"
    return next((c for c, pattern in _GUESSES.items() if re.fullmatch(pattern, word)), IGNORED)


def misspelt(heading: str, known: Collection[str]) -> str:
    """The heading that it is nearly. To ignore `tolerence` would change how answers are marked."""
    return next(iter(get_close_matches(folded(heading), known, 1, cutoff=0.8)), "")


def assigned(
    headings: Sequence[str],
    columns: Sequence[str],
    known: Collection[str],
    chosen: Mapping[str, str],
) -> list[str]:
    """What each column holds. `columns` has the headings in our own spelling, where we have one.

    The author's choice comes first, then our own headings, then a guess at what is still missing.
    """
    settled = [
        chosen.get(heading, column if column in known or column.startswith(FEATURE) else None)
        for heading, column in zip(headings, columns, strict=True)
    ]
    for at, heading in enumerate(headings):
        if settled[at] is None:
            guess = guessed(heading)
            rivals = {NUMBER: [NUMBER, "id"], DISTRACTOR: OPTIONS}.get(guess, [guess])
            is_usable = guess in known or (guess in (NUMBER, DISTRACTOR) and "prompt" in known)
            settled[at] = guess if is_usable and set(rivals).isdisjoint(settled) else IGNORED
    return [each or IGNORED for each in settled]
