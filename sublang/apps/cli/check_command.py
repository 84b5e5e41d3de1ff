import os
import sys
import time
from collections import Counter
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import click

from sublang.apps.cli.console import (
    PATH,
    Refusal,
    print_bytes,
    print_report,
    print_text,
    progress,
    tell,
    wants_colour,
)
from sublang.apps.cli.language import language_for, language_for_programs
from sublang.apps.cli.project_input import find_files, open_project, reporting_errors
from sublang.apps.cli.rewrites import (
    force_exclude_option,
    is_filter,
    save_all,
    stdin_filename_option,
)
from sublang.base.diagnostics import Diagnostic, span
from sublang.base.text.messages import joined, say, say_count
from sublang.tools.report import FORMATS, Findings, write_report
from sublang.tools.report.findings import file_count

if TYPE_CHECKING:
    from sublang.compiler.project.pipeline import Project

_FOR_PEOPLE = ("full", "concise")
_FOR_SERVICES = ("sarif", "github", "gitlab", "junit")


class _Options(NamedTuple):
    paths: tuple[str, ...]
    format_name: str
    strict: bool
    fix: bool
    force_exclude: bool
    stdin_filename: str | None


@click.command("check")
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    default="full",
    help="How to report.",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--fix", is_flag=True, help="Mend the slips that have one right answer.")
@click.option("--watch", is_flag=True, help="Check again after every change, until Ctrl-C.")
@force_exclude_option
@stdin_filename_option
def command(paths: tuple[str, ...], watch: bool, **flags: Any) -> None:
    """Find the mistakes in files, folders and packs.

    With no PATH, checks the current folder; - is standard input. A compiled .json file is held
    against the schema.
    """
    options = _Options(paths or (os.curdir,), **flags)
    if watch:
        _watch(options.paths, options)
    if options.fix and is_filter(paths):
        sys.exit(_fix_standard_input(options))
    try:
        refused = _fix_files(paths, options) if options.fix else False
        opened = _project_and_files(paths, options)
    except Refusal as refusal:
        _report_refusal(refusal, paths, options)
        raise
    status = _check(*opened, options)
    sys.exit(2 if refused else status)


def _report_refusal(refusal: Refusal, paths: tuple[str, ...], options: _Options) -> None:
    """Prints a refusal as a finding, in the formats for CI services.

    A service takes a missing report for a broken one, and an empty one for all clear.
    """
    from sublang.compiler.syntax.decoding import UNREADABLE_FILE

    if options.format_name in _FOR_SERVICES:
        missing = (path for path in paths if not os.path.lexists(path))
        found = UNREADABLE_FILE.at(span(next(missing, (*paths, os.curdir)[0])), refusal.reason)
        findings = Findings(
            (), [found], lambda _: [], root=_repository_root(), language=language_for_programs()
        )
        print_report(write_report(options.format_name, findings))


def _project_and_files(paths: tuple[str, ...], options: _Options) -> tuple["Project", list[str]]:
    project, names = open_project(paths, options.stdin_filename)
    return project, find_files(project, names, force_exclude=options.force_exclude)


def _check(project: "Project", own: list[str], options: _Options, *, err: bool = False) -> int:
    """Checks the files, prints the report, and returns the exit status."""
    from sublang.compiler.project.batch import examine_all, with_members

    files = with_members(project, own)
    with progress(len(files), say("Checking")) as advance:
        diagnostics, _ = examine_all(
            project, files, parallel=True, advance=advance, named=options.paths
        )
    stream, is_for_people = sys.stderr if err else sys.stdout, options.format_name in _FOR_PEOPLE
    language = language_for(stream) if is_for_people else language_for_programs()
    lines, colour = project.loader.lines, wants_colour(stream)
    findings = Findings(
        files, diagnostics, lines, colour, options.strict, _repository_root(), language
    )
    report = write_report(options.format_name, findings)
    if is_for_people:
        print_text(report, err=err, end="")
    else:
        print_report(report, err=err)
    summary = findings.summary()
    if diagnostics and not options.fix and (count := _count_fixable(project, own, diagnostics)):
        summary = joined([summary, say("--fix can mend {count:,}.", count=count)])
    print_text(summary, err=err or options.format_name != "full")
    return int(any(map(findings.fails, diagnostics)))


def _count_fixable(project: "Project", files: list[str], diagnostics: list[Diagnostic]) -> int:
    """How many findings --fix can mend; it leaves alone the files that these build on."""
    from sublang.tools.commands.fixing import fixable

    own = set(map(project.loader.identity, files))
    return sum(project.loader.identity(found.path) in own for found, _ in fixable(diagnostics))


def _repository_root() -> str:
    """The top of the repository, for a CI job that runs in a folder below it."""
    for name in ("GITHUB_WORKSPACE", "CI_PROJECT_DIR"):
        top = os.environ.get(name) and os.path.realpath(os.environ[name])
        if top and os.path.join(os.getcwd(), "").startswith(os.path.join(top, "")):
            return top
    return os.curdir


def _fix_files(paths: tuple[str, ...], options: _Options) -> bool:
    """Mends and saves the files. True if one of them could not be written."""
    from sublang.tools.commands.fixing import MOST_PASSES, mend_all

    fixes: Counter[str] = Counter()
    refused: list[str] = []
    # A mended parent or pack can uncover slips in the files that rest on it.
    for _ in range(MOST_PASSES):
        project, files = _project_and_files(paths, options)
        files = [path for path in files if path not in refused]
        with progress(len(files), say("Fixing")) as advance:
            mended = {each.rewrite.path: each for each in mend_all(project, files, advance)}
        saved = save_all(each.rewrite for each in mended.values())
        fixes.update({path: mended[path].fixes for path in saved.paths})
        refused += saved.refused
        if not saved.paths:
            break
    if fixes:
        slips = say_count("{n:,} slip", "{n:,} slips", fixes.total())
        tell(say("Fixed {slips} in {files}.", slips=slips, files=file_count(len(fixes))))
    return bool(refused)


def _fix_standard_input(options: _Options) -> int:
    """Prints the source, mended or not, reports on standard error, and returns the exit status."""
    from sublang.compiler.project.pipeline import Project
    from sublang.tools.commands.fixing import mend

    project, (name,) = open_project(["-"], options.stdin_filename)
    files = find_files(project, [name], force_exclude=options.force_exclude)
    with reporting_errors(project):
        old = project.loader.read(name)
    mended = mend(project, project.examine(name)) if files else None
    data = old.encode(mended.rewrite.text if mended else old.text)
    print_bytes(data, old.encoding)
    return _check(Project({name: data}), files, options, err=True)


def _watch(paths: tuple[str, ...], options: _Options) -> NoReturn:
    from sublang.tools.commands.watching import take_snapshot, wait_for_change

    if "-" in paths:
        raise Refusal(say("standard input cannot be watched; name a file or a folder"))
    open_project(paths)  # A misspelt path is refused; one that goes later may come back.
    snapshot = take_snapshot(paths)
    while True:
        if options.format_name in _FOR_PEOPLE and wants_colour(sys.stdout):
            click.clear()
        try:
            if options.fix:
                _fix_files(paths, options)
                snapshot = take_snapshot(paths)  # Its own writing is no reason to run again.
            _check(*_project_and_files(paths, options), options)
        except Refusal as refusal:
            refusal.show()
        tell(say("{time} Waiting for changes; Ctrl-C ends.", time=time.strftime("%H:%M:%S")))
        snapshot = wait_for_change(paths, snapshot)
