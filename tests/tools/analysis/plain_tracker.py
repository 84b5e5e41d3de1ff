"""The definitions of the analysis, spelled out on sets of (x, y). Shares no code with it."""

from collections import defaultdict

HEADINGS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def water_of(rows):
    return {(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph != "#"}


def moved(water, cells, dx, dy):
    return {cell for x, y in cells if (cell := (x + dx, y + dy)) in water}


def track(water, headings):
    """The number of candidates after 0, 1, 2... headings."""
    cells, counts = water, [len(water)]
    for dx, dy in headings:
        cells = moved(water, cells, dx, dy)
        counts.append(len(cells))
    return counts


def every_route(water, moves, zone=None, crossing=False):
    """Each route of up to so many moves, with its chance from its start and its candidates."""
    zone = zone or water

    def onward(route, chance, cells):
        yield route, chance, cells
        if len(route) > moves:
            return
        x, y = route[-1]
        legal = [
            (dx, dy)
            for dx, dy in HEADINGS
            if (x + dx, y + dy) in water and (crossing or (x + dx, y + dy) not in route)
        ]
        for dx, dy in legal:
            longer = (*route, (x + dx, y + dy))
            yield from onward(longer, chance / len(legal), moved(water, cells, dx, dy))

    for start in zone:
        yield from onward((start,), 1.0, zone)


def means(routes, group, value=lambda route, cells: len(cells)):
    """The mean of some value over the routes of each group, by their chances."""
    totals, chances = defaultdict(float), defaultdict(float)
    for route, chance, cells in routes:
        totals[group(route)] += chance * value(route, cells)
        chances[group(route)] += chance
    return {key: totals[key] / chances[key] for key in totals}


def moves_of(route):
    return len(route) - 1


def curve(water, moves, **options):
    by_moves = means(every_route(water, moves, **options), moves_of)
    return [by_moves.get(k) for k in range(moves + 1)]
