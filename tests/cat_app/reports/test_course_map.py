"""The map of a course, drawn from a stored result."""

from cat_app.reports.course_map import CourseMap
from itembank.releases.opening import open_release
from tests.cat_app.school import published
from tests.courses import course


def test_each_skill_says_where_what_is_known_of_it_comes_from(db):
    release = open_release(published(course(20, 1, strands=0, stages=0)).pk)
    result = {"probability": [0.95] * 20, "verdict": [1] * 20, "inferred": []}
    result |= {"asked": ["s0", "s1", "s2"], "earlier": ["s0", "s3"]}
    drawn = CourseMap(release, result | {"practised": ["s1"], "taught": ["s2"]})
    tiles = {tile.skill.id: (tile.style, tile.symbol, tile.words) for tile in drawn.tiles}
    assert [tiles[f"s{n}"] for n in range(5)] == [
        ("yes direct", "✓", "Likely mastered"),
        ("open practised fill-4", "", "Practised, and not yet confirmed by a check"),
        ("yes direct taught", "✓", "Likely mastered; taught, and not checked since"),
        ("yes earlier", "✓", "Likely mastered, going by earlier tests"),
        ("yes indirect", "✓", "Likely mastered, going by other skills"),
    ]
    assert drawn.columns[0].words.startswith("Mastered: 19.")
    assert drawn.columns[0].words.endswith("Practised: 1.")
