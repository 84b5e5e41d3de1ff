"""A crew's view of the game. Its choices are listed from that alone, so they give nothing away."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple, Protocol, TypeVar, assert_never

from sublang.host.game import choices
from sublang.host.game.announcements import Heard
from sublang.host.game.choices import END, MOVES, Asked
from sublang.rules.model.geometry import DIRECTIONS, Cell, Cells, indexes
from sublang.rules.model.scenario import Mode, System
from sublang.rules.model.steps import Choice, Step
from sublang.rules.model.vocabulary import WEAPONS, traits
from sublang.rules.referee import aiming, moves
from sublang.rules.referee.position import Boat, Position
from sublang.rules.referee.steps import rules_of
from sublang.rules.referee.triggers import judge_mines
from sublang.rules.referee.uses import judge_use

_T = TypeVar("_T")


class Pick(Protocol):
    def __call__(self, options: Sequence[_T], /) -> _T: ...


class Attack(NamedTuple):
    team: str
    system: str


def _names_sector(system: System) -> bool:
    return "sector" in (traits(system.action).step_fields or ())


class View:
    """One crew's knowledge: one object for the whole game, changed in place by the host alone.

    `position` holds its own boat and, of the others, what was announced: `carries`, `damage`,
    `uses`, `hacks`, `disabled` and the `tracks` that are not secret. Its `marks` say where each
    marker lies now, and `drawn` which cards are out. It has no enemy's secret goal and no chance,
    and `round` tells its time. The order of a boat's dicts means nothing.
    """

    __slots__ = (
        "asked", "attack", "boat", "detector", "heard", "is_live", "is_over", "is_surfaced",
        "offered", "position", "round", "step", "team", "used",
    )  # fmt: skip

    def __init__(self, mode: Mode, common: Position, boat: Boat, heard: list[Heard]) -> None:
        self.team, self.boat, self.heard = boat.id, boat, heard
        self.position = copy(common)
        self.position.mode = mode.known_to(boat.team)
        self.position.boats = common.boats | {boat.id: boat}
        self.round, self.is_live = 0, False
        self.is_over = self.is_surfaced = False  # Set by `Match.view` alone. No crew reads them.
        self.step: Step | None = None  # Its own, while that lacks a mark or another crew's word.
        self.asked: Asked | None = None
        self.attack: Attack | None = None  # Only while it is asked to counter.
        # Only for the host, while it asks for an answer: a crew goes by `choices` and `allows`.
        self.detector: System | None = None
        self.used: tuple[str, ...] = ()  # The systems used since its last move.
        self.offered: Sequence[Choice] = ()  # The choices for a charge, break, counter or answer.

    def directions(self) -> list[str]:
        position, boat = self.position, self.boat
        return [way for way in DIRECTIONS if not moves.judge_course(position, boat, way, 1)]

    def live_mines(self) -> Cells:
        """The cells of the mines that the crew can trigger now."""
        boat, mines = self.boat, self.boat.mines.items()
        return sum(cells for name, cells in mines if not judge_mines(boat, boat.systems[name]))

    def ready(self) -> list[System]:
        """The systems that the crew may use, provided that they have a target.

        It may use them when asked to act; or instead of its move, in a live game and with
        `turn move-or-use`.
        """
        boat = self.boat
        marks = boat.charges.get  # Most gauges are not full, which is quicker seen than judged.
        full = [each for each in boat.team.systems if marks(each.gauge_id, 0) >= each.gauge]
        return [each for each in full if self._is_ready(each)]

    def _is_ready(self, system: System) -> bool:
        movement = self.position.mode.movement
        if movement.is_move_or_use or self.is_live:
            is_open = self.asked == "move"
        else:
            is_open = not (self.used and movement.move_between_uses) and system.id not in self.used
        is_step = is_open and traits(system.action).step_fields is not None
        return is_step and not judge_use(self.position, self.boat, system.id)

    def targets(self, system: System) -> Cells:
        """The cells that a weapon may name."""
        return aiming.targets(self.position, self.boat, system)

    def uses(self, system: System) -> list[Choice]:
        return list(rules_of(system.action).offers(self.position, self.boat, system))

    def some_use(self, system: System, pick: Pick) -> Choice:
        """One of `uses`, by a function that picks from a list. Thousands of them are not made."""
        position, use = self.position, Choice(system.action, system=system.id)
        if system.action in WEAPONS:
            y, x = divmod(pick(indexes(self.targets(system))), position.board.width)
            return use._replace(cell=Cell(x, y))
        if _names_sector(system):
            sector = pick(self._sectors())
            return use._replace(enemy=pick(position.enemies(self.boat)), sector=sector)
        return pick(self.uses(system))

    def _sectors(self) -> range:
        return range(1, len(self.position.mode.map.sector_corners) + 1)

    def choices(self) -> Sequence[Choice]:
        """Every choice that the crew has now. Listing them is slower than the methods above."""
        uses = (use for system in self.usable() for use in self.uses(system))
        return [*self.choices_but_uses(), *uses]

    def usable(self) -> list[System]:
        """The systems that have a use among the crew's choices."""
        position, boat = self.position, self.boat
        return [
            system
            for system in (self.ready() if self.may_use() else ())
            if next(rules_of(system.action).offers(position, boat, system), None)
        ]

    def may_use(self) -> bool:
        """Whether what the crew is asked admits the use of a system."""
        is_free = self.is_live or self.position.mode.movement.is_move_or_use
        return self.asked == "act" or (is_free and self.asked == "move")

    def choices_but_uses(self) -> Sequence[Choice]:
        """The crew's choices without the uses of systems, of which there can be millions."""
        position, boat, cells = self.position, self.boat, self.position.board.cells
        match self.asked:
            case None:
                return ()
            case "equip":
                return [Choice("equip", system=name) for name in choices.upgrades(boat.team)]
            case "dive":
                return [Choice("dive", cell=cell) for cell in cells(self.start_cells())]
            case "move":
                ways = [MOVES[direction] for direction in self.directions()]
                return [*ways, *choices.surfacings(boat.team), *self._triggers()]
            case "act":
                return [END, *self._triggers()]
            case "answer" if self.detector:
                return list(choices.answers(position, boat, self.detector))
            case "charge" | "break" | "counter" | "answer":
                return self.offered
            case _:
                assert_never(self.asked)

    def start_cells(self) -> Cells:
        return self.position.mode.map.start_cells(self.boat.team)

    def _triggers(self) -> list[Choice]:
        cells = self.position.board.cells(self.live_mines())
        return [Choice("trigger", cell=cell) for cell in cells]

    def allows(self, choice: Choice) -> bool:
        """Whether a choice is legal now, with any gauge and symbol that it brings along.

        The commonest kinds are judged without listing any.
        """
        kind, asked, position, boat = choice.kind, self.asked, self.position, self.boat
        if kind == "end":
            return asked == "act"
        way = choice.direction or ""
        if kind == asked == "move" and way in MOVES and choice.distance == 1 and not choice.system:
            refusal = moves.judge_course(position, boat, way, 1)
            return not (refusal or moves.judge_marks(boat, way, choice.charge, choice.symbol, None))
        if kind == "dive" and choice.cell:
            return asked == kind and bool(position.board.bit(choice.cell) & self.start_cells())
        if kind == "trigger" and choice.cell:
            is_live = bool(position.board.bit(choice.cell) & self.live_mines())
            return is_live and asked in ("move", "act")
        if kind == "answer" and self.detector:
            return choices.is_answer(position, boat, self.detector, choice.answers)
        if not self.may_use() or kind == "surface":
            return choice in self.choices_but_uses()
        system = boat.systems.get(choice.system)
        if not (system and system.action == kind and self._is_ready(system)):
            return False
        if kind in WEAPONS and choice.cell:
            return bool(position.board.bit(choice.cell) & self.targets(system))
        if moves.judge_marks(boat, way, choice.charge, choice.symbol, system.gauge_id):
            return False
        if _names_sector(system):
            return choice.sector in self._sectors() and choice.enemy in position.enemies(boat)
        offers = rules_of(system.action).offers(position, boat, system)
        return choice._replace(charge=None, symbol=None) in offers
