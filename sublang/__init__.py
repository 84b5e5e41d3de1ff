"""sublang: an unofficial scenario language for Captain Sonar.

The names in `__all__` are the whole public API; every submodule is private.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

from sublang.base.diagnostics import Diagnostic, Location, SublangError
from sublang.base.diagnostics import in_words as _in_words

if TYPE_CHECKING:
    from sublang.host.crews.public import Crew
    from sublang.host.game.public import Game
    from sublang.host.game.refusals import IllegalChoice

__all__ = [
    "Crew",
    "Diagnostic",
    "Game",
    "IllegalChoice",
    "Location",
    "SublangError",
    "check",
    "compile_file",
    "compile_pack",
    "describe",
    "format_source",
    "json_schema",
]

# Loaded when they are first named, since a check needs none of them.
_LATE = {
    "Crew": "sublang.host.crews.public",
    "Game": "sublang.host.game.public",
    "IllegalChoice": "sublang.host.game.refusals",
}

_Path = str | os.PathLike[str]
_Sources = Mapping[Any, str] | None  # Keys are paths; a Mapping is invariant in their type.


def _unsaved(sources: _Sources) -> dict[str, str]:
    return {os.fspath(path): text for path, text in (sources or {}).items()}


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Messages are private, so they leave as mere strings."""
    try:
        yield
    except SublangError as error:
        error.diagnostics[:] = map(_in_words, error.diagnostics)
        raise


def check(*paths: _Path, sources: _Sources = None, language: str = "en") -> list[Diagnostic]:
    """All findings in some files, folders and packs, in order. Never raises on bad input.

    `sources` maps paths to unsaved text, which counts instead of what is on disk. With no paths,
    those are the files checked. `language` is that of the messages, such as "fr" or "de-CH"; one
    that sublang does not speak is a ValueError.
    """
    from sublang.base.text.catalogues import language_of, not_spoken, translate
    from sublang.compiler.project.batch import discover, examine_all, with_members
    from sublang.compiler.project.pipeline import Project

    if (spoken := language_of(language)) is None:
        raise ValueError(str(not_spoken(language)))
    unsaved = _unsaved(sources)
    project = Project(unsaved)
    names = [os.fspath(path) for path in paths] or list(unsaved)
    files = with_members(project, discover(project, names))
    found = examine_all(project, files, named=names).diagnostics
    return [_in_words(each, lambda message: translate(message, spoken)) for each in found]


@_plain_errors()
def compile_file(path: _Path, *, sources: _Sources = None) -> dict[str, Any]:
    """A scenario's JSON document. Raises SublangError if it has errors."""
    from sublang.compiler.project.pipeline import Project
    from sublang.tools.commands.compiling import compile_scenario

    return compile_scenario(Project(_unsaved(sources)), os.fspath(path)).document


@_plain_errors()
def compile_pack(path: _Path, *, sources: _Sources = None) -> dict[str, dict[str, Any]]:
    """The documents of a pack or folder by file name: each `ID.json` in order, then `pack.json`.

    Raises SublangError if any of its files has errors.
    """
    from sublang.compiler.document.pack import INDEX_NAME
    from sublang.compiler.project.pipeline import Project
    from sublang.tools.commands.compiling import compile_folder, pack_folder

    project, name = Project(_unsaved(sources)), os.fspath(path)
    by_id: dict[str, dict[str, Any]] = {}
    folder = pack_folder(project, name) or name
    index = compile_folder(
        project, folder, lambda made, _: by_id.update({made["id"]: made})
    ).document
    return {entry["file"]: by_id[entry["id"]] for entry in index["scenarios"]} | {INDEX_NAME: index}


def describe(
    document: Mapping[str, Any], mode: str | None, team: str, language: str = "en"
) -> dict[str, Any]:
    """The printed sheets' sentences for one crew of a compiled scenario, by id.

    Raises SublangError for a broken document, and ValueError for an unknown mode, team or language.
    """
    from sublang.host.game.arguments import mode_of, scenario_of
    from sublang.tools.hosting.description import description

    scenario = scenario_of(document)
    return description(scenario, mode_of(scenario, mode), team, language)


@_plain_errors()
def format_source(text: str) -> str:
    """The text of a .sonar file in the canonical style, with its own line ends.

    Raises SublangError if it has syntax errors.
    """
    from sublang.tools.commands.formatting import format_text

    return format_text(text)


def json_schema(kind: Literal["scenario", "pack", "game"] = "scenario") -> dict[str, Any]:
    """The JSON Schema of a compiled scenario, of a pack's index, or of a game's values."""
    from sublang.compiler.document.schema import KINDS, build_schema
    from sublang.host.game.arguments import require_one_of
    from sublang.tools.hosting.schema import game_schema

    require_one_of("kind", kind, (*KINDS, "game"))
    return game_schema() if kind == "game" else build_schema(kind)


def __dir__() -> list[str]:
    return sorted({*globals(), *_LATE})


if not TYPE_CHECKING:  # Or else a type checker would take any name for one of ours.

    def __getattr__(name: str) -> type:
        if name not in _LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LATE[name]), name)
