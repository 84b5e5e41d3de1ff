import csv
import io
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Border, Color, PatternFill, Side
from tools.importers.foreign_maps import (
    REEF,
    cells_of,
    imported,
    labelled,
    named_if_dense,
    refusal,
    seas,
    size_of,
    source_of,
    workbook,
)

from sublang.tools.commands.importing import import_map
from sublang.tools.importers.sketch import Options

GREEN, BLUE, RED = Color("FF00B050"), Color("FF9BC2E6"), Color("FFFF0000")
COLOURS = [
    GREEN,
    BLUE,
    Color(indexed=8),
    Color(indexed=17),
    Color(theme=1),
    Color(theme=9, tint=-0.25),
]


def saved(cells, delimiter=",", quoting=csv.QUOTE_MINIMAL):
    width = max(map(len, cells))
    writer = csv.writer(file := io.StringIO(), delimiter=delimiter, quoting=quoting)
    writer.writerows([*row, *[""] * (width - len(row))] for row in cells)
    return file.getvalue()


def moved(cells, title=""):
    return [[title], [""], *(["", *row] for row in cells), [""]]


@settings(max_examples=120)
@given(
    seas(),
    st.sampled_from([("", "X"), ("", 1), (0, 1), (".", "#"), ("FALSE", "TRUE"), ("eau", "île")]),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8-sig", "cp1252", "utf-16"]),
    st.sampled_from(["labels", "title and labels", "bare", "title"]),
)
def test_csv(rows, values, delimiter, quoting, encoding, form):
    cells = cells_of(rows, *values)
    cells = labelled(cells) if "labels" in form else cells
    if form == "title and labels" or (form == "title" and values[0] != ""):
        cells = moved(cells, "Récif, nord; v2")
    flags = {"size": size_of(rows)} if values[0] == "" and "labels" not in form else {}
    flags |= named_if_dense(rows, values[1])
    assert imported(saved(cells, delimiter, quoting).encode(encoding), **flags) == rows


def test_water_that_the_spreadsheet_did_not_save():
    cut = saved(cells_of([row[:8] for row in REEF], "", "X"))
    assert "--size" in refusal(cut)
    assert imported(cut, size=(10, 5)) == REEF
    assert imported(saved(cells_of(REEF, "", "X"))) == REEF


def test_a_usual_size_does_not_prove_that_nothing_was_cut():
    rows = [*REEF[:4], "...#.....#"]
    cut = saved(cells_of(rows, "", "X"))
    assert "--size 10x5 if the map ends there" in refusal(cut)
    assert imported(cut, size=(12, 5)) == [row + ".." for row in rows]


def test_fills_of_whole_rows_and_columns():
    def paint(sheet):
        for letter in "BCDEFGHIJK":
            sheet.column_dimensions[letter].fill = PatternFill("solid", fgColor=BLUE)
        sheet.column_dimensions["K"].fill = PatternFill("solid", fgColor=GREEN)
        sheet.row_dimensions[2].fill = PatternFill("solid", fgColor=GREEN)
        sheet["B2"].fill = PatternFill("solid", fgColor=BLUE)

    book = workbook(labelled(cells_of(REEF, "", GREEN)), edit=paint)
    assert imported(book, island="00B050") == [".#########", *(row[:9] + "#" for row in REEF[1:])]


def test_conditional_formatting_is_mentioned():
    def colour_ones(sheet):
        rule = CellIsRule("equal", ["1"], fill=PatternFill("solid", bgColor=GREEN))
        sheet.conditional_formatting.add("A1:J5", rule)

    for edit in (colour_ones, None):
        details = import_map(workbook(cells_of(REEF, 0, 1), edit=edit), "demo", Options()).details
        assert ("conditional formatting" in " ".join(details)) == bool(edit)


def test_a_formula_without_a_saved_result_is_not_water():
    cells = cells_of(REEF, "", "X")
    cells[0][0] = '=IF(1,"X","")'
    assert "=IF(" in refusal(workbook(labelled(cells)))


def test_a_legend_beside_a_painted_map_without_labels():
    cells = cells_of(REEF, BLUE, GREEN)
    cells[1] += ["", GREEN, "île"]
    cells[2] += ["", BLUE, "mer"]
    assert imported(workbook(cells), island="00B050") == REEF


def test_a_title_and_a_legend_beside_the_labels():
    cells = moved(labelled(cells_of(REEF, "", "X")), "Récif")
    cells[4] += ["", "X", "= island"]
    assert imported(saved(cells)) == REEF
    assert 'title "Récif"' in source_of(saved(cells))


@pytest.mark.parametrize(("x", "y", "text"), [(9, 0, "K"), (10, 0, ""), (0, 4, 9), (0, 4, "")])
def test_labels_out_of_order_never_cut_the_map_short(x, y, text):
    cells = labelled(cells_of([*REEF[:4], "...#.....#"], "", "X"))
    cells[y][x] = text
    assert "beyond the labels" in refusal(saved(cells))


def test_a_short_row_of_a_full_table():
    assert "row 2 has 2 cells" in refusal("0,1,0\n0,0\n0,0,0\n1,0,0\n")


def test_several_tables():
    first, second = (labelled(cells_of(rows, "", "X")) for rows in (REEF, REEF[::-1]))
    beside = [[*one, "", *two] for one, two in zip(first, second, strict=True)]
    dense = [*cells_of(REEF, 0, 1), [""], *cells_of(REEF[::-1], 0, 1)]
    for data in (
        saved([*first, [""], *second]),
        saved(beside),
        saved(dense),
        workbook(first, second),
    ):
        assert "holds 2 maps" in refusal(data)
        assert [imported(data, map=number) for number in (1, 2)] == [REEF, REEF[::-1]]


def test_a_markdown_table():
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in labelled(cells_of(REEF, " ", "X"))]
    lines.insert(1, "|---" * 11 + "|")
    assert imported("\n".join(lines)) == REEF


@settings(max_examples=30)
@given(
    seas(),
    st.sampled_from([*COLOURS, "X", 1]),
    st.sampled_from(["", Color(theme=0)]),
    st.booleans(),
)
def test_a_workbook_with_labels(rows, island, water, is_moved):
    cells = labelled(cells_of(rows, water, island))
    book = workbook(moved(cells, "Riff") if is_moved else cells)
    flags = {"others": "island"} if island in COLOURS else named_if_dense(rows, island)
    assert imported(book, **flags) == rows


@pytest.mark.parametrize("water", [BLUE, Color(theme=4, tint=0.6), Color(indexed=44)])
@pytest.mark.parametrize(("island", "flags"), [(GREEN, {"island": "00B050"}), ("X", {})])
def test_a_painted_sea_shows_its_own_edges(water, island, flags):
    assert imported(workbook(moved(cells_of(REEF, water, island), "Riff")), **flags) == REEF


def test_ruled_cells_show_the_edges_and_merged_cells_count_in_full():
    def edit(sheet):
        sheet.merge_cells("H6:I6")
        for row in sheet["B3:K7"]:
            for cell in row:
                cell.border = Border(left=Side("thin"))

    assert imported(workbook(moved(cells_of(REEF, "", GREEN)), edit=edit), island="00B050") == REEF


def test_islands_alone_need_a_size():
    data = workbook(cells_of(REEF, "", GREEN))
    assert "--size" in refusal(data)
    assert imported(data, size=(10, 5), island="00B050") == REEF


def test_a_second_colour_is_asked_about():
    cells = cells_of(REEF, "", GREEN)
    cells[0][0] = RED
    data = workbook(labelled(cells))
    assert "'#00B050' (6 cells from C1) and '#FF0000' (A1)" in refusal(data)
    assert imported(data, island="00b050", hole="#FF0000") == ["o.#.......", *REEF[1:]]


def test_one_colour_picked_in_three_ways_is_one_symbol():
    cells = cells_of(REEF, "", Color("FF000000"))
    cells[0][2], cells[1][7] = Color(theme=1), Color(indexed=8)
    assert "'#000000' (6 cells from C1) could be" in refusal(workbook(labelled(cells)))
    assert imported(workbook(labelled(cells)), island="000000") == REEF


def test_without_the_extra_it_says_how_to_install_it(tmp_path):
    (path := tmp_path / "reef.xlsx").write_bytes(workbook([["X"]]))
    code = "import sys; sys.modules['openpyxl'] = None; from sublang.apps.cli import main; main()"
    result = subprocess.run(
        [sys.executable, "-c", code, "import", path], capture_output=True, text=True
    )
    assert result.returncode == 2
    assert "'xlsx' extra" in result.stderr and "pip install" in result.stderr


@pytest.mark.parametrize("save", [saved, workbook])
def test_empty_rows_and_columns_between_sectors(save):
    cells = [[*row[:6], "", *row[6:]] for row in labelled(cells_of(REEF * 2, "", "X"))]
    cells.insert(6, [""])
    assert imported(save(cells)) == REEF * 2


def test_broken_labels_are_named():
    cells = labelled(cells_of(REEF, "", "X"))
    assert "column labels are out of order at 'J'" in refusal(saved([r[::-1] for r in cells]))
    cells[2][0] = "#REF!"
    assert "at '#REF!' in the table's cell A3" in refusal(saved(cells))


@pytest.mark.parametrize("values", [("0,0", "1,0"), ("0E+00", "1E+00"), ("０", "１"), ("'0", "'1")])
def test_numbers_as_spreadsheets_write_them(values):
    assert imported("```csv\n" + saved(cells_of(REEF, *values), ";") + "```\n") == REEF
