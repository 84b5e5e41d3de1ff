"""What each parameter is called, and what its values mean to players.

A key is a statement as a designer writes it: alone for its label, or with a value, `N` standing
for any other number. One that is missing here is told in the language's keywords.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, assert_never

from sublang.base.text.messages import Message, joined, listing, say, say_count, say_in
from sublang.rules.model.scenario import Marker, System
from sublang.rules.model.steps import ANSWER_KINDS
from sublang.rules.model.vocabulary import ACTIONS, Action

_DAMAGE = say_count("{n:,} damage", "{n:,} damage", 0)
_CELLS = say_count("{n:,} cell", "{n:,} cells", 0)
_SPAN = say_count("{least:,} to {n:,} cell", "{least:,} to {n:,} cells", 0)

IDLE = say("Has no use in a mission.")

_SYSTEM = {
    "enabled yes": say("is in the game"),
    "enabled no": say("is not in the game"),
    "role": say("Availability"),
    "role standard": say("always aboard, with a gauge of its own"),
    "role upgrade": say("an upgrade, on the scenario gauge"),
    "role scenario": say("always aboard, on the scenario gauge"),
    "action": say("Effect"),
    "gauge": say("Gauge"),
    "gauge N": say_count("{n:,} box", "{n:,} boxes", 0),
    "blocked-by": say("Breakdown that stops it"),
    "blocked-by none": say_in("no breakdown", "none"),
    "uses": say("Uses"),
    "uses N": say_count("once a game", "{n:,} times a game", 0),
    "gauge 0": say("no gauge"),
    "costs": say("Cost of a use"),
    "only-on": say("Usable only on"),
    "only-on any": say("any cell"),
    "answers": say("Answer"),
    "answers one-true-one-false": say("one true clue and one false"),
    "answers one-true": say("one true clue"),
    "kinds": say("A clue may name"),
    "kinds row": say_in("a kind of clue", "row"),
    "kinds column": say_in("a kind of clue", "column"),
    "kinds sector": say_in("a kind of clue", "sector"),
    "aim": say("Aimed"),
    "aim sector": say("at any water of your own sector"),
    "aim path": say("through water, turns allowed"),
    "aim distance": say("by steps, over islands too"),
    "aim line": say("in a straight line, up to an island"),
    "aim around": say("at one of the 8 cells next to you"),
    "aim anywhere": say("at any cell of the map"),
    "min-range": say("Shortest range"),
    "min-range N": _CELLS,
    "range": say("Range"),
    "range N": say_count("up to {n:,} cell", "up to {n:,} cells", 0),
    "blast": say("Blast"),
    "blast area": say("on its cell and around it"),
    "blast cross": say("along row and column, up to islands"),
    "damage": say_in("on a card", "Direct hit"),
    "damage N": _DAMAGE,
    "splash": say_in("on a card", "Indirect hit"),
    "splash N": _DAMAGE,
    "splash 0": say("no damage, but it is announced"),
    "radius": say("Indirect hits reach"),
    "radius N": say_count("{n:,} cell all round", "{n:,} cells all round", 0),
    "radius 0": say("no other cell"),
    "on-mine": say("A mine hit directly"),
    "splash-on-mine": say("A mine hit indirectly"),
    "trigger-blocked-by": say("Breakdown that stops setting it off"),
    "trigger-blocked-by none": say_in("no breakdown", "none"),
    "glyph": say("Letter on the map"),
    "erased-on-swap": say("On changing equipment"),
    "erased-on-swap yes": say("erase those laid"),
    "erased-on-swap no": say("those laid stay"),
    "targets": say("Can empty"),
    "repeat": say("Each system"),
    "repeat yes": say("any number of times"),
    "repeat once-per-hacker": say("once for each hacking crew"),
    "repeat once-per-victim": say("once for each hacked boat"),
    "stops": say("Cancels"),
    "amount": say("Mends"),
    "amount N": _DAMAGE,
    "sacrifice": say("Price"),
    "sacrifice yes": say("one standard system, for good"),
    "sacrifice no": say("no system is given up"),
}
# What a card need not say: it is drawn, or it is nothing special.
UNSAID = {
    *("role", "action", "gauge", "blocked-by", "uses any", "min-range"),
    *("blast area", "radius 0", "radius 1", "on-mine ignore", "splash-on-mine ignore"),
    *("trigger-blocked-by none", "erased-on-swap no", "repeat yes", "sacrifice no"),
}
# The parameters that a weapon's summary stands for.
SUMMED_UP = {
    *("aim", "min-range", "range", "blast", "damage", "splash", "radius", "on-mine"),
    *("splash-on-mine", "trigger-blocked-by", "glyph", "erased-on-swap"),
}

_CREW = {
    "team hull": say("Hull"),
    "team hull N": say_count("sinks at {n:,} damage", "sinks at {n:,} damage", 0),
    "team start": say("Start"),
    "team start any": say("anywhere on the water"),
    "team allies": say("Wins together with"),
    "team allies none": say("nobody"),
    "team equipment": say("Equipment"),
    "team victory": say("To win"),
    "team swap": say("Changing equipment on surfacing"),
    "team swap yes": say("allowed"),
    "team swap no": say("not allowed"),
    "team engineer": say("Breakdowns"),
    "team engineer yes": say("one for every move"),
    "team engineer no": say("none: play without an Engineer"),
    "surfacing damage": say("Cost of surfacing"),
    "surfacing damage N": _DAMAGE,
    "surfacing safe": say("Safe places to surface"),
    "surfacing free-turns": say("Enemy turns after you surface"),
    "surfacing free-turns N": say_count("{n:,} turn", "{n:,} turns", 0),
    "surfacing free-turns 0": say("none"),
    "surfacing reveals": say("Announced on surfacing"),
    "surfacing reveals sector": say("the sector"),
    "surfacing reveals cell": say("the cell"),
    "movement turn": say("A turn"),
    "movement turn move-then-use": say("a move, and then a system"),
    "movement turn move-or-use": say("a move or a system, not both"),
    "movement blocked-by": say("Besides islands, a boat may not cross"),
    "movement blocked-by route": say("its own route"),
    "movement blocked-by mines": say("its own mines"),
    "movement blocked-by none": say("nothing else"),
    "movement move-between-uses": say("Between two uses of systems"),
    "movement move-between-uses yes": say("the boat must move"),
    "movement move-between-uses no": say("no move is needed"),
    "engineer circuit": say("Engineer’s circuits"),
}

_ANYWHERE = {
    "yes": say("yes"),
    "no": say("no"),
    "none": say("none"),
    "any": say("no limit"),
    "red": say("red"),
    "green": say("green"),
    "yellow": say("yellow"),
    "radiation": say("radiation"),
    "north": say_in("direction", "north"),
    "east": say_in("direction", "east"),
    "south": say_in("direction", "south"),
    "west": say_in("direction", "west"),
    "ignore": say("stays where it is"),
    "destroy": say("is destroyed"),
    "detonate": say("goes off too"),
}
_PUSHES = {
    "north": say("Carries a boat one cell north, if it may go there."),
    "east": say("Carries a boat one cell east, if it may go there."),
    "south": say("Carries a boat one cell south, if it may go there."),
    "west": say("Carries a boat one cell west, if it may go there."),
}
_STRIKES = {
    "path": say("strikes {reach} through water"),
    "distance": say("strikes {reach}, over islands too"),
    "line": say("strikes {reach} in a line"),
    "around": say("strikes on a neighbouring cell"),
    "anywhere": say("strikes on any cell"),
    "sector": say("strikes in the boat’s own sector"),
    "marker": say("strikes on each {marker} once"),
}
_LAID = {
    "path": say("laid {reach} through water"),
    "distance": say("laid {reach}, over islands too"),
    "line": say("laid {reach} in a line"),
    "around": say("laid on a neighbouring cell"),
    "anywhere": say("laid on any cell"),
    "sector": say("laid in the boat’s own sector"),
    "marker": say("laid on each {marker} once"),
}


class ActionWords(NamedTuple):
    effect: Message
    announced: Message = say("The system.")
    secret: Message | None = None
    aims: Mapping[str, Message] = {}  # A weapon's effect in short, for each aim.
    narrated: Message = say("{team} uses {system}.")  # In the replay of a game.


def action_words(action: Action) -> ActionWords:
    match action:
        case "strike":
            return ActionWords(
                say("Hits a cell at once."),
                say("The system, and then the cell."),
                aims=_STRIKES,
                narrated=say("{team} fires {system} at {cell}."),
            )
        case "lay":
            return ActionWords(
                say("Is laid in secret and set off later."),
                secret=say("The cell, which may not be on your route or hold a mine of yours."),
                aims=_LAID,
                narrated=say("{team} lays {system} on {cell}."),
            )
        case "ask-sector":
            return ActionWords(
                say("Asks whether the enemy is in a sector."),
                say("The system and a sector. The enemy answers yes or no, truthfully."),
                narrated=say("{team} uses {system}: is {enemy} in sector {sector}?"),
            )
        case "ask-position":
            return ActionWords(
                say("Gets one true and one false clue to the enemy’s position."),
                say("The system. The enemy names two of row, column and sector; just one is true."),
                say("Which answer is the true one."),
                narrated=say("{team} uses {system} on {enemy}."),
            )
        case "dash":
            return ActionWords(
                say("Moves in a straight line, unannounced."),
                secret=say("Heading and distance. Mark it as one move, whatever its length."),
                narrated=say("{team} uses {system}, and is now on {cell}."),
            )
        case "hack":
            return ActionWords(
                say("Empties an enemy gauge."),
                say("The system, and the gauge that the enemy must empty."),
                narrated=say("{team} uses {system} on {enemy}, against {target}."),
            )
        case "counter":
            return ActionWords(
                say("Cancels an attack."),
                say("The system, before the attacker names the cell. The cell is still named."),
                say("Whether it would have hit."),
            )
        case "repair":
            return ActionWords(say("Mends the hull."))
        case "event":
            return ActionWords(say("Does what the scenario’s rules say."))
        case _:
            assert_never(action)


def words_of(system: System) -> ActionWords:
    """The words for a system's action, adapted to its own parameters."""
    words = action_words(system.action)
    kinds = listing((meaning("system kinds", kind) for kind in system.kinds or ()), "or")
    if system.answers == "one-true":
        announced = say("The system. The enemy gives one true clue: {kinds}.", kinds=kinds)
        return ActionWords(say("Gets one true clue to the enemy’s position."), announced)
    if system.kinds and len(system.kinds) < len(ANSWER_KINDS):
        announced = say("The system. The enemy gives two clues, and just one is true: {kinds}.")
        return words._replace(announced=announced.fill(kinds=kinds))
    return words


_WORDS = _CREW | {f"system {key}": words for key, words in _SYSTEM.items()}
_WORDS |= {f"system action {action}": action_words(action).effect for action in ACTIONS}


def label(statement: str) -> str:
    """The players' name for a parameter, which is given with its block, as "system range"."""
    return _WORDS.get(statement) or statement.partition(" ")[2]


def spoken(keyword: str) -> str:
    """A colour, a direction or the like as a word of a sentence, where nobody has to type it."""
    return _ANYWHERE.get(keyword, keyword)


def meaning(statement: str, value: str | int) -> str:
    word = str(value)
    if not (word.isascii() and word.isdigit() and len(word) < 10):
        return _WORDS.get(f"{statement} {word}") or spoken(word)
    count = _WORDS.get(f"{statement} {word}") or _WORDS.get(f"{statement} N")
    if count is _DAMAGE and not int(word):
        return say("no damage")
    return count.fill(n=int(word)) if count else word


def marker_effects(marker: Marker, *, brief: bool = False) -> Iterator[Message]:
    if (damage := marker.entry_damage) and brief:
        yield say_count("{n:,} damage on entering", "{n:,} damage on entering", damage)
    elif damage:
        yield say_count(
            "Ending a move here costs {n:,} damage.",
            "Ending a move here costs {n:,} damage.",
            damage,
        )
    if marker.push:
        yield _PUSHES[marker.push]
    if marker.blocks and brief:
        yield say("blocks boats")
    elif marker.blocks:
        yield say("No boat may start on it or enter it, but one may leave it. It stops no weapon.")


def range_words(least: int, most: int | None) -> Message:
    if most is None:
        return say("{least:,} or more cells", least=least) if least else _ANYWHERE["any"]
    if least == most:
        return say_count("exactly {n:,} cell", "exactly {n:,} cells", most)
    return _SPAN.fill(least=least, n=most)


def weapon_summary(system: System) -> Message | None:
    """A weapon's aim and damage, short enough for a row of a table; None for other systems."""
    if not (aimed := action_words(system.action).aims.get(system.aim or "")):
        return None
    least, most = system.min_range or 0, system.range
    reach = _CELLS.fill(n=most) if most else say("{least:,} or more cells", least=least)
    if most and least != most:
        reach = _SPAN.fill(least=least, n=most)
    hit = _DAMAGE.fill(n=system.damage)
    if system.blast == "cross":
        hit = say("{damage} along row and column", damage=hit)
    elif system.radius:
        near = say_count(
            "{hit}, {weak:,} within {n:,} cell", "{hit}, {weak:,} within {n:,} cells", 0
        )
        hit = near.fill(hit=hit, weak=system.splash, n=system.radius)
    return joined([aimed.fill(reach=reach, marker=system.aim_marker), hit], "; ")
