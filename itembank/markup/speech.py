"""A formula's MathML as words."""

from itertools import pairwise
from xml.etree.ElementTree import Element

_SYMBOL_NAMES = {
    "\N{FUNCTION APPLICATION}": "of",
    **{"−": "minus", "+": "plus", "×": "times", "·": "times", "⋅": "times", "÷": "divided by"},
    **{"=": "equals", "≠": "is not equal to", "<": "is less than", ">": "is greater than"},
    **{"≤": "is at most", "≥": "is at least", "±": "plus or minus", "/": "over"},
    **{"(": "open bracket", ")": "close bracket", "|": "bar", "…": "and so on", "π": "pi"},
    **{"→": "goes to", "⇌": "is in equilibrium with", "□": "box"},
}


def spoken(element: Element) -> str:
    parts = [spoken(child) for child in element]
    match element.tag, parts:
        case "mfrac", [top, bottom] if " " in top + bottom:
            return f"the fraction {top}, over {bottom}, end fraction"
        case "mfrac", [top, bottom]:
            return f"{top} over {bottom}"
        case "msup", [base, "2" | "3" as power]:
            return f"{base} {'squared' if power == '2' else 'cubed'}"
        case "msup", [base, power]:
            return f"{base} to the power {power},"
        case "msub", [base, index]:
            return f"{base} sub {index}"
        case "msubsup", [base, index, power]:
            return f"{base} sub {index} to the power {power},"
        case "msqrt", _:
            return f"the square root of {' '.join(parts)}, end root"
        case "mroot", [base, "3"]:
            return f"the cube root of {base}, end root"
        case "mroot", [base, degree]:
            return f"root {degree} of {base}, end root"
    for position, (before, child) in enumerate(pairwise(element), start=1):
        if (before.tag, child.tag) == ("mn", "mfrac"):
            parts[position] = f"and {parts[position]}"
    for position, words in _absolute_values(element).items():
        parts[position] = parts[position].replace("bar", words, 1)
    text = (element.text or "").strip()
    return " ".join(parts) or _SYMBOL_NAMES.get(text, text)


def _absolute_values(row: Element) -> dict[int, str]:
    """The words for each bar that is one of a pair, by its position. That in P(A|B) is not."""
    words: dict[int, str] = {}
    opened: list[int] = []
    follows_value = False
    for position, child in enumerate(row):
        sign = (child[0] if child.tag == "msup" else child).text
        if sign != "|":
            follows_value = child.tag != "mo" or sign in (")", "]")
        elif follows_value and opened:
            words |= {opened.pop(): "the absolute value of", position: "end value"}
        elif not follows_value or row[position - 1].tag == "mn":
            opened.append(position)
            follows_value = False
    return words
