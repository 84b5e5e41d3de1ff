"""Following one boat through the jumps of events, which nobody announces."""

from sublang.host.crews.rulebook import Line
from sublang.host.crews.sea import Sea
from sublang.host.crews.tracking import Tracker
from sublang.rules.model.cues import Cue, is_met, sets_off
from sublang.rules.model.geometry import Cells


class Jumps:
    """Applies the jumps of events to one boat's tracker.

    What a step's events announce may be from before a jump or after it, so both are allowed.
    """

    def __init__(self, sea: Sea, team: str, tracker: Tracker) -> None:
        self._sea, self._rules, self._team, self._tracker = sea, sea.rules, team, tracker
        self._left = self._landed = 0  # The cells of jumps in the step that is being heard.
        self._markers: set[str | None] = set()  # Those that the boat may have jumped to then.

    def follow(self, cue: Cue, *, is_attacker: bool = False) -> None:
        """Allows for the jumps of one step or round's end. An attacker has hit some boat."""
        sea, rules, tracker = self._sea, self._rules, self._tracker
        self._left, self._landed, self._markers = 0, 0, set()
        start = tracker.cells
        # An attacker jumps once for each boat that it has hit.
        may_repeat = is_attacker and any(line.effect.attacker for line in rules.jumps)
        for line in rules.jumps:
            if not (origins := start & self._set_off(line, cue, is_attacker)):
                continue
            marker, is_first = line.effect.marker, not (self._markers or may_repeat)
            if not line.effect.attacker:
                conditions = line.conditions if is_first else line.lasting_conditions
                holding = rules.may_hold(conditions, self._team)
                if not (origins := origins & holding if is_first else holding):
                    continue
            self._markers.add(marker)
            self._left |= origins if is_first else sea.water
            self._landed |= (landings := sea.ever_marked[marker])
            if is_first and marker not in rules.shifting:
                is_sure = self._is_sure(line, cue) and not landings & rules.blocked_at_times
                tracker.jump(origins, landings, rules.always_blocked, is_sure=is_sure)
            else:
                tracker.scatter(landings)

    def _set_off(self, line: Line, cue: Cue, is_attacker: bool) -> Cells:
        """The cells on which this cue sets off the line's event for the boat."""
        sea, cells = self._sea, 0
        if line.effect.attacker:
            return sea.water if is_attacker else 0
        for when in line.event.when:
            if is_met(self._rules.mode, when, cue, line.event.id):
                cells |= sea.marks[when.marker] if when.marker_under else sea.water
        return cells

    def _is_sure(self, line: Line, cue: Cue) -> bool:
        """Whether nothing but the boat's cell decides that the line is reached."""
        return not (cue.is_hit or line.effect.attacker) and all(
            each.traits.reads == "crew"
            or (each.traits.reads == "marker" and each.marker not in self._rules.shifting)
            for each in line.conditions
        )

    def note_placed(self, marker: str, spot: Cells) -> None:
        if marker in self._markers:
            self._left, self._landed = self._sea.water, self._landed | spot
            self._tracker.scatter(spot)

    def keep(self, within: Cells, ending: Cue) -> None:
        """Narrows the boat's cells, given that it was `within` at some moment.

        That moment lies in the last step's events, or in the `ending` of its round.
        """
        rules = self._rules
        for event, effect, _ in rules.jumps:
            is_due = sets_off(rules.mode, event, ending)
            if is_due and within & self._sea.ever_marked[effect.marker]:
                return
        self._tracker.keep(within | self._landed if within & self._left else within)
