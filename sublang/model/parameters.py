"""The one table of statements and parameters.

It feeds validation, suggestions, completion, hover, the schema and the reference.
"""

from typing import Literal, NamedTuple

from sublang import limits
from sublang.model.examples import BOAT_FACTS, GAME_FACTS, MARKS
from sublang.model.geometry import DIRECTIONS
from sublang.phrases import listing

REAL_TIME, TURN_BY_TURN = MODES = ("real-time", "turn-by-turn")
PRINTED_SIDES = {REAL_TIME: 15, TURN_BY_TURN: 10}
PRINTED_GAUGE = 6  # The largest on the First Mate's sheet.
FILE_KINDS = ("scenario", "ruleset", "pack")
PACK_FILE = "pack.sonar"
DEFAULT_RULESET = "upgrade-one"
COLOURS = ("red", "green", "yellow")
SYMBOL_KINDS = (*COLOURS, "radiation")
PANEL_ORDER = ("west", "north", "south", "east")
POLICIES = ("any", "choice", "imposed", "none")
SPEEDS = ("fast", "slow")
OUTCOMES = ("win", "draw", "least-damage")
LEVELS = ("off", "hint", "warning", "error")
WEAPONS = ("strike", "lay")
DETECTORS = ("ask-sector", "ask-position")
ACTIONS = (*WEAPONS, *DETECTORS, "dash", "hack", "counter", "repair")
RANGED_AIMS = ("path", "distance", "line")
AIMS = (*RANGED_AIMS, "around", "anywhere", "marker")
MINE_EFFECTS = ("ignore", "destroy", "detonate")
SPLASH_PARAMETERS = ("splash", "radius", "splash-on-mine")  # A cross has no use for them.
FEWEST_TEAMS, MOST_TEAMS = 2, 8

_DEVICES = ("con", "prn", "aux", "nul", *(f"{p}{n}" for p in ("com", "lpt") for n in range(10)))
_EXAMPLE_WORDS = ("given", "expect", "mode", "map", "allow", "blast", "winner", "refused", "draw")
RESERVED = {
    "id": ("pack", *_DEVICES),
    "team": (*_EXAMPLE_WORDS, "all", "none", *MODES),
    "system": ("none", "attacks", "optional", "scenario", *MODES),
    "marker": ("none", "any", *MODES),
}


class Parameter(NamedTuple):
    """A statement of some block.

    `kind` names the reader of its values. A `choice` is one of `choices`, or a number where it
    has `bounds`. `default` is the value as read, for when no layer sets one.
    """

    name: str
    kind: str
    usage: str
    help: str
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] | None = None
    default: object = None
    qualifier: Literal["mode", "language"] | None = "mode"
    repeats: bool = False
    refers_to: str | None = None  # The kind of name among its values: system, marker, team...
    opens: str | None = None  # The block that follows, as a key of BLOCKS.
    actions: tuple[str, ...] = ACTIONS

    @property
    def field(self) -> str:
        """Its name in the model and in the JSON."""
        return self.name.replace("-", "_")

    @property
    def synopsis(self) -> str:
        return f"{'TEAM ' * (self.kind == 'step')}{self.name} {self.usage}"


def _number(
    name: str, help: str, least: int, default: object, *words: str, most: int = limits.NUMBER
) -> Parameter:
    return Parameter(name, "choice", "|".join(("N", *words)), help, words, (least, most), default)


def _choice(name: str, help: str, choices: tuple[str, ...], default: str | None) -> Parameter:
    return Parameter(name, "choice", "|".join(choices), help, choices, default=default)


def _flag(name: str, help: str, default: bool | None) -> Parameter:
    return Parameter(name, "flag", "yes|no", help, ("yes", "no"), default=default)


def _text(name: str, help: str, *, repeats: bool = False) -> Parameter:
    return Parameter(name, "text", '"TEXT"', help, qualifier="language", repeats=repeats)


def _names(name: str, kind: str, help: str, default: tuple[str, ...] | None = ()) -> Parameter:
    usage = f"{kind.upper()}..."
    return Parameter(name, "names", usage, help, default=default, repeats=True, refers_to=kind)


def _plain(name: str, kind: str, usage: str, help: str, *, repeats: bool = False) -> Parameter:
    return Parameter(name, kind, usage, help, qualifier=None, repeats=repeats)


def _block(name: str, help: str, usage: str = "{ }") -> Parameter:
    return Parameter(name, "block", usage, help, opens=name)


def _step(name: str, usage: str, help: str) -> Parameter:
    """A line of an example that starts with a team; `name` is its second word."""
    return _plain(name, "step", usage, help, repeats=True)


def _fact(name: str, usage: str, help: str, words: dict[str, str]) -> Parameter:
    help += listing(f"'{word} {values}'" for word, values in words.items()) + "."
    return _plain(name, "fact", usage, help, repeats=True)


def _for(actions: tuple[str, ...], *parameters: Parameter) -> list[Parameter]:
    return [parameter._replace(actions=actions) for parameter in parameters]


def _table(*parameters: Parameter) -> dict[str, Parameter]:
    return {parameter.name: parameter for parameter in parameters}


_TITLE = _text("title", "The name shown to players.")
_NOTE = _text("note", "A rule that people, not programs, enforce.", repeats=True)
_ALLOW = _names("allow", "check", "Silences these warnings and hints in this block or file.")
_ALLOW = _ALLOW._replace(qualifier=None)
_ABOUT = (
    _TITLE,
    _text("briefing", "The story and the goal, read out before the game."),
    _plain("language", "language", "TAG", "The language of this file's unqualified text.")._replace(
        default="en"
    ),
    _plain("author", "texts", '"NAME"', "Who made it.", repeats=True),
)

_SYSTEM = _table(
    _TITLE,
    _NOTE._replace(help="What it does, in words for the players."),
    _names("alias", "name", "Other names that it answers to.")._replace(qualifier=None),
    _choice(
        "role",
        "Standard is always aboard with its own gauge. An upgrade is picked or imposed. "
        "The scenario's own system rules out upgrades. The last two share the scenario gauge.",
        ("standard", "upgrade", "scenario"),
        "upgrade",
    ),
    _flag("enabled", "Whether it is in the game at all.", True),
    _choice("action", "What using it does.", ACTIONS, None),
    _number("gauge", "The boxes to fill before a use.", 1, None, *SPEEDS),
    _choice("blocked-by", "The colour of breakdown that stops it.", (*COLOURS, "none"), "yellow"),
    _number("uses", "How many times a game it can be used.", 1, "any", "any"),
    *_for(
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
    *_for(
        (*WEAPONS, "dash"),
        _number("min-range", "The fewest cells it travels; a dash starts from 0.", 0, 1),
        _number("range", "The most cells it travels.", 1, 4, "any"),
    ),
    *_for(
        WEAPONS,
        _choice(
            "blast",
            "An area hits its cell directly and the radius indirectly. "
            "A cross hits its row and column directly, up to islands.",
            ("area", "cross"),
            "area",
        ),
        _number("damage", "The damage of a direct hit.", 0, None),
        _number("splash", "The damage of an indirect hit.", 0, 0),
        _number(
            "radius", "How far indirect hits reach, diagonals included.", 0, 1, most=limits.RADIUS
        ),
        _choice("on-mine", "What a direct hit does to a mine.", MINE_EFFECTS, "ignore"),
        _choice("splash-on-mine", "What an indirect hit does to a mine.", MINE_EFFECTS, "ignore"),
    ),
    *_for(
        ("lay",),
        _choice(
            "trigger-blocked-by",
            "The colour of breakdown that stops its owner from triggering it.",
            (*COLOURS, "none"),
            "none",
        ),
        _plain(
            "glyph",
            "letter",
            '"LETTER"',
            "Its letter on the Captain's map; by default its initial.",
        ),
        _flag("erased-on-swap", "Whether those laid are erased when equipment is swapped.", False),
    ),
    *_for(
        ("hack",),
        _names(
            "targets",
            "system",
            "The enemy systems whose gauge it can empty; by default every standard weapon and "
            "detector.",
            None,
        ),
        _choice(
            "repeat",
            "Whether one system can be hacked again.",
            ("yes", "once-per-hacker", "once-per-victim"),
            "yes",
        ),
    ),
    *_for(
        ("counter",),
        _names(
            "stops",
            "system",
            "The systems whose attack it cancels; 'attacks' is every strike and triggered mine.",
            ("attacks",),
        )._replace(usage="SYSTEM...|attacks"),
    ),
    *_for(
        ("repair",),
        _number("amount", "The damage mended.", 1, 1),
        _flag("sacrifice", "Whether a standard system must be given up for good.", False),
    ),
    _ALLOW,
)

_CREW = (
    _number("hull", "The damage that sinks a boat.", 1, 4),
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
    _flag(
        "swap", "May a crew change equipment on surfacing? By default, if it has a choice.", None
    ),
    _block("system", "Changes an existing system.", "SYSTEM { }")._replace(refers_to="system"),
    _block("surfacing", "What surfacing costs."),
    _block("engineer", "The Engineer's sheet, or none to play without breakdowns.", "{ }|none"),
    _block("victory", "How to win: any one line does. It replaces an inherited one whole."),
)

_SCENARIO = _table(
    *_ABOUT,
    _NOTE,
    _plain(
        "rules", "sources", 'RULESET|"FILE"...', "The rulesets, layered left to right."
    )._replace(refers_to="ruleset", default=(DEFAULT_RULESET,)),
    _plain("extends", "sources", '"FILE"', "Starts from another scenario."),
    _block("map", "The sea: for both modes, or for the one named.", "{ }|none"),
    *_CREW,
    _block("define", "A new system.", "NAME [like SYSTEM] { }")._replace(
        opens="system", qualifier=None, refers_to="system"
    ),
    _block("marker", "A kind of marked cell.", "NAME { }")._replace(qualifier=None),
    _block("movement", "What a boat may not cross, and when it may use a system."),
    _block("speeds", "The boxes of the scenario gauge."),
    _plain("teams", "names", "NAME...", f"The teams, {FEWEST_TEAMS} to {MOST_TEAMS}.")._replace(
        default=("yellow", "blue")
    ),
    _names("allies", "team", "Teams that win together; a line for each alliance.")._replace(
        kind="group"
    ),
    _block("team", "What differs for one team.", "TEAM { }")._replace(refers_to="team"),
    _block("data", "Values handed to frontends as lists of strings.", "{ KEY VALUE... }")._replace(
        qualifier=None
    ),
    _block("example", "A runnable example.", '"TEXT" { }')._replace(qualifier=None, repeats=True),
    _ALLOW,
)

BLOCKS: dict[str, dict[str, Parameter]] = {
    "scenario": _SCENARIO,
    "ruleset": {name: row for name, row in _SCENARIO.items() if name not in ("map", "rules")}
    | _table(
        _plain("extends", "sources", 'RULESET|"FILE"', "Starts from another ruleset.")._replace(
            refers_to="ruleset"
        )
    ),
    "map": _table(
        _plain("size", "size", "15x15", "Starts afresh with open water, columns by rows."),
        _plain("sector-size", "size", "5x5", "The columns and rows of a sector.")._replace(
            default=(5, 5)
        ),
        _plain("grid", "grid", "{ }", "Starts afresh from a drawing, a line for each row."),
        _plain("island", "cells", "CELLS...", "Adds islands; 'none' clears all.", repeats=True),
        _plain("water", "cells", "CELLS...", "Removes islands.", repeats=True),
        _plain("unmark", "marks", "[MARKER] [CELLS...]", "Removes markers.", repeats=True)._replace(
            refers_to="marker"
        ),
        _plain(
            "mark", "marks", "MARKER CELLS...", "Puts a marker on water.", repeats=True
        )._replace(refers_to="marker"),
        _ALLOW,
    ),
    "marker": _table(
        _TITLE,
        _NOTE,
        _plain("glyph", "glyph", '"GLYPH"', "The character that draws it in a grid."),
        _number("entry-damage", "The damage to a boat that ends its move there.", 0, 0),
        _choice(
            "push",
            "Carries a boat that ends its move there one cell on, if that is a legal move.",
            (*DIRECTIONS, "none"),
            "none",
        ),
        _ALLOW,
    ),
    "system": _SYSTEM,
    "team": _table(_TITLE, *_CREW, _ALLOW),
    "surfacing": _table(
        _number("damage", "The damage that a boat takes on surfacing.", 0, 0),
        _names("safe", "marker", "The markers where surfacing costs nothing."),
        _number("free-turns", "Turn-by-turn, the turns that each enemy gets.", 0, 3),
        _ALLOW,
    ),
    "movement": _table(
        Parameter(
            "blocked-by",
            "names",
            "route mines|none",
            "What a boat may not enter besides islands: its own route, its own mines.",
            ("route", "mines"),
            default=("route", "mines"),
            repeats=True,
        ),
        _flag("move-between-uses", "Whether a move must come between two uses of systems.", True),
        _ALLOW,
    ),
    "speeds": _table(
        _number("fast", "The boxes of a system with 'gauge fast'.", 1, 4),
        _number("slow", "The boxes of a system with 'gauge slow'.", 1, 6),
        _ALLOW,
    ),
    "engineer": _table(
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
    "victory": _table(
        _names("sink", "team", "Wins once all enemies, or those named, are sunk.")._replace(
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
    "example": _table(
        _choice("mode", "The mode it is played in; by default the first.", MODES, None)._replace(
            qualifier=None
        ),
        _block("map", "Edits or replaces the scenario's map.")._replace(qualifier=None),
        _fact("given", "TEAM FACT", "Sets a fact about a boat: ", BOAT_FACTS),
        _step("move", f"DIRECTION {MARKS}", "Moves one cell; what is left out is not marked."),
        _step("surface", "[swap SYSTEM|none]", "Surfaces, and perhaps changes equipment."),
        _step("trigger", "CELL [countered-by TEAM]", "Sets off one of the team's own mines."),
        _step(
            "use",
            "SYSTEM ... [on TEAM] [countered-by TEAM]",
            "Uses a system with a cell, 'sector 4', two answers such as 'column L sector 6', "
            "a dash such as 'north 3', or the system to hack or to give up.",
        ),
        _fact(
            "expect",
            f"TEAM FACT|{'|'.join(GAME_FACTS)} ...",
            "Tests any fact that 'given' can set, or ",
            {"TEAM report": "WORD", **GAME_FACTS},
        ),
        _ALLOW,
    ),
    "pack": _table(
        *_ABOUT,
        _plain("version", "label", '"TEXT"', "The pack's own version."),
        _plain("license", "label", '"TEXT"', "The terms under which it is shared."),
        _plain("order", "names", "ID...", "These scenarios first, the rest by id.", repeats=True),
        _plain("exclude", "texts", '"PATTERN"...', "Files that are no part of it.", repeats=True),
        _plain(
            "require",
            "require",
            "modes MODE...|languages TAG...|stealth [MODE] LEAST MOST",
            "What every scenario must have.",
            repeats=True,
        )._replace(choices=("modes", "languages", "stealth")),
        _names("ban", "system", "Systems that no team may be able to carry.")._replace(
            qualifier=None
        ),
        _plain(
            "severity", "severity", "CHECK " + "|".join(LEVELS), "Changes how grave a check is."
        )._replace(choices=LEVELS, refers_to="check"),
        _ALLOW._replace(help="Silences these warnings and hints in the pack's own file."),
    ),
}


def applies(parameter: Parameter, action: str | None, aim: str | None) -> bool:
    """Whether a system with this action and aim has any use for one of its parameters."""
    if action not in parameter.actions:
        return False
    return parameter.name not in ("range", "min-range") or action == "dash" or aim in RANGED_AIMS
