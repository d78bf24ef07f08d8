"""Read a number as a pupil types or pastes it, and write one back."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from math import gcd

from itembank.questions.base import UnreadableAnswer, _

_SIGNS = str.maketrans(dict.fromkeys("−‐‑‒–—﹣", "-") | dict.fromkeys("⁄∕", "/"))
_FRACTION_GLYPH = re.compile(r"[¼-¾⅐-⅞↉]|[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+")
_POWER = re.compile(r"⁻?[⁰¹²³⁴-⁹]+")
_FRACTION = re.compile(r"(?:(\d+) (?:and |& )?)?(\d+) ?/ ?(-?) ?(\d+)")
_DECIMAL = re.compile(
    r"(\d+[.,]?\d*|[.,]\d+)(?:(?:e| ?(?:[x×*·⋅]|\\times) ?10 ?\^) ?[({]?([-+]?\d{1,3})[)}]?)?"
)
_TEX_FRACTION = re.compile(r" ?\\[dt]?frac\{(-?\d+)\}\{(-?\d+)\}")
_LONGEST = 500  # After normalising. Python refuses to convert very long runs of digits.
NOT_A_NUMBER = _("That could not be read as a number. Type it like 47, 0.47, 4/19 or 6 4/19.")
_AMBIGUOUS_COMMA = re.compile(r"[1-9]\d{0,2},\d{3}")
_ONE_GROUPING_COMMA = re.compile(r"(?<![\d.,])([1-9]\d{0,2}),(\d{3})(?![.,]?\d)")
# Whole part in groups of three, then perhaps decimals after a different mark.
_GROUPED = re.compile(r"([1-9]\d{0,2}([ ,.'’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")


class NotANumber(UnreadableAnswer):
    """A question that takes no fractions gives its own examples instead."""


class Notation(Enum):
    DECIMAL = auto()  # Whole numbers too.
    FRACTION = auto()
    MIXED = auto()
    POWER_OF_TEN = auto()
    PERCENTAGE = auto()


@dataclass(frozen=True)
class Numeral:
    """A number, and how it was written."""

    value: Fraction
    notation: Notation = Notation.DECIMAL
    simplest: bool = True  # False for a fraction that can be cancelled, or for 1 5/4.
    denominator: int = 1
    whole: int = 0  # Of a mixed number.
    exponent: int = 0  # Of ten.
    digits: str = ""  # Of a decimal, or before a power of ten, with any point but no sign.

    @property
    def is_fraction(self) -> bool:
        return self.notation in (Notation.FRACTION, Notation.MIXED)

    @property
    def is_standard_form(self) -> bool:
        return self.notation is Notation.POWER_OF_TEN and 1 <= Fraction(self.digits) < 10

    @property
    def decimal_places(self) -> int | None:
        return len(self.digits.partition(".")[2]) if self.notation is Notation.DECIMAL else None

    def has_figures(self, count: int) -> bool:
        """Zeros that end a whole number may be significant or not: 1200 has 2, 3 or 4."""
        figures = self.digits.replace(".", "").lstrip("0")
        certain = figures if self.digits.partition(".")[2] else figures.rstrip("0")
        return not self.is_fraction and (not figures or len(certain) <= count <= len(figures))


def tidy(text: str) -> str:
    """Turn pasted and phone-keyboard characters into those of a plain keyboard."""
    if text.isascii():
        return " ".join(text.split())
    # Normalising alone would make 1½ into 11/2, and 3² into 32.
    text = _FRACTION_GLYPH.sub(lambda match: " " + unicodedata.normalize("NFKC", match[0]), text)
    text = _POWER.sub(lambda match: f"^({match[0]})", text)
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return " ".join(visible.split())


def ungrouped(text: str) -> str:
    """With 12750 for 12,750, which could otherwise be a decimal."""
    return _ONE_GROUPING_COMMA.sub(r"\1\2", text) if "," in text else text


@lru_cache(maxsize=4_096)  # A key is read when it is checked, and again for every answer.
def read_numeral(typed: str) -> Numeral:
    text = _TEX_FRACTION.sub(r" \1/\2", tidy(typed)).lower().removeprefix("=").strip()
    if len(text) > _LONGEST:
        raise NotANumber(NOT_A_NUMBER)
    sign = -1 if text.startswith("-") else 1
    text = re.sub(r"^[-+] ?", "", text)
    if match := _FRACTION.fullmatch(text):
        return _fraction(sign, *match.groups())
    if _AMBIGUOUS_COMMA.fullmatch(text):
        minus = "-" if sign < 0 else ""
        raise UnreadableAnswer(
            _("Do you mean {whole} or {decimal}? Please type it again in one of those ways."),
            whole=minus + text.replace(",", ""),
            decimal=minus + text.replace(",", "."),
        )
    if not _DECIMAL.fullmatch(text) and (match := _GROUPED.fullmatch(text)):
        text = f"{match[1].replace(match[2], '')}.{match[3] or ''}"
    if match := _DECIMAL.fullmatch(text):
        digits = "".join(str(unicodedata.digit(char, ".")) for char in match[1])
        value = Fraction(digits) * Fraction(10) ** int(match[2] or 0)
        notation = Notation.POWER_OF_TEN if match[2] else Notation.DECIMAL
        return Numeral(sign * value, notation, digits=digits, exponent=int(match[2] or 0))
    raise NotANumber(NOT_A_NUMBER)


def _fraction(sign: int, whole: str | None, top: str, minus: str, bottom: str) -> Numeral:
    numerator, denominator = int(top), int(bottom)
    if denominator == 0:
        raise UnreadableAnswer(_("A fraction cannot have 0 on the bottom."))
    if whole and minus:
        raise UnreadableAnswer(_("Put the minus sign in front of the whole number."))
    value = int(whole or 0) + Fraction(numerator, -denominator if minus else denominator)
    lowest_terms = denominator > 1 and gcd(numerator, denominator) == 1
    simplest = lowest_terms and (not whole or numerator < denominator)
    notation = Notation.MIXED if whole else Notation.FRACTION
    return Numeral(sign * value, notation, simplest, denominator, int(whole or 0))


def rounded(value: Fraction, places: int) -> Fraction:
    """Halves go away from zero, as schools teach. Python's `round` sends them to the even digit."""
    unit = Fraction(10) ** -places
    return (-1 if value < 0 else 1) * int(abs(value) / unit + Fraction(1, 2)) * unit


def places_for_figures(value: Fraction, figures: int) -> int:
    """The decimal place of the last significant figure; negative if it is left of the units."""
    leading = (Decimal(value.numerator) / Decimal(value.denominator)).adjusted()
    return figures - 1 - leading


def to_places(value: Fraction, places: int) -> str:
    """Rounded, and with any zeros that end it."""
    digits = rounded(value, places) * Fraction(10) ** places
    return f"{Decimal(f'{digits}e{-places}'):f}"


def mixed_parts(value: Fraction) -> tuple[str, int, Fraction]:
    whole, part = divmod(abs(value), 1)
    return "-" if value < 0 else "", whole, part


def as_mixed(value: Fraction) -> str:
    sign, whole, part = mixed_parts(value)
    return f"{sign}{whole} {part}" if whole and part else str(value)


def as_tex(value: Fraction, mixed: bool = False) -> str:
    sign, whole, part = mixed_parts(value)
    if not part:
        return str(value)
    lead, shown = (whole or "", part) if mixed else ("", abs(value))
    return rf"{sign}{lead}\frac{{{shown.numerator}}}{{{shown.denominator}}}"


def as_decimal(value: Fraction) -> str:
    """Exact where the decimal ends within twelve places, and otherwise rounded there."""
    sign, whole, part = mixed_parts(round(value, 12))
    return f"{sign}{whole}.{int(part * 10**12):012d}".rstrip("0").rstrip(".")
