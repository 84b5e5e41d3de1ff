"""What the events would do to the crew's own boat, found by having the referee try them."""

from typing import NamedTuple

from sublang.host.crews.sea import Sea, steps_to
from sublang.host.crews.track_worth import MARK, TrackWorth
from sublang.rules.model.cues import Cue
from sublang.rules.model.event_traits import DAMAGING, effects_on
from sublang.rules.model.geometry import Cells, lowest_cell
from sublang.rules.model.scenario import Have, Team
from sublang.rules.referee.event_rules.occasions import Occasion, triggers_met
from sublang.rules.referee.event_rules.running import run_events
from sublang.rules.referee.outcomes import MarkerChanged, Revealed
from sublang.rules.referee.position import Boat, Position

MOVE, DASH, SURFACING = Cue("move"), Cue("dash"), Cue("surface")

_WIN, _SINKING = 40.0, 60.0
_DAMAGE, _MENDING = 2.5, 1.4
_BREAKDOWN = 0.08
_BETRAYAL = {"cell": 0.5, "row": 0.25, "column": 0.25, "sector": 0.12}
_DREAD = 5.0  # The cost of a track that is about to do harm. Each round to spare halves it.
_FAR_OFF = 24  # The most rounds that a crew looks ahead.
_MOST_LINES = 1_000  # The lines of events that one look ahead may run.
MOST_PLACES = 12


class Forecast(NamedTuple):
    gain: float
    jumps_to: Cells  # Empty if it stays.
    grace: int  # The rounds from then until its tracks do it harm.
    progress: float  # Towards its goals on tracks, as `TrackWorth.progress` counts it.
    repeats: bool  # The same would bring progress again.
    takes_marker: bool


class Foresight:
    def __init__(self, sea: Sea, team: Team, worth: TrackWorth) -> None:
        self._sea, self._rules, self.worth = sea, sea.rules, worth
        rules = sea.rules
        self._position = Position(rules.mode)
        self._dummy = self._position.boats[team.id]
        self._minds_gauges = bool(rules.doing(effects_on("gauge")))
        self._minds_sheet = bool(rules.doing(effects_on("sheet")))
        self._can_run_out = any(c.track for line in rules.doing(DAMAGING) for c in line.conditions)
        self._marks: dict[str | None, Cells] | None = None
        self._state: object = None
        self._outcomes: dict[tuple[object, Cells], Forecast] = {}
        self._graces: dict[tuple[object, ...], int] = {}
        self.places: list[Cells] = []  # The zones that it weighs, but for the open sea.

    def look(self, boat: Boat, round: int) -> None:
        self._boat, self._round = boat, round
        if self._marks != self._sea.marks:
            self._marks, self._state, self._graces = dict(self._sea.marks), None, {}
            self._zones = self._rules.zones(self._marks)
            self.open_sea = lowest_cell(self._zones[0])
        self.places = self._nearest(self._zones[1:], boat.spot)
        state = (
            dict(boat.tracks),
            boat.damage,
            boat.carries,
            self._minds_gauges and dict(boat.charges),
            self._minds_sheet and boat.breakdowns,
            self._can_run_out and round,
        )
        if state != self._state:
            self._state, self._outcomes = state, {}
            self.grace = self._grace(boat.tracks)

    def _nearest(self, zones: list[Cells], near: Cells) -> list[Cells]:
        if len(zones) <= MOST_PLACES:
            return zones
        discs = self._sea.discs(near, self._sea.water, self._sea.water)
        return sorted(zones, key=lambda zone: steps_to(discs, zone))[:MOST_PLACES]

    def gain(self, cue: Cue, spot: Cells, steps: int = 0) -> float:
        """The worth of the events that a cue sets off on a cell, so many steps from now."""
        outcome = self.outcome(cue, spot)
        if outcome.grace == self.grace:
            return outcome.gain
        return outcome.gain + _dread(self.grace, steps) - _dread(outcome.grace, steps)

    def edge(self, cue: Cue, spot: Cells, steps: int = 0) -> float:
        """How much more `gain` a cue has on this cell than in the open sea."""
        return self.gain(cue, spot, steps) - self.gain(cue, self.open_sea, steps)

    def gain_of_staying(self, spot: Cells, ahead: int = 0, steps: int = 0) -> float:
        """The `edge` of being on a cell at the end of this round, or of one so many ahead."""
        round = self._round + ahead
        if spot & self._zones[0] or not self._rules.due(round):
            return 0.0
        return self.edge(Cue(round=round), spot, steps)

    def round_end(self, ahead: int) -> Cue:
        return Cue(round=self._round + ahead)

    def hurts(self, spot: Cells, ahead: int) -> bool:
        round = self._round + ahead
        return bool(self._rules.due(round)) and self.outcome(Cue(round=round), spot).gain < -1

    def outcome(self, cue: Cue, spot: Cells) -> Forecast:
        for zone in () if self._rules.jumps else self._zones:
            if zone & spot:
                spot = lowest_cell(zone)
                break
        key = cue if cue.round is None else self._rules.due(cue.round), spot
        if not (outcome := self._outcomes.get(key)):
            outcome = self._outcomes[key] = self._try(cue, spot)
        return outcome

    def _try(self, cue: Cue, spot: Cells) -> Forecast:
        boat, dummy = self._boat, self._dummy
        self._set_up(spot, boat.tracks, boat.damage)
        if cue.used and (costs := boat.systems[cue.used].costs):
            self._position.add_to_track(dummy, costs.track, -costs.amount)
        if cue.used:
            dummy.charges[boat.systems[cue.used].gauge_id] = 0
        marks = sum(dummy.charges.values())
        self._run(cue)
        gain = self.worth.of(dummy.tracks) - self.worth.of(boat.tracks)
        gain += MARK * (sum(dummy.charges.values()) - marks)
        gain -= _BREAKDOWN * (dummy.breakdowns.bit_count() - boat.breakdowns.bit_count())
        gain -= sum(
            _BETRAYAL[e.reveals] for e in self._position.outcomes if isinstance(e, Revealed)
        )
        hurt, is_frail = dummy.damage - boat.damage, boat.team.hull - boat.damage <= 2
        gain -= hurt * (_DAMAGE if hurt > 0 else _MENDING) * (1.5 if is_frail else 1)
        if not dummy.is_afloat:
            gain -= _SINKING
        elif self.worth.has_goal and dummy.line_met(Have):
            gain += _WIN
        jumps_to = dummy.spot & ~spot
        tracks, reached = dict(dummy.tracks), self.worth.progress(dummy.tracks)
        progress, repeats = reached - self.worth.progress(boat.tracks), False
        outcomes = self._position.outcomes
        takes_marker = any(isinstance(e, MarkerChanged) and not e.is_placed for e in outcomes)
        if progress > 0 and not (takes_marker or jumps_to):
            self._run(cue)
            repeats = self.worth.progress(dummy.tracks) > reached
        return Forecast(gain, jumps_to, self._grace(tracks), progress, repeats, takes_marker)

    def _set_up(self, spot: Cells, tracks: dict[str, int], damage: int) -> None:
        boat, dummy, position = self._boat, self._dummy, self._position
        position.marks, position.outcomes = dict(self._sea.marks), []
        dummy.spot, dummy.route, dummy.tracks, dummy.damage = spot, 0, dict(tracks), damage
        dummy.carries, dummy.charges = boat.carries, dict(boat.charges)
        dummy.breakdowns = boat.breakdowns

    def _run(self, cue: Cue) -> None:
        position, dummy = self._position, self._dummy
        events = self._rules.set_off_by(cue)
        due = [event for event in events if triggers_met(position, event, dummy, cue)]
        run_events(position, [Occasion(event, dummy) for event in due])

    def _grace(self, tracks: dict[str, int]) -> int:
        """The rounds for which a boat with these tracks can sail the open sea unhurt."""
        if not self._can_run_out:
            return _FAR_OFF
        rounds = range(self._round, self._round + _FAR_OFF)
        key = *sorted(tracks.items()), *map(self._rules.due, rounds)
        if key not in self._graces:
            self._set_up(self.open_sea, tracks, 0)
            dummy = self._dummy
            dummy.breakdowns, self._graces[key] = 0, _FAR_OFF
            self._position.event_lines = 0
            for round in rounds:
                if self._position.event_lines > _MOST_LINES:
                    break
                self._run(MOVE)
                self._run(Cue(round=round))
                if dummy.damage:
                    self._graces[key] = round - self._round
                    break
                dummy.breakdowns = 0
        return self._graces[key]


def _dread(grace: int, steps: int) -> float:
    return 0.0 if grace == _FAR_OFF else _DREAD * 0.5 ** max(grace - steps, 0)
