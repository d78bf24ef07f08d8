"""Presentation MathML as TeX. Whatever has no sure translation is refused, never approximated."""

import re
from typing import Any

from itembank.formats.questions.drafts import Refused

Tag = Any  # An element of the tree that markdownify walks.

_ROWS = {"math", "mrow", "mstyle", "mpadded", "mtd"}
_FUNCTIONS = re.compile(r"(arc)?(sin|cos|tan)|(sin|cos|tan)h|sec|csc|cot|log|ln|exp|lim|min|max")
_SPECIAL = {char: f"\\{char}" for char in "{}%#&_$"}
_INVISIBLE = dict.fromkeys("\u2061\u2062\u2063\u2064\u200b", "")
_IN_MATHS = str.maketrans(
    _SPECIAL | _INVISIBLE | {"\\": r"\backslash ", "~": r"\sim ", "^": r"\wedge ", "−": "-"}
)
_IN_TEXT = str.maketrans(_SPECIAL | _INVISIBLE | {"\\": "∖", "~": "∼", "^": "ˆ", "\xa0": " "})
_VARIANTS = {"bold": "mathbf", "double-struck": "mathbb", "script": "mathcal", "normal": "mathrm"}
_ACCENTS = {
    **dict.fromkeys("¯‾_―\u0305", "overline"),
    **dict.fromkeys("→\u20d7", "overrightarrow"),
    **dict.fromkeys("^ˆ\u0302", "hat"),
    **dict.fromkeys("~˜\u0303", "tilde"),
    **dict.fromkeys(".˙\u0307", "dot"),
    **{"¨": "ddot", "⏞": "overbrace"},
}
_ENCLOSURES = {"box": "boxed", "top": "overline", "bottom": "underline", "radical": "sqrt"}
_ENCLOSURES |= {"updiagonalstrike": "cancel"}
_LARGE = re.compile(r"[∑∏∫∮⋃⋂]|\\(lim|min|max) ")


def tex_text(text: str) -> str:
    return rf"\text{{{text.translate(_IN_TEXT)}}}"


def to_tex(tag: Tag) -> str:
    children = [child for child in tag.children if child.name]
    if tag.name == "semantics" and children:
        # The TeX that the MathML was made from is better than any translation.
        sources = [
            c for c in children if c.get("encoding") in ("application/x-tex", "TeX", "LaTeX")
        ]
        return str(sources[0].get_text()) if sources else to_tex(children[0])
    if tag.name in ("mi", "mn", "mo", "mtext", "ms"):
        return _token(tag)
    parts = [to_tex(child) for child in children]
    if tag.name in _ROWS:
        return "".join(parts) if parts else _symbols(tag.get_text().strip())
    match tag.name, parts:
        case "mfrac", [top, bottom] if re.fullmatch(r"0[a-z]*", tag.get("linethickness", "")):
            return rf"\begin{{matrix}}{top}\\ {bottom}\end{{matrix}}"
        case "mfrac", [top, bottom]:
            return rf"\frac{{{top}}}{{{bottom}}}"
        case "msqrt", _:
            return rf"\sqrt{{{''.join(parts)}}}"
        case "mroot", [base, degree]:
            return rf"\sqrt[{degree}]{{{base}}}"
        case "mover", [base, _] if accent := _ACCENTS.get(children[1].get_text().strip()):
            return rf"\{accent}{{{base}}}"
        case "munder", [base, _] if _ACCENTS.get(children[1].get_text().strip()) == "overline":
            return rf"\underline{{{base}}}"
        case "mover" | "munder", [base, mark] if not _LARGE.fullmatch(base):
            return rf"\{tag.name[1:]}set{{{mark}}}{{{base}}}"
        case "munderover", [base, under, over] if not _LARGE.fullmatch(base):
            return rf"\overset{{{over}}}{{\underset{{{under}}}{{{base}}}}}"
        case "msup" | "mover", [base, power]:
            return f"{_base(base)}^{{{power}}}"
        case "msub" | "munder", [base, index]:
            return f"{_base(base)}_{{{index}}}"
        case "msubsup" | "munderover", [base, index, power]:
            return f"{_base(base)}_{{{index}}}^{{{power}}}"
        case "mfenced", _:
            left, right = (
                _symbols(tag.get(*end)) or "." for end in (("open", "("), ("close", ")"))
            )
            separator = _symbols(tag.get("separators", ",").strip()[:1])
            return rf"\left{left}{separator.join(parts)}\right{right}"
        case "menclose", _ if enclosure := _ENCLOSURES.get(tag.get("notation")):
            return rf"\{enclosure}{{{''.join(parts)}}}"
        case "mtable", _:
            return r"\begin{matrix}" + r"\\ ".join(parts) + r"\end{matrix}"
        case "mtr", _:
            return " & ".join(parts)
        case "mphantom", _:
            return rf"\phantom{{{''.join(parts)}}}"
        case "mspace", _:
            return r"\,"
    raise Refused(f"its MathML has a <{tag.name}> that cannot be written as TeX")


def _token(tag: Tag) -> str:
    if tag.name in ("mtext", "ms"):
        return tex_text(tag.get_text())
    text = tag.get_text().strip()
    if _FUNCTIONS.fullmatch(text):
        return f"\\{text} "
    # MathML sets a name of several letters upright, where TeX would make it a product.
    usual = "normal" if len(text) > 1 and text.isalpha() else ""
    style = _VARIANTS.get(tag.get("mathvariant", usual))
    symbols = _symbols(text).replace(",", "{,}") if tag.name == "mn" else _symbols(text)
    return rf"\{style}{{{symbols}}}" if style else symbols


def _symbols(text: str) -> str:
    return text.translate(_IN_MATHS)


def _base(tex: str) -> str:
    return tex if re.fullmatch(r".|\\[a-z]+ ", tex) else f"{{{tex}}}"
