"""How likely each of a boat's possible cells is, by Bayes' rule.

A boat is taken to choose evenly among the courses open to it. So a course that was heard speaks
for the routes on which there were few others: along a coast, or beside the boat's own trail.
"""

from heapq import nlargest
from operator import itemgetter

from sublang.host.crews.sea import Heading, Sea
from sublang.host.crews.tracking import Layer, Tracker
from sublang.rules.model.geometry import Cells, indexes, spot_at

_MOST_ROUTES = 250  # It keeps the likeliest. A boat with more cells than these is not weighed.
_TRACE = 1e-9
_BITS = 4  # A cell's weight is rounded to so many bits.

_Routes = dict[tuple[Cells, Cells], float]  # By a route's last cell and its trail, its weight.


class WeighingTracker(Tracker):
    """A tracker that also follows single routes, each with a weight.

    The plain tracker says which cells are possible. These routes only say how likely they are.
    """

    def __init__(self, sea: Sea, cells: Cells) -> None:
        super().__init__(sea, cells, follows_routes=True)
        self._routes: _Routes = {}
        self._ends: Cells = 0  # The cells on which those routes end.
        self._layers: list[Layer] = []

    def move(self, heading: Heading, ends: Cells) -> None:
        sea, (_, clear, left, right) = self._sea, self._sea.unblocked(heading)
        found: _Routes = {}
        for (spot, trail), weight in self._possible_routes().items():
            if to := (spot & clear) << left >> right & ~trail:
                weight /= (sea.neighbours(spot) & ~(trail | sea.blocked)).bit_count()
                behind = trail | spot if sea.route_blocks else 0
                key = self._landing(to, behind) if to & sea.flowing else (to, behind)
                found[key] = found.get(key, 0.0) + weight
        super().move(heading, ends)
        self._follow(found)

    def dash(self, least: int, most: int, ends: Cells) -> None:
        found: _Routes = {}
        routes = _likeliest(self._possible_routes(), _MOST_ROUTES // 4)
        for (spot, trail), weight in routes.items():
            landings = self._dashes(spot, trail, least, most)
            for key in landings:
                found[key] = found.get(key, 0.0) + weight / len(landings)
        super().dash(least, most, ends)
        self._follow(_likeliest(found, _MOST_ROUTES))

    def surface(self, within: Cells) -> None:
        found: _Routes = {}
        for (spot, _), weight in self._possible_routes().items():
            found[spot, 0] = found.get((spot, 0), 0.0) + weight
        super().surface(within)
        self._follow(found)

    @property
    def layers(self) -> list[Layer]:
        routes = self._possible_routes()
        if routes and not self._layers:
            weights: dict[Cells, float] = {}
            for (spot, _), weight in routes.items():
                weights[spot] = weights.get(spot, 0.0) + weight
            scale, total, layers = (2**_BITS - 1) / max(weights.values()), 0, [0] * _BITS
            for spot, weight in weights.items():
                total += (rounded := round(weight * scale))
                for bit in range(rounded.bit_length()):
                    if rounded >> bit & 1:
                        layers[bit] |= spot
            self._layers = [(cells, total / (1 << bit)) for bit, cells in enumerate(layers)]
        return self._layers or super().layers

    @property
    def likely(self) -> Cells:
        layers = self.layers
        return layers[-1][0] | layers[-2][0] if len(layers) > 1 else self.cells

    def _dashes(
        self, spot: Cells, trail: Cells, least: int, most: int
    ) -> list[tuple[Cells, Cells]]:
        """The cell and trail after each dash. Staying put counts once for each heading."""
        sea, found = self._sea, []
        for _, clear, left, right in map(sea.unblocked, sea.headings.values()):
            at, behind = spot, trail
            for distance in range(most + 1):
                if distance >= least:
                    found.append(self._landing(at, behind) if at & sea.flowing else (at, behind))
                behind |= at if sea.route_blocks else 0
                if not (at := (at & clear) << left >> right & ~behind):
                    break
        return found

    def _landing(self, entered: Cells, trail: Cells) -> tuple[Cells, Cells]:
        """The cell and trail after a current."""
        to = self._sea.carried(entered, ~trail)
        return to, trail | entered if to != entered and self._sea.route_blocks else trail

    def _follow(self, routes: _Routes) -> None:
        """Takes these routes, with their weights scaled so that none dwindles to nothing."""
        most, ends = max(routes.values(), default=1.0), 0
        for key, weight in routes.items():
            routes[key] = weight / most + _TRACE
            ends |= key[0]
        self._routes, self._ends, self._layers = routes, ends, []

    def _possible_routes(self) -> _Routes:
        """The routes, fitted to the tracker's cells. A cell that has none gets the least weight."""
        if self.count > _MOST_ROUTES:
            self._follow({})
        elif (cells := self.cells) != self._ends:
            routes = {key: weight for key, weight in self._routes.items() if key[0] & cells}
            if missing := cells & ~self._ends:
                least = min(routes.values(), default=1.0)
                routes |= {(spot_at(index), 0): least for index in indexes(missing)}
            self._routes, self._ends, self._layers = routes, cells, []
        return self._routes


def _likeliest(routes: _Routes, most: int) -> _Routes:
    if len(routes) <= most:
        return routes
    return dict(nlargest(most, routes.items(), key=itemgetter(1)))
