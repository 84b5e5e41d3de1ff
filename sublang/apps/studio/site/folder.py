"""The page's files, laid out on Pyodide's own file system so that `extends` and packs work.

A file of a folder that was opened has its path as its name. Of a loose file the browser tells only
the name, so it stands in for the first path that ends in that name and leads to no file.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from sublang.compiler.project.loader import Loader
from sublang.compiler.project.stacking import stack_of
from sublang.rules.model.scenario import Json
from sublang.rules.model.vocabulary import SUFFIX

# A path that starts with `..` needs folders above, but each of them slows every stroke.
_DEPTHS = (0, 2, 16)


class Folder:
    def __init__(self, root: str) -> None:
        self.root = self.home = root
        self.texts: dict[str, str] = {}  # By name, of all but the file on the page.
        self.not_utf8: dict[str, bytes] = {}  # Those of them that are saved in another encoding.
        self.missing: list[str] = []  # The names of files that the page's file needs and lacks.
        self._laid_out_for: object = None

    def lay_out(self, name: str, text: str) -> str:
        """Writes out the other files, and returns the path among them of the one on the page.

        Nothing is written again unless a line that names a file, or another file, has changed.
        """
        naming = [line for line in text.split("\n") if SUFFIX in line.lower()]
        if (wanted := (self.texts, self.not_utf8, name, naming)) != self._laid_out_for:
            self._laid_out_for = None
            for depth in _DEPTHS:
                self.home = os.path.join(self.root, *["_"] * depth)
                path = self._write_all(name)
                seeker = _LinkingLoader(self, path, text)
                if naming:
                    stack_of(seeker, seeker.layer(path), [])
                if not seeker.missing:
                    break
            self._link_for_dependants(path, text)
            self.missing, self._laid_out_for = seeker.missing, wanted
        return os.path.join(self.home, name)

    def _link_for_dependants(self, path: str, text: str) -> None:
        """Lets the files that name the page's file in some folder find it, if it is loose."""
        name = os.path.basename(path)
        for each in (each for each, said in self.texts.items() if f"/{name}" in said):
            seeker = _LinkingLoader(self, path, text)
            seeker.loose.add(self.name_of(path))
            stack_of(seeker, seeker.layer(os.path.join(self.home, each)), [])

    def _write_all(self, name: str) -> str:
        shutil.rmtree(self.root, ignore_errors=True)
        os.makedirs(os.path.dirname(path := os.path.join(self.home, name)))
        for each, text in self.texts.items():
            with suppress(OSError):  # One file's name may be another's folder. It is then missing.
                (file := Path(self.home, each)).parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(self.not_utf8.get(each) or text.encode(errors="surrogatepass"))
        return path

    def foundations(self, path: str, text: str) -> list[Json]:
        """The name and text of a file, and of each that it extends or takes rules from."""
        names = sorted({*self.places(path, text).values()} - {self.name_of(path)})
        texts = {self.name_of(path): text} | {name: self.texts[name] for name in names}
        return [{"name": name, "text": text} for name, text in texts.items()]

    def places(self, path: str, text: str) -> dict[str, str]:
        """The names of a file and its foundations, by the paths that they need on a disk."""
        loader = Loader({path: text})
        stack_of(loader, loader.layer(path), [])
        found = [each for each in sorted(loader.opened) if self.name_of(each) in self.texts]
        paths = [os.path.normpath(each) for each in (path, *found)]
        top = os.path.commonpath([os.path.dirname(each) for each in paths])
        return {os.path.relpath(each, top): self.name_of(each) for each in paths}

    def name_of(self, path: str) -> str:
        return os.path.relpath(os.path.realpath(path), os.path.realpath(self.home))


class _LinkingLoader(Loader):
    """A loader that links a loose file to the path that is asked for, and notes missing files."""

    def __init__(self, folder: Folder, path: str, text: str) -> None:
        super().__init__({path: text})
        self.folder = folder
        self.loose = set(folder.texts)
        self.missing: list[str] = []

    def exists(self, path: str) -> bool:
        name, folder = os.path.basename(path), self.folder
        is_free = name in self.loose and name not in map(folder.name_of, self.opened)
        if is_free and not super().exists(path) and path.startswith(folder.root + os.sep):
            with suppress(OSError):
                os.makedirs(os.path.dirname(path), exist_ok=True)
                os.symlink(os.path.join(folder.home, name), path)
        if not (is_there := super().exists(path)) and name not in self.missing:
            self.missing.append(name)
        return is_there
