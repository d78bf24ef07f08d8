"""Authors' Markdown and TeX, as safe HTML with MathML, and as words for screen readers."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import fromstring

from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from itembank.figures.kinds import draw
from itembank.figures.reading import BadFigure
from itembank.markup.dialect import FIGURE, MATH_TOKENS, TOO_DEEP, leaves, parse, with_sign_escaped
from itembank.markup.speech import spoken
from itembank.markup.tex import BLANK, UnreadableTex, typeset
from scoring.errors import unknown

# An image's name in the Markdown, and the address it is served at.
Images = Mapping[str, str]
# From a blank's position in its text, counted from 0, to the HTML that stands in its place.
Fill = Callable[[int], str]

_BREAKS = ("softbreak", "hardbreak")
_OPTIONS = MarkdownIt("commonmark", {"breaks": True}).options
# An image, a figure, or a line with a list's or a quotation's sign, which may nest too deeply.
_NEEDS_PARSING = re.compile(r"!\[|```|(?:^|\r)[ \t]*+(?:[-+*]\s|>|\d+[.)]\s)", re.MULTILINE)
_QUOTED_LENGTH = 200
_UNIT = r"(?:[mck]?m[²³]?|[mk]?g|ml|litres?|°[CF])(?![\w'’])"
_SPACE_BEFORE_UNIT = re.compile(rf"(?<=[\dπ]) (?={_UNIT})")
# What would look lost at the start of a line, away from the formula before it.
_TAIL = re.compile(rf"(?: {_UNIT}|-[a-z]{{1,12}}\b)?[.,;:?!]{{0,3}}")
_WRAPPED_END = "</mrow></math>"


def empty_blank(position: int) -> SafeString:
    return format_html('<span class="blank" role="img" aria-label="{}">_____</span>', _blank_word())


def to_html(
    markdown: str,
    images: Images = {},
    inline: bool = False,
    fill: Fill = empty_blank,
    for_export: bool = False,
) -> SafeString:
    """Raw HTML in the source stays text, and only the bank's own images are shown.

    Each blank, typed as `___`, becomes what `fill` gives for it, which is escaped unless it is
    marked safe. In a formula it goes inside an <mtext>, where HTML such as an <input> is allowed.

    No line breaks before a number's unit or a formula's full stop. That is left out `for_export`,
    where it would become part of the author's text.
    """
    tokens = _as_phrase(markdown) if inline else parse(markdown)
    env = {"images": images, "fill": fill, "for_export": for_export}
    return mark_safe(_RENDERER.render(tokens, _OPTIONS, env))


def to_speech(markdown: str) -> str:
    """A name for a form control: browsers leave MathML out when they compute one."""
    words = []
    for token in leaves(_as_phrase(markdown)):
        if token.type in MATH_TOKENS:
            try:
                mathml = typeset(token.content).filled(lambda position: " ___ ")
                words.append(f" {spoken(fromstring(mathml))} ")
            except UnreadableTex:
                words.append(token.content)
        elif token.type == "figure":
            with suppress(BadFigure):
                words.append(f" {draw(token.content).description} ")
        else:
            words.append(token.content or " " * (token.block or token.type in _BREAKS))
    return " ".join(re.sub("__+", lambda _: f" {_blank_word()} ", "".join(words)).split())


def with_figures_described(markdown: str) -> str:
    """For quoting as plain text, where a figure's source would mean nothing."""
    return FIGURE.sub(lambda figure: to_speech(figure[0]), markdown)


def faults(markdown: str, images: Images) -> Iterator[str]:
    """What would be shown wrongly, or not at all."""
    if not _NEEDS_PARSING.search(markdown) and _maths_is_sound(markdown):
        return
    for token in leaves(parse(markdown)):
        if token.type in MATH_TOKENS:
            try:
                typeset(token.content, token.type == "math_block")
            except UnreadableTex as error:
                quoted = token.content.strip()
                quoted = quoted[:_QUOTED_LENGTH] + "…" * (len(quoted) > _QUOTED_LENGTH)
                yield f"the TeX '{quoted}' cannot be read: {error}"
        elif token.type == "image":
            if (name := _image_name(token, images)) not in images:
                yield f"{unknown('image', name, images)} (add it to the bank's images)"
            if not token.content.strip():
                yield f"the image {name} needs alternative text: ![what it shows]({name})"
        elif token.type == "figure":
            try:
                draw(token.content)
            except BadFigure as error:
                first = token.content.strip().partition("\n")[0][:_QUOTED_LENGTH]
                yield f"the figure '{first}' cannot be drawn: {error}"
        elif _is_stray_figure(token):
            yield "a figure must end with ```, and cannot be indented"
        elif token.type == TOO_DEEP:
            yield "its lists, quotations or images are nested too deeply"


def formulas(markdown: str) -> list[str]:
    return [token.content for token in leaves(parse(markdown)) if token.type in MATH_TOKENS]


def image_names(markdown: str, images: Images = {}) -> list[str]:
    """Spelt as in `images`, for those that are among them."""
    if "![" not in markdown:
        return []
    return [_image_name(each, images) for each in leaves(parse(markdown)) if each.type == "image"]


def _is_stray_figure(token: Token) -> bool:
    """It would be shown as its source, which may hold the answer."""
    if token.type == "fence":
        return token.info.split()[:1] == ["figure"]
    return token.type in ("text", "code_block") and "```figure" in token.content


def _blank_word() -> str:
    return gettext("blank")


def _maths_is_sound(markdown: str) -> bool:
    """True if all that stands between dollar signs is readable TeX. This spares parsing the
    Markdown of most texts; False means only that the full check is needed.
    """
    if "\\$" in markdown or "$$" in markdown:
        return False
    for between in markdown.split("$")[1:-1]:
        if between[0] == " " or between[-1] == " ":
            continue  # Words between two formulas.
        if "\n" in between or "|" in between:
            return False  # In a quotation or table, part of this may be Markdown and not TeX.
        try:
            typeset(between, False)
        except UnreadableTex:
            return False
    return True


def _as_phrase(markdown: str) -> list[Token]:
    """For an option, whose one line is no paragraph, heading or quotation: `> five metres`."""
    tokens = parse(markdown)
    match [token.type for token in tokens]:
        case ["heading_open", _, _] | ["blockquote_open", "paragraph_open", _, _, _] if (
            "\n" not in markdown.strip()
        ):
            return parse(with_sign_escaped(markdown))[1:2]
        case ["paragraph_open", _, _]:
            return tokens[1:2]
        case ["math_block"]:
            return [tokens[0].copy(type="math_inline")]
    return tokens


def _image_name(token: Token, images: Images) -> str:
    name = unquote(str(token.attrs["src"]))
    if name in images:
        return name
    return next((each for each in images if _folded(each) == _folded(name)), name)


def _folded(name: str) -> str:
    """Without what differs between a file's name as typed and as uploaded. A Mac stores accents
    apart from their letters, and puts a narrow space in a screenshot's name.
    """
    return "".join(unicodedata.normalize("NFKC", unquote(name)).casefold().split())


def _next_blanks(env: dict[str, Any], count: int) -> Fill:
    """What fills the text's next `count` blanks, by their positions among themselves."""
    first = env.get("blanks", 0)
    env["blanks"] = first + count
    return lambda position: conditional_escape(env["fill"](first + position))


def _with_tail(mathml: str, tail: str) -> str:
    tail = tail.replace(" ", "\N{NO-BREAK SPACE}")
    if 'class="wraps"' in mathml:  # Once it wraps it fills its lines, so nothing fits beside it.
        return (
            f'{mathml.removesuffix(_WRAPPED_END)}<mtext class="tail">{tail}</mtext>{_WRAPPED_END}'
        )
    return f'<span class="unbroken">{mathml}{tail}</span>'


class _Renderer(RendererHTML):
    """markdown-it calls the method that is named for each token's type."""

    def text(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        html = super().text(tokens, idx, options, env).removeprefix(env.pop("tail", ""))
        return html if env["for_export"] else _SPACE_BEFORE_UNIT.sub("\N{NO-BREAK SPACE}", html)

    def blank(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return _next_blanks(env, 1)(0)

    def code_block(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        html = super().code_block(tokens, idx, options, env)
        return BLANK.sub(lambda blank: _next_blanks(env, 1)(0), html)

    def math_inline(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        try:
            formula = typeset(tokens[idx].content, tokens[idx].type == "math_block")
        except UnreadableTex:
            return format_html("<code>{}</code>", tokens[idx].content)
        mathml = formula.filled(_next_blanks(env, formula.blanks))
        after = "".join(each.content for each in tokens[idx + 1 : idx + 2] if each.type == "text")
        if env["for_export"] or not (tail := _TAIL.match(after)) or not tail[0]:
            return mathml
        env["tail"] = tail[0]
        return _with_tail(mathml, tail[0])

    math_block = math_inline_double = math_inline

    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        if address := env["images"].get(_image_name(tokens[idx], env["images"])):
            return format_html('<img src="{}" alt="{}">', address, tokens[idx].content)
        return format_html("[{}]", tokens[idx].content)

    def figure(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        try:
            return draw(tokens[idx].content).svg
        except BadFigure:  # Its source is not shown, as that may hold the answer.
            return format_html("<em>{}</em>", gettext("This figure cannot be drawn."))

    def definition(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return ""

    def too_deep(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return format_html("<code>{}</code>", tokens[idx].content)


_RENDERER = _Renderer()
