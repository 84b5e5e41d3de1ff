"""A scenario to its document, and a pack to a folder of them: all or nothing."""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from sublang.base import limits
from sublang.base.diagnostics import Diagnostic, SublangError, has_errors, span
from sublang.base.text.messages import Message, say
from sublang.compiler.document.pack import (
    INDEX_NAME,
    PACK_FORMAT,
    checksum,
    index_entry,
    pack_document,
)
from sublang.compiler.document.scenario import SCENARIO_FORMAT, scenario_document
from sublang.compiler.document.serialising import encode
from sublang.compiler.document.validation import assert_valid
from sublang.compiler.project.batch import examine_all
from sublang.compiler.project.loader import COMPILED_MARK
from sublang.compiler.project.packs import is_pack_file
from sublang.compiler.project.pipeline import Examined, Project
from sublang.compiler.project.saving import put_in_place, staging_folder, uninterrupted
from sublang.compiler.project.stacking import MISSING_FILE
from sublang.compiler.resolve.scenario import Resolved, printed_rules
from sublang.rules.model.scenario import Json, PackInfo
from sublang.rules.model.vocabulary import PACK_FILE

_COMPILED_NAME = re.compile(r"[a-z0-9-]+\.json")


class NothingToCompile(SublangError):
    """A folder with no scenario of its own."""

    def in_one_line(self) -> Message:
        (why,) = self.diagnostics
        return say("there is no scenario in {folder}; {advice}", folder=why.path, advice=why.help)


class Compiled(NamedTuple):
    document: Json  # A scenario, or a pack's index.
    diagnostics: list[Diagnostic]  # Its warnings and hints.


def compile_resolved(resolved: Resolved) -> Json:
    document = scenario_document(resolved.scenario, printed_rules(resolved))
    assert_valid(document, "scenario")
    return document


def compile_scenario(project: Project, path: str) -> Compiled:
    """One file's document, with its warnings and hints. Raises SublangError."""
    result = examine_all(project, [path], produce=lambda examined: examined)
    resolved = result.products[0]._replace(diagnostics=result.diagnostics).playable()
    return Compiled(compile_resolved(resolved), result.diagnostics)


def pack_folder(project: Project, path: str) -> str | None:
    """The folder, if the path stands for a whole folder or pack."""
    if project.packs.is_folder(path):
        return path
    return (os.path.dirname(path) or os.curdir) if is_pack_file(path) else None


def compile_folder(
    project: Project, folder: str, keep: Callable[[Json, bytes], None], **options: Any
) -> Compiled:
    """Hands each scenario to `keep`, and returns the index. Raises SublangError.

    `options` are those of `examine_all`; with `parallel`, `keep` runs in another process.
    """

    def produce(examined: Examined) -> Json | None:
        if not examined.is_scenario or has_errors(examined.diagnostics):
            return None
        document = compile_resolved(examined.playable())
        encoded = encode(document)
        keep(document, encoded)
        return index_entry(document, encoded)

    files = project.packs.members(folder)
    result = examine_all(project, files, produce=produce, one_namespace=True, **options)
    if has_errors(result.diagnostics):
        raise SublangError(result.diagnostics)
    if not result.products:
        message = say("there is no scenario here")
        help = say("a folder with a pack.sonar of its own is compiled on its own")
        if any(project.loader.layer(path).kind == "ruleset" for path in files):
            help = say("a ruleset is compiled only as part of a scenario that names it in 'rules'")
        raise NothingToCompile([MISSING_FILE.at(span(folder), message, help)])
    pack = project.packs.of_folder(folder)
    is_whole_pack = project.loader.exists(os.path.join(folder, PACK_FILE))
    ranks = {name: rank for rank, name in enumerate(dict.fromkeys(pack.order if pack else ()))}
    entries = sorted(result.products, key=lambda e: (ranks.get(e["id"], len(ranks)), e["id"]))
    index = pack_document(pack.info if pack and is_whole_pack else PackInfo(), entries)
    assert_valid(index, "pack")
    return Compiled(index, result.diagnostics)


def compile_into(project: Project, folder: str, destination: str, **options: Any) -> Compiled:
    """Compiles a folder's scenarios and their index into the destination.

    Raises SublangError or OSError, and has then changed nothing in the destination.
    """
    with staging_folder(destination) as staging:

        def stage(name: str, encoded: bytes) -> None:
            try:
                with open(os.path.join(staging, name), "wb") as file:
                    file.write(encoded)
            except OSError as error:
                raise OSError(error.errno, error.strerror, destination) from None

        def keep(document: Json, encoded: bytes) -> None:
            stage(f"{document['id']}.json", encoded)

        compiled = compile_folder(project, folder, keep, **options)
        stage(INDEX_NAME, encode(compiled.document))
        names = [*(entry["file"] for entry in compiled.document["scenarios"]), INDEX_NAME]
        for name in names:
            require_ours(os.path.join(destination, name))
        stale = _left_over(destination, set(names))
        with uninterrupted():
            os.makedirs(destination, exist_ok=True)
            for name in names:
                put_in_place(os.path.join(staging, name), os.path.join(destination, name))
            for path in stale:
                os.unlink(path)
    return compiled


def require_ours(path: str) -> None:
    """Raises OSError if the path holds anything but a file that sublang compiled.

    Where sublang chose the name, it replaces nothing else.
    """
    if os.path.isdir(path):
        raise IsADirectoryError(0, say("a folder has this name"), path)
    if os.path.lexists(path) and not _is_compiled(_bytes_of(path)):
        reason = say("a file that sublang did not compile has this name; move it away")
        raise FileExistsError(0, reason, path)


def _is_compiled(data: bytes) -> bool:
    """Whether these bytes are a document that sublang compiled, even a damaged one.

    A frontend's own file that merely holds a scenario is not.
    """
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        return bool(COMPILED_MARK.match(data.decode(errors="replace").lstrip("\ufeff{ \t\r\n")))
    return isinstance(document, dict) and document.get("format") in (SCENARIO_FORMAT, PACK_FORMAT)


def _bytes_of(path: str) -> bytes:
    if not os.path.isfile(path):
        return b""
    with open(path, "rb") as file:
        return file.read(limits.COMPILED_BYTES + 1)


def _left_over(destination: str, kept: set[str]) -> set[str]:
    """The paths of files that an earlier run wrote, nobody has changed, and are not `kept`.

    The old index is not trusted: it may have been made to name other files.
    """
    try:
        entries = list(json.loads(_bytes_of(os.path.join(destination, INDEX_NAME)))["scenarios"])
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return set()
    paths = set()
    for entry in entries:
        with suppress(OSError, LookupError, TypeError):
            if _COMPILED_NAME.fullmatch(name := entry["file"]) and name not in kept:
                require_ours(path := os.path.join(destination, name))
                if checksum(_bytes_of(path)) == entry["sha256"]:
                    paths.add(path)
    return paths
