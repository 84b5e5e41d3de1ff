"""Why a crew cannot do a thing now. It is told from the crew's view, so it gives nothing away."""

from collections.abc import Callable
from typing import assert_never

from sublang.base.text.messages import Message, listing, say, say_count
from sublang.compiler.describe.parameters import IDLE
from sublang.compiler.describe.rules import Description, symbol_name
from sublang.host.game.view import View
from sublang.rules.model.geometry import DIRECTIONS
from sublang.rules.model.scenario import Json, System
from sublang.rules.model.steps import REASONS
from sublang.rules.model.vocabulary import traits
from sublang.rules.referee import moves
from sublang.rules.referee.outcomes import Refusal
from sublang.rules.referee.triggers import judge_mines
from sublang.rules.referee.uses import judge_spending


def hindrances(view: View, rules: Description, words: Callable[[str], str]) -> Json:
    """A sentence for each direction, system aboard and kind of laid mine that has no choice."""
    boat, out = view.boat, _out_of_play(view)
    offered = {system.id for system in view.usable()}
    if view.asked == "counter":
        offered.update(choice.system for choice in view.offered if choice.system)
    idle = [each for each in boat.team.systems if boat.has_aboard(each) and each.id not in offered]
    laid = [each for each in boat.team.systems if each.id in boat.mines]
    reasons: dict[str, dict[str, Message | None]] = {
        "moves": {way: out or _of_move(rules, view, way) for way in DIRECTIONS},
        "systems": {each.id: out or _of_system(rules, view, each) for each in idle},
        "mines": {each.id: out or _of_mines(rules, view, each) for each in laid},
    }
    return {
        part: {id: words(reason) for id, reason in each.items() if reason}
        for part, each in reasons.items()
    }


def _out_of_play(view: View) -> Message | None:
    if view.is_over:
        return say("The game is over.")
    if not view.boat.is_afloat:
        return REASONS["sunk"]
    return None if view.round else say("The game has not begun yet.")


def _busy(view: View) -> Message | None:
    """Why the crew can take no step at all; None if it is asked for one."""
    match view.asked:
        case "move" | "act":
            return None
        case "charge" | "break":
            return say("Finish marking your move first.")
        case "counter":
            return say("Decide first whether to cancel the attack.")
        case "answer":
            return say("Answer the enemy first.")
        case "equip" | "dive" | None:
            if view.is_surfaced:
                return say("You have surfaced, and must wait.")
            return say("Wait for another crew to decide.")
        case _:
            assert_never(view.asked)


def _of_move(rules: Description, view: View, direction: str) -> Message | None:
    if view.asked == "act":
        return say("You cannot move again in this turn.")
    refusal = moves.judge_course(view.position, view.boat, direction, 1)
    return _busy(view) or (refusal and _refused(rules, view, refusal))


def _of_mines(rules: Description, view: View, system: System) -> Message | None:
    refusal = judge_mines(view.boat, system)
    return _refused(rules, view, refusal) if refusal else _busy(view)


def _of_system(rules: Description, view: View, system: System) -> Message:
    """What the system itself lacks comes first, since that outlasts the moment."""
    if rules.mode.is_idle(system):
        return IDLE
    if refusal := judge_spending(view.position, view.boat, system):
        return _refused(rules, view, refusal)
    if traits(system.action).step_fields is None:
        return _only_counters(rules, system)
    return _busy(view) or _untimely(view, system) or _aimless(view, system)


def _only_counters(rules: Description, system: System) -> Message:
    if attacks := rules.any_of(system.stops or ()):
        return say("It serves only to cancel an attack by: {systems}.", systems=attacks)
    return say("It cancels no attack in this scenario.")


def _untimely(view: View, system: System) -> Message | None:
    if view.may_use() and system in view.ready():
        return None
    movement = view.position.mode.movement
    if not view.may_use():
        return say("Move first: a system is used after the move.")
    if movement.is_move_or_use:
        return say("A turn is a move or one system, and you have had yours.")
    if movement.move_between_uses:
        return say("You must move before you use another system.")
    return say("Move before you use it again.")


def _aimless(view: View, system: System) -> Message:
    """Why a system that is ready has no use."""
    match system.action:
        case "strike" | "lay":
            return say("No cell that it could aim at is in reach.")
        case "dash":
            return say("No direction is clear for far enough.")
        case "hack":
            return say("No enemy has a system left that it may hack.")
        case "repair":
            if not view.boat.damage:
                return REASONS["no-damage"]
            return say("No standard system is left to give up for it.")
        case "ask-sector" | "ask-position":
            if view.position.enemies(view.boat):
                return say("On this map, no answer to it could be false.")
            return say("No enemy is left to ask.")
        case "counter" | "event":
            raise AssertionError(f"{system.action} needs no target")
        case _:
            assert_never(system.action)


def _refused(rules: Description, view: View, refusal: Refusal) -> Message:
    boat, system = view.boat, view.boat.systems.get(refusal.system)
    cell = view.position.board.first(refusal.spot).name if refusal.spot else None
    match refusal.reason:
        case "island":
            return say("{cell} is an island.", cell=cell)
        case "blocked":
            lying = (id for id in view.position.blocking if view.position.marks[id] & refusal.spot)
            return say("{cell} is blocked by “{place}”.", cell=cell, place=rules.place(next(lying)))
        case "own-route":
            return say("{cell} is on your route.", cell=cell)
        case "own-mine":
            return say("Your own mine lies on {cell}.", cell=cell)
        case "not-charged":
            assert system
            said = say("Its gauge is at {marks:,} of {boxes:,}.")
            return said.fill(marks=boat.charge(system), boxes=system.gauge)
        case "breakdown":
            names = [symbol_name(each.id) for each in boat.sheet.members(refusal.symbols)]
            said = say_count(
                "A breakdown stops it: {symbols}.", "Breakdowns stop it: {symbols}.", len(names)
            )
            return said.fill(symbols=listing(names, "and"))
        case "cannot-pay":
            assert system and system.costs
            track = system.costs.track
            said = say("It costs {amount:,} from “{track}”, and you have {value:,}.")
            return said.fill(
                amount=system.costs.amount, track=rules.track(track), value=boat.tracks[track]
            )
        case "not-here":
            assert system
            return say("It can be used only on: {place}.", place=rules.place(*system.only_on))
        case "off-map" | "disabled" | "used-up":
            return REASONS[refusal.reason]
        case (
            "game-over" | "sunk" | "not-aboard" | "move-first" | "not-an-enemy" | "no-position"
            | "out-of-range" | "marker-spent" | "gauge-full" | "wrong-panel" | "already-marked"
            | "no-swap" | "not-on-offer" | "no-mine" | "same-kind" | "not-one-true" | "no-damage"
            | "invalid-target" | "already-hacked" | "cannot-counter" | "wrong-kind"
        ):  # fmt: skip
            raise AssertionError(f"only a whole step is refused as {refusal.reason}")
        case _:
            assert_never(refusal.reason)
