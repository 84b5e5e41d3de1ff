"""Applies an example's facts to a position, reads them from it, and finds impossible ones."""

from collections.abc import Iterator
from functools import reduce
from typing import Any, NamedTuple, assert_never

from sublang.base.text.messages import Message, say
from sublang.compiler.examples.explanation import overload_words, revealed_words
from sublang.rules.model.examples import Fact
from sublang.rules.referee.outcomes import Reported, Revealed
from sublang.rules.referee.position import Boat, Hack, Position
from sublang.rules.referee.sheet import first_complete


class Conflict(NamedTuple):
    """A reason why no game could lead to a boat's state."""

    facts: tuple[tuple[str, str | None], ...]  # Each one's kind, and system or None for any.
    message: Message
    help: Message


def assume(position: Position, facts: list[Fact], *, before_start: bool = False) -> None:
    """Applies a run of givens to the position, forgets the last step, and tests for victory."""
    for fact in facts:
        _give(position, position.boats[fact.team or ""], fact)
    for boat in position.boats.values():
        boat.route &= ~boat.spot
    position.outcomes = []
    # As in a game, the events of the start come between the set-up and the first test.
    is_set_up = before_start and all(fact.kind in ("at", "carries") for fact in facts)
    if position.winners is None and not is_set_up:
        position.test_victory()


def _give(position: Position, boat: Boat, fact: Fact) -> None:
    value = fact.value
    match fact.kind:
        case "at":
            boat.spot = position.board.bit(value)
        case "carries":
            boat.carries = None if value == "none" else value
        case "charge":
            boat.charges[boat.systems[fact.system].gauge_id] = value
        case "damage":
            boat.damage = value
        case "breakdown":
            boat.breakdowns = boat.sheet.mask(value)
        case "laid" if fact.system:
            boat.set_mines(fact.system, value)
        case "laid":
            boat.mines = {}
        case "route":
            boat.route = value
        case "hacked":
            enemies = position.mode.enemies(boat.team)
            boat.hacks = frozenset(Hack(name, enemy.id) for name in value for enemy in enemies)
        case "disabled":
            boat.disabled = value
        case "has":
            assert fact.system
            position.set_track(boat, fact.system, value)
        case "report" | "reveals" | "blast" | "winner" | "refused" | "map":
            raise ValueError(f"{fact.kind} can only be expected")
        case _:
            assert_never(fact.kind)


def observe(position: Position, fact: Fact) -> Any:
    """The position's value for a fact, in a form that equals the fact's own if it holds."""
    if fact.kind == "blast":
        return position.chain.blast.cells
    if fact.kind == "map":
        return position.marks.get(fact.system, 0)
    if fact.kind == "winner":
        if not (winners := position.winners):
            return "none" if winners is None else "draw"
        both = say("{others} and {last}")
        named = reduce(lambda others, last: both.fill(others=others, last=last), winners)
        return fact.value if fact.value in winners else named
    boat = position.boats[fact.team or ""]
    match fact.kind:
        case "at":
            return position.board.first(boat.spot) if boat.spot else None
        case "carries":
            return boat.carries or "none"
        case "charge":
            return boat.charge(boat.systems[fact.system])
        case "damage":
            return boat.damage
        case "breakdown":
            return frozenset(symbol.id for symbol in boat.sheet.members(boat.breakdowns))
        case "laid":
            return boat.mines.get(fact.system, 0) if fact.system else boat.mined
        case "route":  # It may be written with the boat's own cell or without.
            return boat.route | fact.value & boat.spot
        case "hacked":
            return frozenset(hack.system for hack in boat.hacks)
        case "disabled":
            return boat.disabled
        case "report":
            reports = {e.team: e for e in position.outcomes if isinstance(e, Reported)}
            if not (said := reports.get(boat.id)):
                return "none"
            is_sector = said.report == "sector"
            return revealed_words(position, "sector", said.spot) if is_sector else said.report
        case "has":
            return boat.tracks[fact.system or ""]
        case "reveals":
            revealed = list(_revealed(position, boat))
            return fact.value if fact.value in revealed else (revealed or ["none"])[-1]
        case "refused":
            raise ValueError("a refusal leaves no trace in the position")
        case _:
            assert_never(fact.kind)


def _revealed(position: Position, boat: Boat) -> Iterator[str]:
    told = (outcome for outcome in position.outcomes if isinstance(outcome, (Revealed, Reported)))
    for outcome in dict.fromkeys(outcome for outcome in told if outcome.team == boat.id):
        if isinstance(outcome, Revealed):
            yield revealed_words(position, outcome.reveals, outcome.spot)
        elif outcome.report == "sector":
            yield revealed_words(position, "sector", outcome.spot)


def conflicts(position: Position, boat: Boat) -> Iterator[Conflict]:
    team = boat.team
    if boat.damage > team.hull:
        message = say("{team} cannot have {damage} damage: it sinks at {hull}")
        message = message.fill(team=team.id, damage=boat.damage, hull=team.hull)
        yield Conflict((("damage", None),), message, say("give it {hull} at most", hull=team.hull))
    for system in team.systems if boat.charges else ():
        if boat.has_aboard(system) and boat.charge(system) > system.gauge:
            message = say("{system} cannot have {marks} marks: its gauge ends at {boxes}")
            message = message.fill(system=system.id, marks=boat.charge(system), boxes=system.gauge)
            sharing = [("charge", s.id) for s in team.systems if s.gauge_id == system.gauge_id]
            carrying = [("carries", None)] if system.role == "upgrade" else []
            help = say("for a full gauge, write 'charge {system} full'", system=system.id)
            yield Conflict((*sharing, *carrying), message, help)
    for track in team.tracks:
        if (value := boat.tracks[track.id]) > track.max:
            message = say("{team} cannot have {value} on {track}: it ends at {most}")
            message = message.fill(team=team.id, value=value, track=track.id, most=track.max)
            yield Conflict(
                (("has", track.id),), message, say("give it {hull} at most", hull=track.max)
            )
    if full := first_complete(boat.sheet.overloads, boat.breakdowns):
        message = say("{marks} cannot stay marked: it would have been erased")
        help = say("leave a symbol out, and mark it with a move")
        yield Conflict((("breakdown", None),), message.fill(marks=overload_words(full)), help)
    yield from _mine_conflicts(position, boat)


def _mine_conflicts(position: Position, boat: Boat) -> Iterator[Conflict]:
    board, taken = position.board, 0
    for name, cells in boat.mines.items():
        system, laid, named = boat.systems[name], ("laid", name), {"team": boat.id, "system": name}
        if twice := cells & taken:
            message = say("{team} cannot have two mines at {cell}", cell=board.first(twice).name)
            both = tuple(("laid", other) for other in boat.mines if boat.mines[other] & twice)
            help = say("only different teams' mines share a cell")
            yield Conflict(both, message.fill(team=boat.id), help)
        taken |= cells
        if system.erased_on_swap and boat.carries and not boat.has_aboard(system):
            message = say("{team} cannot have laid {system} and carry {carried}", **named)
            help = say("a swap erases every {system} that the boat has laid", system=name)
            yield Conflict((laid, ("carries", None)), message.fill(carried=boat.carries), help)
        # A system that can lay a mine under its own boat puts it on the route with the next move.
        lays_underneath = system.aim != "around" and not system.min_range
        if "mines" not in position.mode.movement.blocked_by or lays_underneath:
            continue
        help = say("a boat never enters the cell of its own mine, and lays none on its route")
        if cells & boat.spot:
            message = say("{team} cannot be on its own {system} at {cell}", **named)
            message = message.fill(cell=board.first(boat.spot).name)
            yield Conflict((laid, ("at", None)), message, help)
        if crossed := cells & boat.route:
            message = say("{team}'s route cannot cross its own {system} at {cell}", **named)
            message = message.fill(cell=board.first(crossed).name)
            yield Conflict((laid, ("route", None)), message, help)
