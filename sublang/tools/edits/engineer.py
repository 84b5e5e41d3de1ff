"""The Engineer's sheet. A symbol is named by its place, so panels and circuits change together."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from sublang.base import limits
from sublang.base.text.messages import say
from sublang.compiler.language.layer import Setting
from sublang.compiler.resolve.engineer import build_engineer
from sublang.compiler.syntax.tree import Statement
from sublang.compiler.syntax.writer import block_lines
from sublang.rules.model.vocabulary import PANEL_ORDER
from sublang.tools.edits import statements
from sublang.tools.edits.blocks import add_lines, statements_in
from sublang.tools.edits.lists import line_of, mode_of
from sublang.tools.edits.scopes import (
    Scope,
    all_scopes,
    has_comments,
    require_clarity,
    set_lines,
    team_ids,
)
from sublang.tools.edits.source import Declined, Source
from sublang.tools.queries.statement_menus import Words
from sublang.tools.queries.subjects import Subject

_CIRCUITS = "circuit"


class Sheet(NamedTuple):
    panels: Mapping[str, Mapping[str, str]]  # By direction: the kind of each symbol.
    circuits: tuple[Words, ...]

    @property
    def symbols(self) -> set[str]:
        return {symbol for panel in self.panels.values() for symbol in panel}

    @property
    def is_sound(self) -> bool:
        wired = {symbol for circuit in self.circuits for symbol in circuit}
        return all(self.panels.values()) and wired <= self.symbols

    def looks(self, direction: str) -> list[tuple[str, bool]]:
        """For each symbol of a panel, its kind and whether it is in a circuit."""
        wired = {symbol for circuit in self.circuits for symbol in circuit}
        return [(kind, symbol in wired) for symbol, kind in self.panels[direction].items()]

    def with_panel(self, direction: str, kinds: Mapping[str, str]) -> "Sheet":
        """The sheet with another panel, whose symbols are numbered anew, in the circuits too.

        `kinds` go by the symbols' old names.
        """
        names = {old: f"{direction[0].upper()}{n}" for n, old in enumerate(kinds, 1)}
        panels = {**self.panels, direction: {names[old]: kind for old, kind in kinds.items()}}
        gone = self.panels[direction].keys() - names.keys()
        circuits = [[names.get(s, s) for s in each if s not in gone] for each in self.circuits]
        return Sheet(panels, ()).with_circuits(circuits)

    def with_circuits(self, circuits: Sequence[Sequence[str]]) -> "Sheet":
        """The sheet with these circuits, less unknown symbols and any circuit left with one."""
        left = (tuple(symbol for symbol in each if symbol in self.symbols) for each in circuits)
        return self._replace(circuits=tuple(each for each in left if len(each) > 1))

    def lines(self) -> dict[str, list[Words]]:
        """The sheet's statements as words, by the key that the rules file them under."""
        lines: dict[str, list[Words]] = {
            f"panel {direction}": [("panel", direction, *kinds.values())]
            for direction, kinds in self.panels.items()
            if kinds
        }
        circuits = self.circuits or (("none",),)
        return lines | {_CIRCUITS: [("circuit", *each) for each in circuits]}


def sheet_of(source: Source, scope: Scope) -> Sheet | None:
    if (block := scope.rules(source).blocks.get("engineer")) is None:
        return None
    sheet = build_engineer(block)
    panels = {way: {s.id: s.kind for s in symbols} for way, symbols in sheet.panels}
    return Sheet({way: panels.get(way, {}) for way in PANEL_ORDER}, sheet.circuits)


def last_engineer_line(source: Source, scope: Scope) -> Setting | None:
    """The last `engineer` statement that counts. The rules forget one that says `none`."""
    mode, last = scope.by_mode(source)[0].mode, None
    for layer in source.origins.layers:
        for team in (None, scope.team or None):
            if section := layer.scopes.get(team, {}).get(("engineer", "")):
                variants = section.settings["present"]
                last = variants.get(mode) or variants.get(None) or last
    return last


def parts(source: Source, scope: Scope) -> list[Scope]:
    """The scope itself if the same lines make the sheet in all its modes, else one for each."""

    def said(each: Scope) -> Iterator[Setting]:
        yield from filter(None, [last_engineer_line(source, each)])
        yield from each.rules(source).block("engineer").settings.values()

    return scope.parts(source, said)


def add_symbol(source: Source, scope: Scope, direction: str, kind: str) -> Source:
    return _change_panel(source, scope, direction, lambda kinds: {**kinds, "": kind})


def set_symbol(source: Source, scope: Scope, symbol: str, kind: str | None) -> Source:
    """Changes a symbol's kind or, with no kind, removes the symbol."""
    panels = _shown(source, scope).panels
    if not (direction := next((way for way in panels if symbol in panels[way]), None)):
        raise Declined("out-of-date")

    def changed(kinds: Mapping[str, str]) -> Mapping[str, str]:
        return {name: each for name, each in {**kinds, symbol: kind}.items() if each}

    return _change_panel(source, scope, direction, changed)


def set_circuit(source: Source, scope: Scope, at: int | None, symbols: Sequence[str]) -> Source:
    """Sets the symbols of the circuit `at`, or of a new one.

    They leave any other circuit; with no symbols, this one goes.
    """
    sheet, symbols = _shown(source, scope), list(dict.fromkeys(symbols))
    if not sheet.symbols.issuperset(symbols) or at not in (None, *range(len(sheet.circuits))):
        raise Declined("out-of-date")
    if len(symbols) == 1:
        raise Declined("conflict", say("a circuit needs at least two symbols."))
    circuits = [[each for each in circuit if each not in symbols] for circuit in sheet.circuits]
    at = len(circuits) if at is None else at
    circuits[at : at + 1] = [symbols]
    return _change(source, scope, _CIRCUITS, lambda each: each.with_circuits(circuits))


def switch(source: Source, scope: Scope, *, on: bool) -> Source:
    """Turns the Engineer's sheet on or off.

    A sheet of one's own is set aside in comments, and comes back. Without one, it is the inherited
    sheet, or everyone's, or else the printed one.
    """
    _require_one_sheet(source, scope)
    if on == bool(sheet_of(source, scope)):
        return source
    old, sheet = sheet_of(source, scope), _sheet_to_start_from(source, scope) if on else None
    source = _without_set_aside(source, scope)
    said = last_engineer_line(source, scope)
    followers = (each for each in all_scopes(source) if last_engineer_line(source, each) == said)
    result = _with_sheets(source, scope, {each: sheet for each in followers if scope.covers(each)})
    if old is None or old == _sheet_to_start_from(result, scope):
        return result
    if not scope.blocks(result, "engineer"):
        none = line_of(("engineer", "none"), scope.mode)
        result = add_lines(result, Subject(team=scope.team), [none], ["engineer"])
    kept = [statements.SET_ASIDE + line_of(line) for each in old.lines().values() for line in each]
    switched_off = scope.blocks(result, "engineer")[0].statement
    return result.edited([statements.add_above(result.tree, switched_off, kept)])


def _sheet_to_start_from(source: Source, scope: Scope) -> Sheet:
    kept = [*_set_aside(source, scope.own(source, "engineer")).values()]
    sheets = (
        _sheet_with(*kept) if kept else None,
        sheet_of(scope.without(source, scope.own(source, "engineer")), scope),
        sheet_of(source, scope._replace(team="")),
        _sheet_with(),
    )
    return next(each for each in sheets if each and each.is_sound)


def _set_aside(source: Source, said: Sequence[Statement]) -> dict[int, str]:
    above = (statements.set_aside_above(source.tree, each) for each in said)
    return {number: line for lines in above for number, line in lines.items()}


def _without_set_aside(source: Source, scope: Scope) -> Source:
    numbers = _set_aside(source, scope.own(source, "engineer"))
    return source.edited(statements.replace_lines(source.tree, n, n, []) for n in numbers)


def reset(source: Source, scope: Scope) -> Source:
    """Removes this file's `engineer` lines for the scope.

    A team or a mode that has built on them keeps its circuits on the same symbols or, where that
    cannot be, the sheet that it had.
    """
    require_clarity(source, "engineer")
    source = _without_set_aside(source, scope)
    result = scope.without(source, scope.own(source, "engineer"))
    wanted = {each: sheet_of(result, each) for each in all_scopes(result)}
    for each, sheet in wanted.items():
        circuits = each.rules(result).block("engineer").settings.get(_CIRCUITS)
        common = Scope(each.mode, scope.team)
        old, new = sheet_of(source, common), sheet_of(result, common)
        is_follower = each != common and scope.covers(each) and result.origins.is_own(circuits)
        if is_follower and sheet and old and new:
            wanted[each] = _rewired(sheet, old, new) or sheet_of(source, each)
    broken = [each for each, sheet in wanted.items() if sheet and not sheet.is_sound]
    result = _without_idle_blocks(result, scope._replace(mode=None))
    return _brought_to(result, wanted | {each: sheet_of(source, each) for each in broken})


def _rewired(sheet: Sheet, old: Sheet, new: Sheet) -> Sheet | None:
    """A sheet whose circuits were written for the panels of `old`, for those of `new`.

    A circuit that it has in common with `old` gets back the symbols that return. None if a
    symbol that it has wired goes.
    """
    names = {symbol: symbol for symbol in sheet.symbols}
    for way in (way for way in PANEL_ORDER if sheet.panels[way] == new.panels[way]):
        before, after = [*old.panels[way]], [*new.panels[way]]
        names = {symbol: name for symbol, name in names.items() if symbol not in after}
        matcher = SequenceMatcher(None, old.looks(way), new.looks(way))
        for _, first, end, start, stop in matcher.get_opcodes():
            names.update(zip(before[first:end], after[start:stop], strict=False))
    if any(symbol not in names for circuit in sheet.circuits for symbol in circuit):
        return None
    whole = {frozenset(each).intersection(names.values()): each for each in new.circuits}
    circuits = []
    for circuit in sheet.circuits:
        renamed = tuple(names[symbol] for symbol in circuit)
        is_common = circuit in old.circuits
        circuits.append(whole.get(frozenset(renamed), renamed) if is_common else renamed)
    return sheet.with_circuits(circuits)


@lru_cache(maxsize=8)
def _sheet_with(*lines: str) -> Sheet | None:
    """The printed sheet, changed by these lines of an `engineer` block."""
    text = "\n".join(["scenario printed", *block_lines("engineer", lines)])
    return sheet_of(Source("printed.sonar", text), Scope())


def _require_one_sheet(source: Source, scope: Scope) -> None:
    require_clarity(source, "engineer")
    if parts(source, scope) != [scope]:
        raise Declined("out-of-date")


def _shown(source: Source, scope: Scope) -> Sheet:
    _require_one_sheet(source, scope)
    if not (sheet := sheet_of(source, scope)):
        raise Declined("out-of-date")
    return sheet


def _change_panel(
    source: Source,
    scope: Scope,
    direction: str,
    change: Callable[[Mapping[str, str]], Mapping[str, str]],
) -> Source:
    kinds = change(_shown(source, scope).panels[direction])
    if not 0 < len(kinds) <= limits.PANEL_SYMBOLS:
        reason = say("a panel has from 1 to {most} symbols.", most=limits.PANEL_SYMBOLS)
        raise Declined("conflict", reason)
    return _change(source, scope, f"panel {direction}", lambda s: s.with_panel(direction, kinds))


def _change(source: Source, scope: Scope, key: str, change: Callable[[Sheet], Sheet]) -> Source:
    """Changes one part of the sheet, for all in the scope who have it from the same line."""

    def line(each: Scope) -> Statement | None:
        setting = each.rules(source).block("engineer").settings.get(key)
        return setting.place.statement if setting else None

    followers = (e for e in all_scopes(source) if scope.covers(e) and line(e) is line(scope))
    sheets = ((each, sheet_of(source, each)) for each in followers)
    return _with_sheets(source, scope, {each: change(sheet) for each, sheet in sheets if sheet})


def _with_sheets(source: Source, scope: Scope, changed: Mapping[Scope, Sheet | None]) -> Source:
    """Writes the changed sheets. All others keep theirs, even if that takes lines of their own."""
    wanted = {each: changed.get(each, sheet_of(source, each)) for each in all_scopes(source)}
    return _brought_to(_written(source, scope, wanted[scope.by_mode(source)[0]]), wanted)


def _brought_to(source: Source, wanted: Mapping[Scope, Sheet | None]) -> Source:
    for team in ("", *team_ids(source)):
        first, *others = modes = Scope(None, team).by_mode(source)
        is_shared = all(wanted[each] == wanted[first] for each in others)
        if is_shared and all(sheet_of(source, each) != wanted[each] for each in modes):
            source = _written(source, Scope(None, team), wanted[first])
        for each in modes:
            if sheet_of(source, each) != wanted[each]:
                source = _written(source, each, wanted[each])
    if any(sheet_of(source, each) != sheet for each, sheet in wanted.items()):
        raise Declined("cannot-write")
    return source


def _written(source: Source, scope: Scope, sheet: Sheet | None) -> Source:
    opening = line_of(("engineer",), scope.mode)
    old = next((each.statement for each in scope.blocks(source, "engineer")), None)
    if sheet is None or old is None or old.body is None:
        new = [f"{opening} {{ }}" if sheet else f"{opening} none"]
        if old is None:
            source = add_lines(source, Subject(team=scope.team), new, ["engineer"])
        else:
            source = source.edited([statements.replace(source.tree, old, new)])
    for key, lines in sheet.lines().items() if sheet else ():
        source = _with_lines(source, scope, key, lines)
    return _without_idle_blocks(source, scope)


def _with_lines(source: Source, scope: Scope, key: str, lines: list[Words]) -> Source:
    def held(now: Source) -> list[Statement]:
        found = statements_in(now, Subject("engineer", team=scope.team))
        said = (each.statement for each in found if each.qualifier == scope.mode)
        return [each for each in said if _key(each) == key]

    def add(now: Source, further: Sequence[Words]) -> Source:
        tree, block = now.tree, scope.blocks(now, "engineer")[0].statement
        last = next(reversed(held(now)), None)
        written = [line_of(line, mode_of(last) if last else None) for line in further]
        circuit = next((each for each in block.body or () if _key(each) == _CIRCUITS), None)
        if circuit and key != _CIRCUITS:
            return now.edited([statements.add_above(tree, circuit, written)])
        block = (last and statements.parent_of(tree, last)) or block
        return now.edited([statements.add_to_block(tree, block, written, last)])

    def is_right(now: Source) -> bool:
        sheets = (sheet_of(now, each) for each in scope.by_mode(now))
        return all(sheet and sheet.lines().get(key) == lines for sheet in sheets)

    return source if is_right(source) else set_lines(source, lines, held, add, is_right)


def _key(statement: Statement) -> str:
    words = [statement.keyword.word, *(value.word for value in statement.values)]
    return " ".join([words[0], *(word for word in words if word in PANEL_ORDER)])


def _without_idle_blocks(source: Source, scope: Scope) -> Source:
    """Removes an empty `engineer` block or a `none`, if every sheet is the same without it."""
    for block in (each.statement for each in scope.blocks(source, "engineer")):
        if not block.body and not has_comments(source.tree, [block]):
            bare = scope.without(source, [block])
            if all(sheet_of(bare, each) == sheet_of(source, each) for each in all_scopes(source)):
                return bare
    return source
