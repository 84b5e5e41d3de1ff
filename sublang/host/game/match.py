"""One game, a decision at a time:

while view := match.waiting:
    match.choose(crews[view.team].decide(view))
"""

import random
from collections.abc import Sequence
from typing import Literal, NamedTuple

from sublang.base.text.messages import say
from sublang.host.game import announcements, choices
from sublang.host.game.announcements import Heard
from sublang.host.game.choices import INTERRUPTIONS, PASS, Asked
from sublang.host.game.refusals import IllegalChoice
from sublang.host.game.turns import Turns
from sublang.host.game.view import Attack, View
from sublang.rules.model.scenario import Have, LoseAt, Mode, Reach, Sink, System, Victory
from sublang.rules.model.steps import Choice, Step, Wait
from sublang.rules.model.vocabulary import ANSWERED, ATTACKS, DASHES, Action
from sublang.rules.referee import steps
from sublang.rules.referee.attacks import counter_of
from sublang.rules.referee.chance import SeededChance
from sublang.rules.referee.clock import Clock, wait_until
from sublang.rules.referee.outcomes import Arrived, Drawn, Jumped, Outcome
from sublang.rules.referee.position import Position
from sublang.rules.referee.triggers import mine_at

# It names neither who is asked nor what for, since any crew may be shown it.
NOT_OFFERED = say("this is none of the choices that are open now")


class Resignation(NamedTuple):
    team: str
    kind: Literal["resign"] = "resign"


class Played(NamedTuple):
    """One entry of a match's log: a step and its outcomes."""

    # A trigger's has the system of its mine. A wait is for timed events.
    step: Step | Wait | Resignation
    outcomes: list[Outcome]
    round: int
    heard: int  # How many announcements there were after it.


class Match:
    """The state and procedure of a game in turns. It knows every secret; a crew gets its view.

    `first` is the team that the lot drew, for a game that is played again.
    """

    def __init__(self, mode: Mode, seed: int, first: str | None = None) -> None:
        self.mode, self.position = mode, Position(mode, SeededChance(seed))
        self._common = Position(mode.known_to(None))
        self.heard: list[Heard] = []
        self.log: list[Played] = []
        self.starts: dict[str, Choice] = {}  # Each team's `dive`, with its upgrade as `system`.
        self.heard_at_dive: dict[str, int] = {}  # By team, how many announcements there were.
        self.waiting: View | None = None  # None once the game has ended.
        boats = self.position.boats
        self._views = {name: View(mode, self._common, boats[name], self.heard) for name in boats}
        self.first = first or list(boats)[random.Random(f"lot {seed}").randrange(len(boats))]
        self._turns = Turns(self.position, list(boats).index(self.first))
        self._clock = Clock(self.position)
        self._actor = self._views[self.first]  # Of the crew that began the last step.
        self._asked_before: Asked = "move"  # What that crew was asked then.
        self._stage: Asked | None = "equip"  # What the set-up asks for; None after it.
        # The teams that are yet to choose in this stage, or to be asked for a counter.
        self._queue = [team.id for team in mode.teams if len(choices.upgrades(team)) > 1]
        self._set_up()

    @property
    def round(self) -> int:
        return self._turns.round

    @property
    def winners(self) -> tuple[str, ...] | None:
        return self.position.winners

    @property
    def asked_teams(self) -> list[str]:
        return [name for name, view in self._views.items() if view.asked]

    def wait_of(self, team: str) -> float:
        """How often the team's turn must come round before it plays, after a surfacing."""
        return self._turns.waits[team]

    def view(self, team: str) -> View:
        view = self._views[team]
        view.round = self._turns.round
        view.is_over, view.is_surfaced = self.winners is not None, bool(self.wait_of(team))
        return view

    def decided_by(self) -> tuple[str, Victory] | None:
        """The team and victory line that ended the game; None if none did, as when all sank."""
        boats, outcomes = self.position.boats, self.position.outcomes
        if self._clock.ran_out or self.winners is None:
            return self._clock.ran_out
        if not self.winners:
            losses = ((name, boat.line_met(LoseAt)) for name, boat in boats.items())
            return next(((name, line) for name, line in losses if line), None)
        ways = {self.log[-1].step.kind == "surface"}  # The values of `Reach.surfaced` that fit.
        ways.update(False for outcome in outcomes if isinstance(outcome, Jumped))
        return next(
            (name, line)
            for name in self.winners
            for line in boats[name].team.victory
            if (isinstance(line, Sink) and not any(boats[each].is_afloat for each in line.teams))
            or line is boats[name].line_met(Have)
            or (
                isinstance(line, Reach)
                and line.surfaced in ways
                and Arrived(name, line.marker) in outcomes
            )
        )

    def choose(self, choice: Choice, team: str | None = None) -> None:
        """Plays the choice of a team, by default the one waited for, or raises IllegalChoice."""
        view = self._views[team] if team else self.waiting
        if not (view and view.allows(choice)):
            raise IllegalChoice(NOT_OFFERED)
        boat, asked, actor = view.boat, view.asked, self._actor
        view.asked = view.attack = view.detector = None
        if asked == "move" or asked == "act":
            self._actor, self._asked_before = view, asked
        match choice.kind:
            case "move":
                self._ask_for_marks(view, Step(choice.kind, boat.id, *choice[2:]))
            case "end":
                self._next_turn()
            case "charge":
                assert view.step
                self._ask_for_marks(view, view.step._replace(charge=choice.system))
            case "break":
                assert view.step
                self._play(view.step._replace(symbol=choice.symbol))
            case "trigger":
                assert choice.cell
                mine = mine_at(boat, self.position.board.bit(choice.cell))
                assert mine
                self._attack(view, Step("trigger", boat.id, mine.id, choice.cell))
            case "pass":
                self._ask_for_counter()
            case "counter":
                assert actor.step
                self._play(actor.step._replace(countered_by=boat.id))
            case "answer":
                assert actor.step
                self._play(actor.step._replace(answers=choice.answers))
            case "surface":
                self._play(Step(choice.kind, boat.id, *choice[2:]))
            case "equip":
                boat.carries = choice.system
                self._set_up(done=boat.id)
            case "dive":
                assert choice.cell
                boat.spot = self.position.board.bit(choice.cell)
                self.starts[boat.id] = choice._replace(system=boat.carries)
                self.heard_at_dive[boat.id] = len(self.heard)
                self._set_up(done=boat.id)
            case action:
                self._use(view, action, choice)

    def resign(self, team: str) -> None:
        """Sinks a boat that is afloat. A step that waits for another crew is taken back."""
        position, view, waiting = self.position, self._views[team], self.waiting
        view.boat.damage, position.outcomes = view.boat.team.hull, []
        self._announce(Heard("resign", team, self.round))
        self._announce_damage(self.round)
        self.log.append(Played(Resignation(team), [], self.round, len(self.heard)))
        position.test_victory()
        is_interrupted = bool(waiting and waiting.asked in INTERRUPTIONS)
        if position.winners is not None:
            self._ask_nobody()
        elif self._stage:
            view.asked = None
            self._set_up(done=team)
        elif is_interrupted:
            self._ask_nobody()
            self._actor.step = None
            self._go_on(self._actor, self._asked_before)
        elif view.asked:
            view.asked = view.step = None
            self._next_turn()

    def _use(self, view: View, action: Action, choice: Choice) -> None:
        step = Step(action, view.team, *choice[2:])
        if action in DASHES:
            self._ask_for_marks(view, step)
        elif action in ATTACKS:
            self._attack(view, step)
        elif action in ANSWERED:
            assert choice.enemy
            view.step = step
            self._ask(choice.enemy, "answer").detector = view.boat.systems[choice.system]
        else:
            self._play(step)

    def _attack(self, view: View, step: Step) -> None:
        view.step, self._queue = step, self._turns.others(view.team)
        self._ask_for_counter()

    def _ask(self, team: str, asked: Asked) -> View:
        self.waiting = view = self._views[team]
        view.asked, view.round = asked, self._turns.round
        return view

    def _ask_nobody(self) -> None:
        self.waiting = None
        for view in self._views.values():
            view.asked = view.attack = view.detector = None

    def _set_up(self, done: str | None = None) -> None:
        """Goes on with the set-up, in which the team that is `done` has no more to choose."""
        assert self._stage
        self._queue = [team for team in self._queue if team != done]
        if self._queue:
            self._ask_in_set_up(self._queue, self._stage)
        elif self._stage == "equip":
            afloat = [boat for boat in self.position.boats.values() if boat.is_afloat]
            for boat in afloat:
                if boat.team.equipment.options:
                    self._announce(Heard("equip", boat.id, 0, system=boat.carries))
            self._stage, self._queue = "dive", [boat.id for boat in afloat]
            self._set_up()
        else:
            self._stage = None
            self._announce(Heard("first", self.first, 0))
            self._next_turn()

    def _ask_in_set_up(self, teams: Sequence[str], asked: Asked) -> None:
        self._ask(teams[0], asked)

    def _next_turn(self) -> None:
        if team := self._turns.next_team(self._end_round):
            self._ask(team, "move")
        else:
            self.waiting = None

    def _end_round(self, round: int) -> None:
        position, clock = self.position, self._clock
        position.rounds_ended = round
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
            cards = tuple(each.card.id for each in position.outcomes if isinstance(each, Drawn))
            wait = wait_until(self.mode, round)._replace(cards=cards)
            self.log.append(Played(wait, position.outcomes, round, len(self.heard)))

    def _ask_for_marks(self, view: View, step: Step) -> None:
        if marks := choices.next_marks(view.boat, step):
            view.step = step
            self._ask(view.team, "break" if marks[0].symbol else "charge").offered = marks
        else:
            self._play(step)

    def _ask_for_counter(self) -> None:
        """Asks the next enemy that carries a counter, even a useless one, or else attacks."""
        step, position = self._actor.step, self.position
        assert step and step.system
        while self._queue:
            boat = position.boats[self._queue.pop(0)]
            if position.judge_enemy(self._actor.boat, boat.id):
                continue
            counter = counter_of(position, boat, step.system)
            if isinstance(counter, System):
                offered = [Choice("counter", system=counter.id), PASS]
            elif counter.reason == "cannot-counter":
                continue
            else:
                offered = [PASS]
            view = self._ask(boat.id, "counter")
            view.attack, view.offered = Attack(step.team, step.system), offered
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
        outcomes, view.step = steps.apply(position, step), None
        for heard in announcements.of_step(position, step, round):
            self._announce(heard)
        if outcomes:
            self._announce_damage(round)
        self.log.append(Played(step, outcomes, round, len(self.heard)))
        if step.kind == "surface":
            self._surface(view)
            return
        if step.kind == "move":
            view.used = ()
        elif step.system and step.kind != "trigger":
            view.used += (step.system,)
        self._go_on(view, self._asked_before if step.kind == "trigger" else "act")

    def _surface(self, view: View) -> None:
        self._turns.surface(view.boat.team)
        self._next_turn()

    def _go_on(self, view: View, asked: Asked) -> None:
        """Asks the crew again whose step is over, if its turn goes on."""
        if self.position.winners is not None or not view.boat.is_afloat:
            self._next_turn()
        else:
            self._ask(view.team, asked)
