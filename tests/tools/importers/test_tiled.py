import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tools.importers.foreign_maps import (
    REEF,
    cells_of,
    imported,
    refusal,
    seas,
    size_of,
    source_of,
    tile_layer,
    tmj,
    tmx,
)

SIZE = size_of(REEF)
FLIPS = st.integers(0, 15).map(lambda bits: bits << 28)


@settings(max_examples=30)
@given(seas(least=2), st.sampled_from([None, "", "zlib", "gzip"]), FLIPS)
def test_tmj(rows, compression, flips):
    layer = tile_layer(cells_of(rows, 0, 3 | flips), compression)
    assert imported(tmj(size_of(rows), layer)) == rows


@settings(max_examples=30)
@given(seas(least=2), st.sampled_from(["csv", "xml", "", "zlib", "gzip"]), FLIPS)
def test_tmx(rows, notation, flips):
    assert imported(tmx(cells_of(rows, 0, 1 | flips), notation)) == rows


def test_classes_name_water_islands_and_markers():
    cells = cells_of(REEF, 1, 2)
    cells[0][:2] = 3, 4
    text = tmj(SIZE, tile_layer(cells), classes=["Water", "Island", "hole", "Old Wreck"])
    assert imported(text) == ["ol#.......", *REEF[1:]]
    assert 'marker old-wreck {\n  glyph "l"\n}' in source_of(text)


def test_tiles_that_nothing_explains_are_asked_about():
    painted = tmj(SIZE, tile_layer(cells_of(REEF, 1, 12), name="Islands"))
    assert "--island 12" in refusal(painted)
    assert imported(painted, island="12") == REEF
    assert "'palm'" in refusal(tmj(SIZE, tile_layer(cells_of(REEF, 0, 1)), classes=["palm"]))
    cells = cells_of(REEF, 0, 1)
    cells[0][0] = 2
    assert "'2' (A1)" in refusal(tmj(SIZE, tile_layer(cells), classes=["island"]))


def test_layers_in_groups_over_a_backdrop():
    corner = cells_of(["#" + "." * 9, *["." * 10] * 4], 0, 7)
    inner = {"type": "group", "layers": [tile_layer(cells_of(REEF, 0, 2))]}
    hidden = {"type": "group", "visible": False, "layers": [tile_layer(cells_of(REEF, 2, 0))]}
    layers = [tile_layer(cells_of(REEF, 1, 1)), {"type": "group", "layers": [inner, hidden]}]
    layers += [tile_layer(corner, name="Holes"), tile_layer(corner, name="archer")]
    source = source_of(tmj(SIZE, *layers))
    assert imported(tmj(SIZE, *layers)) == ["o.#.......", *REEF[1:]]
    assert "  mark archer A1\n" in source


@pytest.mark.parametrize(
    ("name", "tileset"),
    [
        ("sea.tsx", '<tileset><tile id="0" type="water"/><tile id="1" class="island"/></tileset>'),
        ("sea.tsj", json.dumps({"tiles": [{"id": 0, "class": "sea"}, {"id": 1, "type": "land"}]})),
        ("sea.json", json.dumps({"tiles": {"0": {"type": "water"}, "1": {"type": "island"}}})),
    ],
)
def test_a_tileset_in_its_own_file(name, tileset, tmp_path):
    text = tmx(cells_of(REEF, 5, 6), tileset=f'<tileset firstgid="5" source="{name}"/>')
    assert f"'{name}' is not there" in refusal(text, folder=tmp_path)
    (tmp_path / name).write_text(tileset)
    assert imported(text, folder=tmp_path) == REEF


def test_an_infinite_map():
    def halves(water, left):
        cells = cells_of(REEF, water, 2)
        chunks = [tile_layer([row[x : x + 5] for row in cells], x=left + x) for x in (0, 5)]
        layer = {"type": "tilelayer", "chunks": chunks}
        return tmj((30, 20), layer, infinite=True, classes=["water", "island"])

    assert "--size" in refusal(halves(0, 0))
    assert imported(halves(0, 0), size=SIZE) == imported(halves(1, -16)) == REEF
    assert "switch Infinite off" in refusal(halves(0, -16), size=SIZE)


@pytest.mark.parametrize(
    ("layer", "fields", "cause"),
    [
        ({"compression": "zstd", "data": "AAAA"}, {}, "Tile Layer Format"),
        ({"data": [1, 0]}, {}, "does not hold the 50 tiles"),
        ({"offsetx": 32}, {}, "offset"),
        ({"visible": False}, {}, "hidden layer"),
        ({}, {"orientation": "hexagonal"}, "square cells"),
        ({}, {"type": "tileset"}, "a tileset, not a map"),
    ],
)
def test_what_cannot_be_read_is_named(layer, fields, cause):
    assert cause in refusal(tmj(SIZE, tile_layer(cells_of(REEF, 0, 1)) | layer, **fields))
