"""Run by Pyodide at build time: replaces the Python in zip archives by its bytecode.

Compiling in the browser would take several times as long as all the rest of the start.
"""

import marshal
import sys
from importlib.util import MAGIC_NUMBER
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_HEADER = MAGIC_NUMBER + bytes(12)  # No flags, and no source to compare with.


def compile_archive(path: str) -> None:
    level = 2 if path == "python_stdlib.zip" else 0  # Its docstrings would lengthen a first visit.
    with ZipFile(path) as old:
        members = {name: old.read(name) for name in old.namelist()}
    with ZipFile(path, "w") as new:
        for name, data in members.items():
            if name.endswith(".py"):
                code = compile(data, name, "exec", dont_inherit=True, optimize=level)
                name, data = f"{name}c", _HEADER + marshal.dumps(code)
            new.writestr(ZipInfo(name), data, ZIP_DEFLATED)


if __name__ == "__main__":
    for archive in sys.argv[1:]:
        compile_archive(archive)
