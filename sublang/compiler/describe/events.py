"""Events and tracks as sentences, addressed to the crew that must follow them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, assert_never

from sublang.base.text.messages import Message, joined, listing, say, say_count
from sublang.compiler.describe.parameters import meaning
from sublang.compiler.describe.rules import Description
from sublang.rules.model.event_rules import Condition, Effect, EventRule, Track, Trigger
from sublang.rules.model.event_traits import HITS, JUMPING, REMOVING, USES, effects_on
from sublang.rules.model.scenario import After, Team
from sublang.rules.model.vocabulary import DASHES

_REVEALS = {
    "cell": say("announce your cell"),
    "sector": say("announce your sector"),
    "row": say("announce your row"),
    "column": say("announce your column"),
}


class Rule(NamedTuple):
    event: EventRule
    words: Message  # It starts in lower case, to follow the event's name.
    effects: list[Effect]  # The effects on the crew's own boat.


def rules_for(rules: Description, team: Team) -> Iterator[Rule]:
    """The events that can apply to this crew, in words and in the order in which they run."""
    for event in rules.mode.events:
        occasions = [said for each in event.when if (said := _occasion(rules, team, each))]
        body, is_whole = _body_for(team, event)
        notes = [*map(rules.text, event.notes)] if is_whole else []
        while body and isinstance(body[-1], Condition) and not notes:
            body.pop()
        if occasions and (body or notes):
            when = listing(dict.fromkeys(occasions), "or", len(occasions))
            own = [line for line in body if isinstance(line, Effect) and not line.attacker]
            yield Rule(event, joined([*_sentences(rules, team, when, body), *notes]), own)


def _body_for(team: Team, event: EventRule) -> tuple[list[Condition | Effect], bool]:
    """The lines of an event that concern a team, and whether it can get to the event's end.

    Conditions on the team are settled here, and so left out.
    """
    body: list[Condition | Effect] = []
    for line in event.body:
        if isinstance(line, Effect):
            body += [line] * _concerns(team, line)
        elif line.traits.reads != "crew":
            body.append(line)
        elif (team.id in line.teams) == line.unless:
            return body, False
    return body, True


def _concerns(team: Team, effect: Effect) -> bool:
    if effect.system and not effect.attacker:
        return bool((system := team.system(effect.system)) and system.gauge)
    return effect.attacker or bool(team.engineer) or effect.traits.changes != "sheet"


def _sentences(
    rules: Description, team: Team, when: Message, body: Sequence[Condition | Effect]
) -> Iterator[Message]:
    """A sentence for each run of conditions, with the effects that follow it."""
    clauses: list[tuple[list[Message], list[Message]]] = [([], [])]
    for before, line in zip([None, *body], body, strict=False):
        if isinstance(line, Effect):
            under = before.marker_under if isinstance(before, Condition) else None
            is_there = bool(under) and under == line.marker and not line.attacker
            clauses[-1][1].append(_order(rules, team, line, is_there=is_there))
        elif clauses[-1][1]:
            clauses.append(([_condition(rules, line)], []))
        else:
            clauses[-1][0].append(_condition(rules, line))
    for index, (conditions, effects) in enumerate(clauses):
        sentence = (
            say("{when}, if {conditions}: {effects}.") if conditions else say("{when}: {effects}.")
        )
        if index:
            sentence = say("Then, if {conditions}: {effects}.")
        if any(guards for guards, _ in clauses[:index]):
            sentence = say("In that case, if then {conditions}: {effects}.")
        orders, *later = effects or [say("do as follows")]
        for effect in later:
            orders = say("{first}; then {second}", first=orders, second=effect)
        yield sentence.fill(
            when=when, conditions=listing(conditions, "and", len(conditions)), effects=orders
        )


def _occasion(rules: Description, team: Team, trigger: Trigger) -> Message | None:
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
        case _:
            assert_never(trigger.kind)


def _condition(rules: Description, line: Condition) -> Message:
    match line.kind:
        case "on":
            holds, fails = say("you are on “{place}”"), say("you are not on “{place}”")
        case "have":
            holds = say("you have at least {amount:,} on “{track}”")
            fails = say("you have less than {amount:,} on “{track}”")
        case "damage":
            holds = say_count("you have at least {n:,} damage", "you have at least {n:,} damage", 0)
            fails = say_count(
                "you have less than {n:,} damage", "you have less than {n:,} damage", 0
            )
        case "team":
            raise ValueError("a crew's own words have no condition on the team")
        case _:
            assert_never(line.kind)
    place, track = rules.place(line.marker or ""), rules.track(line.track)
    return (fails if line.unless else holds).fill(
        place=place, track=track, amount=line.amount, n=line.amount
    )


def _order(rules: Description, team: Team, effect: Effect, *, is_there: bool) -> Message:
    """An effect as an order to the crew.

    `is_there` says that the line before has made sure that the boat is on the effect's marker.
    """
    order = _effect(effect)
    if effect.kind in REMOVING and is_there:
        order = say("erase “{place}” from your cell and announce the cell")
    order = order.fill(
        place=rules.place(effect.marker or ""),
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
        case _:
            assert_never(effect.kind)


def how_to_follow(rules: Description, team: Team) -> Iterator[Message]:
    """The general rules of events, as far as this crew's events need them."""
    own = list(rules_for(rules, team))
    triggers = [trigger for rule in own for trigger in rule.event.when]
    if own:
        yield say(
            "Follow the rules on the Captain’s sheet in their order, after the step and its "
            "markers. What they do sets off no further rule."
        )
    if any(trigger.kind in HITS for trigger in triggers):
        yield say("A hit counts even if it does no damage, or sinks you.")
    stopped = {name for t in rules.mode.teams for each in t.systems for name in each.stops or ()}
    if any(each.kind in USES and stopped.intersection(each.systems or ()) for each in triggers):
        yield say("A use counts even if it is cancelled.")
    if any(trigger.turns for trigger in triggers):
        yield say("A round ends when every crew has played or missed a turn.")
    kinds = {effect.kind for event in rules.mode.events for effect in event.effects}
    if kinds & effects_on("map"):
        yield say("When a crew erases or draws a marker, every crew does so on its maps.")
    if kinds & JUMPING:
        yield say(
            "A jump is secret. It goes to the next such cell in reading order, and from the last "
            "to the first; stay if you may not enter it. The cell that you leave joins your route. "
            "Where you land, only a goal counts."
        )


def track_words(rules: Description, track: Track) -> Message:
    span = say("From 0 to {most:,}; starts at {start:,}.", most=track.max, start=track.start)
    lines = (line for team in rules.mode.teams for line in team.victory)
    told = say("Keep it secret.") if track.secret else say("Announce each change.")
    if track.secret and any(isinstance(line, After) and line.track == track.id for line in lines):
        told = say("Keep it secret until the clock ends.")
    return joined([span, told, *map(rules.text, track.notes)])
