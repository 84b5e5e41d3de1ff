"""What `render` prints from: a source or a compiled file, of a scenario or of a pack."""

import json
import os
from typing import NamedTuple

from sublang.cli.console import Refusal
from sublang.commands import compiling
from sublang.diagnostics import Diagnostic, SublangError, has_errors, span
from sublang.document.inspection import INVALID_DOCUMENT
from sublang.document.pack import INDEX_NAME, PACK_FORMAT
from sublang.document.scenario import Json
from sublang.project.loader import is_compiled
from sublang.project.pipeline import Project
from sublang.project.severities import capped
from sublang.render.consistency import contradiction


class Printable(NamedTuple):
    documents: list[Json]
    pack: Json | None
    diagnostics: list[Diagnostic]  # Warnings and hints.


def read_printable(project: Project, path: str) -> Printable:
    """Raises SublangError."""
    if (folder := compiling.pack_folder(project, path)) is None:
        if is_compiled(path):
            return _read_compiled(project, path)
        document, diagnostics = compiling.compile_scenario(project, path)
        return Printable([document], None, diagnostics)
    by_id: dict[str, Json] = {}
    try:
        index, diagnostics = compiling.compile_folder(
            project, folder, lambda made, _: by_id.update({made["id"]: made})
        )
    except compiling.NothingToCompile as nothing:
        if project.loader.exists(compiled_index := os.path.join(folder, INDEX_NAME)):
            return _read_compiled(project, compiled_index)
        raise Refusal(f"there is no scenario in {folder}; {nothing.diagnostics[0].help}") from None
    return Printable([by_id[entry["id"]] for entry in index["scenarios"]], index, diagnostics)


def _read_compiled(project: Project, path: str) -> Printable:
    diagnostics: list[Diagnostic] = []
    document = _valid_document(project, path, diagnostics)
    if document["format"] != PACK_FORMAT:
        return Printable([document], None, diagnostics)
    documents = []
    for name in dict.fromkeys(entry["file"] for entry in document["scenarios"]):
        member = _valid_document(project, os.path.join(os.path.dirname(path), name), diagnostics)
        if member["format"] == PACK_FORMAT:
            raise _invalid(path, f"scenarios lists {name}, which is a pack")
        documents.append(member)
    return Printable(documents, document, diagnostics)


def _valid_document(project: Project, path: str, diagnostics: list[Diagnostic]) -> Json:
    diagnostics += capped(project.examine(path).diagnostics)
    if has_errors(diagnostics):
        raise SublangError(diagnostics)
    # To JSON Schema, 10.0 is a whole number.
    text = project.loader.read(path).text
    document: Json = json.loads(text, parse_float=lambda digits: int(float(digits)))
    if document["format"] != PACK_FORMAT and (found := contradiction(document)):
        raise _invalid(path, found)
    return document


def _invalid(path: str, message: str) -> SublangError:
    help = "compile it again with 'sublang compile'"
    return SublangError([INVALID_DOCUMENT.at(span(path), message, help)])
