"""Moves a finished site into its folder, where it replaces and removes only its own files.

A file is its own if the folder's manifest lists it, and nobody has changed it since.
"""

import errno
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from sublang.base.text.messages import say
from sublang.compiler.project.saving import put_in_place, uninterrupted, write_atomically

_MANIFEST = ".sublang-site.json"
_Entry = tuple[str, str]  # A file's name in the site, and its fingerprint.


class Destination:
    def __init__(self, folder: str) -> None:
        self.as_typed, self.folder = Path(folder), Path(os.path.realpath(folder))
        self.listed = self._read_manifest()

    def require_room_for(self, names: Iterable[str]) -> None:
        """Raises OSError if any of these files would replace another's, or lie behind a link."""
        for name in names:
            if os.path.lexists(self.folder / name) and not self._is_own(name):
                raise self._in_the_way(name)
            for parent in Path(name).parents[:-1]:
                path = self.folder / parent
                if os.path.lexists(path) and not (path.is_dir() and path.resolve() == path):
                    raise self._in_the_way(parent)

    def take(self, site: Path) -> None:
        files = {
            path.relative_to(site).as_posix(): path for path in site.rglob("*") if path.is_file()
        }
        self.require_room_for(files)
        entries = {(name, _fingerprint(path)) for name, path in files.items()}
        stale = {name for name, _ in self.listed if name not in files and self._is_own(name)}
        with uninterrupted():
            # Both versions are listed first, since a file that is open elsewhere can stop the move.
            self._write_manifest(self.listed | entries)
            for name in stale:
                self._remove(name)
            for name, path in files.items():
                (target := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                put_in_place(str(path), str(target))
            self._write_manifest(entries)

    def _is_own(self, name: str) -> bool:
        path = self.folder / name
        # Anyone may have written the manifest, so that a name in it could lead out of the folder.
        is_inside = os.path.isfile(path) and path.resolve() == path and self.folder in path.parents
        return is_inside and (name, _fingerprint(path)) in self.listed

    def _remove(self, name: str) -> None:
        (self.folder / name).unlink()
        with suppress(OSError):  # At the first folder that is not empty.
            for parent in Path(name).parents[:-1]:
                (self.folder / parent).rmdir()

    def _read_manifest(self) -> set[_Entry]:
        if not os.path.lexists(path := self.folder / _MANIFEST):
            return set()
        with suppress(ValueError, TypeError, RecursionError):
            if path.is_file() and not path.is_symlink():
                return {(str(name), str(mark)) for name, mark in json.loads(path.read_bytes())}
        raise self._in_the_way(_MANIFEST)

    def _write_manifest(self, entries: set[_Entry]) -> None:
        text = json.dumps(sorted(entries), indent=0)
        write_atomically(str(self.folder / _MANIFEST), text.encode())

    def _in_the_way(self, name: str | Path) -> OSError:
        reason = say("sublang did not publish this, or it has been changed since; move it away")
        return FileExistsError(errno.EEXIST, reason, str(self.as_typed / name))


def _fingerprint(file: Path) -> str:
    """The same after git has changed a file's line ends, as it does on Windows."""
    return sha256(file.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
