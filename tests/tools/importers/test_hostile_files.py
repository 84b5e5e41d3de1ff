"""No bytes make an importer raise anything but its refusal, and limits hold when unpacked."""

import base64
import io
import json
import re
import tracemalloc
import zipfile
import zlib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import Color
from support import check_names
from tools.importers.foreign_maps import (
    REEF,
    cells_of,
    framed,
    imported,
    islands_of,
    joined,
    labelled,
    refusal,
    source_of,
    tile_layer,
    tmj,
    tmx,
    workbook,
)

from sublang.tools.importers.refusals import Unimportable

TILES = cells_of(REEF, 0, 1)
BOOK = workbook(labelled(cells_of(REEF, "", Color(theme=9))))
SHEET = "xl/worksheets/sheet1.xml"
SAMPLES = {
    "grid": "Reef\n10 5\n" + joined(REEF) + "\n" + joined(labelled(cells_of(REEF, " ", "X")), " "),
    "frame": joined(framed(cells_of(REEF, " ", "I"), "|")),
    "csv": "Reef;;\n" + joined(labelled(cells_of(REEF, "", "X")), ";"),
    "bare csv": "Reef\n" + joined(cells_of(REEF, "", "1"), ","),
    "code": f"W = 10\nsea = {TILES}\nholes = [(0, 0), (1, 1)]",
    "records": json.dumps({"size": "10x5", "a": [{"x": x, "y": y} for x, y in islands_of(REEF)]}),
    "cells": "size 10x5\nislands: A1 B2..C3\nholes:\nx,y\n3,0\n4,4",
    "tmj": tmj((10, 5), tile_layer(TILES, "zlib"), tile_layer(TILES), classes=["island", "reef"]),
    "tmx": tmx(TILES, "gzip", '<tileset firstgid="1"><tile id="0" type="land"/></tileset>'),
}
PIECES = [
    *"\n\n\t ,;|\"'[]{}()<>=:-+#.0129AxX²٣\0",
    "9" * 5000,
    "1e999",
    "-1",
    "null",
    "\\ud800",
    "",
]
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(PIECES)), max_size=4
)
FLAGS = st.fixed_dictionaries(
    {},
    optional={
        "size": st.sampled_from([(10, 5), (1, 1), (5, 10), (64, 64)]),
        "order": st.sampled_from(["xy", "row-col"]),
        "base": st.sampled_from([0, 1]),
        "map": st.integers(1, 2),
        "island": st.sampled_from(["X", "", "1,2", " "]),
        "wreck": st.sampled_from(["A", "2", ","]),
    },
)
JSON = st.recursive(
    st.sampled_from(
        [None, True, -1, 0, 1, 2, 10**30, 1e300, 0.5, "", "A1", "..#", "\ud800", "a\nb"]
    ),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["x", "y", "islands", "width", "size", "name"]), inner)
    ),
    max_leaves=12,
)
# All that may be wrong with a result is the map itself.
ABOUT_THE_MAP = {
    *("no-legal-move", "disconnected-water", "sector-without-water", "island-density"),
    *("marker-without-effect", "marker-on-island", "unused-definition"),
}


def attempt(data, **flags):
    with suppress(Unimportable):
        assert set(check_names(source_of(data, **flags))) <= ABOUT_THE_MAP


def mutated(data, edits):
    for place, length, piece in edits:
        at = int(place * len(data))
        data = data[:at] + piece.encode() + data[at + length :]
    return data


def repacked(name, change):
    with (
        zipfile.ZipFile(io.BytesIO(BOOK)) as source,
        zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for part in source.namelist():
            target.writestr(part, change(source.read(part)) if part == name else source.read(part))
    return file.getvalue()


@settings(max_examples=300)
@given(
    st.binary() | st.text().map(str.encode) | st.lists(st.sampled_from(PIECES)).map("".join), FLAGS
)
def test_any_bytes(data, flags):
    attempt(data, **flags)


@pytest.mark.parametrize("form", SAMPLES)
@settings(max_examples=80)
@given(EDITS, FLAGS)
def test_mutated_text(form, edits, flags):
    attempt(mutated(SAMPLES[form].encode(), edits), **flags)


@settings(max_examples=150)
@given(JSON, FLAGS)
def test_any_json(value, flags):
    attempt(json.dumps(value), **flags)


@settings(max_examples=150)
@given(st.data(), JSON)
def test_a_tiled_map_with_any_value_in_any_field(data, value):
    document = json.loads(SAMPLES["tmj"])
    tileset = document["tilesets"][0]
    record = data.draw(
        st.sampled_from([document, *document["layers"], tileset, tileset["tiles"][0]])
    )
    record[data.draw(st.sampled_from([*record, "source", "infinite", "offsetx", "objects"]))] = (
        value
    )
    attempt(json.dumps(document))


@settings(max_examples=100)
@given(st.sampled_from([None, SHEET, SHEET, "xl/styles.xml", "xl/workbook.xml"]), EDITS)
def test_a_mutated_workbook(part, edits):
    attempt(repacked(part, lambda xml: mutated(xml, edits)) if part else mutated(BOOK, edits))


def peak_megabytes(job):
    tracemalloc.start()
    try:
        return job(), tracemalloc.get_traced_memory()[1] >> 20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("lies", [False, True])
def test_a_zip_bomb(lies):
    bomb = repacked(SHEET, lambda xml: xml + b" " * 60_000_000)
    if lies:
        size = zipfile.ZipFile(io.BytesIO(bomb)).getinfo(SHEET).file_size
        bomb = bomb.replace(size.to_bytes(4, "little"), (900).to_bytes(4, "little"))
    message, peak = peak_megabytes(lambda: refusal(bomb))
    assert ("damaged" if lies else "unpacks to more than 4 MiB") in message
    assert peak < 30


@pytest.mark.parametrize(("compression", "window"), [("zlib", 15), ("gzip", 31)])
def test_a_layer_bomb(compression, window):
    bomb = base64.b64encode(zlib.compress(bytes(60_000_000), 1, window)).decode()
    for fields, cause in (({}, "does not hold"), ({"width": 10**6}, "more than 262,144 tiles")):
        text = tmj((10, 5), tile_layer(TILES, compression, data=bomb, **fields))
        message, peak = peak_megabytes(lambda text=text: refusal(text))
        assert cause in message and peak < 10


def test_a_sheet_is_as_large_as_its_cells_not_as_it_claims():
    claim = repacked(SHEET, lambda xml: re.sub(rb'ref="A1:\w+"', b'ref="A1:XFD1048576"', xml))
    assert imported(claim, island="F79646") == REEF
    merge = b'</sheetData><mergeCells><mergeCell ref="A9:XFD1048576"/></mergeCells>'
    assert "more than 50,000" in refusal(
        repacked(SHEET, lambda x: x.replace(b"</sheetData>", merge))
    )
    far = workbook([["X"]], edit=lambda sheet: sheet.cell(1_048_576, 16_384, "X"))
    assert "XFD1048576 lies outside" in refusal(far, size=(10, 10))


def test_xml_entities_are_never_read():
    doctype = '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>'
    assert "entities" in refusal(tmx(TILES).replace("<map", doctype + "<map"))
    assert "entities" in refusal(repacked(SHEET, lambda xml: doctype.encode() + xml))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (joined(["." * 65] * 3), "65x3; the largest is 64x64"),
        (json.dumps([[0, 0, 1]] * 65), "3x65; the largest is 64x64"),
        (tmj((10**9, 10**9)), "the largest is 64x64"),
        ("[" * 5000, "nested more than 32 deep"),
        ("A1..BL64 " * 20, "more than 50,000 cells"),
        (".#\n" * 400_000, "larger than 1 MiB"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "this is a picture"),
        (b"\x7fELF\2\1\1\0\0\0\0\0\0\0\3", "not a plain text file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "save it as .xlsx"),
        ("", "no map"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_limits_and_strangers(data, cause):
    assert cause in refusal(data)
