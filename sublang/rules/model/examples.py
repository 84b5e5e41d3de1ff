"""What an example gives or expects, as data."""

from typing import Any, Literal, NamedTuple, get_args

from sublang.rules.model.steps import Dice, Step, Wait

BoatFact = Literal[
    "at", "carries", "charge", "damage", "breakdown", "laid", "route", "hacked", "disabled", "has"
]
GameFact = Literal["blast", "winner", "refused", "map"]
FactKind = Literal[BoatFact, "report", "reveals", GameFact]

BOAT_FACTS: tuple[BoatFact, ...] = get_args(BoatFact)
GAME_FACTS: tuple[GameFact, ...] = get_args(GameFact)
CELL_FACTS = ("laid", "route", "blast", "map")
LIST_FACTS = (*CELL_FACTS, "breakdown", "hacked", "disabled")


class Fact(NamedTuple):
    """A fact about the game that an example gives or expects.

    Its value is a cell, a set of cells, a number, a frozenset of names, or a word. A word is as
    in the language (`none`, `draw`, `cell C3`); that of `refused` is None for any reason.
    """

    verb: str  # given or expect
    kind: FactKind
    team: str | None
    # For `charge` and `laid`, where none means any kind; the track of `has`, the marker of `map`.
    system: str | None
    value: Any


ExampleLine = Step | Fact | Wait | Dice
