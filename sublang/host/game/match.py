"""One game, a decision at a time:

while view := match.waiting:
    match.choose(crews[view.team].decide(view))
"""

import random
from typing import NamedTuple

from sublang.base.text.messages import say
from sublang.host.game import announcements, choices
from sublang.host.game.announcements import Heard
from sublang.host.game.choices import PASS, Asked
from sublang.host.game.turns import Turns
from sublang.host.game.view import Attack, View
from sublang.rules.model.scenario import Mode, Reach, Sink, System, Victory
from sublang.rules.model.steps import Choice, Step, Wait
from sublang.rules.model.vocabulary import ANSWERED, ATTACKS, DASHES, Action
from sublang.rules.referee import steps
from sublang.rules.referee.attacks import counter_of
from sublang.rules.referee.clock import Clock, wait_until
from sublang.rules.referee.outcomes import Arrived, Jumped, Outcome
from sublang.rules.referee.position import Position
from sublang.rules.referee.triggers import mine_at


class IllegalChoice(ValueError):
    """A choice that the crew which is waited for was not offered. The game has not changed."""

    def __init__(self, message: str) -> None:
        super().__init__(str(message))  # Messages are private, so they leave as mere strings.


class Played(NamedTuple):
    """One entry of a match's log: a step and its outcomes."""

    step: Step | Wait  # A trigger's has the system of its mine. A wait is for timed events.
    outcomes: list[Outcome]
    round: int
    heard: int  # How many announcements there were after it.


class Match:
    """The state and procedure of one game. It knows every secret, so a crew gets only its view."""

    def __init__(self, mode: Mode, seed: int) -> None:
        self.mode, self.position, self._common = mode, Position(mode), Position(mode)
        self.heard: list[Heard] = []
        self.log: list[Played] = []
        self.starts: dict[str, Choice] = {}  # Each team's `dive`, with its upgrade as `system`.
        self.waiting: View | None = None  # None once the game has ended.
        boats = self.position.boats
        self._views = {name: View(self._common, boats[name], self.heard) for name in boats}
        self._turns = Turns(self.position, random.Random(f"lot {seed}").randrange(len(boats)))
        self._clock = Clock(self.position)
        self.first = self._turns.order[0].id
        self._step = Step("move", self.first)  # The one that is being put together.
        self._resume: Asked = "move"  # What the crew that plays is asked after that step.
        self._queue = [team.id for team in mode.teams if len(choices.upgrades(team)) > 1]
        self._ask_for_upgrade()

    @property
    def round(self) -> int:
        return self._turns.round

    @property
    def winners(self) -> tuple[str, ...] | None:
        return self.position.winners

    def view(self, team: str) -> View:
        view = self._views[team]
        view.round = self._turns.round
        return view

    def decided_by(self) -> tuple[str, Victory] | None:
        """The team and victory line that ended the game; None if none did, as when all sank."""
        if self._clock.ran_out or not self.winners:
            return self._clock.ran_out
        boats, outcomes = self.position.boats, self.position.outcomes
        ways = {self.log[-1].step.kind == "surface"}  # The values of `Reach.surfaced` that fit.
        ways.update(False for outcome in outcomes if isinstance(outcome, Jumped))
        return next(
            (name, line)
            for name in self.winners
            for line in boats[name].team.victory
            if (isinstance(line, Sink) and not any(boats[each].is_afloat for each in line.teams))
            or line is boats[name].goal_in_hand
            or (
                isinstance(line, Reach)
                and line.surfaced in ways
                and Arrived(name, line.marker) in outcomes
            )
        )

    def choose(self, choice: Choice) -> None:
        """Plays the choice of the crew that is waited for, or raises IllegalChoice."""
        view = self.waiting
        if not (view and view.allows(choice)):
            raise not_offered(view)
        boat, asked = view.boat, view.asked
        view.asked = view.attack = view.detector = None
        match choice.kind:
            case "move":
                self._step, self._resume = Step(choice.kind, boat.id, *choice[2:]), "act"
                self._ask_for_marks(view)
            case "end":
                self._next_turn()
            case "charge":
                self._step = self._step._replace(charge=choice.system)
                self._ask_for_marks(view)
            case "break":
                self._play(self._step._replace(symbol=choice.symbol))
            case "trigger":
                assert choice.cell and asked
                mine = mine_at(boat, self.position.board.bit(choice.cell))
                assert mine
                self._step, self._resume = Step("trigger", boat.id, mine.id, choice.cell), asked
                self._attack()
            case "pass":
                self._ask_for_counter()
            case "counter":
                self._play(self._step._replace(countered_by=boat.id))
            case "answer":
                self._play(self._step._replace(answers=choice.answers))
            case "surface":
                self._play(Step(choice.kind, boat.id, *choice[2:]))
            case "equip":
                boat.carries = choice.system
                self._ask_for_upgrade()
            case "dive":
                assert choice.cell
                boat.spot = self.position.board.bit(choice.cell)
                self.starts[boat.id] = choice._replace(system=boat.carries)
                self._ask_for_start()
            case action:
                self._use(view, action, choice)

    def _use(self, view: View, action: Action, choice: Choice) -> None:
        self._step, self._resume = Step(action, view.team, *choice[2:]), "act"
        if action in DASHES:
            self._ask_for_marks(view)
        elif action in ATTACKS:
            self._attack()
        elif action in ANSWERED:
            assert choice.enemy
            self._ask(choice.enemy, "answer").detector = view.boat.systems[choice.system]
        else:
            self._play(self._step)

    def _attack(self) -> None:
        self._queue = self._turns.others()
        self._ask_for_counter()

    def _ask(self, team: str, asked: Asked) -> View:
        self.waiting = view = self._views[team]
        view.asked, view.round = asked, self._turns.round
        return view

    def _ask_for_upgrade(self) -> None:
        if self._queue:
            self._ask(self._queue.pop(0), "equip")
            return
        for boat in self.position.boats.values():
            if boat.team.equipment.options:
                self._announce(Heard("equip", boat.id, 0, system=boat.carries))
        self._queue = list(self.position.boats)
        self._ask_for_start()

    def _ask_for_start(self) -> None:
        if self._queue:
            self._ask(self._queue.pop(0), "dive")
        else:
            self._announce(Heard("first", self.first, 0))
            self._next_turn()

    def _next_turn(self) -> None:
        if team := self._turns.next_team(self._end_round):
            self._ask(team, "move")
        else:
            self.waiting = None

    def _end_round(self, round: int) -> None:
        position, clock = self.position, self._clock
        if not (clock.periods or round in clock.single_rounds):
            return
        had_events = clock.end_round(round)
        for heard in announcements.of_outcomes(position, round):
            self._announce(heard)
        self._announce_damage(round)
        if clock.ran_out and (track := clock.ran_out[1].track):
            for heard in announcements.of_final_count(position, track, round):
                self._announce(heard)
        if had_events or (position.winners is not None and not clock.ran_out):
            wait = wait_until(self.mode, round)
            self.log.append(Played(wait, position.outcomes, round, len(self.heard)))

    def _ask_for_marks(self, view: View) -> None:
        step, boat = self._step, view.boat
        assert step.direction
        emptied = boat.systems[step.system].gauge_id if step.system else None
        if not step.charge and (gauges := choices.open_gauges(boat, emptied)):
            self._ask(boat.id, "charge").offered = [Choice("charge", system=g) for g in gauges]
        elif not step.symbol and (symbols := choices.open_symbols(boat, step.direction)):
            self._ask(boat.id, "break").offered = [Choice("break", symbol=s) for s in symbols]
        else:
            self._play(step)

    def _ask_for_counter(self) -> None:
        step, boats = self._step, self.position.boats
        assert step.system
        while self._queue:
            team = self._queue.pop(0)
            if self.position.judge_enemy(boats[step.team], team):
                continue
            if isinstance(counter := counter_of(self.position, boats[team], step.system), System):
                view = self._ask(team, "counter")
                view.attack = Attack(step.team, step.system)
                view.offered = Choice("counter", system=counter.id), PASS
                return
        self._play(step)

    def _announce(self, heard: Heard) -> None:
        self.heard.append(heard)
        if heard.kind != "move":  # Most are moves, which add nothing to common knowledge.
            announcements.take_note(self._common, heard)

    def _announce_damage(self, round: int) -> None:
        for boat in self.position.boats.values():
            if boat.damage != self._common.boats[boat.id].damage:
                self._announce(Heard("damage", boat.id, round, damage=boat.damage))

    def _play(self, step: Step) -> None:
        position, view, round = self.position, self._views[step.team], self._turns.round
        outcomes = steps.apply(position, step)
        for heard in announcements.of_step(position, step, round):
            self._announce(heard)
        if outcomes:
            self._announce_damage(round)
        self.log.append(Played(step, outcomes, round, len(self.heard)))
        if step.kind == "move":
            view.used = ()
        elif step.kind == "surface":
            self._turns.surface(view.boat.team)
        elif step.system and step.kind != "trigger":
            view.used += (step.system,)
        if step.kind == "surface" or position.winners is not None or not view.boat.is_afloat:
            self._next_turn()
        else:
            self._ask(step.team, self._resume)


def not_offered(view: View | None) -> IllegalChoice:
    if not view:
        return IllegalChoice(say("the game has ended"))
    message = say("this is none of the choices of {team}, who is asked for '{asked}'")
    return IllegalChoice(message.fill(team=view.team, asked=view.asked))
