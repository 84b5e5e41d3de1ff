"""The facts of an example: laid into a position, read from an outcome, and found impossible."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sublang.model.examples import Fact
from sublang.model.scenario import Mode, System, Team
from sublang.referee.moves import overload
from sublang.referee.position import Boat, Hack, Outcome, Position, decide, with_entry

_FIELDS = {
    "at": "cell",
    "damage": "damage",
    "breakdown": "breakdowns",
    "route": "route",
    "disabled": "disabled",
}


class Conflict(NamedTuple):
    """Why no game could lead to a boat's state."""

    team: str
    facts: tuple[tuple[str, str | None], ...]  # Those involved: kind, and system or None for any.
    message: str
    help: str


def assume(mode: Mode, position: Position, facts: list[Fact]) -> Position:
    """The position after a run of givens."""
    boats = dict(position.boats)
    for fact in facts:
        team = mode.team(fact.team or "")
        assert team
        boats[team.id] = _with_fact(mode, team, boats[team.id], fact)
    for name, boat in boats.items():
        if boat.cell and boat.route:
            boats[name] = boat._replace(route=boat.route & ~mode.map.board.bit(boat.cell))
    changed = position._replace(boats=boats)
    return changed if position.winners is not None else decide(mode, changed)


def _with_fact(mode: Mode, team: Team, boat: Boat, fact: Fact) -> Boat:
    value = fact.value
    match fact.kind:
        case "carries":
            return boat._replace(carries=None if value == "none" else value)
        case "charge":
            gauge = _system(team, fact.system).gauge_id
            return boat._replace(charges=with_entry(boat.charges, gauge, value))
        case "laid":
            mines = with_entry(boat.mines, fact.system, value) if fact.system else {}
            return boat._replace(mines=mines)
        case "hacked":
            hacks = (Hack(name, enemy.id) for name in value for enemy in mode.enemies(team))
            return boat._replace(hacks=frozenset(hacks))
    return boat._replace(**{_FIELDS[fact.kind]: value})


def observe(mode: Mode, outcome: Outcome, fact: Fact) -> Any:
    """The actual value, as the fact would have it if it held."""
    winners = outcome.position.winners
    if fact.kind == "blast":
        return outcome.chain.blast.cells
    if fact.kind == "winner":
        if winners and fact.value in winners:
            return fact.value
        return "none" if winners is None else " and ".join(winners) or "draw"
    team = mode.team(fact.team or "")
    assert team
    boat = outcome.position.boats[team.id]
    match fact.kind:
        case "report":
            return outcome.reports.get(team.id, "none")
        case "carries":
            return boat.carries or "none"
        case "charge":
            return boat.charge(_system(team, fact.system))
        case "laid":
            return boat.mines.get(fact.system, 0) if fact.system else boat.mined
        case "hacked":
            return frozenset(hack.system for hack in boat.hacks)
        case "route" if boat.cell:  # It may be written with the boat's own cell or without.
            return boat.route | fact.value & mode.map.board.bit(boat.cell)
    return getattr(boat, _FIELDS[fact.kind])


def _system(team: Team, name: str | None) -> System:
    system = team.system(name or "")
    assert system
    return system


def conflicts(mode: Mode, position: Position) -> Iterator[Conflict]:
    for team in mode.teams:
        boat = position.boats[team.id]
        yield from _sheet_conflicts(team, boat)
        if boat.mines:
            yield from _mine_conflicts(mode, team, boat)


def _sheet_conflicts(team: Team, boat: Boat) -> Iterator[Conflict]:
    if boat.damage > team.hull:
        message = f"{team.id} cannot have {boat.damage} damage: it sinks at {team.hull}"
        yield Conflict(team.id, (("damage", None),), message, f"give it {team.hull} at most")
    for system in team.systems if boat.charges else ():
        if boat.has_aboard(system) and boat.charge(system) > system.gauge:
            message = f"{system.id} cannot have {boat.charge(system)} marks"
            message += f": its gauge ends at {system.gauge}"
            sharing = [("charge", s.id) for s in team.systems if s.gauge_id == system.gauge_id]
            carrying = [("carries", None)] if system.role == "upgrade" else []
            help = f"for a full gauge, write 'charge {system.id} full'"
            yield Conflict(team.id, (*sharing, *carrying), message, help)
    if team.engineer and boat.breakdowns and (full := overload(team.engineer, boat.breakdowns)):
        message = f"{full.name} cannot stay marked: it would have been erased"
        help = "leave a symbol out, and mark it with a move"
        yield Conflict(team.id, (("breakdown", None),), message, help)


def _mine_conflicts(mode: Mode, team: Team, boat: Boat) -> Iterator[Conflict]:
    board, taken = mode.map.board, 0
    for name, cells in boat.mines.items():
        system, laid = _system(team, name), ("laid", name)
        if twice := cells & taken:
            message = f"{team.id} cannot have two mines at {board.first(twice).name}"
            both = tuple(("laid", other) for other in boat.mines if boat.mines[other] & twice)
            yield Conflict(team.id, both, message, "only different teams' mines share a cell")
        taken |= cells
        if system.erased_on_swap and boat.carries and not boat.has_aboard(system):
            message = f"{team.id} cannot have laid {name} and carry {boat.carries}"
            help = f"a swap erases every {name} that the boat has laid"
            yield Conflict(team.id, (laid, ("carries", None)), message, help)
        # A system that can lay a mine under its own boat puts it on the route with the next move.
        if "mines" not in mode.movement.blocked_by or _lays_underneath(system):
            continue
        help = "a boat never enters the cell of its own mine, and lays none on its route"
        if boat.cell and cells & board.bit(boat.cell):
            message = f"{team.id} cannot be on its own {name} at {boat.cell.name}"
            yield Conflict(team.id, (laid, ("at", None)), message, help)
        if crossed := cells & boat.route:
            message = (
                f"{team.id}'s route cannot cross its own {name} at {board.first(crossed).name}"
            )
            yield Conflict(team.id, (laid, ("route", None)), message, help)


def _lays_underneath(system: System) -> bool:
    return system.aim != "around" and not system.min_range
