"""Markdown as questions need it: where a sign could be formatting or content, it is content.

Most authors do not know that they are writing Markdown. A stray sign on the page is a blemish, but
a lost one changes the question.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, hr
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from itembank import limits
from itembank.markup.tex import BLANK, UnreadableTex, typeset

MATH_TOKENS = ("math_inline", "math_inline_double", "math_block")
# The one token of a text that is nested too deeply to be read. Its content is the whole text.
TOO_DEEP = "too_deep"
# A drawn figure, on one line or several. The group is its source.
FIGURE = re.compile(r"(?<![`\\])```figure(?=\s)([^`]*+)```(?!`)")
# Stands for a line's end within a figure, so that Markdown's blocks see the figure as one line.
# No text may hold a control character, so it cannot be the author's.
_FIGURE_BREAK = "\x1e"

_TIMES = re.compile(r"(?<=[\w)])\*\*?(?=[\w(])|(?<=[\d)])\*\*?(?=[-−.√£$€]\d)|(?<=\d[%°!])\*(?=\d)")
# Underscores around one whole word, or around a title. Others, as in `_at, ba_`, are gaps in words.
_EMPHASISED = re.compile(r"(?<!\w)(__?)([^\W\d_]{3,}|[A-Z][a-z][^_\n*$`\\\[\]&]*(?<=\S))\1(?!\w)")
_UNDERSCORES = re.compile(r"_+")
_PRODUCT_OF_BRACKETS = re.compile(r"\[(?=[^\[\]]*+\]\((?![/#]|[^()]*(?:\w\.[a-z]{2}|[a-z]{4}:)))")
_IMAGE = re.compile(
    r'!\[([^\[\]]*+)\]\(\s*+((?:(?!\]\()[^\n<"\\]){1,300}?\.(?:png|jpe?g|gif|webp|svg))\s*\)',
    re.IGNORECASE,
)
_BRACKETS = re.compile(r"\\.|\]\(|[\[\]]")
_MAY_LOSE_A_SIGN = re.compile(r"(?:^|\r)[ \t]*+(?:[-+*>#\[`~]|\d+[.)])", re.MULTILINE)
_MARKER = re.compile(r"\s*(\d*)[-+*>#\[`~.)]")
_COMPARISON = re.compile(r">\s*(?:=|[-+−£$€.(]*\d++(?![.)] )|(?:\$[^$]*\$|\W|\d|[^\W\d]\b)*+$)")
_NUMBER_SIGN = re.compile(r"#+\s*$|# +(?:[a-z=]|\d+$)")
_LINE_OF_A_SUM = re.compile(r"[\s£$€(-]*\d[\d\s.,/)]*")


@lru_cache(maxsize=8192)
def parse(markdown: str) -> list[Token]:
    """The tokens are shared, and must not be changed."""
    if _links_nest_too_deeply(markdown):
        return [Token(TOO_DEEP, "", 0, content=markdown)]
    markdown = FIGURE.sub(lambda figure: re.sub(r"\r\n?|\n", _FIGURE_BREAK, figure[0]), markdown)
    tokens, lines = _parser().parse(markdown), re.split(r"\r\n?|\n", markdown)
    # Past its limit the parser drops the rest of the text, and says nothing.
    if any(token.level >= limits.NESTING - 1 for token in tokens):
        return [Token(TOO_DEEP, "", 0, content=markdown)]
    if not _MAY_LOSE_A_SIGN.search(markdown):
        return tokens
    # Escaping one line's sign can change how the next is read, so look a second time.
    for _ in range(2):
        if not (signs := dict(_signs_taken_for_formatting(tokens, lines))):
            break
        for at, skipped in signs.items():
            lines[at] = with_sign_escaped(lines[at], skipped)
        tokens = _parser().parse("\n".join(lines))
    return tokens


def leaves(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield from token.children or [token]


def blanks(markdown: str) -> Iterator[bool]:
    """For each blank, whether it is in a formula. Escaped underscores, and those between
    backticks, are no blank. An indented line is code too, but few who indent one know that.
    """
    for token in leaves(parse(markdown)):
        if token.type in MATH_TOKENS:
            try:
                yield from [True] * typeset(token.content, token.type == "math_block").blanks
            except UnreadableTex:  # This is reported as a fault of its own.
                yield from [True] * len(BLANK.findall(token.content))
        elif token.type in ("blank", "code_block"):
            yield from [False] * len(BLANK.findall(token.content))


def without_figures(markdown: str) -> str:
    """A figure's source holds values that the pupil never sees, so it is no part of the wording."""
    return FIGURE.sub("\n\n", markdown)


def with_sign_escaped(line: str, skipped: int = 0) -> str:
    """The line with its first sign as text, or the first after `skipped` characters."""
    marker = _MARKER.match(line, skipped)
    return f"{line[: marker.end(1)]}\\{line[marker.end(1) :]}" if marker else line


def _links_nest_too_deeply(markdown: str) -> bool:
    """The parser reads an image's description afresh, so its own limit misses images in images."""
    if markdown.count("![") <= limits.NESTING // 6:
        return False
    images: list[bool] = []  # For each bracket that is open, whether it is an image's.
    for bracket in _BRACKETS.finditer(markdown):
        if bracket[0] == "[":
            images.append(markdown[bracket.start() - 1] == "!")
            if images[-1] and sum(images) > limits.NESTING // 6:
                return True
        elif bracket[0][0] == "]" and images:
            images.pop()
    return False


def _signs_taken_for_formatting(tokens: list[Token], lines: list[str]) -> Iterator[tuple[int, int]]:
    """Each one's line, and how many characters of real formatting come before it."""
    blocks = SyntaxTreeNode([token.copy(children=None) for token in tokens]).children
    leaves = (leaf.type for token in tokens for leaf in token.children or [])
    has_links = not {"link_open", "image"}.isdisjoint(leaves)
    for block in blocks:
        first = _first_line(block)
        is_list = block.type in ("bullet_list", "ordered_list")
        if is_list and _is_content(block, lines[first].strip(), lines[first - 1] if first else ""):
            yield from ((_first_line(item), 0) for item in block.children)
        elif is_list:
            yield from _signs_after_bullets(block, lines)
        elif (
            _is_content(block, lines[first].strip(), "")
            or (block.type == "hr" and len(blocks) == 1)
            or (block.type == "definition" and not has_links)
        ):
            last = block.map[1] if block.map and block.type == "blockquote" else first + 1
            yield from ((at, 0) for at in range(first, last))


def _signs_after_bullets(block: SyntaxTreeNode, lines: list[str]) -> Iterator[tuple[int, int]]:
    for item in block.children:
        at, inner = _first_line(item), next(iter(item.children), None)
        if not inner or _first_line(inner) != at or not (bullet := _MARKER.match(lines[at])):
            continue
        if _is_content(inner, lines[at][bullet.end() :].strip(), ""):
            yield at, bullet.end()


def _first_line(node: SyntaxTreeNode) -> int:
    return node.map[0] if node.map else 0


def _is_content(block: SyntaxTreeNode, line: str, line_above: str) -> bool:
    """Whether the sign that opens this block is part of what the author is saying."""
    items = block.children
    match block.type:
        case "bullet_list":
            is_sum = _LINE_OF_A_SUM.fullmatch(line_above)
            return len(items) == 1 or bool(is_sum) or not any(item.children for item in items)
        case "ordered_list":
            # Markdown would number 1066 and 1215 as 1066 and 1067.
            numbers = [int(item.info) for item in items]
            counts = all(b == a + 1 for a, b in pairwise(numbers)) or set(numbers) == {1}
            return len(items) == 1 or not counts
        case "blockquote":
            return bool(_COMPARISON.match(line))
        case "heading":
            return bool(_NUMBER_SIGN.match(line))
        case "fence":
            return not block.content
    return False


@cache
def _parser() -> MarkdownIt:
    options = {"html": False, "breaks": True, "inline_definitions": True}
    parser = MarkdownIt("commonmark", options | {"maxNesting": limits.NESTING}).enable("table")
    parser.disable("lheading")  # The line under a sum does not make it a heading.
    # Without these two, "$5 and $6" would be read as mathematics.
    parser.use(
        dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
        allow_labels=False,
    )
    blocks, inline = parser.block.ruler, parser.inline.ruler
    rules = dict(zip(blocks.get_active_rules(), blocks.getRules(""), strict=True))
    blocks.at("math_block", partial(_display_math, rules["math_block"]))
    blocks.at("hr", _rule, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    # The stars in 2*3*4 multiply; as emphasis they would vanish and leave 234.
    inline.before("emphasis", "times", partial(_as_text, _TIMES))
    inline.before("emphasis", "underscores", _underscores)
    # [2 + 3](4) is not a link to the page 4.
    inline.before("link", "brackets", partial(_as_text, _PRODUCT_OF_BRACKETS))
    inline.before("image", "image_by_file_name", _image_by_file_name)
    inline.before("backticks", "figure", _figure)
    return parser


def _as_text(pattern: re.Pattern[str], state: StateInline, silent: bool) -> bool:
    if not (found := pattern.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _underscores(state: StateInline, silent: bool) -> bool:
    if blank := BLANK.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("blank", "", 0).content = blank[0]
        state.pos = blank.end()
    elif emphasised := _EMPHASISED.match(state.src, state.pos, state.posMax):
        if not silent:
            tag = "em" if emphasised[1] == "_" else "strong"
            state.push(f"{tag}_open", tag, 1)
            state.push("text", "", 0).content = emphasised[2]
            state.push(f"{tag}_close", tag, -1)
        state.pos = emphasised.end()
    else:
        return _as_text(_UNDERSCORES, state, silent)
    return True


def _image_by_file_name(state: StateInline, silent: bool) -> bool:
    """Markdown wants an address, but authors give a file's name, with its spaces and brackets."""
    if not (image := _IMAGE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("image", "img", 0)
        token.content, token.attrs = image[1], {"src": image[2]}
    state.pos = image.end()
    return True


def _figure(state: StateInline, silent: bool) -> bool:
    if not (figure := FIGURE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("figure", "svg", 0).content = figure[1].replace(_FIGURE_BREAK, "\n")
    state.pos = figure.end()
    return True


def _rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line of underscores is a blank."""
    return "_" not in _line(state, start) and hr(state, start, end, silent)


def _display_math(
    plugin_rule: Callable[..., bool], state: StateBlock, start: int, end: int, silent: bool
) -> bool:
    """Only where $$…$$ fills its line. The plugin would swallow `$$a$$ and $$b$$` whole."""
    line = _line(state, start)
    closed = "$$" in line[2:]
    if closed and (not line.endswith("$$") or line.count("$$") > 2):
        return False
    return plugin_rule(state, start, end, silent)


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] : state.eMarks[number]].strip()
