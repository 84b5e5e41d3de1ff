"""Lists the sources in folders, and finds the pack that governs each."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from sublang.base import limits
from sublang.base.diagnostics import Diagnostic, declare, span
from sublang.base.text.messages import say
from sublang.base.text.phrases import cause_of, quote
from sublang.compiler.checks.discovery import check_called
from sublang.compiler.language.arguments import INVALID_VALUE
from sublang.compiler.language.layer import Place
from sublang.compiler.project.loader import Loader
from sublang.compiler.project.stacking import KIND_NAMES, WRONG_FILE_KIND
from sublang.compiler.resolve.pack import Pack, resolve_pack
from sublang.compiler.syntax.decoding import UNREADABLE_FILE
from sublang.compiler.syntax.refusals import LIMIT_EXCEEDED
from sublang.rules.model.vocabulary import PACK_FILE, SUFFIX

if TYPE_CHECKING:
    from sublang.compiler.project.exclusions import Exclusions

IDLE_EXCEPTION = declare(
    "idle-exception",
    "warning",
    say("A '!' pattern in 'exclude' names a file in a folder that is excluded as a whole."),
    why=say("As in git, nothing comes back from an excluded folder, so the file stays out."),
    bad='pack demos\nexclude "drafts/" "!drafts/keep.sonar"',
    good='pack demos\nexclude "drafts/*" "!drafts/keep.sonar"',
    beside={"lagoon.sonar": "scenario lagoon\nmap { size 10x10 }\n"},
)
_LINKED_FOLDERS_SEARCHED = 1_000  # Folders. A link may lead to a whole disk.
_EXCEPTIONS_TRIED = 100


def is_pack_file(path: str) -> bool:
    return os.path.basename(path) == PACK_FILE


def is_foreign(folder: str) -> bool:
    """Whether a folder holds other projects' files, such as an installed sublang's rulesets."""
    name = os.path.basename(folder)
    return name.startswith(".") or name in ("node_modules", "site-packages")


class Packs:
    def __init__(self, loader: Loader) -> None:
        self.loader = loader
        self.of_folder = cache(self._of_folder)
        self.at = cache(self._at)
        self._exclusions: dict[str, Exclusions] = {}
        self.unreadable: list[Diagnostic] = []  # Folders that were not looked into.

    def _of_folder(self, folder: str) -> Pack | None:
        here = os.path.abspath(folder)
        while not self.loader.exists(os.path.join(here, PACK_FILE)):
            if here == os.path.dirname(here):
                return None
            here, folder = os.path.dirname(here), os.path.join(folder, os.pardir)
        return self.at(os.path.normpath(os.path.join(folder, PACK_FILE)))

    def _at(self, path: str) -> Pack:
        layer = self.loader.shared_layer(path)
        pack = resolve_pack(layer, check_called)
        if layer.kind != "pack" and layer.header:
            message = say("{name} must be a pack, not {kind}", name=PACK_FILE)
            message, help = message.fill(kind=KIND_NAMES[layer.kind]), say("rename the file")
            pack.diagnostics.append(WRONG_FILE_KIND.at(layer.header.location, message, help))
        if (setting := layer.setting("exclude")) and layer.kind == "pack":
            from sublang.compiler.project.exclusions import Exclusions

            self._exclusions[layer.path] = Exclusions(pack.exclude)
            pack.diagnostics.extend(_pattern_faults(setting.items, self._exclusions[layer.path]))
        return pack

    def nearest(self, path: str) -> Pack | None:
        return self.of_folder(os.path.dirname(path))

    def _excludes(self, pack: Pack, path: str) -> bool:
        if not (exclusions := self._exclusions.get(pack.layer.path)):
            return False
        inside = os.path.relpath(path, os.path.dirname(pack.layer.path) or os.curdir)
        names = tuple(inside.split(os.sep))
        return inside != PACK_FILE and exclusions.cover(names, is_folder=os.path.isdir(path))

    def is_excluded(self, path: str) -> bool:
        """Whether a path is excluded by its own pack or, with that pack, by one further up."""
        pack = self.nearest(path)
        while pack and not self._excludes(pack, path):
            home = os.path.dirname(pack.layer.path) or os.curdir
            above = os.path.normpath(os.path.join(home, os.pardir))
            at_root = os.path.dirname(os.path.abspath(home)) == os.path.abspath(home)
            pack = None if at_root else self.of_folder(above)
        return pack is not None

    def governing(self, path: str) -> Pack | None:
        """The pack whose demands a file must meet: the nearest, unless that excludes the file."""
        pack = self.nearest(path)
        return None if pack and self._excludes(pack, path) else pack

    def is_folder(self, path: str) -> bool:
        return os.path.isdir(path) or any(self._unsaved_below(path))

    def files_in(self, folder: str) -> list[str]:
        """The sources in a folder and below, sorted, less those that a pack excludes.

        A folder that is excluded as a whole was asked for on purpose, so it gives its files.
        """
        found = (*self._unsaved_below(folder), *self._on_disk(folder))
        files = sorted({os.path.normcase(path): path for path in found}.values())
        return [path for path in files if not self.is_excluded(path)] or files

    def members(self, folder: str) -> list[str]:
        """The files of a folder that answer to the same pack as the folder itself."""
        pack = self.of_folder(folder)
        home = pack and pack.layer
        return [
            path
            for path in self.files_in(folder)
            if ((nearest := self.nearest(path)) and nearest.layer) is home
        ]

    def _on_disk(self, folder: str) -> Iterator[str]:
        def report(error: OSError) -> None:
            if not isinstance(error, FileNotFoundError):
                message = say("this folder cannot be read: {reason}", reason=cause_of(error))
                self.unreadable.append(UNREADABLE_FILE.at(span(error.filename), message))

        for parent, folders, names in os.walk(folder or os.curdir, onerror=report):
            folders[:] = [name for name in folders if not is_foreign(name)]
            for name in folders:
                self._warn_of_linked_folder(
                    os.path.normpath(os.path.join(parent, name)), folder or os.curdir
                )
            for name in filter(_is_source_name, names):
                yield os.path.normpath(os.path.join(parent, name))

    def _warn_of_linked_folder(self, path: str, searched: str) -> None:
        """Warns of a linked folder whose sources would go unseen. A link can lead anywhere."""
        if not os.path.islink(path) or self.is_excluded(path):
            return
        target, top = (os.path.join(self.loader.identity(each), "") for each in (path, searched))
        if target.startswith(top) and not any(map(is_foreign, target[len(top) :].split(os.sep))):
            return
        sources = (
            os.path.join(parent, name)
            for parent, _, names in islice(os.walk(path), _LINKED_FOLDERS_SEARCHED)
            for name in filter(_is_source_name, names)
        )
        if not all(map(self.is_excluded, sources)):
            message = say("this is a link to a folder, so the .sonar files in it are left out")
            help = say("name it by itself, move its files here, or 'exclude' it in the pack")
            found = replace(UNREADABLE_FILE.at(span(path), message, help), severity="warning")
            self.unreadable += [] if found in self.unreadable else [found]

    def _unsaved_below(self, folder: str) -> Iterator[str]:
        prefix = os.path.join(self.loader.identity(folder or os.curdir), "")
        for identity, path in self.loader.unsaved_paths.items():
            if identity.startswith(prefix) and identity.endswith(SUFFIX):
                yield os.path.normpath(os.path.join(folder, path[len(prefix) :]))


def _is_source_name(name: str) -> bool:
    return name.lower().endswith(SUFFIX) and not name.startswith(".")


def _pattern_faults(patterns: Sequence[Place], exclusions: "Exclusions") -> Iterator[Diagnostic]:
    from sublang.compiler.project.exclusions import has_too_many_stars, is_malformed

    for place in patterns:
        if has_too_many_stars(place.first.text):
            message = say("this pattern has more than {limit} stars", limit=limits.PATTERN_STARS)
            yield LIMIT_EXCEEDED.at(place.location, message)
        elif is_malformed(place.first.text):
            message = say("this is no pattern of file names")
            yield INVALID_VALUE.at(place.location, message, say('write it like "drafts/**"'))
    exceptions = (place for place in patterns if place.first.text.startswith("!"))
    for place in islice(exceptions, _EXCEPTIONS_TRIED):
        folder = place.first.text[1:].removeprefix("./").strip("/").rpartition("/")[0]
        is_plain = 0 < len(folder) <= limits.NAME_CHARACTERS and not set(folder) & set("*?[\\")
        if is_plain and exclusions.cover(tuple(folder.split("/")), is_folder=True):
            message = say("this brings nothing back, because the folder {name} is excluded")
            help = say('exclude what is in a folder instead, as in "drafts/*"')
            yield IDLE_EXCEPTION.at(place.location, message.fill(name=quote(folder)), help)
