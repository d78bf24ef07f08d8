"""A small, bounded parser of typed mathematics.

It reads examinees' algebra, where each letter is a variable and 2xy is a product, and the
formulas of task templates, where names are whole words. Nothing here runs Python.
"""

import re
from collections.abc import Container
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from itembank import limits
from itembank.questions.base import UnreadableAnswer, _
from itembank.questions.maths.numerals import Notation, read_numeral, tidy
from itembank.questions.maths.terms import FUNCTIONS, RELATIONS, TRANSCENDENTAL, Term

_LONGEST = 500
_DEEPEST = 100  # Everything that walks a tree is recursive, and even a long sum is a deep tree.
_SPELLINGS = {
    **{f"\\{name}": name for name in TRANSCENDENTAL},
    **dict.fromkeys([r"\left", r"\right", r"\,", r"\;", "\\ ", "$"], " "),
    **dict.fromkeys([r"\times", r"\cdot", "×", "·", "⋅"], "*"),
    **dict.fromkeys([r"\leqslant", r"\leq", r"\le", "≤", "⩽", "=<"], "<="),
    **dict.fromkeys([r"\geqslant", r"\geq", r"\ge", "≥", "⩾"], ">="),
    **{r"\lt": "<", r"\gt": ">", r"\pm": "±", r"\{": "{", r"\}": "}", "∛": "sqrt[3]"},
    **dict.fromkeys([r"\neq", "≠"], "!="),
    **{r"\div": "/", "÷": "/", "**": "^", "==": "=", r"\%": "%"},
    **dict.fromkeys([r"\dfrac", r"\tfrac"], r"\frac"),
    **{r"\sqrt": "sqrt", "√": "sqrt", r"\pi": "pi", "π": "pi"},
}
_SPELLING = re.compile("|".join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True))))
_SYMBOLS = r"\\frac|<=|>=|!=|[-+*/^%<>=,|(){}\[\]]"
_MIXED = r"\d+ \d+ ?/ ?\d+|\d+ ?\\frac\{\d+\}\{\d+\}"
_WORDS = "|".join(["sqrt", "abs", "pi", *TRANSCENDENTAL])
FUNCTION_NAME = re.compile(_WORDS, re.IGNORECASE)
_ALGEBRA = re.compile(rf" ?({_MIXED}|\d*[.,]?\d+|{_WORDS}|[^\W\d_]|{_SYMBOLS}) ?")
# In these, 5.1e-2 and 40% are single numbers.
_PERCENTAGES = re.compile(_ALGEBRA.pattern.replace("(", r"(\d*[.,]?\d+ ?%(?! ?[\w(])|", 1))
_SCIENTIFIC = re.compile(_PERCENTAGES.pattern.replace("(", r"(\d*[.,]?\d+[eE][-+]?\d+|", 1))
_FORMULA = re.compile(rf" ?(\d*\.?\d+|[^\W\d]\w*|{_SYMBOLS}) ?")
_CLOSERS = {"(": ")", "{": "}", "[": "]", "|": "|"}
_TOO_LONG = _("That is too long to be read. Write it more briefly.")
_OUT_OF_PLACE = _("The {symbol} is out of place.")
_LEVELS = [("or",), ("and",), RELATIONS, ("+", "-")]


@lru_cache(maxsize=256)  # An answer is read when it is checked, and again when it is marked.
def parse_algebra(text: str, has_e: bool = False) -> Term:
    """With `has_e`, the letter is part of the question, so 2e-3 is 2e minus 3."""
    return _Parser(text, _PERCENTAGES if has_e else _SCIENTIFIC).whole()


def parse_plain_algebra(text: str) -> Term:
    """With no percentages, and no e for a power of ten."""
    return _Parser(text, _ALGEBRA).whole()


def plain_spelling(text: str) -> str:
    """TeX commands and symbols, as they would be typed on a plain keyboard."""
    return " ".join(_SPELLING.sub(lambda match: _SPELLINGS[match[0]], tidy(text)).split())


def parse_formula(text: str, calls: Container[str] = ()) -> Term:
    """`calls` are further functions, whose names count as such only before a bracket."""
    return _Parser(text, _FORMULA, calls).whole()


class _Parser:
    def __init__(self, text: str, token: re.Pattern[str], calls: Container[str] = ()) -> None:
        # One character can become eighteen when it is normalised, so the limit applies twice.
        if len(text) > _LONGEST or len(text := plain_spelling(text)) > _LONGEST:
            raise UnreadableAnswer(_TOO_LONG)
        if stray := token.sub("", text):
            raise UnreadableAnswer(_("The symbol {symbol} could not be read."), symbol=stray[0])
        self.tokens: list[str] = token.findall(text)[::-1]
        self.depth, self.inside_bars, self.calls = 0, False, calls

    def whole(self) -> Term:
        term = self._chain()
        if self.tokens:
            raise UnreadableAnswer(_OUT_OF_PLACE, symbol=self.tokens[-1])
        level, depth = [term], 0
        while level := [operand for each in level for operand in each.operands]:
            depth += 1
        if depth > _DEEPEST:
            raise UnreadableAnswer(_TOO_LONG)
        return term

    @property
    def _next(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def _chain(self, level: int = 0) -> Term:
        if level == len(_LEVELS):
            return self._product()
        if _LEVELS[level] == RELATIONS and self._next == "not":
            self.tokens.pop()
            if self._next == "not":
                raise UnreadableAnswer(_("The second not is out of place."))
            return Term("not", (self._chain(level),))
        term = self._chain(level + 1)
        while self._next in _LEVELS[level]:
            if self._next in RELATIONS and term.head in RELATIONS:
                raise UnreadableAnswer(_("Make one comparison at a time."))
            term = Term(self.tokens.pop(), (term, self._chain(level + 1)))
        return term

    def _product(self) -> Term:
        term, divided = self._signed(), False
        while True:
            if self._next in ("*", "/", "%"):
                divided = self._next == "/"
                term = Term(self.tokens.pop(), (term, self._signed()))
            elif not self._starts_factor():
                return term
            elif divided:
                raise UnreadableAnswer(_("Use brackets to show what divides: (1/2)x or 1/(2x)."))
            else:
                term = Term("*", (term, self._signed()))

    def _starts_factor(self) -> bool:
        if self._next == "|":
            return not self.inside_bars
        named = self._next[:1].isalpha() and self._next not in ("and", "or")
        return named or self._next in ("(", "{", "[", r"\frac")

    def _signed(self) -> Term:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise UnreadableAnswer(_("That has too many brackets inside brackets."))
        if self._next in ("+", "-"):
            term = (
                Term("negative", (self._signed(),)) if self.tokens.pop() == "-" else self._signed()
            )
        else:
            term = self._atom()
            if self._next == "^":
                term = Term(self.tokens.pop(), (term, self._signed()))
        self.depth -= 1
        return term

    def _atom(self) -> Term:
        if not self.tokens:
            raise UnreadableAnswer(_("Something is missing at the end."))
        token = self.tokens.pop()
        if token in _CLOSERS:
            inner, *others = self._bracketed(token)
            if others:
                raise UnreadableAnswer(_("The comma is out of place."))
            return Term("abs", (inner,)) if token == "|" else inner
        if token == r"\frac":
            return Term("/", (self._operand(), self._operand()))
        if token == "sqrt" and self._next == "[":
            root = Term("/", (Term(Fraction(1)), self._operand()))
            return Term("^", (self._operand(), root))
        if (token in FUNCTIONS or token in self.calls) and self._next == "(":
            return Term(token, self._bracketed(self.tokens.pop()))
        if token in FUNCTIONS:
            term = Term(token, (self._operand(),))
            if token in TRANSCENDENTAL and self._starts_factor() and self._next not in FUNCTIONS:
                raise UnreadableAnswer(
                    _("Use brackets to show what {function} applies to."), function=token
                )
            return term
        if re.match(r"[.,]?\d", token):
            numeral = read_numeral(token.removesuffix("%"))
            if token.endswith("%"):
                numeral = replace(numeral, value=numeral.value / 100, notation=Notation.PERCENTAGE)
            return Term(numeral.value, numeral=numeral)
        if token.isidentifier():
            return Term(token)
        raise UnreadableAnswer(_OUT_OF_PLACE, symbol=token)

    def _operand(self) -> Term:
        if self._next in FUNCTIONS or self._next == r"\frac":
            return self._signed()  # Unlike _atom, this enforces the limit on nesting.
        return self._atom()

    def _bracketed(self, opener: str) -> tuple[Term, ...]:
        outside, self.inside_bars = self.inside_bars, opener == "|"
        terms = [self._chain()]
        while self._next == ",":
            self.tokens.pop()
            terms.append(self._chain())
        if self._next != _CLOSERS[opener]:
            raise UnreadableAnswer(_("A closing {symbol} is missing."), symbol=_CLOSERS[opener])
        self.tokens.pop()
        self.inside_bars = outside
        return tuple(terms)
