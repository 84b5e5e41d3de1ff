"""What the events would do to the crew's own boat, on each kind of cell."""

from sublang.host.crews.almanac import Scene
from sublang.host.crews.sea import Sea, steps_to
from sublang.host.crews.track_worth import TrackWorth
from sublang.host.crews.trials import FAR_OFF, Forecast, Trials
from sublang.host.game.view import View
from sublang.rules.model.cues import Cue
from sublang.rules.model.event_traits import effects_on
from sublang.rules.model.geometry import Cells, lowest_cell
from sublang.rules.model.scenario import Team

_DREAD = 5.0  # The cost of a track that is about to do harm. Each round to spare halves it.
MOST_PLACES = 12


class Foresight:
    now: Scene

    def __init__(self, sea: Sea, team: Team, worth: TrackWorth) -> None:
        self._sea, self._rules, self.worth = sea, sea.rules, worth
        self.trials = Trials(sea.rules, team, worth)
        self._minds_gauges = bool(sea.rules.doing(effects_on("gauge")))
        self._minds_sheet = bool(sea.rules.doing(effects_on("sheet")))
        self._marks: dict[str | None, Cells] | None = None
        self._state: object = None
        self._outcomes: dict[tuple[object, ...], Forecast] = {}
        self._divisions: dict[tuple[Scene, Cue], list[Cells]] = {}
        self.places: list[Cells] = []  # The zones that it weighs, but for the open sea.

    def look(self, view: View) -> None:
        sea, boat, self._round = self._sea, view.boat, view.round
        if self._marks != sea.marks:
            self._marks = dict(sea.marks)
            self._state = self._state if self._rules.needs_pilot else None
            zones = filter(None, sea.zones(self._rules.places, self._marks.items()))
            self._zones = sorted(zones, key=int.bit_count, reverse=True)
            self.open_sea = lowest_cell(self._zones[0])
        self.places, self.trials.boat = self._nearest(self._zones[1:], boat.spot), boat
        state = (
            dict(boat.tracks),
            boat.damage,
            boat.carries,
            self._minds_gauges and dict(boat.charges),
            self._minds_sheet and boat.breakdowns,
            self.trials.can_run_out and view.round,
        )
        if state != self._state or self._rules.needs_pilot:
            self.now = Scene.of(view.position, boat, view.round)
            self.trials.look(self.now, self.open_sea)
        if state != self._state:
            self._state, self._outcomes = state, {}
            self.grace = self.trials.grace(boat.tracks)

    def _nearest(self, zones: list[Cells], near: Cells) -> list[Cells]:
        if len(zones) <= MOST_PLACES:
            return zones
        discs = self._sea.discs(near, self._sea.water, self._sea.water)
        return sorted(zones, key=lambda zone: steps_to(discs, zone))[:MOST_PLACES]

    def gain(self, cue: Cue, spot: Cells, steps: int = 0) -> float:
        """The worth of the events that a cue sets off on a cell, so many steps from now."""
        outcome = self.outcome(cue, spot)
        return outcome.gain if outcome.grace == self.grace else self.worth_of(outcome, steps)

    def worth_of(self, outcome: Forecast, steps: int) -> float:
        return outcome.gain + _dread(self.grace, steps) - _dread(outcome.grace, steps)

    def edge(self, cue: Cue, spot: Cells, steps: int = 0) -> float:
        """How much more `gain` a cue has on this cell than in the open sea."""
        return self.gain(cue, spot, steps) - self.gain(cue, self.open_sea, steps)

    def gain_of_staying(self, spot: Cells, ahead: int = 0, steps: int = 0) -> float:
        """The `edge` of being on a cell at the end of this round, or of one so many ahead.

        It is 0 where the pilot weighs the ends of rounds.
        """
        round = self._round + ahead
        if spot & self._zones[0] or self._rules.needs_pilot or not self._rules.due(round):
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
        if self._rules.needs_pilot:
            return self._forecast(self.now, cue, spot)
        # Here rounds differ only in the events that are due.
        key = cue if cue.round is None else self._rules.due(cue.round), spot
        if not (outcome := self._outcomes.get(key)):
            outcome = self._outcomes[key] = self.trials.forecast(self.now, cue, spot)
        return outcome

    def survey(self, scene: Scene, cue: Cue) -> list[tuple[Cells, Forecast]]:
        """What a cue brings in a scene, by zone. The first is the open sea, and may be empty."""
        if not (zones := self._divisions.get((scene, cue))):
            shapes = self.trials.shapes(scene, cue)
            zones = self._sea.zones(self._rules.places_asked(cue), shapes)
            self._divisions[scene, cue] = zones
        zones = [zones[-1], *self._nearest(zones[:-1], self.trials.boat.spot)]
        return [(zone, self._forecast(scene, cue, lowest_cell(zone))) for zone in zones]

    def _forecast(self, scene: Scene, cue: Cue, spot: Cells) -> Forecast:
        if not (outcome := self._outcomes.get(key := (scene, cue, spot))):
            outcome = self._outcomes[key] = self.trials.forecast(scene, cue, spot)
        return outcome


def _dread(grace: int, steps: int) -> float:
    return 0.0 if grace == FAR_OFF else _DREAD * 0.5 ** max(grace - steps, 0)
