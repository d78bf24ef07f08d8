"""What a question asks for in so many words, in English, Spanish, French or German."""

import re

from itembank.questions.maths import forms
from itembank.questions.maths.units import PERCENT, units_named


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})", re.IGNORECASE)


FACTORISE = _words(r"fa[ck]tori[sz]|(?<!scale )factor\b|ausklammer")
PRIMES = _words(r"prime factor|primes\b|factores primos|facteurs premiers|primfaktor")
EXPAND = _words(r"expand\b|multiply out|without brackets|desarroll|développ|ausmultipli")
SIMPLIFY = _words(
    r"simplif|simplest|lowest terms|cancel\b|irreducible|irréductible|vereinfach|kürz"
)
SOLVE = _words(r"solve|the subject|rearrange|resuelv|resolver|despej|résou|résol|löse")
REWRITE = _words(
    r"(re)?write(?! down)|convert|convier|express\b|change \S+ (in)?to|escrib|écri|schreib|wandle"
)
KIND_OF_NUMBER = _words(r"fraction|decimal|fracción|décimal|bruch|dezimal")
ROUND = _words(r"round|estimate|nearest|decimal place|significant|redonde|arrond|runde")
CHOOSE = _words(r"which|choose|pick|cuál|laquelle|lequel|welche")
IN_ORDER = _words(
    r"(?<!any )order\b(?! to)|(a|de)scending|(next|first) \w+ terms|orden\b|ordena|ordre\b|ordne"
)
IN_THE_FORM = _words(r"in the form|slope.intercept|en la forma|sous la forme|in der form")
EQUATION_OF = _words(r"equation (of|for)|ecuación de|équation de|gleichung de[rs]")
DENOMINATOR = _words(r"denominator|denominador|dénominateur|nenner")
RATIO = _words(r"ratio\b|razón|rapport|verhältnis")
TIME = _words(r"when\b|time\b|clock|hora\b|heure|uhr")
NOTATIONS = {
    forms.STANDARD_FORM: _words(
        r"standard (index )?form|scientific (notation|form)|notación científica"
        r"|(notation|écriture) scientifique|wissenschaftliche\w* schreibweise"
    ),
    forms.MIXED: _words(r"mixed (number|fraction)|número mixto|gemischte"),
    forms.FRACTION: _words(
        r"(as|to|into|or|give|type) an? (improper |single )?fraction|in fraction form"
        r"|como fracción|als bruch"
    ),
    forms.DECIMAL: _words(
        r"(as|to|into|or|give|type) a decimal|in decimal form|como (un )?decimal|als dezimal"
    ),
}

_NEGATION = re.compile(r"(\bnot|n['’]t|\bno need) (?!forget)(\w+ ){0,3}$|without $", re.IGNORECASE)
_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six"]
_COUNT = rf"(\d\d?|{'|'.join(_NUMBERS)}) ?"
_PLACES = _words(_COUNT + r"(decimal place|d\.? ?p\b|decimales|décimales|nachkommastelle)")
_FIGURES = _words(_COUNT + r"(significant|sig\.? ?fig|s\.? ?f\b|cifras signif|chiffres signif)")
# As in "each length is given to 2 decimal places", which says nothing about the answer.
_OF_THE_DATA = re.compile(r"\b(is|are|was|were|been) (given|measured|recorded)[\w ]*$")
_PERCENTAGE = re.compile(
    r"(?<![\d\\])(?<!\d )(%|\b(per ?cent|porcent|pourcent|pro[zc]ent))", re.IGNORECASE
)
_OTHER_NOTATION = _words(r"(what|as a|to a) (fraction|decimal\b(?! place))|probability")
_COUNTED = _words(
    r"(?:how many|cuánt[oa]s|combien de|wie viele) "
    r"(?:more |fewer |different |of the \d* ?)?\**([^\W\d]+)"
)
_ENGLISH = _words(r"(the|what|which|how|and|work out|calculate|find|write|round|add|subtract)\b")
_DECIMAL_COMMA = re.compile(r"\d,(\d\d?|\d{4,})\b|\b0,\d")


def groups_thousands(wording: str) -> bool:
    """Does it write 12,500 for 12500? In other languages the same digits are twelve and a half."""
    text = wording.replace("{,}", ",")
    is_grouped = re.search(r"\d,\d{3}", text) and not _DECIMAL_COMMA.search(text)
    return bool(is_grouped and _ENGLISH.search(text))


def asks(words: re.Pattern[str], wording: str) -> bool:
    return any(not _NEGATION.search(_before(each)) for each in words.finditer(wording))


def notations_asked(wording: str) -> list[str]:
    return [form for form, words in NOTATIONS.items() if asks(words, wording)]


def precision_asked(wording: str) -> tuple[int | None, int | None]:
    """The decimal places, and the significant figures."""

    def count(words: re.Pattern[str]) -> int | None:
        found = words.finditer(wording.replace("$", ""))
        if not (counts := [each[1] for each in found if not _OF_THE_DATA.search(_before(each))]):
            return None
        return int(counts[-1]) if counts[-1].isdecimal() else _NUMBERS.index(counts[-1].lower())

    return count(_PLACES), count(_FIGURES)


def unit_asked(wording: str) -> str:
    """As in "in metres", "how many apples" or "as a percentage", or the one currency of a story."""
    if _PERCENTAGE.search(wording) and not asks(_OTHER_NOTATION, wording):
        return PERCENT
    if named := units_named(wording):
        return named[-1]
    if counted := _COUNTED.findall(wording):
        return str(counted[-1])
    signs = set(re.findall(r"[£€°]|\\\$", wording))
    return signs.pop()[-1] if len(signs) == 1 else ""


def _before(match: re.Match[str]) -> str:
    return match.string[max(match.start() - 60, 0) : match.start()]
