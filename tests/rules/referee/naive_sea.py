"""The naive engine's geometry: aims, blasts and chains on sets of (x, y)."""

HEADINGS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def xy(record):
    return record["x"], record["y"]


def ahead(cell, heading):
    return cell[0] + HEADINGS[heading][0], cell[1] + HEADINGS[heading][1]


class Sea:
    def __init__(self, chart):
        self.chart = chart
        self.cells = {(x, y) for x in range(chart["width"]) for y in range(chart["height"])}
        self.water = {(x, y) for x, y in self.cells if chart["rows"][y][x] == "."}
        self.marked = {m["id"]: set(map(xy, m["cells"])) for m in chart["markers"]}

    def labels(self, cell):
        column, row = self.chart["column_labels"][cell[0]], self.chart["row_labels"][cell[1]]
        sector = next(s["id"] for s in self.chart["sectors"] if column + row in s["cells"])
        return {"column": column, "row": row, "sector": sector}

    def lines(self, cell):
        """Each water cell in sight, with its distance."""
        seen = {cell: 0}
        for heading in HEADINGS:
            here = cell
            while (there := ahead(here, heading)) in self.water:
                seen[there], here = seen[here] + 1, there
        return seen

    def paths(self, cell):
        steps, queue = {cell: 0}, [cell]
        for here in queue:
            for there in (ahead(here, heading) for heading in HEADINGS):
                if there in self.water and there not in steps:
                    steps[there] = steps[here] + 1
                    queue.append(there)
        return steps

    def aim(self, system, origin, marked=None):
        aim = system["aim"]
        if aim == "anywhere":
            return self.cells if system["action"] == "strike" else self.water
        if aim == "marker":
            return (marked or self.marked).get(system["aim_marker"], set())
        if aim == "sector":
            own = self.labels(origin)["sector"]
            return {cell for cell in self.water if self.labels(cell)["sector"] == own}
        offsets = {(x, y): (abs(x - origin[0]), abs(y - origin[1])) for x, y in self.water}
        if aim == "around":
            return {cell for cell in self.water if max(offsets[cell]) == 1}
        steps = {cell: sum(offset) for cell, offset in offsets.items()}
        if aim != "distance":
            steps = self.paths(origin) if aim == "path" else self.lines(origin)
        most = len(self.cells) if system["range"] is None else system["range"]
        return {cell for cell, count in steps.items() if system["min_range"] <= count <= most}

    def blast(self, system, cell):
        """How each water cell is hit."""
        if system["blast"] == "cross":
            return {each: "direct" for each in self.lines(cell) if each in self.water}
        return {
            (x, y): "direct" if (x, y) == cell else "indirect"
            for x, y in self.water
            if max(abs(x - cell[0]), abs(y - cell[1])) <= system["radius"]
        }

    def chain(self, system, cell, mines):
        """`mines` maps (team, cell) to a system. Returns the blasts, and the mines left."""

        def effects(spot):
            for weapon, hits in blasts:
                if spot in hits:
                    yield weapon["on_mine" if hits[spot] == "direct" else "splash_on_mine"]

        blasts, left = [(system, self.blast(system, cell))], dict(mines)
        while lit := next((key for key in left if "detonate" in effects(key[1])), None):
            mine = left.pop(lit)
            blasts.append((mine, self.blast(mine, lit[1])))
        return blasts, {key: mine for key, mine in left.items() if "destroy" not in effects(key[1])}
