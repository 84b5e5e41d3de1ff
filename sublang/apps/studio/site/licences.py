"""The site's page of licence notices, read from the packages that it hands out."""

import json
import re
import sys
import sysconfig
from collections.abc import Iterator
from html import escape
from importlib.metadata import Distribution, PathDistribution, distribution
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import Path as ZipPath
from zipfile import ZipFile

from fontTools.ttLib import TTFont

from sublang.apps.studio.site.pins import PYODIDE
from sublang.apps.studio.site.runtime import Runtime

_LICENCE_FILE = re.compile(r"(?i)licen[cs]e|copying|notice|authors")
# The first bytes of an OpenType or TrueType font with 8 to 31 tables.
_FONT_START = re.compile(rb"(OTTO|\0\x01\0\0)\0([\x08-\x0f]\0\x80\0\x03|[\x10-\x1f]\x01\0\0\x04)")
_COPYRIGHT, _FAMILY, _LICENCE = 0, 1, 13  # Entries of a font's table of names.
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Licences</title>
<style>
body {{ max-width: 50em; margin: auto; padding: 1em; font-family: sans-serif }}
summary {{ padding: 0.4em 0; cursor: pointer }}
pre {{ white-space: pre-wrap; overflow-wrap: anywhere }}
</style>
<h1>Licences</h1>
{notices}
</html>
"""


class Notice(NamedTuple):
    title: str
    text: str


def licences_page(runtime: Runtime | None) -> str:
    """The page is in English, as the licences are."""
    notices = [_of_package(distribution("sublang")), *(_of_runtime(runtime) if runtime else ())]
    return _PAGE.format(
        notices="\n".join(
            f"<details><summary>{escape(title)}</summary><pre>{escape(text)}</pre></details>"
            for title, text in notices
        )
    )


def _of_runtime(runtime: Runtime) -> Iterator[Notice]:
    yield from (_of_pyodide(), _of_python(runtime))
    for wheel in runtime.wheels():
        with ZipFile(wheel) as packed:
            [about] = (each for each in ZipPath(packed).iterdir() if each.suffix == ".dist-info")
            package = PathDistribution(about)
            yield _of_package(package)
            yield from _of_built_in_parts(package.name, packed)


def _of_package(package: Distribution) -> Notice:
    # A checkout's metadata lists its licence at the top, and a wheel's in its own folder.
    files = package.files or ()
    own = (each for each in files if not each.parts[1:] or each.parts[0].endswith(".dist-info"))
    texts = [each.read_text(encoding="utf-8") for each in own if _LICENCE_FILE.match(each.name)]
    if not texts:
        sys.exit(f"error: {package.name} carries no licence, so the site was not built")
    addresses = (package.metadata.get_all(key, []) for key in ("Home-page", "Project-URL"))
    homes = "\n".join(address for some in addresses for address in some)
    return Notice(f"{package.name} {package.version}", "\n\n".join([homes, *texts]).lstrip())


def _of_pyodide() -> Notice:
    """Its package names its licence, but carries no notice."""
    version = PYODIDE.partition("@")[2]
    return Notice(
        f"Pyodide {version}",
        "Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/\n"
        f"Its source code: https://github.com/pyodide/pyodide/tree/{version}\n"
        "That also names the C libraries built into it, such as Emscripten's, which have licences "
        "of their own.",
    )


def _of_python(runtime: Runtime) -> Notice:
    """Pyodide leaves Python's licence out, so this is that of the Python that builds the site."""
    version = json.loads((runtime.pyodide / "pyodide-lock.json").read_bytes())["info"]["python"]
    folders = sysconfig.get_path("stdlib"), sys.base_prefix  # The second is for Windows.
    file = next(path for folder in folders for path in Path(folder).glob("LICENSE.txt"))
    return Notice(
        f"Python {version}",
        "With Pyodide's patches, and its standard library as bytecode. The notices of the software "
        f"that it incorporates: https://docs.python.org/3/license.html\n\n{file.read_text('utf-8')}",
    )


def _of_built_in_parts(package: str, wheel: ZipFile) -> Iterator[Notice]:
    """The libraries that a wheel's bill of materials lists, and the fonts inside its binaries."""
    for name in wheel.namelist():
        if name.endswith(".cyclonedx.json"):
            parts = json.loads(wheel.read(name))["components"]
            yield Notice(f"{package}: its libraries", "\n\n".join(map(_library, parts)))
        elif name.endswith(".so") and (fonts := dict.fromkeys(_fonts(wheel.read(name)))):
            yield Notice(f"{package}: its fonts", "\n\n\n".join(fonts))


def _library(part: dict[str, Any]) -> str:
    licences = ", ".join(each["expression"] for each in part.get("licenses", ()))
    sources = (each["url"] for each in part.get("externalReferences", ()) if each["type"] == "vcs")
    heading = f"{part['name']} {part['version']}: {licences}"
    return "\n".join(filter(None, [heading, part.get("author"), *sources]))


def _fonts(binary: bytes) -> Iterator[str]:
    starts = [found.start() for found in _FONT_START.finditer(binary)]
    for start, end in pairwise([*starts, len(binary)]):
        names = TTFont(BytesIO(binary[start:end]), lazy=True)["name"]
        yield "\n".join(filter(None, map(names.getDebugName, (_FAMILY, _COPYRIGHT, _LICENCE))))
