"""What helps an examinee to type mathematics: a keypad, and their answer typeset."""

from dataclasses import replace
from functools import lru_cache
from xml.etree.ElementTree import fromstring

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext, gettext_noop, ngettext

from itembank import limits
from itembank.markup.speech import spoken
from itembank.markup.tex import UnreadableTex, typeset
from itembank.questions.base import UnreadableAnswer
from itembank.questions.typed import Entry, TypedQuestion

_SPOKEN_KEYS = {
    "-": gettext_noop("Type minus"),
    "+": gettext_noop("Type plus"),
    "×": gettext_noop("Type times"),
    "/": gettext_noop("Type fraction bar"),
    "^": gettext_noop("Type power"),
    "(": gettext_noop("Type open bracket"),
    ")": gettext_noop("Type close bracket"),
    "{": gettext_noop("Type open curly bracket"),
    "}": gettext_noop("Type close curly bracket"),
    " ": gettext_noop("Type space"),
    ", ": gettext_noop("Type comma"),
    ":": gettext_noop("Type colon"),
    "=": gettext_noop("Type equals"),
    "<": gettext_noop("Type less than"),
    "≤": gettext_noop("Type less than or equal to"),
    ">": gettext_noop("Type greater than"),
    "≥": gettext_noop("Type greater than or equal to"),
    "±": gettext_noop("Type plus or minus"),
    "√": gettext_noop("Type square root"),
    "π": gettext_noop("Type pi"),
    "|": gettext_noop("Type modulus bar"),
    "²": gettext_noop("Type squared"),
    "³": gettext_noop("Type cubed"),
    "°": gettext_noop("Type degrees"),
    "%": gettext_noop("Type percent"),
    "×10^": gettext_noop("Type times ten to the power"),
}


def shown_entry(question: TypedQuestion) -> Entry:
    """With all of its instructions, in the reader's language."""
    entry = question.entry
    instructions = list(map(gettext, entry.instructions))
    if (count := entry.decimal_places) == 0:
        instructions.append(gettext("Give it to the nearest whole number."))
    elif count:
        sentence = ngettext("Give it to %d decimal place.", "Give it to %d decimal places.", count)
        instructions.append(sentence % count)
    if count := entry.significant_figures:
        sentence = ngettext(
            "Give it to %d significant figure.", "Give it to %d significant figures.", count
        )
        instructions.append(sentence % count)
    after = gettext("litres") if entry.after == "l" else entry.after  # The symbol looks like a 1.
    hint = entry.hint and gettext(entry.hint)
    return replace(entry, instructions=instructions, hint=hint, after=after)


def keypad_html(keys: list[str]) -> SafeString:
    return _keypad(tuple(keys), get_language()) if keys else SafeString()


@lru_cache(maxsize=1_024)
def _keypad(keys: tuple[str, ...], language: str) -> SafeString:
    """Only the first key is a tab stop. Arrow keys reach the others."""
    faces = {"-": "−", " ": gettext("space"), "×10^": "×10ⁿ"}
    # In italics, the letter x is not taken for the times sign.
    faces |= {key: format_html("<var>{}</var>", key) for key in keys if key.isalpha()}
    buttons = format_html_join(
        "",
        '<button type="button" value="{}" aria-label="{}" tabindex="{}">{}</button>',
        (
            (key, _spoken_key(key), -1 if at else 0, faces.get(key, key.strip()))
            for at, key in enumerate(keys)
        ),
    )
    toolbar = '<div class="keypad" role="toolbar" aria-label="{}">{}</div>'
    return format_html(toolbar, gettext("Keypad"), buttons)


def _spoken_key(key: str) -> str:
    if key in _SPOKEN_KEYS:
        return gettext(_SPOKEN_KEYS[key])
    return gettext("Type %(letters)s") % {"letters": key.strip()}


def reading_html(question: TypedQuestion, text: str) -> SafeString:
    """How the text would be read. Nothing if it cannot be, for it may be only half typed."""
    try:
        tex = question.as_tex(text) if len(text) <= limits.TYPED_ANSWER_LENGTH else ""
        mathml = tex and typeset(tex).mathml
    except (UnreadableAnswer, UnreadableTex):
        mathml = ""
    if not mathml:
        return SafeString()
    return format_html(
        '<span>{}</span> <span aria-hidden="true">{}</span><span class="unseen">{}</span>',
        gettext("Read as:"),
        mark_safe(mathml),
        spoken(fromstring(mathml)),
    )
