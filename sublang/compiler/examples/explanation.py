"""How a step came out, in words."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, assert_never

from sublang.base.text.messages import Message, say, say_count
from sublang.compiler.describe.changes import body_line
from sublang.compiler.describe.parameters import spoken
from sublang.compiler.examples.refusals import refusal_words, whereabouts
from sublang.rules.model.event_rules import EventRule
from sublang.rules.model.examples import CELL_FACTS, Fact
from sublang.rules.model.geometry import Board, Cells
from sublang.rules.model.scenario import Marker, Surfacing
from sublang.rules.model.steps import Answer, RevealKind, Step
from sublang.rules.referee import outcomes
from sublang.rules.referee.actions.ask_position import true_answers
from sublang.rules.referee.blasts import Chain, Explosion
from sublang.rules.referee.position import Position
from sublang.rules.referee.sheet import Overload

_MOST_LINES = 6
_MOST_CELLS = 12


def value_words(board: Board, fact: Fact, value: Any) -> str:
    """A fact's value as an example would write it."""
    if fact.kind == "at":
        return str(value.name) if value else say("nowhere")
    if fact.kind in CELL_FACTS:
        return _cell_words(board, value)
    if isinstance(value, frozenset):
        return " ".join(sorted(value)) or "none"
    return value if isinstance(value, str) else str(value)


def _cell_words(board: Board, cells: Cells) -> str:
    names = " ".join(cell.name for cell in islice(board.cells(cells), _MOST_CELLS))
    if (more := cells.bit_count() - _MOST_CELLS) > 0:
        return say_count("{cells} and {n:,} more", "{cells} and {n:,} more", more, cells=names)
    return names or "none"


def outcome_words(
    position: Position, outcome: outcomes.Outcome, about: str | None
) -> Iterator[Message]:
    """The sentences for an outcome of the last step; with `about`, only that team's hits."""
    board = position.board
    match outcome:
        case Chain():
            yield from _chain_words(position, outcome, about)
        case outcomes.Reported(team, report, spot):
            if report in ("yes", "no"):
                yield whereabouts(position, team, spot)
        case outcomes.Damaged(team, spot, cause, amount):
            if sentence := _damage_sentence(cause):
                yield sentence.fill(team=team, n=amount, cell=board.first(spot or 1).name)
            if outcome.sunk:
                hull = position.boats[team].team.hull
                yield say("{team} sinks: its hull is {hull}", team=team, hull=hull)
        case outcomes.Repaired(_, system, amount):
            yield say_count(
                "{system} mends {n} damage", "{system} mends {n} damage", amount, system=system
            )
        case outcomes.CircuitErased(_, symbol, circuit):
            sentence = say("{symbol} completes {circuit}, which erases itself")
            yield sentence.fill(symbol=symbol, circuit=overload_words(circuit))
        case outcomes.Pushed(team, marker, spot, to):
            if isinstance(to, outcomes.Refusal):
                push = next(each.push for each in position.mode.map.markers if each.id == marker)
                why = refusal_words(position, Step("move", team, direction=push), to)
                sentence = say("the {marker} at {cell} cannot carry {team} on: {why}", why=why)
            else:
                sentence = say("the {marker} at {cell} carries {team} on to {to}")
                sentence = sentence.fill(to=board.first(to).name)
            yield sentence.fill(marker=marker, cell=board.first(spot).name, team=team)
        case outcomes.Arrived():
            yield say("{team} has reached {marker}", **outcome._asdict())
        case outcomes.MinesErased():
            yield say("the swap erases every {system} that {team} has laid", **outcome._asdict())
        case outcomes.Hacked():
            yield say("{team}'s {system} is hacked, and its gauge emptied", **outcome._asdict())
        case outcomes.Countered():
            yield say("{team}'s {system} stops it, so nothing is hit", **outcome._asdict())
        case outcomes.EventRan("", rule):
            yield say("the event {event} happens to the sea", event=rule.id)
        case outcomes.EventStopped("", rule, line):
            sentence = say("the event {event} stops at '{line}'")
            yield sentence.fill(event=rule.id, line=body_line(rule.body[line]))
        case outcomes.TrackChanged(""):
            yield say("{track} goes from {before} to {value}", **outcome._asdict())
        case outcomes.Rolled(team, _, pips):
            sentence = say("{team} rolls {pips}") if team else say("the sea rolls {pips}")
            yield sentence.fill(team=team, pips=pips)
        case outcomes.Drawn(deck, card):
            yield say("{card} is drawn from {deck}", card=card.id, deck=deck.id)
        case outcomes.MarkerReshaped(_, marker, _, cells):
            sentence = say("{marker} is now at {cells}") if cells else say("{marker} is gone")
            yield sentence.fill(marker=marker, cells=_cell_words(board, cells))
        case outcomes.EventRan(team, rule):
            yield say("the event {event} happens to {team}", event=rule.id, team=team)
        case outcomes.EventStopped(team, rule, line):
            sentence = say("the event {event} stops for {team} at '{line}'", team=team)
            yield sentence.fill(event=rule.id, line=body_line(rule.body[line]))
        case outcomes.TrackChanged():
            yield say("{team}'s {track} goes from {before} to {value}", **outcome._asdict())
        case outcomes.Revealed(team, kind, spot):
            yield say(
                "{team} reveals {where}", team=team, where=revealed_words(position, kind, spot)
            )
        case outcomes.MarkerChanged(team, is_placed, marker, spot):
            sentence = say("{team} removes the {marker} at {cell}")
            if is_placed:
                sentence = say("{team} places the {marker} at {cell}")
            yield sentence.fill(team=team, marker=marker, cell=board.first(spot).name)
        case outcomes.Jumped(team, _, spot, to):
            if isinstance(to, outcomes.Refusal):
                why = refusal_words(position, Step("move", team), to)
                sentence = say("{team} cannot jump from {cell}: {why}", why=why)
            else:
                sentence = say("{team} jumps from {cell} to {to}", to=board.first(to).name)
            yield sentence.fill(team=team, cell=board.first(spot).name)
        case _:
            assert_never(outcome)


def revealed_words(position: Position, kind: RevealKind, spot: Cells) -> str:
    """A revealed cell, row, column or sector as an example would write it."""
    if kind == "cell":
        return f"cell {position.board.first(spot).name}"
    return f"{kind} {Answer(kind, true_answers(position.mode.map, spot)[kind]).label}"


def _damage_sentence(cause: outcomes.Cause) -> Message | None:
    match cause:
        case Chain():
            return None  # It is told hit by hit.
        case Marker():
            return say_count(
                "{team} takes {n} damage from the {marker} at {cell}",
                "{team} takes {n} damage from the {marker} at {cell}",
                0,
                marker=cause.id,
            )
        case Overload():
            sentence = say_count(
                "{team} takes {n} damage for {marks}, and its sheet is erased",
                "{team} takes {n} damage for {marks}, and its sheet is erased",
                0,
            )
            return sentence.fill(marks=overload_words(cause))
        case Surfacing():
            return say_count(
                "{team} takes {n} damage for surfacing", "{team} takes {n} damage for surfacing", 0
            )
        case EventRule():
            return say_count(
                "{team} takes {n} damage from the event {event}",
                "{team} takes {n} damage from the event {event}",
                0,
                event=cause.id,
            )
        case _:
            assert_never(cause)


def overload_words(overload: Overload) -> Message:
    if overload.kind == "circuit":
        return say("the circuit {symbols}", symbols=" ".join(overload.names))
    if overload.kind == "panel":
        return say("the whole {direction} panel", direction=spoken(overload.names[0]))
    return say("all the radiation")


def _chain_words(position: Position, chain: Chain, about: str | None) -> Iterator[Message]:
    for explosion in chain.explosions[:_MOST_LINES]:
        if explosion.cause is None:
            yield say("{weapon} goes off", weapon=_name(explosion))
        else:
            cause = _name(chain.explosions[explosion.cause])
            yield say("{weapon} sets off {mine}", weapon=cause, mine=_name(explosion))
    if (more := len(chain.explosions) - _MOST_LINES) > 0:
        yield say_count("and {n:,} more explosion", "and {n:,} more explosions", more)
    for team, system, cells in chain.destroyed[:_MOST_LINES]:
        sentence = say("{team}'s {system} at {cells} is destroyed, unexploded")
        yield sentence.fill(team=team, system=system.id, cells=_cell_words(position.board, cells))
    earliest = position.outcomes[::-1]  # Events may have hurt or moved a boat since.
    before = {e.team: e.before for e in earliest if isinstance(e, outcomes.Damaged)}
    spots = {
        e.team: e.spot for e in earliest if isinstance(e, (outcomes.Reported, outcomes.Jumped))
    }
    for boat in position.boats.values():
        damage, spot = before.get(boat.id, boat.damage), spots.get(boat.id, boat.spot)
        if about in (None, boat.id) and damage < boat.team.hull:
            cell = position.board.first(spot or 1).name
            yield from (hit.fill(team=boat.id, cell=cell) for hit in _hits(chain, spot, damage))


def _name(explosion: Explosion) -> Message:
    name = say("{team}'s {system} at {cell}")
    return name.fill(team=explosion.team, system=explosion.system.id, cell=explosion.cell.name)


def _hits(chain: Chain, spot: Cells, damage_before: int) -> Iterator[Message]:
    hits = [explosion for explosion in chain.explosions if explosion.blast.cells & spot]
    if not spot:
        yield say("{team} is out of every blast, because it has no 'at'")
    elif not hits:
        yield say("{team} at {cell} is not hit")
    elif damage_before:
        yield say("{team} had {damage} damage before", damage=damage_before)
    for hit in hits[:_MOST_LINES]:
        sentence = say_count(
            "{team} at {cell} takes {n} from {weapon} (indirect)",
            "{team} at {cell} takes {n} from {weapon} (indirect)",
            0,
        )
        if hit.blast.direct & spot:
            sentence = say_count(
                "{team} at {cell} takes {n} from {weapon} (direct)",
                "{team} at {cell} takes {n} from {weapon} (direct)",
                0,
            )
        yield sentence.fill(n=hit.damage_at(spot), weapon=_name(hit))
    if (more := len(hits) - _MOST_LINES) > 0:
        yield say_count("and {n:,} more hit", "and {n:,} more hits", more)
