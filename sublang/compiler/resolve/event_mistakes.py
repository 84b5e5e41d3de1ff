"""What can be wrong with merged `event` and `deck` blocks."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from sublang.base.diagnostics import Diagnostic, declare
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.compiler.language.layer import Place
from sublang.compiler.language.parameter import REFERENCES
from sublang.compiler.resolve.event_rules import lines_of
from sublang.compiler.resolve.merging import INAPPLICABLE_PARAMETER
from sublang.compiler.resolve.origins import Origins
from sublang.compiler.resolve.rules import Merged, Rules
from sublang.compiler.resolve.systems import MISSING_PARAMETER, list_mistakes
from sublang.rules.model.event_rules import Condition, Effect, Trigger, unshared_track
from sublang.rules.model.event_traits import BLASTS, HITS, REMOVING, RESHAPING
from sublang.rules.model.scenario import Mode

NEEDS_A_BOAT = declare(
    "needs-a-boat",
    "error",
    say("An event of the sea has a line that is about a boat."),
    why=say(
        "The sea has no hull, no cell and no tracks but those that all share. What it does to "
        "boats is a second event with the same 'when'."
    ),
    bad="event storm {\n  happens-to sea\n  when start\n  reveal row\n}",
    good="event storm {\n  when start\n  reveal row\n}",
)


def event_mistakes(rules: Rules, mode: Mode, origins: Origins) -> Iterator[Diagnostic]:
    known: dict[str, Collection[str]] = {"team": [team.id for team in mode.teams]}
    known |= {"marker": rules.markers, "track": rules.tracks, "deck": rules.decks}
    for event in rules.events.values():
        for line in (*lines_of(event, "when"), *lines_of(event, "body")):
            if line.value.kind in HITS:
                yield from _hit_mistakes([name.place for name in line.names], rules, origins)
                continue
            for terminal, word, place in line.names:
                if (kind := REFERENCES[terminal]) != "system":
                    yield from origins.require(kind, [place], known[kind], "event")
                elif not rules.system(word):
                    yield from origins.require(kind, [place], rules.systems, "event")
    for block in (*rules.events.values(), *rules.decks.values()):
        if block.doubtful or origins.doubted():
            continue
        if not lines_of(block, "when"):
            yield _never_happens(block)
        elif "happens-to" in block.table:
            is_of_the_sea = block["happens-to"] == "sea"
            yield from _about_boats(block, mode, origins) if is_of_the_sea else _ungrounded(block)


def _hit_mistakes(names: list[Place], rules: Rules, origins: Origins) -> Iterator[Diagnostic]:
    markers = {
        x.location: x.word for x in names if x.word in rules.markers and not rules.system(x.word)
    }
    for mistake in list_mistakes("hit", names, rules, origins):
        if marker := markers.get(mistake.location):
            help = say(
                "'when hit' is about a boat; for a marker, write 'when blast {id}'", id=marker
            )
            yield replace(mistake, help=help, _fix=None)
        else:
            yield mistake


def _never_happens(block: Merged) -> Diagnostic:
    assert block.opener
    message = say("{name} needs a 'when' line, or it never happens", name=quote(block.id))
    help = say("add {lines}", lines=f"'{block.table['when'].synopsis}'")
    return MISSING_PARAMETER.at(block.opener.location, message, help)


def _about_boats(event: Merged, mode: Mode, origins: Origins) -> Iterator[Diagnostic]:
    """The first line of a sea's event that only a boat could follow; or else its boats' tracks."""
    lines = (*lines_of(event, "when"), *lines_of(event, "body"))
    if first := next((line for line in lines if _needs_boat(line.value)), None):
        message = say("this line is about a boat, but {name} happens to the sea")
        effects = (line.value for line in lines if isinstance(line.value, Effect))
        help = say("move what is about boats to a second event, which has no 'happens-to sea'")
        if isinstance(first.value, Trigger) or all(map(_needs_boat, effects)):
            help = say("remove 'happens-to sea': any event can change a marker or a shared track")
        if isinstance(first.value, Effect) and first.value.traits.changes == "map":
            cells = "all" if first.value.kind in REMOVING else "on MARKER"
            help = say("the sea has no cell of its own; name the cells, as in '{line}'")
            help = help.fill(line=f"{first.value.kind} {first.value.marker} {cells}")
        yield NEEDS_A_BOAT.at(first.place.location, message.fill(name=quote(event.id)), help)
        return
    for value, place, _ in () if origins.doubted("track") else lines:
        if track := unshared_track(value, mode.teams[0].tracks):
            message = say("the sea has no {track} of its own", track=quote(track))
            yield NEEDS_A_BOAT.at(place.location, message, say("give the track 'shared all'"))


def _needs_boat(line: Trigger | Condition | Effect) -> bool:
    return line.traits.needs_boat or (isinstance(line, Effect) and line.attacker)


def _ungrounded(event: Merged) -> Iterator[Diagnostic]:
    """The effects that speak of an attacker or a blast which no trigger brings."""
    triggers = [each for each, _, _ in lines_of(event, "when") if isinstance(each, Trigger)]
    blasted = {each.marker for each in triggers if each.kind in BLASTS}
    for effect, place, _ in lines_of(event, "body"):
        if not isinstance(effect, Effect):
            continue
        if effect.attacker and effect.kind in RESHAPING:
            message = say("this effect is the same whichever boat it comes from")
            help = say("remove the word 'attacker'")
        elif effect.attacker and not any(each.kind in HITS for each in triggers):
            message = say("there is an attacker only in an event with 'when hit'")
            help = say("add 'when hit', or remove the word 'attacker'")
        elif effect.traits.needs_blast and effect.marker not in blasted:
            message = say("a cell of {marker} is hit only in an event with 'when blast {id}'")
            message = message.fill(marker=quote(effect.marker or ""), id=effect.marker)
            help = say("add {lines}", lines=f"'when blast {effect.marker}'")
        else:
            continue
        yield INAPPLICABLE_PARAMETER.at(place.statement.locate(), message, help)
