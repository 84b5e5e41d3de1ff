"""An example as data: what is given, what the crews do, and what is expected."""

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from sublang.model.steps import Step

if TYPE_CHECKING:
    from sublang.model.scenario import Map

BoatFact = Literal[
    "at", "carries", "charge", "damage", "breakdown", "laid", "route", "hacked", "disabled"
]
FactKind = Literal[BoatFact, "report", "blast", "winner", "refused"]

# The words of an example, each with the values that follow it.
BOAT_FACTS = {
    "at": "CELL",
    "carries": "SYSTEM|none",
    "charge": "SYSTEM N|full",
    "damage": "N",
    "breakdown": "SYMBOL...|none",
    "laid": "SYSTEM CELLS...|none",
    "route": "CELLS...|none",
    "hacked": "SYSTEM...|none",
    "disabled": "SYSTEM...|none",
}
GAME_FACTS = {"blast": "CELLS...|none", "winner": "TEAM|draw|none", "refused": "[REASON]"}
CELL_FACTS = ("laid", "route", "blast")
LIST_FACTS = (*CELL_FACTS, "breakdown", "hacked", "disabled")
MARKS = "[charge SYSTEM] [break SYMBOL]"
USES = {
    "strike": "CELL [countered-by TEAM]",
    "lay": "CELL",
    "ask-sector": "sector N [on TEAM]",
    "ask-position": "ANSWER ANSWER [on TEAM], each of them row N, column LETTER or sector N",
    "dash": f"DIRECTION N {MARKS}",
    "hack": "SYSTEM [on TEAM]",
    "repair": "[SYSTEM]",
}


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


class Example(NamedTuple):
    title: str
    mode: str
    map: "Map | None"  # None for the scenario's own.
    script: tuple[Step | Fact, ...]
