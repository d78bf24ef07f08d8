"""Authors' text within what QTI 2.1's schema allows: a part of XHTML, and MathML 2."""

import re
from collections.abc import Mapping
from html import escape
from xml.etree.ElementTree import Element, fromstring

from itembank.markup import html as markup

_MATHML = "http://www.w3.org/1998/Math/MathML"
_VARIANTS = {"b": "bold", "i": "italic", "code": "monospace"}
_NOT_IN_QTI = re.compile(r'(<(?:t[dh]|ol|a href="[^"]*")) (?:style|start|title)="[^"]*">')
_HEAD_ALONE = re.compile(r"<thead>((?:(?!</thead>).)*)</thead>(?=\s*</table>)", re.DOTALL)


def tag(name: str, /, *content: str, **attributes: object) -> str:
    """`content` is XML already. An attribute's trailing underscore is dropped, as is None."""
    attrs = "".join(
        f' {key.rstrip("_")}="{str(value).lower() if type(value) is bool else escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{attrs}>{''.join(content)}</{name}>" if content else f"<{name}{attrs}/>"


def xhtml(text: str, images: Mapping[str, str], inline: bool = False) -> str:
    """As the examinee sees it here, with each formula's TeX kept inside its MathML."""
    formulas = iter(markup.formulas(text))

    def annotated(written: re.Match[str]) -> str:
        math = fromstring(written[0])
        tex = tag("annotation", escape(next(formulas).strip()), encoding="application/x-tex")
        content = tag("semantics", tag("mrow", *map(_mathml_2, math)), tex)
        return tag("math", content, xmlns=_MATHML, display=math.get("display"))

    html = _NOT_IN_QTI.sub(
        r"\1>", markup.to_html(text, images, inline, fill=lambda position: "_____", for_export=True)
    )
    # A table must have a body, even if its only row is the head.
    html = _HEAD_ALONE.sub(r"<tbody>\1</tbody>", html)
    html = re.sub(r"<math[ >].*?</math>", annotated, html, flags=re.DOTALL)
    return re.sub(r"(<img [^>]*?)/?>", r"\1/>", html).strip()


def _mathml_2(element: Element) -> str:
    """Browsers' MathML lets any element set its own size, and lets text hold HTML."""
    attrs = dict(element.attrib)
    if element.tag == "mtext" and len(element):
        variant = _VARIANTS.get(element[0].tag)
        return tag("mtext", escape("".join(element.itertext())), **attrs, mathvariant=variant)
    sizes = ["scriptlevel"] if element.tag == "mtable" else ["scriptlevel", "displaystyle"]
    style = {key: attrs.pop(key) for key in sizes if key in attrs}
    written = tag(element.tag, escape(element.text or ""), *map(_mathml_2, element), **attrs)
    return tag("mstyle", written, **style) if style else written
