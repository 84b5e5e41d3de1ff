"""Many files in one run: each mistake once, and what only a whole pack can show."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any, NamedTuple

from sublang.base.diagnostics import Diagnostic, Location, Related, declare
from sublang.base.text.messages import say
from sublang.base.text.phrases import nearest, quote, rationed_guesses
from sublang.compiler.checks.packs import DUPLICATE_SCENARIO_ID, EMPTY_PACK
from sublang.compiler.language.builtin import builtin_layer, builtin_names
from sublang.compiler.language.layer import Layer
from sublang.compiler.project.packs import is_pack_file
from sublang.compiler.project.pipeline import Examined, Project
from sublang.compiler.project.severities import Judge, capped
from sublang.compiler.project.workers import map_files
from sublang.compiler.resolve.origins import UNKNOWN_SYSTEM
from sublang.compiler.resolve.pack import Pack
from sublang.compiler.syntax.lines import Line, read_line

UNKNOWN_SCENARIO = declare(
    "unknown-scenario",
    "warning",
    say("A pack's 'order' names a scenario that is not in the pack."),
    why=say("The scenario that was meant would be sorted among the rest."),
    bad="pack demos\norder lagon",
    good="pack demos\norder lagoon",
    beside={"lagoon.sonar": "scenario lagoon\nmap { size 10x10 }\n"},
)

Header = tuple[str, Location]  # A scenario's id, and where it stands.


class Outcome(NamedTuple):
    """The findings and products kept of one checked file, so that a large run stays small."""

    diagnostics: list[Diagnostic]
    header: Header | None
    product: Any


class Batch(NamedTuple):
    diagnostics: list[Diagnostic]  # In order, and capped for each file.
    products: list[Any]  # What `produce` gave, less any None.


def discover(project: Project, paths: Iterable[str], *, force_exclude: bool = False) -> list[str]:
    """The files that some paths stand for, each once. A pack's file stands for itself alone."""
    files: list[str] = []
    for path in paths:
        files += project.packs.files_in(path) if project.packs.is_folder(path) else [path]
    if force_exclude:
        files = [path for path in files if not project.packs.is_excluded(path)]
    return list({_path_key(path): path for path in files}.values())


def with_members(project: Project, files: Sequence[str]) -> list[str]:
    """The files, followed by the members of each pack whose file is among them."""
    folders = [os.path.dirname(path) or os.curdir for path in files if is_pack_file(path)]
    named = set(map(_path_key, files)) if folders else ()
    members = (path for folder in folders for path in project.packs.members(folder))
    return [*files, *(path for path in members if _path_key(path) not in named)]


def examine_all(
    project: Project,
    files: Sequence[str],
    *,
    produce: Callable[[Examined], Any] = lambda _: None,
    parallel: bool = False,
    advance: Callable[[], None] = lambda: None,
    one_namespace: bool = False,
    named: Sequence[str] = (),
) -> Batch:
    """Checks files. With `one_namespace` their ids must differ even if they are in no pack.

    `named` are the paths that the files were found by: a folder among them could be compiled.
    """

    def task(path: str) -> Outcome:
        examined = project.examine(path)
        layer = examined.layer
        named = layer and layer.header and examined.is_scenario and layer.header.word == layer.id
        header = (layer.id, layer.header.location) if layer and layer.header and named else None
        return Outcome(examined.diagnostics, header, produce(examined))

    found: dict[object, Diagnostic] = {}

    def collect(diagnostics: Iterable[Diagnostic]) -> None:
        for each in diagnostics:
            file = project.loader.identity(each.path)
            found.setdefault((each.check, file, each.line, each.column), each)

    headers, products = {}, []
    with closing(map_files(task, files, parallel=parallel)) as outcomes:
        for path, outcome in zip(files, outcomes, strict=True):
            collect(outcome.diagnostics)
            headers[path] = outcome.header
            products += [] if outcome.product is None else [outcome.product]
            advance()
    with rationed_guesses():
        collect(_across_packs(project, headers, None if one_namespace else named))
    collect(project.packs.unreadable)
    return Batch(capped(found.values()), products)


def _across_packs(
    project: Project, headers: dict[str, Header | None], named: Sequence[str] | None
) -> Iterator[Diagnostic]:
    by_pack: dict[Layer | None, list[str]] = {}
    for path in headers:
        pack = project.packs.governing(path)
        by_pack.setdefault(pack.layer if pack else None, []).append(path)
    for layer, paths in by_pack.items():
        checked = list(filter(None, map(headers.get, paths)))
        if layer is None:
            yield from (
                _duplicate_ids(checked, [])
                if named is None
                else _loose_duplicate_ids(checked, named)
            )
            continue
        members = project.packs.members(os.path.dirname(layer.path))
        seen = set(map(_path_key, paths))
        others = [path for path in members if _path_key(path) not in seen]
        unchecked = [header for path in others if (header := _header_of(project, path))]
        yield from _duplicate_ids(checked, unchecked)
        if any(map(is_pack_file, paths)):
            pack = project.packs.at(layer.path)
            ids = [name for name, _ in (*checked, *unchecked)]
            found = list(_unknown_names(project, pack, ids, members))
            if not ids and layer.header and layer.kind == "pack":
                found += _empty_pack(project, layer.header.location, members)
            yield from Judge([layer], pack.levels).sift(found)


def _loose_duplicate_ids(checked: list[Header], named: Sequence[str]) -> Iterator[Diagnostic]:
    """Warnings for an id that two files in no pack share: no error, as each compiles alone."""
    folders = sorted(os.path.join(os.path.abspath(p), "") for p in named if os.path.isdir(p))
    groups: dict[str, list[Header]] = {}
    uses = Counter(name for name, _ in checked)
    for header in (each for each in checked if uses[each[0]] > 1):
        home = os.path.join(os.path.dirname(os.path.abspath(header[1].path)), "")
        groups.setdefault(next(filter(home.startswith, folders), home), []).append(header)
    help = say("give one of them an id of its own, or the folder cannot be compiled as a whole")
    for group in groups.values():
        yield from (replace(d, severity="warning", help=help) for d in _duplicate_ids(group, []))


def _empty_pack(project: Project, header: Location, members: list[str]) -> Iterator[Diagnostic]:
    """A finding for a pack with no scenario. One whose first line is broken still counts."""
    if all(project.loader.layer(path).kind != "scenario" for path in members):
        help = say("put a scenario's file in this folder, or see to 'exclude'")
        yield EMPTY_PACK.at(header, say("this pack has no scenario"), help)


def _header_of(project: Project, path: str) -> Header | None:
    """The id of a file that is not being checked, from its first statement alone."""
    for number, text in enumerate(project.loader.lines(path), 1):
        line = read_line(text)
        if isinstance(line, Line) and (phrase := line.phrase):
            if phrase.keyword.word != "scenario" or not phrase.values:
                return None
            name = phrase.values[0]
            return name.word, Location(path, number, name.column, number, name.end_column)
    return None


def _duplicate_ids(checked: list[Header], unchecked: list[Header]) -> Iterator[Diagnostic]:
    first = dict(unchecked)
    for name, location in checked:
        if (other := first.setdefault(name, location)) is not location:
            message = say("another scenario here also has the id {name}", name=quote(name))
            help = say("give one of them an id of its own")
            related = [Related(say("the other one"), other)]
            yield DUPLICATE_SCENARIO_ID.at(location, message, help, related=related)


def _system_names(layers: Iterable[Layer]) -> tuple[str, ...]:
    blocks = (b for layer in layers for key, b in layer.scopes[None].items() if key[0] == "define")
    return tuple(name for block in blocks for name in (block.opener.word, *block.values("alias")))


def _unknown_names(
    project: Project, pack: Pack, ids: list[str], members: list[str]
) -> Iterator[Diagnostic]:
    order, ban = pack.layer.setting("order"), pack.layer.setting("ban")
    known, choices = set(ids), tuple(ids[:500])
    for place in order.items if order else ():
        if place.word not in known:
            message = say("this pack has no scenario with the id {name}", name=quote(place.word))
            yield UNKNOWN_SCENARIO.unknown(place.location, message, place.word, choices)
    if not ban:
        return
    # A pack may ban what nobody has invented yet, so only a near miss is taken for a slip.
    builtin = _system_names(map(builtin_layer, builtin_names()))
    slips = [p for p in ban.items if p.word not in builtin and nearest(p.word, builtin)]
    invented = set(_system_names(map(project.loader.layer, members)) if slips else ())
    for place in slips:
        if place.word not in invented:
            message = say("there is no system called {name}", name=quote(place.word))
            yield UNKNOWN_SYSTEM.unknown(place.location, message, place.word, builtin)


def _path_key(path: str) -> str:
    """A key that all spellings of one path share, in any case on Windows. A link differs."""
    return os.path.normcase(os.path.abspath(path))
