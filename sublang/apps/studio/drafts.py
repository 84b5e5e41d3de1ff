"""The local studio's unsaved work, traced picture and games, kept in the user's state folder.

A browser would show its storage to whichever program next serves on the same port.
"""

import json
import re
import threading
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.requests import Fields, malformed
from sublang.base.text.phrases import cause_of
from sublang.compiler.project.saving import write_atomically
from sublang.rules.model.scenario import Json
from sublang.tools.edits.source import Declined


def drafts_folder() -> Path:
    return user_state_path("sublang", appauthor=False) / "drafts"


class Drafts:
    """One file's drafts, one for each tab, and the answers to the page's requests about them."""

    def __init__(self, folder: Path, file: OpenFile) -> None:
        self._folder, self._file, self._key = folder, file, file.key
        self._picture = folder / f"{file.key}.picture"
        # Saved texts too, so that a tab which is reloaded has its own even if the file has gone.
        self._latest: dict[Path, Json] = {}
        self._lock = threading.Lock()

    def of_games(self) -> "Drafts":
        """The same file's games, which the Play page keeps as drafts of their own."""
        return Drafts(self._folder / "games", self._file)

    def take_draft(self, request: Fields) -> Json:
        """The tab's own draft, or else the newest that no `open` tab has, and how many are left."""
        own = self._path(request.take("tab", str))
        held = {own, *map(self._path, request.each("open", str))}
        with self._lock:
            draft = self._latest.get(own) or _read(own)
            left: list[Path] = []
            with suppress(OSError):  # Another studio on the same file may have been quicker.
                found = set(self._folder.glob(f"{self._key}-*.json")) - held
                left = sorted(filter(_read, found), key=lambda path: path.stat().st_mtime_ns)
                if left and not draft:
                    self._latest.pop(left[-1], None)
                    draft = _read(left.pop().replace(own))
        return {"draft": draft, "left": len(left)}

    def keep_draft(self, request: Fields) -> Json:
        path, draft = self._path(request.take("tab", str)), request.take("draft", dict)
        is_unsaved = Fields(draft).take("isUnsaved", bool)
        with self._lock:
            self._latest[path] = draft
            self._store(path, draft if is_unsaved else None)
        return {}

    def kept_picture(self, _: Fields) -> Json:
        with self._lock:
            return {"picture": _read(self._picture)}

    def keep_picture(self, request: Fields) -> Json:
        """Stores the request's picture or, if it has none, removes the one that is there."""
        picture = request.take("picture", dict) if request.has("picture") else None
        with self._lock:
            self._store(self._picture, picture)
        return {}

    def _path(self, tab: str) -> Path:
        if not re.fullmatch(r"[0-9a-f-]{1,36}", tab):
            raise malformed("tab")
        return self._folder / f"{self._key}-{tab}.json"

    def _store(self, path: Path, record: Json | None) -> None:
        try:
            if record is None:
                path.unlink(missing_ok=True)
            elif record != _read(path):
                self._folder.mkdir(0o700, parents=True, exist_ok=True)
                self._folder.chmod(0o700)  # A backup may have brought it back with another mode.
                write_atomically(str(path), json.dumps(record).encode())
        except OSError as error:
            raise Declined("cannot-keep", cause_of(error)) from None


def _read(path: Path) -> Json | None:
    """The record in a file, or None if it is missing or damaged."""
    with suppress(OSError, ValueError, Declined):
        return Fields(json.loads(path.read_bytes())).fields
    return None
