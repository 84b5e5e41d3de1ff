import os
import re
from collections.abc import Sequence
from typing import Any

import click

from sublang.apps.cli.console import (
    PATH,
    STDIN_NAME,
    Refusal,
    file_in,
    protect_inputs,
    require_absent,
    require_outputs,
    tell,
    write_result,
)
from sublang.apps.cli.extras import needing_extra
from sublang.apps.cli.project_input import show_diagnostics
from sublang.base import limits
from sublang.base.diagnostics import has_errors
from sublang.base.text.messages import joined, say
from sublang.base.text.phrases import cause_of, printable, quote


def _parse_size(
    ctx: click.Context, param: click.Parameter, value: str | None
) -> tuple[int, int] | None:
    if value is None:
        return None
    match = re.fullmatch(r"([0-9]{1,2}) ?[xX×] ?([0-9]{1,2})", value.strip())
    if not match or not all(1 <= int(side) <= limits.MAP_SIDE for side in match.groups()):
        message = say("write columns by rows, as in 15x10, each up to {limit}")
        raise click.BadParameter(message.fill(limit=limits.MAP_SIDE))
    return int(match[1]), int(match[2])


def _parse_marker_name(_: click.Context, __: click.Parameter, value: str | None) -> str | None:
    from sublang.tools.commands.naming import id_for

    if value is not None and value.lower() != (valid := id_for(value, "marker")):
        message = say("{name} cannot name a marker; '{valid}' can", name=quote(value.lower()))
        raise click.BadParameter(message.fill(valid=valid))
    return value and value.lower()


def _parse_markers(
    ctx: click.Context, param: click.Parameter, values: Sequence[str]
) -> list[tuple[str, str | None]]:
    pairs = [value.rpartition("=")[::2] for value in values]
    if not all(map(all, pairs)):
        raise click.BadParameter(say("write the symbol, then = and a name, as in O=hole"))
    return [(symbols, _parse_marker_name(ctx, param, name)) for symbols, name in pairs]


@click.command("import")
@click.argument("file", type=PATH)
@click.option("-o", "--output", "out", type=PATH, metavar="OUT", help="The .sonar file to write.")
@click.option("--island", multiple=True, metavar="CHARS", help="The symbols that are islands.")
@click.option("--water", multiple=True, metavar="CHARS", help="The symbols that are water.")
@click.option(
    "--marker",
    multiple=True,
    metavar="O=hole",
    callback=_parse_markers,
    help="A symbol for a marker.",
)
@click.option(
    "--others",
    metavar="MEANING",
    callback=_parse_marker_name,
    help="What every other symbol is: water, island or a marker's name.",
)
@click.option("--size", metavar="WxH", callback=_parse_size, help="The map's columns and rows.")
@click.option(
    "--order", type=click.Choice(["xy", "row-col"]), help="Which number of a pair comes first."
)
@click.option("--base", type=click.Choice([0, 1]), help="The number of the first row and column.")
@click.option("--map", type=click.IntRange(1), metavar="N", help="Which of several maps, from 1.")
@click.option("--force", is_flag=True, help="Replace OUT if it exists.")
def command(file: str, out: str | None, force: bool, **hints: Any) -> None:
    """Turn another tool's map into a scenario.

    FILE is a text grid, JSON or a list from source code, a list of cells, CSV, an .xlsx workbook
    or a Tiled map. Where it can be read in two ways, the error names the flag that settles it.
    A symbol is a glyph, a word, a fill colour such as 00B050, or a tile's class or id.
    """
    from sublang.compiler.project.loader import Loader
    from sublang.compiler.project.pipeline import Project
    from sublang.compiler.project.severities import capped
    from sublang.rules.model.vocabulary import SUFFIX
    from sublang.tools.commands.importing import import_map, tilesets_in
    from sublang.tools.importers.refusals import Unimportable
    from sublang.tools.importers.sketch import ISLAND, WATER, Options

    out = None if out == "-" else out
    name = "imported" if file == "-" else _stem(file) + (f"-{hints['map']}" if hints["map"] else "")
    out = out and file_in(out, name + SUFFIX)
    data = _read(file)
    loader = Loader()
    protect_inputs([] if file == "-" else [file])
    protect_inputs(loader.opened)
    require_outputs(out)
    if out and not force:
        require_absent(out)
    tilesets = tilesets_in(os.path.dirname(file), loader)
    islands = ((symbols, ISLAND) for symbols in hints.pop("island"))
    waters = ((symbols, WATER) for symbols in hints.pop("water"))
    options = Options((*islands, *waters, *hints.pop("marker")), **hints)
    shown = STDIN_NAME if file == "-" else printable(file)
    try:
        with needing_extra("xlsx", say("reading a workbook")):
            imported = import_map(data, _stem(out) if out else name, options, tilesets)
    except Unimportable as refusal:
        tell(say("error: {message}", message=refusal.message))
        tell(joined(filter(None, [shown, refusal.line]), ":"), margin="  --> ")
        if refusal.help:
            tell(say("help: {advice}", advice=refusal.help), margin="   = ")
        for note in refusal.notes:
            tell(note, margin="   = ")
        raise click.exceptions.Exit(1) from None
    write_result(imported.source.encode(), out, replace=force)
    tell(say("Read {path} as {form}.", path=shown, form=imported.reading))
    for detail in imported.details:
        tell(detail, margin="  ")
    path = out or "<stdout>"
    project = Project({path: imported.source})
    is_in_place = path.endswith(SUFFIX)
    examined = project.examine(path) if is_in_place else project.examine_alone(path)
    show_diagnostics(project, capped(examined.diagnostics))
    if out:
        tell(say("Wrote {path}.", path=out))
    if has_errors(examined.diagnostics):
        raise click.exceptions.Exit(1)


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def _read(file: str) -> bytes:
    from sublang.tools.importers.formats import WORKBOOK_BYTES

    try:
        with click.open_file(file, "rb") as source:
            data: bytes = source.read(WORKBOOK_BYTES + 1)
    except OSError as error:
        message = say("cannot read {path}: {reason}", path=file, reason=cause_of(error))
        raise Refusal(message) from None
    return data
