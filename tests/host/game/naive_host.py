"""A second host, on the naive engine, that does what docs/games.md says.

It finds a crew's choices by trying every step that could be named. `play` is a generator that
yields who is asked what, and is sent the choice.
"""

import pickle
from itertools import combinations, product

from rules.referee.naive_engine import Game
from rules.referee.naive_sea import HEADINGS, xy

LATER = {"charged_system": None, "symbol": None, "countered_by": None}
PUBLIC = {"strike": ("cell", "x", "y"), "ask-sector": ("enemy", "sector"), "repair": ("target",)}
PUBLIC |= {"ask-position": ("enemy",), "hack": ("enemy", "target"), "dash": (), "lay": ()}
PUBLIC |= {"event": ()}


class Host:
    def __init__(self, mode, first):
        self.mode, self.game, self.heard, self.round = mode, Game(mode), [], 0
        self.teams, self.chart = self.game.teams, mode["map"]
        self.real_time = mode["id"] == "real-time"
        names = list(self.teams)
        self.order = names[names.index(first) :] + names[: names.index(first)]
        self.misses, self.waiting = dict.fromkeys(names, 0), set()
        self.cells = [self.cell(spot) for spot in sorted(self.game.sea.cells)]
        self.labels = {"row": self.chart["row_labels"], "column": self.chart["column_labels"]}
        self.labels["sector"] = [sector["id"] for sector in self.chart["sectors"]]

    @property
    def winners(self):
        return self.game.state["winners"]

    def cell(self, spot):
        name = self.chart["column_labels"][spot[0]] + self.chart["row_labels"][spot[1]]
        return {"cell": name, "x": spot[0], "y": spot[1]}

    def say(self, kind, team, **fields):
        self.heard.append({"kind": kind, "team": team, "round": self.round, **fields})

    def refusal(self, team, step):
        before = pickle.dumps(self.game.state)
        self.game.play(LATER | step | {"team": team})
        self.game.state = pickle.loads(before)
        return self.game.refusal

    def legal(self, team, steps):
        return [step for step in steps if not self.refusal(team, step)]

    def play(self):
        yield from self.set_up()
        while self.winners is None:
            self.round += 1
            for team in self.order:
                if self.misses[team]:
                    self.misses[team] -= 1
                elif self.winners is None and self.game.afloat(team):
                    self.waiting.discard(team)
                    yield from self.turn(team)
            if self.winners is None:
                self.pass_time()

    def set_up(self):
        for name, team in self.teams.items():
            options = team["equipment"]["options"] + [None] * team["equipment"]["optional"]
            if len(options) > 1:
                offered = [{"kind": "equip", "system": each} for each in options]
                self.game.boat(name)["carries"] = (yield name, "equip", offered, None)["system"]
        for name, team in self.teams.items():
            if team["equipment"]["options"]:
                self.say("equip", name, system=self.game.boat(name)["carries"])
        for name, team in self.teams.items():
            spots = self.game.sea.marked.get(team["start_marker"], self.game.sea.water)
            offered = [{"kind": "dive", **self.cell(spot)} for spot in spots]
            self.game.boat(name)["at"] = xy((yield name, "dive", offered, None))
        self.say("first", self.order[0])
        self.pass_time()

    def turn(self, team):
        asked, used = "move", []
        while self.winners is None and self.game.afloat(team):
            mines = [spot for _, spot in self.game.state["mines"]]
            steps = [{"kind": "trigger", **self.cell(spot)} for spot in set(mines)]
            if asked == "move":
                steps += [{"kind": "move", "direction": way} for way in HEADINGS]
                steps += [{"kind": "surface", "swap": False, "swap_to": None}]
                names = [None, *self.game.systems[team]]
                steps += [{"kind": "surface", "swap": True, "swap_to": name} for name in names]
            offered = [{"kind": "end"}] * (asked == "act") + self.legal(team, steps)
            if (asked == "move") == self.game.move_or_use:
                offered += self.uses(team, used)
            step = yield team, asked, offered, None
            if step["kind"] == "end":
                return
            yield from self.complete(team, dict(step))
            if step["kind"] == "surface":
                self.surfaced(team)
                return
            asked = asked if step["kind"] == "trigger" else "act"
            used += [step["system"]] if "system" in step else []

    def uses(self, team, used):
        if used and self.mode["movement"]["move_between_uses"]:
            return
        names = {name for systems in self.game.systems.values() for name in systems}
        lengths = range(max(self.chart["width"], self.chart["height"]) + 1)
        tried = {
            "strike": self.cells,
            "lay": self.cells,
            "ask-sector": _all(enemy=self.teams, sector=self.labels["sector"]),
            "ask-position": _all(enemy=self.teams),
            "dash": _all(direction=HEADINGS, distance=lengths),
            "hack": _all(enemy=self.teams, target=names),
            "repair": _all(target=[None, *names]),
            "counter": [],
            "event": [{}],
        }
        for name, system in self.game.systems[team].items():
            for fields in tried[system["action"]] if name not in used else ():
                step = {"kind": system["action"], "system": name, **fields}
                reason = self.refusal(team, step | {"answers": [{"kind": "row"}] * 2})
                if reason in ("not-aboard", "not-charged", "breakdown", "cannot-pay", "not-here"):
                    break  # Whatever it names.
                if reason in (None, "same-kind", "wrong-kind"):
                    yield step

    def complete(self, team, step):
        if "direction" in step:
            for asked, field, key, names in (
                ("charge", "charged_system", "system", self.game.systems[team]),
                ("break", "symbol", "symbol", self.game.symbols(team)),
            ):
                fitting = [name for name in names if not self.refusal(team, step | {field: name})]
                if offered := [{"kind": asked, key: name} for name in fitting]:
                    step[field] = (yield team, asked, offered, None)[key]
        if step["kind"] == "ask-position":
            said = [_all(kind=[kind], label=labels) for kind, labels in self.labels.items()]
            kinds = [each for count in range(3) for each in combinations(said, count)]
            pairs = [list(pair) for each in kinds for pair in product(*each)]
            pairs = [pair for pair in pairs if not self.refusal(team, step | {"answers": pair})]
            offered = _all(kind=["answer"], answers=pairs)
            step["answers"] = (yield step["enemy"], "answer", offered, None)["answers"]
        counter = None
        if step["kind"] == "trigger":
            step["system"] = self.game.state["mines"][team, xy(step)]["id"]
        if step["kind"] in ("strike", "trigger"):
            counter = yield from self.defend(team, step)
        self.carry_out(team, step, counter)

    def defend(self, team, step):
        index = self.order.index(team)
        for other in self.order[index:] + self.order[:index]:
            refusal = self.refusal(team, step | {"countered_by": other})
            if other in self.waiting or refusal in ("not-an-enemy", "cannot-counter"):
                continue
            attack = {"team": team, "system": step["system"]}
            if refusal:
                yield other, "counter", [{"kind": "pass"}], attack
                continue
            before = pickle.dumps(self.game.state)
            self.game.play(step | {"team": team, "countered_by": other})
            counter = self.game.boat(other)["uses"][-1]
            self.game.state = pickle.loads(before)
            offered = [{"kind": "counter", "system": counter}, {"kind": "pass"}]
            if (yield other, "counter", offered, attack)["kind"] == "counter":
                step["countered_by"] = other
                return counter
        return None

    def carry_out(self, team, step, counter):
        game, kind = self.game, step["kind"]
        damage = self.damage()
        mines = dict(game.state["mines"])
        game.play(LATER | step | {"team": team})
        assert game.refusal is None
        if kind == "move":
            self.say(kind, team, direction=step["direction"])
        elif kind == "surface":
            self.say(kind, team, sector=game.reports.pop(team)[1])
            if step["swap"]:
                self.say("equip", team, system=step["swap_to"])
        elif kind == "trigger":
            self.say(kind, team, system=mines.pop((team, xy(step)))["id"], **self.cell(xy(step)))
        else:
            on_marker = game.systems[team][step["system"]].get("aim") == "marker"
            public = PUBLIC["strike" if on_marker else kind]
            self.say("use", team, system=step["system"], **{name: step[name] for name in public})
        if kind == "ask-position":
            self.say("answer", step["enemy"], answers=step["answers"])
        self.tell(each for each in game.costs if each[1] == team)
        if counter:
            self.say("counter", step["countered_by"], system=counter)
            self.tell(each for each in game.costs if each[1] != team)
        elif kind in ("strike", "trigger"):
            self.explosions(game.systems[team][step["system"]], xy(step), mines)
        for name, (report, _) in game.reports.items():
            self.say("report", name, report=report)
        self.tell(game.told)
        self.tell_damage(damage)

    def explosions(self, weapon, spot, mines):
        """Each blast in turn sets off mines by team, then by system, then in reading order."""
        queue = [(weapon, spot)]
        for system, centre in queue:
            hits = self.game.sea.blast(system, centre)
            effects = {"direct": system["on_mine"], "indirect": system["splash_on_mine"]}
            lit = sorted((c for c in hits if effects[hits[c]] == "detonate"), key=lambda c: c[::-1])
            for owner in self.teams:
                for mine, cell in product(self.game.systems[owner].values(), lit):
                    if mines.get((owner, cell)) == mine:
                        queue.append((mines.pop((owner, cell)), cell))
                        self.say("explosion", owner, system=mine["id"], **self.cell(cell))

    def surfaced(self, team):
        free = 4 if self.real_time else self.teams[team]["surfacing"]["free_turns"]
        self.misses[team] = max(free - 1, 0)
        self.waiting |= {team} if free else set()
        for enemy in () if self.real_time else set(self.teams) - self.game.side(team):
            self.misses[enemy] = 0
            self.waiting.discard(enemy)

    def pass_time(self):
        damage = self.damage()
        self.game.pass_time(self.round)
        self.tell(each for each in self.game.told if each[0] != "shown")
        self.tell_damage(damage)
        self.tell(("track", *each[1:]) for each in self.game.told if each[0] == "shown")

    def tell(self, told):
        for kind, team, fields, spot in told:
            self.say(kind, team, **fields, **(self.cell(spot) if spot else {}))

    def damage(self):
        return {name: self.game.boat(name)["damage"] for name in self.teams}

    def tell_damage(self, before):
        for name, damage in self.damage().items():
            if damage != before[name]:
                self.say("damage", name, damage=damage)

    def boat(self, team):
        boat, mines = self.game.boat(team), self.game.state["mines"]
        gauges = [system["gauge_id"] for system in self.game.systems[team].values()]
        return {
            **(self.cell(boat["at"]) if boat["at"] else {"cell": None, "x": None, "y": None}),
            "route": [self.cell(spot) for spot in boat["route"]],
            "carries": boat["carries"],
            "charges": {gauge: boat["marks"].get(gauge, 0) for gauge in gauges},
            "damage": boat["damage"],
            **({"tracks": boat["tracks"]} if boat["tracks"] else {}),
            "breakdowns": list(boat["breakdown"]),
            "mines": [
                self.cell(c) | {"system": m["id"]} for (t, c), m in mines.items() if t == team
            ],
        }


def _all(**options):
    return [dict(zip(options, values, strict=True)) for values in product(*options.values())]
