"""What the grammar cannot say of each statement: its help, default, bounds and actions.

With the grammar, it feeds validation, suggestions, completion, hover, the schema and the reference.
"""

from sublang.base import limits
from sublang.base.text.messages import listing, say
from sublang.compiler.language.parameter import Parameter as Row
from sublang.compiler.language.parameter import for_actions, list_row, table, when_used
from sublang.compiler.syntax.shapes import Shape, combined, rule
from sublang.compiler.syntax.tree import Statement
from sublang.rules.model.steps import ANSWER_KINDS
from sublang.rules.model.vocabulary import (
    ACTIONS,
    DASHES,
    DEFAULT_RULESET,
    FEWEST_TEAMS,
    MINES,
    MOST_TEAMS,
    WEAPONS,
    traits,
)

_FROM_0, _FROM_1 = (0, limits.NUMBER), (1, limits.NUMBER)
_TITLE = Row("title", say("The name shown to players."))
_NOTE = list_row("note", say("A rule that people, not programs, enforce."))
_ALLOW = list_row("allow", say("Silences these warnings and hints in this block or file."), ())
_ENABLED = Row("enabled", say("Whether it is in the game at all."), True)
_ABOUT = (
    _TITLE,
    Row("briefing", say("The story and the goal, read out before the game.")),
    Row("language", say("The language of this file's unqualified text."), "en"),
    list_row("author", say("Who made it.")),
)

_SYSTEM = (
    _TITLE,
    list_row("note", say("What it does, in words for the players.")),
    list_row("alias", say("Other names that it answers to."), ()),
    Row(
        "role",
        say(
            "Standard is always aboard with its own gauge. An upgrade is picked or imposed. "
            "The scenario's own system rules out upgrades. The last two share the scenario gauge."
        ),
        "upgrade",
    ),
    _ENABLED,
    Row("action", say("What using it does.")),
    Row("gauge", say("The boxes to fill before a use."), None, _FROM_0),
    Row("blocked-by", say("The colour of breakdown that stops it."), "yellow"),
    Row("uses", say("How many times a game it can be used."), "any", _FROM_1),
    *when_used(
        Row(
            "costs",
            say("What a use takes from a track; with a gauge of 0, its only price."),
            "none",
        ),
        list_row("only-on", say("The markers where it can be used."), ()),
    ),
    *for_actions(
        (*WEAPONS, *DASHES),
        Row("min-range", say("The fewest cells it travels; a dash starts from 0."), 1, _FROM_0),
        Row("range", say("The most cells it travels."), 4, _FROM_1),
    ),
    *for_actions(
        WEAPONS,
        Row(
            "aim",
            say(
                "The cells it can be aimed at: by steps through water, by steps ignoring islands, "
                "in a straight line up to an island, the 8 neighbours, any cell, the boat's own "
                "sector, or each cell of a marker once."
            ),
        ),
        Row(
            "blast",
            say(
                "An area hits its cell directly and the radius indirectly. "
                "A cross hits its row and column directly, up to islands."
            ),
            "area",
        ),
        Row("damage", say("The damage of a direct hit."), None, _FROM_0),
        Row("splash", say("The damage of an indirect hit."), 0, _FROM_0),
        Row(
            "radius", say("How far indirect hits reach, diagonals included."), 1, (0, limits.RADIUS)
        ),
        Row("on-mine", say("What a direct hit does to a mine."), "ignore"),
        Row("splash-on-mine", say("What an indirect hit does to a mine."), "ignore"),
    ),
    *for_actions(
        MINES,
        Row(
            "trigger-blocked-by",
            say("The colour of breakdown that stops its owner from triggering it."),
            "none",
        ),
        Row("glyph", say("Its letter on the Captain's map; by default its initial.")),
        Row(
            "erased-on-swap", say("Whether those laid are erased when equipment is swapped."), False
        ),
    ),
    *for_actions(
        ("hack",),
        list_row(
            "targets",
            say(
                "The enemy systems whose gauge it can empty; by default every standard weapon and "
                "detector."
            ),
        ),
        Row("repeat", say("Whether one system can be hacked again."), "yes"),
    ),
    *for_actions(
        ("counter",),
        list_row(
            "stops",
            say("The systems whose attack it cancels, or all: every strike and triggered mine."),
            ("attacks",),
        ),
    ),
    *for_actions(
        ("repair",),
        Row("amount", say("The damage mended."), 1, _FROM_1),
        Row("sacrifice", say("Whether a standard system must be given up for good."), False),
    ),
    *for_actions(
        ("ask-position",),
        *when_used(
            Row("answers", say("What the enemy must say."), "one-true-one-false"),
            list_row("kinds", say("What an answer may name."), ANSWER_KINDS),
        ),
    ),
    _ALLOW,
)

_CREW = (
    Row("hull", say("The damage that sinks a boat."), 4, _FROM_1),
    Row("start", say("Where a boat may start."), "any"),
    Row(
        "equipment", say("Which upgrade a crew carries: any, one of a list, a fixed one, or none.")
    ),
    Row("swap", say("May a crew change equipment on surfacing? By default, if it has a choice.")),
    Row("system", say("Changes an existing system.")),
    Row("surfacing", say("What surfacing costs.")),
    Row("engineer", say("The Engineer's sheet, or none to play without breakdowns.")),
    Row("victory", say("How to win: any one line does. It replaces an inherited one whole.")),
)

_GAME = (
    *_ABOUT,
    _NOTE,
    *_CREW,
    Row("define", say("A new system.")),
    Row("marker", say("A kind of marked cell.")),
    Row("track", say("A number for each boat, such as points or air.")),
    Row("event", say("A rule of your own: when this happens, do that.")),
    Row("deck", say("Cards that are drawn as time passes. Each is an event with 'when drawn'.")),
    Row("movement", say("What a boat may not cross, and when it may use a system.")),
    Row("speeds", say("The boxes of the scenario gauge.")),
    Row(
        "teams",
        say("The teams, {fewest} to {most}.", fewest=FEWEST_TEAMS, most=MOST_TEAMS),
        ("yellow", "blue"),
    ),
    list_row("allies", say("Teams that win together; a line for each alliance."), ()),
    Row("team", say("What differs for one team.")),
    Row("data", say("Values handed to frontends as lists of strings.")),
    list_row("example", say("A runnable example.")),
    _ALLOW,
)

_EVENT = (
    _TITLE,
    _NOTE,
    _ENABLED,
    Row("happens-to", say("Whether it runs for each boat, or once for the sea."), "boat"),
    list_row("when", say("What sets it off; any one line does.")),
    list_row(
        "if",
        say(
            "Stops here unless this holds. A number means at least so much, but for 'near' at most."
        ),
    ),
    list_row(
        "unless",
        say("Stops here if this holds. A number means at least so much, but for 'near' at most."),
    ),
    list_row("damage", say("The boat takes damage.")),
    list_row("repair", say("Mends damage, unless the boat has sunk.")),
    list_row("gain", say("Adds to a track, up to its max.")),
    list_row("lose", say("Takes from a track, down to 0.")),
    list_row("charge", say("Adds marks to a system's gauge, or empties it.")),
    list_row("break", say("Marks the first free symbol of that kind on the Engineer's sheet.")),
    list_row("clear", say("Erases all breakdowns.")),
    list_row("jump", say("Carries the boat to the marker's next cell in reading order.")),
    list_row("reveal", say("The crew announces where it is.")),
    list_row(
        "remove",
        say(
            "Takes the marker off the boat's cell; or off another marker's cells, off all its "
            "cells, or off those that were hit."
        ),
    ),
    list_row("place", say("Puts the marker on the boat's cell, or on another marker's cells.")),
    list_row("spread", say("The marker grows by one cell of water north, east, south and west.")),
    list_row("move", say("Each cell of the marker goes one step, if it can stay in the water.")),
    list_row("attacker", say("After a hit, this effect acts on the enemy whose step it was.")),
    _ALLOW,
)

_BOAT_FACTS = [f"'{fact.usage}'" for fact in rule("boat_fact").parts]
_GAME_FACTS = ["'TEAM report WORD'", "'TEAM reveals cell C3'"]
_GAME_FACTS += [f"'{fact.usage}'" for fact in rule("game_fact").parts]

_ROWS = {
    "scenario": (
        *_GAME,
        Row("rules", say("The rulesets, layered left to right."), (DEFAULT_RULESET,)),
        Row("extends", say("Starts from another scenario.")),
        Row("map", say("The sea: for both modes, or for the one named.")),
    ),
    "ruleset": (*_GAME, Row("extends", say("Starts from another ruleset."))),
    "map": (
        Row("size", say("Starts afresh with open water, columns by rows.")),
        Row("sector-size", say("The columns and rows of a sector."), (5, 5)),
        Row("grid", say("Starts afresh from a drawing, a line for each row.")),
        list_row("island", say("Adds islands; 'none' clears all.")),
        list_row("water", say("Removes islands.")),
        list_row("unmark", say("Removes markers.")),
        list_row("mark", say("Puts a marker on water.")),
        _ALLOW,
    ),
    "marker": (
        _TITLE,
        _NOTE,
        Row("glyph", say("The character that stands for it on a drawn map.")),
        Row("entry-damage", say("The damage to a boat that ends its move there."), 0, _FROM_0),
        Row(
            "push",
            say("Carries a boat that ends its move there one cell on, if that is a legal move."),
            "none",
        ),
        *when_used(
            list_row("hides-from", say("The detectors that cannot find a boat on it."), ()),
            Row("blocks", say("Whether boats may not start on it or enter it."), False),
        ),
        _ALLOW,
    ),
    "system": _SYSTEM,
    "track": (
        _TITLE,
        _NOTE,
        Row("max", say("The most that a boat can have on it."), 9, (1, limits.TRACK_BOXES)),
        Row("start", say("What each boat has at the start."), 0, (0, limits.TRACK_BOXES)),
        Row("secret", say("Whether a crew keeps its changes to itself."), False),
        *when_used(
            Row("shared", say("One number for each boat, for each side, or for all."), "no")
        ),
        _ALLOW,
    ),
    "event": _EVENT,
    "deck": (_TITLE, _NOTE, list_row("when", say("When a card is drawn.")), _ALLOW),
    "team": (
        _TITLE,
        Row("briefing", say("Orders that only this crew reads.")),
        list_row("note", say("A rule that only this crew reads.")),
        *_CREW,
        Row("track", say("Changes an existing track.")),
        _ALLOW,
    ),
    "surfacing": (
        Row("damage", say("The damage that a boat takes on surfacing."), 0, _FROM_0),
        list_row("safe", say("The markers where surfacing costs nothing."), ()),
        Row("free-turns", say("Turn-by-turn, the turns that each enemy gets."), 3, _FROM_0),
        *when_used(Row("reveals", say("What a crew that surfaces announces."), "sector")),
        _ALLOW,
    ),
    "movement": (
        list_row(
            "blocked-by",
            say("What a boat may not enter besides islands: its own route, its own mines."),
            ("route", "mines"),
        ),
        Row(
            "move-between-uses", say("Whether a move must come between two uses of systems."), True
        ),
        *when_used(
            Row("turn", say("Whether a use follows the move, or takes its place."), "move-then-use")
        ),
        _ALLOW,
    ),
    "speeds": (
        Row("fast", say("The boxes of a system with a fast gauge."), 4, _FROM_1),
        Row("slow", say("The boxes of a system with a slow gauge."), 6, _FROM_1),
        _ALLOW,
    ),
    "engineer": (
        Row("panel", say("The symbols of one direction, named W1, W2... in order.")),
        list_row("circuit", say("Symbols that erase themselves once all are marked."), ()),
        _ALLOW,
    ),
    "victory": (
        list_row("sink", say("Wins once all enemies, or those named, are sunk."), ()),
        list_row("reach", say("Wins on ending a move on the marker, or on surfacing there.")),
        list_row(
            "after",
            say("Ends the game by the clock: by rounds turn-by-turn, and by minutes in real time."),
        ),
        list_row("have", say("Wins on having at least so much on a track.")),
        list_row("lose-at", say("A mission is lost on having at least so much on a track.")),
        Row("secret", say("Whether enemies are not told these goals."), False),
        list_row("note", say("A goal that people judge.")),
        _ALLOW,
    ),
    "example": (
        Row("mode", say("The mode it is played in; by default the first.")),
        Row("map", say("Edits or replaces the scenario's map.")),
        list_row("given", say("Sets a fact about a boat: {facts}.", facts=listing(_BOAT_FACTS))),
        list_row("move", say("Moves one cell; what is left out is not marked.")),
        list_row("surface", say("Surfaces, and perhaps changes equipment.")),
        list_row("trigger", say("Sets off one of the team's own mines.")),
        list_row(
            "use",
            say(
                "Uses a system with a cell, 'sector 4', two answers such as 'column L sector 6', "
                "a dash such as 'north 3', or the system to hack or to give up."
            ),
        ),
        list_row(
            "after",
            say(
                "Lets time pass, counted from the start; 0 plays 'when start'. 'draw' names the "
                "cards that are drawn on the way."
            ),
        ),
        list_row("dice", say("The next rolls, in order.")),
        list_row(
            "expect",
            say("Tests any fact that 'given' can set, or {facts}.", facts=listing(_GAME_FACTS)),
        ),
        _ALLOW,
    ),
    "pack": (
        *_ABOUT,
        Row("version", say("The pack's own version.")),
        Row("license", say("The terms under which it is shared.")),
        list_row("order", say("These scenarios first, the rest by id.")),
        list_row("exclude", say("Files that are no part of it.")),
        list_row("require", say("What every scenario must have.")),
        list_row("ban", say("Systems that no team may be able to carry."), ()),
        Row("severity", say("Changes how grave a check is.")),
        list_row("allow", say("Silences these warnings and hints in the pack's own file."), ()),
    ),
}

BLOCKS = {block: table(block, *rows) for block, rows in _ROWS.items()}
_LIKE_TEAMS = {"wait": "wait_step", "dice": "dice_step"}  # Their start rules.
# What may follow the team that a step starts with.
STEP = combined(
    "choice",
    *(
        combined("sequence", *line.parts[0].parts[1:])
        for line in rule("example").parts
        if line.name == "step"
    ),
)
# What follows the system in a step that uses it, by its action.
USES = {use.rule.replace("_", "-"): use for use in rule("use").parts}
USES |= {action: Shape("sequence") for action in ACTIONS if traits(action).step_fields == ()}


def use_rule(action: str) -> tuple[str, Shape]:
    """The start rule for a step that uses a system with this action, and its shape."""
    return f"{USES[action].rule or 'bare'}_step", combined("sequence", STEP, USES[action])


def start_rule(block: str, parameter: Row) -> str:
    """The rule that Lark parses a statement by: its block's, but for those named like a team."""
    return _LIKE_TEAMS.get(parameter.kind, block)


def parameter_of(block: str, statement: Statement) -> Row | None:
    """The row for a statement's keyword, but None for a step by a team called `after` or `dice`."""
    parameter = BLOCKS.get(block, {}).get(statement.keyword.word)
    is_step = bool(statement.values) and statement.values[0].word in STEP.words
    return None if parameter and parameter.kind in _LIKE_TEAMS and is_step else parameter
