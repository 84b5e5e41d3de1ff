"""A scenario's names, rules and origins in the language of whoever reads the page."""

import os
from collections.abc import Iterable

from sublang.base.text.catalogues import translate
from sublang.base.text.messages import Message, say
from sublang.compiler.describe.rules import Description
from sublang.compiler.syntax.tree import Statement, walk
from sublang.rules.model.scenario import Mode, Text, in_language
from sublang.tools.edits.blocks import common_rules
from sublang.tools.edits.scopes import Scope
from sublang.tools.edits.source import Source
from sublang.tools.queries.subjects import Subject


class ReaderWords:
    def __init__(self, source: Source, language: str) -> None:
        self.source, self.language = source, language

    def said(self, message: str) -> str:
        return translate(message, self.language)

    def text(self, text: Text) -> str:
        return in_language(text, self.source.resolved.scenario.language, reader=self.language)

    def titles(self, kind: str, names: Iterable[str]) -> dict[str, Text]:
        blocks = ((name, Subject(kind, name).within(common_rules(self.source))) for name in names)
        return {name: block["title"] or {} for name, block in blocks if block}

    def modes(self, scope: Scope) -> list[Mode]:
        modes = self.source.resolved.scenario.modes
        return [mode for mode in modes if scope.mode in (None, mode.id)]

    def description(self, mode: Mode) -> Description:
        """A mode's rules in words, with the names of markers that are not on its map too."""
        rules = Description(mode, lambda title, id: self.text(title) or id, self.text)
        markers = self.titles("marker", common_rules(self.source).markers)
        rules.markers |= {name: self.text(title) or name for name, title in markers.items()}
        return rules

    def origin(self, chosen: Scope, last: Statement | None) -> str:
        """A sentence that says where a rule comes from, given the `last` statement that sets it."""
        return self.said(self._origin(chosen, last) if last else say("By default."))

    def _origin(self, chosen: Scope, last: Statement) -> Message:
        source, keyword = self.source, last.keyword.word
        layer = source.origins.layer_of(last.path)
        if layer.builtin:
            return say("From the built-in rules “{name}”.", name=layer.id)
        if layer is not source.origins.own:
            return say("From the file “{name}”.", name=os.path.basename(layer.path))
        if not {*chosen.own(source, keyword)}.isdisjoint(walk([last])):
            return say("Set in this file.")
        if last in Scope(None, chosen.team).own(source, keyword):
            return say("As for both modes.")
        return say("As for all teams.")
