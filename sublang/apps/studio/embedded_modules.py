"""ES modules inside a page that is a single file: an import map gives each a data: address."""

import json
import posixpath
import re
from base64 import b64encode
from importlib.resources.abc import Traversable

_RELATIVE_SPECIFIER = re.compile(
    r'^((?:import|(?:import|export)\b[^;"]*?\bfrom)\s*")(\.\.?/[^"]+)', re.MULTILINE
)


def modules_from(folder: Traversable, entry: str) -> dict[str, str]:
    """The source of `entry` and of every module that it needs, by path within `folder`.

    Nothing can be relative to a data: address, so each import is made to name that path.
    """
    modules: dict[str, str] = {}

    def add(path: str) -> str:
        def resolved(match: re.Match[str]) -> str:
            return match[1] + add(posixpath.normpath(f"{path}/../{match[2]}"))

        if path not in modules:
            modules[path] = ""  # Modules may import each other.
            modules[path] = _RELATIVE_SPECIFIER.sub(resolved, (folder / path).read_text("utf-8"))
        return path

    add(entry)
    return modules


def import_map(modules: dict[str, str]) -> str:
    addresses = {
        path: f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
        for path, source in modules.items()
    }
    return json.dumps({"imports": addresses})
