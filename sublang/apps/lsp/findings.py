"""Diagnostics and their fixes, as an editor shows them."""

import os
from collections.abc import Iterator

from lsprotocol import types

from sublang.apps.lsp.snapshot import Snapshot
from sublang.base.diagnostics import Diagnostic, Related, fix_of, span
from sublang.base.text.catalogues import translate
from sublang.base.text.messages import say
from sublang.base.text.phrases import printable
from sublang.tools.commands.fixing import mend
from sublang.tools.queries.findings import link_to

QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.sublang"
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    # Editors leave the protocol's own hints out of their lists of problems.
    "hint": types.DiagnosticSeverity.Information,
}


def _translated(snapshot: Snapshot, message: str) -> str:
    return printable(translate(message, snapshot.language))


def quick_fixes(snapshot: Snapshot, path: str, selected: types.Range) -> Iterator[types.CodeAction]:
    """The fixes for findings on the selected lines; the cursor need not be on the very word."""
    for found in snapshot.findings(path):
        touched = found.line <= selected.end.line + 1 and selected.start.line < found.end_line
        if touched and snapshot.same_file(found.path, path) and (fix := fix_of(found)):
            edits = [types.TextEdit(snapshot.range(edit.location), edit.text) for edit in fix.edits]
            yield types.CodeAction(
                _translated(snapshot, fix.title),
                QUICK_FIX,
                [as_lsp_diagnostic(snapshot, path, found)],
                is_preferred=fix.certain,
                edit=types.WorkspaceEdit({snapshot.uri(path): edits}),
            )


def fix_all(snapshot: Snapshot, path: str) -> Iterator[types.CodeAction]:
    """The action that does to the file what `sublang check --fix` would."""
    if mended := mend(snapshot.project, snapshot.examine(path)):
        edits = snapshot.rewriting(path, mended.rewrite.text)
        edit = types.WorkspaceEdit({snapshot.uri(path): edits})
        yield types.CodeAction(
            _translated(snapshot, say("Apply all certain fixes")), FIX_ALL, edit=edit
        )


def as_lsp_diagnostic(snapshot: Snapshot, path: str, found: Diagnostic) -> types.Diagnostic:
    """A finding as an LSP diagnostic. One in another file is put on the line that leads there."""
    location, message, related = found.location, found.message, found.related
    if not snapshot.same_file(found.path, path):
        own = snapshot.examine(path).layer
        location = link_to(snapshot.project.loader, own, found.path) if own else span(path)
        message = say("in {file}, line {line}: {finding}", line=found.line, finding=message)
        message = message.fill(file=os.path.basename(found.path))
        related = (Related(found.message, found.location), *related)
    return types.Diagnostic(
        snapshot.range(location),
        "\n".join(_translated(snapshot, each) for each in (message, found.help) if each),
        _SEVERITIES[found.severity],
        code=found.check,
        source="sublang",
        related_information=[
            types.DiagnosticRelatedInformation(
                snapshot.location(each.location), _translated(snapshot, each.message)
            )
            for each in related
        ],
    )
