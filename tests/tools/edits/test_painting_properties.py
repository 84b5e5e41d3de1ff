"""Whatever way a map is written, it compiles to what was painted, and no comment is lost.

The expected map is kept here in plain sets, with none of the studio's code.
"""

import re
from itertools import count, product

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import DEMO

from sublang.compiler.document.scenario import scenario_document
from sublang.compiler.project.pipeline import Project
from sublang.compiler.resolve.scenario import printed_rules
from sublang.rules.model.geometry import Board, Cell
from sublang.rules.model.vocabulary import BRUSHES, MODES
from sublang.tools.edits import painting
from sublang.tools.edits.source import Source

MARKERS = 'marker wreck { glyph "w" }\nmarker buoy { glyph "a" }\nmarker reef'
NAMES = ("hole", "wreck", "buoy", "reef")
WIDTH, HEIGHT = 5, 5
# A map may be painted shut; any other error, or a cell listed twice, is the studio's fault.
TOLERATED = {"no-legal-move"}

cells = st.builds(Cell, st.integers(0, WIDTH - 1), st.integers(0, HEIGHT - 1))


@st.composite
def grids(draw):
    water, island = draw(st.sampled_from([".#", "~x", ".X"]))
    glyphs = st.sampled_from([water] * 5 + [island, island, "o", "W"])
    gap, numbered, lettered = (
        draw(st.sampled_from(["", " ", ", "])),
        *draw(st.tuples(*[st.booleans()] * 2)),
    )
    rows = [[draw(glyphs) for _ in range(WIDTH)] for _ in range(HEIGHT)]
    lines = [f"{y} " * numbered + gap.join(row) for y, row in enumerate(rows, 1)]
    return ["grid {", *["  " * numbered + gap.join("ABCDE")] * lettered, *lines, "}"]


@st.composite
def lists(draw):
    keyword = draw(
        st.sampled_from(
            ["island", "island", "water", "mark hole", "mark reef", "unmark", "unmark hole"]
        )
    )
    if keyword in ("island", "unmark hole") and draw(st.integers(0, 5)) == 5:
        return "island none" if keyword == "island" else keyword
    rectangles = st.tuples(cells, cells).map(lambda pair: f"{pair[0].name}..{pair[1].name}")
    areas = st.lists(cells.map(lambda cell: cell.name) | rectangles, min_size=1, max_size=3)
    line = f"{keyword} {draw(st.sampled_from([' ', ', '])).join(draw(areas))}"
    return draw(st.sampled_from([line, line.lower()]))


@st.composite
def blocks(draw, opening, afresh):
    body = draw(grids() | st.just(["size 5x5"])) if afresh else []
    body += draw(st.lists(lists(), max_size=3))
    if len(body) < 2 and draw(st.booleans()):
        return [f"{opening} {{ {''.join(body)} }}"]
    indent = draw(st.sampled_from(["  ", "\t", ""]))
    return [f"{opening} {{", *(indent + line for line in body), "}"]


@st.composite
def files(draw):
    """A source with numbered comments all over it, and its parent."""
    inherits = draw(st.booleans())
    parent = draw(blocks("map", True)) if inherits else ["map { size 5x5 }"]
    lines = ["scenario demo", *(['extends "base.sonar"'] if inherits else MARKERS.split("\n"))]
    has_map = inherits
    if draw(st.booleans()):
        lines += draw(blocks("map", not has_map or draw(st.booleans())))
        has_map = True
    for mode in MODES:
        if draw(st.booleans()) or (not has_map and mode == MODES[0]):
            lines += draw(blocks(f"map {mode}", not has_map or draw(st.booleans())))
    numbers, ends = count(), st.sampled_from(["", "", " // note {}", "\n// note {}"])
    text = "\n".join(line + draw(ends).format(next(numbers)) for line in lines)
    return text + draw(st.sampled_from(["\n", ""])), "\n".join(["scenario base", MARKERS, *parent])


sizes = st.tuples(*[st.sampled_from([2, 4, 5, 7, 10, 28])] * 2)
strokes = st.tuples(
    st.sampled_from(BRUSHES),
    st.lists(cells, min_size=1, max_size=6),
    st.sampled_from(NAMES),
)


class Beside:
    """A real folder, since a parent is read from the disk."""

    def __init__(self, folder):
        self.folder, self.path = folder, str(folder / "demo.sonar")

    def examine(self, text):
        examined = Project({self.path: text}).examine(self.path)
        grave = {f.check for f in examined.diagnostics if f.severity == "error"} - TOLERATED
        repeats = sum(found.check == "duplicate-cell" for found in examined.diagnostics)
        return examined.resolved, grave, repeats


def maps_of(resolved):
    document = scenario_document(resolved.scenario, printed_rules(resolved))
    return {
        mode["id"]: {
            "size": (mode["map"]["width"], mode["map"]["height"]),
            "islands": {(each["x"], each["y"]) for each in mode["map"]["islands"]},
            "marks": {
                (marker["id"], each["x"], each["y"])
                for marker in mode["map"]["markers"]
                for each in marker["cells"]
            },
        }
        for mode in document["modes"]
    }


def expected_after(old, kind, *arguments):
    size, islands, marks = old["size"], old["islands"], old["marks"]
    if kind == "resize":
        size = arguments[0]
    elif kind == "generate":
        islands = set(arguments[0])
    else:
        brush, stroke, marker = arguments
        named = {(marker, *cell) for cell in stroke}
        if brush == "island":
            islands = islands | set(stroke)
        elif brush == "water":
            islands, marks = islands - set(stroke), {m for m in marks if m[1:] not in stroke}
        else:
            marks = marks | named if brush == "mark" else marks - named
    on_map = set(product(range(size[0]), range(size[1])))
    marks = {mark for mark in marks if mark[1:] in on_map - islands}
    return {"size": size, "islands": islands & on_map, "marks": marks}


def carry_out(source, mode, size, kind, *arguments):
    if kind == "resize":
        return painting.resize(source, mode, arguments[0], (5, 5))
    if kind == "generate":
        board = Board(*size)
        return painting.replace_islands(source, mode, Board(*size, board.bits(arguments[0])))
    return painting.paint(source, mode, *arguments)


def test_any_edit_compiles_to_what_was_painted_and_keeps_every_comment(tmp_path):
    beside = Beside(tmp_path)
    edits = st.one_of(
        *[strokes.map(lambda stroke: ("paint", *stroke))] * 4,
        st.tuples(st.just("resize"), sizes),
        st.tuples(st.just("generate"), st.lists(cells, max_size=8)),
    )

    @settings(max_examples=150)
    @given(files(), st.lists(st.tuples(st.integers(0, 2), edits), min_size=1, max_size=6))
    def holds(texts, steps):
        text, parent = texts
        (tmp_path / "base.sonar").write_text(parent)
        resolved, errors, repeats = beside.examine(text)
        assume(not errors)
        comments, source = re.findall("// note \\d+", text), Source(beside.path, text)
        expected = maps_of(resolved)
        for choice, edit in steps:
            choices = [*expected, *[None] * painting.is_shared(source.resolved)]
            mode = choices[choice % len(choices)]
            source = carry_out(source, mode, expected[mode or MODES[0]]["size"], *edit)
            for each in [mode] if mode else MODES:
                expected[each] = expected_after(expected[each], *edit)
            resolved, errors, now_repeated = beside.examine(source.text)
            assert not errors, source.text
            assert maps_of(resolved) == expected, source.text
            assert re.findall("// note \\d+", source.text) == comments
            assert repeats or not now_repeated, source.text

    holds()


@given(grids(), st.lists(cells, min_size=1), st.sampled_from(["island", "water"]))
def test_a_stroke_on_a_grid_changes_one_character_a_cell(grid, stroke, brush):
    text = "\n".join(["scenario demo", MARKERS, "map {", *grid, "}"])
    painted = painting.paint(Source(DEMO, text), None, brush, stroke).text
    assert sum(old != new for old, new in zip(text, painted, strict=True)) <= len(set(stroke))
