"""What comes of a step: a refusal, or outcomes. They tell what the step itself does not.

Where the sea acts, the `team` is `SEA`.
"""

from typing import Literal, NamedTuple

from sublang.rules.model.event_rules import Deck, EventRule
from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import Marker, Surfacing
from sublang.rules.model.steps import Reason, Report, RevealKind
from sublang.rules.referee.blasts import Chain
from sublang.rules.referee.sheet import Overload, Symbols

Cause = Chain | Marker | Overload | Surfacing | EventRule
TargetFault = Literal["absent", "immune", "no-sacrifice", "given-up", "unwanted"]


class Refusal(NamedTuple):
    reason: Reason
    team: str  # Whose boat is at fault: the other one's, for a question, a hack or a counter.
    system: str | None = None
    spot: Cells = 0  # The cell in the way, or the last one on the map.
    symbols: Symbols = 0  # The breakdowns in the way.
    fault: TargetFault | None = None  # Of an `invalid-target`.


class Reported(NamedTuple):
    team: str
    report: Report
    spot: Cells  # Where it is, which is its secret.


class Damaged(NamedTuple):
    team: str
    spot: Cells
    cause: Cause
    amount: int  # It may be more than the hull had left.
    before: int
    sunk: bool


class Repaired(NamedTuple):
    team: str
    system: str  # Or the event.
    amount: int


class CircuitErased(NamedTuple):
    team: str
    symbol: str
    circuit: Overload


class Pushed(NamedTuple):
    team: str
    marker: str
    spot: Cells
    to: Cells | Refusal


class Arrived(NamedTuple):
    team: str
    marker: str


class MinesErased(NamedTuple):
    team: str
    system: str


class Hacked(NamedTuple):
    team: str
    system: str


class Countered(NamedTuple):
    team: str
    system: str
    stopped: str  # The attacker's system, which a trigger's step does not name.


class EventRan(NamedTuple):
    """An event has got to its first effect. What that does comes next."""

    team: str
    event: EventRule


class EventStopped(NamedTuple):
    """An event was set off, and one of its conditions failed."""

    team: str
    event: EventRule
    line: int  # An index into its body.


class TrackChanged(NamedTuple):
    team: str
    track: str
    before: int
    value: int


class Revealed(NamedTuple):
    team: str
    reveals: RevealKind
    spot: Cells


class MarkerChanged(NamedTuple):
    team: str
    is_placed: bool  # Or else removed.
    marker: str
    spot: Cells


class Jumped(NamedTuple):
    team: str
    marker: str
    spot: Cells
    to: Cells | Refusal


class MarkerReshaped(NamedTuple):
    team: str
    marker: str
    before: Cells
    cells: Cells


class Rolled(NamedTuple):
    team: str
    event: EventRule
    pips: int


class Drawn(NamedTuple):
    deck: Deck
    card: EventRule


Outcome = (
    Chain | Reported | Damaged | Repaired | CircuitErased | Pushed | Arrived | MinesErased
    | Hacked | Countered | EventRan | EventStopped | TrackChanged | Revealed | MarkerChanged
    | Jumped | MarkerReshaped | Rolled | Drawn
)  # fmt: skip
