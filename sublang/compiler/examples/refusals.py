"""Why a step was refused, in words. The position is still as the step found it."""

from typing import assert_never

from sublang.base.text.messages import Message, listing, say, say_count
from sublang.base.text.phrases import quote
from sublang.compiler.describe.parameters import spoken
from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import System
from sublang.rules.model.steps import AnswerKind, Step
from sublang.rules.model.vocabulary import MINES
from sublang.rules.referee.actions.ask_position import true_answers
from sublang.rules.referee.actions.ask_sector import is_hidden
from sublang.rules.referee.outcomes import Refusal, TargetFault
from sublang.rules.referee.position import Boat, Position


def refusal_words(position: Position, step: Step, refusal: Refusal) -> Message:
    boat = position.boats[refusal.team]
    cell = position.board.first(refusal.spot) if refusal.spot else step.cell
    sentence = _sentence(position, boat, step, refusal)
    sentence = sentence.fill(direction=step.direction and spoken(step.direction))
    return sentence.fill(team=boat.id, system=refusal.system, cell=cell and cell.name)


def _sentence(position: Position, boat: Boat, step: Step, refusal: Refusal) -> Message:
    """The reason for a refusal, with {team}, {system}, {cell} and {direction} left to fill."""
    system = boat.systems.get(refusal.system)
    match refusal.reason:
        case "game-over":
            return say("the game is over")
        case "not-an-enemy" if boat.id in (step.team, *position.boats[step.team].team.allies):
            return say("{team} is no enemy of {other}", other=step.team)
        case "sunk" | "not-an-enemy":
            return say("{team} has sunk and left the game")
        case "not-aboard" if system and boat.carries:
            return say("{team} carries {carried}, not {system}", carried=boat.carries)
        case "not-aboard" if system:
            return say("{team} carries no upgrade, not {system}")
        case "not-aboard":
            return say("{team} has no {system} in this scenario")
        case "disabled":
            return say("{team} has given up its {system}")
        case "used-up":
            assert system
            return say("{team} has no use of {system} left, of {uses} a game", uses=system.uses)
        case "not-charged":
            assert system
            sentence = say("the gauge of {team}'s {system} is at {marks} of {boxes}")
            return sentence.fill(marks=boat.charge(system), boxes=system.gauge)
        case "breakdown":
            symbol = boat.sheet.members(refusal.symbols)[0]
            sentence = say("{team}'s {colour} breakdown {symbol} blocks {system}")
            return sentence.fill(colour=spoken(symbol.kind), symbol=symbol.id)
        case "move-first":
            return say("{team} has not moved since it last used a system")
        case "no-position":
            return say("{team} is nowhere; add 'given {team} at CELL'")
        case "out-of-range":
            assert system
            origin = position.board.first(boat.spot or 1).name
            return _beyond(system).fill(origin=origin, reach=_reach(system), given=step.distance)
        case "off-map":
            return say("the map ends {direction} of {cell}")
        case "island":
            return say("{cell} is an island")
        case "blocked":
            return say("a marker that blocks lies at {cell}")
        case "own-route":
            return say("{cell} is on {team}'s own route")
        case "own-mine":
            return say("{team}'s own mine lies at {cell}")
        case "marker-spent":
            assert system
            return say("the {marker} at {cell} has been used already", marker=system.aim_marker)
        case "gauge-full":
            return say("the gauge of {team}'s {system} is already full")
        case "wrong-panel":
            return say("{symbol} is not in the {direction} panel", symbol=step.symbol)
        case "already-marked":
            return say("{team} has already marked {symbol}", symbol=step.symbol)
        case "no-swap":
            return say("{team} may not change its equipment in this scenario")
        case "not-on-offer" if refusal.system:
            return say("{system} is not on offer to {team}")
        case "not-on-offer":
            return say("{team} may not go without an upgrade")
        case "no-mine":
            return say("{team} has no mine at {cell}")
        case "same-kind":
            return _same_kind(step.answers[0].kind)
        case "not-one-true":
            sentence = say("both answers are false: {where}")
            if len(step.answers) == 1:
                sentence = say("the answer is false: {where}")
            elif step.answers[0] in true_answers(position.mode.map, boat.spot).items():
                sentence = say("both answers are true: {where}")
            return sentence.fill(where=whereabouts(position, boat.id, boat.spot))
        case "no-damage":
            return say("{team} has no damage to mend")
        case "invalid-target":
            assert refusal.fault
            return _invalid_target(refusal.fault).fill(used=step.system)
        case "already-hacked" if boat.id == step.team:
            return say("{team} has hacked {system} before")
        case "already-hacked":
            return say("{team}'s {system} has been hacked before")
        case "cannot-counter" if step.kind in MINES:
            return say("{team} has nothing aboard that stops the laying of {system}")
        case "cannot-counter":
            return say("{team} has nothing aboard that stops {system}")
        case "cannot-pay":
            assert system and system.costs
            sentence = say("{system} costs {amount} {track}, and {team} has {value}")
            return sentence.fill(**system.costs._asdict(), value=boat.tracks[system.costs.track])
        case "not-here":
            assert system
            return say("{team} can use {system} only on {markers}", markers=listing(system.only_on))
        case "wrong-kind":
            return _wrong_kind(position, boat, step)
        case _:
            assert_never(refusal.reason)


def _wrong_kind(position: Position, boat: Boat, step: Step) -> Message:
    detector = position.boats[step.team].systems[step.system]
    if is_hidden(position, boat, detector):
        return say("a marker hides {team} from {system}, so its answer is 'hidden'")
    if not step.answers:
        return say("no marker hides {team} from {system}")
    if len(step.answers) != detector.answer_count:
        return say_count(
            "{system} takes {n:,} answer", "{system} takes {n:,} answers", detector.answer_count
        )
    return say(
        "an answer to {system} must be {kinds}", kinds=listing(map(quote, detector.kinds or ()))
    )


def whereabouts(position: Position, team: str, spot: Cells) -> Message:
    cell, sector = position.board.first(spot).name, position.sector_of(spot)
    return say("{team} is at {cell}, in sector {sector}", team=team, cell=cell, sector=sector)


def _reach(system: System) -> Message:
    if system.range is None:
        return say_count("at least {n:,} cell", "at least {n:,} cells", system.min_range or 0)
    span = say_count("{least} to {n:,} cell", "{least} to {n:,} cells", system.range)
    return span.fill(least=system.min_range)


def _beyond(system: System) -> Message:
    match system.aim:
        case None:
            return say("{system} goes {reach}, not {given}")
        case "around":
            return say("{cell} is not next to {origin}")
        case "path":
            return say("{cell} is out of range from {origin}: {system} goes {reach} through water")
        case "distance":
            return say("{cell} is out of range from {origin}: {system} goes {reach} away")
        case "line":
            return say(
                "{cell} is out of range from {origin}: "
                "{system} goes {reach} in a straight line over water"
            )
        case "sector":
            return say("{cell} is not in the same sector as {origin}")
        case "marker":
            return say("{cell} is not marked {marker}", marker=system.aim_marker)
    return say("{cell} is off the map")


def _same_kind(kind: AnswerKind) -> Message:
    match kind:
        case "row":
            return say("both answers name a row")
        case "column":
            return say("both answers name a column")
        case "sector":
            return say("both answers name a sector")
        case _:
            assert_never(kind)


def _invalid_target(fault: TargetFault) -> Message:
    match fault:
        case "absent":
            return say("{team} has no {system} aboard")
        case "immune":
            return say("{used} cannot hack {system}")
        case "no-sacrifice":
            return say("{used} needs another standard system to give up")
        case "given-up":
            return say("{team} has already given up its {system}")
        case "unwanted":
            return say("{used} gives up no system")
        case _:
            assert_never(fault)
