"""A game without turns, to which its host gives time."""

from collections.abc import Sequence

from sublang.host.game import choices
from sublang.host.game.choices import INTERRUPTIONS, Asked
from sublang.host.game.match import Match
from sublang.host.game.view import View
from sublang.rules.model.cues import ROUNDS_A_MINUTE
from sublang.rules.model.scenario import Mode
from sublang.rules.referee import steps

SECOND = 1_000  # Time is counted in milliseconds, since fractions would not add up.
ROUND_TIME = 60 * SECOND // ROUNDS_A_MINUTE


class LiveMatch(Match):
    """All crews are asked at once, and `waiting` is only one of them. Waits are times."""

    def __init__(self, mode: Mode, seed: int, first: str | None, drill: int) -> None:
        self.time, self.drill = 0, drill
        super().__init__(mode, seed, first)
        for view in self._views.values():
            view.is_live = True

    @property
    def is_running(self) -> bool:
        """Whether time passes: not in set-up, at the end, or while a step waits for a crew."""
        is_interrupted = self.waiting and self.waiting.asked in INTERRUPTIONS
        return not (self._stage or is_interrupted or self.winners is not None)

    def wait_of(self, team: str) -> float:
        """The seconds that are left of the team's drill."""
        return self._turns.waits[team] / SECOND

    def tick(self, time: int) -> None:
        waits = self._turns.waits
        while time and self.is_running:
            passing = min(time, ROUND_TIME - self.time % ROUND_TIME)
            self.time, time = self.time + passing, time - passing
            waits.update({team: max(left - passing, 0) for team, left in waits.items()})
            if not self.time % ROUND_TIME:
                self._close_round()
            self._next_turn()

    def _close_round(self) -> None:
        self._end_round(self.round)
        if self.winners is None:
            self._turns.round += 1

    def _ask(self, team: str, asked: Asked) -> View:
        if asked in INTERRUPTIONS:
            self._ask_nobody()
        return super()._ask(team, asked)

    def _ask_in_set_up(self, teams: Sequence[str], asked: Asked) -> None:
        for team in teams:
            self._ask(team, asked)

    def _next_turn(self) -> None:
        """Asks each crew that can act: for the marks of a move that still holds, or for a step."""
        if not self.round:
            self._close_round()
        self._ask_nobody()
        for view in self._views.values() if self.winners is None else ():
            step, view.step = view.step, None
            if not view.boat.is_afloat or self._turns.waits[view.team]:
                continue
            is_legal = step and not steps.judge(self.position, step)
            if step and is_legal and choices.next_marks(view.boat, step):
                self._ask_for_marks(view, step)
            else:
                self._ask(view.team, "move")

    def _surface(self, view: View) -> None:
        self._turns.waits[view.team] = self.drill
        self._next_turn()

    def _go_on(self, view: View, asked: Asked) -> None:
        self._next_turn()
