import io
import json
import zipfile

import pytest
from support import compiled, scenario
from tools.importers.foreign_maps import (
    REEF,
    cells_of,
    framed,
    imported,
    islands_of,
    joined,
    refusal,
)

DENSE = ["######....", "....######", "######....", "....######", "######...."]
OPEN_SEA = ["." * 10] * 5


def test_a_dense_map_is_asked_about():
    for text, island in (
        (joined(cells_of(DENSE, ".", "X")), "X"),
        (joined(framed(cells_of(DENSE, "-", "I"), "e")), "I"),
    ):
        assert "--water" in refusal(text)
        assert imported(text, island=island) == DENSE
    assert "covers 60%" in refusal(json.dumps(cells_of(DENSE, 0, 1)))
    assert "covers 88%" in refusal(joined(cells_of(REEF, "x", ".")))


def test_a_map_without_islands():
    assert imported(joined(cells_of(OPEN_SEA, "*", "-"), " "), island="-") == OPEN_SEA
    assert imported("[]", size=(10, 5)) == OPEN_SEA
    assert "--size" in refusal("[ ]\n")


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize("boxes", [("[ ]", "[X]"), ("[.]", "[#]"), ("[0]", "[1]")])
def test_cells_in_brackets(boxes, gap):
    text = joined(cells_of(REEF, *boxes), gap)
    assert imported(text) == REEF
    assert "2 maps" in refusal(text + "\n" + text)
    assert refusal(text[:-2]).startswith("5: ")


@pytest.mark.parametrize(
    "items",
    [
        REEF,
        [f'"{row}"' for row in REEF],
        cells_of(REEF, 0, 1),
        [f"x: {x}\n    y: {y}" for x, y in islands_of(REEF)],
    ],
)
def test_yaml_is_named(items):
    assert "3: this is a list in YAML" in refusal(
        "name: Reef\nmap:\n" + "".join(f"  - {item}\n" for item in items)
    )


def test_dashes_under_a_heading_are_no_yaml():
    assert imported("Reef:\n" + joined(cells_of(REEF, "-", "X"), " ")) == REEF


@pytest.mark.parametrize("gap", ["", " "])
def test_maps_side_by_side(gap):
    text = "".join(f"{gap.join(row)}   {gap.join(row)}\n" for row in REEF)
    assert "2 maps side by side" in refusal(text)
    assert imported(text, size=(20, 5)) == [row * 2 for row in REEF]


@pytest.mark.parametrize("between", [", ", "\n"])
def test_a_height_given_before_the_width(between):
    header = f"height: 5{between}width: 10\n"
    assert imported(header + "C1 H2 B3 G4 H4 D5") == REEF
    assert imported(header + "".join(row.replace(".", " ").rstrip() + "\n" for row in REEF)) == REEF


def test_the_largest_map_with_a_line_for_each_value():
    rows = ["#." * 32, "." * 64] * 32
    records = [
        {"x": x, "y": y, "island": glyph == "#", "sector": 1}
        for y, row in enumerate(rows)
        for x, glyph in enumerate(row)
    ]
    assert imported(json.dumps(records, indent=1)) == rows
    assert "more than 5,000 lines" in refusal("..#..\n" * 5_001)


def test_sectors_are_no_second_map():
    sectors = [[1] * 5 + [2] * 5] * 5
    assert imported(json.dumps({"grid": REEF, "sectors": sectors})) == REEF


def test_files_of_other_kinds_are_named():
    assert "sublang compiled" in refusal(json.dumps(compiled(scenario("map { size 5x5 }"))))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    assert "OpenDocument file; save it as .xlsx" in refusal(file.getvalue())


def test_too_many_maps():
    assert "more than 1,000 maps" in refusal(json.dumps([REEF] * 1_001))
