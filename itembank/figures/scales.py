"""An axis: its ticks, as many labels as fit, and how to say where a value is without naming it."""

import re
from collections.abc import Collection, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from itembank import limits
from itembank.figures.canvas import DOWN, SMALL, UP, Canvas, size_of
from itembank.figures.reading import BadFigure, listed, number

WIDTH = 270  # Of an axis that has the figure to itself.

_AXIS = re.compile(r"(?:from )?(.+?) to (.+?)(?:,? step (.+?))?(?:,? labels (at )?(.+?))?")
_ROUND = [n * Fraction(10) ** power for power in range(-12, 14) for n in (1, 2, 5)]


class Scale:
    def __init__(
        self,
        text: str,
        length: float,
        upright: bool = False,
        secret: Collection[Fraction] = (),
    ) -> None:
        """From 'from 0 to 2 step 1/4 labels 1'. Values in `secret` get no label."""
        if not (found := _AXIS.fullmatch(text)):
            raise BadFigure("write its axis like 'from 0 to 2 step 1/4 labels 1'")
        self.start, self.end, self.step = (number(each or "1") for each in found.groups()[:3])
        steps = (self.end - self.start) / self.step if self.step > 0 else Fraction(0)
        if steps % 1 or not 0 < steps <= limits.FIGURE_VALUES:
            raise BadFigure(
                f"the axis '{text}' should run upwards, by a step that divides it into at most "
                f"{limits.FIGURE_VALUES} equal parts"
            )
        self.length, self.upright = length, upright
        self._in_fractions = "/" in text
        self._is_mixed = bool(re.search(r"\d \d+/", text))
        self.ticks = [self.start + n * self.step for n in range(int(steps) + 1)]
        ticks = [tick for tick in self.ticks if tick not in secret] if secret else self.ticks
        if found[4]:
            self.labels = sorted({self.within(number(each)) for each in listed(found[5])})
            if not set(self.labels) <= set(self.ticks):
                raise BadFigure(f"in '{text}', each label should be at a tick")
        elif len(ticks) < 2:
            self.labels = [self.start, self.end]
        else:
            self.labels = self._fitting(ticks, number(found[5]) if found[5] else None)

    @classmethod
    def around(
        cls, text: str, values: Sequence[Fraction], length: float, upright: bool = False
    ) -> "Scale":
        """The author's axis if there is one, or else round numbers that take in the values."""
        if not text:
            low, high = min(values), max(values)
            least = 1 if all(value.denominator == 1 for value in values) or low == high else 0
            step = next(s for s in _ROUND if s >= least and (high - low) / s <= 12)
            first = floor(low / step)
            ends = (first * step, max(ceil(high / step), first + 2) * step, step)
            text = "{} to {} step {}".format(*map(_decimal, ends))
        return cls(text, length, upright)

    def within(self, value: Fraction) -> Fraction:
        if not self.start <= value <= self.end:
            ends = f"{self.written(self.start)} to {self.written(self.end)}"
            raise BadFigure(f"{self.written(value)} is not on its axis, which runs from {ends}")
        return value

    def place(self, value: Fraction) -> float:
        return float(self.within(value) - self.start) / float(self.end - self.start) * self.length

    def written(self, value: Fraction) -> str:
        sign, size = "−" * (value < 0), abs(value)
        if size.denominator == 1 or not self._in_fractions:
            is_long = size >= 10_000 and size.denominator == 1
            return sign + (f"{int(size):,}".replace(",", " ") if is_long else _decimal(size))
        whole, part = divmod(size, 1) if self._is_mixed else (0, size)
        # Quarters are counted as 1/4, 2/4, 3/4.
        parts = self.step.denominator if not part * self.step.denominator % 1 else part.denominator
        return f"{sign}{f'{whole} ' if whole else ''}{part * parts}/{parts}"

    def spoken(self) -> str:
        return _(
            "The labels are {labels}, and there are {count} equal steps from end to end."
        ).format(labels=", ".join(map(self.written, self.labels)), count=len(self.ticks) - 1)

    def where(self, value: Fraction) -> str:
        """As one would see it: by counting steps from a label."""
        start = max((each for each in self.labels if each <= value), default=self.labels[0])
        steps = abs(value - start) / self.step
        if not steps:
            return _("at {label}").format(label=self.written(start))
        count = int(steps) if steps.denominator == 1 else 2  # A decimal takes the plural.
        if start < 0 and value > start:  # "Past −10" would be heard as further from 0.
            words = ngettext("{count} step above {label}", "{count} steps above {label}", count)
        elif value > start:
            words = ngettext("{count} step past {label}", "{count} steps past {label}", count)
        else:
            words = ngettext("{count} step before {label}", "{count} steps before {label}", count)
        shown = f"{float(steps):.1f}" if steps.denominator > 1 else steps
        return words.format(count=shown, label=self.written(start))

    def draw(self, canvas: Canvas) -> None:
        """Along the bottom of the figure, with its labels beneath."""
        canvas.line(-10, self.length + 10)
        labels = set(self.labels)
        for tick in self.ticks:
            at, half = self.place(tick), 7 if tick in labels else 4
            canvas.line(at + half * UP, at + half * DOWN, pen="line" if half == 7 else "thin")
        for tick in self.labels:
            canvas.label(self.written(tick), self.place(tick) + 7 * DOWN, DOWN, size=SMALL)

    def _fitting(self, ticks: list[Fraction], every: Fraction | None) -> list[Fraction]:
        if every is not None and (every <= 0 or every % self.step):
            raise BadFigure("its labels should be a whole number of steps apart")
        least = every or (Fraction(1) if self._in_fractions else self.step)
        for apart in (least * n for n in (1, 2, 4 if least % 25 == 0 else 5, 10, 20, 50, 100)):
            labels = [tick for tick in ticks if not tick % apart]
            if len(labels) < 2 and apart == self.step:  # The ticks are not multiples of the step.
                labels = ticks
            if len(labels) > 1 and all(self._fit(a, b) for a, b in pairwise(labels)):
                return labels
        return [ticks[0], ticks[-1]]

    def _fit(self, a: Fraction, b: Fraction) -> bool:
        room = (size_of(self.written(a), SMALL) + size_of(self.written(b), SMALL)) / 2
        return self.place(b) - self.place(a) >= (room.imag + 3 if self.upright else room.real + 7)


def _decimal(value: Fraction) -> str:
    return f"{(Decimal(value.numerator) / value.denominator).normalize():f}"[:24]
