"""What the briefing asks of one crew: whom to sink, whom to protect, and what the clock means."""

from collections.abc import Mapping

from sublang.host.crews.contact import Contact
from sublang.host.crews.track_worth import TrackWorth
from sublang.rules.model.cues import due_round
from sublang.rules.model.scenario import After, Mode, Sink, Team

_BYSTANDER = 0.25  # The worth of damage to a boat whose sinking wins nothing.
_PATIENT_ROUNDS = 18  # With no clock, a crew then grows bolder for as long again.


class Mission:
    def __init__(
        self,
        mode: Mode,
        team: Team,
        contacts: Mapping[str, Contact],
        worths: Mapping[str, TrackWorth],
    ) -> None:
        self._side = [contacts[t.id] for t in mode.teams if t.id in (team.id, *team.allies)]
        self.allies = [contact for contact in self._side if contact.id != team.id]
        self.enemies = [contacts[enemy.id] for enemy in mode.enemies(team)]
        ours, theirs = _to_sink(self._side), _to_sink(self.enemies)
        if not self.enemies or any(enemy.team.victory_is_secret for enemy in self.enemies):
            theirs |= {contact.id for contact in self._side}
        # What a point of damage to each boat is worth: a gain on an enemy, a loss on this side.
        self.stakes = {c.id: 1.0 if c.id in theirs else _BYSTANDER for c in self._side}
        self.stakes |= {c.id: 1.0 if c.id in ours or not ours else _BYSTANDER for c in self.enemies}
        for contact in contacts.values():
            if contact.destination:
                self.stakes[contact.id] = 1.3
        self.is_race = any(contact.destination for contact in contacts.values())
        self.wards = [ally for ally in self.allies if self.stakes[ally.id] > self.stakes[team.id]]
        self._runners = [enemy for enemy in self.enemies if enemy.destination]
        self._worths = worths if team.tracks else {}
        clocks = [
            (due, line.outcome, each.id)
            for each in mode.teams
            for line in each.victory
            if isinstance(line, After) and (due := due_round(mode, line)) is not None
        ]
        self._clock = min(clocks, key=lambda clock: clock[0], default=None)

    def urgency(self, round: int) -> float:
        """The need to fight: 1 if the crew must force it, -1 if it need only outlast the clock."""
        urgency = self._by_the_clock(round)
        for runner in self._runners:
            if runner.hull_left:
                urgency = max(urgency, min(4 / (runner.steps_to_go() + 1), 1))
        if self._worths and (lag := self._progress(self.enemies) - self._progress(self._side)) > 0:
            urgency = max(urgency, min(2.5 * lag, 1))
        return urgency

    def has_time(self, round: int, turns: int) -> bool:
        """Whether no enemy races for a goal, and the clock leaves so many turns."""
        if self._runners or any(self._worths[c.id].has_goal for c in self.enemies if self._worths):
            return False
        return not self._clock or self._clock[0] - round >= turns

    def _progress(self, contacts: list[Contact]) -> float:
        return max([self._worths[c.id].progress(c.tracks) for c in contacts], default=0)

    def _by_the_clock(self, round: int) -> float:
        if not self._clock:
            return 0 if round <= _PATIENT_ROUNDS else min(round / _PATIENT_ROUNDS - 1, 1)
        due, outcome, owner = self._clock
        nearness = min(8 / (max(due - round, 0) + 6), 1)
        if outcome == "win":
            return -1 if any(contact.id == owner for contact in self._side) else nearness
        if outcome == "least-damage":
            lead = _least_damage(self.enemies) - _least_damage(self._side)
            return -nearness if lead > 0 else nearness
        if outcome == "most" and self._progress(self._side) > self._progress(self.enemies):
            return -nearness
        return nearness


def _to_sink(contacts: list[Contact]) -> set[str]:
    lines = (line for contact in contacts for line in contact.team.victory)
    return {name for line in lines if isinstance(line, Sink) for name in line.teams}


def _least_damage(contacts: list[Contact]) -> int:
    return min((c.team.hull - c.hull_left for c in contacts if c.hull_left), default=0)
