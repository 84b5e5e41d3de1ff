"""The scenarios that `playtest` is given: sources, folders, packs and compiled files."""

import os
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from sublang.apps.cli.console import Refusal
from sublang.apps.cli.project_input import (
    load_without_pack,
    reporting_errors,
    scenario_files,
    show_diagnostics,
)
from sublang.base.text.messages import say

if TYPE_CHECKING:
    from sublang.compiler.project.pipeline import Project
    from sublang.rules.model.scenario import Scenario


def scenarios_to_play(
    project: "Project", names: Sequence[str], *, needs_source: bool
) -> dict[str, "Scenario"]:
    """The scenarios by their paths, in the order given. Exits with 1 if one has errors."""
    from sublang.compiler.project.loader import is_compiled

    files = scenario_files(
        project, [_index_in(project, name) or name for name in names or [os.curdir]]
    )
    sources = [path for path in files if not is_compiled(path)]
    if needs_source and sources != files:
        raise Refusal(say("--suggest gives lines to paste, so it needs the .sonar file"))
    loaded = load_without_pack(project, sources, shown={"error", "warning"})
    _require_sound_packs(project, sources)
    written, scenarios = dict(zip(sources, loaded, strict=True)), dict[str, "Scenario"]()
    with reporting_errors(project):
        for path in files:
            scenarios.update(
                [(path, written[path])] if path in written else _compiled(project, path)
            )
    return scenarios


def _index_in(project: "Project", folder: str) -> str | None:
    """The index of a compiled pack, in a folder that holds no sources."""
    from sublang.compiler.document.pack import INDEX_NAME
    from sublang.compiler.project.batch import discover

    index = os.path.join(folder, INDEX_NAME)
    return index if os.path.isfile(index) and not discover(project, [folder]) else None


def _compiled(project: "Project", path: str) -> Iterator[tuple[str, "Scenario"]]:
    """A compiled scenario, or those that a compiled pack lists."""
    from sublang.compiler.project.compiled_packs import stale_entries
    from sublang.rules.model.scenario import Scenario

    model, warnings = project.load_compiled(path)
    if isinstance(model, Scenario):
        show_diagnostics(project, warnings)
        yield os.path.normpath(path), model
        return
    show_diagnostics(project, [*warnings, *stale_entries(project.loader, path, model)])
    if not model.entries:
        raise Refusal(say("there is no scenario in {path}", path=path))
    for entry in model.entries:
        file = os.path.normpath(os.path.join(os.path.dirname(path), entry.file))
        if not isinstance(listed := project.load_compiled(file).model, Scenario):
            raise Refusal(say("there is no scenario in {path}", path=file))
        yield file, listed


def _require_sound_packs(project: "Project", files: Sequence[str]) -> None:
    """Exits if a pack's file has errors: one might be in the very line that requires a balance."""
    packs = {pack.layer.path: 0 for pack in map(project.packs.governing, files) if pack}
    found = (each for path in packs for each in project.examine(path).diagnostics)
    if errors := [each for each in found if each.severity == "error"]:
        show_diagnostics(project, errors)
        sys.exit(1)
