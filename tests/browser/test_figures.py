"""Figures as a browser draws them, with its own fonts."""

from pathlib import Path

from itembank.figures.kinds import draw
from tests.itembank.figures.test_kinds import FIGURES

FAULTS = """svg => {
  const whole = svg.getBoundingClientRect(), found = [];
  // A line of text is taller than its letters, so the top and bottom are trimmed.
  const boxes = [...svg.querySelectorAll("text")].map(text => {
    const box = text.getBoundingClientRect(), trim = Math.min(box.height, 16) / 4;
    return [text.textContent, box.left, box.top + trim, box.right, box.bottom - trim];
  });
  boxes.forEach(([text, left, top, right, bottom], at) => {
    if (left < whole.left || right > whole.right || top < whole.top || bottom > whole.bottom)
      found.push(`${text} is clipped`);
    for (const [other, l, t, r, b] of boxes.slice(at + 1))
      if (left < r && l < right && top < b && t < bottom) found.push(`${text} meets ${other}`);
  });
  return found;
}"""


def test_no_label_is_clipped_or_meets_another(browser):
    page = browser.new_page()
    page.set_content("".join(draw(source).svg for source in FIGURES))
    drawn = zip(FIGURES, page.locator("svg").all(), strict=True)
    assert {source: found for source, svg in drawn if (found := svg.evaluate(FAULTS))} == {}


def test_printed_questions_with_figures_share_the_width_of_the_paper(browser):
    page = browser.new_page()
    question = f"<li>{draw('angles 62, 68 as ?').svg}</li>"
    page.set_content(f'<ol class="printed">{question * 2}</ol>')
    page.add_style_tag(path=Path(__file__).parents[2] / "static/site.css")
    page.emulate_media(media="print")
    first, second = (each.bounding_box() for each in page.locator("li").all())
    assert first["x"] + first["width"] < second["x"]
