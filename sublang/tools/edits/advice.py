"""Findings for someone who uses the forms: with titles for ids, and advice that needs no source.

A single keyword stays in its quotes, and the page puts that field's label in its place.
"""

from dataclasses import replace

from sublang.base.diagnostics import Diagnostic
from sublang.base.text.messages import Message, joined, say
from sublang.compiler.checks.registry import FINDERS
from sublang.tools.edits.fixes import FAILING_EXAMPLE, example_at, example_title
from sublang.tools.edits.source import Source
from sublang.tools.edits.titles import with_titles

_PAINT_IT = say("paint it on the map")
_ADD_A_WAY = say("add a way to win that it can meet, under Rules › Victory")
_ADD_THE_MAP = say("choose that mode above the chart, and add a map")

# By each sentence of the checks that speaks of lines or commands, what the studio says for it.
IN_FORMS = {
    "add a line such as 'mark {marker} C3' to the map": _PAINT_IT,
    "add a line such as 'mark {marker} C3' to the map, or draw {glyph} in its grid": _PAINT_IT,
    "paint it, place it with a line such as 'mark {marker} C3', or delete it": say(
        "paint it on the map, or delete it"
    ),
    "water is . and an island is #": say("paint more water"),
    "the published maps have 4% to 28%; 'sublang analyze' measures this one": say(
        "the published maps have 4% to 28%"
    ),
    "add islands: those in mid-sea count most; 'sublang analyze' tells more": say(
        "add islands: those in mid-sea count most"
    ),
    "remove islands: those in mid-sea count most; 'sublang analyze' tells more": say(
        "remove islands: those in mid-sea count most"
    ),
    "each mode can have its own map: 'map real-time' and 'map turn-by-turn'": say(
        "each mode can have a map of its own size"
    ),
    "add 'map {mode} { }'; a 'map' with no mode serves both": _ADD_THE_MAP,
    "add 'map {mode}', or remove it": _ADD_THE_MAP,
    "add: {line}": say("translate it under Story"),
    "add a line to 'victory' that it can meet, such as 'sink all'": _ADD_A_WAY,
    "sinking takes a system that does damage; or add 'reach' or 'after' to 'victory'": _ADD_A_WAY,
    "add 'sink all' or an 'after' line to 'victory'": say(
        "under Rules › Victory, let sinking or the clock end the game too"
    ),
    "allow more rounds in 'after', or bring the goal nearer": say(
        "allow more rounds under Rules › Victory, or bring the goal nearer"
    ),
    "another 'after' line always ends the game before this one can": say(
        "another time limit always ends the game before this one can"
    ),
    "move it into one 'team' block, or write 'least-damage'": say(
        "give it to one team only, or let the least damage win"
    ),
    "make the marker 'safe' in 'surfacing', or raise 'hull'": say(
        "under Rules › Boats, tick the marker at 'safe', or raise 'hull'"
    ),
    "add a line such as 'damage 1', or remove this one": say(
        "let surfacing do damage, under Rules › Boats"
    ),
    "add an effect such as damage ('damage 1'), or a note": say(
        "add an effect such as damage, or a note"
    ),
    "add a line such as '{line}', or write 'enabled {mode} no'": say(
        "let it happen both by rounds and by minutes, or switch it off for that mode"
    ),
    "let 'when start' give less, or ask for more": say(
        "let the events at the start give less, or ask for more"
    ),
    "let it start above 0, or let an event add to it ('gain {track} 1')": say(
        "let it start above 0, or let an event add to it"
    ),
    "{system} does nothing: it has no 'note', and no event has 'when use' for it": say(
        "{system} does nothing: it has no note, and using it sets off no event"
    ),
    "leave it out of 'equipment', or write: system {system} { enabled no }": say(
        "leave it out of 'equipment', or switch it off under Systems"
    ),
    "define one, or write 'equipment none'": say("make one under Systems, or offer no upgrade"),
    "write 'equipment imposed {option}', or add 'optional'": say(
        "under Rules › Boats, impose it, or let a crew go without"
    ),
    "put {colour} on a panel, or give the system '{parameter} none'": say(
        "put that colour on a panel, or let no colour block the system"
    ),
    "keep to {boxes}, or print your own sheets with 'sublang render'": say(
        "keep to {boxes}, or print the kit under Download"
    ),
    "offer it with 'equipment', switch it on with 'enabled yes', or remove this block": say(
        "offer it under Rules › Boats, or switch it on under Systems"
    ),
    "offer it with 'equipment', or give it 'role standard'": say(
        "offer it under Rules › Boats, or give it another 'role'"
    ),
    "it is switched off; add 'enabled yes'": say("switch it on under Systems"),
    "to fire at it, write: system {system} { enabled yes }": say(
        "to fire at it, switch {system} on under Systems"
    ),
    "a splash needs 'blast area' and a 'radius' of 1 or more": say(
        "a splash needs an area as its 'blast', and a 'radius' of 1 or more"
    ),
    "add 'sink all' to 'victory'": say("under Rules › Victory, let sinking end the game too"),
    "this {keyword} is not given in {languages}": say("a text is not given in {languages}"),
    "this {keyword} is not given in {languages}, which the pack requires": say(
        "a text is not given in {languages}, which the pack requires"
    ),
    "{system} is blocked by {colour}, but no panel has that colour": say(
        "{system} is blocked by a colour that no panel has"
    ),
    "'{keyword}' is already {value}": say("'{keyword}' has this value already"),
    "{marker} has 'blocks yes', so no boat is ever on it": say(
        "{marker} blocks boats, so none is ever on it"
    ),
    "remove this line, or 'blocks yes'": say(
        "take this setting back, or let boats enter the marker"
    ),
    "give the track 'shared side', so that each side has a number of its own": say(
        "let the track count for each side"
    ),
    "a mission has no enemy to sink; give 'victory' a line with 'reach' or "
    "'have', or one such as 'after 20 {unit} win'": say(
        "a mission has no enemy to sink; add another way to win, under Rules › Victory"
    ),
    "add a line such as 'after 20 {unit} lose' to 'victory', or a danger": say(
        "add a time limit under Rules › Victory, or a danger"
    ),
    "add a line such as '{line}'": say("give its time both in rounds and in minutes"),
    "each card is an event with 'when drawn {id}'": say(
        "each card is an event that happens when it is drawn from this deck"
    ),
    "every roll is 1 or more; 'roll 6' is one chance in six": say(
        "every roll is 1 or more; a 6 is one chance in six"
    ),
    "if it is to run once, add 'happens-to sea' to the event": say(
        "if it is to run once, let the event happen to the sea"
    ),
    "if it is to run once, move it to an event with 'happens-to sea'": say(
        "if it is to run once, move it to an event of the sea"
    ),
    "this line can go": say("this setting can go"),
}


def is_about_the_game(found: Diagnostic) -> bool:
    """Whether the forms can bring a finding about. Any other is about typed source, and says so."""
    return any(found.check == check.name for check, _, _ in FINDERS)


def for_forms(source: Source, found: Diagnostic, language: str) -> Diagnostic:
    def reworded(message: str) -> str:
        if isinstance(message, Message) and message.sentence in IN_FORMS:
            message = IN_FORMS[message.sentence].fill(**message.values)
        return with_titles(source, message, language)

    if found.check in FAILING_EXAMPLE and (example := example_at(source, found)):
        message = say("the example {title} does not hold", title=example_title(example))
        details = filter(None, [found.message, found.help])
        return replace(found, message=message, help=joined(details, "\n"))
    if not is_about_the_game(found):
        return found
    return replace(found, message=reworded(found.message), help=found.help and reworded(found.help))
