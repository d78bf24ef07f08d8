"""Read a key as its author writes it, and an answer as a pupil types it."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from itembank.questions.base import UnreadableAnswer, _
from itembank.questions.maths.parser import FUNCTION_NAME, parse_algebra, plain_spelling
from itembank.questions.maths.statements import Shape, Statement, solved_parts
from itembank.questions.maths.terms import FUNCTIONS, Term

_MOST_ITEMS = 20
_GREEK = {
    name: unicodedata.lookup(f"GREEK SMALL LETTER {name.replace('mbd', 'md')}")
    for name in ("alpha", "beta", "gamma", "delta", "theta", "lambda", "mu", "rho", "phi", "omega")
}
# Each is a pattern and what it stands for, in the order in which they are applied.
_TEX = [
    (r"\\(?:text|mathrm|textbf|mathbf|mbox)\{([^{}]*)\}", r" \1 "),
    (r"\\(?:[bB]igg?[lr]?|!|:|q?quad|displaystyle)|~", " "),
    (r"\\[dt]?frac ?(\d)(\d)", r"\\frac{\1}{\2}"),
    (r"\^\{?\\circ\}?", "°"),
    (r"∅|\\emptyset|\\varnothing", "{}"),
    (r"\\[lr]?vert", "|"),
    (rf"\\({'|'.join(_GREEK)})", lambda name: _GREEK[name[1]]),
]
_TYPING = [
    (r"\+/-", "±"),
    (r"=>|≧", ">="),
    (r"≦", "<="),
    (r"∶", ":"),
    (r"(?i)(?<![a-z])root(?=[ \d(])", "sqrt"),
    (r"\) ?\. ?\(", ")("),
    (r"°|。|(?<!\.)\.$|^=", " "),
    (r"(?i)(?<=[\d)]) (?:oder|ou|∨|o(?= [a-z] ?[=<>])) ", " or "),
    (r"(?i)(?<=[\d)]) (?:und|et|∧|&|y(?= [a-z] ?[=<>])) ", " and "),
]
_GLYPH_BEFORE_A_FACTOR = re.compile(r"(?<![\d ])( ?[¼-¾⅐-⅞])(?=[a-zπ(])")
_X_FOR_TIMES = re.compile(r"(?<=[\w)]) ?(?:(?<!e)[xX]|x(?!p)) ?(?=[\w(])")
_JOINER = re.compile(r"(?<=[\d)} ])(or|and)(?=[ \d(-]|[a-z] ?[=<>])", re.IGNORECASE)
_RELATION = re.compile("(<=|>=|<|>)")
# A name for the answer, such as "Tn =", "T_n =", "f'(x) =", "dy/dx =" or "nth term =".
_LABEL = re.compile(r"(d\w/d\w|[^\W\d][\w{}' ]{0,15}?) ?(\([^\W\d]\))? ?=(?!.*[=<>])")
_NAME_OF_A_POINT_OR_SET = re.compile(r"^[A-Z]['’]? ?=? ?(?=[({][^()]*[,;|])")
# Cyrillic and Greek keyboards have their own letters that look like these.
_LOOKALIKES = dict(zip("аеорсухАВСХУχ", "aeopcyxABCXYx", strict=True))


@lru_cache(maxsize=4_096)  # A key is read when it is checked, and again for every answer.
def read_key(text: str) -> Statement:
    text = re.sub(r"(?<=\d) x (?=\d)", "*", _plain(text))
    return _statement(text, None, has_e=bool(re.search(r"(?<![\d.])e(?!xp)", text)))


def read_answer(text: str, key: Statement, letters: Collection[str], bare: bool) -> Statement:
    """Read it as an answer of the key's kind, in the question's `letters`.

    With `bare`, the subject of a solved key may be left out. Whether an answer is asked again
    never depends on whether it is right.
    """
    text = FUNCTION_NAME.sub(lambda name: name[0].lower(), _plain(text))
    if key.only and not key.has_relations:
        text = _without_label(text, key)
    elif not key.only or key.gives_values:
        text = _as_a_list(text, key)
    text = _with_times_signs(text, letters)
    text = re.sub(r"\)(?=\d)", ")*", text)
    given = _statement(text, key, has_e="e" in letters)
    items = tuple(_in_known_case(item, letters) for item in given.items)
    given = _conformed(replace(given, items=items), key, bare)
    if strangers := sorted(given.names - {*letters}):
        if not letters:
            raise UnreadableAnswer(_("Give your answer in numbers, with no letters or units."))
        raise UnreadableAnswer(
            _("The letter {letter} is not in this question, which uses only {letters}."),
            letter=strangers[0],
            letters=", ".join(sorted(letters)),
        )
    return given


def has_times_or_division_sign(text: str, letters: Collection[str]) -> bool:
    is_division = bool(re.search(r"÷|\\div", text))
    return is_division or "*" in _with_times_signs(_plain(text), letters)


def without_tex(text: str) -> str:
    """Without the commands that only lay it out, and with characters for those that name one."""
    for pattern, meaning in _TEX if re.search(r"[\\~∅]", text) else ():
        text = re.sub(pattern, meaning, text)  # type: ignore[call-overload]
    return text


@lru_cache(maxsize=256)
def _plain(text: str) -> str:
    text = plain_spelling(_GLYPH_BEFORE_A_FACTOR.sub(r"(\1)", without_tex(text)))
    for pattern, meaning in _TYPING:
        text = re.sub(pattern, meaning, text)
    return text.strip()


def _with_times_signs(text: str, letters: Collection[str]) -> str:
    return text if {"x", "X"} & {*letters} else _X_FOR_TIMES.sub("*", text)


def _as_a_list(text: str, key: Statement) -> str:
    """The ways in which pupils write several values, as the one way that `_statement` reads."""
    text = _NAME_OF_A_POINT_OR_SET.sub("", text)
    text = re.sub(r"\b([a-z])_?\d ?=", r"\1=", text)  # x1 = 2, x2 = 3
    if key.shape is Shape.POINT:
        text = re.sub(r"^[(\[]([^|]+)[|,]([^|]+)\]$|^\(([^|]+)\|([^|]+)\)$", r"(\1\3; \2\4)", text)
    if text.count("=") > 1:
        text = re.sub(r"(?<=\d) (?=[a-z] ?=)", ";", text)
    is_spaced = not key.only and re.fullmatch(r"-?\d+( -?\d+)+", text)
    return text.replace(" ", ";") if is_spaced else text


def _without_label(text: str, key: Statement) -> str:
    """People answer "y = 2x" when asked for 2x. But "x = 2x" says something else."""
    label = _LABEL.match(text)
    if label and label[1] not in FUNCTIONS and not {*label[1].lower()} <= key.names:
        return text[label.end() :]
    return text


def _statement(text: str, key: Statement | None, has_e: bool) -> Statement:
    expected = key.shape if key and not key.only else None

    def parsed(parts: list[str]) -> tuple[Term, ...]:
        if len(parts) > _MOST_ITEMS:
            raise UnreadableAnswer(_("Give at most {count} values."), count=_MOST_ITEMS)
        return tuple(parse_algebra(part, has_e) for part in parts)

    if expected is Shape.RATIO:
        text = re.sub(r"(?i) to ", ":", text)
    if ":" in text:
        return Statement(parsed(text.split(":")), Shape.RATIO)
    if (inner := _inside(text, "()")) and len(parts := _split(inner, True)) > 1:
        return Statement(parsed(parts), Shape.POINT)
    if (inner := _inside(text, "{}")) is not None:
        parts = _split(inner, True) if inner.strip() else []
        if len(parts) != 1 or expected is Shape.SET:
            return Statement(parsed(_both_signs(parts)), Shape.SET)
    if re.search(r"\d,\d+,[-\d]", text):  # No number has two decimal commas.
        is_list = expected or not (key or re.search(r"\d,\d{3},\d{3}", text))
        text = text.replace(",", ", ") if is_list else text
    joiner = (word := _JOINER.search(text)) and word[1].lower()
    if expected is Shape.LIST:
        text = re.sub(r"(^|=) ?\+-", r"\1±", text)
    parts = _both_signs(_split(_JOINER.sub(";", text), expected is not None))
    if len(parts) == 1 and len(chain := _RELATION.split(text)) == 5:
        parts, joiner = ["".join(chain[:3]), "".join(chain[2:])], "and"
    return Statement(parsed(parts), joiner=joiner or "")


def _inside(text: str, brackets: str) -> str | None:
    """What one pair of these brackets holds, if they enclose all of the text."""
    encloses = text[:1] + text[-1:] == brackets and all(_depths(text)[:-1])
    return text[1:-1] if encloses else None


def _depths(text: str) -> list[int]:
    depths = [0]
    for char in text:
        depths.append(depths[-1] + (char in "({[") - (char in ")}]"))
    return depths[1:]


def _split(text: str, is_list: bool) -> list[str]:
    """At semicolons and commas outside brackets.

    A comma before a digit is a decimal comma, unless nothing else divides an expected list.
    """
    depths = _depths(text)
    for divider in (";|, ", ",") if is_list else (r";|,(?!\d)",):
        if marks := [mark for mark in re.finditer(divider, text) if not depths[mark.start()]]:
            break
    cuts = [-1, *(mark.start() for mark in marks), len(text)]
    parts = [text[start + 1 : end].strip() for start, end in pairwise(cuts)]
    return [part for part in parts if part] or [""]


def _both_signs(parts: list[str]) -> list[str]:
    if any(part.count("±") > 1 for part in parts):
        raise UnreadableAnswer(_("Use ± only once in each value."))
    return [
        each for part in parts for each in dict.fromkeys(part.replace("±", sign) for sign in "+-")
    ]


def _in_known_case(term: Term, letters: Collection[str]) -> Term:
    """Phones capitalise by themselves, so case counts only where the question has both."""
    if term.is_letter:
        latin = _LOOKALIKES.get(str(term.head), str(term.head))
        spellings = (str(term.head), latin, latin.swapcase())
        return next((Term(each) for each in spellings if each in letters), term)
    return replace(term, operands=tuple(_in_known_case(each, letters) for each in term.operands))


def _conformed(given: Statement, key: Statement, bare: bool) -> Statement:
    """The answer in the key's shape, where it plainly means one."""
    subjects = sorted(set(key.subjects), key=lambda subject: str(subject.head))
    items, shape = given.items, given.shape
    if key.shape is Shape.RATIO:
        if shape is not Shape.RATIO:
            raise UnreadableAnswer(_("Type a ratio, with a colon between its parts."))
        return given
    if key.gives_values and len(subjects) == len(items) > 1 and shape is Shape.POINT:
        pairs = zip(subjects, items, strict=True)
        return Statement(tuple(Term("=", pair) for pair in pairs))
    if shape is Shape.RATIO or (shape is Shape.POINT and key.shape is not Shape.POINT):
        if key.only or shape is Shape.RATIO or key.has_inequalities:
            raise UnreadableAnswer(_("A point or a ratio does not answer this question."))
        shape = Shape.LIST
    if key.has_relations:
        if len(subjects) == 1 and not key.has_inequalities and (bare or key.gives_values):
            items = tuple(i if i.is_relation else Term("=", (subjects[0], i)) for i in items)
        if not all(item.is_relation for item in items):
            raise UnreadableAnswer(
                _("Type an inequality, with a sign such as < or >.")
                if key.has_inequalities
                else _("Type an equation, with an equals sign.")
            )
        return Statement(items, Shape.LIST, given.joiner)
    solved = [(item.head == "=" and solved_parts(item)) or (Term(""), item) for item in items]
    if key.shape is Shape.POINT:
        solved.sort(key=lambda pair: str(pair[0].head))  # As in "y = 3, x = 2".
    items = tuple(value for _subject, value in solved)
    if any(item.is_relation for item in items):
        raise UnreadableAnswer(_("Type only your final answer, with no working or equals sign."))
    if key.shape is Shape.POINT and len(items) < 2:
        raise UnreadableAnswer(_("Type a point, with a comma between its coordinates."))
    return Statement(items, key.shape)
