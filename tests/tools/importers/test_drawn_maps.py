import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tools.importers.foreign_maps import (
    REEF,
    cells_of,
    framed,
    imported,
    joined,
    letters,
    named_if_dense,
    refusal,
    seas,
    size_of,
    source_of,
)

GLYPHS = [".X", ".#", ".x", ".I", "-I", "~#", "01", "oX", "_^", "~A", "w#", "·█", "🌊🏝", ".@"]
HEADERS = [
    "",
    "{w}x{h}\n",
    "{w} {h} 0\n",
    "{w}\n{h}\n",
    "{h} {w}\n",
    "The Lagoon\n\n",
    "// my map\n",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16"]


def numbered(cells, gap):
    pad = len(letters(len(cells[0]))[-1])
    lines = [["", gap.join(letter.rjust(pad) for letter in letters(len(cells[0])))]]
    lines += [[y, gap.join(cell.rjust(pad) for cell in row)] for y, row in enumerate(cells, 1)]
    return "".join(f"{label:>2} {row}\n" for label, row in lines)


def boxed(cells, gap, strokes="+-|"):
    corner, level, upright = strokes
    rows = [f"{upright}{gap}{gap.join(row)}{gap}{upright}" for row in cells]
    edge = corner + level * (len(rows[0]) - 2) + corner
    return "\n".join([edge, *rows, edge, ""])


LAYOUTS = {
    "plain": joined,
    "indented": lambda cells, gap: "".join(f"\t{gap.join(row)}  \n" for row in cells),
    "framed": lambda cells, gap: joined(framed(cells, "e"), gap),
    "numbered": lambda cells, gap: numbered(cells, gap if len(cells[0]) <= 26 else " "),
    "boxed": boxed,
    "box-drawn": lambda cells, gap: boxed(cells, gap, "┼─│"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=60)
@given(
    seas(),
    st.sampled_from(GLYPHS),
    st.sampled_from(["", " "]),
    st.sampled_from(HEADERS),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(ENCODINGS),
)
def test_a_drawing_needs_a_flag_only_for_unusual_islands(
    layout, rows, glyphs, gap, header, line_end, encoding
):
    text = header.format(w=len(rows[0]), h=len(rows)) + LAYOUTS[layout](
        cells_of(rows, *glyphs), gap
    )
    data = text.replace("\n", line_end).encode(encoding)
    flags = {"island": glyphs[1]} if glyphs[1] in "^A@" else named_if_dense(rows, glyphs[1])
    assert imported(data, **flags) == rows


@settings(max_examples=150)
@given(
    seas(),
    st.lists(st.sampled_from("*-+oOxX#.01@%&=~^$qZé/"), min_size=2, max_size=2, unique=True),
    st.sampled_from(["", " "]),
)
def test_any_two_glyphs_with_the_island_named(rows, glyphs, gap):
    assert imported(joined(cells_of(rows, *glyphs), gap), island=glyphs[1]) == rows


@settings(max_examples=60)
@given(seas(), st.sampled_from(["frame", "spaced frame", "header", "labels", "box"]))
def test_spaces_as_water(rows, form):
    cells = cells_of(rows, " ", "X")
    trimmed = "".join("".join(row).rstrip() + "\n" for row in cells)
    header = "{}x{}\n".format(*size_of(rows))
    text = {
        "frame": joined(framed(cells, "#")),
        "spaced frame": joined(framed(cells, "#"), " "),
        "header": header + trimmed,
        "labels": numbered(cells, " "),
        "box": header + boxed(cells, ""),
    }[form]
    assert imported(text) == rows


@pytest.mark.parametrize(("header", "glyphs"), [("4 4\n", "oX"), ("4\n4\n", ".X"), ("", "01")])
def test_numbers_around_a_small_drawing_are_no_coordinates(header, glyphs):
    rows = ["....", "....", "....", "#..."]
    for layout in LAYOUTS.values():
        assert imported(header + layout(cells_of(rows, *glyphs), "")) == rows


def test_trimmed_spaces_need_a_size():
    text = "".join(row.replace(".", " ").rstrip() + "\n" for row in REEF)
    assert "--size" in refusal(text)
    assert imported(text, size=(10, 5)) == REEF


@pytest.mark.parametrize("glyphs", ["*-", "-*", ".O", ".-", "10", "X.", ".~", "wl"])
def test_two_readings_are_not_guessed_between(glyphs):
    text = joined(cells_of(REEF, *glyphs))
    assert "--island" in refusal(text)
    assert imported(text, island=glyphs[1]) == REEF


@pytest.mark.parametrize("glyph", "O*XM2\u200b")
def test_a_third_glyph_is_asked_about(glyph):
    text = joined([*REEF[:4], f"...#....{glyph}."])
    assert "(I5)" in refusal(text) and "--marker" in refusal(text)
    assert imported(text, hole=glyph)[4] == "...#....o."
    assert imported(text, water=glyph) == REEF


def test_a_new_marker_gets_a_block_and_a_free_glyph():
    source = source_of(joined([*REEF[:4], "O..#....W."]), wreck="W", oil="O")
    assert 'marker wreck {\n  glyph "W"\n}' in source
    assert 'marker oil {\n  glyph "i"\n}' in source
    assert "5 i . . # . . . . W ." in source


def test_flags_that_contradict_each_other():
    assert "both island and water" in refusal(joined(REEF), island="#", water="#.")


def test_a_ring_of_islands_may_be_a_frame_or_a_coast():
    ringed = joined(framed(REEF, "#"))
    for text in (ringed, "12x7\n" + ringed):
        assert "--size 10x5 for a frame, or --size 12x7" in refusal(text)
    assert imported("10x5\n" + ringed) == REEF
    lagoon = joined(framed(cells_of(REEF, ".", "O"), "#"))
    assert "a frame, or a coast" in refusal(lagoon, hole="O")
    odd = [row[:9] for row in REEF]
    text = joined(framed(odd, "#"))
    assert "--size 9x5 for a frame, or --size 11x7" in refusal(text)
    assert imported(text, size=(9, 5)) == odd
    assert imported(text, size=(11, 7)) == text.split()


@pytest.mark.parametrize("between", ["\n", "\nBravo\n", "==========\n", "10 5 1\n", "\n# Map 2\n"])
def test_several_maps(between):
    other = REEF[::-1]
    text = "Alpha\n" + joined(REEF) + between + joined(other)
    assert "holds 2 maps" in refusal(text) and "--map 1 (line 2, 'Alpha')" in refusal(text)
    assert [imported(text, map=number) for number in (1, 2)] == [REEF, other]
    assert "2 maps, not 3" in refusal(text, map=3)


def test_gaps_between_sectors():
    text = "\n".join("".join(f"{row[:5]} {row[5:]}\n" for row in REEF) for _ in range(2))
    assert imported("10x10\n" + text) == imported(text, size=(10, 10)) == REEF * 2
    edge = "+-----+-----+\n"
    text = edge.join(["", *["".join(f"|{row[:5]}|{row[5:]}|\n" for row in REEF)] * 2, ""])
    assert imported(text) == REEF * 2


@pytest.mark.parametrize("y", range(5))
@pytest.mark.parametrize("gap", ["", " "])
def test_a_short_row_is_named_and_never_dropped(y, gap):
    rows = [row[:-1] if index == y else row for index, row in enumerate(REEF)]
    assert refusal(joined(rows, gap)).startswith(f"{y + 1}: row {y + 1} has 9 cells")


def test_a_lost_row_is_noticed_by_header_or_numbers():
    assert "gives the size 10x6, but its map is 10x5" in refusal("10x6\n" + joined(REEF))
    lines = numbered(cells_of(REEF * 2, ".", "#"), " ").splitlines(keepends=True)
    assert "row 7 follows row 5" in refusal("".join(lines[:6] + lines[7:]))


@pytest.mark.parametrize(
    "text",
    [
        joined(REEF).replace("...", "…"),
        joined(REEF).replace("\n", "\r\r\n"),
        joined(REEF, "\xa0"),
        joined(cells_of(REEF, "water", "island"), " "),
        joined(cells_of(REEF, "~~", "##"), " "),
        joined(cells_of(REEF, ",", "X")),
        joined(cells_of(REEF, "🌊", "🏝\ufe0f")),
        "10x5\n" + "".join(REEF),
        "Legend: . water, # island\n" + joined(REEF) + "\n. = water\n# = island\n",
        joined(REEF).replace("\n", "  // north\n", 1),
        "0123456789\n" + joined(REEF),
        "Lagoon (v2, final)\n" + joined(REEF) + "\nX marks an island\n",
        "Récif corallien\n".encode("cp1252") + joined(REEF).encode(),
        "".join(f"{row},\n" for row in map(repr, REEF)),
    ],
)
def test_as_people_type_it(text):
    assert imported(text) == REEF
