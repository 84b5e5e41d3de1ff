"""The public knowledge of one boat: its possible cells, mines, gauges and tracks."""

from sublang.host.crews.gear import Gear
from sublang.host.crews.jumps import Jumps
from sublang.host.crews.mine_map import MineMap
from sublang.host.crews.sea import Sea, steps_to
from sublang.host.crews.tracking import Tracker
from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import Reach, Team
from sublang.rules.model.vocabulary import ATTACKS


class Contact:
    def __init__(
        self, sea: Sea, team: Team, gear: dict[str | None, Gear], tracker: Tracker
    ) -> None:
        self._sea = sea
        self.team, self.id, self.gear = team, team.id, gear
        self.tracker = tracker
        self.survey()
        self.jumps = Jumps(sea, team.id, self.tracker)
        self.tracks = {track.id: track.start for track in team.tracks}
        self.secrets = {track.id for track in team.tracks if track.secret}
        self.sharers = {track.id: sea.rules.mode.sharers(team, track) for track in team.tracks}
        # Secret tracks that only its moves add to can be followed. The others stay at their start.
        own = (each for each in team.tracks if each.secret and len(self.sharers[each.id]) == 1)
        wages = ((track, sea.rules.wage(track.id)) for track in own)
        self.wages = {track.id: (wage, track.max) for track, wage in wages if wage is not None}
        self.mines = MineMap(self.tracker)
        self.hull_left = team.hull
        self.carries: str | None = None
        self.disabled: tuple[str, ...] = ()
        self.aboard: list[Gear] = []
        self.strikes: list[Gear] = []
        self.moves = self.marks_spent = 0
        self.seat = 0  # In the order of play.
        self.wakes = 0  # The round of its next turn, after a surfacing.
        self.emptied: dict[str, int] = {}  # By gauge: after how many moves it was last empty.
        self.refit()

    def survey(self) -> None:
        """Looks up the cells of the boat's goals and safe places, anew when a marker changes."""
        sea, team = self._sea, self.team
        goals = [line for line in team.victory if isinstance(line, Reach)]
        # It wins by entering its goal, or by surfacing in its harbour.
        self.goal = sea.marked([line.marker for line in goals if not line.surfaced])
        self.harbour = sea.marked([line.marker for line in goals if line.surfaced])
        self.destination = self.goal | self.harbour
        self.safe = sea.marked(team.surfacing.safe_markers)
        self.tracker.goal = self.goal

    def refit(self) -> None:
        """Lists the systems that are aboard, anew after a swap or a sacrifice."""
        self.aboard = [
            gear
            for gear in self.gear.values()
            if (gear.system.role != "upgrade" or gear.id == self.carries)
            and gear.id not in self.disabled
        ]
        self.strikes = [gear for gear in self.aboard if gear.action in ATTACKS and gear.power]

    def moves_until(self, gear: Gear) -> int:
        """The fewest moves that the boat needs to fill a system's gauge and pay its cost."""
        since = self.moves - self.emptied.get(gear.gauge_id, 0)
        missing = gear.gauge - min(since, self.moves - self.marks_spent)
        if (costs := gear.system.costs) and (
            costs.track in self.wages or costs.track not in self.secrets
        ):
            return max(missing, costs.amount - self.tracks[costs.track])
        return missing

    def steps_to_go(self) -> int:
        """The fewest steps that can be left to the boat's destination."""
        return steps_to(self._sea.discs_around(self.destination), self.tracker.cells)

    def nearest_to_destination(self) -> Cells:
        """The third of the boat's cells nearest its destination, where it is if it hurries."""
        cells, count = self.tracker.cells, self.tracker.count
        discs = self._sea.discs_around(self.destination)
        return next((cells & d for d in discs if 3 * (cells & d).bit_count() >= count), cells)

    def spend(self, gear: Gear) -> None:
        self.emptied[gear.gauge_id] = self.moves
        self.marks_spent += gear.gauge
        if (costs := gear.system.costs) and costs.track in self.wages:
            self.tracks[costs.track] -= costs.amount

    def earn(self) -> None:
        """Adds a move's gain to the secret tracks that can be followed."""
        for track, (wage, most) in self.wages.items():
            self.tracks[track] = min(self.tracks[track] + wage, most)
