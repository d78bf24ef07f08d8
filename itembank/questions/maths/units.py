"""Numbers with units: measures, money, angles and percentages."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from itembank.questions.base import UnreadableAnswer
from itembank.questions.maths.numerals import Numeral, read_numeral, tidy, ungrouped
from itembank.questions.maths.reading import without_tex

PERCENT = "%"
CURRENCIES = "£$€¥₹"
# Amounts of these are not written with a decimal comma, so £1,250 has one reading.
GROUPED_BY_COMMAS = frozenset("£$¥₹")

# Each row: a unit's symbol, what it measures, its size, and a pattern of its other spellings.
_METRES = "m[eè]t(re|er|ro)s?"
_LENGTHS = [
    ("mm", Fraction(1, 1000), f"mill?[ií]{_METRES}"),
    ("cm", Fraction(1, 100), f"[cz]ent[ií]{_METRES}|cms"),
    ("m", Fraction(1), _METRES),
    ("km", Fraction(1000), f"kil[oó]{_METRES}"),
]
_UNITS: list[tuple[str, str, Fraction, str]] = [
    *((symbol, "length", size, names) for symbol, size, names in _LENGTHS),
    *(
        (
            f"{symbol}{raised}",
            measure,
            size**power,
            rf"({symbol}|{names}) ?({after})|({before}) ({symbol}|{names})",
        )
        for symbol, size, names in _LENGTHS
        for power, raised, measure, before, after in [
            (2, "²", "area", r"square|sq\.?", r"\^?\(?2\)?|squared"),
            (3, "³", "volume", "cubic", r"\^?\(?3\)?|cubed"),
        ]
    ),
    ("ml", "volume", Fraction(1, 10**6), "millilit(re|er)s?"),
    ("cl", "volume", Fraction(1, 10**5), "centilit(re|er)s?"),
    ("l", "volume", Fraction(1, 1000), "lit(re|er|ro)s?"),
    ("mg", "mass", Fraction(1, 1000), "milligram(me)?s?"),
    ("g", "mass", Fraction(1), "gram(me?|o)?s?"),
    ("kg", "mass", Fraction(1000), "kilo(gram(me)?)?s?"),
    ("t", "mass", Fraction(10**6), "tonnes?"),
    ("s", "time", Fraction(1), "sec(ond)?s?"),
    ("min", "time", Fraction(60), "min(ute)?s?"),
    ("h", "time", Fraction(3600), "hours?|hrs?"),
    ("m/s", "speed", Fraction(1), r"ms\^\(?-1\)?|met(re|er)s per second"),
    ("km/h", "speed", Fraction(10, 36), "km?ph|kmh|km/hr|(km|kilomet(re|er)s) (per|an) hour"),
    ("mph", "speed", Fraction(44704, 10**5), "miles per hour|miles an hour"),
    ("in", "length", Fraction(254, 10**4), "inch(es)?"),
    ("ft", "length", Fraction(3048, 10**4), "f(oo|ee)t"),
    ("yd", "length", Fraction(9144, 10**4), "yards?|yds"),
    ("miles", "length", Fraction(1609344, 10**3), "mile|mi"),
    ("N", "force", Fraction(1), "newtons?"),
    ("£", "pounds", Fraction(1), "pounds?|gbp"),
    ("p", "pounds", Fraction(1, 100), "pence|penny"),
    ("$", "dollars", Fraction(1), "dollars?|usd"),
    ("€", "euros", Fraction(1), "euros?|eur"),
    ("°", "angle", Fraction(1), "deg(ree)?s?|o|grados?|degrés?|grad"),
    ("°C", "Celsius", Fraction(1), "(° |o|deg(ree)?s? )?(c|celsius)"),
    (PERCENT, "percentage", Fraction(1), "per ?cent"),
]
_SIZES = {symbol: (measure, size) for symbol, measure, size, _names in _UNITS}
_SPELLINGS = {
    symbol: re.compile(f"{re.escape(symbol)}|{names}", re.IGNORECASE)
    for symbol, _measure, _size, names in _UNITS
}
_NAMED = re.compile(
    r"\b(?:in|into|to|many|en) (?=((?:square |cubic )?[^\W\d]+(?:/[a-z]|[²³])?))", re.IGNORECASE
)
# A name for the answer, as in "x = 5", "Answer: 5" or "5 = x", and a full stop after it.
_AROUND = re.compile(r"^(?:[^\W\d][\w ]{0,15})?[=:] ?| ?= ?[^\W\d]$|(?<!\.)[.。]$")
_QUANTITY = re.compile(
    rf"([-+]?) ?([{CURRENCIES}]?) ?(.*?[\d.)}}]) ?((?:[^\W\d_]|[%°{CURRENCIES}]).*)?"
)


@dataclass(frozen=True)
class Quantity:
    numeral: Numeral
    unit: str = ""  # Its symbol if it is a known one, and otherwise as written.

    def value_in(self, unit: str) -> Fraction | None:
        """None if that measures something else."""
        if same_unit(self.unit, unit):
            return self.numeral.value
        ours, theirs = _SIZES.get(self.unit), _SIZES.get(unit)
        if not ours or not theirs or ours[0] != theirs[0]:
            return None
        return self.numeral.value * ours[1] / theirs[1]


def is_known(unit: str) -> bool:
    return unit in _SIZES


def is_convertible(written: str, other: str) -> bool:
    return Quantity(Numeral(Fraction(1)), _symbol(written)).value_in(_symbol(other)) is not None


def can_be_typed(unit: str) -> bool:
    try:
        return bool(read_quantity(with_unit("1", unit)).unit)
    except UnreadableAnswer:
        return False


def with_unit(number: str, unit: str) -> str:
    return unit + number if unit in [*CURRENCIES] else f"{number} {unit}".strip()


def units_named(wording: str) -> list[str]:
    """Known units that follow a word such as "in" or "how many", as answers' units do."""
    return [unit for each in _NAMED.findall(wording) if is_known(unit := _symbol(each))]


def unit_ending(expression: str, wording: str, letters: Collection[str]) -> str:
    """The cm² of 9π cm², and not the mg of 2 mg. `letters` are those of the wording's algebra."""
    rest, _space, last = tidy(without_tex(expression)).strip("$ ").rpartition(" ")
    if not re.search(r"[\w)}]$", rest) or not is_known(unit := _symbol(last)):
        return ""
    stem = unit.rstrip("²³")
    is_named = re.search(rf"(?<![^\W\d]|['’])(?:{_SPELLINGS[stem].pattern})(?![a-z])", wording)
    shared = [letter in letters or letter in rest for letter in stem.lower()]
    is_meant = not all(shared) if is_named else len(stem) > 1 and not any(shared)
    return unit if is_meant and stem[0].isalpha() else ""


def without_unit(text: str, unit: str) -> str:
    """Without the unit after each of its values."""
    if not unit:
        return text
    ending = rf"(?<=\S) ?(?:{_SPELLINGS[unit].pattern})(?= ?(\.?\$?$|[,;]| or | and ))"
    return re.sub(ending, "", " ".join(without_tex(text).split()), flags=re.IGNORECASE)


def same_unit(one: str, other: str) -> bool:
    """An unknown unit matches its plural: 1 apple, 3 apples. "Degrees" will do for °C."""
    stems = {
        re.sub("(?<=...)(es|e|s)$", "", each.casefold()) if len(each) > 2 else each
        for each in (one, other)
    }
    return len(stems) == 1 or (one, other) == ("°", "°C")


@lru_cache(maxsize=4_096)  # A key is read when it is checked, and again for every answer.
def read_quantity(text: str) -> Quantity:
    """Raises UnreadableAnswer."""
    text = re.sub(r"^\$(.+)\$$", r"\1", without_tex(text).strip()).replace("˚", "°")
    text = tidy(re.sub(r"\\([%$])|\\[,; ]", r"\1", text))
    text = re.sub(r"^\((-[^()]*)\)$", r"\1", _AROUND.sub("", text).strip())
    try:
        return Quantity(read_numeral(text))
    except UnreadableAnswer:
        match = _QUANTITY.fullmatch(text)
        if not match or bool(match[2]) == bool(match[4]):
            raise
    sign, currency, number, unit = match.groups()
    # The shortest number is matched first, and the x of 2x10^3 m would be taken for a unit.
    if power := re.match(r"(?:e|x ?10 ?\^) ?\(?[-+]?\d+\)?", unit or "", re.IGNORECASE):
        with suppress(UnreadableAnswer):
            return Quantity(read_numeral(sign + number + power[0]), _symbol(unit[power.end() :]))
    numeral = read_numeral(sign + (ungrouped(number) if currency in GROUPED_BY_COMMAS else number))
    if re.search(r"(?<![\w^(-])\d| -\d|[=±]|^and\b|^x\b|^pi\b|^π", unit or ""):
        return Quantity(read_numeral(text))  # It is more mathematics, which that will refuse.
    return Quantity(numeral, _symbol(currency or unit))


def _symbol(written: str) -> str:
    written = written.strip()
    known = (symbol for symbol, spellings in _SPELLINGS.items() if spellings.fullmatch(written))
    powers = {"2": "²", "3": "³"}
    return next(known, re.sub(r"\^?\(?([23])\)?$", lambda power: powers[power[1]], written))
