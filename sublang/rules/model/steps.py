"""What a crew can do, what it reports, and why a step may be refused."""

from typing import Literal, NamedTuple, get_args

from sublang.base.text.labels import column_label
from sublang.base.text.messages import Message, say
from sublang.rules.model.geometry import Cell
from sublang.rules.model.vocabulary import Action

StepKind = Literal["move", "surface", "trigger", Action]
ChoiceKind = Literal[StepKind, "equip", "dive", "charge", "break", "end", "pass", "answer"]
Report = Literal["yes", "no", "direct", "indirect", "miss", "sector"]
REPORTS: tuple[str, ...] = (*get_args(Report), "none")
AnswerKind = Literal["row", "column", "sector"]
ANSWER_KINDS: tuple[AnswerKind, ...] = get_args(AnswerKind)
RevealKind = Literal["cell", AnswerKind]

Reason = Literal[
    "game-over", "sunk", "not-aboard", "disabled", "used-up", "not-charged", "breakdown",
    "move-first", "not-an-enemy", "no-position", "out-of-range", "off-map", "island", "own-route",
    "own-mine", "marker-spent", "gauge-full", "wrong-panel", "already-marked", "no-swap",
    "not-on-offer", "no-mine", "same-kind", "not-one-true", "no-damage", "invalid-target",
    "already-hacked", "cannot-counter", "cannot-pay", "not-here", "wrong-kind",
    "blocked",
]  # fmt: skip
REASONS: dict[str, Message] = {
    "game-over": say("The game has been won or drawn."),
    "sunk": say("The boat has sunk."),
    "not-aboard": say("The boat does not have that system, or does not carry that upgrade."),
    "disabled": say("The system was given up for a repair."),
    "used-up": say("The system has been used as often as a game allows."),
    "not-charged": say("The system's gauge is not full."),
    "breakdown": say("A breakdown of the blocking colour is marked."),
    "move-first": say("The boat has not moved since it last used a system."),
    "not-an-enemy": say("The other boat is the crew's own, an ally's, or sunk."),
    "no-position": say("The step needs the cell of a boat that the example has not placed."),
    "out-of-range": say("The aim does not reach the cell, or a dash is too long or too short."),
    "off-map": say("The boat would leave the map."),
    "island": say("The cell is an island."),
    "own-route": say("The cell is on the boat's own route."),
    "own-mine": say("One of the boat's own mines lies on the cell."),
    "marker-spent": say("That cell of the marker has been used before."),
    "gauge-full": say("The gauge to mark has no empty box."),
    "wrong-panel": say("The symbol to mark is not in the panel of the heading."),
    "already-marked": say("The symbol to mark is marked already."),
    "no-swap": say("The crew may not change its equipment."),
    "not-on-offer": say("The crew may not take that equipment, or may not go without."),
    "no-mine": say("The boat has no mine of its own on the cell."),
    "same-kind": say("The two answers are of one kind."),
    "not-one-true": say("Both answers are true, or none is."),
    "no-damage": say("There is no damage to mend."),
    "invalid-target": say("The system that is named cannot be hacked, or cannot be given up."),
    "already-hacked": say("The hack may not be repeated on that system."),
    "cannot-counter": say("The defender has nothing aboard that stops this."),
    "cannot-pay": say("The boat has less on a track than the system costs."),
    "not-here": say("The boat is on none of the markers where the system can be used."),
    "wrong-kind": say("The answers are not of the kinds, or not as many, as the question takes."),
    "blocked": say("A marker that blocks boats lies on the cell."),
}


class Answer(NamedTuple):
    """One thing that a crew says of its position."""

    kind: AnswerKind
    number: int  # Counted from 1, a column too.

    @property
    def label(self) -> str:
        return column_label(self.number - 1) if self.kind == "column" else str(self.number)


class Choice(NamedTuple):
    """One thing that a crew decides. Each kind uses only some of the fields.

    A move or dash may bring its `charge` and `symbol` along, which are then not asked for.
    """

    kind: ChoiceKind
    team: str = ""  # A match fills it in, as it does `countered_by`.
    system: str | None = None  # The one that is used, charged, spent or taken aboard.
    cell: Cell | None = None
    direction: str | None = None
    distance: int = 1
    charge: str | None = None
    symbol: str | None = None
    swap: bool = False
    sector: int | None = None
    answers: tuple[Answer, ...] = ()  # None at all from a boat that is hidden.
    target: str | None = None  # The system that is hacked or given up.
    enemy: str | None = None
    countered_by: str | None = None


class Step(Choice):
    """What the referee judges and applies: a choice, with all that others had to add to it."""

    __slots__ = ()
    kind: StepKind


class Wait(NamedTuple):
    """A wait until so long after the start, in either turns or minutes."""

    turns: int | None
    minutes: int | None
    kind: Literal["after"] = "after"
    cards: tuple[str, ...] = ()  # The ids of the events that are drawn on the way.


class Dice(NamedTuple):
    """The next rolls of an example."""

    rolls: tuple[int, ...]
    kind: Literal["dice"] = "dice"
