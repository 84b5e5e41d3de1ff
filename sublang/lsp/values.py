"""The value that a parameter ends up with, for each mode and team, and the layer that set it."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from sublang.commands.reference import default_words
from sublang.ide.cursor import Spot
from sublang.language.layer import Setting
from sublang.language.parameter import Parameter, applies
from sublang.lsp.markup import Markup
from sublang.model.vocabulary import SPEEDS
from sublang.resolve.merging import Merged, Rules
from sublang.resolve.origins import Origins

Views = Mapping[tuple[str, str | None], Rules]  # By mode, and team or None for everyone.


class Address(NamedTuple):
    """Finds one block again in the rules of each mode and team."""

    block: str
    name: str = ""

    def within(self, rules: Rules) -> Merged | None:
        if self.block == "system":
            return rules.system(self.name)
        if self.block == "marker":
            return rules.markers.get(self.name)
        return rules.block(self.block)


class _Fact(NamedTuple):
    value: str
    layer: str = "by default"
    line: str = ""
    rank: int = -1
    replaced: str = ""


def address_of(spot: Spot) -> Address | None:
    """Of the block around a spot; None where blocks are not merged."""
    if spot.kind == "pack" or spot.enclosing("example", "map"):
        return None
    if spot.block in ("scenario", "ruleset", "team"):
        return Address("")
    return Address(spot.block, spot.enclosing_name("system", "define", "marker") or "")


def has_use_for(block: Merged, parameter: Parameter) -> bool:
    action = block.settings.get("action") if "action" in block.table else None
    return action is None or applies(parameter, action.value, block.aim)


def _written(setting: Setting) -> str:
    """Its values as they stand in the source; those of a list's later lines too."""
    place = setting.place
    values = [v for v in place.statement.values if v.column >= place.first.column]
    values += [item.first for item in setting.items if item.statement is not place.statement]
    return " ".join(f'"{value.text}"' if value.quoted else value.text for value in values)


def _source(markup: Markup, origins: Origins, setting: Setting) -> tuple[str, str]:
    """The layer, and the line in it."""
    layer, line = origins.layer_of(setting.place.path), f", line {setting.place.statement.line}"
    if layer.builtin:
        return f"from the built-in ruleset {layer.id}", ""
    if layer is origins.own:
        return "from this file", line
    return f"from the {layer.kind} {markup.code(os.path.basename(layer.path))}", line


def value_lines(
    markup: Markup, origins: Origins, views: Views, address: Address, key: str
) -> Iterator[str]:
    """A list item for each different value of one parameter, with what it replaces."""
    for scope, fact in _facts(markup, origins, views, address, key):
        sentence = f"{fact.value} {fact.layer}{fact.line}{fact.replaced}"
        yield f"- {scope}: {sentence}" if scope else f"- {sentence}"


def block_lines(
    markup: Markup, origins: Origins, views: Views, address: Address, keys: Iterable[str]
) -> Iterator[str]:
    """A list item for each layer that has a say in a block, the latest first."""
    by_source: dict[tuple[int, str], list[str]] = {}
    for key in keys:
        for scope, fact in _facts(markup, origins, views, address, key):
            value = f"{fact.value} for {scope}" if scope else fact.value
            by_source.setdefault((-fact.rank, fact.layer), []).append(value)
    for (_, source), values in sorted(by_source.items()):
        yield f"- {source}: {', '.join(values)}"


def _facts(
    markup: Markup, origins: Origins, views: Views, address: Address, key: str
) -> Iterator[tuple[str, _Fact]]:
    """Each different value, with the modes and the team that have it unless all do."""
    facts = {view: _fact(markup, origins, rules, address, key) for view, rules in views.items()}
    holders: dict[tuple[_Fact, str | None], list[str]] = {}
    for (mode, team), fact in facts.items():
        if fact and (team is None or fact != facts.get((mode, None))):
            holders.setdefault((fact, team), []).append(mode)
    all_modes = {mode for mode, _ in origins.rules}
    for (fact, team), modes in holders.items():
        scope = [f"team {team}"] if team else []
        yield " in ".join(scope if set(modes) == all_modes else [*scope, *modes]), fact


def _fact(
    markup: Markup, origins: Origins, rules: Rules, address: Address, key: str
) -> _Fact | None:
    if (block := address.within(rules)) is None:
        return None
    setting, parameter = block.settings.get(key), block.table.get(key)
    if parameter and not has_use_for(block, parameter):
        return None
    if setting is None:
        default = default_words(parameter) if parameter else ""
        return _Fact(markup.code(f"{key} {default}")) if default else None
    value = markup.code(f"{setting.place.statement.keyword.word} {_written(setting)}")
    if key == "gauge" and setting.value in SPEEDS:
        value += f" ({rules.block('speeds')[setting.value]} boxes)"
    replaced, old = "", setting.replaces
    if old and not origins.layer_of(setting.place.path).builtin:
        replaced = f", in place of {markup.code(_written(old))} "
        replaced += "".join(_source(markup, origins, old))
    return _Fact(
        value, *_source(markup, origins, setting), origins.rank(setting.place.path), replaced
    )


def key_of(spot: Spot) -> str:
    """What the statement is filed under in its block: `range`, or `panel west`."""
    keyword = spot.statement.keyword.word
    subjects = [value.word for value in spot.statement.values if value.word != spot.mode]
    return f"{keyword} {subjects[0]}" if keyword == "panel" and subjects else keyword
