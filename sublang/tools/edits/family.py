"""The files that build on the one being edited. An edit is declined if it would harm them."""

import os
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from sublang.base.diagnostics import SublangError
from sublang.base.text.messages import listing
from sublang.compiler.project.loader import Loader
from sublang.compiler.project.packs import is_foreign
from sublang.compiler.project.pipeline import Examined, Project
from sublang.compiler.syntax.tree import walk
from sublang.rules.model.vocabulary import SUFFIX
from sublang.tools.edits.fixes import FAILING_EXAMPLE
from sublang.tools.edits.source import Declined, Source

_MOST_NAMES_SEEN = 2000  # A scenario may lie in a home folder, and each stroke searches again.


def spare_dependants(before: Source, after: Source, *, is_painting: bool = False) -> None:
    """Declines a change that gives another file an error, or moves its markers.

    Painting is meant to reach the files that inherit the map, even if their examples then fail.
    """
    if after.text == before.text:
        return
    old, new = (Project({each.path: each.text}) for each in (before, after))
    harmed = [
        os.path.relpath(path, os.path.dirname(before.path) or os.curdir)
        for path in _dependants(before.path)
        if _is_harmed(path, old, new, is_painting)
    ]
    if harmed:
        raise Declined("breaks-others", listing(sorted(harmed), "and"))


def _is_harmed(path: str, before: Project, after: Project, is_painting: bool) -> bool:
    excused = FAILING_EXAMPLE if is_painting else ()

    def errors(examined: Examined) -> set[tuple[str, int]]:
        own = (each for each in examined.diagnostics if each.path == examined.path)
        return {(f.check, f.line) for f in own if f.severity == "error" and f.check not in excused}

    new = after.examine(path, quick=True)
    if is_painting and not errors(new):
        return False
    old = before.examine(path, quick=True)
    if errors(new) - errors(old):
        return True
    earlier, later = _drawn_markers(old), _drawn_markers(new)
    return any(earlier[glyph] != later[glyph] for glyph in earlier.keys() & later.keys())


def _drawn_markers(examined: Examined) -> dict[str, str]:
    """The marker that each glyph in a file's own grids stands for."""
    if examined.resolved is None:
        return {}
    origins = examined.resolved.origins
    grids = (each.grid for each in walk(origins.own.tree.statements) if each.grid)
    drawn = {glyph.lower() for grid in grids for row in grid.glyphs for glyph in row}
    markers = next(iter(origins.rules.values())).markers
    named = {str(marker["glyph"]).lower(): name for name, marker in markers.items()}
    return {glyph: name for glyph, name in named.items() if glyph in drawn}


def _dependants(path: str) -> list[str]:
    """The files nearby that name this one, or that name one of those."""
    names = {each: _files_named_in(each) for each in _sources_near(path)}
    found = [os.path.abspath(path)]
    for parent in found:
        name = os.path.basename(parent).lower()
        found += [each for each, named in names.items() if name in named and each not in found]
    return found[1:]


def _sources_near(path: str) -> list[str]:
    """The sources in and below a file's folder, and then those in and below the one above it."""
    folder = os.path.dirname(os.path.abspath(path))
    above = os.path.dirname(folder)
    is_root = above == os.path.dirname(above)  # In the browser, all of Python lies below it.
    seen = islice(_paths_below([folder] if is_root else [folder, above]), _MOST_NAMES_SEEN)
    return [each for each in seen if each.lower().endswith(SUFFIX)]


def _paths_below(tops: list[str]) -> Iterator[str]:
    for at, top in enumerate(tops):
        for folder, inner, files in os.walk(top):
            below = {name: os.path.join(folder, name) for name in inner}
            inner[:] = [n for n, p in below.items() if not (is_foreign(p) or p in tops[:at])]
            yield from (os.path.join(folder, name) for name in (*files, *inner))


def _files_named_in(path: str) -> frozenset[str]:
    try:
        return _files_named_by(Loader().read(path).text)
    except SublangError:
        return frozenset()


@lru_cache(maxsize=256)
def _files_named_by(text: str) -> frozenset[str]:
    quoted = text.lower().replace("/", '"').split('"')
    return frozenset(each for each in quoted if each.endswith(SUFFIX))
