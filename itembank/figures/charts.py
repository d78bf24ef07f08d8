"""Bar charts, histograms, line charts, pie charts, dot plots and box plots."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate, pairwise

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from itembank.figures.angles import angle_words, mark_angle
from itembank.figures.canvas import (
    DOWN,
    LEFT,
    SHADE,
    SMALL,
    TINT,
    UP,
    WASH,
    WHITE,
    Canvas,
    arc,
    box,
    polar,
    size_of,
    spoken,
)
from itembank.figures.planes import say_axis
from itembank.figures.reading import BadFigure, Lines, listed, measure, number
from itembank.figures.scales import WIDTH, Scale

_ACROSS, _UP = 240, 170


def bar_chart(lines: Lines, canvas: Canvas) -> None:
    canvas.say(_("A bar chart."))
    _chart(lines, canvas, bar_width=0.62)


def histogram(lines: Lines, canvas: Canvas) -> None:
    canvas.say(_("A histogram."))
    _chart(lines, canvas, bar_width=1)


def line_chart(lines: Lines, canvas: Canvas) -> None:
    canvas.say(_("A line chart."))
    _chart(lines, canvas, bar_width=0)


def _chart(lines: Lines, canvas: Canvas, bar_width: float) -> None:
    """Bars lie on their sides if their names do not fit beneath them. A line has no bars."""
    names_title, values_title, axis = lines.one("x title"), lines.one("y title"), lines.one("y")
    rows = [(name, number(value)) for name, value in lines.rows("Cats: 5")]
    longest = max(size_of(name, SMALL).real for name, _value in rows)
    upright = longest + 3 <= _ACROSS / len(rows) or not bar_width
    slot = _ACROSS / len(rows) if upright else 28
    values = [Fraction(0), *(value for _name, value in rows)]
    scale = Scale.around(axis, values, _UP if upright else max(260 - longest, 130), upright)
    breadth = slot * len(rows)

    def placed(along: float, value: float) -> complex:
        return complex(along, value) if upright else complex(value, breadth - along)

    edge = 0 if upright else breadth
    for height in map(scale.place, scale.ticks):
        canvas.line(placed(0, height), placed(breadth, height), pen="grid")
    for tick in scale.labels:
        canvas.label(
            scale.written(tick),
            placed(edge, scale.place(tick)),
            LEFT if upright else DOWN,
            size=SMALL,
        )
    say_axis(canvas, scale, values_title)
    if names_title:
        canvas.say(_("The other axis is marked {label}."), label=names_title)
    zero, tops = scale.place(max(Fraction(0), scale.start)), []
    for at, (name, value) in enumerate(rows):
        middle, top = slot * (at + 0.5), scale.place(value)
        tops.append(placed(middle, top))
        if bar_width:
            a, b = middle - slot * bar_width / 2, middle + slot * bar_width / 2
            corners = placed(a, zero), placed(b, zero), placed(b, top), placed(a, top)
            canvas.line(*corners, pen="thin", fill=SHADE)
        else:
            canvas.line(middle, placed(middle, scale.length), pen="grid")
        canvas.label(name, placed(middle, 0), DOWN if upright else LEFT, reach=36, size=SMALL)
        canvas.say(_("{name}: {where}."), name=name, where=scale.where(value))
    canvas.line(placed(edge, 0), placed(edge, scale.length))
    canvas.line(placed(0, zero), placed(breadth, zero))
    if not bar_width:
        canvas.line(*tops, pen="mark")
        for point in tops:
            canvas.dot(point, 2.5)
    middle_of_plot = placed(breadth / 2, scale.length / 2)
    canvas.caption(names_title if upright else values_title, DOWN, middle_of_plot.real)
    canvas.upright_title(values_title if upright else names_title, middle_of_plot.imag)


def pie_chart(lines: Lines, canvas: Canvas) -> None:
    in_degrees = lines.has("angles")
    rows = [(name, measure(text, "°" * in_degrees)) for name, text in lines.rows("Bus: 12")]
    total = sum(share.value for _name, share in rows)
    if len(rows) < 2 or not all(share.value for _name, share in rows):
        raise BadFigure("it needs two or more slices, each with a size, as in 'Bus: 12 as ?'")
    if in_degrees and abs(total - 360) > 0.5:
        raise BadFigure(f"its angles should add up to 360, and they make {total:g}")
    canvas.say(_("A pie chart."))
    ends = [90 - 360 * done / total for done in accumulate(share.value for _name, share in rows)]
    for at, ((name, share), end) in enumerate(zip(rows, ends, strict=True)):
        turn = 360 * share.value / total
        canvas.line(0, *arc(0, 80, end, end + turn), fill=(SHADE, WASH, TINT, WHITE)[at % 4])
        out = polar(1, end + turn / 2)
        is_narrow = turn < 40 and share.label and not in_degrees
        canvas.label(f"{name}: {share.label}" if is_narrow else name, 80 * out, out, size=SMALL)
        if in_degrees:
            mark_angle(canvas, 0, end, turn, share, nudge=4 * (at % 2))
        elif not is_narrow:
            canvas.label(share.label, 54 * out, size=SMALL)
        seen = angle_words(share) if in_degrees else spoken(share.label) or _("blank")
        canvas.say(_("{name}: {where}."), name=name, where=seen)


def dot_plot(lines: Lines, canvas: Canvas) -> None:
    counts = Counter(values := _values(lines))
    if not values or max(counts.values()) > 15:
        raise BadFigure("it needs a line such as 'values 2, 3, 3, 5', with none more than 15 times")
    canvas.say(_("A dot plot."))
    scale = _along_an_axis(lines, canvas, values)
    places = sorted(map(scale.place, counts))
    closest = min((b - a for a, b in pairwise(places)), default=WIDTH)
    radius = min(max(closest / 2 - 1.5, 1.5), 4.5)
    for value, count in sorted(counts.items()):
        for level in range(count):
            canvas.dot(complex(scale.place(value), 16 + level * (2 * radius + 4)), radius)
        words = ngettext("{count} dot is {where}.", "{count} dots are {where}.", count)
        canvas.say(words, count=count, where=scale.where(value))


def box_plot(lines: Lines, canvas: Canvas) -> None:
    if len(values := _values(lines)) != 5 or values != sorted(values):
        raise BadFigure(
            "it needs five 'values' in order: the least, the lower quartile, the median, "
            "the upper quartile and the greatest"
        )
    canvas.say(_("A box plot."))
    scale = _along_an_axis(lines, canvas, values)
    for tick in map(scale.place, scale.ticks):
        canvas.line(tick + 7 * UP, tick + 70 * UP, pen="grid")
    least, lower, median, upper, greatest = (scale.place(each) + 40 * UP for each in values)
    canvas.line(least, greatest)
    canvas.line(*box(lower + 18 * DOWN, (upper - lower).real, 36), fill=TINT)
    for at, half in ((least, 9), (median, 18), (greatest, 9)):
        canvas.line(at + half * UP, at + half * DOWN)
    words = _(
        "The left whisker starts {0}. The box starts {1}, has a line {2}, and ends {3}. "
        "The right whisker ends {4}."
    )
    canvas.words.append(words.format(*map(scale.where, values)))


def _values(lines: Lines) -> list[Fraction]:
    return [number(each) for each in listed(lines.one("values"))]


def _along_an_axis(lines: Lines, canvas: Canvas, values: list[Fraction]) -> Scale:
    title = lines.one("x title")
    scale = Scale.around(lines.one("x"), values, WIDTH)
    scale.draw(canvas)
    say_axis(canvas, scale, title)
    canvas.caption(title, DOWN)
    return scale
