"""What time does: the events of the start and of a round's end, and the lines of `after`."""

from collections.abc import Iterable

from sublang.rules.model.event_rules import Trigger
from sublang.rules.model.scenario import After, Mode, Team
from sublang.rules.model.steps import Wait
from sublang.rules.model.vocabulary import RANKED_OUTCOMES, REAL_TIME
from sublang.rules.referee.event_rules.occasions import Occasion
from sublang.rules.referee.event_rules.running import run_events
from sublang.rules.referee.position import Boat, Position

ROUNDS_A_MINUTE = 6  # Real time is played as rounds. The figure is our assumption.


def due_round(mode: Mode, line: After | Trigger | Wait) -> int | None:
    """The round at whose end it falls due; None if it counts in the other mode."""
    if mode.id == REAL_TIME:
        return None if line.minutes is None else line.minutes * ROUNDS_A_MINUTE
    return line.turns


def wait_until(mode: Mode, round: int) -> Wait:
    """The way back, for a round in which something falls due."""
    return Wait(None, round // ROUNDS_A_MINUTE) if mode.id == REAL_TIME else Wait(round, None)


class Clock:
    """Round 0 is the set-up. Where time runs out, it ends the position's game."""

    def __init__(self, position: Position) -> None:
        self._position, mode = position, position.mode
        self.ran_out: tuple[str, After] | None = None
        self._lines: dict[int, list[tuple[Team, After]]] = {}
        for team in mode.teams:
            for line in team.victory:
                if isinstance(line, After) and (round := due_round(mode, line)):
                    self._lines.setdefault(round, []).append((team, line))
        # The indices of events: by the round that they wait for, and by their period.
        self._once: dict[int, list[int]] = {}
        self.periods: dict[int, list[int]] = {}
        for index, event in enumerate(mode.events):
            position.event_lines += len(event.when)
            for when in event.when:
                if when.kind == "start":
                    self._once.setdefault(0, []).append(index)
                elif round := due_round(mode, when):
                    table = self.periods if when.kind == "every" else self._once
                    table.setdefault(round, []).append(index)
        self.single_rounds = {0, *self._lines, *self._once}  # Those that are not like any other.

    def end_round(self, round: int) -> bool:
        """Its events, then victory, then the lines of `after`. Whether any event was due."""
        position = self._position
        position.outcomes, due = [], set(self._once.get(round, ()))
        position.event_lines += len(self.periods)
        for period, indices in self.periods.items():
            due.update(indices if round and not round % period else ())
        events, boats = position.mode.events, position.boats.values()
        run_events(position, (Occasion(events[n], boat) for n in sorted(due) for boat in boats))
        position.test_victory()
        if position.winners is None and round in self._lines:
            self._test_lines(self._lines[round])
        return bool(due)

    def _test_lines(self, lines: list[tuple[Team, After]]) -> None:
        position = self._position
        afloat = {boat.id: boat for boat in position.boats.values() if boat.is_afloat}
        due = [(team, line) for team, line in lines if afloat.keys() & position.side_of(team)]
        if not due:
            return
        team, line = min(due, key=lambda each: RANKED_OUTCOMES.index(each[1].outcome))
        leaders = [team for team, each in due if each.outcome == "win"]
        if line.outcome in ("most", "least-damage"):
            leaders = _best(afloat.values(), line.track)
        sides = set(map(position.side_of, leaders))
        position.winners = sides.pop() if len(sides) == 1 else ()
        self.ran_out = team.id, line


def _best(boats: Iterable[Boat], track: str | None) -> list[Team]:
    """Those with most on a track or, without one, with least damage."""
    scores = [(boat.team, boat.tracks[track] if track else -boat.damage) for boat in boats]
    best = max(score for _, score in scores)
    return [team for team, score in scores if score == best]
