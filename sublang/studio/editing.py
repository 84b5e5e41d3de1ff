"""The page's edits, by kind."""

from collections.abc import Callable

from sublang.diagnostics import fix_of
from sublang.model.geometry import Board
from sublang.model.vocabulary import MODES
from sublang.studio import painting, settings
from sublang.studio.forms import FIELDS
from sublang.studio.requests import Asked
from sublang.studio.source import Declined, Source
from sublang.studio.view import examine


def _paint(source: Source, edit: Asked) -> Source:
    brush = edit.one_of("brush", painting.BRUSHES)
    marker = edit.take("marker", str) if edit.has("marker") else ""
    return painting.paint(source, edit.mode(), brush, edit.cells("cells"), marker)


def _islands(source: Source, edit: Asked) -> Source:
    board = Board(*edit.size("size"))
    board = board._replace(islands=board.bits(edit.cells("cells")))
    return painting.replace_islands(source, edit.mode(), board)


def _resize(source: Source, edit: Asked) -> Source:
    return painting.resize(source, edit.mode(), edit.size("size"), edit.size("sector"))


def _add_map(source: Source, edit: Asked) -> Source:
    return painting.add_map(source, edit.one_of("mode", MODES))


def _set(source: Source, edit: Asked) -> Source:
    block = edit.one_of("block", FIELDS)
    subject = settings.Subject(block, edit.take("name", str))
    name = edit.one_of("parameter", [row.name for row in FIELDS[block]])
    words = edit.each("words", str) if edit.has("words") else None
    return settings.set_value(source, subject, name, edit.mode(), words)


def _create(source: Source, edit: Asked) -> Source:
    like = edit.take("like", str) if edit.has("like") else None
    return settings.create(source, edit.take("title", str), like)


def _fix(source: Source, edit: Asked) -> Source:
    wanted = source.path, edit.take("check", str), edit.take("title", str), edit.take("line", int)
    for found in examine(source.path, source.text).diagnostics:
        fix = fix_of(found)
        if fix and (found.path, found.check, fix.title, found.line) == wanted:
            return source.edited(fix.edits)
    raise Declined("out-of-date")


_KINDS: dict[str, Callable[[Source, Asked], Source]] = {
    "paint": _paint,
    "islands": _islands,
    "resize": _resize,
    "add-map": _add_map,
    "set": _set,
    "create": _create,
    "fix": _fix,
}


def apply(source: Source, edit: Asked) -> Source:
    return _KINDS[edit.one_of("kind", _KINDS)](source, edit)
