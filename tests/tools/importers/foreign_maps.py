"""Maps as other tools write them, and the way back from an import to rows of glyphs."""

import base64
import gzip
import io
import json
import random
import struct
import zlib

import openpyxl
import pytest
from hypothesis import strategies as st
from openpyxl.styles import PatternFill
from openpyxl.utils import get_column_letter

from sublang.tools.commands.importing import import_map
from sublang.tools.importers.refusals import Unimportable
from sublang.tools.importers.sketch import Options

REEF = ["..#.......", ".......#..", ".#........", "......##..", "...#......"]


@st.composite
def seas(draw, least=4):
    """Rows of . and #, with at least one island and at most two fifths of them."""
    sides = st.one_of(st.integers(least, 20), st.sampled_from([10, 15, 27, 64]))
    width, height = draw(sides), draw(sides)
    chance = random.Random(draw(st.integers(0, 10**6)))
    count = max(1, int(width * height * draw(st.sampled_from([0.01, 0.08, 0.2, 0.4]))))
    islands = set(chance.sample(range(width * height), count))
    return ["".join(".#"[y * width + x in islands] for x in range(width)) for y in range(height)]


def size_of(rows):
    return len(rows[0]), len(rows)


def islands_of(rows):
    return [(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph == "#"]


def cells_of(rows, water, island):
    return [[island if glyph == "#" else water for glyph in row] for row in rows]


def named_if_dense(rows, island):
    """The flag that a 1 or a true needs where it covers more than a third of the map."""
    is_dense = len(islands_of(rows)) * 3 > len(rows) * len(rows[0])
    name = str(island).removesuffix(".0").lower()
    return {"island": name} if is_dense and name in ("1", "true") else {}


def letters(count):
    return [get_column_letter(x + 1) for x in range(count)]


def labelled(cells):
    return [["", *letters(len(cells[0]))], *([y, *row] for y, row in enumerate(cells, 1))]


def joined(cells, gap=""):
    return "".join(gap.join(map(str, row)) + "\n" for row in cells)


def framed(cells, glyph):
    edge = [glyph] * (len(cells[0]) + 2)
    return [edge, *([glyph, *row, glyph] for row in cells), edge]


def source_of(data, folder="", **flags):
    """Flags other than the options' own fields are meanings: island='-', hole='O'."""
    known = {name: flags.pop(name) for name in Options._fields if name in flags}
    options = Options(tuple((value, meaning) for meaning, value in flags.items()), **known)
    data = data.encode() if isinstance(data, str) else data
    return import_map(data, "demo", options, str(folder)).source


def grid_of(source):
    lines = source.split("grid {\n")[1].split("  }")[0].splitlines()[1:]
    return ["".join(line.split()[1:]) for line in lines]


def imported(data, **flags):
    return grid_of(source_of(data, **flags))


def refusal(data, **flags):
    with pytest.raises(Unimportable) as caught:
        source_of(data, **flags)
    return f"{caught.value.line}: {caught.value.message}; {caught.value.help}; {caught.value.notes}"


def workbook(*sheets, edit=None):
    """Each sheet is rows of values, in which an openpyxl Color fills its cell instead."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for cells in sheets:
        sheet = book.create_sheet()
        for y, row in enumerate(cells, 1):
            for x, value in enumerate(row, 1):
                if isinstance(value, openpyxl.styles.Color):
                    sheet.cell(y, x).fill = PatternFill("solid", fgColor=value)
                elif value != "":
                    sheet.cell(y, x, value)
        if edit:
            edit(sheet)
    book.save(file := io.BytesIO())
    return file.getvalue()


def packed_tiles(gids, compression):
    squeeze = {"": bytes, "zlib": zlib.compress, "gzip": lambda raw: gzip.compress(raw, mtime=0)}
    return base64.b64encode(squeeze[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


def tile_layer(cells, compression=None, **fields):
    gids = [gid for row in cells for gid in row]
    layer = {"type": "tilelayer", "name": "Tile Layer 1", "x": 0, "y": 0, "data": gids}
    layer |= dict(zip(("width", "height"), size_of(cells), strict=True))
    if compression is not None:
        data = packed_tiles(gids, compression)
        layer |= {"encoding": "base64", "compression": compression, "data": data}
    return layer | fields


def tmj(size, *layers, classes=(), **fields):
    tiles = [{"id": number, "type": name} for number, name in enumerate(classes)]
    document = {"type": "map", "orientation": "orthogonal", "width": size[0], "height": size[1]}
    document |= {"tilewidth": 32, "tileheight": 32, "layers": layers}
    return json.dumps(document | {"tilesets": [{"firstgid": 1, "tiles": tiles}]} | fields)


def tmx(cells, notation="csv", tileset='<tileset firstgid="1" name="sea"/>'):
    gids = [gid for row in cells for gid in row]
    if notation == "csv":
        data = '<data encoding="csv">\n' + ",\n".join(",".join(map(str, row)) for row in cells)
    elif notation == "xml":
        data = "<data>" + "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids)
    else:
        data = f'<data encoding="base64" compression="{notation}">\n {packed_tiles(gids, notation)}'
    size = 'width="{}" height="{}"'.format(*size_of(cells))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16" infinite="0">\n'
        f'{tileset}\n<group name="all"><layer name="Tiles" {size}>{data}\n</data></layer></group>\n'
        "</map>\n"
    )
