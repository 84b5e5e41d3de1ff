"""The one table of statements and parameters.

It feeds validation, suggestions, completion, hover, the schema and the reference.
"""

from sublang import limits
from sublang.language.parameter import (
    Parameter,
    block_row,
    choice_row,
    fact_row,
    flag_row,
    for_actions,
    names_row,
    number_row,
    plain_row,
    step_row,
    table,
    text_row,
)
from sublang.model.examples import BOAT_FACTS, GAME_FACTS, MARKS
from sublang.model.geometry import DIRECTIONS
from sublang.model.vocabulary import (
    ACTIONS,
    AIMS,
    COLOURS,
    DEFAULT_RULESET,
    FEWEST_TEAMS,
    LEVELS,
    MINE_EFFECTS,
    MODES,
    MOST_TEAMS,
    OUTCOMES,
    POLICIES,
    SPEEDS,
    SYMBOL_KINDS,
    WEAPONS,
)

_TITLE = text_row("title", "The name shown to players.")
_NOTE = text_row("note", "A rule that people, not programs, enforce.", repeats=True)
_ALLOW = names_row("allow", "check", "Silences these warnings and hints in this block or file.")
_ALLOW = _ALLOW._replace(qualifier=None)
_ABOUT = (
    _TITLE,
    text_row("briefing", "The story and the goal, read out before the game."),
    plain_row(
        "language", "language", "TAG", "The language of this file's unqualified text."
    )._replace(default="en"),
    plain_row("author", "texts", '"NAME"', "Who made it.", repeats=True),
)

_SYSTEM = table(
    _TITLE,
    _NOTE._replace(help="What it does, in words for the players."),
    names_row("alias", "name", "Other names that it answers to.")._replace(qualifier=None),
    choice_row(
        "role",
        "Standard is always aboard with its own gauge. An upgrade is picked or imposed. "
        "The scenario's own system rules out upgrades. The last two share the scenario gauge.",
        ("standard", "upgrade", "scenario"),
        "upgrade",
    ),
    flag_row("enabled", "Whether it is in the game at all.", True),
    choice_row("action", "What using it does.", ACTIONS, None),
    number_row("gauge", "The boxes to fill before a use.", 1, None, *SPEEDS),
    choice_row(
        "blocked-by", "The colour of breakdown that stops it.", (*COLOURS, "none"), "yellow"
    ),
    number_row("uses", "How many times a game it can be used.", 1, "any", "any"),
    *for_actions(
        WEAPONS,
        Parameter(
            "aim",
            "aim",
            "path|distance|line|around|anywhere|marker MARKER",
            "The cells it can be aimed at: by steps through water, by steps ignoring islands, "
            "in a straight line up to an island, the 8 neighbours, any cell, or each cell of a "
            "marker once.",
            AIMS,
            refers_to="marker",
        ),
    ),
    *for_actions(
        (*WEAPONS, "dash"),
        number_row("min-range", "The fewest cells it travels; a dash starts from 0.", 0, 1),
        number_row("range", "The most cells it travels.", 1, 4, "any"),
    ),
    *for_actions(
        WEAPONS,
        choice_row(
            "blast",
            "An area hits its cell directly and the radius indirectly. "
            "A cross hits its row and column directly, up to islands.",
            ("area", "cross"),
            "area",
        ),
        number_row("damage", "The damage of a direct hit.", 0, None),
        number_row("splash", "The damage of an indirect hit.", 0, 0),
        number_row(
            "radius", "How far indirect hits reach, diagonals included.", 0, 1, most=limits.RADIUS
        ),
        choice_row("on-mine", "What a direct hit does to a mine.", MINE_EFFECTS, "ignore"),
        choice_row(
            "splash-on-mine", "What an indirect hit does to a mine.", MINE_EFFECTS, "ignore"
        ),
    ),
    *for_actions(
        ("lay",),
        choice_row(
            "trigger-blocked-by",
            "The colour of breakdown that stops its owner from triggering it.",
            (*COLOURS, "none"),
            "none",
        ),
        plain_row(
            "glyph",
            "letter",
            '"LETTER"',
            "Its letter on the Captain's map; by default its initial.",
        ),
        flag_row(
            "erased-on-swap", "Whether those laid are erased when equipment is swapped.", False
        ),
    ),
    *for_actions(
        ("hack",),
        names_row(
            "targets",
            "system",
            "The enemy systems whose gauge it can empty; by default every standard weapon and "
            "detector.",
            None,
        ),
        choice_row(
            "repeat",
            "Whether one system can be hacked again.",
            ("yes", "once-per-hacker", "once-per-victim"),
            "yes",
        ),
    ),
    *for_actions(
        ("counter",),
        names_row(
            "stops",
            "system",
            "The systems whose attack it cancels; 'attacks' is every strike and triggered mine.",
            ("attacks",),
        )._replace(usage="SYSTEM...|attacks"),
    ),
    *for_actions(
        ("repair",),
        number_row("amount", "The damage mended.", 1, 1),
        flag_row("sacrifice", "Whether a standard system must be given up for good.", False),
    ),
    _ALLOW,
)

_CREW = (
    number_row("hull", "The damage that sinks a boat.", 1, 4),
    Parameter(
        "start",
        "name",
        "MARKER|any",
        "Where a boat may start.",
        ("any",),
        default="any",
        refers_to="marker",
    ),
    Parameter(
        "equipment",
        "equipment",
        "any [optional]|choice SYSTEM... [optional]|imposed SYSTEM|none",
        "Which upgrade a crew carries: any, one of a list, a fixed one, or none.",
        POLICIES,
        refers_to="system",
    ),
    flag_row(
        "swap", "May a crew change equipment on surfacing? By default, if it has a choice.", None
    ),
    block_row("system", "Changes an existing system.", "SYSTEM { }")._replace(refers_to="system"),
    block_row("surfacing", "What surfacing costs."),
    block_row("engineer", "The Engineer's sheet, or none to play without breakdowns.", "{ }|none"),
    block_row("victory", "How to win: any one line does. It replaces an inherited one whole."),
)

_SCENARIO = table(
    *_ABOUT,
    _NOTE,
    plain_row(
        "rules", "sources", 'RULESET|"FILE"...', "The rulesets, layered left to right."
    )._replace(refers_to="ruleset", default=(DEFAULT_RULESET,)),
    plain_row("extends", "sources", '"FILE"', "Starts from another scenario."),
    block_row("map", "The sea: for both modes, or for the one named.", "{ }|none"),
    *_CREW,
    block_row("define", "A new system.", "NAME [like SYSTEM] { }")._replace(
        opens="system", qualifier=None, refers_to="system"
    ),
    block_row("marker", "A kind of marked cell.", "NAME { }")._replace(qualifier=None),
    block_row("movement", "What a boat may not cross, and when it may use a system."),
    block_row("speeds", "The boxes of the scenario gauge."),
    plain_row("teams", "names", "NAME...", f"The teams, {FEWEST_TEAMS} to {MOST_TEAMS}.")._replace(
        default=("yellow", "blue")
    ),
    names_row("allies", "team", "Teams that win together; a line for each alliance.")._replace(
        kind="group"
    ),
    block_row("team", "What differs for one team.", "TEAM { }")._replace(refers_to="team"),
    block_row(
        "data", "Values handed to frontends as lists of strings.", "{ KEY VALUE... }"
    )._replace(qualifier=None),
    block_row("example", "A runnable example.", '"TEXT" { }')._replace(
        qualifier=None, repeats=True
    ),
    _ALLOW,
)

BLOCKS: dict[str, dict[str, Parameter]] = {
    "scenario": _SCENARIO,
    "ruleset": {name: row for name, row in _SCENARIO.items() if name not in ("map", "rules")}
    | table(
        plain_row("extends", "sources", 'RULESET|"FILE"', "Starts from another ruleset.")._replace(
            refers_to="ruleset"
        )
    ),
    "map": table(
        plain_row("size", "size", "15x15", "Starts afresh with open water, columns by rows."),
        plain_row("sector-size", "size", "5x5", "The columns and rows of a sector.")._replace(
            default=(5, 5)
        ),
        plain_row("grid", "grid", "{ }", "Starts afresh from a drawing, a line for each row."),
        plain_row("island", "cells", "CELLS...", "Adds islands; 'none' clears all.", repeats=True),
        plain_row("water", "cells", "CELLS...", "Removes islands.", repeats=True),
        plain_row(
            "unmark", "marks", "[MARKER] [CELLS...]", "Removes markers.", repeats=True
        )._replace(refers_to="marker"),
        plain_row(
            "mark", "marks", "MARKER CELLS...", "Puts a marker on water.", repeats=True
        )._replace(refers_to="marker"),
        _ALLOW,
    ),
    "marker": table(
        _TITLE,
        _NOTE,
        plain_row("glyph", "glyph", '"GLYPH"', "The character that draws it in a grid."),
        number_row("entry-damage", "The damage to a boat that ends its move there.", 0, 0),
        choice_row(
            "push",
            "Carries a boat that ends its move there one cell on, if that is a legal move.",
            (*DIRECTIONS, "none"),
            "none",
        ),
        _ALLOW,
    ),
    "system": _SYSTEM,
    "team": table(_TITLE, *_CREW, _ALLOW),
    "surfacing": table(
        number_row("damage", "The damage that a boat takes on surfacing.", 0, 0),
        names_row("safe", "marker", "The markers where surfacing costs nothing."),
        number_row("free-turns", "Turn-by-turn, the turns that each enemy gets.", 0, 3),
        _ALLOW,
    ),
    "movement": table(
        Parameter(
            "blocked-by",
            "names",
            "route mines|none",
            "What a boat may not enter besides islands: its own route, its own mines.",
            ("route", "mines"),
            default=("route", "mines"),
            repeats=True,
        ),
        flag_row(
            "move-between-uses", "Whether a move must come between two uses of systems.", True
        ),
        _ALLOW,
    ),
    "speeds": table(
        number_row("fast", "The boxes of a system with 'gauge fast'.", 1, 4),
        number_row("slow", "The boxes of a system with 'gauge slow'.", 1, 6),
        _ALLOW,
    ),
    "engineer": table(
        Parameter(
            "panel",
            "panel",
            "DIRECTION red|green|yellow|radiation...",
            "The symbols of one direction, named W1, W2... in order.",
            (*DIRECTIONS, *SYMBOL_KINDS),
        ),
        Parameter(
            "circuit",
            "group",
            "SYMBOL...",
            "Symbols that erase themselves once all are marked.",
            default=(),
            repeats=True,
        ),
        _ALLOW,
    ),
    "victory": table(
        names_row("sink", "team", "Wins once all enemies, or those named, are sunk.")._replace(
            kind="sink", usage="all|TEAM...", choices=("all",)
        ),
        Parameter(
            "reach",
            "reach",
            "MARKER [surfaced]",
            "Wins on ending a move on the marker, or on surfacing there.",
            ("surfaced",),
            repeats=True,
            refers_to="marker",
        ),
        Parameter(
            "after",
            "after",
            "N turns|minutes win|draw|least-damage",
            "Ends the game by the clock: turns a team in turn-by-turn, minutes in real time.",
            ("turns", "minutes", *OUTCOMES),
            repeats=True,
        ),
        _ALLOW,
    ),
    "example": table(
        choice_row("mode", "The mode it is played in; by default the first.", MODES, None)._replace(
            qualifier=None
        ),
        block_row("map", "Edits or replaces the scenario's map.")._replace(qualifier=None),
        fact_row("given", "TEAM FACT", "Sets a fact about a boat: ", BOAT_FACTS),
        step_row("move", f"DIRECTION {MARKS}", "Moves one cell; what is left out is not marked."),
        step_row("surface", "[swap SYSTEM|none]", "Surfaces, and perhaps changes equipment."),
        step_row("trigger", "CELL [countered-by TEAM]", "Sets off one of the team's own mines."),
        step_row(
            "use",
            "SYSTEM ... [on TEAM] [countered-by TEAM]",
            "Uses a system with a cell, 'sector 4', two answers such as 'column L sector 6', "
            "a dash such as 'north 3', or the system to hack or to give up.",
        ),
        fact_row(
            "expect",
            f"TEAM FACT|{'|'.join(GAME_FACTS)} ...",
            "Tests any fact that 'given' can set, or ",
            {"TEAM report": "WORD", **GAME_FACTS},
        ),
        _ALLOW,
    ),
    "pack": table(
        *_ABOUT,
        plain_row("version", "label", '"TEXT"', "The pack's own version."),
        plain_row("license", "label", '"TEXT"', "The terms under which it is shared."),
        plain_row(
            "order", "names", "ID...", "These scenarios first, the rest by id.", repeats=True
        ),
        plain_row(
            "exclude", "texts", '"PATTERN"...', "Files that are no part of it.", repeats=True
        ),
        plain_row(
            "require",
            "require",
            "modes MODE...|languages TAG...|stealth [MODE] LEAST MOST",
            "What every scenario must have.",
            repeats=True,
        )._replace(choices=("modes", "languages", "stealth")),
        names_row("ban", "system", "Systems that no team may be able to carry.")._replace(
            qualifier=None
        ),
        plain_row(
            "severity", "severity", "CHECK " + "|".join(LEVELS), "Changes how grave a check is."
        )._replace(choices=LEVELS, refers_to="check"),
        _ALLOW._replace(help="Silences these warnings and hints in the pack's own file."),
    ),
}
