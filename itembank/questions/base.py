"""What every type of question can do: be shown, read an answer, mark it, and give examples."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from itembank.validation import Strict, Text

WRONG, PARTIAL, RIGHT = "wrong", "partial", "right"
# The fields of a question that teach. A test shows none of them until it has the answer.
GUIDANCE = ("feedback", "solution", "hint")

# An answer as it is stored: what was typed, or the positions of options as the author wrote them.
Answer = list[str]
# The author's positions of the options, in the order shown. A page's inputs hold only indices
# into this list, so that nothing in the page gives the key away.
Order = Sequence[int]

# The admin gives one input to the types that describe a key alike, so these are shared.
ONE_KEY = Field(description="The right answer, or the text of the right option.")
LISTED_KEY = Field(
    description="The right options' texts; every accepted answer; the items in their right "
    "order; or each item's partner."
)
PARTLY_RIGHT = Field(
    description="Answers that earn part credit. A number may have a margin: 1822 ± 2.",
    json_schema_extra={"heading": "Answer"},
)
PartialCredit = Annotated[
    bool,
    Field(description="Give part credit for most of the options right, or an unsimplified answer."),
]


class UnreadableAnswer(ValueError):
    """The answer is unclear, so it gets no mark. The message says how to try again."""

    def __init__(self, sentence: str, **values: object) -> None:
        super().__init__(sentence.format(**values) if values else sentence)
        self.sentence, self.values = sentence, values  # Kept apart, to be translated.


def _(sentence: str) -> str:
    """Marks a sentence for translation. The site translates it, as this package has no Django."""
    return sentence


class Question(Strict):
    type: str
    prompt: Text = Field(
        description="Markdown, with $TeX$. An image is ![what it shows](its name).",
        json_schema_extra={"rows": 3},
    )
    feedback: Text | None = None
    solution: Text | None = Field(None, title="Worked solution")
    hint: Text | None = Field(None, description="Shown on request in practice, never in a test.")

    label: ClassVar[str]
    template: ClassVar[str]
    # The keys that its template may read, as `part.settings.NAME`. None may give the answer away.
    shown_keys: ClassVar[tuple[str, ...]] = ()
    # Are answers the author's own Markdown, rather than something that the examinee typed?
    answers_are_markup: ClassVar[bool] = False

    @property
    def outcomes(self) -> list[str]:
        """Every state that marking can give, lowest first."""
        return [WRONG, RIGHT]

    @property
    def misconceptions(self) -> list[str]:
        """Outcomes that are kinds of wrong answer, rather than steps towards a right one."""
        return []

    @property
    def wrong_states(self) -> list[str]:
        """A state for each wrong answer that it foresees. Starting values are shared among them."""
        return []

    @property
    def guess(self) -> float:
        """The chance of being right by luck."""
        return 0.0

    @property
    def shown_options(self) -> list[str]:
        """The options' Markdown, in the author's order."""
        return []

    @property
    def slots(self) -> list[str]:
        """Markdown for each place that one of the options must be chosen for."""
        return []

    @property
    def markup(self) -> list[str]:
        """All of its Markdown."""
        guidance = [getattr(self, name) or "" for name in GUIDANCE]
        return [self.prompt, *self.shown_options, *self.slots, *guidance]

    def infer(self, stimulus: str) -> Any:
        """The settings for marking that follow from its key and wording, as JSON. A release
        stores them, so that its marking does not move when the rules of inference improve.
        """
        return None

    def with_inferred(self, inferred: Any) -> Self:
        """A copy that marks by what `infer` gave. None stands for a release made before 0.4."""
        return self

    def arrange(self, rng: Random) -> list[int]:
        return list(range(len(self.shown_options)))

    def read(self, typed: Sequence[str], order: Order) -> Answer:
        """Turn the values posted from the page into an answer, or raise UnreadableAnswer."""
        raise NotImplementedError

    def read_draft(self, typed: Sequence[str], order: Order) -> Answer:
        """As `read`, for work that was never sent, and that nobody can be asked to finish."""
        return self.read(typed, order)

    def as_typed(self, answer: Answer, order: Order) -> list[str]:
        """The posted values that `read` turns into this answer."""
        return answer

    def mark(self, answer: Answer) -> str | None:
        """One of `outcomes`, or None if it takes a person to say."""
        raise NotImplementedError

    def describe(self, answer: Answer) -> str:
        return "; ".join(answer)

    def feedback_on(self, answer: Answer) -> list[str]:
        return [self.feedback] if self.feedback else []

    def right_answer(self) -> Answer:
        raise NotImplementedError

    def wrong_answer(self) -> Answer:
        raise NotImplementedError


def one_entry(typed: Sequence[str], longest: int) -> str:
    text = typed[0].replace("\x00", "").replace("\r\n", "\n").strip() if typed else ""
    if not text:
        raise UnreadableAnswer(_("Type your answer first."))
    if len(text) > longest:
        raise UnreadableAnswer(
            _("That is too long. Use at most {count:,} characters."), count=longest
        )
    return text
