"""A flag is advised only if it leads to a sensible map."""

import json
import re
import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tools.importers.foreign_maps import (
    REEF,
    cells_of,
    framed,
    grid_of,
    imported,
    islands_of,
    joined,
    refusal,
    seas,
)

from sublang.tools.commands.importing import import_map
from sublang.tools.importers.refusals import Unimportable
from sublang.tools.importers.sketch import Options

FORMS = {
    "drawing": lambda rows, cells: joined(cells),
    "ring": lambda rows, cells: joined(framed(cells, "#")),
    "line": lambda rows, cells: joined(cells).replace("\n", ""),
    "table": lambda rows, cells: joined(cells, ";"),
    "matrix": lambda rows, cells: f"class A {{\n  sea = {json.dumps(cells)};\n}}",
    "string": lambda rows, cells: f"let a = {{\n sea: '{''.join(map(''.join, cells))}'\n}}",
    "pairs": lambda rows, cells: f"const land = {islands_of(rows)};\nconst far = [(0, -1)];",
    "two": lambda rows, cells: f"let a = {cells};\nlet b = {islands_of(rows)};\nlet c = [[0], []];",
}


def advised(help, options):
    """The options after taking each piece of advice."""
    for advice in re.split(r", | or ", help.split("\n")[0]):
        taken = options
        for flag, word in re.findall(r"--(\w+) ('[^']+'|\"[^\"]+\"|[^ ;,]+)", advice):
            (value,) = shlex.split(word)
            if flag in ("island", "water", "marker"):
                meaning = tuple(value.rsplit("=", 1)) if flag == "marker" else (value, flag)
                taken = taken._replace(meanings=(*taken.meanings, meaning))
            elif flag == "size":
                taken = taken._replace(size=tuple(map(int, value.split("x"))))
            else:
                taken = taken._replace(**{flag: int(value) if value.isdigit() else value})
        if taken != options:
            yield taken


def outcomes(data, options, depth=0):
    try:
        yield grid_of(import_map(data, "demo", options).source)
    except Unimportable as doubt:
        following = list(advised(doubt.help or "", options))
        assert following or not depth, f"{options} ends in: {doubt.message}"
        assert depth < 6
        for each in following:
            yield from outcomes(data, each, depth + 1)


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=15)
@given(
    seas(least=5).filter(lambda rows: len(rows) * len(rows[0]) <= 400),
    st.sampled_from([".X", "*-", "-*", ".O", "10", "X.", "wl", "0X"]),
)
def test_advice_leads_to_a_sea(form, rows, glyphs):
    for result in outcomes(FORMS[form](rows, cells_of(rows, *glyphs)).encode(), Options()):
        cells = "".join(result)
        assert cells.count(".") * 4 >= len(cells)
        assert len(cells) - cells.count(".") >= len({*islands_of(rows)}) or form == "ring"


@pytest.mark.parametrize(
    "text", ["[[100, 200], [300, 40]]", "[[-3, 2], [4, 5]]", "..#.#..", "A1 ZZ99 B2"]
)
def test_no_flag_is_advised_where_none_would_help(text):
    assert "--" not in refusal(text)


def test_every_other_symbol(cli):
    sectors = [row[:5].replace(".", "1") + row[5:].replace(".", "2") for row in REEF]
    assert "--others" in refusal(joined(sectors))
    result = cli("import", "-", "--island", "#", "--others", "water", input=joined(sectors))
    assert grid_of(result.stdout) == REEF
    lettered = [row.replace("#", letter) for row, letter in zip(REEF, "pqrsq", strict=True)]
    assert imported(joined(lettered), others="island") == REEF
    assert imported(joined([*REEF[:4], "?..#....!."]), others="hole")[4] == "o..#....o."
    assert cli("import", "-", "--others", "no name", input=joined(REEF)).exit_code == 2


@pytest.mark.parametrize("y", [0, 2, 4])
@pytest.mark.parametrize("gap", ["", " "])
def test_a_row_with_a_note_is_named(y, gap):
    lines = joined(REEF, gap).splitlines()
    lines[y] += " north of the lighthouse"
    assert refusal("\n".join(lines)).startswith(f"{y + 1}: '{lines[y][:9]}")


def test_a_comma_that_is_a_glyph():
    text = joined(framed(["-,---", "-,I--", "----I", "-,---", "-,---"], "e"))
    assert imported(text, hole=",") == [".o...", ".o#..", "....#", ".o...", ".o..."]
    assert "',' (4 cells from B1)" in refusal(text)


@pytest.mark.parametrize(
    "start",
    [
        b"\x89PNG\r\n\x1a\n",
        b"\xff\xd8\xff\xe0",
        b"GIF89a",
        b"RIFF\n\0\0\0WEBP",
        b"%PDF-1.7",
        b'<?xml version="1.0"?>\n<svg width="9">',
    ],
)
def test_a_picture_of_any_size(start):
    for data in (start, start + b" " * 2_000_000):
        assert "is a picture" in refusal(data) and "sublang studio" in refusal(data)


@pytest.mark.parametrize(
    "text", ["6\n13\n18\n", "[6,13,18]", "6, 13, 18, 112", '{"maps": [[6, 13], [3, 4, 19, 22]]}']
)
def test_cells_by_one_number_are_not_taken_for_bad_rows(text):
    assert "one number each" in refusal(text)


def test_a_short_row_of_digits_is_still_a_short_row():
    assert "row 2 has 2 cells" in refusal("[[1, 0, 0], [0, 1], [0, 0, 0], [1, 1, 0]]")


@pytest.mark.parametrize("ones", [9, 12])
def test_ones_that_could_be_the_water_are_asked_about(ones):
    def matrix(ones):
        cells = [1] * ones + [0] * (25 - ones)
        return str([cells[start : start + 5] for start in range(0, 25, 5)])

    assert "--water 1 --island 0" in refusal(matrix(ones))
    assert imported(matrix(8))[:2] == ["#####", "###.."]
