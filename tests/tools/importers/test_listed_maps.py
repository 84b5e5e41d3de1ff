"""JSON, literals in source code, and lists of coordinates."""

import json
import pprint

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tools.importers.foreign_maps import (
    REEF,
    cells_of,
    imported,
    islands_of,
    letters,
    named_if_dense,
    refusal,
    seas,
    size_of,
)


def braces(cells):
    return json.dumps(cells).replace("[", "{").replace("]", "}")


MATRICES = {
    "json": json.dumps,
    "indented": lambda cells: json.dumps(cells, indent=1),
    "wrapped": lambda cells: json.dumps({"name": "Reef", "height": len(cells), "grid": cells}),
    "python": lambda cells: f"import os\n\n# It's [the] map\nSEA: list = {pprint.pformat(cells)}\n",
    "tuples": lambda cells: repr(tuple(map(tuple, cells))),
    "numpy": lambda cells: f"sea = np.array({cells}, dtype=object)",
    "javascript": lambda cells: f"/* map */\nexport const sea = {json.dumps(cells)};\nuse(sea);",
    "java": lambda cells: f"class A {{\n static int[][] sea = new int[][]{braces(cells)};\n}}",
    "c": lambda cells: f"int sea[{len(cells)}][{len(cells[0])}] = {braces(cells)};",
    "rust": lambda cells: f"let sea = {json.dumps(cells).replace('[', 'vec![')};",
    "bare rows": lambda cells: "".join(f"{row},\n" for row in cells),
}
VALUES = [
    (0, 1),
    (False, True),
    (".", "X"),
    ("water", "island"),
    (None, "#"),
    (0.0, 1.0),
    ("", "x"),
]


@pytest.mark.parametrize("form", MATRICES)
@settings(max_examples=15)
@given(seas(), st.sampled_from(VALUES))
def test_a_matrix(form, rows, values):
    text = MATRICES[form](cells_of(rows, *values))
    assert imported(text, **named_if_dense(rows, values[1])) == rows


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(REEF),
        json.dumps({"grid": REEF, "colours": ["red", "blue"], "about": "A fine map.\nOf a reef."}),
        "sea = [" + ", ".join(f"list({row!r})" for row in REEF) + "]",
        "10x5\n- C1\n- H2\n- B3\n- G4..H4\n- D5",
        json.dumps({"map": "\n".join(REEF)}),
        'SEA = """\n' + "\n".join(REEF) + '\n"""',
        "const sea = `\n" + "\n".join(REEF) + "`;",
        json.dumps({"width": 10, "height": 5, "cells": [int(c == "#") for c in "".join(REEF)]}),
        json.dumps(cells_of(REEF, {"island": False}, {"island": True})),
        str(cells_of(REEF, 0, 1)).replace(",", "").replace("] ", "]\n "),
        str(cells_of(REEF, "Cell.WATER", "Cell.ISLAND")).replace("'", ""),
        json.dumps(
            [{"x": x, "y": y, "isIsland": REEF[y][x] == "#"} for x in range(10) for y in range(5)]
        ),
        json.dumps({"size": "10x5", "islands": "C1 H2 B3 G4..H4 D5"}),
        json.dumps(
            {"width": 10, "height": 5, "islands": [["C1"], ["H2"], ["B3"], ["G4", "H4"], ["D5"]]}
        ),
        "Reef\nSize: 10x5\nIslands: c1, h2, b3,\n g4-h4; d5.\n",
    ],
)
def test_other_shapes(text):
    assert imported(text) == REEF


def test_lists_that_are_columns():
    columns = [list(column) for column in zip(*cells_of(REEF, 0, 1), strict=True)]
    assert "--order xy" in refusal(json.dumps({"width": 10, "height": 5, "map": columns}))
    assert imported(json.dumps(columns), order="xy") == REEF


@pytest.mark.parametrize(
    "code",
    [
        "sea = [[0] * 3, [0, 1, 0], [0, 0, 0]]",
        "sea = [[0, 1, 0], [0, 0, 0]] * 2",
        "sea = [[0, 1, 0], [0, 0, 0]] + more",
        "sea = [[0, 1, 0], [0, 0, 0], [0, 0, 1]][1:]",
        "sea = [[0 for x in range(5)] for y in range(5)]",
        "sea = [[0, 1, 0], [0, 0, 0]]\nsea[0][0] = 1\nprint(sea)",
        "sea = [[0, 1, 0], [0, 0, open('ran', 'w').close()]]",
    ],
)
def test_code_is_neither_run_nor_half_read(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "code is never run" in refusal(code)
    assert not list(tmp_path.iterdir())


def test_a_cut_off_file_says_where():
    assert refusal("[\n[0, 1, 0],\n[0, 0").startswith("3: this '[' is never closed")


def test_several_maps():
    first, second = cells_of(REEF, 0, 1), cells_of(REEF[::-1], 0, 1)
    for text in (
        json.dumps([first, second]),
        json.dumps({"alpha": first, "bravo": second}),
        json.dumps({"maps": [{"name": "a", "rows": REEF}, {"name": "b", "rows": REEF[::-1]}]}),
        json.dumps([REEF, REEF[::-1]]),
        f"a = {first}\nb = {second}",
    ):
        assert "holds 2 maps" in refusal(text)
        assert imported(text, map=2) == REEF[::-1]


PAIRS = {
    "json": json.dumps,
    "python": lambda pairs: f"ISLANDS = {pairs}",
    "lines": lambda pairs: "".join(f"{a},{b}\n" for a, b in pairs),
    "spaced": lambda pairs: "".join(f"{a} {b}\r\n" for a, b in pairs),
    "prose": lambda pairs: "islands: " + ", ".join(map(str, pairs)),
    "calls": lambda pairs: "List.of(" + ", ".join(f"new Point{pair}" for pair in pairs) + ");",
}


@pytest.mark.parametrize("form", PAIRS)
@settings(max_examples=25)
@given(seas(), st.sampled_from(["xy", "row-col"]), st.sampled_from([0, 1]))
def test_pairs(form, rows, order, base):
    pairs = [(x + base, y + base)[:: 1 if order == "xy" else -1] for x, y in islands_of(rows)]
    assert imported(PAIRS[form](pairs), size=size_of(rows), order=order, base=base) == rows


@settings(max_examples=60)
@given(seas(), st.sampled_from(["xy", "row-col"]), st.sampled_from([0, 1]))
def test_pairs_without_flags_are_right_or_refused(rows, order, base):
    pairs = [(x + base, y + base)[:: 1 if order == "xy" else -1] for x, y in islands_of(rows)]
    width, height = size_of(rows)
    readings = {
        frozenset(cells)
        for start in (0, 1)
        for step in (1, -1)
        if (cells := [(a - start, b - start)[::step] for a, b in pairs])
        and all(0 <= x < width and 0 <= y < height for x, y in cells)
    }
    if len(readings) == 1:
        assert imported(json.dumps(pairs), size=(width, height)) == rows
    else:
        assert " could be " in refusal(json.dumps(pairs), size=(width, height))


@settings(max_examples=40)
@given(seas(), st.sampled_from([("x", "y"), ("col", "row"), ("X", "Y")]), st.booleans())
def test_records(rows, keys, as_csv):
    records = [{keys[1]: y, keys[0]: x} for x, y in islands_of(rows)]
    table = "\n".join(
        ";".join(map(str, row)) for row in [records[0], *(r.values() for r in records)]
    )
    assert imported(table if as_csv else json.dumps(records), size=size_of(rows), base=0) == rows


@settings(max_examples=40)
@given(
    seas(), st.sampled_from([", ", " ", "\n", ";", "json"]), st.sampled_from([str.lower, str.upper])
)
def test_cell_names(rows, gap, case):
    names = [case(f"{letters(x + 1)[x]}{y + 1}") for x, y in islands_of(rows)]
    text = json.dumps(names) if gap == "json" else gap.join(names)
    assert imported(text, size=size_of(rows)) == rows


def test_each_doubt_names_its_flag():
    assert "--size" in refusal("[[1, 2], [3, 4]]")
    both = refusal("[[1, 2], [3, 4]]", size=(10, 10))
    assert "--order xy or --order row-col, and --base 0 or --base 1" in both
    assert "--base" not in refusal("[[0, 2], [3, 4]]", size=(10, 10))
    assert "--order" not in refusal('[{"x": 1, "y": 2}]', size=(10, 10))
    assert "K3 is off a map of 10x10" in refusal("A1 K3", size=(10, 10))
    assert refusal("A1 B2\nC3 D?\nE4", size=(10, 10)).startswith("2: 'C3 D?' is not a list")


def test_named_lists_are_markers():
    text = json.dumps({"size": 5, "islands": ["B1"], "holes": ["C1"], "mines": ["D1"]})
    assert "'mines' (D1)" in refusal(text)
    assert imported(text, archer="mines")[0] == ".#o*."
    assert imported(json.dumps({"grid": REEF, "holes": ["A1"]}))[0] == "o.#......."
