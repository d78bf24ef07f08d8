import re
import time
from html import unescape
from random import Random
from xml.etree.ElementTree import fromstring

import pytest
from django.utils.html import format_html

from itembank.formats.qti.markup import xhtml
from itembank.markup.dialect import blanks
from itembank.markup.html import faults, image_names, to_html, to_speech

SIGNS = [
    *("> 90°", "> 5 cm", "> x", ">50%", ">= 3", "- x", "+ 2x", "- 3 °C", "- 1/2 x", "+ ve", "* 3"),
    *("# of legs", "2_000", "c_t and d_g and _at, ba_", "__ing and sing__", "_a_", "_ _ _", "---"),
    *("__ + 3 = 5 and 2 + __ = 7?", "It costs 5$ and then 6$ more.", "US$5 or A$6", "$5/$6", "$x"),
    *("Prices $5-$10", "$5+$3", "1066. What happened?", "1. Hastings", "2) War", "a*b + c*d"),
    *("2 * x * y = ?", "x*(y)*2", "(a+b)*c*(d)", "2*-3*-4", "[2+3](4)", "[x]: 5", "~~~", "- - 3"),
    *("Work out\n45\n+ 18", "45\n+ 18\n+ 7", "1066. Hastings\n1215. Magna Carta", "> 5\n> 6"),
    *("3x + y\n- x + y", "12\n==="),
]


@pytest.mark.parametrize("text", SIGNS)
def test_signs_are_shown_as_typed_in_prompts_and_options(text):
    option = to_html(text, inline=True)
    assert unescape(option.replace("<br />", "").replace("\xa0", " ")) == text
    assert to_html(text) == f"<p>{option}</p>\n"


@pytest.mark.parametrize("text", ["> five metres", "# Legs"])
def test_an_option_is_never_a_quotation_or_a_heading(text):
    assert unescape(to_html(text, inline=True)) == to_speech(text) == text


def test_a_column_sum_keeps_its_sign_and_its_line():
    assert to_html("Work out\n 45\n- 18\n---") == "<p>Work out<br />\n45<br />\n- 18</p>\n<hr />\n"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Buy:\n- eggs\n- milk", "<li>milk</li>"),
        ("- 3\n- - 5\n- > 7", "<li>3</li>\n<li>- 5</li>\n<li>&gt; 7</li>"),
        ("- a\n  - b\n- c", "<ul>\n<li>b</li>\n</ul>"),
        ("3. a\n4. b", '<ol start="3">'),
        ("1. a\n1. b", "<li>b</li>"),
        ("| a | b |\n|---|---|\n| 1 | 2 |", "<td>2</td>"),
        ("*a b* and **c d**", "<em>a b</em> and <strong>c d</strong>"),
        ("_not_, __never__, _Homo sapiens_", "<em>not</em>, <strong>never</strong>, <em>Homo s"),
        ("> To be, or not", "<blockquote>"),
        ("## Method\nAdd.", "<h2>Method</h2>"),
        ("`___` and\n```\n- x\n```", "<code>___</code> and</p>\n<pre><code>- x\n"),
        ("[a](https://example.org) [b][1]\n\n[1]: /b", 'org">a</a> <a href="/b">b</a></p>'),
        ("$50% + x$", "<mi>%</mi><mo>+</mo><mi>x</mi>"),
    ],
)
def test_real_markdown_works(text, html):
    assert html in to_html(text)


def test_an_empty_box_is_spoken():
    assert to_speech(r"$\frac{\square}{8} + \square$") == "box over 8 plus box"


@pytest.mark.parametrize(
    ("tex", "words"),
    [
        ("|-5|", "the absolute value of minus 5 end value"),
        (r"\left|x\right|", "the absolute value of x end value"),
        ("2|x|^2", "2 the absolute value of x end value squared"),
        ("|1 - |x||", "the absolute value of 1 minus the absolute value of x end value end value"),
        ("A|B + B|A", "A bar B plus B bar A"),
        (r"\sqrt[3]{27}", "the cube root of 27, end root"),
        (r"\sqrt[5]{32}", "root 5 of 32, end root"),
    ],
)
def test_absolute_values_and_roots_are_spoken_as_a_teacher_says_them(tex, words):
    assert to_speech(f"${tex}$") == words


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("5 cm², 2 litres, 3 men", "5\xa0cm², 2\xa0litres, 3 men"),
        ("So $x$. Then", '<span class="unbroken"><math><mi>x</mi></math>.</span> Then'),
        ("$x$ km, or", "</math>\xa0km,</span> or"),
        ("the $y$-axis is", "</math>-axis</span> is"),
        ("$x$ marks it.", "<p><math><mi>x</mi></math> marks it."),
        ("$100 + 200 + 300 + 400$ g. So", '<mtext class="tail">\xa0g.</mtext></mrow></math> So'),
    ],
)
def test_a_unit_or_a_full_stop_never_starts_a_line(text, html):
    assert html in to_html(text)
    assert not re.search("\xa0|unbroken|tail", xhtml(text, {}))


def test_blanks_are_shown_spoken_and_filled_in_the_order_typed():
    text = r"A ___ is $\sqrt[___]{___} \text{ or ___ cm}$ \_\_\_" + "\n\n_____"
    assert to_html(text).count('aria-label="blank"') == len(list(blanks(text))) == 5
    assert to_speech("$3 + ___ = 5$ or ___") == "3 plus blank equals 5 or blank"
    filled = to_html(text, fill=lambda at: format_html("<input name={}>", at))
    assert re.findall(r"<input name=(\d)>", filled) == list("02134")
    assert "<mtext><input name=1></mtext></mroot>" in filled and not list(faults(text, {}))
    assert to_html("___", inline=True, fill=lambda at: "<b>") == "&lt;b&gt;"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Screenshot 2027-01-02 at 10.15.png",) * 2,
        ("graph (1) [new].PNG",) * 2,
        ("a).png",) * 2,
        ("50% off.png",) * 2,
        ("caf\u00e9.png", "cafe\u0301.png"),
        ("at 10.15\u202fAM.png", "at 10.15AM.png"),
    ],
)
def test_an_image_may_have_any_name(typed, stored):
    text, images = f"![A]({typed})", {stored: "/a"}
    assert to_html(text, images, inline=True) == '<img src="/a" alt="A">'
    assert image_names(text, images) == [stored] and not list(faults(text, images))


@pytest.mark.parametrize(
    ("chemistry", "tex"),
    [
        ("CO2", r"\mathrm{CO}_2"),
        ("Ca(OH)2", r"\mathrm{Ca}(\mathrm{OH})_2"),
        ("SO4^2-", r"\mathrm{SO}_4{}^{2-}"),
        ("Na+(aq) + Cl-", r"\mathrm{Na}^+(\mathrm{aq}) + \mathrm{Cl}^-"),
        ("2H2 + O2 -> 2H2O", r"2H_2 + O_2 \to 2H_2 O"),
        ("1/2 N2 <=> N", r"\frac12 N_2 \rightleftharpoons N"),
        ("A ->[heat] B", r"A \xrightarrow{\text{heat}} B"),
        ("CuSO4.5H2O", r"\mathrm{CuSO}_4 \cdot 5H_2 O"),
        ("^{14}_{6}C", "{}^{14}_6 C"),
    ],
)
def test_chemistry_is_typeset(chemistry, tex):
    assert not list(faults(text := rf"$\ce{{{chemistry}}}$", {}))
    assert to_speech(text) == to_speech(f"${tex}$")


@pytest.mark.parametrize(
    "pair", [r"(2\pi)", r"\left(x\right)", r"\bigl[x\bigr]", r"(\sqrt[3]{x^2})", "[0,1)"]
)
def test_a_formula_may_have_many_brackets_that_close(pair):
    assert not list(faults(f"${pair * 30}$", {}))


def test_a_long_formula_can_wrap_after_its_operators_outside_brackets():
    math = fromstring(to_html("$(a + b)(c + d) = 12x - 345y$", inline=True))
    assert ["".join(row.itertext()) for row in math] == ["(a+b)(c+d)=", "12x−", "345y"]


TOO_MUCH = {
    "fractions": "$" + r"\frac{1}{" * 4000 + "2" + "}" * 4000 + "$",
    "braces": "$" + "{" * 4000 + "x" + "}" * 4000 + "$",
    "roots without braces": "$" + r"\sqrt" * 1900 + " x$",
    "roots within the count": "$" + r"\sqrt" * 399 + " x$",
    "brackets": "$" + r"\left(" * 700 + r"\right)" * 700 + "$",
    "unclosed brackets": "$" + r"[(⟨\langle\{" * 8 + "x$",
    "brackets closed out of reach": "$" + "({)}" * 40 + "x$",
    "brackets taken as arguments": "$" + r"(\frac a)\bigl(" * 10 + "$",
    "a macro that opens brackets": r"$\def\a{((((((}\a\a\a\a\a\a\a x$",
    "a macro that calls itself": r"$\def\a{\sqrt{\sqrt{\sqrt{\a}}}}\a$",
    "a macro that doubles": r"$\newcommand\a[1]{\a{#1#1}}\a x$",
    "chemistry that grows": r"$\ce{" + "H2" * 2000 + "}$",
    "a control character": "$\\text{\x01}$",
    "quotations": "> " * 4000 + "words here",
    "lists": "".join(f"{'  ' * at}- a\n" for at in range(100)),
    "images": "![" * 4000 + "a" + "](a.png)" * 4000,
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_refused_and_is_shown_as_typed_if_it_was_stored(name):
    text = TOO_MUCH[name]
    [fault] = faults(text, {})
    assert len(fault) < 400 and "<code>" in to_html(text) and "<code>" in xhtml(text, {})
    assert to_speech(text)


@pytest.mark.parametrize("piece", ["[", "![", "*a ", "_Aa ", "$", "$$a\n", "`a``", r"$\ce{", "> 1"])
def test_long_runs_of_a_sign_are_quick(piece):
    start, text = time.process_time(), piece * (5000 // len(piece))
    to_html(text), list(faults(text, {}))
    assert time.process_time() - start < 2


PIECES = [*"$$$${{}}^_*[]()!>-+#`|&%~'\\ \n\n\r\t1x", "___", "$$", "](a.png)", "|-|\n", "1. ", "->"]
PIECES += [rf"\{each}" for each in ("frac", "sqrt", "ce{", "text{", "left(", "not", "mathrm{")]
PIECES += [*"㎪ﷺ²½é٣😀\u0301\u202e\u200d\u2028\x85\xa0\x00\x0c\uffff\U00100000"]


def test_no_text_fails_on_any_way_in_or_out():
    rng = Random(0)
    for _ in range(1500):
        pieces = [*PIECES, *(chr(rng.randrange(0xD800)) for _ in range(8))]
        text = "".join(rng.choices(pieces, k=rng.randint(1, 14))).join(rng.choice(["$$", ["", ""]]))
        found, html = list(faults(text, {})), to_html(text)
        to_speech(text), xhtml(text, {}), xhtml(text, {}, inline=True)
        is_complete = html.count('class="blank"') == len(list(blanks(text)))
        assert is_complete or list(faults(text, {})), text
        assert found or "`" in text or "<pre>" in html or "<code>" not in html, text
