"""Changes of one number or marker that might even a scenario out, as edits of its source."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice, product, zip_longest
from operator import itemgetter
from typing import NamedTuple

from sublang.compiler.describe.changes import victory_line
from sublang.compiler.project.pipeline import Project
from sublang.compiler.syntax.tree import Statement
from sublang.compiler.syntax.writer import block_lines
from sublang.rules.model.cues import due_round
from sublang.rules.model.geometry import DIRECTIONS
from sublang.rules.model.scenario import Mode
from sublang.rules.model.vocabulary import MODES
from sublang.tools.edits import painting, statements
from sublang.tools.edits.source import Declined, Source
from sublang.tools.playtest.goals import goal_distances
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.sides import side_names

Block = tuple[str, str]  # Its keyword and name.
Attempt = tuple[str, Source]  # The knob, and the source with one value for it.
_MOST_KNOBS = 12
_FURTHEST_MOVE = 3
_CLOCK_FACTORS = (0.75, 1.33, 0.5, 2, 0.88, 1.15)


class Change(NamedTuple):
    """An edit of the source that changes one number, or moves one marker.

    `lines` go below line `after`, in place of the `replaces` lines that stand there.
    """

    knob: str  # What it changes, whatever the value.
    after: int
    replaces: int
    lines: list[str]
    mode: Mode  # As the changed file gives it.


def changes(source: Source, results: Results) -> Iterator[Change]:
    """The changes worth trying, the likeliest first.

    With each, the file has no finding that it did not have before.
    """
    before = source.text.split("\n")
    known, original = _findings_and_modes(source.path, source.text)
    knobs = list(islice(filter(None, _knobs(source, results)), _MOST_KNOBS))
    # A value for each knob, then a second for each, so that a limit leaves no knob out.
    for knob, changed in filter(None, chain(*zip_longest(*knobs))):
        text = changed.text
        findings, modes = _findings_and_modes(source.path, text)
        differing = [each for each in modes if each not in original]
        if findings <= known and [each.id for each in differing] == [results.mode.id]:
            (mode,) = differing
            lines = text.split("\n")
            head = _common_prefix_length(before, lines)
            tail = _common_prefix_length(before[head:][::-1], lines[head:][::-1])
            yield Change(
                knob, head, len(before) - head - tail, lines[head : len(lines) - tail], mode
            )


def _common_prefix_length(one: list[str], other: list[str]) -> int:
    differing = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _findings_and_modes(path: str, text: str) -> tuple[set[tuple[str, str]], Sequence[Mode]]:
    examined = Project({path: text}).examine(path, quick=True)
    findings = {(each.check, each.message) for each in examined.diagnostics}
    return findings, examined.resolved.scenario.modes if examined.resolved else ()


def _knobs(source: Source, results: Results) -> Iterator[list[Attempt]]:
    """For each number that could be changed, the attempts with other values for it."""
    mode, balance, sides = results.mode, results.usual, side_names(results.mode)
    # 1 for a team that needs help, -1 for one to hold back; those furthest from even first.
    needs = {t.id: balance.equal - (balance.shares[sides[t.id]].value or 0) for t in mode.teams}
    teams = sorted(mode.teams, key=lambda team: (-round(abs(needs[team.id]), 6), -needs[team.id]))

    def knob(blocks: list[Block], keyword: str, now: int, values: list[int]) -> list[Attempt]:
        attempts = []
        for value in dict.fromkeys(each for each in values if 0 < each != now):
            with suppress(Declined):
                changed = _with_setting(source, blocks, keyword, mode.id, value)
                attempts.append((f"{blocks} {keyword}", changed))
        return attempts

    yield from _clocks(source, mode)
    yield from _moves(source, mode, needs)
    for team in teams:
        way, hull = 1 if needs[team.id] > 0 else -1, team.hull
        level = [each.hull for each in mode.enemies(team) if (each.hull - hull) * way > 0]
        hulls = [*level[:1], hull + way, hull + 2 * way, hull + 3 * way, round(hull * 2.0**way)]
        yield knob([("team", team.id)], "hull", hull, hulls)
    # What does the most damage, or else is used most, is likeliest to matter.
    damage, uses = results.main.damage, results.main.uses
    for name in sorted(results.mode.system_ids, key=lambda n: (-damage[f"system {n}"], -uses[n])):
        for team in teams:
            if not (system := team.system(name)) or not (uses[name] or needs[team.id] > 0):
                continue
            way, blocks = 1 if needs[team.id] > 0 else -1, [("team", team.id), ("system", name)]
            for keyword, step in (("gauge", -way), ("damage", way), ("range", way)):
                if now := getattr(system, keyword):
                    theirs = [getattr(each.system(name), keyword, None) for each in teams]
                    level = [each for each in theirs if each and (each - now) * step > 0]
                    yield knob(blocks, keyword, now, [*level[:1], now + step, now + 2 * step])


def _clocks(source: Source, mode: Mode) -> Iterator[list[Attempt]]:
    """Attempts with other times for each `after` line of victory.

    Only this file's own lines: a new `victory` block would discard the inherited ones.
    """
    seen = set()
    for team in mode.teams:
        setting = source.origins.rules[mode.id, team.id].block("victory").settings.get("after")
        for place, line in setting.value if setting else ():
            statement = place.statement
            if place.path != source.path or statement.line in seen or not due_round(mode, line):
                continue
            seen.add(statement.line)
            unit, attempts = "minutes" if line.turns is None else "turns", []
            now = getattr(line, unit)
            for value in dict.fromkeys(max(round(now * factor), 1) for factor in _CLOCK_FACTORS):
                text = victory_line(mode, team, line._replace(**{unit: value}))
                with suppress(Declined):
                    edit = statements.replace(source.tree, statement, [text])
                    attempts.append((f"line {statement.line}", source.edited([edit])))
            yield attempts


def _moves(source: Source, mode: Mode, needs: Mapping[str, float]) -> Iterator[list[Attempt]]:
    """For each goal and start zone, the attempts that shift it over open water.

    Those that help the side that is behind come first. Of those that change the ways to the
    goals alike, only the shortest shift is kept.
    """
    board, before = mode.map.board, goal_distances(mode)
    named = (name for team in mode.teams for name in (*team.goal_markers, team.start_marker))
    for name in dict.fromkeys(filter(None, named)):
        cells = list(board.cells(mode.map.marked(name)))
        found: dict[object, tuple[bool, Source]] = {}
        for far, direction in product(range(1, _FURTHEST_MOVE + 1), DIRECTIONS):
            shifted = [cell.towards(direction, far) for cell in cells]
            if not all(map(board.holds, shifted)) or not board.bits(shifted) & board.water:
                continue
            with suppress(Declined):
                bare = painting.paint(source, mode.id, "unmark", cells, name)
                moved = painting.paint(bare, mode.id, "mark", shifted, name)
                after = goal_distances(moved.resolved.scenario.mode(mode.id) or mode)
                if after.keys() != before.keys() or (before and after == before):
                    continue
                gain = sum(needs[team] * (before[team] - after[team]) for team in after)
                found.setdefault(tuple(after.values()) or (far, direction), (gain < 1e-9, moved))
        yield [(f"marker {name}", moved) for _, moved in sorted(found.values(), key=itemgetter(0))]


def _with_setting(
    source: Source, blocks: list[Block], keyword: str, mode: str, value: int
) -> Source:
    """Sets a value for one mode, in those of its blocks that the file has, and in new ones."""
    tree, missing = source.tree, blocks
    parent, body, qualifier = None, tree.statements, [mode]
    while missing:
        kind, name = missing[0]
        if not (
            found := _statement_with(body, kind, [mode, name])
            or _statement_with(body, kind, [name])
        ):
            break
        if parent and parent.line == parent.end_line:  # A block inside it needs a line of its own.
            unfolded = source.edited([statements.unfold(tree, parent)])
            return _with_setting(unfolded, blocks, keyword, mode, value)
        qualifier = [] if found.values[0].word in MODES else qualifier
        parent, body, missing = found, found.body or [], missing[1:]
    lines = [" ".join([keyword, *qualifier, str(value)])]
    for each in [] if missing else body:
        if each.keyword.word == keyword and [word.word for word in each.values[:-1]] == qualifier:
            return source.edited([statements.replace(tree, each, lines)])
    for block in reversed(missing):
        lines = block_lines(" ".join(block), lines)
    if parent:
        return source.edited([statements.add_to_block(tree, parent, lines)])
    return source.edited([statements.add_to_file(tree, lines, ["team"])])


def _statement_with(body: Sequence[Statement], keyword: str, words: list[str]) -> Statement | None:
    same = (each for each in body if each.keyword.word == keyword)
    return next((each for each in same if [value.word for value in each.values] == words), None)
