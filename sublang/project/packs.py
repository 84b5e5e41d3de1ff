"""Which files there are, and which pack governs each."""

import os
from collections.abc import Callable, Iterator
from functools import cache

from sublang.diagnostics import Diagnostic, span
from sublang.language.arguments import INVALID_VALUE
from sublang.model.vocabulary import PACK_FILE, SUFFIX
from sublang.project.loader import Loader
from sublang.project.stacking import KIND_NAMES, WRONG_FILE_KIND
from sublang.resolve.pack import Pack, resolve_pack
from sublang.syntax.decoding import UNREADABLE_FILE
from sublang.text.messages import say
from sublang.text.phrases import cause_of


def is_pack_file(path: str) -> bool:
    return os.path.basename(path) == PACK_FILE


def is_foreign(folder: str) -> bool:
    """Holds other projects' files, such as the rulesets of an installed sublang."""
    name = os.path.basename(folder)
    return name.startswith(".") or name in ("node_modules", "site-packages")


class Packs:
    def __init__(self, loader: Loader) -> None:
        self.loader = loader
        self.of_folder = cache(self._of_folder)
        self.at = cache(self._at)
        self._matchers: dict[str, Callable[[str], bool]] = {}
        self.unreadable: list[Diagnostic] = []  # Folders that could not be listed.

    def _of_folder(self, folder: str) -> Pack | None:
        here = os.path.abspath(folder)
        while not self.loader.exists(os.path.join(here, PACK_FILE)):
            if here == os.path.dirname(here):
                return None
            here, folder = os.path.dirname(here), os.path.join(folder, os.pardir)
        return self.at(os.path.normpath(os.path.join(folder, PACK_FILE)))

    def _at(self, path: str) -> Pack:
        layer = self.loader.shared_layer(path)
        pack = resolve_pack(layer)
        if layer.kind != "pack" and layer.header:
            message = say("{name} must be a pack, not {kind}", name=PACK_FILE)
            message, help = message.fill(kind=KIND_NAMES[layer.kind]), say("rename the file")
            pack.diagnostics.append(WRONG_FILE_KIND.at(layer.header.location, message, help))
        if (setting := layer.setting("exclude")) and layer.kind == "pack":
            from pathspec import GitIgnoreSpec

            patterns = [each[1:] if each.startswith("./") else each for each in pack.exclude]
            try:
                self._matchers[layer.path] = GitIgnoreSpec.from_lines(patterns).match_file
            except Exception:  # pathspec lets errors of `re` through, besides its own.
                message = say("this is no pattern of file names")
                help = say('write it like "drafts/**"')
                pack.diagnostics.append(INVALID_VALUE.at(setting.place.location, message, help))
        return pack

    def nearest(self, path: str) -> Pack | None:
        return self.of_folder(os.path.dirname(path))

    def _excludes(self, pack: Pack, path: str) -> bool:
        if not (matches := self._matchers.get(pack.layer.path)):
            return False
        inside = os.path.relpath(path, os.path.dirname(pack.layer.path) or os.curdir)
        return inside != PACK_FILE and matches(inside)

    def is_excluded(self, path: str) -> bool:
        """By its own pack or, with a whole pack in it, by one further up."""
        pack = self.nearest(path)
        while pack and not self._excludes(pack, path):
            home = os.path.dirname(pack.layer.path) or os.curdir
            above = os.path.normpath(os.path.join(home, os.pardir))
            at_root = os.path.dirname(os.path.abspath(home)) == os.path.abspath(home)
            pack = None if at_root else self.of_folder(above)
        return pack is not None

    def governing(self, path: str) -> Pack | None:
        pack = self.nearest(path)
        return None if pack and self._excludes(pack, path) else pack

    def is_folder(self, path: str) -> bool:
        return os.path.isdir(path) or any(self._unsaved_below(path))

    def files_in(self, folder: str) -> list[str]:
        """The sources in a folder and below, sorted, less those that a pack excludes.

        A folder that is excluded as a whole was asked for on purpose, so it gives its files.
        """
        files = sorted({*self._on_disk(folder), *self._unsaved_below(folder)})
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
            for name in names:
                if name.lower().endswith(SUFFIX) and not name.startswith("."):
                    yield os.path.normpath(os.path.join(parent, name))

    def _unsaved_below(self, folder: str) -> Iterator[str]:
        prefix = os.path.join(self.loader.identity(folder or os.curdir), "")
        for identity in self.loader.sources:
            if identity.startswith(prefix) and identity.endswith(SUFFIX):
                yield os.path.normpath(os.path.join(folder, identity[len(prefix) :]))
