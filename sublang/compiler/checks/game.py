"""Checks that a game can start and can be won."""

from collections.abc import Iterator
from functools import lru_cache

from sublang.base.diagnostics import Diagnostic, Location, declare
from sublang.base.text.messages import Message, listing, say, say_count
from sublang.base.text.phrases import quote
from sublang.compiler.checks.damage_bounds import blow, connected, wears_down
from sublang.compiler.checks.event_bounds import event_bounds
from sublang.compiler.checks.maps import OPEN_THE_WALL, blocks_boats, example_map
from sublang.compiler.checks.registry import DAMAGE_AND_GOALS, crews, finds
from sublang.compiler.language.layer import Place, Setting
from sublang.compiler.resolve.rules import Rules
from sublang.compiler.resolve.scenario import Resolved
from sublang.rules.model.scenario import After, LoseAt, Mode, Sink, Team, Victory
from sublang.rules.model.vocabulary import REAL_TIME

_reached = lru_cache(maxsize=32)(connected)  # A team may have many goals.
SHARE_BY_SIDE = say("give the track 'shared side', so that each side has a number of its own")
_RACE = "marker dock { }\nmarker port { }\nstart dock\nvictory {\n  sink all\n  reach port\n}\n"


def race(*lines: str) -> str:
    return _RACE + example_map(*lines)


def unit_of(mode: str) -> str:
    return "minutes" if mode == REAL_TIME else "turns"


def side_of(mode: Mode, team: Team) -> list[Team]:
    return [other for other in mode.teams if other.id in (team.id, *team.allies)]


def is_armed(mode: Mode, team: Team) -> bool:
    return any(blow(system) for member in side_of(mode, team) for system in member.systems)


def is_a_way_to_win(line: Victory) -> bool:
    if isinstance(line, After):
        return line.outcome not in ("draw", "lose")
    return not isinstance(line, LoseAt)


def is_shared_with_enemies(mode: Mode, team: Team, name: str | None) -> bool:
    return bool((track := team.track(name)) and track.shared == "all") and not mode.is_mission


def victory_place(resolved: Resolved, rules: Rules) -> Location:
    """The `victory` block if a scenario has it, and otherwise the file's first line."""
    origins, opener = resolved.origins, rules.block("victory").opener
    is_written = opener and origins.layer_of(opener.path).kind == "scenario"
    return opener.location if opener and is_written else origins.header


def goals(resolved: Resolved) -> Iterator[tuple[Mode, Team, Place]]:
    for mode in resolved.charted:
        for team in mode.teams:
            goals = resolved.origins.rules[mode.id, team.id].block("victory").items("reach")
            for goal in {goal.word: goal for goal in reversed(goals)}.values():
                if mode.map.marked(goal.word) and mode.map.start_cells(team):
                    yield mode, team, goal


MARKER_NOT_PLACED = declare(
    "marker-not-placed",
    "error",
    say("A rule needs a marker that lies nowhere on the map."),
    why=say(
        "A boat could not start, win or fire. Each mode has its own map, so each needs the marker; "
        "only a 'safe' marker may be missing from one of the two."
    ),
    bad=race("mark dock A1"),
    good=race("mark dock A1", "mark port J10"),
)


def _needed_markers(team: Team, rules: Rules, resolved: Resolved) -> Iterator[tuple[str, Setting]]:
    """Each marker that the team cannot play without, and the line that makes it so."""
    origins = resolved.origins
    for block, name in ((rules.block(), "start"), (rules.block("victory"), "reach")):
        for place in {place.word: place for place in reversed(block.items(name))}.values():
            yield place.word, block.settings[name]._replace(place=place)
    for system in team.systems:
        if system.aim_marker:
            settings = rules.systems[system.id].settings
            offer = rules.block().settings.get("equipment") if system.role == "upgrade" else None
            aim = settings["aim"]._replace(place=settings["aim"].items[0])
            cause = origins.latest(aim, settings.get("enabled"), offer)
            if system.role != "upgrade" or origins.is_written(cause):
                yield system.aim_marker, cause


@finds(MARKER_NOT_PLACED, "map", "event")
def _marker_not_placed(resolved: Resolved) -> Iterator[Diagnostic]:
    origins, modes = resolved.origins, resolved.charted
    bare: dict[str, tuple[Setting, dict[str, None]]] = {}
    for mode in modes:
        for team in mode.teams:
            rules = origins.rules[mode.id, team.id]
            needed = list(_needed_markers(team, rules, resolved))
            safe = rules.block("surfacing").settings.get("safe")
            if safe and origins.is_written(safe) and resolved.is_all_charted:
                nowhere = (p for p in safe.items if not any(m.map.marked(p.word) for m in modes))
                needed += [(place.word, safe._replace(place=place)) for place in nowhere]
            for marker, cause in needed:
                is_start = cause.place.statement.keyword.word == "start"
                is_placed = not is_start and event_bounds(mode).lies(marker)
                if marker in rules.markers and not (mode.map.marked(marker) or is_placed):
                    bare.setdefault(marker, (cause, {}))[1][mode.id] = None
    for marker, (cause, where) in bare.items():
        first = next(iter(where))
        place = cause.place if origins.is_written(cause) else origins.drafts[first].start
        glyph = origins.rules[first, None].markers[marker]["glyph"]
        help = say("add a line such as 'mark {marker} C3' to the map")
        if glyph:
            help = say(
                "add a line such as 'mark {marker} C3' to the map, or draw {glyph} in its grid"
            )
        message = say("the marker {marker} is needed, but lies nowhere on the map")
        if len(where) < len(resolved.scenario.modes):
            message = say("the marker {marker} is needed, but lies nowhere on the {mode} map")
        message = message.fill(marker=quote(marker), mode=first)
        yield MARKER_NOT_PLACED.at(place.location, message, help.fill(marker=marker, glyph=glyph))


UNREACHABLE_GOAL = declare(
    "unreachable-goal",
    "error",
    say("No water leads from a team's start to the marker that it must reach."),
    why=say("That way of winning could never happen."),
    bad=race("island E1..E10", "mark dock A1", "mark port J10", "allow disconnected-water"),
    good=race("island E1..E8", "mark dock A1", "mark port J10"),
)


@finds(UNREACHABLE_GOAL, "start", "victory", "event", "track", "marker")
def _unreachable_goal(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode, team, goal in goals(resolved):
        board, cells = mode.map.board, mode.map.marked(goal.word)
        known, start = event_bounds(mode), mode.map.start_cells(team)
        jumps = known.jumps(team)
        if not _reached(known.fairway, start, jumps) & known.under_boats(goal.word):
            cell = board.first(cells)
            message = say("{team} cannot get from its start to {goal} at {cell}", cell=cell.name)
            message = message.fill(team=quote(team.id), goal=quote(goal.word))
            help = say("open a channel, or move the marker; boats cannot move diagonally")
            if goal.word in known.solid:
                help = blocks_boats(goal.word)
            elif _reached(board, start, jumps) & known.lies(goal.word):
                help = OPEN_THE_WALL
            yield UNREACHABLE_GOAL.at(
                goal.location, message, help, cells=board.cells(cells), mode=mode.id
            )


START_ON_GOAL = declare(
    "start-on-goal",
    "warning",
    say("A team may start on the marker that it must reach, or with all that it must have."),
    why=say("It could win at once. A race needs 'start' with a marker of its own."),
    bad=race("mark dock A1..B2", "mark port B2"),
    good=race("mark dock A1..B2", "mark port J10"),
)


@finds(START_ON_GOAL, "start", "victory")
def _start_on_goal(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode, team, goal in goals(resolved):
        if shared := mode.map.start_cells(team) & mode.map.marked(goal.word):
            cell = mode.map.board.first(shared)
            message = say("{team} may start at {cell}, which is already its goal")
            message = message.fill(team=quote(team.id), cell=cell.name)
            help = say("mark a zone away from the goal, and make it the team's start")
            cells = mode.map.board.cells(shared)
            yield START_ON_GOAL.at(goal.location, message, help, cells=cells, mode=mode.id)


NO_WAY_TO_WIN = declare(
    "no-way-to-win",
    "error",
    say("A side has no line of 'victory' that it could ever meet."),
    why=say(
        "'victory' replaces the default 'sink all'. 'turns' only counts turn-by-turn and 'minutes' "
        "only in real time, and sinking takes a weapon, or damage from surfacing or a marker."
    ),
    bad="victory { after 40 turns least-damage }",
    good="victory {\n  sink all\n  after 40 turns least-damage\n}",
)


def can_never_win(teams: list[str], mode: str | None) -> Message:
    n = len(teams)
    message = say_count("{teams} can never win", "{teams} can never win", n)
    if mode:
        message = say_count(
            "{teams} can never win in {mode} mode", "{teams} can never win in {mode} mode", n
        )
    return message.fill(teams=listing(map(quote, teams), "and"), mode=mode)


def can_win(mode: Mode, team: Team) -> bool:
    side = side_of(mode, team)
    for line in (line for member in side for line in member.victory):
        if isinstance(line, Sink):
            victims = (enemy for enemy in mode.teams if enemy.id in line.teams)
            if is_armed(mode, team) or all(wears_down(mode, enemy) for enemy in victims):
                return True
        elif is_a_way_to_win(line):
            return True
    return any(member.victory_notes for member in side)


@finds(NO_WAY_TO_WIN, *DAMAGE_AND_GOALS, "map")
def _no_way_to_win(resolved: Resolved) -> Iterator[Diagnostic]:
    origins = resolved.origins
    if not origins.drafts:
        return
    losers = [crew for crew in crews(resolved) if not can_win(*crew[:2])]
    for mode, team, rules in losers:
        opener = rules.block("victory").opener
        same = [t.id for m, t, r in losers if m is mode and r.block("victory").opener == opener]
        is_in_every_mode = len({m.id for m, _, _ in losers}) == len(resolved.scenario.modes)
        message = can_never_win(same, None if is_in_every_mode else mode.id)
        help = say("add a line to 'victory' that it can meet, such as 'sink all'")
        if mode.is_mission:
            help = say(
                "a mission has no enemy to sink; give 'victory' a line with 'reach' or 'have', or "
                "one such as 'after 20 {unit} win'",
                unit=unit_of(mode.id),
            )
        elif not is_armed(mode, team):
            help = say(
                "sinking takes a system that does damage; or add 'reach' or 'after' to 'victory'"
            )
        yield NO_WAY_TO_WIN.at(victory_place(resolved, rules), message, help)
