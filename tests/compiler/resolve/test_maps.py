"""Drawn and listed maps, and the geometry under them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import (
    by_id,
    check_names,
    compiled,
    findings,
    needs_corpus,
    published_layouts,
    scenario,
    systems_of,
    team_of,
)

from sublang.base.text.labels import column_index, column_label
from sublang.compiler.syntax.writer import map_lines
from sublang.rules.model.geometry import Board, Cell


def map_of(*lines, mode="real-time", **beside):
    return by_id(compiled(scenario(*lines), **beside)["modes"])[mode]["map"]


def names(cells):
    return [cell["cell"] for cell in cells]


def marks(chart):
    return {marker["id"]: names(marker["cells"]) for marker in chart["markers"]}


@pytest.mark.parametrize(
    "body",
    [
        "grid {\n.#.\no..\n}",
        "grid {\n  A B C\n1 . # .\n2 o . .\n}",
        "GRID {\n abc\n1~X~\n2O~~ // hole\n\n}",
        "grid {\n., x, .\n\to\t.\t.\n}",
        "size 3 x 2\nisland b1\nmark HOLE a2",
        "mark hole A2..A2\nwater C1\nisland C1 .. B1\nsize 3×2",
    ],
)
def test_every_spelling_gives_the_same_map(body):
    chart = map_of(f"map {{\nsector-size 3x2\n{body}\n}}")
    assert (chart["rows"], marks(chart)) == ([".#.", "..."], {"hole": ["A2"]})


def test_a_row_of_letters_that_are_glyphs_is_no_header():
    chart = map_of("map {\nsector-size 3x3\ngrid {\nx o x\n. . .\n. . .\n}\n}")
    assert chart["rows"][0] == "#.#"


def test_a_row_that_could_be_either_is_refused():
    markers = [f'marker m{glyph} {{ glyph "{glyph}" }}' for glyph in "ab"]
    source = scenario(*markers, "map {\nsector-size 2x1\ngrid {\na b\n. .\n}\n}")
    assert check_names(source) == ["invalid-value"]


def test_a_plain_map_applies_to_both_modes_and_then_each_modes_own():
    lines = "map turn-by-turn { island A1 }", "map {\n size 5x5\n island C3\n}"
    assert names(map_of(*lines)["islands"]) == ["C3"]
    assert names(map_of(*lines, mode="turn-by-turn")["islands"]) == ["A1", "C3"]


def test_a_child_edits_its_parents_map_or_starts_afresh():
    base = "scenario base\nmap real-time {\n size 5x5\n island A1 B1\n mark hole C3 D3 E3\n}"
    edits = "map {\n island C3\n water A1\n unmark E3\n mark archer A1..B1 D3\n}"
    chart = map_of('extends "base.sonar"', edits, base=base)
    assert names(chart["islands"]) == ["B1", "C3"]
    assert marks(chart) == {"hole": ["D3"], "archer": ["A1", "D3"]}
    afresh = map_of('extends "base.sonar"', "map { size 10x5 }", base=base)
    assert (afresh["width"], afresh["islands"], afresh["markers"]) == (10, [], [])


def test_a_parents_grid_is_read_with_the_parents_glyphs():
    base = "scenario base\nmap {\n sector-size 2x1\n grid { o . }\n}"
    chart = map_of('extends "base.sonar"', 'marker hole { glyph "h" }', base=base)
    assert marks(chart) == {"hole": ["A1"]}


def test_sectors_count_row_by_row():
    sectors = map_of("map {\n size 6x4\n sector-size 2x2\n}")["sectors"]
    assert [sector["id"] for sector in sectors] == list("123456")
    assert sectors[4]["cells"] == ["C3", "D3", "C4", "D4"]
    assert sectors[4]["bounds"] == {"x": 2, "y": 2, "width": 2, "height": 2}


def test_columns_go_on_past_z():
    chart = map_of("map {\n size 64x8\n sector-size 8x8\n island AA1 BL8\n}")
    assert chart["islands"] == [{"cell": "AA1", "x": 26, "y": 0}, {"cell": "BL8", "x": 63, "y": 7}]
    assert [column_index(column_label(x)) for x in range(702)] == list(range(702))


@st.composite
def boards(draw, most=7):
    width, height = draw(st.integers(1, most)), draw(st.integers(1, most))
    cells = [Cell(x, y) for y in range(height) for x in range(width)]
    islands = draw(st.sets(st.sampled_from(cells)))
    return Board(width, height, Board(width, height).bits(islands)), set(cells) - islands


def beside(cell, cells):
    return {other for other in cells if abs(other.x - cell.x) + abs(other.y - cell.y) == 1}


def parts(cells):
    left, found = set(cells), []
    while left:
        part = [left.pop()]
        for cell in part:
            part += beside(cell, left)
            left.difference_update(part)
        found.append(frozenset(part))
    return set(found)


@given(boards())
def test_geometry_agrees_with_sets_of_cells(drawn):
    board, water = drawn
    assert {frozenset(board.cells(body)) for body in board.bodies(board.water)} == parts(water)
    assert set(board.cells(board.dead_ends())) == {c for c in water if len(beside(c, water)) == 1}
    cuts = {cell for cell in water if len(parts(water - {cell})) > len(parts(water))}
    assert set(board.cells(board.chokepoints())) == cuts


@given(boards(most=30))
def test_a_written_map_reads_back(drawn):
    board, water = drawn
    rows = [
        "".join("#."[Cell(x, y) in water] for x in range(board.width)) for y in range(board.height)
    ]
    rows.append("." * board.width)
    rows.append(rows[-1])
    assert map_of(*map_lines(rows, sector_size=(board.width, len(rows))))["rows"] == rows


def published(name, *more):
    blocks = []
    for key, layout in published_layouts().items():
        if key.startswith(name):
            lines = [f"size {layout['width']}x{layout['height']}", f"island {layout['islands']}"]
            lines += [f"mark hole {layout['holes']}"] if "holes" in layout else []
            lines += [f"mark archer {layout['archer']}"] if "archer" in layout else []
            blocks += [f"map {key.split()[1]} {{", *lines, "}"]
    special = {
        "delta": "surfacing {\n damage 1\n safe hole\n}",
        "echo": "system archer { enabled yes }",
    }
    return scenario(*blocks, special.get(name, ""), *more)


@needs_corpus
@pytest.mark.parametrize("name", ["alpha", "bravo", "charlie", "delta", "echo"])
def test_published_layouts_compile_cell_for_cell_with_no_finding(name):
    assert findings(published(name)) == []
    document = compiled(published(name))
    assert len(document["modes"]) == 2
    for mode in document["modes"]:
        layout, chart = published_layouts()[f"{name} {mode['id']}"], mode["map"]
        assert set(names(chart["islands"])) == set(layout["islands"].split())
        for marker, key in (("hole", "holes"), ("archer", "archer")):
            assert set(marks(chart).get(marker, ())) == set(layout.get(key, "").split())


@needs_corpus
def test_echo_has_its_own_system_and_so_no_upgrades():
    document = compiled(published("echo"))
    assert team_of(document)["equipment"]["policy"] == "none"
    assert [
        systems_of(document, mode=m)["archer"]["gauge"] for m in ("real-time", "turn-by-turn")
    ] == [4, 3]
    (found,) = findings(published("echo", "equipment imposed kraken"))
    assert found.check == "equipment-with-scenario-system"
    assert "'archer', which takes the scenario gauge" in found.message
