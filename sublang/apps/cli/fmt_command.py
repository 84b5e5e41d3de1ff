import sys
from typing import TYPE_CHECKING

import click

from sublang.apps.cli.console import PATH, print_bytes, print_text, progress, tell, wants_colour
from sublang.apps.cli.project_input import (
    find_files,
    open_project,
    reporting_errors,
    show_diagnostics,
)
from sublang.apps.cli.rewrites import (
    force_exclude_option,
    is_filter,
    save_all,
    stdin_filename_option,
)
from sublang.base.diagnostics import Diagnostic, SublangError, has_errors
from sublang.base.text.messages import joined, say, say_count
from sublang.base.text.phrases import printable

if TYPE_CHECKING:
    from sublang.compiler.project.pipeline import Project
    from sublang.tools.commands.rewriting import Rewrite


@click.command("fmt")
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
@click.option("--check", is_flag=True, help="Write nothing; name the files that would change.")
@click.option("--diff", is_flag=True, help="Write nothing; show what would change.")
@force_exclude_option
@stdin_filename_option
def command(
    paths: tuple[str, ...], check: bool, diff: bool, force_exclude: bool, stdin_filename: str | None
) -> None:
    """Lay files out in the one canonical style.

    With no PATH, formats the current folder. Meaning, comments, encoding and line ends stay as
    they are, and a file with syntax errors is left alone. With --check or --diff, the exit status
    is 1 if a file would change.
    """
    dry = check or diff
    to_stdout = not dry and is_filter(paths)
    project, names = open_project(paths, stdin_filename)
    files = find_files(project, names, force_exclude=force_exclude)
    if to_stdout:
        return _print_formatted(project, names[0], excluded=not files)
    rewrites, refusals = _format_all(project, files)
    show_diagnostics(project, [found for refusal in refusals for found in refusal])
    show_diagnostics(project, project.packs.unreadable)
    for rewrite in rewrites if dry else ():
        _show_change(rewrite, as_patch=diff)
    saved = save_all(() if dry else rewrites)
    changed = len(rewrites if dry else saved.paths)
    done = say_count("{n:,} file reformatted", "{n:,} files reformatted", changed)
    if dry:
        done = say_count(
            "{n:,} file would be reformatted", "{n:,} files would be reformatted", changed
        )
    tidy, left = len(files) - len(rewrites) - len(refusals), len(refusals) + len(rewrites) - changed
    parts = [done]
    parts += [say_count("{n:,} already formatted", "{n:,} already formatted", tidy)] if tidy else []
    parts += [say_count("{n:,} left alone", "{n:,} left alone", left)] if left else []
    tell(joined([joined(parts, ", "), "."], ""))
    failed = refusals or has_errors(project.packs.unreadable) or (dry and rewrites)
    sys.exit(2 if saved.refused else int(bool(failed)))


def _print_formatted(project: "Project", name: str, *, excluded: bool) -> None:
    from sublang.tools.commands.formatting import format_file

    with reporting_errors(project):
        old = project.loader.read(name)
        rewrite = None if excluded else format_file(project, name)
    print_bytes(old.encode(rewrite.text if rewrite else old.text), old.encoding)


def _format_all(
    project: "Project", files: list[str]
) -> tuple[list["Rewrite"], list[list[Diagnostic]]]:
    """The rewrites of the files that would change, and the errors of each that is left alone.

    Workers only read, so that an interrupted run has one writer to wind down.
    """
    from sublang.compiler.project.workers import all_results
    from sublang.tools.commands.formatting import format_file

    def task(path: str) -> "Rewrite | list[Diagnostic] | None":
        try:
            return format_file(project, path)
        except SublangError as refusal:
            return refusal.diagnostics

    distinct = list({project.loader.identity(path): path for path in files}.values())
    with progress(len(distinct), say("Formatting")) as advance:
        outcomes = all_results(task, distinct, advance)
    rewrites = [each for each in outcomes if not isinstance(each, list)]
    return rewrites, [each for each in outcomes if isinstance(each, list)]


def _show_change(rewrite: "Rewrite", *, as_patch: bool) -> None:
    from sublang.tools.report.patches import exact_patch, shown_patch

    if not as_patch:
        print_text(say("Would reformat {path}", path=printable(rewrite.path)))
    elif sys.stdout.isatty():
        print_text(shown_patch(*rewrite, colour=wants_colour(sys.stdout)), end="")
    else:
        print_bytes(exact_patch(*rewrite))
