"""Where one boat can be, from what everyone has heard."""

from collections.abc import Callable

from sublang.host.crews.sea import Heading, Sea
from sublang.rules.model.geometry import Cells, index_of, indexes, next_cell, spot_at

MOST_HYPOTHESES = 40
MOST_MOMENTS = 16

# One shape of route, wherever it fits on the map:
# - the cells on which it can end;
# - its trail, with the bit `Sea.size + n` for a cell left that lies n bits from the end;
# - how many bits it has travelled, now and at each moment that is remembered.
Hypothesis = tuple[Cells, int, int, tuple[int, ...]]
# Cells that each have a chance of one in so many. The chances of layers that overlap add up.
Layer = tuple[Cells, float]


class Tracker:
    """The cells on which one boat can be, kept as hypotheses about its route.

    Too many hypotheses are merged into one that allows all of them, so the truth stays in.
    """

    def __init__(self, sea: Sea, cells: Cells, *, follows_routes: bool) -> None:
        self.cells, self.count = cells, cells.bit_count()
        self.mined: Cells = 0  # Where the boat may have a mine, which would stop a current.
        self.contradictions = 0  # Each time, it began again from the last announcement.
        self.is_in_doubt = False  # Since the last contradiction, the boat has not been asked.
        self.goal: Cells = 0  # No current takes it away from there.
        self._sea = sea
        self._most = MOST_HYPOTHESES if follows_routes else 1
        self._here = 1 << sea.size if follows_routes and sea.route_blocks else 0
        self._hypotheses: list[Hypothesis] = [(cells, 0, 0, ())]
        self._knows_whole_trail = follows_routes
        self._settled: list[Cells] = []  # Where it was at the moments from before a merger.

    @property
    def layers(self) -> list[Layer]:
        """How likely each cell is. A plain tracker holds them all equally likely."""
        return [(self.cells, self.count)]

    @property
    def likely(self) -> Cells:
        """The cells that are not far less likely than the likeliest."""
        return self.cells

    def move(self, heading: Heading, ends: Cells) -> None:
        """Follows a move. `ends` is where it can have ended, before any current."""
        self._finish(self._advanced(self._hypotheses, self._sea.unblocked(heading)), ends)

    def dash(self, least: int, most: int, ends: Cells) -> None:
        if len(self._hypotheses) > 3:
            self._merge()
        found = [] if least else list(self._hypotheses)
        for heading in map(self._sea.unblocked, self._sea.headings.values()):
            hypotheses, distance = self._hypotheses, 0
            while distance < most and (hypotheses := self._advanced(hypotheses, heading)):
                distance += 1
                if distance >= least:
                    found += hypotheses
        self._finish(found, ends)

    def jump(self, origins: Cells, marked: Cells, blocked: Cells, *, is_sure: bool) -> None:
        """Follows a jump from each origin to the next marked cell, unless something bars it."""
        sea, origins = self._sea, origins & self.cells
        if not (origins and marked):
            return
        if origins.bit_count() > MOST_HYPOTHESES:
            self.scatter(marked & ~blocked)
            return
        may_stay = not is_sure or (sea.route_blocks and not self._knows_whole_trail)
        ways = []
        for index in indexes(origins):
            to = next_cell(marked, spot_at(index))
            if (shift := index_of(to) - index) and not to & blocked:
                is_free = not (may_stay or (sea.mines_block and to & self.mined))
                ways.append((Heading("", spot_at(index), max(shift, 0), max(-shift, 0)), is_free))
        found = []
        for hypothesis in self._hypotheses:
            cells = hypothesis[0]
            for heading, is_free in ways:
                if jumped := self._advanced([hypothesis], heading):
                    found += jumped
                    cells &= ~heading.clear if is_free else -1
            if cells:
                found.append((cells, *hypothesis[1:]))
        self._adopt(found)
        if len(found) > self._most:
            self._merge()

    def scatter(self, landings: Cells) -> None:
        """Adds these cells as places that the boat may have jumped to, and forgets its trail."""
        self._merge()
        self._knows_whole_trail = False
        self._adopt([(self.cells | landings, 0, 0, ())])

    def surface(self, within: Cells) -> None:
        self.keep(within)
        self._hypotheses = [(cells, 0, way, past) for cells, _, way, past in self._hypotheses]
        self._knows_whole_trail = bool(self._here)

    def keep(self, within: Cells) -> None:
        if self.cells & ~within:
            self._adopt(_within(self._hypotheses, within), within)

    def remember(self) -> int:
        """A number for the present moment, to pass to `cells_at` and `keep_if_it_was`."""
        if len(self._hypotheses[0][3]) >= MOST_MOMENTS:
            self._merge()
        self._hypotheses = [
            (c, trail, way, (*past, way)) for c, trail, way, past in self._hypotheses
        ]
        return len(self._settled) + len(self._hypotheses[0][3]) - 1

    def cells_at(self, moment: int) -> Cells:
        if (slot := moment - len(self._settled)) < 0:
            return self._settled[moment]
        found = 0
        for cells, _, way, past in self._hypotheses:
            since = way - past[slot]
            found |= cells >> since if since >= 0 else cells << -since
        return found

    def keep_if_it_was(self, within: Cells, moments: list[int]) -> None:
        """Keeps the routes that were on one of these cells at one of these moments."""
        settled = len(self._settled)
        if any(moment < settled and self._settled[moment] & within for moment in moments):
            return
        slots, kept = [moment - settled for moment in moments if moment >= settled], []
        for cells, trail, way, past in self._hypotheses:
            now = 0
            for slot in slots:
                since = way - past[slot]
                now |= within << since if since >= 0 else within >> -since
            if cells & now:
                kept.append((cells & now, trail, way, past))
        self._adopt(kept)

    def prospect(self, surfaced_in: Cells = 0) -> "Prospect":
        """What is known now, or after a surfacing within these cells, for trying moves on."""
        if surfaced_in:
            return Prospect(self._advanced, [(self.cells & surfaced_in, 0, 0, ())])
        return Prospect(self._advanced, self._hypotheses)

    def _advanced(self, hypotheses: list[Hypothesis], heading: Heading) -> list[Hypothesis]:
        _, clear, left, right = heading
        here, step = self._here, left - right
        ahead = here << left >> right
        return [
            ((cells & clear) << left >> right, (trail | here) << right >> left, way + step, past)
            for cells, trail, way, past in hypotheses
            if cells & clear and not trail & ahead
        ]

    def _finish(self, hypotheses: list[Hypothesis], ends: Cells) -> None:
        if ends != self._sea.water:
            hypotheses = _within(hypotheses, ends)
        self._adopt(self._drifted(hypotheses) if self._sea.currents else hypotheses)
        if len(self._hypotheses) > self._most:
            self._merge()

    def _drifted(self, hypotheses: list[Hypothesis]) -> list[Hypothesis]:
        sea, found = self._sea, []
        may_be_held = sea.route_blocks and not self._knows_whole_trail
        mined = self.mined if sea.mines_block else 0
        for cells, trail, way, past in hypotheses:
            for current, heading in sea.currents if cells & sea.flowing else ():
                caught = cells & current & ~self.goal
                if caught and (carried := self._advanced([(caught, trail, way, past)], heading)):
                    found += carried
                    if not may_be_held:
                        cells ^= caught & ~(mined << heading.right >> heading.left)
            if cells:
                found.append((cells, trail, way, past))
        return found

    def _adopt(self, hypotheses: list[Hypothesis], told: Cells = -1) -> None:
        """Takes these hypotheses; if there are none, all the cells that it was just `told` of."""
        if not hypotheses:  # It has misheard, or a host has passed on something false.
            self._merge()
            self.contradictions += 1
            self._knows_whole_trail, self.is_in_doubt = False, True
            hypotheses = [(self._sea.water & told or self._sea.water, 0, 0, ())]
        cells = 0
        for hypothesis in hypotheses:
            cells |= hypothesis[0]
        self._hypotheses, self.cells, self.count = hypotheses, cells, cells.bit_count()

    def _merge(self) -> None:
        _, common, _, past = self._hypotheses[0]
        first = len(self._settled)
        self._settled += [self.cells_at(first + slot) for slot in range(len(past))]
        for hypothesis in self._hypotheses[1:]:
            common &= hypothesis[1]
            self._knows_whole_trail = False
        self._hypotheses = [(self.cells, common, 0, ())]


class Prospect:
    """What would be known of a boat after some further moves. It leaves out currents and jumps."""

    __slots__ = ("_advanced", "_after", "_hypotheses", "cells")

    def __init__(
        self,
        advanced: Callable[[list[Hypothesis], Heading], list[Hypothesis]],
        hypotheses: list[Hypothesis],
    ) -> None:
        self._advanced, self._hypotheses = advanced, hypotheses
        self._after: dict[str, Prospect] = {}
        cells = 0
        for hypothesis in hypotheses:
            cells |= hypothesis[0]
        self.cells = cells

    def after(self, heading: Heading) -> "Prospect":
        if not (found := self._after.get(heading.direction)):
            found = Prospect(self._advanced, self._advanced(self._hypotheses, heading))
            self._after[heading.direction] = found
        return found


def _within(hypotheses: list[Hypothesis], within: Cells) -> list[Hypothesis]:
    return [(c & within, trail, way, past) for c, trail, way, past in hypotheses if c & within]
