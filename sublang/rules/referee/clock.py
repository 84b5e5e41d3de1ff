"""What time does: the cards and events of the start and of a round's end, and `after` lines."""

from collections.abc import Iterable

from sublang.rules.model.cues import ROUNDS_A_MINUTE, due_round, due_rounds
from sublang.rules.model.event_rules import Condition, Deck, EventRule
from sublang.rules.model.event_traits import PERIODIC
from sublang.rules.model.scenario import After, Mode, Team
from sublang.rules.model.steps import Wait
from sublang.rules.model.vocabulary import RANKED_OUTCOMES, REAL_TIME
from sublang.rules.referee.event_rules.occasions import timed_occasions
from sublang.rules.referee.event_rules.running import run_events
from sublang.rules.referee.outcomes import Drawn
from sublang.rules.referee.position import Boat, Position


def wait_until(mode: Mode, round: int) -> Wait:
    """The wait that ends with this round, in the mode's own unit."""
    return Wait(None, round // ROUNDS_A_MINUTE) if mode.id == REAL_TIME else Wait(round, None)


class Clock:
    """Ends the rounds of a position, and its game where time runs out. Round 0 is the set-up."""

    def __init__(self, position: Position) -> None:
        self._position, mode = position, position.mode
        self.ran_out: tuple[str, After] | None = None
        self._lines: dict[int, list[tuple[Team, After]]] = {}
        for team in mode.teams:
            for line in team.victory:
                if isinstance(line, After) and (round := due_round(mode, line)):
                    self._lines.setdefault(round, []).append((team, line))
        self._timed: tuple[Deck | EventRule, ...] = (*mode.decks, *mode.events)
        # Their indices: by the one round that they wait for, and by all their rounds.
        self._once: dict[int, list[int]] = {}
        self._periodic: dict[range, list[int]] = {}
        for index, timed in enumerate(self._timed):
            position.event_lines += len(timed.when)
            for when in timed.when:
                if not (rounds := due_rounds(mode, when)):
                    continue
                if when.kind in PERIODIC:
                    self._periodic.setdefault(rounds, []).append(index)
                else:
                    self._once.setdefault(rounds.start, []).append(index)
        self.periods = [rounds.step for rounds in self._periodic]
        tests = (
            line for event in mode.events for line in event.body if isinstance(line, Condition)
        )
        # The rounds from whose end an `if after` holds.
        self._thresholds = {round for line in tests if (round := due_round(mode, line))}
        # The rounds that are not like any other.
        self.single_rounds = {0, *self._lines, *self._once, *self._thresholds}

    def end_round(self, round: int) -> bool:
        """Draws the due cards and runs the due events, then tests victory and the `after` lines.

        True if anything was due, or an `if after` has begun to hold.
        """
        position = self._position
        position.outcomes, due = [], set(self._once.get(round, ()))
        position.event_lines += len(self.periods)
        position.rounds_ended = round
        for rounds, indices in self._periodic.items():
            due.update(indices if round in rounds else ())
        due.update(
            [self._draw(deck) for n in sorted(due) if isinstance(deck := self._timed[n], Deck)]
        )
        for index in sorted(due):
            if isinstance(event := self._timed[index], EventRule):
                run_events(position, timed_occasions(position, event))
        position.test_victory()
        if position.winners is None and round in self._lines:
            self._test_lines(self._lines[round])
        return bool(due) or round in self._thresholds

    def _draw(self, deck: Deck) -> int:
        """Draws a card, and returns its index among all that is timed."""
        position, events = self._position, self._position.mode.events
        assert position.chance
        card = position.chance.draw(deck.id, position.pile(deck.id))
        position.discard(deck.id, card)
        position.event_lines += len(events)
        index = [event.id for event in events].index(card)
        position.outcomes.append(Drawn(deck, events[index]))
        return len(position.mode.decks) + index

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
    """The teams with most on a track or, without one, with least damage."""
    scores = [(boat.team, boat.tracks[track] if track else -boat.damage) for boat in boats]
    best = max(score for _, score in scores)
    return [team for team, score in scores if score == best]
