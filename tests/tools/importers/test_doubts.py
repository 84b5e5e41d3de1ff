"""What is not certain is asked about or refused, and the advice then leads to the right map."""

import io
import json
import re
import shlex
from string import ascii_letters

import openpyxl
import pytest
from tools.importers.foreign_maps import (
    REEF,
    cells_of,
    grid_of,
    imported,
    islands_of,
    joined,
    refusal,
    tile_layer,
    tmj,
    tmx,
    workbook,
)

BAY = [".........", ".##......", ".#.....#.", "........."]
SEAS = [
    [".....", ".#...", ".....", "...#.", "....."],
    [".....", "..##.", ".....", ".....", "#...."],
    ["....#", ".....", ".#...", ".#...", "....."],
]
MATRIX, PAIRS = cells_of(REEF, 0, 1), islands_of(REEF)
BRACES = str(MATRIX).replace("[", "{").replace("]", "}")


def flat(rows, water=0, island=1):
    return [cell for row in cells_of(rows, water, island) for cell in row]


def calls(pattern, items=REEF):
    return "".join(pattern.replace("ITEM", str(item)) + "\n" for item in items)


SEVERAL = {
    "templates": "const seas = [" + ", ".join(f"`\n{joined(sea)}`" for sea in SEAS) + "];",
    "strings": json.dumps(["\n".join(sea) for sea in SEAS]),
    "arguments": "play(" + ", ".join(f'"""\n{joined(sea)}"""' for sea in SEAS) + ")",
    "calls": calls("seas.push(`ITEM`);", map(joined, SEAS)),
    "lines": json.dumps(["".join(sea) for sea in SEAS]),
    "flat lists": json.dumps([flat(sea) for sea in SEAS]),
    "sized": json.dumps({"width": 5, "height": 5, "maps": [flat(sea) for sea in SEAS]}),
    "pairs": json.dumps({name: islands_of(sea) for name, sea in zip("abc", SEAS, strict=True)}),
    "paragraphs": "\n".join(map(joined, SEAS)),
    "tables": "\n".join(joined(cells_of(sea, 0, 1), ",") for sea in SEAS),
}


@pytest.mark.parametrize("form", SEVERAL)
def test_each_of_several_maps_is_offered_under_one_number(form):
    text = SEVERAL[form]
    offer = refusal(text)
    assert "holds 3 maps" in offer
    for flags in ({"size": (5, 5)}, {"size": (5, 10)}, {"island": "#,"}, {"base": 1}):
        assert refusal(text, **flags) == offer
    for number, sea in enumerate(SEAS, 1):
        assert (
            imported(text, map=number, size=(5, 5), base=0, order="xy" * (form == "pairs")) == sea
        )


def test_long_rows_may_be_one_map_after_all():
    assert "add --size 25x3" in refusal(SEVERAL["flat lists"])
    assert imported(SEVERAL["flat lists"], size=(25, 3)) == ["".join(sea) for sea in SEAS]


def test_the_last_of_many_maps_is_offered_too():
    assert " or 40 (line 1)" in refusal(json.dumps([REEF] * 40))


@pytest.mark.parametrize(
    "level",
    [
        {"pxWid": 144, "layerInstances": [{"__cWid": 9, "__cHei": 4, "intGridCsv": flat(BAY)}]},
        {
            "width": 144,
            "height": 64,
            "layers": [{"gridCellsX": 9, "gridCellsY": 4, "grid": flat(BAY, "0", "1")}],
        },
    ],
)
def test_a_level_editor_states_the_size(level):
    assert imported(json.dumps(level)) == BAY


def test_no_size_of_a_flat_list_is_preferred():
    assert "--size 6x6, --size 9x4, --size 4x9, --size 12x3 or --size 3x12" in refusal(
        json.dumps({"cells": flat(BAY)})
    )


@pytest.mark.parametrize(
    "code",
    [
        f"sea = {MATRIX}\nfor row in sea[3:]:\n    row[3] = 1",
        f"sea = {MATRIX}\nfor y, row in enumerate(sea):\n    row[y] = 1",
        f"sea = {MATRIX}\nrow = sea[3]\nsame = row\nsame[3] |= 1",
        f"sea = {MATRIX}\nsea[3] = [1] * 10",
        f"sea = {MATRIX}\nsea[y + 1][x - 1] += 1",
        f"sea = {MATRIX}\nsea.append([0] * 10)",
        f"sea = {MATRIX}\nsea.reverse()",
        f"sea = {MATRIX}\nsea += more",
        f"sea = {MATRIX}\ndel sea[0]",
        f"sea = {MATRIX}\nsea = sea[::-1]",
        f"sea = {MATRIX}\nsea = [row * 2 for row in sea]",
        f"sea = {MATRIX}\nadd_islands(sea, 3)",
        f"sea = {MATRIX}\nrandom.shuffle(sea)",
        f"sea = {MATRIX}\ndef dig(grid):\n    grid[y][x] = 1\ndig(sea)",
        f"sea = np.array({MATRIX})\nsea[2:4, 3] = 1",
        f"sea = np.array({MATRIX}).T",
        f"sea = np.flipud({MATRIX})",
        f"sea = list(zip(*{MATRIX}))",
        f"sea = {MATRIX} * 2\nkernel = 3",
        f"class A:\n  def f(self):\n    self.sea = {MATRIX}\n    self.sea[y][x] = 1",
        f"def make():\n    return {MATRIX}\nsea = make()\nsea[y][x] = 1",
        f"MAPS = {{'reef': {MATRIX}}}\nMAPS['reef'][y][x] = 1",
        f"const sea = {MATRIX};\nsea.forEach((row) => {{\n  row[0] = 1;\n}});",
        f"const sea = {MATRIX};\nsea[2].fill(1);",
        f"const sea = {MATRIX}.map((row) => row).reverse();",
        f"int[][] sea = {BRACES};\nfor (int[] row : sea) row[0] = 1;",
        f"int[][] sea = {BRACES};\nArrays.fill(sea[2], 1);",
        f"int sea[5][10] = {BRACES};\nvoid f() {{ if (hard) sea[y][x]++; }}",
        f"local sea = {BRACES}\nfor y = 1, 5 do sea[y][1] = 1 end",
        f"islands = {PAIRS}\nislands.append((0, 0))",
        f"islands = {PAIRS}\nislands.remove((2, 0))",
        f"islands = {PAIRS} + [(x, 4) for x in range(3)]",
        calls('feed.Store("ITEM");', REEF[:4]) + f'Wait();\nfeed.Store("{REEF[4]}");',
    ],
)
def test_a_map_that_code_changes_is_refused(code):
    assert "code is never run" in refusal(code)
    assert "code is never run" in refusal(code, size=(10, 5), base=0, order="xy")


@pytest.mark.parametrize(
    "code",
    [
        f"sea = {MATRIX}\nfor row in sea:\n    print(row)",
        f"sea = {MATRIX}\nseen = [[0] * 10 for _ in range(len(sea))]\nseen[y][x] = sea[y][x]",
        f"sea = {MATRIX}\nif sea[y][x] == 1:\n    found.append((x, y))",
        f"sea = {MATRIX}\nclass A:\n  def f(self, sea):\n    self.sea = sea\nmaps.append(sea)",
        f"int sea[5][10] = {BRACES};\nint f() {{ return sea[1][2] >= 1; }}",
        f"islands = {PAIRS}\nfor x, y in islands:\n    grid[y][x] = 1",
    ],
)
def test_a_map_that_code_only_reads_comes_in(code):
    assert imported(code, size=(10, 5), base=0) == REEF


@pytest.mark.parametrize("call", ['_feed.Store("ITEM");', 'print("ITEM")', 'row("ITEM")'])
def test_rows_given_to_any_function_are_a_map(call):
    code = f"void Prepare() {{\n{calls(call)}}}\n"
    assert imported(code) == REEF
    code += "void Reach() {\n  Expect(new[] { (5, 0), (6, 0), (6, 1) }, reach);\n}"
    assert "holds 2 maps" in refusal(code, size=(10, 5))
    assert imported(code, map=1) == REEF


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"starts": PAIRS}),
        json.dumps({"route": [{"x": x, "y": y} for x, y in PAIRS]}),
        f"void Reach() {{\n  int n = 1;\n  Expect({PAIRS}, reach);\n}}",
        "Mines: C1 H2 B3 G4 H4 D5",
    ],
)
def test_cells_under_another_name_are_no_islands_unasked(text):
    assert "islands" in refusal(text, size=(10, 5), base=0)
    assert imported(text, size=(10, 5), base=0, map=1, others="island") == REEF


def test_a_list_of_the_water_leaves_the_rest_open():
    water = [[x, y] for y, row in enumerate(REEF) for x, glyph in enumerate(row) if glyph == "."]
    text = json.dumps({"width": 10, "height": 5, "water": water})
    assert "--island unlisted" in refusal(text)
    assert imported(text, island="unlisted") == REEF


def test_an_area_is_not_taken_for_its_corner():
    text = json.dumps({"size": 10, "islands": [{"x": 0, "y": 1, "w": 2, "h": 1}]})
    assert "an area by its 'w'" in refusal(text)


def test_answers_about_a_list_leave_the_grid_beside_it_alone():
    text = json.dumps({"grid": MATRIX, "route": [[2, 0], [1, 1], [3, 3]]})
    assert imported(text, order="xy", water="route") == REEF


def test_a_broken_list_spoils_no_other():
    text = json.dumps({"a": {"grid": REEF}, "b": {"islands": ["A1", "B2", "?"]}})
    assert imported(text, map=1) == REEF


@pytest.mark.parametrize(
    ("values", "flags", "asked"),
    [
        ((-1, 1, 0), {"water": "-1"}, "'0' (A1)"),
        ((0, 2, 1), {"island": "2"}, "'1' (A1)"),
        (("null", 1, 0), {}, "'0' (A1)"),
        ((0, 1, "null"), {}, "'null' (A1)"),
        (("", "X", 0), {}, "'0' (A1)"),
    ],
)
def test_a_second_symbol_of_one_meaning_is_asked_about(values, flags, asked):
    cells = cells_of(REEF, *values[:2])
    cells[0][0] = values[2]
    assert asked in refusal(joined(cells, ","), **flags)
    assert imported(joined(cells, ","), **flags, hole=str(values[2]))[0] == "o.#......."


@pytest.mark.parametrize(
    "text",
    [
        "0 = island\n1 = water\n\n" + joined(MATRIX),
        json.dumps({"legend": {"0": "land", "1": "water"}, "grid": MATRIX}),
        f"WATER = 1\nISLAND = 0\nsea = {MATRIX}",
        "Legend: 1 = mine\n\n" + joined(MATRIX),
    ],
)
def test_a_legend_against_habit_is_asked_about(text):
    assert "'1' (6 cells from C1) could be" in refusal(text)
    assert imported(text, water="0", island="1") == REEF


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("int sea[][3] = {{0, 0, 0},\n#if HARD\n{0, 1, 0},\n#endif\n{0, 0, 0}};", "never run"),
        (f'sea = """\n{joined(REEF)}""".replace("#", ".")', "never run"),
        ("sea = ['.....', EMPTY, '.#...', '...#.']", "never run"),
        ("sea = [0x00, 0x00, 0x01, 0x00, 0x00]", "not a map"),
        (joined(REEF) + "\nMore islands: A1, E5", "lists islands"),
        ("<sea>\n" + calls("<row>ITEM</row>") + "</sea>", "XML"),
    ],
)
def test_what_only_looks_like_rows_is_refused(text, cause):
    assert cause in refusal(text)


def test_a_record_that_is_named_a_mine_is_no_island():
    text = json.dumps([{"x": 0, "y": 1, "name": "island"}, {"x": 4, "y": 2, "name": "mine"}])
    assert "'mine' (E3)" in refusal(text, size=(5, 5))


def test_a_row_of_many_letters_is_no_title():
    assert "'p' (C1)" in refusal(joined(["..pqrstuv.", *REEF[1:]]), water=".", island="#qrstuv")


@pytest.mark.parametrize("backdrop", [[], [tile_layer(cells_of(REEF, 9, 9))]])
@pytest.mark.parametrize("classes", [[], ["water"]])
def test_painted_water_is_no_island(backdrop, classes):
    text = tmj((10, 5), *backdrop, tile_layer(cells_of(REEF, 1, 0)), classes=classes)
    assert "could be water, islands or a marker" in refusal(text)
    assert imported(text, island="9" if backdrop else "empty") == REEF


def test_two_tiles_are_not_both_islands_unasked():
    cells = cells_of(REEF, 0, 1)
    cells[0][0] = 2
    assert "'2' (A1)" in refusal(tmx(cells))
    assert imported(tmx(cells), others="island")[0] == "#.#......."


@pytest.mark.parametrize(("name", "tile"), [("Objects", 1), ("Islands", 2)])
def test_islands_that_are_objects_are_not_lost(name, tile):
    objects = {"type": "objectgroup", "name": name, "objects": [{"x": 32, "y": 32}]}
    assert "objects" in refusal(tmj((10, 5), tile_layer(cells_of(REEF, 1, tile)), objects))


@pytest.mark.parametrize("words", [["NNE", "NEN", "SSWE", "SWSE", "ESSW"], ["aab", "ab", "abba"]])
def test_other_strings_are_no_map(words):
    assert "there is no map" in refusal(f"first = [23, 31, 47]\nmoves = {words}")


MANY_TILES = [[y * 5 + x + 1 for x in range(5)] for y in range(5)]
RULES = [{"size": 3, "pattern": [0, 0, 0, 0, 1, 0, 0, 0, 0]}] * 2
ADVISED = {
    "tile zero": (joined(cells_of(REEF, -1, 0), ",").replace("0", "1", 1), REEF),
    "after rules": (json.dumps({"rules": RULES, "sea": {"cells": flat(SEAS[0])}}), SEAS[0]),
    "flat": (json.dumps({"cells": flat(BAY)}), BAY),
    "stars": (joined(cells_of(REEF, "*", "$")), REEF),
    "long names": (json.dumps(cells_of(REEF, "a" + ascii_letters, "b" + ascii_letters)), REEF),
    "sectors": (joined(REEF) + "\n" + joined(REEF), REEF * 2),
    "route": (json.dumps({"size": "10x5", "reef": PAIRS}), REEF),
}


def advised(help):
    """Each set of flags that a help line offers."""
    for offer in re.split(r", | or |\n", help):
        if flags := re.findall(r"""--\w+ (?:"[^"]+"|'[^']+'|[^\s;,]+)""", offer):
            yield shlex.split(" ".join(flags))
        elif number := re.match(r"[0-9]+(?= \(line)", offer):
            yield ["--map", number[0]]


@pytest.mark.parametrize("case", ADVISED)
def test_the_printed_advice_works_and_leads_to_the_right_map(cli, case):
    text, rows = ADVISED[case]

    def results(flags):
        result = cli("import", "-", *flags, input=text)
        if result.stdout:
            return [grid_of(result.stdout)]
        offers = list(advised(result.stderr.partition("help:")[2]))
        assert offers and result.exit_code == 1 and len(flags) < 8, (flags, result.stderr)
        return [each for offer in offers for each in results([*flags, *offer])]

    assert rows in results([])


def test_many_tiles_get_the_usual_question(cli):
    told = cli("import", "-", input=tmx(MANY_TILES)).stderr
    assert "could be water, islands or a marker" in told and "\n   = note: a tile" in told
    assert imported(tmx(MANY_TILES), island="7,19", others="water") == SEAS[0]
    assert "--others" in refusal(joined(MANY_TILES[1:], ","))


@pytest.mark.parametrize(("water", "glyph"), [".S", "02", ".>", ("0", "-1")])
def test_a_rare_symbol_is_no_island_unasked(water, glyph):
    text = joined(cells_of(REEF, water, glyph), " ")
    assert f"'{glyph}' (6 cells from C1) could be" in refusal(text)
    assert imported(text, island=glyph) == REEF


@pytest.mark.parametrize("size", [{"width": 32, "height": 32}, {"width": 600, "height": 300}])
def test_a_size_that_may_be_in_pixels_is_asked_about(size):
    level = {**size, "islands": [{"x": x, "y": y} for x, y in PAIRS]}
    assert "may be in pixels; give its columns and rows" in refusal(json.dumps(level))
    assert imported(json.dumps(level), size=(10, 5)) == REEF
    assert imported(json.dumps({**level, "cols": 10, "rows": 5})) == REEF


@pytest.mark.parametrize("sea", [SEAS[0], SEAS[1]])
@pytest.mark.parametrize(("across", "down"), [(1, 0), (0, 1), (1, 1)])
def test_totals_are_asked_about(sea, across, down):
    rows = [row + [sum(row)] * across for row in cells_of(sea, 0, 1)]
    rows += [[*map(sum, zip(*rows, strict=True))]] * down
    text, whole = joined(rows, ","), (5 + across, 5 + down)
    assert f"--size 5x5 to leave it out, or --size {whole[0]}x{whole[1]}" in refusal(text)
    assert imported(text, size=(5, 5)) == sea
    kept = imported(text, size=whole, water="0", others="island")
    assert (len(kept[0]), len(kept)) == whole


def test_a_hidden_sheet_is_offered_too():
    book = openpyxl.load_workbook(io.BytesIO(workbook(MATRIX, cells_of(BAY, 0, 1))))
    book.worksheets[1].sheet_state = "hidden"
    book.save(saved := io.BytesIO())
    assert "or 2 (hidden sheet " in refusal(saved.getvalue())
    assert imported(saved.getvalue(), map=2) == BAY
