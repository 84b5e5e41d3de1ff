"""Maps from the editor Tiled."""

import re
import zlib
from bisect import bisect
from collections.abc import Callable, Collection, Iterator
from itertools import product
from typing import NamedTuple

from sublang.base import limits
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import quote
from sublang.rules.model.geometry import Cell
from sublang.rules.model.scenario import Json
from sublang.tools.importers.refusals import (
    Unimportable,
    require_at_most,
    require_fit,
    size_needed,
    wrong_size,
)
from sublang.tools.importers.sketch import EMPTY, ISLAND, WATER, Options, Size, Sketch, dimensions
from sublang.tools.importers.tables import Area, bounds
from sublang.tools.importers.tiled_files import is_on, parse_tiled, tile_ids
from sublang.tools.importers.vocabulary import CONTESTED, named_marker, named_terrain, symbols_named

ReadBeside = Callable[[str], str | None]

_MOST_TILES = 64 * limits.MAP_SIDE**2
_MOST_TILESETS = 16
# What reading JSON of the wrong shape, or damaged layer data, can raise.
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


class _Layer(NamedTuple):
    name: str
    tiles: dict[Cell, int]


def is_tiled(text: str) -> bool:
    if text.lstrip().startswith("<"):
        return bool(re.search(r"<(map|tileset)\s", text))
    return '"tilewidth"' in text and text.lstrip().startswith("{")


def read_tiled(text: str, options: Options, markers: Collection[str], beside: ReadBeside) -> Sketch:
    try:
        return _read(parse_tiled(text), options, markers, beside)
    except (*_DAMAGE, zlib.error):
        help = say("open it in Tiled and save it again")
        raise Unimportable(say("this Tiled map is damaged or incomplete"), help) from None


def _read(document: Json, options: Options, markers: Collection[str], beside: ReadBeside) -> Sketch:
    if document.get("type", "map") != "map":
        help = say("import the .tmx or .tmj that uses it")
        raise Unimportable(say("this is a tileset, not a map"), help)
    shape = str(document.get("orientation", "orthogonal"))
    if shape not in ("orthogonal", "isometric"):
        raise Unimportable(say("this map is {kind}, and a sea has square cells", kind=quote(shape)))
    if not is_on(document.get("infinite")):
        require_fit((int(document["width"]), int(document["height"])))
    notes: list[Message] = []
    layers = _tile_layers(document, notes)
    area = _extent(document, layers, options.size) if layers or not notes else None
    is_blank = len({gid for layer in layers for gid in layer.tiles.values()}) < 2 and all(
        area and len(layer.tiles) == area.size[0] * area.size[1] for layer in layers
    )
    if not area or (is_blank and notes):
        message = say("this map has no tiles to read ({note})", note=notes[0])
        raise Unimportable(message, say("paint on a tile layer"))
    classes = _classes(document, layers, beside, notes)
    sketch = Sketch(say("a Tiled map"), area.size, {}, notes, is_layered=True)
    stated: dict[str, str | None] = {}
    blank, count = EMPTY, area.size[0] * area.size[1]
    for index, layer in enumerate(layers):
        is_full = len(layer.tiles) == count
        # A layer's name speaks for its tiles, unless the water must be among them.
        kind = _kind(layer.name, markers)
        speaks = kind and (not is_full or (kind == WATER and len(layers) > 1))
        first, *others = {*layer.tiles.values()}
        if is_full and index == 0 and layers[1:] and not (others or speaks or first in classes):
            blank = str(first)  # A backdrop, which counts only where nothing covers it.
            continue
        for cell, gid in layer.tiles.items():
            symbol = classes.get(gid) or (layer.name if speaks else str(gid))
            stated[symbol] = _kind(symbol, markers) or symbol if gid in classes or speaks else None
            at = Cell(cell.x - area.corner.x, cell.y - area.corner.y)
            sketch.cells.setdefault(at, []).append(symbol)
    is_sparse = len(sketch.cells) * 2 < count
    for x, y in product(*map(range, area.size)):
        sketch.cells.setdefault(Cell(x, y), [blank])
    # Where most is painted, what is left may be the islands, unless those are known.
    stated[blank] = WATER if is_sparse or ISLAND in stated.values() else None
    sketch.stated = _settled(stated, is_sparse, options, markers)
    if any(symbol.isdigit() for symbol in stated):
        notes.append(say("a tile without a class goes by its global id"))
    return sketch


def _kind(name: str, markers: Collection[str]) -> str | None:
    known = named_marker(name, markers) or named_terrain(name)
    return known or (name if name.lower() in CONTESTED else None)


def _settled(
    stated: dict[str, str | None],
    is_sparse: bool,
    options: Options,
    markers: Collection[str],
) -> dict[str, str | None]:
    """The meaning that the file gives each symbol, or None where only the user can say.

    A lone tile without a class is the islands if nothing else is. Other classes are markers.
    """
    told = [meaning for value, meaning in options.meanings if symbols_named(value, stated)]
    has_islands = ISLAND in (*stated.values(), *told)
    bare = [symbol for symbol, meaning in stated.items() if not meaning]
    if is_sparse and len(bare) == 1 and not has_islands:
        stated[bare[0]] = ISLAND
        has_islands = True
    known = (WATER, ISLAND, *markers)
    return {s: m if has_islands or m in known else None for s, m in stated.items()}


def _visible(group: Json, document: Json, notes: list[Message]) -> Iterator[Json]:
    for layer in group["layers"]:
        name = quote(str(layer.get("name", "")))
        if not is_on(layer.get("visible", True)):
            notes.append(say("left out: the hidden layer {name}", name=name))
        elif layer.get("objects"):
            if named_terrain(str(layer.get("name", ""))) == ISLAND:
                message = say("the layer {name} holds objects, which are not read", name=name)
                raise Unimportable(message, say("paint on a tile layer"))
            notes.append(say("left out: the objects on the layer {name}", name=name))
        elif layer["type"] in ("group", "tilelayer"):
            for axis, side in (("offsetx", "tilewidth"), ("offsety", "tileheight")):
                if axis in layer and abs(float(layer[axis])) * 2 >= float(document[side]) > 0:
                    message = say("the layer {name} is shown away from where its tiles are stored")
                    raise Unimportable(message.fill(name=name), say("set its offset to 0"))
            yield from _visible(layer, document, notes) if layer["type"] == "group" else [layer]


def _tile_layers(document: Json, notes: list[Message]) -> list[_Layer]:
    """The visible layers that have tiles, from the bottom up."""
    layers, total = [], 0
    for layer in _visible(document, document, notes):
        tiles = {}
        is_chunked = is_on(document.get("infinite"))
        whole = {"width": document.get("width"), "height": document.get("height"), **layer}
        for chunk in layer.get("chunks", []) if is_chunked else [whole]:
            width, height = int(chunk["width"]), int(chunk["height"])
            total += abs(width * height)
            require_at_most(total, _MOST_TILES, say("the layers have more than {limit:,} tiles"))
            if min(width, height) < 0:
                raise ValueError
            left, top = int(chunk.get("x", 0)), int(chunk.get("y", 0))
            for index, gid in enumerate(tile_ids(layer, chunk["data"], width * height)):
                if gid:
                    tiles[Cell(left + index % width, top + index // width)] = gid
        layers += [_Layer(str(layer.get("name", "")), tiles)] if tiles else []
    return layers


def _extent(document: Json, layers: list[_Layer], size: Size | None) -> Area:
    cells = {cell for layer in layers for cell in layer.tiles}
    painted = bounds(cells or [Cell(0, 0)])
    if not is_on(document.get("infinite")):
        area = Area(Cell(0, 0), (int(document["width"]), int(document["height"])))
        if size and size != area.size:
            raise wrong_size(area.size, size)
    elif size:
        area = painted if painted.size == size else Area(Cell(0, 0), size)
    elif len(cells) == painted.size[0] * painted.size[1] and min(painted.size) > 4:
        area = painted  # The water is painted too.
    else:
        raise size_needed(say("this map is infinite, so nothing shows where it ends"), painted.size)
    require_fit(area.size)
    if stray := next((cell for cell in sorted(cells) if not area.holds(cell)), None):
        message = say("the tile at {x}, {y} is off a map of {size} from 0, 0", x=stray.x, y=stray.y)
        help = say("in Tiled, switch Infinite off and give the map its size")
        raise Unimportable(message.fill(size=dimensions(area.size)), help)
    return area


def _classes(
    document: Json, layers: list[_Layer], beside: ReadBeside, notes: list[Message]
) -> dict[int, str]:
    """The class of each tile that has one."""
    tilesets = {int(tileset["firstgid"]): tileset for tileset in document.get("tilesets", [])}
    starts = sorted(tilesets)
    gids = {gid for layer in layers for gid in layer.tiles.values()}
    used = sorted({starts[index - 1] for gid in gids if (index := bisect(starts, gid))})
    require_at_most(len(used), _MOST_TILESETS, say("this map uses more than {limit} tilesets"))
    classes: dict[int, str] = {}
    for first in used:
        tileset = tilesets[first]
        if source := tileset.get("source"):
            shown = quote(str(source))
            if (text := beside(str(source))) is None:
                note = say("the tileset {name} is not there, so its classes are unknown")
                notes.append(note.fill(name=shown))
                continue
            try:
                tileset = parse_tiled(text)
            except Unimportable as error:
                message = say("in the tileset {name}: {fault}", name=shown, fault=error.message)
                raise Unimportable(message) from None
        tiles = tileset.get("tiles", [])
        if isinstance(tiles, dict):  # Before Tiled 1.2.
            tiles = [{"id": number, **tile} for number, tile in tiles.items()]
        # Tiled 1.9 alone wrote 'class'.
        named = {first + int(tile["id"]): tile.get("type") or tile.get("class") for tile in tiles}
        own = {gid: name for gid, name in named.items() if starts[bisect(starts, gid) - 1] == first}
        classes |= {gid: str(name) for gid, name in own.items() if name}
    return classes
