"""`check --fix`: the fixes with one right answer, applied until none is left."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sublang.base.diagnostics import Diagnostic, Edit, Fix, SublangError, fix_of, has_errors
from sublang.compiler.language.arguments import INVALID_VALUE
from sublang.compiler.language.unknown_keywords import UNKNOWN_PARAMETER, UNKNOWN_STATEMENT
from sublang.compiler.project.pipeline import Examined, Project
from sublang.compiler.project.workers import all_results
from sublang.compiler.syntax.edits import apply_edits, certain_fix
from sublang.compiler.syntax.slips import HASH_COMMENT, STRAY_SEPARATOR
from sublang.tools.commands.rewriting import Rewrite, is_source

# One fix can uncover another, and of two that overlap one waits for the next pass.
MOST_PASSES = 10

_SENSELESS = {check.name for check in (UNKNOWN_STATEMENT, UNKNOWN_PARAMETER, INVALID_VALUE)}
_PUNCTUATION = {HASH_COMMENT.name, STRAY_SEPARATOR.name}


class Mended(NamedTuple):
    rewrite: Rewrite
    fixes: int


def fixable(diagnostics: Sequence[Diagnostic]) -> list[tuple[Diagnostic, Fix]]:
    """The findings whose fix may be applied unasked.

    In a line that makes no sense anyway, as `note Beware: reef #2` without its quotes, a `:` or a
    `#` may well be meant.
    """
    senseless = {(d.path, d.line) for d in diagnostics if d.check in _SENSELESS and not fix_of(d)}
    return [
        (found, fix)
        for found in diagnostics
        if (fix := certain_fix(found))
        and not (found.check in _PUNCTUATION and (found.path, found.line) in senseless)
    ]


def mend_all(project: Project, files: Sequence[str], advance: Callable[[], None]) -> list[Mended]:
    """The fixed text of each file that has fixes, once under however many names.

    Workers only read: nothing is written.
    """
    mended = all_results(lambda path: mend(project, project.examine(path)), files, advance)
    return list({project.loader.identity(each.rewrite.path): each for each in mended}.values())


def mend(project: Project, examined: Examined) -> Mended | None:
    """The examined file after its own fixes; None if it has none. Nothing is written."""
    fixes = _own_fixes(project, examined)
    if not (fixes and examined.layer and is_source(project.loader, examined.layer)):
        return None
    path, applied = examined.path, 0
    try:
        old = project.loader.read(path)
    except SublangError:
        return None
    rewrite = Rewrite(path, old, old.text)
    for _ in range(MOST_PASSES):
        assert examined.layer
        edits = [_tidied(edit, examined.layer.tree.lines) for fix in fixes for edit in fix.edits]
        attempt = rewrite._replace(text=apply_edits(rewrite.text, edits))
        try:
            project = Project({**project.loader.sources, path: attempt.encode()})
        except SublangError:
            break
        after = project.examine(path)
        if _is_worse(examined, after):
            break
        rewrite, examined, applied = attempt, after, applied + len(fixes)
        if not (fixes := _own_fixes(project, examined)):
            break
    return Mended(rewrite, applied) if rewrite.text != old.text else None


def _own_fixes(project: Project, examined: Examined) -> list[Fix]:
    """The certain fixes within the file itself, less those that touch an earlier one."""
    identity = project.loader.identity
    taken: list[tuple[tuple[int, int], tuple[int, int]]] = []  # Sorted, and apart.
    chosen = []
    for _, fix in fixable(examined.diagnostics):
        places = [edit.location for edit in fix.edits]
        if any(identity(place.path) != identity(examined.path) for place in places):
            continue
        stretches = [((at.line, at.column), (at.end_line, at.end_column)) for at in places]
        nearby = (
            (stretch, other)
            for stretch in stretches
            for index in [bisect_left(taken, stretch)]
            for other in taken[max(index - 1, 0) : index + 1]
        )
        if not any(a == b or (a[0] < b[1] and b[0] < a[1]) for a, b in nearby):
            chosen.append(fix)
            for stretch in stretches:
                taken.insert(bisect_left(taken, stretch), stretch)
    return chosen


def _tidied(edit: Edit, lines: list[str]) -> Edit:
    """The edit, widened so that a removed statement leaves no empty line.

    The statement's comment takes its place.
    """
    place = edit.location
    line = lines[place.line - 1]
    if edit.text or place.end_line != place.line or line[: place.column - 1].strip():
        return edit
    if rest := line[place.end_column - 1 :].lstrip():
        return Edit(replace(place, end_column=len(line) - len(rest) + 1), "")
    return Edit(replace(place, column=1, end_line=place.line + 1, end_column=1), "")


def _is_worse(before: Examined, after: Examined) -> bool:
    """Whether fixing brought a first error, or a syntax error that has no certain fix.

    A fix may uncover a mistake in what could not be read before, but never make one.
    """

    def beyond_fixing(examined: Examined) -> Counter[str]:
        assert examined.layer
        syntax_errors = examined.layer.tree.diagnostics
        return Counter(found.check for found in syntax_errors if not certain_fix(found))

    if has_errors(after.diagnostics) and not has_errors(before.diagnostics):
        return True
    return bool(beyond_fixing(after) - beyond_fixing(before))
