"""A compiled pack's index, held against the files beside it."""

import os
from collections.abc import Iterator

from sublang.base.diagnostics import Diagnostic, SublangError, declare
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import quote
from sublang.compiler.checks.packs import EMPTY_PACK
from sublang.compiler.document.loading import RECOMPILE, load_text
from sublang.compiler.document.pack import checksum
from sublang.compiler.document.positions import Positions
from sublang.compiler.project.loader import Loader
from sublang.rules.model.scenario import PackEntry, PackIndex, Scenario

_INDEX = (
    '{\n  "format": "sublang.pack", "format_version": 1, "id": null, "language": "en",\n'
    '  "title": null, "briefing": null, "version": null, "license": null,\n'
    '  "authors": [], "scenarios": [%s]\n}'
)
_ENTRY = (
    '{\n    "id": "lost", "language": "en", "title": {"en": "Lost"}, "file": "lost.json",\n'
    f'    "mode_ids": ["real-time"], "requires": [],\n    "sha256": "{"0" * 64}"\n  }}'
)

STALE_INDEX = declare(
    "stale-index",
    "warning",
    say("A compiled pack lists a file that is missing, or is not the one that was compiled."),
    why=say("A frontend would fail to open the scenario, or refuse it for its checksum."),
    bad=_INDEX % _ENTRY,
    good="// Compile the pack again, with this in it.\nscenario lost\nmap { size 10x10 }",
)


def stale_entries(loader: Loader, path: str, index: PackIndex) -> Iterator[Diagnostic]:
    positions = Positions(path, loader.read(path).text)
    if not index.entries:
        message = say("this pack has no scenario")
        yield EMPTY_PACK.at(positions.locate(["scenarios"]), message, RECOMPILE)
    first = {entry.file: n for n, entry in reversed(list(enumerate(index.entries)))}
    for name, number in first.items():
        file = os.path.join(os.path.dirname(path), name)
        if flaw := _why_stale(loader, file, index.entries[number]):
            location = positions.locate(["scenarios", number, "file"])
            yield STALE_INDEX.at(location, flaw.fill(name=quote(name)), RECOMPILE)


def _why_stale(loader: Loader, file: str, entry: PackEntry) -> Message | None:
    if not loader.exists(file):
        return say("{name} is missing")
    try:
        decoded = loader.read(file)
        model = load_text(file, decoded.text).model
    except SublangError as refusal:
        return say("{name} does not open: {reason}", reason=refusal.diagnostics[0].message)
    if not (isinstance(model, Scenario) and model.id == entry.id):
        return say("{name} is not the scenario {id}", id=quote(entry.id))
    if checksum(decoded.encode(decoded.text)) != entry.sha256:
        return say("{name} has changed since the pack was compiled")
    return None
