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
        case "mroot", [base, degree]:
            return f"root {degree} of {base}, end root"
    for position, (before, child) in enumerate(pairwise(element), start=1):
        if (before.tag, child.tag) == ("mn", "mfrac"):
            parts[position] = f"and {parts[position]}"
    text = (element.text or "").strip()
    return " ".join(parts) or _SYMBOL_NAMES.get(text, text)
