"""Two boats on the real referee, with no secrets, in a game that can be taken back."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import fields
from operator import attrgetter
from typing import Any, NamedTuple

from sublang.host.crews.plans import NO_UPGRADE, Plan
from sublang.host.game.turns import Turns
from sublang.host.game.view import View
from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import Mode, Sink, System, Team
from sublang.rules.model.steps import Choice, Step
from sublang.rules.model.vocabulary import ATTACKS, DETECTORS, DIE_SIDES
from sublang.rules.referee import steps
from sublang.rules.referee.attacks import counter_of
from sublang.rules.referee.clock import Clock
from sublang.rules.referee.outcomes import EventRan
from sublang.rules.referee.position import Boat, Position
from sublang.rules.referee.triggers import mine_at

_FIELDS = [each.name for each in fields(Boat)]
_CHANGING = _FIELDS[_FIELDS.index("carries") :]
_state_of = attrgetter(*_CHANGING)
_LINES_A_STEP = 20  # So many lines of events cost about as much as a step.


class Moment(NamedTuple):
    """All that a step can change."""

    boats: list[tuple[Any, ...]]
    marks: dict[str | None, Cells]
    spent: dict[str | None, Cells]
    drawn: dict[str, tuple[str, ...]]
    turns: Turns
    asked: Any
    used: tuple[str, ...]
    script: tuple[Choice, ...]
    events: frozenset[str]


class _MiddlingLuck:
    """Stands in for dice and decks, and remembers that it had to."""

    was_needed = False

    def roll(self, team: str) -> int:
        self.was_needed = True
        return DIE_SIDES // 2

    def draw(self, deck: str, pile: Sequence[str]) -> str:
        self.was_needed = True
        return pile[0]


class Rehearsal:
    """A game in which the actor chooses freely, and the other boat follows a plan's opening.

    Without a plan, the other boat is nowhere and does nothing. Sinking wins nothing here.
    """

    def __init__(self, mode: Mode, actor: Team, other: Team, plan: Plan | None = None) -> None:
        if not plan:
            other = other._replace(hull=2**62, victory=())
        cast = {team.id: _without_sinking(team) for team in (actor, other)}
        teams = tuple(cast[team.id] for team in mode.teams if team.id in cast)
        self.luck, mode = _MiddlingLuck(), mode._replace(teams=teams)
        self.position = position = Position(mode, self.luck)
        self.boat, self.other = position.boats[actor.id], position.boats[other.id]
        self.view = View(mode, position, self.boat, [])
        self._other_view = View(mode, position, self.other, [])
        self.view.position = self._other_view.position = position
        self._clock, self._turns = Clock(position), Turns(position, 0)
        self._has_plan, self._steps = plan is not None, 0
        self.script = plan.opening if plan else ()  # What is left of the other's opening.
        self.is_foiled = False  # Whether that opening has failed to win.
        self.events: frozenset[str] = frozenset()  # Those that have happened to the actor.
        if plan:
            self.other.spot = plan.starts
            if plan.upgrade:
                self.other.carries = None if plan.upgrade == NO_UPGRADE else plan.upgrade
        self._set_up = self.save()

    @property
    def round(self) -> int:
        return self._turns.round

    @property
    def effort(self) -> int:
        """The work done so far, in steps."""
        return self._steps + self.position.event_lines // _LINES_A_STEP

    @property
    def is_over(self) -> bool:
        return self.is_foiled or self.position.winners is not None or not self.boat.is_afloat

    @property
    def has_won(self) -> bool:
        """Whether the actor has reached a goal; the clock does not count."""
        return self.position.winners == (self.boat.id,) and not self._clock.ran_out

    def begin(self, start: Cells, upgrade: str | None, *, moves_first: bool) -> None:
        self.restore(self._set_up)
        self.boat.spot, self.boat.carries = start, upgrade
        first = self.boat if moves_first else self.other
        self._turns = Turns(self.position, list(self.position.boats).index(first.id))
        self._next_turn()

    def save(self) -> Moment:
        position, view = self.position, self.view
        boats = [tuple(_copies(_state_of(boat))) for boat in (self.boat, self.other)]
        marks, spent, drawn = _copies([position.marks, position.spent, position.drawn])
        turns = _copied(self._turns)
        return Moment(
            boats, marks, spent, drawn, turns, view.asked, view.used, self.script, self.events
        )

    def restore(self, moment: Moment) -> None:
        position, view = self.position, self.view
        boats, marks, spent, drawn, turns, view.asked, view.used, self.script, self.events = moment
        for boat, state in zip((self.boat, self.other), boats, strict=True):
            for name, value in zip(_CHANGING, _copies(state), strict=True):
                setattr(boat, name, value)
        position.marks, position.spent, self._turns = dict(marks), dict(spent), _copied(turns)
        position.drawn, position.rounds_ended = dict(drawn), max(turns.round - 1, 0)
        position.winners = self._clock.ran_out = None
        self.is_foiled = False

    def play(self, choice: Choice) -> None:
        """Plays a choice that the actor is allowed, and what follows until it is asked again."""
        if self._ends_turn(self.view, choice):
            self._next_turn()

    def _ends_turn(self, view: View, choice: Choice) -> bool:
        """Plays a choice. True if the boat's turn is then over."""
        if choice.kind == "end":
            return True
        boat, position = view.boat, self.position
        step = Step._make(choice)._replace(team=boat.id)
        if step.kind in DETECTORS:  # Only its events count, and the other boat may have no cell.
            step = step._replace(enemy=boat.id)
        elif boat is self.other and self._can_counter(step):
            step = step._replace(countered_by=self.boat.id)
        self._steps += 1
        steps.apply(position, step)
        self._note_events()
        if step.kind == "surface":
            self._turns.surface(boat.team)
        elif step.kind != "trigger":
            view.asked, view.used = "act", (*view.used, step.system) if step.system else ()
        return step.kind == "surface" or position.winners is not None or not boat.is_afloat

    def _can_counter(self, step: Step) -> bool:
        weapon = self.other.systems[step.system] if step.kind in ATTACKS else None
        if step.kind == "trigger" and step.cell:
            weapon = mine_at(self.other, self.position.board.bit(step.cell))
        return bool(weapon and isinstance(counter_of(self.position, self.boat, weapon.id), System))

    def _next_turn(self) -> None:
        while self.boat.is_afloat and (team := self._turns.next_team(self._end_round)):
            if team == self.boat.id:
                self.view.asked = "move"
                if not self._has_plan or self.other.is_afloat:
                    return
                break
            if self._has_plan and not self._follows_script():
                break
        self.is_foiled = self._has_plan and self.position.winners != (self.other.id,)
        if not self.boat.is_afloat and self.other.is_afloat and self.position.winners is None:
            self.is_foiled = False  # The actor has only sunk itself.

    def _follows_script(self) -> bool:
        """Plays the other boat's turn. False if its opening has run out, or is not allowed."""
        view = self._other_view
        view.asked, view.used = "move", ()
        while self.script:
            choice, self.script = self.script[0], self.script[1:]
            if choice.enemy:
                choice = choice._replace(enemy=self.boat.id)
            if not view.allows(choice):
                break
            if self._ends_turn(view, choice):
                return True
        return False

    def _end_round(self, round: int) -> None:
        self._steps += 1
        self.position.rounds_ended = round
        if self._clock.periods or round in self._clock.single_rounds:
            self._clock.end_round(round)
            self._note_events()

    def _note_events(self) -> None:
        for outcome in self.position.outcomes:
            if isinstance(outcome, EventRan) and outcome.team == self.boat.id:
                self.events |= {outcome.event.id}


def _without_sinking(team: Team) -> Team:
    lines = tuple(line for line in team.victory if not isinstance(line, Sink))
    return team._replace(allies=(), victory=lines)


def _copies(values: Iterable[Any]) -> list[Any]:
    return [dict(value) if type(value) is dict else value for value in values]


def _copied(turns: Turns) -> Turns:
    turns = copy(turns)
    turns.waits = dict(turns.waits)
    return turns
