"""Put numbers into a template's text, with the brackets and signs that a person would write.

Each rule keeps the value of what is written. Where the text could be prose, as the m of 1m could
be metres, the number is left as it is.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from itembank import limits
from itembank.bank.styles import STYLES, Value, in_style
from itembank.questions.maths.numerals import as_tex
from scoring.errors import ModelError, unknown

# From a placeholder's formula to its value.
Evaluate = Callable[[str], Value]

_PLACEHOLDER = re.compile(r'\[\[((?:"[^"\[\]]*+"|[^\[\]:])++)(?::\s*(\w+)\s*)?\]\]')
_TEX = re.compile(r"\$\$.+?\$\$|(?<![\\\d])\$(?=\S)(?:\\.|[^$\\])+?(?<=\S)\$(?!\d)", re.DOTALL)
_WORDS_IN_TEX = re.compile(r"\\(?:text\w*|mathrm|mbox)\{[^{}]*\}")
_WORDED = ("words", "capital", "ordinal", "time")  # Styles that take no part in algebra.
_SIGN_TO_COME = "∓"
_CONTEXT = 80  # How many characters on each side of a number the rules look at.

# What may come before a number.
_SIGN = re.compile(r"([-−+])\s*$")
_BULLET = re.compile(r"(?:^|\n) *[-+] $")
_TIMES = re.compile(r"(?:[×·⋅±]|\\(?:times|cdot|pm)|[\w)]\*|[\w)] \* |[\d)] x )\s*$")
_DIVIDED = re.compile(r"(?:[÷/]|\\div)\s*$")
_OPENING = re.compile(r"(?:^|[\n(\[{=<>≤≥≠,:;&]|\\(?:[lgn]eq?|approx))\s*$")
_PART_OF_A_NAME = re.compile(r"(?:\d[.,]?|(?<![\\A-Za-z])[A-Za-z]+|/\s*)$")
_ALGEBRA = re.compile(r"(?<![\\A-Za-z])[A-Za-z](?:\^\{?\d+\}?|[²³])?\s*$")
_BARE_BRACE = re.compile(r"(?:^|[^\w}\]^])\{\s*$")
_CURRENCY = re.compile(r"(?:[£€]|\\\$)$")

# What may come after it. Degrees and the th of 4th are raised, but are no powers.
_POWER = re.compile(r"\s*\^(?!\s*\{?\s*(?:\\circ|\\text|°|(?:st|nd|rd|th)\b))|[⁰¹²³⁴-⁹⁻]")
_EXPONENT = r"(?:\^(?:\{[^{}]*\}|\([^()]*\)|-?\d+|[a-z])|[²³])?"
_UNIT = r"(?:[cmk]?[mgl]|[sphCFJKLNVW]|min|ft|in|st|nd|rd|th)(?![A-Za-z])"
_LETTERS_IN_TEX = re.compile(
    rf"\s*(?!{_UNIT})(?:(?:[A-Za-z]|\\(?:pi|theta|alpha|beta)\b){_EXPONENT}){{1,3}}(?![A-Za-z])"
)
_LETTERS = re.compile(rf"(?:[abnxyz]{_EXPONENT})(?:[bxyz]{_EXPONENT})?(?!\w)")
_OTHER_FACTOR = re.compile(
    r"\s*\\(?:sqrt|sin|cos|tan|ln|log)\b|(?:\\left)?\((?=[^() ]*[a-z]\b)(?!s\))"
)
_ANY_FACTOR = re.compile(r"[a-z](?![A-Za-z])|\(|\s*[/÷]|\s*\\div")
_END_OF_TERM = re.compile(r"\s*(?:$|[-−+∓=<>≤≥≠)},]|\\(?:right|[lgn]eq?)\b|\.(?!\d))")
_NEXT_SIGN = re.compile(r"\s*(?:\+\s*|([-−])\s*)")


def substituted(text: str, evaluate: Evaluate) -> str:
    """With each value as its style writes it, whatever stands beside it."""
    return _PLACEHOLDER.sub(lambda found: in_style(evaluate(found[1]), _style(found)), text)


def with_words(text: str, evaluate: Evaluate) -> str:
    """With words and lists put in. Numbers are left, to be written in the light of those words."""

    if "[[" not in text:
        return text

    def filled(found: re.Match[str]) -> str:
        value = evaluate(found[1])
        is_number = isinstance(value, Fraction) and _style(found) not in _WORDED
        return found[0] if is_number else in_style(value, _style(found))

    if len(text := _PLACEHOLDER.sub(filled, text)) > limits.TEXT_LENGTH:
        raise ModelError(f"it makes a text of more than {limits.TEXT_LENGTH:,} characters")
    return text


def written_out(text: str, evaluate: Evaluate) -> str:
    """With (-8)^2 for -8^2, x - 3 for x + -3, and x for 1x."""
    if "[[" not in (text := with_words(text, evaluate)):
        return text
    if re.fullmatch(rf"\$?{_PLACEHOLDER.pattern}(?:/{_PLACEHOLDER.pattern})?\$?", text):
        numbers = [evaluate(each[1]) for each in _PLACEHOLDER.finditer(text)]
        # Alone, a number may be a key, which must stay a numeral, or an operation such as + 3.
        if len(numbers) == 1 or all(isinstance(n, Fraction) and not n % 1 for n in numbers):
            return substituted(text, evaluate)
    masked = _PLACEHOLDER.sub(lambda found: "#" * len(found[0]), text)
    written, end = "", 0
    for formula in _TEX.finditer(masked):
        fence = 2 if formula[0].startswith("$$") else 1
        start = formula.start() + fence
        written += _passage(text[end:start], evaluate, tex=False)
        end, formula_so_far = formula.end() - fence, ""
        for words in _WORDS_IN_TEX.finditer(masked, start, end):
            if "#" in words[0]:
                formula_so_far = _passage(
                    text[start : words.start()], evaluate, True, formula_so_far
                )
                formula_so_far += substituted(text[words.start() : words.end()], evaluate)
                start = words.end()
        written += _passage(text[start:end], evaluate, True, formula_so_far)
    return written + _passage(text[end:], evaluate, tex=False)


def _style(placeholder: re.Match[str]) -> str:
    if (style := placeholder[2] or "fraction") not in STYLES:
        raise ModelError(unknown("style", style, STYLES))
    return style


def _passage(text: str, evaluate: Evaluate, tex: bool, written: str = "") -> str:
    """One formula, or the prose between two. `written` is any start of it that is done."""
    while found := _PLACEHOLDER.search(text):
        written, text = written + text[: found.start()], text[found.end() :]
        # A number that is still to come stands as a digit, after its sign if it brings one.
        after = _PLACEHOLDER.sub(_stand_in, text[: 4 * _CONTEXT])[:_CONTEXT]
        before = written[-_CONTEXT:]
        if not isinstance(value := evaluate(found[1]), Fraction):
            raise ModelError(f"'{found[0]}' is used within words before it is defined")
        number = _Number(value, _style(found), before, after, tex)
        replacement, used = number.written()
        if text[:used] != after[:used]:  # The term holds a placeholder, still to be filled in.
            replacement, used = number.unabridged(), 0
        written, text = written.removesuffix(before) + replacement, text[used:]
    return written + text


def _stand_in(placeholder: re.Match[str]) -> str:
    return f"{_SIGN_TO_COME}0" if placeholder[2] == "signed" else "0"


@dataclass(frozen=True)
class _Number:
    value: Fraction
    style: str
    before: str
    after: str
    tex: bool

    def written(self) -> tuple[str, int]:
        """What replaces `before` and the placeholder, and how much of `after` it also replaces."""
        letters = self._letters()
        if self.value == 0 and (shorter := self._without_term(letters)):
            return shorter
        if self.value < 0 and letters and (self._follows(_TIMES) or self._follows(_DIVIDED)):
            return self.before + self._bracketed(self._digits(self.value) + letters), len(letters)
        return self.unabridged(), 0

    def unabridged(self) -> str:
        """What replaces `before` and the placeholder, with all of `after` still to follow."""
        before, value, sign = self.before, self.value, self._sign()
        plain = self._plain(value)
        if self.tex and before.rstrip().endswith(("^", "_")):
            return before + (plain if len(plain) == 1 else f"{{{plain}}}")
        if before.endswith("^"):
            return before + (self._bracketed(plain) if value < 0 or "/" in plain else plain)
        if self._brings_its_sign() and not self._follows(_OPENING):
            if self._is_raised():
                return f"{before}+ {self._as_base()}"
            return f"{before}{'-' if value < 0 else '+'} {self._digits(abs(value))}"
        if self._is_raised():
            return before + self._as_base()
        if value >= 0:
            return before + self._digits(value)
        if sign and (self._is_coefficient() or _ALGEBRA.search(before[: sign.start()])):
            return self._with_sign_turned(sign) + self._digits(-value)
        if sign or self._follows(_TIMES) or self._follows(_DIVIDED):
            return before + self._bracketed(plain)
        if currency := _CURRENCY.search(before):
            return f"{before[: currency.start()]}-{currency[0]}{self._plain(-value)}"
        return before + self._digits(value)

    def _follows(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.search(self.before))

    def _sign(self) -> re.Match[str] | None:
        is_list = not self.tex and "\n" in self.before + self.after and self._follows(_BULLET)
        return None if is_list else _SIGN.search(self.before)

    def _brings_its_sign(self) -> bool:
        has_operator = self._sign() or self._follows(_TIMES) or self._follows(_DIVIDED)
        return self.style == "signed" and not has_operator

    def _is_raised(self) -> bool:
        in_braces = self.tex and self._follows(_BARE_BRACE)
        return bool(_POWER.match(self.after.removeprefix("}") if in_braces else self.after))

    def _can_be_coefficient(self) -> bool:
        return self.style == "signed" or not self._follows(_PART_OF_A_NAME)

    def _letters(self) -> str:
        """Those that it multiplies, with their powers."""
        letters = (_LETTERS_IN_TEX if self.tex else _LETTERS).match(self.after)
        is_script = self.before.rstrip().endswith(("^", "_"))
        return letters[0] if letters and self._can_be_coefficient() and not is_script else ""

    def _is_coefficient(self) -> bool:
        other = self._can_be_coefficient() and _OTHER_FACTOR.match(self.after)
        return bool(self._letters() or other)

    def _plain(self, value: Fraction) -> str:
        plain = str(value) if self.style == "signed" else STYLES[self.style](value)
        return plain.replace("\u202f", r"\,") if self.tex else plain

    def _digits(self, value: Fraction) -> str:
        """The number with no sign but its own minus."""
        plain, minus = self._plain(value), "-" * (value < 0)
        if abs(value) == 1 and self._is_coefficient():
            return minus or " " * bool(re.search(r"\\[a-z]+$", self.before))
        if "/" not in plain:
            return plain
        if self.tex and self._is_coefficient():
            return as_tex(value)
        if self._is_coefficient() or _ANY_FACTOR.match(self.after) or self._follows(_DIVIDED):
            return minus + self._bracketed(self._plain(abs(value)))
        return plain

    def _as_base(self) -> str:
        plain = self._plain(self.value)
        return plain if re.fullmatch(r"[\d.]+", plain) else self._bracketed(plain)

    def _bracketed(self, text: str) -> str:
        return rf"\left({text}\right)" if "\\frac" in text else f"({text})"

    def _with_sign_turned(self, sign: re.Match[str]) -> str:
        start, space = self.before[: sign.start()], self.before[sign.end(1) :]
        if sign[1] == "+":
            return f"{start}-{space}"
        stands_first = _OPENING.search(start) or _TIMES.search(start) or _DIVIDED.search(start)
        return start if stands_first else f"{start}+{space}"

    def _without_term(self, letters: str) -> tuple[str, int] | None:
        """For a term of algebra whose number is 0. None if it must stay."""
        rest, sign = self.after[len(letters) :], self._sign()
        start = self.before[: sign.start()] if sign else self.before
        is_constant = self.style == "signed" and _ALGEBRA.search(start)
        if not (letters or is_constant) or not _END_OF_TERM.match(rest):
            return None
        if _TIMES.search(start) or _DIVIDED.search(start) or start.rstrip().endswith("^"):
            return None
        if not _OPENING.search(start):
            follows_term = re.search(r"[\d)}²³]\s*$", start) or _ALGEBRA.search(start)
            is_added = sign or self.style == "signed"
            return (start.rstrip(), len(letters)) if is_added and follows_term else None
        if rest.lstrip().startswith(_SIGN_TO_COME):
            return start, len(self.after) - len(rest.lstrip())
        if not (following := _NEXT_SIGN.match(rest)):
            return f"{start}0", len(letters)
        return start + (following[1] or ""), len(letters) + following.end()
