"""Another tool's file to a scenario's source, with an account of how it was read."""

import os
from functools import partial
from typing import NamedTuple

from sublang.base.diagnostics import SublangError
from sublang.base.text.messages import Message, joined, say, say_count
from sublang.compiler.project.loader import Loader
from sublang.tools.commands.naming import id_for, title_for
from sublang.tools.commands.reference import builtin_markers
from sublang.tools.importers.formats import find_maps
from sublang.tools.importers.meanings import count_symbols, describe, interpret
from sublang.tools.importers.refusals import Unimportable
from sublang.tools.importers.sketch import ISLAND, WATER, Options, Sketch, dimensions
from sublang.tools.importers.source import write_source
from sublang.tools.importers.tiled import ReadBeside

_TILESET_SUFFIXES = (".tsx", ".tsj", ".json", ".xml")
_MOST_SYMBOLS_TOLD = 12


class Imported(NamedTuple):
    source: str
    reading: Message  # Such as 'a text grid of 15x10 cells'.
    details: list[Message]


def import_map(data: bytes, name: str, options: Options, folder: str | ReadBeside = "") -> Imported:
    """Another tool's map as a scenario's source. Raises Unimportable.

    `name` gives the id, and tilesets are looked for from `folder`.
    """
    markers = builtin_markers()
    beside = tilesets_in(folder, Loader()) if isinstance(folder, str) else folder
    sketch = find_maps(data, markers, beside).read(options)
    try:
        meanings = interpret(sketch, options, markers)
    except Unimportable as doubt:
        doubt.notes = [say("note: {note}", note=note) for note in sketch.notes]
        raise
    meanings = {symbol: id_for(meaning, "marker") for symbol, meaning in meanings.items()}
    source = write_source(id_for(name), title_for(sketch.title or name), sketch, meanings, markers)
    reading = joined([sketch.form, dimensions(sketch.size)], ", ")
    return Imported(source, reading, [*_legend(sketch, meanings), *sketch.notes])


def _legend(sketch: Sketch, meanings: dict[str, str]) -> list[Message]:
    counts = count_symbols(sketch)
    words = {WATER: say("water"), ISLAND: say("island")}
    lines = []
    for symbol, meaning in meanings.items():
        n = counts[symbol]
        line = say_count("{kind}: {n:,} cell", "{kind}: {n:,} cells", n)
        if symbol not in (meaning, meaning + "s"):
            line = say_count(
                "{kind}: {n:,} cell, from {symbol}", "{kind}: {n:,} cells, from {symbol}", n
            )
        kind = words.get(meaning) or say("marker {name}", name=meaning)
        lines.append(line.fill(kind=kind, symbol=describe(symbol)))
    if untold := lines[_MOST_SYMBOLS_TOLD:]:
        lines[_MOST_SYMBOLS_TOLD:] = [say_count("and {n} more", "and {n} more", len(untold))]
    return lines + [say("there is no island in it")] * (ISLAND not in meanings.values())


def tilesets_in(folder: str, loader: Loader) -> ReadBeside:
    return partial(_tileset, folder, loader)


def _tileset(folder: str, loader: Loader, source: str) -> str | None:
    # On Windows, a path that starts with two slashes would call another computer.
    if not source.lower().endswith(_TILESET_SUFFIXES) or source[:2].strip("/\\") == "":
        return None
    try:
        return loader.read(os.path.join(folder, source)).text
    except SublangError:
        return None
