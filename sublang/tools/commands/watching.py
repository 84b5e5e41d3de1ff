"""`check --watch`: all that a result rests on, and waiting until some of it changes."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from watchfiles import watch

from sublang.compiler.project.batch import discover, with_members
from sublang.compiler.project.packs import is_foreign
from sublang.compiler.project.pipeline import Project
from sublang.rules.model.vocabulary import PACK_FILE, SUFFIX

_SETTLING_MS = 100
_POLLING_SECONDS = 0.5
_LOOKS = 10  # Timeouts of the watch between two comparisons of the stamps.

Stamp = tuple[int, ...] | None  # None for a file that is not there.


class Snapshot(NamedTuple):
    stamps: dict[str, Stamp]  # By absolute path.
    searched: frozenset[str]  # The folders in which a new source would count.


def take_snapshot(paths: Sequence[str]) -> Snapshot:
    """The stamps of the named files, of packs that govern them or could, and of their bases."""
    project = Project()
    named = with_members(project, discover(project, paths))
    # Ids must differ across a pack, so its other scenarios matter too.
    packs = {pack.layer.path for path in named if (pack := project.packs.governing(path))}
    homes = [os.path.dirname(path) or os.curdir for path in packs]
    members = [path for home in homes for path in project.packs.members(home)]
    files = [*named, *members, *_foundations(project, named)]
    folders = {folder for path in (*named, *paths) for folder in _ancestors(os.path.abspath(path))}
    searched = frozenset(_folders_in([*paths, *homes]))
    files += [os.path.join(folder, PACK_FILE) for folder in (*folders, *searched)]
    spellings = {spell(path) for path in files for spell in (os.path.abspath, os.path.realpath)}
    return Snapshot({path: stamp_of(path) for path in spellings}, searched)


def wait_for_change(paths: Sequence[str], snapshot: Snapshot) -> Snapshot:
    """Returns once a file is not as in the snapshot, even if it changed before the call."""
    while _present(now := _next_snapshot(paths, snapshot)) == _present(snapshot):
        snapshot = now
    return now


def _next_snapshot(paths: Sequence[str], snapshot: Snapshot) -> Snapshot:
    # Editors save by renaming, so it is folders that are watched, and those above them in case
    # one is replaced whole.
    folders = snapshot.searched.union(*map(_ancestors, snapshot.stamps))

    def matters(_: object, path: str) -> bool:
        if path in snapshot.stamps or path in folders:
            return True
        is_searched = os.path.dirname(path) in snapshot.searched
        return is_searched and (path.lower().endswith(SUFFIX) or os.path.isdir(path))

    while True:
        events = watch(
            *filter(os.path.isdir, folders),
            watch_filter=matters,
            recursive=False,
            rust_timeout=_SETTLING_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        # The watch can fail: a folder goes, a name is not UTF-8, the system has no watches left.
        with suppress(OSError, RuntimeError, UnicodeError), closing(events):
            for count, changes in enumerate(events):
                # The first look finds what changed before the watch was set up. Later ones are
                # for when watchfiles polls, and so sees only the whole seconds of a file's time.
                is_due = changes or not count or (count % _LOOKS == 0 and is_stale(snapshot.stamps))
                if is_due and (now := take_snapshot(paths)) != snapshot:
                    return now
        time.sleep(_POLLING_SECONDS)
        if (now := take_snapshot(paths)) != snapshot:
            return now


def is_stale(stamps: dict[str, Stamp]) -> bool:
    return any(stamp_of(path) != stamp for path, stamp in stamps.items())


def _present(snapshot: Snapshot) -> dict[str, Stamp]:
    return {path: stamp for path, stamp in snapshot.stamps.items() if stamp}


def stamp_of(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _ancestors(path: str) -> Iterator[str]:
    while path != (path := os.path.dirname(path)):
        yield path


def _folders_in(paths: Iterable[str]) -> Iterator[str]:
    for path in paths:
        for parent, folders, _ in os.walk(os.path.abspath(path)):
            folders[:] = [name for name in folders if not is_foreign(name)]
            yield from (parent, os.path.realpath(parent))


def _foundations(project: Project, files: Sequence[str]) -> list[str]:
    """The files that `extends` and `rules` name, and theirs in turn, the missing ones too."""
    loader = project.loader
    found: dict[str, str] = {}
    waiting = list(files)
    while waiting:
        path = waiting.pop()
        if not any(SUFFIX in line.lower() for line in loader.lines(path)):
            continue  # Saves parsing the many that name no file.
        layer = loader.layer(path)
        for setting in filter(None, map(layer.setting, ("extends", "rules"))):
            for place in setting.items:
                named = os.path.join(os.path.dirname(path), place.first.text)
                if place.first.quoted and loader.identity(named) not in found:
                    found[loader.identity(named)] = named
                    waiting.append(named)
    return list(found.values())
