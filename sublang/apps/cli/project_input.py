"""The files that a command is given, and how their mistakes are shown."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from sublang.apps.cli.console import STDIN_NAME, Refusal, print_text, protect_inputs, wants_colour
from sublang.apps.cli.language import language_for
from sublang.base import limits
from sublang.base.diagnostics import Diagnostic, SublangError, has_errors
from sublang.base.text.messages import say

if TYPE_CHECKING:
    from sublang.compiler.project.pipeline import Project
    from sublang.rules.model.scenario import Scenario


def open_project(
    paths: Sequence[str], stdin_name: str | None = None
) -> tuple["Project", list[str]]:
    """A project in which `-` is standard input, and the paths as it knows them."""
    from sublang.compiler.project.pipeline import Project

    sources = {}
    if "-" in paths:
        name = stdin_name or STDIN_NAME
        sources[name] = sys.stdin.buffer.read(limits.COMPILED_BYTES + 1)
        paths = [name if path == "-" else path for path in paths]
    project = Project(sources)
    protect_inputs(project.loader.opened)
    for path in paths:
        if not project.loader.exists(path):
            raise Refusal(say("there is no file or folder {path}", path=path))
    return project, list(paths)


def find_files(
    project: "Project", paths: Sequence[str], *, force_exclude: bool = False
) -> list[str]:
    """The files that some paths stand for; by default, those of the current folder."""
    from sublang.compiler.project.batch import discover

    paths = paths or [os.curdir]
    if not (files := discover(project, paths)) and not has_errors(project.packs.unreadable):
        show_diagnostics(project, project.packs.unreadable)
        raise Refusal(say("there is no .sonar file in {paths}", paths=", ".join(paths)))
    return discover(project, files, force_exclude=True) if force_exclude else files


def scenario_files(project: "Project", paths: Sequence[str]) -> list[str]:
    """The scenarios in each folder or pack that is named, and any other file itself."""
    from sublang.compiler.project.packs import is_pack_file

    files = []
    for path in paths or [os.curdir]:
        path = os.path.dirname(path) or os.curdir if is_pack_file(path) else path
        if not project.packs.is_folder(path):
            files.append(path)
            continue
        layers = map(project.loader.layer, find_files(project, [path]))
        if not (found := [layer.path for layer in layers if layer.kind == "scenario"]):
            raise Refusal(say("there is no scenario in {path}", path=path))
        files += found
    return list({os.path.abspath(path): path for path in files}.values())


def with_mode(scenarios: Sequence["Scenario"], mode: str | None) -> list["Scenario"]:
    """The scenarios that have this mode, each without its other mode."""
    if mode is None:
        return list(scenarios)
    kept = [each._replace(modes=(only,)) for each in scenarios if (only := each.mode(mode))]
    if not kept and len(scenarios) == 1:
        raise Refusal(say("this scenario has no {mode} map", mode=mode))
    if not kept:
        raise Refusal(say("none of these scenarios has a {mode} map", mode=mode))
    return kept


def show_diagnostics(project: "Project", diagnostics: Iterable[Diagnostic]) -> None:
    """Prints diagnostics on standard error, for commands whose result is something else."""
    from sublang.tools.report import Findings, write_report

    colour, language = wants_colour(sys.stderr), language_for(sys.stderr)
    findings = Findings((), list(diagnostics), project.loader.lines, colour, language=language)
    print_text(write_report("full", findings), err=True, end="")


@contextmanager
def reporting_errors(project: "Project") -> Iterator[None]:
    """Shows the diagnostics of a SublangError, and exits with 1."""
    try:
        yield
    except SublangError as error:
        show_diagnostics(project, error.diagnostics)
        raise click.exceptions.Exit(1) from None


def load_without_pack(
    project: "Project", names: Sequence[str], *, shown: set[str]
) -> list["Scenario"]:
    """The scenarios, without their packs' demands. Exits with 1 if one has errors of its own.

    Findings of the `shown` severities are printed. Packs are left out because `show`, `analyze`
    and `diff` are needed most when a pack rejects a scenario.
    """
    from sublang.compiler.project.loader import is_compiled
    from sublang.compiler.project.packs import is_pack_file
    from sublang.compiler.project.severities import capped

    scenarios, found = [], []
    for name in names:
        if project.packs.is_folder(name):
            raise Refusal(say("{path} is a folder; name a scenario in it", path=name))
        if is_compiled(name):
            message = say("{path} is no .sonar file; name the scenario that it was compiled from")
            raise Refusal(message.fill(path=name))
        examined = project.examine(name) if is_pack_file(name) else project.examine_alone(name)
        try:
            scenarios.append(examined.playable().scenario)
            found += examined.diagnostics
        except SublangError as refusal:
            found += refusal.diagnostics
    show_diagnostics(project, capped(dict.fromkeys(d for d in found if d.severity in shown)))
    if has_errors(found):
        sys.exit(1)
    return scenarios
