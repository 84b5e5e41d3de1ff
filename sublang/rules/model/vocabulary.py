"""The fixed words and figures of the language and the game."""

from functools import cache
from typing import Literal, NamedTuple, assert_never, get_args

# Whatever depends on the action asks for its traits, or is a `match` that ends in `assert_never`,
# so that mypy lists all that a new one needs.
Action = Literal[
    "strike", "lay", "ask-sector", "ask-position", "dash", "hack", "counter", "repair", "event"
]
ACTIONS: tuple[Action, ...] = get_args(Action)

# What its card shows. "boat" suits any action.
Drawing = Literal["blast", "reach", "sector", "clues", "gauge", "shield", "mending", "boat"]


Family = Literal[
    "attack",  # It goes off at once, so it can be countered, or aimed at an island.
    "mine",
    "detector",
    "dash",  # It counts as a move, with a gauge and a symbol to mark.
    "scripted",  # It does nothing but set off events.
]


class Traits(NamedTuple):
    family: Family | None
    step_fields: tuple[str, ...] | None  # What a use names, in the JSON; None if it is no step.
    drawing: Drawing
    secret: tuple[str, ...] = ()  # Those of its fields that the other crews do not hear.


@cache
def traits(action: Action) -> Traits:
    cell, course = ("cell", "x", "y"), ("direction", "distance", "charged_system", "symbol")
    match action:
        case "strike":
            return Traits("attack", cell, "blast")
        case "lay":
            return Traits("mine", cell, "blast", secret=cell)
        case "ask-sector":
            return Traits("detector", ("enemy", "sector"), "sector")
        case "ask-position":
            return Traits("detector", ("enemy", "answers"), "clues")
        case "dash":
            return Traits("dash", course, "reach", secret=course)
        case "hack":
            return Traits(None, ("enemy", "target"), "gauge")
        case "counter":
            return Traits(None, None, "shield")
        case "repair":
            return Traits(None, ("target",), "mending")
        case "event":
            return Traits("scripted", (), "boat")
        case _:
            assert_never(action)


def _of(*families: Family) -> tuple[Action, ...]:
    return tuple(action for action in ACTIONS if traits(action).family in families)


ATTACKS, MINES, WEAPONS = _of("attack"), _of("mine"), _of("attack", "mine")
DETECTORS, DASHES, SCRIPTED = _of("detector"), _of("dash"), _of("scripted")
ANSWERED = tuple(action for action in ACTIONS if "answers" in (traits(action).step_fields or ()))
MOVING = ("move", *DASHES)  # The kinds of step that enter a cell.

REAL_TIME, TURN_BY_TURN = MODES = ("real-time", "turn-by-turn")
PRINTED_SIDES = {REAL_TIME: 15, TURN_BY_TURN: 10}
PRINTED_GAUGE = 6  # The largest on the First Mate's sheet.
SHEETS = ("briefing", "captain", "radio", "mate", "engineer", "equipment")
FILE_KINDS = ("scenario", "ruleset", "pack")
BRUSHES = ("island", "water", "mark", "unmark")  # The lines of a map that list cells.
TEXTS = ("title", "briefing", "note")  # The statements that can be translated.
SUFFIX = ".sonar"
PACK_FILE = f"pack{SUFFIX}"
DEFAULT_RULESET = "upgrade-one"
COLOURS = ("red", "green", "yellow")
SYMBOL_KINDS = (*COLOURS, "radiation")
PANEL_ORDER = ("west", "north", "south", "east")
POLICIES = ("any", "choice", "imposed", "none")
SPEEDS = ("fast", "slow")
OUTCOMES = ("win", "draw", "least-damage", "most", "lose")
RANKED_OUTCOMES = ("win", "most", "least-damage", "draw", "lose")  # Among lines due at once.
RANGED_AIMS = ("path", "distance", "line")
AIMS = (*RANGED_AIMS, "around", "anywhere", "sector", "marker")
SPLASH_PARAMETERS = ("splash", "radius", "splash-on-mine")  # A cross has no use for them.
FEWEST_TEAMS, MOST_TEAMS = 1, 8
DIE_SIDES = 6
SEA = ""  # Stands for the team where the sea acts or speaks. No team has this name.

_DEVICES = ("con", "prn", "aux", "nul", *(f"{p}{n}" for p in ("com", "lpt") for n in range(10)))
_EXAMPLE_WORDS = ("given", "expect", "mode", "map", "allow", "blast", "winner", "refused", "draw")
RESERVED = {
    "id": ("pack", *_DEVICES),
    "team": (*_EXAMPLE_WORDS, "all", "none", *MODES),
    "system": ("none", "attacks", "optional", "scenario", *MODES),
    "marker": ("none", "any", *MODES),
    "track": ("none", *MODES),
    "event": MODES,
    "deck": MODES,
}
