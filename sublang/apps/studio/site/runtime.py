"""Pyodide and the wheels, from the registries that npm and pip are set up to use."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

PYODIDE = "pyodide@314.0.8"
_PYODIDE_TARGET = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
WHEELS = (
    "anyascii==0.3.3",
    "attrs==25.4.0",
    "charset-normalizer==3.5.3",
    "click==8.5.1",
    "defusedxml==0.7.1",
    "et-xmlfile==2.0.0",
    "jsonschema==4.17.3",  # The last without rpds-py, which has no wheel for Pyodide.
    "lark==1.3.1",  # With any other than parser.pickle's, each page load builds the parser.
    "openpyxl==3.1.5",
    "pathspec==1.1.1",
    "pygments==2.21.1",
    "pypdf==7.4.2",
    "pyrsistent==0.20.0",
    "typst==0.15.2",
    "wcwidth==0.9.6",
)
STANDARD_LIBRARY = "python_stdlib.zip"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")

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
        script, names = _HERE / "bytecode.py", [archive.name for archive in archives]
        run_tool("node", _HERE / "in_pyodide.mjs", self.pyodide, script, folder, *names)


def runtime_in(downloads: Path) -> Runtime:
    """The runtime in a folder of downloads, fetched and compiled once for each set of pins."""
    recipe = b"".join((_HERE / name).read_bytes() for name in ("runtime.py", "bytecode.py"))
    folder = downloads / sha256(recipe).hexdigest()[:12]
    if not folder.exists():
        downloads.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=downloads) as scratch:
            draft = Runtime(Path(scratch, "draft"))
            _get_pyodide(draft, Path(scratch))
            _get_libraries(draft)
            if not folder.exists():  # Another build may have been quicker.
                draft.folder.rename(folder)
    return Runtime(folder)


def _get_pyodide(runtime: Runtime, scratch: Path) -> None:
    run_tool("npm", "pack", "--silent", "--pack-destination", scratch, PYODIDE)
    runtime.pyodide.mkdir(parents=True)
    with tarfile.open(next(scratch.glob("*.tgz"))) as package:
        for name in (*PYODIDE_FILES, STANDARD_LIBRARY):
            member = package.extractfile(f"package/{name}")
            assert member
            (runtime.pyodide / name).write_bytes(member.read())


def _get_libraries(runtime: Runtime) -> None:
    pip = (sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:")
    run_tool(*pip, "--no-deps", *_PYODIDE_TARGET, "--dest", runtime.compiled, *WHEELS)
    library = Path(shutil.copy(runtime.pyodide / STANDARD_LIBRARY, runtime.compiled))
    wheels = (each for each in runtime.wheels() if not each.name.startswith(_NOT_WORTH_COMPILING))
    runtime.compile([library, *wheels])


def run_tool(program: str, *arguments: str | Path) -> bytes:
    if not (found := shutil.which(program)):
        sys.exit(f"error: building the site needs {program}, which is not installed")
    result = subprocess.run([found, *arguments], stdout=subprocess.PIPE, check=False)
    if result.returncode:
        sys.exit(f"error: {program} failed, so the site was not built")
    return result.stdout
