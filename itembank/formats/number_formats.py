"""A number as its cell's format shows it: 50%, 3/4, £5.00, 007, 1.20E+03 or 5 cm."""

import re
from fractions import Fraction
from math import isclose

GENERAL = "General"

_SECTION = re.compile(r'(?:"[^"]*"|\\.|[^;])+')
# Quoted or escaped text, a currency, a colour, padding, or a sign that stands for itself.
_LITERAL = re.compile(
    r'"([^"]*)"|\\(.)|\[\$([^\]-]*)(?:-[^\]]*)?\]|\[[A-Za-z]+\d*\]|[_*].|([^\w"\\*\[#?.,/@])'
)
_NUMERAL = re.compile(
    rf"(?P<before>(?:{_LITERAL.pattern})*+)"
    r"(?:(?i:general)|@"
    r"|(?P<mixed>[#0?]+\\? )?[#0?]+/(?P<bottom>[#?]{1,5}|[1-9]\d{0,4})"
    r"|0\.(?P<figures>0+)E\+00"
    r"|(?P<whole>[#0]+(?:,[#0]+)*)(?:\.(?P<zeros>0*)(?P<optional>[#?]*))?)"
    rf"(?P<after>(?:{_LITERAL.pattern})*+)"
)
_LONGEST_CODE = 255  # As in Excel.


def as_shown(number: float, code: str) -> str | None:
    """None if the format hides some of the number, as by rounding it, or is too unusual to read."""
    if code == GENERAL:
        return f"{number:.15g}"
    sections = _SECTION.findall(code[:_LONGEST_CODE]) or [GENERAL]
    # There may be a section each for numbers above, below and at zero.
    at = 0 if number > 0 else 1 if number < 0 else 2
    own = at < len(sections) and "@" not in sections[at]
    if not (form := _NUMERAL.fullmatch(sections[at if own else 0])):
        return None
    literals = [list(_LITERAL.finditer(form[side])) for side in ("before", "after")]
    before, after = ("".join("".join(each.groups("")) for each in side) for side in literals)
    per_cent = any(each[0] == "%" for side in literals for each in side)
    size = abs(number) * (100 if per_cent else 1)
    digits, worth = _digits(size, form)
    sign = "-" if number < 0 and not own else ""
    text = f"{sign}{before}{digits}{after}".strip()
    sign_is_seen = number >= 0 or re.search(r"[-−(]", text)
    return text if sign_is_seen and isclose(worth, size, rel_tol=1e-12) else None


def _digits(size: float, form: re.Match[str]) -> tuple[str, float]:
    """As they are written, and what that is worth."""
    if bottom := form["bottom"]:
        nearest = Fraction(size).limit_denominator(10 ** len(bottom) - 1)
        denominator = int(bottom) if bottom.isdecimal() else nearest.denominator
        numerator = round(Fraction(size) * denominator)
        whole, top = divmod(numerator, denominator) if form["mixed"] else (0, numerator)
        parts = [str(whole)] * bool(whole) + [f"{top}/{denominator}"] * bool(top)
        return " ".join(parts) or "0", numerator / denominator
    if form["figures"]:
        text = f"{size:.{len(form['figures'])}E}"
    elif form["whole"]:
        least = len(form["zeros"] or "")
        most = least + len(form["optional"] or "")
        grouping = "," if "," in form["whole"] else ""
        units, _, decimals = f"{size:{grouping}.{most}f}".partition(".")
        decimals = decimals.rstrip("0").ljust(least, "0")
        text = f"{units.zfill(form['whole'].count('0'))}.{decimals}".removesuffix(".")
    else:
        text = f"{size:.15g}"
    return text, float(text.replace(",", ""))
