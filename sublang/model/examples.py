"""What an example gives or expects, as data."""

from typing import Any, Literal, NamedTuple, get_args

BoatFact = Literal[
    "at", "carries", "charge", "damage", "breakdown", "laid", "route", "hacked", "disabled"
]
GameFact = Literal["blast", "winner", "refused"]
FactKind = Literal[BoatFact, "report", GameFact]

BOAT_FACTS: tuple[BoatFact, ...] = get_args(BoatFact)
GAME_FACTS: tuple[GameFact, ...] = get_args(GameFact)
CELL_FACTS = ("laid", "route", "blast")
LIST_FACTS = (*CELL_FACTS, "breakdown", "hacked", "disabled")


class Fact(NamedTuple):
    """Something that is given or expected.

    Its value is a cell, a set of cells, a number, a frozenset of names, or a word. A word is as
    in the language (`none`, `draw`, `sector 4`); that of `refused` is None for any reason.
    """

    verb: str  # given or expect
    kind: FactKind
    team: str | None
    system: str | None  # For `charge` and `laid`; `laid` with no system means of any kind.
    value: Any
