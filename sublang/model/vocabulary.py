"""The fixed words and figures of the language and the game."""

from typing import Literal, NamedTuple, assert_never, get_args

# Whatever depends on the action is a `match` that ends in `assert_never`, so that mypy lists
# all that a new one needs.
Action = Literal[
    "strike", "lay", "ask-sector", "ask-position", "dash", "hack", "counter", "repair", "event"
]
ACTIONS: tuple[Action, ...] = get_args(Action)

# What its card shows. "boat" suits any action.
Drawing = Literal["blast", "reach", "sector", "clues", "gauge", "shield", "mending", "boat"]


class Traits(NamedTuple):
    family: Literal["weapon", "detector"] | None
    step_fields: tuple[str, ...] | None  # What a use names, in the JSON; None if it is no step.
    drawing: Drawing
    is_attack: bool = False  # It goes off at once, so it can be countered, or aimed at an island.


def traits(action: Action) -> Traits:
    match action:
        case "strike" | "lay":
            return Traits("weapon", ("cell", "x", "y"), "blast", is_attack=action == "strike")
        case "ask-sector":
            return Traits("detector", ("enemy", "sector"), "sector")
        case "ask-position":
            return Traits("detector", ("enemy", "answers"), "clues")
        case "dash":
            return Traits(None, ("direction", "distance", "charged_system", "symbol"), "reach")
        case "hack":
            return Traits(None, ("enemy", "target"), "gauge")
        case "counter":
            return Traits(None, None, "shield")
        case "repair":
            return Traits(None, ("target",), "mending")
        case "event":
            return Traits(None, (), "boat")
        case _:
            assert_never(action)


REAL_TIME, TURN_BY_TURN = MODES = ("real-time", "turn-by-turn")
PRINTED_SIDES = {REAL_TIME: 15, TURN_BY_TURN: 10}
PRINTED_GAUGE = 6  # The largest on the First Mate's sheet.
SHEETS = ("briefing", "captain", "radio", "mate", "engineer", "equipment")
FILE_KINDS = ("scenario", "ruleset", "pack")
SUFFIX = ".sonar"
PACK_FILE = f"pack{SUFFIX}"
DEFAULT_RULESET = "upgrade-one"
COLOURS = ("red", "green", "yellow")
SYMBOL_KINDS = (*COLOURS, "radiation")
PANEL_ORDER = ("west", "north", "south", "east")
POLICIES = ("any", "choice", "imposed", "none")
SPEEDS = ("fast", "slow")
OUTCOMES = ("win", "draw", "least-damage", "most")
RANKED_OUTCOMES = ("win", "most", "least-damage", "draw")  # Among lines that fall due at once.
WEAPONS = tuple(action for action in ACTIONS if traits(action).family == "weapon")
ATTACKS = tuple(action for action in ACTIONS if traits(action).is_attack)
MINES = tuple(action for action in WEAPONS if action not in ATTACKS)
DETECTORS = tuple(action for action in ACTIONS if traits(action).family == "detector")
RANGED_AIMS = ("path", "distance", "line")
AIMS = (*RANGED_AIMS, "around", "anywhere", "sector", "marker")
SPLASH_PARAMETERS = ("splash", "radius", "splash-on-mine")  # A cross has no use for them.
FEWEST_TEAMS, MOST_TEAMS = 2, 8

_DEVICES = ("con", "prn", "aux", "nul", *(f"{p}{n}" for p in ("com", "lpt") for n in range(10)))
_EXAMPLE_WORDS = ("given", "expect", "mode", "map", "allow", "blast", "winner", "refused", "draw")
RESERVED = {
    "id": ("pack", *_DEVICES),
    "team": (*_EXAMPLE_WORDS, "all", "none", *MODES),
    "system": ("none", "attacks", "optional", "scenario", *MODES),
    "marker": ("none", "any", *MODES),
    "track": ("none", *MODES),
    "event": MODES,
}
