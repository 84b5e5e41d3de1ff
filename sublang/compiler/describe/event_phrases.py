"""An event's triggers, conditions and effects, each as a part of a sentence."""

from typing import assert_never

from sublang.base.text.messages import Message, say, say_count
from sublang.compiler.describe.parameters import meaning
from sublang.compiler.describe.rules import Description
from sublang.rules.model.event_rules import Condition, Effect, Trigger
from sublang.rules.model.event_traits import REMOVING
from sublang.rules.model.scenario import Team
from sublang.rules.model.vocabulary import DASHES

_WAYS = {
    "north": say("to the north"),
    "east": say("to the east"),
    "south": say("to the south"),
    "west": say("to the west"),
}
_REVEALS = {
    "cell": say("announce your cell"),
    "sector": say("announce your sector"),
    "row": say("announce your row"),
    "column": say("announce your column"),
}


def occasion(rules: Description, team: Team, trigger: Trigger) -> Message | None:
    """When a trigger is met for this crew; None if it never is."""
    enemies = rules.mode.enemies(team)
    dashes = rules.any_of(system.id for system in team.systems if system.action in DASHES)
    match trigger.kind:
        case "start":
            return say("before the first move")
        case "move":
            plain = say("after each move (not with {systems})", systems=dashes)
            return plain if dashes else say("after each move")
        case "enter":
            enter = say("when you end a move on “{place}”")
            if dashes:
                enter = say("when you end a move on “{place}” (with {systems} too)")
            return enter.fill(place=rules.place(trigger.marker or ""), systems=dashes)
        case "surface":
            return say("when you surface")
        case "use":
            own = rules.any_of(name for name in trigger.systems or () if team.system(name))
            return say("after you use {systems}", systems=own) if own else None
        case "hit":
            if trigger.systems is None:
                return say("when you take a direct or indirect hit")
            hit = say("when you take a direct or indirect hit from {systems}")
            return hit.fill(systems=rules.any_of(trigger.systems)) if trigger.systems else None
        case "after":
            if trigger.turns:
                return say_count(
                    "at the end of round {n:,}", "at the end of round {n:,}", trigger.turns
                )
            return say_count("after {n:,} minute", "after {n:,} minutes", trigger.minutes or 0)
        case "every":
            if trigger.turns:
                return say_count("after every round", "after every {n:,} rounds", trigger.turns)
            return say_count(
                "after every minute", "after every {n:,} minutes", trigger.minutes or 0
            )
        case "blast":
            hit = say("when a blast that you set off hits “{place}” directly")
            return hit.fill(place=rules.place(trigger.marker or ""))
        case "enemy-use":
            named = trigger.systems or ()
            theirs = rules.any_of(x for x in named if any(enemy.system(x) for enemy in enemies))
            return say("after an enemy uses {systems}", systems=theirs) if theirs else None
        case "enemy-surface":
            return say("when an enemy surfaces") if enemies else None
        case "drawn":
            deck = rules.decks.get(trigger.deck or "", trigger.deck)
            return say("when this card is drawn from “{deck}”", deck=deck)
        case _:
            assert_never(trigger.kind)


def condition(rules: Description, line: Condition, *, of_the_sea: bool) -> Message:
    match line.kind:
        case "on":
            holds, fails = say("you are on “{place}”"), say("you are not on “{place}”")
        case "have" if of_the_sea:
            holds = say("“{track}” is at {amount:,} or more")
            fails = say("“{track}” is below {amount:,}")
        case "have":
            holds = say("you have at least {amount:,} on “{track}”")
            fails = say("you have less than {amount:,} on “{track}”")
        case "damage":
            holds = say_count("you have at least {n:,} damage", "you have at least {n:,} damage", 0)
            fails = say_count(
                "you have less than {n:,} damage", "you have less than {n:,} damage", 0
            )
        case "near":
            holds = say_count(
                "you are within {n:,} cell of “{place}” (diagonals count)",
                "you are within {n:,} cells of “{place}” (diagonals count)",
                0,
            )
            fails = say_count(
                "you are not within {n:,} cell of “{place}” (diagonals count)",
                "you are not within {n:,} cells of “{place}” (diagonals count)",
                0,
            )
        case "meets":
            holds = say("“{place}” and “{other}” share a cell")
            fails = say("“{place}” and “{other}” share no cell")
        case "after" if line.turns:
            holds = say("round {n:,} is ending or over")
            fails = say("the end of round {n:,} is still to come")
        case "after":
            holds = say_count("{n:,} minute has passed", "{n:,} minutes have passed", 0)
            fails = say_count(
                "less than {n:,} minute has passed", "less than {n:,} minutes have passed", 0
            )
        case "roll" if of_the_sea:
            holds = say("a die rolled in the open shows {amount:,} or more")
            fails = say("a die rolled in the open shows less than {amount:,}")
        case "roll":
            holds = say("a die that you roll in secret shows {amount:,} or more")
            fails = say("a die that you roll in secret shows less than {amount:,}")
        case "team":
            raise ValueError("a crew's own words have no condition on the team")
        case _:
            assert_never(line.kind)
    return (fails if line.unless else holds).fill(
        place=rules.place(line.marker or ""),
        other=rules.place(line.other_marker or ""),
        track=rules.track(line.track),
        amount=line.amount,
        n=line.turns or line.minutes or line.amount,
    )


def instruction(rules: Description, team: Team, effect: Effect, *, is_there: bool) -> Message:
    """An effect as an order to the crew.

    `is_there` says that the line before has made sure that the boat is on the effect's marker.
    """
    order = _effect(effect)
    if effect.kind in REMOVING and is_there:
        order = say("erase “{place}” from your cell and announce the cell")
    order = order.fill(
        place=rules.place(effect.marker or ""),
        other=rules.place(effect.other_marker or ""),
        track=rules.track(effect.track),
        system=rules.equipment([effect.system or ""]),
    )
    system = team.system(effect.system or "")
    if effect.system and (effect.attacker or (system and system.role == "upgrade")):
        order = say("{order} (if it is aboard)", order=order)
    return (
        say("tell the attacker (if an enemy): “{order}”", order=order) if effect.attacker else order
    )


def _effect(effect: Effect) -> Message:
    amount, is_all = effect.amount or 0, effect.amount is None
    match effect.kind:
        case "damage":
            return say_count("take {n:,} damage", "take {n:,} damage", amount)
        case "repair":
            return say_count("mend {n:,} damage", "mend {n:,} damage", amount)
        case "gain":
            some = say("add {amount:,} to “{track}”", amount=amount)
            return say("fill “{track}”") if is_all else some
        case "lose":
            some = say("take {amount:,} off “{track}”", amount=amount)
            return say("empty “{track}”") if is_all else some
        case "charge":
            some = say_count("mark {n:,} box of {system}", "mark {n:,} boxes of {system}", amount)
            return say("fill the gauge of {system}") if is_all else some
        case "empty":
            return say("empty the gauge of {system}")
        case "break":
            order = say("cross out the first free symbol ({kind}), trying west, north, south, east")
            return order.fill(kind=meaning("engineer panel", effect.symbol_kind or ""))
        case "clear":
            return say("erase all breakdowns")
        case "jump":
            return say("jump to the next cell marked “{place}”")
        case "reveal":
            return _REVEALS[effect.reveals or "cell"]
        case "remove":
            return say("erase “{place}” from your cell and announce the cell (only if it is there)")
        case "place":
            return say(
                "draw “{place}” on your cell and announce the cell (unless it is there already)"
            )
        case "place-on":
            return say("draw “{place}” on every cell of “{other}”")
        case "remove-on":
            return say("erase “{place}” from every cell of “{other}”")
        case "remove-all":
            return say("erase “{place}” everywhere")
        case "remove-hit":
            return say("erase “{place}” from the cells that were hit directly")
        case "spread":
            return say("spread “{place}” one cell north, east, south and west")
        case "move":
            return say("move “{place}” one cell {way}", way=_WAYS[effect.direction or ""])
        case "move-toward":
            return say("move “{place}” one cell toward “{other}”")
        case _:
            assert_never(effect.kind)
