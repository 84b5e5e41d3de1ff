"""The value that a parameter ends up with, for each mode and team, and the layer that set it."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from sublang.base.text.messages import Message, joined, say
from sublang.compiler.describe.changes import system_words
from sublang.compiler.language.layer import Setting
from sublang.compiler.language.parameter import Parameter, applies
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.language.values import Policy
from sublang.compiler.resolve.origins import Origins
from sublang.compiler.resolve.rules import Merged, Rules
from sublang.compiler.resolve.systems import build_system, with_lists
from sublang.rules.model.vocabulary import SPEEDS
from sublang.tools.commands.reference import default_words
from sublang.tools.queries.markup import Markup
from sublang.tools.queries.subjects import Subject


def has_use_for(block: Merged, parameter: Parameter) -> bool:
    action = block.settings.get("action") if "action" in block.table else None
    return action is None or applies(parameter, action.value, block.aim)


class _InForce(NamedTuple):
    value: str
    sentence: Message  # With its line, and what it replaces.
    layer: Message | None = None
    rank: int = -1


class ValuesInForce(NamedTuple):
    markup: Markup
    origins: Origins
    views: Mapping[tuple[str, str | None], Rules]  # By mode, and team or None for everyone.
    subject: Subject

    def of_parameter(self, key: str) -> Iterator[Message]:
        """A list item for each different value of a parameter, with what it replaces."""
        for scope, found in self._by_scope(key):
            yield labelled(scope, found.sentence) if scope else found.sentence

    def of_block(self, keys: Iterable[str]) -> Iterator[Message]:
        """A list item for each layer that sets any of these parameters, the latest first."""
        by_layer: dict[tuple[int, Message | None], list[str]] = {}
        for scope, (value, _, layer, rank) in (f for key in keys for f in self._by_scope(key)):
            shown = say("{value} for {scope}", value=value, scope=scope) if scope else value
            by_layer.setdefault((-rank, layer), []).append(shown)
        for (_, layer), values in sorted(by_layer.items()):
            source = say("from {layer}", layer=layer) if layer else say("by default")
            yield labelled(source, joined(values, ", "))

    def _by_scope(self, key: str) -> Iterator[tuple[str | None, _InForce]]:
        """Each different value, with the mode and the team that have it unless all do."""
        by_view = {view: self._in_force(rules, key) for view, rules in self.views.items()}
        holders: dict[tuple[_InForce, str | None], list[str]] = {}
        for (mode, team), found in by_view.items():
            if found and (team is None or found != by_view.get((mode, None))):
                holders.setdefault((found, team), []).append(mode)
        for (found, team), modes in holders.items():
            only = None if set(modes) == {mode for mode, _ in self.origins.rules} else modes[0]
            if team and only:
                yield say("team {team} in {mode}", team=team, mode=only), found
            else:
                yield say("team {team}", team=team) if team else only, found

    def _in_force(self, rules: Rules, key: str) -> _InForce | None:
        if (block := self.subject.within(rules)) is None:
            return None
        setting, parameter, code = block.settings.get(key), block.table.get(key), self.markup.code
        if parameter and not has_use_for(block, parameter):
            return None
        if setting is None:
            default = default_words(parameter) if parameter else ""
            value = code(f"{key} {default}")
            return _InForce(value, say("{value} by default", value=value)) if default else None
        value = code(f"{setting.place.statement.keyword.word} {_written(setting)}")
        if key == "gauge" and setting.value in SPEEDS:
            boxes = rules.block("speeds")[setting.value]
            value = say("{gauge} ({boxes} boxes)", gauge=value, boxes=boxes)
        (layer, place), path = self._origin(setting), setting.place.path
        sentence = say("{value} from {place}", value=value, place=place)
        if (old := setting.replaces) and not self.origins.layer_of(path).builtin:
            sentence = say("{value} from {place}, in place of {old} from {old_place}").fill(
                value=value, place=place, old=code(_written(old)), old_place=self._origin(old)[1]
            )
        return _InForce(value, sentence, layer, self.origins.rank(path))

    def _origin(self, setting: Setting) -> tuple[Message, Message]:
        """The name of the layer that a setting is from, and the same with its line."""
        layer, line = self.origins.layer_of(setting.place.path), setting.place.statement.line
        if layer.builtin:
            name = say("the built-in ruleset {id}", id=layer.id)
            return name, name
        name = say("the ruleset {file}") if layer.kind == "ruleset" else say("the scenario {file}")
        name = name.fill(file=self.markup.code(os.path.basename(layer.path)))
        name = say("this file") if layer is self.origins.own else name
        return name, say("{file}, line {line}", file=name, line=line)


def labelled(label: str, text: str) -> Message:
    return say("{label}: {text}", label=label, text=text)


def _written(setting: Setting) -> str:
    """A setting's values as they stand in the source, with those of a list's later lines."""
    place = setting.place
    values = [v for v in place.statement.values if v.column >= place.first.column]
    values += [item.first for item in setting.items if item.statement is not place.statement]
    return " ".join(f'"{value.text}"' if value.quoted else value.text for value in values)


def words_of(
    setting: Setting | None, parameter: Parameter, block: Merged, rules: Rules
) -> list[str]:
    """A value or, with no setting, the default, in words that could be written back."""
    words = _words(setting, parameter) if setting else _default(parameter, block, rules)
    if parameter.refers_to == "system":
        return [known.id if (known := rules.system(word)) else word for word in words]
    return words


def _words(setting: Setting, parameter: Parameter) -> list[str]:
    value = setting.value
    if isinstance(value, Policy):
        return [value.name, *(item.word for item in setting.items), *["optional"] * value.optional]
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    if isinstance(value, tuple):
        return [str(word) for word in value if word] or [parameter.empty_word]
    return [str(value)]


def _default(parameter: Parameter, block: Merged, rules: Rules) -> list[str]:
    """A parameter's default in words. Some of a system's depend on its other values."""
    if block.table is BLOCKS["system"] and parameter.name in ("min-range", "glyph", "targets"):
        bare = block.copy()
        bare.settings.pop(parameter.name, None)
        if system := build_system(bare, 1, 1):
            alone = Rules(rules)
            alone.systems[bare.id] = bare
            others = filter(None, (build_system(each, 1, 1) for each in rules.systems.values()))
            return list(system_words(with_lists(system, alone, others)).get(parameter.name, ()))
    return default_words(parameter).split()
