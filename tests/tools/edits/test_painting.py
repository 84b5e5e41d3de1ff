"""What painting writes, character for character."""

import pytest
from support import DEMO, compiled, scenario

from sublang.rules.model.geometry import parse_cell
from sublang.tools.edits import painting
from sublang.tools.edits.source import Declined, Source


def paint(text, brush, cells, mode=None, marker="", path=DEMO):
    stroke = map(parse_cell, cells.split())
    return painting.paint(Source(path, text), mode, brush, stroke, marker).text


def block(*lines, opening="map"):
    return "\n".join([f"{opening} {{", *(f"  {line}" for line in lines), "}"])


def drawn(*rows, sectors="1x1", further=()):
    return block(f"sector-size {sectors}", "grid {", *(f"  {row}" for row in rows), "}", *further)


@pytest.mark.parametrize(
    ("before", "stroke", "after"),
    [
        (drawn("~x~ // reef", "~~~"), ("island", "A2"), drawn("~x~ // reef", "x~~")),
        (drawn("1  .\t#", "2  .\t."), ("water", "B1"), drawn("1  .\t.", "2  .\t.")),
        (drawn("O.", ".."), ("mark", "B2", None, "hole"), drawn("O.", ".O")),
        (
            drawn("o.", ".."),
            ("mark", "A1", None, "archer"),
            drawn("o.", "..", further=["mark archer A1"]),
        ),
        (
            "map { size 5x5 } // small",
            ("island", "A1 B1 A2 B2 E5"),
            "map { // small\n  size 5x5\n  island A1..B2 E5\n}",
        ),
        (
            block("size 5x5", "island a1, c1 // two"),
            ("island", "E1"),
            block("size 5x5", "island a1, c1, e1 // two"),
        ),
        (
            block("size 5x5", "island A1..C3  E5"),
            ("water", "B2"),
            block("size 5x5", "island A1..C1 A2..A3 C2..C3 B3  E5"),
        ),
        (block("size 5x5", "island A1 // rock"), ("water", "A1"), block("size 5x5", "// rock")),
        (
            block("size 5x5", "mark hole A1..B2"),
            ("island", "A1"),
            block("size 5x5", "mark hole A1..B2", "island A1"),
        ),
        (
            "map { size 5x5 }",
            ("island", "C3", "turn-by-turn"),
            "map { size 5x5 }\n\nmap turn-by-turn {\n  island C3\n}",
        ),
        (
            "map { size 5x5 }\n\nmap turn-by-turn { island C3 }",
            ("water", "C3", "turn-by-turn"),
            "map { size 5x5 }",
        ),
        (
            "map { grid { ..... } }\nmap turn-by-turn { size 5x5 }",
            ("island", "E1", "real-time"),
            "map { grid { ....# } }\nmap turn-by-turn { size 5x5 }",
        ),
    ],
)
def test_only_the_lines_concerned_change(before, stroke, after):
    assert paint(scenario(before), *stroke) == scenario(after)


def test_an_inherited_map_gets_only_the_difference(tmp_path):
    parent = scenario(block("size 5x5", "island A1 B1", "mark hole C3 D3"))
    (tmp_path / "base.sonar").write_text(parent)
    text = original = 'scenario demo\nextends "base.sonar"\n'
    path = str(tmp_path / "demo.sonar")
    text = paint(paint(text, "water", "A1 C3", path=path), "island", "E5", path=path)
    assert text == f"{original}\n{block('water A1', 'unmark hole C3', 'island E5')}\n"
    text = paint(paint(text, "water", "E5", path=path), "island", "A1", path=path)
    assert paint(text, "mark", "C3", None, "hole", path=path) == original
    assert (tmp_path / "base.sonar").read_text() == parent


def test_markers_that_would_read_as_column_letters_are_listed_instead():
    text = scenario('marker a { glyph "a" }', 'marker b { glyph "b" }', drawn("a.", ".."))
    painted = paint(text, "mark", "B1", None, "b")
    chart = compiled(painted)["modes"][0]["map"]
    assert chart["height"] == 2
    assert [(m["id"], m["cells"][0]["cell"]) for m in chart["markers"]] == [
        ("a", "A1"),
        ("b", "B1"),
    ]


def test_a_long_stroke_is_wrapped():
    cells = " ".join(f"{column}{row}" for column in "ACEGIKMO" for row in range(1, 16, 2))
    painted = paint(scenario(size="15x15"), "island", cells)
    assert max(map(len, painted.split("\n"))) <= 100
    assert len(compiled(painted)["modes"][0]["map"]["islands"]) == 64


@pytest.mark.parametrize(
    ("before", "size", "after"),
    [
        (drawn("x~ // a", "~~ // b"), (3, 1), drawn("x~~ // a", "// b")),
        (drawn("  AB", "1 #.", "2 .."), (3, 3), drawn("  ABC", "1 #..", "2 ...", "3 ...")),
        (
            drawn("  A", "1 # // top"),
            (2, 10),
            drawn("   A B", " 1 # . // top", *(f"{y:2} . ." for y in range(2, 11))),
        ),
    ],
)
def test_resizing_keeps_the_style_of_a_grid(before, size, after):
    assert painting.resize(Source(DEMO, scenario(before)), None, size, (1, 1)).text == scenario(
        after
    )


def test_resizing_cuts_lists_and_finds_sectors_that_fit():
    text = scenario(block("size 10 x 10", "island E5..J5 J10"))
    resized = painting.resize(Source(DEMO, text), None, (8, 10), (5, 5))
    assert resized.text == scenario(block("size 8x10", "island E5..H5", "sector-size 4x5"))


@pytest.mark.parametrize("absent", ["", "map turn-by-turn none // not yet"])
def test_a_mode_without_a_map_gets_one_of_the_printed_size(absent):
    text = painting.add_map(
        Source(DEMO, scenario("map real-time { size 5x5 }", absent)), "turn-by-turn"
    ).text
    assert [mode["map"]["width"] for mode in compiled(text)["modes"]] == [5, 10]
    assert ("// not yet" in text) == bool(absent)


@pytest.mark.parametrize(
    "broken",
    [drawn("...", "..", "..."), block("size 5x5", "island Z9"), "map realtime { size 5x5 }"],
)
def test_a_map_with_an_error_is_left_alone(broken):
    with pytest.raises(Declined, match="mend-first"):
        paint(scenario(broken), "island", "A1")


def test_a_remark_after_a_hash_is_not_lost():
    with pytest.raises(Declined, match="mend-first"):
        paint(scenario(block("size 5x5", "island A1 # the rock")), "water", "A1")


def test_an_error_elsewhere_does_not_stop_painting():
    assert "island A1" in paint(scenario("hul 3", "equipment imposed krakken"), "island", "A1")
