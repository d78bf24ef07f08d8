"""The rule for a rushed answer: it came too fast to have read the task, and could be a guess."""

import re
from collections.abc import Mapping

from itembank.bank.answers import Answers
from itembank.bank.compiler import CompiledTask, Part
from itembank.markup.dialect import without_figures

# Each errs towards trusting the pupil. The pace is 400 words a minute, which few adults keep up,
# and "7 × 8" needs one second. Nobody is expected to read every word of a long passage.
_SECONDS_TO_RESPOND, _SECONDS_A_WORD = 0.7, 0.15
ALWAYS_LONG_ENOUGH = 5.0

# Images, links and TeX's commands.
_NOT_READ = re.compile(r"\[[^\[\]]*\]\([^()]*\)|\\[a-zA-Z]+")
_WORD = re.compile(r"\w+(?:['’.,]\w+)*")


def least_seconds(task: CompiledTask, knows_stimulus: bool = False) -> float:
    """The least time in which anyone could read the task and answer it.

    The first option that they look at may be the one they want, so only the shortest is counted.
    """
    words = 0 if knows_stimulus else _words(task.spec.stimulus or "")
    for question in (part.spec.question for part in task.parts if part.spec.question):
        words += _words(question.prompt) + min(map(_words, question.shown_options), default=0)
    return min(_SECONDS_TO_RESPOND + _SECONDS_A_WORD * words, ALWAYS_LONG_ENOUGH)


def could_be_guess(task: CompiledTask, states: Mapping[str, str], answers: Answers = {}) -> bool:
    """`states` are the marks, by part. "I don't know", which is None in `answers`, is no guess.

    Credit for one part that luck cannot earn shows that the whole task was read.
    """
    tried = [part for part in task.parts if answers.get(part.id, []) is not None]
    return bool(tried) and not any(_is_beyond_luck(part, states.get(part.id)) for part in tried)


def _is_beyond_luck(part: Part, state: str | None) -> bool:
    question = part.spec.question
    if not question or question.guess:
        return False
    return state not in (None, part.variable.states[0], *question.misconceptions)


def _words(markup: str) -> int:
    return len(_WORD.findall(_NOT_READ.sub(" ", without_figures(markup))))
