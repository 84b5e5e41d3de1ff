"""Moves a finding on an inherited line to the first file in which that line goes wrong."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from sublang.base.diagnostics import Diagnostic, Related
from sublang.base.text.messages import say
from sublang.compiler.language.layer import Layer
from sublang.compiler.resolve.origins import Origins


def blame(
    findings: Iterable[Diagnostic],
    origins: Origins,
    findings_of: Callable[[Layer], Iterable[Diagnostic]],
) -> Iterator[Diagnostic]:
    """The findings, with each on an inherited line moved to the file that makes that line wrong.

    `findings_of` gives those of a parent or a ruleset, checked on its own.
    """
    known: dict[Layer, set[object]] = {}

    def has(layer: Layer, found: Diagnostic) -> bool:
        if layer not in known:
            known[layer] = {(each.check, each.location) for each in findings_of(layer)}
        return (found.check, found.location) in known[layer]

    for found in findings:
        if found.path == origins.own.path or not origins.has_layer(found.path):
            yield found
            continue
        home, *later = origins.layers[origins.rank(found.path) : -1]
        suspects = [home, *(layer for layer in later if layer.kind == "scenario")]
        culprit = next((layer for layer in suspects if has(layer, found)), origins.own)
        link = culprit.setting("rules") or culprit.setting("extends")
        if culprit is home or link is None:
            yield found
        else:
            inherited = Related(say("this inherited line no longer fits"), found.location)
            related = (inherited, *found.related)
            yield replace(found, location=link.place.location, related=related, _fix=None)
