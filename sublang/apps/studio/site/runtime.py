"""Pyodide and the wheels: downloaded once for each user, checked, and compiled."""

import shutil
import tempfile
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from sublang.apps.studio.site.pins import PYODIDE, PYODIDE_FILES, PYODIDE_TARGET, WHEELS
from sublang.apps.studio.site.programs import NoRuntime, downloads, run_deno, run_pip
from sublang.base.text.messages import say

STANDARD_LIBRARY = "python_stdlib.zip"

_HERE = Path(__file__).parent
# Typst has next to no Python, and of Pygments' hundreds of lexers we import a few.
_NOT_WORTH_COMPILING = ("typst", "pygments")


class Runtime(NamedTuple):
    folder: Path

    @property
    def pyodide(self) -> Path:
        """The folder of Pyodide's files, as npm has them."""
        return self.folder / "pyodide"

    @property
    def compiled(self) -> Path:
        """The folder of the wheels and the standard library, as bytecode."""
        return self.folder / "compiled"

    def wheels(self) -> list[Path]:
        return sorted(self.compiled.glob("*.whl"))

    def compile(self, archives: list[Path]) -> None:
        """Compiles archives in place with Pyodide, which reads only its own Python's bytecode."""
        [folder] = {archive.parent for archive in archives}
        rights = "--allow-read", "--allow-write", "--allow-env"
        program = _HERE / "in_pyodide.mjs", self.pyodide, _HERE / "bytecode.py", folder
        with tempfile.TemporaryDirectory() as home:
            run_deno("run", *rights, *program, *(each.name for each in archives), home=Path(home))

    def seal(self) -> Path:
        """A file whose name changes with any of the others, and which a whole runtime has."""
        hashes = "".join(map(_hash, sorted(self.folder.glob("*/*"))))
        return self.folder / sha256(hashes.encode()).hexdigest()


def cached_runtime(before_download: Callable[[], None] = lambda: None) -> Runtime:
    """The runtime in the user's cache, fetched if it is missing or damaged. Raises NoRuntime."""
    recipe = "".join(_hash(_HERE / name) for name in ("pins.py", "bytecode.py"))
    runtime = Runtime(downloads() / sha256(recipe.encode()).hexdigest()[:12])
    if not runtime.seal().exists():
        before_download()
        with tempfile.TemporaryDirectory(dir=downloads()) as scratch:
            draft = Runtime(Path(scratch, "draft"))
            _get_pyodide(draft, Path(scratch))
            _get_libraries(draft)
            draft.seal().touch()
            if not runtime.seal().exists():  # Another build may have been quicker.
                shutil.rmtree(runtime.folder, ignore_errors=True)
                draft.folder.rename(runtime.folder)
    return runtime


def _get_pyodide(runtime: Runtime, scratch: Path) -> None:
    run_deno("cache", "--node-modules-dir=auto", f"npm:{PYODIDE}", home=scratch)
    runtime.pyodide.mkdir(parents=True)
    for name, pinned in PYODIDE_FILES.items():
        fetched = scratch / "node_modules" / "pyodide" / name
        if not fetched.is_file() or _hash(fetched) != pinned:
            raise _not_as_pinned(name)
        shutil.copyfile(fetched, runtime.pyodide / name)


def _get_libraries(runtime: Runtime) -> None:
    options = "--quiet", "--only-binary=:all:", "--no-deps", *PYODIDE_TARGET
    run_pip("download", *options, "--dest", runtime.compiled, *WHEELS)
    fetched = set(map(_hash, runtime.wheels()))
    for pin, pinned in WHEELS.items():
        if pinned not in fetched:
            raise _not_as_pinned(pin)
    library = Path(shutil.copy(runtime.pyodide / STANDARD_LIBRARY, runtime.compiled))
    wheels = (each for each in runtime.wheels() if not each.name.startswith(_NOT_WORTH_COMPILING))
    runtime.compile([library, *wheels])


def _hash(file: Path) -> str:
    return sha256(file.read_bytes()).hexdigest()


def _not_as_pinned(name: str) -> NoRuntime:
    message = say("the download of {name} is not the file that sublang expects, so it was not used")
    return NoRuntime(message.fill(name=name))
