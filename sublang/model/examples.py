"""An example as data: what is given, what the crews do, and what is expected."""

from typing import TYPE_CHECKING, Any, NamedTuple

from sublang.model.geometry import Cell

if TYPE_CHECKING:
    from sublang.model.scenario import Map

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
REPORTS = ("yes", "no", "direct", "indirect", "miss", "sector", "none")
ANSWER_KINDS = ("row", "column", "sector")

REASONS = {
    "game-over": "The game has been won or drawn.",
    "sunk": "The boat has sunk.",
    "not-aboard": "The boat does not have that system, or does not carry that upgrade.",
    "disabled": "The system was given up for a repair.",
    "used-up": "The system has been used as often as a game allows.",
    "not-charged": "The system's gauge is not full.",
    "breakdown": "A breakdown of the blocking colour is marked.",
    "move-first": "The boat has not moved since it last used a system.",
    "not-an-enemy": "The other boat is the crew's own, an ally's, or sunk.",
    "no-position": "The step needs the cell of a boat that the example has not placed.",
    "out-of-range": "The aim does not reach the cell, or a dash is too long or too short.",
    "off-map": "The boat would leave the map.",
    "island": "The cell is an island.",
    "own-route": "The cell is on the boat's own route.",
    "own-mine": "One of the boat's own mines lies on the cell.",
    "marker-spent": "That cell of the marker has been used before.",
    "gauge-full": "The gauge to mark has no empty box.",
    "wrong-panel": "The symbol to mark is not in the panel of the heading.",
    "already-marked": "The symbol to mark is marked already.",
    "no-swap": "The crew may not change its equipment.",
    "not-on-offer": "The crew may not take that equipment, or may not go without.",
    "no-mine": "The boat has no mine of its own on the cell.",
    "same-kind": "The two answers are of one kind.",
    "not-one-true": "Both answers are true, or both are false.",
    "no-damage": "There is no damage to mend.",
    "invalid-target": "The system that is named cannot be hacked, or cannot be given up.",
    "already-hacked": "The hack may not be repeated on that system.",
    "cannot-counter": "The defender has nothing aboard that stops this.",
}


class Answer(NamedTuple):
    """One of the two things that a crew says of its position."""

    kind: str
    number: int  # Counted from 1, a column too.


class Step(NamedTuple):
    """One thing that a crew does. Each kind uses only some of the fields."""

    kind: str  # move, surface, trigger, or the action of the system that is used
    team: str
    system: str | None = None  # The one that is used or, on a swap, taken aboard.
    cell: Cell | None = None
    direction: str | None = None
    distance: int = 1
    charge: str | None = None
    symbol: str | None = None
    swap: bool = False
    sector: int | None = None
    answers: tuple[Answer, ...] = ()
    target: str | None = None  # The system that is hacked or given up.
    enemy: str | None = None
    countered_by: str | None = None


class Fact(NamedTuple):
    """Something that is given or expected.

    Its value is a cell, a set of cells, a number, a frozenset of names, or a word. A word is as
    in the language (`none`, `draw`, `sector 4`); that of `refused` is None for any reason.
    """

    verb: str  # given or expect
    kind: str
    team: str | None
    system: str | None  # For `charge` and `laid`; `laid` with no system means of any kind.
    value: Any


class Example(NamedTuple):
    title: str
    mode: str
    map: "Map | None"  # None for the scenario's own.
    script: tuple[Step | Fact, ...]
