"""Drawn figures: what they show, what they say, and what they refuse."""

import re
from io import BytesIO
from pathlib import Path
from random import Random
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pytest

from itembank.authoring.importing import propose
from itembank.bank.checks import check_bank
from itembank.bank.schema import Bank
from itembank.figures.kinds import KINDS, draw
from itembank.figures.reading import BadFigure
from itembank.formats.moodle.writer import write_moodle
from itembank.formats.qti.writer import write_qti
from itembank.markup.html import faults, to_html, to_speech, with_figures_described
from itembank.problems import BadInput
from tests.helpers import ROOT, compiled, read_bank

FIGURES = Path(__file__).with_name("figures.txt").read_text(encoding="utf-8").splitlines()
PIE = "```figure\nfraction pie 3/4\n```"


def texts(source):
    return [
        "".join(each.itertext()) for each in fromstring(draw(source).svg).iterfind(".//{*}text")
    ]


def corners(source):
    points = fromstring(draw(source).svg).find(".//{*}polygon").get("points")
    return [complex(*map(float, each.split(","))) for each in points.split()]


def bank_asking(**question):
    task = {"id": "t", "observables": [{"parents": "s", "question": question}]}
    return read_bank({"proficiencies": [{"id": "s"}], "tasks": [task]})


@pytest.mark.parametrize("source", FIGURES)
def test_each_is_an_image_with_a_description_and_no_styles(source):
    svg, description = draw(source)
    assert fromstring(svg).get("aria-label") == description and description.endswith(".")
    assert "style=" not in svg.replace("font-style=", "") and "{" not in description


def test_every_kind_is_tried_here_and_shown_in_the_manual():
    manual = (ROOT / "docs/figures.md").read_text(encoding="utf-8")
    for kind in KINDS.keys() - {"trapezoid"}:
        assert any(source.startswith(kind) for source in FIGURES) and f"`{kind}" in manual, kind


def test_the_manuals_figures_can_be_drawn():
    manual = (ROOT / "docs/figures.md").read_text(encoding="utf-8")
    examples = re.findall(rf"^\| `((?:{'|'.join(KINDS)})\b[^`]*)`", manual, re.MULTILINE)
    assert len(examples) > 30 and all(draw(each).svg for each in examples)


@pytest.mark.parametrize(
    ("source", "secret"),
    [
        ("number line from 10 to 20; point 17 as A", "17"),
        ("number line from 0 to 1 step 1/8 labels 1/8; point 5/8 as ?", "5"),
        ("angles on a line 53, x", "127"),
        ("angles at a point 100, 143 as y, 117", "143"),
        ("parallel lines at 65; upper top right; lower top left as x", "115"),
        ("triangle; angles 50, 67, 63 hidden", "63"),
        ("rectangle; width 8 cm; height 37 cm as ?", "37"),
        ("right triangle; base 12; height 5; hypotenuse x", "13"),
        ("cylinder; radius 3 cm; height 17 cm as h", "17"),
        ("bar model; bar 20, 37 as x; total 57", "37"),
        ("pie chart; Bus: 12; Walk: 19 as ?", "19"),
    ],
)
def test_an_unknown_is_neither_written_nor_spoken(source, secret):
    assert secret not in " ".join([draw(source).description, *texts(source)])


def test_an_unknown_right_angle_is_not_marked_as_one():
    assert "right angle" in draw("angles on a line 90, x").description
    assert "right angle" not in draw("angles on a line 40, 50, x").description


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("number line from 0 to 2 step 1/4; point 7/4 as A", "is 3 steps past 1. It is marked A"),
        ("fraction pie 5/4", "4 parts are shaded. A circle in 4 equal parts. 1 part is shaded."),
        ("coordinates; point (2, -3) as A", "Point A is 2 right and 3 down from the origin."),
        ("number line from -10 to 0 labels 5; point -7 as A", "is 3 steps above −10."),
        ("bar chart; Cats: 7; y 0 to 10 labels 5", "Cats: 2 steps past 5."),
        ("square; side 4 m as ?", "The bottom is marked question mark."),
        ("angle 40; describe An angle; it is small.", "An angle; it is small."),
    ],
)
def test_the_description_says_what_can_be_seen(source, said):
    assert said in draw(source).description


def test_shapes_are_to_scale_or_say_that_they_are_not():
    a, b, c = corners("triangle; sides 7, 5, 3")
    assert [abs(c - b) / abs(b - a), abs(a - c) / abs(b - a)] == pytest.approx([5 / 7, 3 / 7], 0.01)
    a, b, c, _ = corners("rectangle; width 1 m; height 50 cm")
    assert abs(b - a) == 2 * abs(c - b)
    assert "Not to scale" in texts("rectangle; width 1 m; height 5 cm")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("blob", "should start with one of: number line"),
        ("rectangle; width 3", "needs a line such as 'height 5 cm'"),
        ("square; side 3; colour red", "'colour red' is not understood"),
        ("square 3; side 3", "'3' is not understood"),
        ("square; side 3; side 4", "more than one line for 'side'"),
        ("square; side 2x + 1", "as in '40 as 2x \\+ 1'"),
        ("triangle; angles 50, 60, 80", "should add up to 180, and those given make 190"),
        ("triangle; sides 1, 2, 3", "shorter than the other two"),
        ("right triangle; base 3; height 4; hypotenuse 6", "side 2 does not agree"),
        ("l-shape; sides 8, 3, 5, 4, 3, 9", "side 6 does not agree"),
        ("polygon; corners (0, 0) (4, 4) (4, 0) (0, 2)", "sides cross"),
        ("number line from 0 to 5; point 6", "6 is not on its axis"),
        ("number line from 0 to 1000", "at most 100 equal parts"),
        ("fraction pie 99/2", "at most 6 wholes"),
        ("fraction bar 1/0", "from 1 to 40"),
        ("grid 4 by 4" + "; point (1, 1)" * 40, "at most 40 lines"),
        ("square; side 1 as " + "x" * 41, "more than 40 characters"),
    ],
)
def test_a_bad_figure_says_what_to_change(source, cause):
    with pytest.raises(BadFigure, match=cause):
        draw(source)


def test_any_slip_is_drawn_or_refused():
    rng, drawn = Random(1), 0
    slips = ["0", "-1", "1", "90", "180", "0.001", "999999999999", "1/3", "", "x", "²", ",", "{0}"]
    for source in FIGURES * 25:
        pieces = re.split(r"(\d+|; [^;]*$)", source)
        for _ in range(2):
            pieces[rng.randrange(1, len(pieces), 2)] = rng.choice(slips)
        try:
            drawn += bool(fromstring(draw("".join(pieces)).svg).get("viewBox"))
        except BadFigure as error:
            assert str(error)
    assert drawn > 200


def test_an_authors_label_stays_text():
    source = 'square; side 1 as <b>"&; inside &lt'
    assert {'<b>"&', "&lt"} <= set(texts(source))


@pytest.mark.parametrize(
    "text",
    [
        f"Look.\n{PIE}\nWhat is shaded?",
        f"Look.\n\n{PIE}".replace("\n", "\r\n"),
        "Look: ```figure fraction pie 3/4``` and $x$",
        "- one\n- two\n  ```figure\n  fraction pie 3/4\n\n  ```",
        "| a |\n|---|\n| ```figure fraction pie 3/4``` |",
    ],
)
def test_a_figure_may_stand_anywhere_in_a_text(text):
    assert to_html(text).count("<svg") == 1 and "3/4" not in to_html(text)
    assert "3 parts are shaded" in to_speech(text) and not list(faults(text, {}))


def test_other_code_is_still_code():
    assert to_html("```figures\nx\n```") == '<pre><code class="language-figures">x\n</code></pre>\n'
    assert to_html("`figure 1`") == "<p><code>figure 1</code></p>\n"


@pytest.mark.parametrize("text", ["```figure\ncircle", "See ```figure circle", f"a\n\n    {PIE}"])
def test_a_figure_that_would_show_its_source_is_a_fault(text):
    assert list(faults(text, {})) == ["a figure must end with ```, and cannot be indented"]


def test_checking_a_bank_names_the_task_of_a_bad_figure():
    bank = bank_asking(type="number", prompt="?", key="1", hint="```figure square```")
    with pytest.raises(BadInput, match="task t: the figure 'square' cannot be drawn: it needs"):
        check_bank(bank)


def test_a_figures_source_is_not_taken_for_the_questions_wording():
    prompt = "What fraction is shaded?\n```figure\nfraction pie 6/8\n```"
    [part] = compiled(bank_asking(type="number", prompt=prompt, key="3/4")).tasks["t"].parts
    assert part.question.mark(["6/8"]) == "right"


def test_a_figure_comes_through_a_spreadsheets_cell():
    sheet = f'id,skills,prompt,key\r\nt,s,"What is shaded?\r\n{PIE}",3/4\r\n'
    proposal = propose(Bank(format=1, id="b"), [("questions.csv", sheet.encode())])
    assert draw("fraction pie 3/4").svg in to_html(
        proposal.bank.tasks[0].observables[0].question.prompt
    )


def test_exports_carry_figures_as_images():
    other = "```figure fraction pie 1/4```"
    bank = bank_asking(type="choice", prompt="Which is more?", options=[PIE, other], key=PIE)
    data, left_out = write_qti(bank)
    package = ZipFile(BytesIO(data))
    images = {package.read(name).decode() for name in package.namelist() if name.endswith(".svg")}
    assert images == {draw(f"fraction pie {n}/4").svg for n in (1, 3)} and not left_out
    assert 'alt="A circle in 4 equal parts. 3 parts are shaded."' in package.read("t.xml").decode()
    quiz = fromstring(write_moodle(bank)[0])
    assert [each.get("name")[-4:] for each in quiz.iter("file")] == [".svg", ".svg"]


def test_a_quoted_figure_is_described_and_the_rest_is_kept():
    assert with_figures_described(f"$x$; {PIE}") == f"$x$; {to_speech(PIE)}"


def test_the_origin_is_not_labelled_where_it_would_turn_minus_one_into_minus_ten():
    assert ">0<" not in draw("coordinates").svg
    assert draw("coordinates\nx from 0 to 5\ny from 0 to 5").svg.count(">0<") == 1
