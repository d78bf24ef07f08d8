"""A cell's raised or lowered text and its pictures, as the bank's text and images."""

import re
from functools import lru_cache
from hashlib import sha256
from itertools import groupby

from itembank.bank.schema import ImageSpec
from itembank.formats.images import image_spec, image_type
from itembank.formats.sheets.columns import FEEDBACKS, MATCHES, OPTIONS
from itembank.formats.tables.cells import Picture, RichCell, Script
from itembank.problems import BadInput

_SHOW_PICTURES = {"prompt", "stimulus", "lesson", "feedback", "solution", "hint"}
_SHOW_PICTURES |= {*OPTIONS, *MATCHES, *FEEDBACKS}
# Unicode's own letters read rightly everywhere: in prose, in TeX, in a key and in an export.
_GLYPHS = {
    Script.RAISED: dict(
        zip(
            "0123456789+-−–=()abcdefghijklmnoprstuvwxyz° ",
            "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ° ",
            strict=True,
        )
    ),
    Script.LOWERED: dict(
        zip(
            "0123456789+-−–=()aehijklmnoprstuvx ",
            "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ ",
            strict=True,
        )
    ),
}
_MARKS = {Script.RAISED: "^", Script.LOWERED: "_"}
_FILE_NAME = re.compile(r".*\.(?:png|jpe?g|gif|webp|bmp|svg)", re.IGNORECASE)
_JOINER = "\N{WORD JOINER}"  # Invisible. Beside a digit, a dollar sign would be money.


def images_in(cell: RichCell, column: str) -> list[ImageSpec]:
    """Raises ValueError with the cause, if the cell cannot be brought in rightly."""
    if cell.refusal:
        raise ValueError(cell.refusal)
    if cell.pictures and column not in _SHOW_PICTURES:
        raise ValueError(
            "a picture lies over this cell, which cannot show one; move the picture's top left "
            "corner into a prompt, a stimulus, an option or feedback"
        )
    try:
        return [_image(each.data) for each in cell.pictures]
    except BadInput as error:
        raise ValueError(f"the picture over it cannot be used: {error}") from None


def description(picture: Picture) -> str:
    """Empty if it has none. A file's name is none, and may give the answer away."""
    words = " ".join(picture.description.split()).translate(str.maketrans("[]\\`$", "()/'＄"))
    return "" if _FILE_NAME.fullmatch(words) else words


def as_text(cell: RichCell, words: str, column: str, is_formula: bool) -> str:
    """`words` is the cell's value as displayed. A formula is one that a pupil could type."""
    if cell.runs:
        stretches = groupby(cell.runs, key=lambda run: run.script)
        words = "".join(
            _written("".join(run.text for run in runs), script, cell, column, is_formula)
            for script, runs in stretches
        )
    images = [
        f"![{description(each) or 'Picture'}]({_image(each.data).name})" for each in cell.pictures
    ]
    return "\n\n".join(filter(None, [words.replace("\r\n", "\n").strip(), *images]))


def _written(text: str, script: Script, cell: RichCell, column: str, is_formula: bool) -> str:
    if script is Script.LEVEL or not text.strip():
        return text
    if is_formula and script is Script.RAISED and not text.isdecimal():
        return f"^({text})"
    if set(text) <= _GLYPHS[script].keys():
        return "".join(_GLYPHS[script][char] for char in text)
    if column not in _SHOW_PICTURES or "$" in cell or re.search(r"[\\{}^_#&~\n]", text):
        raise ValueError(
            f"its superscript or subscript '{text}' cannot be brought in here; type it after "
            f"{_MARKS[script]} instead, within dollar signs if it is to be shown"
        )
    return rf"{_JOINER}${{}}{_MARKS[script]}{{\text{{{text}}}}}${_JOINER}"


@lru_cache(maxsize=4)  # One picture may lie over thousands of cells.
def _image(data: bytes) -> ImageSpec:
    """Named by its content, so that uploading the workbook again changes nothing."""
    kind = image_type(data).removeprefix("image/").removesuffix("+xml")
    return image_spec(f"picture-{sha256(data).hexdigest()[:10]}.{kind}", data)
