"""Events and tracks as sentences, addressed to the crew that must follow them."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from sublang.base.text.messages import Message, joined, listing, say, say_count
from sublang.compiler.describe.event_phrases import condition, instruction, occasion
from sublang.compiler.describe.rules import Description
from sublang.rules.model.event_rules import Condition, Effect, EventRule, Track
from sublang.rules.model.event_traits import (
    BLASTS,
    HITS,
    JUMPING,
    RESHAPING,
    USES,
    effects_on,
    triggers_met_by,
)
from sublang.rules.model.scenario import After, Team

_Line = Condition | Effect


class Rule(NamedTuple):
    event: EventRule
    words: Message  # It starts in lower case, to follow the event's name.
    effects: list[Effect]  # The effects on the crew's own boat.


def rules_for(rules: Description, team: Team, among: Sequence[EventRule] = ()) -> Iterator[Rule]:
    """The sea's events and those that can apply to this crew, in words and in running order.

    `among` are the only events to word, if any are given.
    """
    for event in among or rules.mode.events:
        occasions = [said for each in event.when if (said := occasion(rules, team, each))]
        body, is_whole = _body_for(rules, team, event)
        notes = [*map(rules.text, event.notes)] if is_whole else []
        while body and isinstance(body[-1], Condition) and not notes:
            body.pop()
        if occasions and (body or notes):
            when = listing(dict.fromkeys(occasions), "or", len(occasions))
            own = [line for line in body if isinstance(line, Effect) and not line.attacker]
            if event.is_of_the_sea:
                when, own = say("{when} (event of the sea)", when=when), []
            sentences = _sentences(rules, team, when, body, of_the_sea=event.is_of_the_sea)
            yield Rule(event, joined([*sentences, *notes]), own)


def _body_for(rules: Description, team: Team, event: EventRule) -> tuple[list[_Line], bool]:
    """The lines of an event that concern a team, and whether it can get to the event's end.

    Conditions on the team are settled here, and so left out.
    """
    body: list[_Line] = []
    is_mission = rules.mode.is_mission
    for line in event.body:
        if isinstance(line, Effect):
            body += [line] * (_concerns(team, line) and not (line.attacker and is_mission))
        elif line.traits.reads != "crew":
            body.append(line)
        elif (team.id in line.teams) == line.unless:
            return body, False
    return body, True


def _concerns(team: Team, effect: Effect) -> bool:
    if effect.system and not effect.attacker:
        return bool((system := team.system(effect.system)) and system.gauge)
    return effect.attacker or bool(team.engineer) or effect.traits.changes != "sheet"


def _runs(body: Sequence[_Line]) -> Iterator[tuple[_Line | None, _Line, int]]:
    """Each line with the one before it and a count, which tells how often a marker takes a step."""
    before = None
    for line, equals in groupby(body):
        count = len([*equals])
        is_step = isinstance(line, Effect) and line.kind in RESHAPING
        for times in [count] if is_step else [1] * count:
            yield before, line, times
            before = line


def _sentences(
    rules: Description,
    team: Team,
    when: Message,
    body: Sequence[_Line],
    *,
    of_the_sea: bool,
) -> Iterator[Message]:
    """A sentence for each run of conditions, with the effects that follow it."""
    clauses: list[tuple[list[Message], list[Message]]] = [([], [])]
    for before, line, times in _runs(body):
        if isinstance(line, Effect):
            under = before.marker_under if isinstance(before, Condition) else None
            is_there = bool(under) and under == line.marker and not line.attacker
            order = instruction(rules, team, line, is_there=is_there)
            again = say_count(
                "{order}, {n:,} time in a row", "{order}, {n:,} times in a row", times
            )
            clauses[-1][1].append(again.fill(order=order) if times > 1 else order)
        elif clauses[-1][1]:
            clauses.append(([condition(rules, line, of_the_sea=of_the_sea)], []))
        else:
            clauses[-1][0].append(condition(rules, line, of_the_sea=of_the_sea))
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
    if any(trigger.kind in BLASTS for trigger in triggers):
        yield say(
            "A blast that you set off includes the mines that it sets off. Follow its rule once, "
            "however many cells are hit, and even if it sinks you."
        )
    stopped = {name for t in rules.mode.teams for each in t.systems for name in each.stops or ()}
    uses = USES | triggers_met_by("enemy-use")
    if any(each.kind in uses and stopped.intersection(each.systems or ()) for each in triggers):
        yield say("A use counts even if it is cancelled.")
    conditions = [x for rule in own for x in rule.event.body if isinstance(x, Condition)]
    triggers += (trigger for deck in rules.mode.decks for trigger in deck.when)
    if any(each.turns for each in triggers) or any(each.turns for each in conditions):
        yield say("A round ends when every crew has played or missed a turn.")
    if any(each.traits.reads == "die" for each in conditions):
        yield say("Roll a six-sided die anew each time that a rule comes to it.")
    kinds = {effect.kind for event in rules.mode.events for effect in event.effects}
    reshaping = (effect for rule in own for effect in rule.effects if effect.kind in RESHAPING)
    if any(reshaping):
        yield say("When your rule changes a marker, announce the cells that change.")
    if kinds & (effects_on("map") | RESHAPING) and rules.mode.teams[1:]:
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
    return joined([span, *_sharing(rules, track), told, *map(rules.text, track.notes)])


def _sharing(rules: Description, track: Track) -> Iterator[Message]:
    teams = rules.mode.teams
    if track.shared == "all" and teams[1:]:
        yield say("All crews share one number.")
    elif track.shared == "side" and any(team.allies for team in teams):
        yield say("Allies share one number, and all of them may know it.")
