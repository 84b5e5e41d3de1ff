"""The naive engine's effects on a marker, from "Events" in docs/actions.md."""

from rules.referee.naive_sea import ahead

COMPASS = ("north", "east", "south", "west")


def spread(game, cells):
    neighbours = {ahead(cell, heading) for cell in cells for heading in COMPASS}
    return cells | (neighbours & game.sea.water)


def shifted(game, cell, heading):
    onward = ahead(cell, heading)
    return onward if onward in game.sea.water else cell


def nearer(game, cell, goals):
    ways = [game.sea.paths(goal) for goal in goals]

    def distance(start):
        return min((way[start] for way in ways if start in way), default=10**6)

    steps = (ahead(cell, heading) for heading in COMPASS)
    return next((step for step in steps if distance(step) < distance(cell)), cell)


def reshape(game, team, marker, cells):
    """Gives the marker these cells, and tells the change."""
    old, game.state["marked"][marker] = game.cells_of(marker), set(cells)
    if cells != old:
        change = {"marker": marker, "placed": cells - old, "removed": old - cells}
        game.told.append(("map", team, change, None))
