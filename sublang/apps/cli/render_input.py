"""Reads scenarios for `render` and `referee`: source or compiled, alone or as a pack."""

import os
from typing import NamedTuple

from sublang.apps.cli.console import Refusal
from sublang.base.diagnostics import Diagnostic, SublangError, span
from sublang.base.text.messages import say
from sublang.compiler.document.loading import INVALID_DOCUMENT, RECOMPILE
from sublang.compiler.document.pack import INDEX_NAME
from sublang.compiler.document.to_model import index_of, scenario_of
from sublang.compiler.project.loader import is_compiled
from sublang.compiler.project.pipeline import Project
from sublang.compiler.project.severities import capped
from sublang.rules.model.scenario import Json, PackIndex, Scenario
from sublang.tools.commands import compiling


class Printable(NamedTuple):
    scenarios: list[Scenario]
    pack_index: PackIndex | None
    diagnostics: list[Diagnostic]  # Warnings and hints.


def read_printable(project: Project, path: str) -> Printable:
    """The scenarios at a path. A source is compiled and read back, to print as its JSON does."""
    if (folder := compiling.pack_folder(project, path)) is None:
        if is_compiled(path):
            return _read_compiled(project, path)
        document, diagnostics = compiling.compile_scenario(project, path)
        return Printable([scenario_of(document)], None, diagnostics)
    by_id: dict[str, Json] = {}
    try:
        written, diagnostics = compiling.compile_folder(
            project, folder, lambda made, _: by_id.update({made["id"]: made})
        )
    except compiling.NothingToCompile as nothing:
        if project.loader.exists(compiled_index := os.path.join(folder, INDEX_NAME)):
            return _read_compiled(project, compiled_index)
        raise Refusal(nothing.in_one_line()) from None
    index = index_of(written)
    documents = [by_id[entry.id] for entry in index.entries]
    return Printable([*map(scenario_of, documents)], index, diagnostics)


def _read_compiled(project: Project, path: str) -> Printable:
    found: list[Diagnostic] = []

    def load(file: str) -> Scenario | PackIndex:
        try:
            model, warnings = project.load_compiled(file)
        except SublangError as refusal:
            raise SublangError([*found, *capped(refusal.diagnostics)]) from None
        found.extend(capped(warnings))
        return model

    if isinstance(index := load(path), Scenario):
        return Printable([index], None, found)
    scenarios = []
    for name in dict.fromkeys(entry.file for entry in index.entries):
        if isinstance(member := load(os.path.join(os.path.dirname(path), name)), PackIndex):
            message = say("scenarios lists {name}, which is a pack", name=name)
            raise SublangError([INVALID_DOCUMENT.at(span(path), message, RECOMPILE)])
        scenarios.append(member)
    return Printable(scenarios, index, found)
