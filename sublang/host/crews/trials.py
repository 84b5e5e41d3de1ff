"""The referee's tries of events on a stand-in for the crew's own boat."""

from operator import itemgetter
from typing import NamedTuple

from sublang.host.crews.almanac import Scene
from sublang.host.crews.fates import Fates, expected
from sublang.host.crews.rulebook import Rulebook
from sublang.host.crews.track_worth import MARK, TrackWorth
from sublang.rules.model.cues import Cue
from sublang.rules.model.event_traits import DAMAGING
from sublang.rules.model.geometry import Cells, lowest_cell
from sublang.rules.model.reach import Blast
from sublang.rules.model.scenario import Team
from sublang.rules.model.vocabulary import SEA
from sublang.rules.referee.blasts import Chain
from sublang.rules.referee.event_rules.occasions import Occasion, triggers_met
from sublang.rules.referee.event_rules.running import run_events
from sublang.rules.referee.outcomes import (
    EventRan,
    EventStopped,
    MarkerChanged,
    MarkerReshaped,
    Revealed,
)
from sublang.rules.referee.position import Boat, Position

MOVE, DASH, SURFACING = Cue("move"), Cue("dash"), Cue("surface")
FAR_OFF = 24  # The most rounds that a crew looks ahead for a track that runs out.

_WIN, _SINKING = 40.0, 60.0
_DAMAGE, _MENDING = 2.5, 1.4
_BREAKDOWN = 0.08
_BETRAYAL = {"cell": 0.5, "row": 0.25, "column": 0.25, "sector": 0.12}
_MOST_LINES = 1_000  # The lines of events that one look ahead may run.
_MOST_SHOTS = 12


class Forecast(NamedTuple):
    gain: float
    jumps_to: Cells  # Empty if it stays.
    grace: int  # The rounds from then until its tracks do it harm.
    progress: float  # Towards its goals on tracks, as `TrackWorth.progress` counts it.
    repeats: bool  # The same would bring progress again.
    takes_marker: str | None  # The one that it takes off the boat's cell.
    opens: bool  # It takes away a marker that blocks.
    is_decisive: bool  # It brings progress, or takes from a track that loses the game.


class Bombardment(NamedTuple):
    shots: int
    end: Scene
    bounty: float  # What they gain on the tracks in all, if the first gains nothing.


class Trials:
    boat: Boat  # The real one, which is only read.

    def __init__(self, rules: Rulebook, team: Team, worth: TrackWorth) -> None:
        self._rules, self._worth, self._fates = rules, worth, Fates(rules.mode)
        self._position = Position(rules.mode, self._fates)
        self._dummy = self._position.boats[team.id]
        self.can_run_out = any(c.track for line in rules.doing(DAMAGING) for c in line.conditions)
        self._has_chance = rules.mode.has_chance
        self._graces: dict[tuple[object, ...], int] = {}
        self._now = Scene(0, (), (), ())
        self._open_sea: Cells = 0

    def look(self, now: Scene, open_sea: Cells) -> None:
        if now.marks != self._now.marks:
            self._graces = {}
        self._now = now
        self._open_sea = 0 if self._rules.needs_pilot else open_sea  # Harm may come to any cell.

    def forecast(self, scene: Scene, cue: Cue, spot: Cells) -> Forecast:
        """What a cue brings on a cell: the mean gain and progress, and the likeliest jump."""
        if not self._has_chance:
            certain, tracks = self._try(scene, cue, spot)
            return certain._replace(grace=self.grace(tracks)) if self.can_run_out else certain
        falls = self._fates.weighed(lambda: self._try(scene, cue, spot))
        _, (likeliest, tracks) = max(falls, key=itemgetter(0))
        best = max((each for _, (each, _) in falls), key=lambda x: (x.progress, x.opens))
        return best._replace(
            gain=expected((odds, each.gain) for odds, (each, _) in falls),
            progress=expected((odds, each.progress) for odds, (each, _) in falls),
            jumps_to=likeliest.jumps_to,
            grace=self.grace(tracks),
        )

    def shapes(self, scene: Scene, cue: Cue) -> list[tuple[str | None, Cells]]:
        """Each way in which a marker may lie when one of a cue's events asks where the boat is."""

        def trial() -> list[tuple[str | None, Cells]]:
            self._set_up(scene, 0)
            self._run(cue)
            marks, seen = dict(scene.marks), list(scene.marks if cue.round is None else ())
            for each in self._position.outcomes:
                if isinstance(each, MarkerReshaped):
                    marks[each.marker] = each.cells
                if isinstance(each, EventRan | EventStopped | MarkerReshaped) and each.team != SEA:
                    seen += marks.items()
            return seen

        return list(dict.fromkeys(x for _, shapes in self._fates.weighed(trial) for x in shapes))

    def bombardments(self, scene: Scene, cue: Cue) -> list[tuple[float, Bombardment]]:
        """The ways in which shelling a marker until it is gone may end, each after its odds."""
        position, dummy = self._position, self._dummy

        def trial() -> Bombardment:
            self._set_up(scene, self.boat.spot)
            worths = [self._worth.of(dummy.tracks)]
            while len(worths) <= _MOST_SHOTS and any(map(position.marks.get, cue.blasted)):
                dummy.damage = 0
                self._run(cue)
                worths.append(self._worth.of(dummy.tracks))
            bounty = worths[-1] - worths[0] if worths[1] == worths[0] else 0.0
            return Bombardment(len(worths) - 1, Scene.of(position, dummy, scene.round), bounty)

        return self._fates.weighed(trial)

    def _try(self, scene: Scene, cue: Cue, spot: Cells) -> tuple[Forecast, dict[str, int]]:
        """One fall of the dice and cards, with the boat's tracks after it and no grace yet."""
        boat, dummy, worth = self.boat, self._dummy, self._worth
        self._set_up(scene, spot)
        before = dict(dummy.tracks)
        if cue.used and (costs := boat.systems[cue.used].costs):
            self._position.add_to_track(dummy, costs.track, -costs.amount)
        if cue.used:
            dummy.charges[boat.systems[cue.used].gauge_id] = 0
        marks = sum(dummy.charges.values())
        self._run(cue)
        outcomes = self._position.outcomes
        gain = worth.of(dummy.tracks) - worth.of(before)
        gain += MARK * (sum(dummy.charges.values()) - marks)
        gain -= _BREAKDOWN * (dummy.breakdowns.bit_count() - boat.breakdowns.bit_count())
        if self._rules.has_enemies:
            gain -= sum(_BETRAYAL[e.reveals] for e in outcomes if isinstance(e, Revealed))
        hurt, is_frail = dummy.damage - boat.damage, boat.team.hull - boat.damage <= 2
        gain -= hurt * (_DAMAGE if hurt > 0 else _MENDING) * (1.5 if is_frail else 1)
        if not dummy.is_afloat:
            gain -= _SINKING
        elif dummy.tracks != before:
            gain += _WIN * (worth.verdict(dummy.tracks) - worth.verdict(before))
        jumps_to = dummy.spot & ~spot
        tracks, reached = dict(dummy.tracks), worth.progress(dummy.tracks)
        progress, repeats = reached - worth.progress(before), False
        taken = [e.marker for e in outcomes if isinstance(e, MarkerChanged) and not e.is_placed]
        takes_marker, opens, is_decisive = taken[0] if taken else None, False, progress > 0
        if self._rules.needs_pilot:
            opens = bool(scene.blocked(self._rules.mode.map) & ~self._position.blocked)
            is_decisive |= worth.peril(tracks) < worth.peril(before)
        if progress > 0 and not (takes_marker or jumps_to):
            self._run(cue)
            repeats = worth.progress(dummy.tracks) > reached
        rest = progress, repeats, takes_marker, opens, is_decisive
        return Forecast(gain, jumps_to, FAR_OFF, *rest), tracks

    def _set_up(self, scene: Scene, spot: Cells) -> None:
        boat, dummy = self.boat, self._dummy
        dummy.spot, dummy.route, dummy.tracks = spot, 0, dict(boat.tracks)
        dummy.carries, dummy.charges = boat.carries, dict(boat.charges)
        dummy.breakdowns, dummy.damage = boat.breakdowns, boat.damage
        scene.stage(self._position, dummy)

    def _run(self, cue: Cue) -> None:
        """Runs a cue's events. A round's end draws its cards, and a blast hits one cell."""
        position, dummy = self._position, self._dummy
        for marker in cue.blasted:
            hit = Blast(lowest_cell(position.marks.get(marker, 0)), 0)
            position.outcomes = [Chain(blast=hit)]
        if cue.round is None:
            met = [e for e in self._rules.set_off_by(cue) if triggers_met(position, e, dummy, cue)]
            run_events(position, [Occasion(event, dummy) for event in met])
            return
        position.rounds_ended = cue.round
        for deck in self._rules.decks_due(cue.round) if position.mode.decks else ():
            position.discard(deck, card := self._fates.draw(deck, position.pile(deck)))
            cue = cue._replace(drawn=frozenset({*cue.drawn, (deck, card)}))
        events = self._rules.set_off_by(cue)
        run_events(position, [Occasion(e, dummy, None, e.is_of_the_sea) for e in events])

    def grace(self, tracks: dict[str, int]) -> int:
        """The rounds for which a boat with these tracks can sail the open sea unhurt."""
        if not self.can_run_out:
            return FAR_OFF
        now, dummy = self._now, self._dummy
        rounds = range(now.round, now.round + FAR_OFF)
        timing = [now] if self._rules.needs_pilot else map(self._rules.due, rounds)
        if (key := (*sorted(tracks.items()), *timing)) not in self._graces:
            self._set_up(now, self._open_sea)
            dummy.tracks, dummy.damage, self._graces[key] = dict(tracks), 0, FAR_OFF
            self._position.event_lines = 0
            for round in rounds:
                if self._position.event_lines > _MOST_LINES:
                    break
                dummy.breakdowns = 0
                self._run(MOVE)
                self._run(Cue(round=round))
                if dummy.damage:
                    self._graces[key] = round - now.round
                    break
        return self._graces[key]
