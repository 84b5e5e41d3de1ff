"""A second engine: cell by cell, from the compiled JSON alone, importing nothing of sublang's.

It is slow and plain on purpose, and does what docs/actions.md says.
"""

import pickle

from rules.referee.naive_chance import cards_of, draw_card
from rules.referee.naive_events import met_by_step, met_by_time, round_of, run_events
from rules.referee.naive_sea import Sea, ahead, xy


class Refused(Exception):
    pass


def refuse(condition, reason):
    if condition:
        raise Refused(reason)


class Game:
    def __init__(self, mode, chart=None, seed=None):
        """With no seed, the rolls and cards are those in its state's `dice` and `cards`."""
        self.movement, self.sea = mode["movement"], Sea(chart or mode["map"])
        self.teams = {team["id"]: team for team in mode["teams"]}
        self.systems = {n: {s["id"]: s for s in t["systems"]} for n, t in self.teams.items()}
        self.state = {"boats": {}, "mines": {}, "spent": set(), "winners": None}
        self.state |= {"marked": dict(self.sea.marked), "ended_rounds": None}
        self.state |= {"clock": 0, "dice": [], "cards": [], "counts": {}}
        self.events, self.decks, self.seed = mode.get("events", []), mode.get("decks", []), seed
        self.state["decks"] = {deck["id"]: cards_of(self, deck["id"]) for deck in self.decks}
        self.tracks = {n: {k["id"]: k for k in t.get("tracks", [])} for n, t in self.teams.items()}
        self.move_or_use = self.movement.get("turn") == "move-or-use"
        for name, team in self.teams.items():
            options, optional = team["equipment"]["options"], team["equipment"]["optional"]
            self.state["boats"][name] = {
                "at": None,
                "carries": options[0] if len(options) == 1 and not optional else None,
                "marks": {},
                "damage": 0,
                "uses": [],
                "must_move": False,
                "tracks": {key: track["start"] for key, track in self.tracks[name].items()},
                **{key: set() for key in ("route", "breakdown", "hacks", "disabled")},
            }
        self.forget()

    def forget(self):
        self.reports, self.hit, self.refusal, self.reached = {}, set(), None, set()
        self.spent, self.hit_by, self.revealed = set(), {}, set()
        self.direct, self.drawn = set(), {}
        self.told = []  # What costs and effects make public: a kind, a team, fields, and a cell.
        self.felt = []  # The same for what only that crew notices.

    def cells_of(self, marker):
        return self.state["marked"].get(marker, set())

    def is_on(self, team, marker):
        return self.boat(team)["at"] in self.cells_of(marker)

    def is_hidden(self, team, system):
        fog = (m for m in self.sea.chart["markers"] if system["id"] in m.get("hides_from", []))
        return any(self.is_on(team, marker["id"]) for marker in fog)

    def barred(self):
        """The blocked cells."""
        walls = [marker["id"] for marker in self.sea.chart["markers"] if marker.get("blocks")]
        return {cell for wall in walls for cell in self.cells_of(wall)}

    def values(self, team):
        """A boat's tracks. The sea, None, names only those that every boat has alike."""
        return self.boat(team or next(iter(self.teams)))["tracks"]

    def set_track(self, team, name, value):
        sharers = {"no": [team], "side": self.side(team), "all": self.teams}
        for sharer in sharers[self.tracks[team][name].get("shared", "no")]:
            self.values(sharer)[name] = value

    def add_to_track(self, team, name, amount):
        owner = team or next(iter(self.teams))
        values, track = self.values(owner), self.tracks[owner][name]
        before = values[name]
        self.set_track(owner, name, max(min(values[name] + amount, track["max"]), 0))
        if values[name] != before and not track["secret"]:
            self.told.append(("track", team, {"track": name, "value": values[name]}, None))

    def reveal(self, team, kind):
        if cell := self.boat(team)["at"]:
            labels = self.sea.labels(cell)
            label = labels.get(kind) or labels["column"] + labels["row"]
            self.revealed.add((team, kind, label))
            answers = {"answers": [{"kind": kind, "label": label}]}
            self.told.append(("reveal", team, *(({}, cell) if kind == "cell" else (answers, None))))

    def boat(self, team):
        return self.state["boats"][team]

    def afloat(self, team):
        return self.boat(team)["damage"] < self.teams[team]["hull"]

    def hurt(self, team, damage):
        self.boat(team)["damage"] = min(
            self.boat(team)["damage"] + damage, self.teams[team]["hull"]
        )

    def aboard(self, team, name):
        system = self.systems[team].get(name)
        is_there = system and (system["role"] != "upgrade" or self.boat(team)["carries"] == name)
        return system if is_there else None

    def where(self, team):
        refuse(self.boat(team)["at"] is None, "no-position")
        return self.boat(team)["at"]

    def is_enemy(self, team, other):
        return other != team and other not in self.teams[team]["allies"] and self.afloat(other)

    def enemy(self, team, other):
        refuse(not self.is_enemy(team, other), "not-an-enemy")
        return self.boat(other)

    def symbols(self, team):
        panels = (self.teams[team]["engineer"] or {"panels": []})["panels"]
        return {s["id"]: (p["direction"], s["kind"]) for p in panels for s in p["symbols"]}

    def blocked(self, team, colour):
        return any(self.symbols(team)[each][1] == colour for each in self.boat(team)["breakdown"])

    def play(self, step):
        before, team = pickle.dumps(self.state), step["team"]
        self.forget()
        try:
            refuse(self.state["winners"] is not None, "game-over")
            refuse(not self.afloat(team), "sunk")
            if step["kind"] in ("move", "surface", "trigger"):
                getattr(self, step["kind"])(team, step)
            else:
                self.use(team, step)
            self.costs, self.told = (self.told, []) if self.spent else ([], self.told)
            run_events(self, met_by_step(self, step), team)
            self.judge()
        except Refused as refused:
            self.forget()
            self.state, self.refusal = pickle.loads(before), str(refused)

    def pass_time(self, last):
        """Up to the end of that round. 0, before any other, plays the start."""
        self.forget()
        ended = self.state["ended_rounds"]
        numbers = [0] if ended is None and last == 0 else range((ended or 0) + 1, last + 1)
        self.state["ended_rounds"] = max(ended or 0, last)
        for number in numbers:
            if self.state["winners"] is None:
                self.state["clock"] = number
                self.draw_cards(number)
                run_events(self, met_by_time(self, number))
                self.judge()
            if self.state["winners"] is None:
                self.test_clock(number)

    def draw_cards(self, number):
        is_due = met_by_time(self, number)
        decks = [deck["id"] for deck in self.decks if any(is_due(w, None) for w in deck["when"])]
        self.drawn = {deck: draw_card(self, deck) for deck in decks}

    def side(self, team):
        return frozenset([team, *self.teams[team]["allies"]])

    def test_clock(self, number):
        afloat = [name for name in self.teams if self.afloat(name)]
        due = [
            (name, line)
            for name, team in self.teams.items()
            for line in team["victory"]
            if line["kind"] == "after" and round_of(line) == number
            if self.side(name).intersection(afloat)
        ]
        if not due:
            return
        ranks = ["win", "most", "least-damage", "draw", "lose"]
        line = min((line for _, line in due), key=lambda line: ranks.index(line["outcome"]))
        best = [name for name, each in due if each["outcome"] == "win"]
        if line["outcome"] in ("most", "least-damage"):
            track, boats = line.get("track"), {name: self.boat(name) for name in afloat}
            scores = {n: b["tracks"][track] if track else -b["damage"] for n, b in boats.items()}
            best = [name for name in afloat if scores[name] == max(scores.values())]
            for name in afloat if track else ():
                if self.tracks[name][track]["secret"]:
                    self.told.append(("shown", name, {"track": track, "value": scores[name]}, None))
        sides = set(map(self.side, best))
        self.state["winners"] = set(*sides) if len(sides) == 1 else set()

    def judge(self):
        afloat, sides = set(filter(self.afloat, self.teams)), set()
        for name, team in self.teams.items():
            side, tracks = self.side(name), self.boat(name)["tracks"]
            sinks = [line["teams"] for line in team["victory"] if line["kind"] == "sink"]
            goals = [not afloat & set(each) for each in sinks]
            goals += [
                tracks[v["track"]] >= v["amount"] for v in team["victory"] if v["kind"] == "have"
            ]
            if side & afloat and (name in self.reached or any(goals)):
                sides.add(side)
        if sides or not afloat:
            self.state["winners"] = set(*sides) if len(sides) == 1 else set()
        elif any(map(self.has_lost, self.teams)):
            self.state["winners"] = set()

    def has_lost(self, team):
        limits = [line for line in self.teams[team]["victory"] if line["kind"] == "lose-at"]
        return any(self.values(team)[limit["track"]] >= limit["amount"] for limit in limits)

    def reach(self, team, surfaced):
        for line in self.teams[team]["victory"]:
            counts = line["kind"] == "reach" and line["surfaced"] == surfaced and self.afloat(team)
            if counts and self.is_on(team, line["marker"]):
                self.reached.add(team)

    def advance(self, team, heading):
        there = ahead(self.boat(team)["at"], heading)
        refuse(there not in self.sea.cells, "off-map")
        refuse(there not in self.sea.water, "island")
        refuse(reason := self.obstacle(team, there), reason)
        self.go(team, there)

    def obstacle(self, team, there):
        obstacles = self.movement["blocked_by"]
        if there in self.barred():
            return "blocked"
        if "route" in obstacles and there in self.boat(team)["route"]:
            return "own-route"
        return "mines" in obstacles and (team, there) in self.state["mines"] and "own-mine"

    def go(self, team, there):
        boat = self.boat(team)
        boat["route"], boat["at"] = (boat["route"] | {boat["at"]}) - {there}, there

    def move(self, team, step):
        boat = self.boat(team)
        self.where(team)
        for _ in range(step.get("distance", 1)):
            self.advance(team, step["direction"])
            self.felt.append(("sailed", team, {}, boat["at"]))
        boat["must_move"] = False
        if name := step["charged_system"]:
            refuse(not (system := self.aboard(team, name)), "not-aboard")
            refuse(name in boat["disabled"], "disabled")
            refuse(boat["marks"].get(system["gauge_id"], 0) == system["gauge"], "gauge-full")
            boat["marks"][system["gauge_id"]] = boat["marks"].get(system["gauge_id"], 0) + 1
        if step["symbol"]:
            self.mark_breakdown(team, step["direction"], step["symbol"])
        here = [m for m in self.sea.chart["markers"] if self.is_on(team, m["id"])]
        self.hurt(team, sum(marker["entry_damage"] for marker in here))
        self.felt += [
            ("marker", team, {"marker": m["id"]}, None) for m in here if m["entry_damage"]
        ]
        self.reach(team, False)
        pushes = [marker for marker in here if marker["push"]]
        if pushes and self.afloat(team) and not self.reached:
            try:
                self.advance(team, pushes[0]["push"])
            except Refused:
                return
            self.felt.append(("carried", team, {"marker": pushes[0]["id"]}, boat["at"]))
            self.reach(team, False)

    def mark_breakdown(self, team, heading, symbol):
        marked, symbols = self.boat(team)["breakdown"], self.symbols(team)
        refuse(symbols[symbol][0] != heading, "wrong-panel")
        refuse(symbol in marked, "already-marked")
        marked.add(symbol)
        for circuit in self.teams[team]["engineer"]["circuits"]:
            if marked.issuperset(circuit):
                marked.difference_update(circuit)
                self.felt.append(("circuit", team, {}, None))
        panel = {each for each, (direction, _) in symbols.items() if direction == heading}
        radiation = {each for each, (_, kind) in symbols.items() if kind == "radiation"}
        if panel <= marked or (radiation and radiation <= marked):
            marked.clear()
            self.felt.append(("overload", team, {}, None))
            self.hurt(team, 1)

    def surface(self, team, step):
        boat, rules, new = self.boat(team), self.teams[team], step["swap_to"]
        if step["swap"]:
            terms = rules["equipment"]
            refuse(not terms["swap"], "no-swap")
            refuse(new not in terms["options"] + [None] * terms["optional"], "not-on-offer")
        if step["swap"] and new != boat["carries"]:
            size = self.systems[team][new]["gauge"] if new else 0
            boat["carries"] = new
            boat["marks"]["scenario"] = min(boat["marks"].get("scenario", 0), size)
            mines = self.state["mines"]
            own = [key for key, mine in mines.items() if key[0] == team and mine["erased_on_swap"]]
            self.felt += [("mines-lost", team, {}, None) for _ in {mines.pop(k)["id"] for k in own}]
        boat["route"], boat["breakdown"] = set(), set()
        if boat["at"]:
            self.reports[team] = ("sector", self.sea.labels(boat["at"])["sector"])
            self.revealed.add((team, *self.reports[team]))
        if rules["surfacing"].get("reveals") == "cell":
            self.reveal(team, "cell")
        if not any(self.is_on(team, name) for name in rules["surfacing"]["safe_markers"]):
            self.hurt(team, rules["surfacing"]["damage"])
        self.reach(team, True)

    def spend(self, team, system):
        boat = self.boat(team)
        refuse(system["id"] in boat["disabled"], "disabled")
        refuse(boat["uses"].count(system["id"]) == system["uses"], "used-up")
        refuse(boat["marks"].get(system["gauge_id"], 0) < system["gauge"], "not-charged")
        refuse(self.blocked(team, system["blocked_by"]), "breakdown")
        costs, places = system.get("costs"), system.get("only_on")
        refuse(costs and boat["tracks"][costs["track"]] < costs["amount"], "cannot-pay")
        refuse(places and not any(self.is_on(team, name) for name in places), "not-here")
        boat["marks"][system["gauge_id"]] = 0
        boat["uses"].append(system["id"])
        self.spent.add((team, system["id"]))
        if costs:
            self.add_to_track(team, costs["track"], -costs["amount"])

    def use(self, team, step):
        refuse(not (system := self.aboard(team, step["system"])), "not-aboard")
        self.spend(team, system)
        refuse(self.boat(team)["must_move"], "move-first")
        self.boat(team)["must_move"] = self.movement["move_between_uses"] and not self.move_or_use
        getattr(self, system["action"].replace("-", "_"))(team, step, system)
        if step["countered_by"] and system["action"] != "strike":
            self.enemy(team, step["countered_by"])
            raise Refused("cannot-counter")

    def take_aim(self, team, cell, system):
        origin = None if system["aim"] in ("anywhere", "marker") else self.where(team)
        if cell not in self.sea.aim(system, origin, self.state["marked"]):
            raise Refused("out-of-range" if cell in self.sea.water else "island")
        if system["aim"] == "marker":
            refuse((system["aim_marker"], cell) in self.state["spent"], "marker-spent")
            self.state["spent"].add((system["aim_marker"], cell))

    def strike(self, team, step, system):
        self.take_aim(team, xy(step), system)
        self.attack(team, step, system)

    def lay(self, team, step, system):
        self.take_aim(team, xy(step), system)
        refuse(xy(step) in self.boat(team)["route"], "own-route")
        refuse((team, xy(step)) in self.state["mines"], "own-mine")
        self.state["mines"][team, xy(step)] = system

    def trigger(self, team, step):
        refuse(not (system := self.state["mines"].pop((team, xy(step)), None)), "no-mine")
        refuse(system["id"] in self.boat(team)["disabled"], "disabled")
        refuse(self.blocked(team, system["trigger_blocked_by"]), "breakdown")
        self.attack(team, step, system)

    def attack(self, team, step, system):
        if defender := step["countered_by"]:
            self.enemy(team, defender)
            reasons = []
            for name, counter in self.systems[defender].items():
                if self.aboard(defender, name) and system["id"] in counter.get("stops", ()):
                    try:
                        return self.spend(defender, counter)
                    except Refused as refused:
                        reasons.append(str(refused))
            raise Refused([*reasons, "cannot-counter"][0])
        blasts, self.state["mines"] = self.sea.chain(system, xy(step), self.state["mines"])
        self.hit = {cell for _, hits in blasts for cell in hits}
        self.direct = {cell for _, hits in blasts for cell in hits if hits[cell] == "direct"}
        for name in list(filter(self.afloat, self.teams)):
            cell = self.boat(name)["at"]
            taken = [(weapon, hits[cell]) for weapon, hits in blasts if cell in hits]
            self.hurt(name, sum(w["damage" if how == "direct" else "splash"] for w, how in taken))
            self.hit_by[name] = {weapon["id"] for weapon, _ in taken}
            if taken or name != team:
                self.reports[name] = (min((how for _, how in taken), default="miss"), None)
        return None

    def event(self, team, step, system):
        """Its events follow, as after any use."""

    def ask_sector(self, team, step, system):
        self.enemy(team, step["enemy"])
        is_there = self.sea.labels(self.where(step["enemy"]))["sector"] == step["sector"]
        is_seen = is_there and not self.is_hidden(step["enemy"], system)
        self.reports[step["enemy"]] = ("yes" if is_seen else "no", None)

    def ask_position(self, team, step, system):
        self.enemy(team, step["enemy"])
        truth, answers = self.sea.labels(self.where(step["enemy"])), step["answers"]
        if self.is_hidden(step["enemy"], system):
            refuse(answers, "wrong-kind")
            return
        kinds = [each["kind"] for each in answers]
        refuse(len(kinds) != (1 if system.get("answers") == "one-true" else 2), "wrong-kind")
        refuse(not set(kinds) <= set(system.get("kinds", truth)), "wrong-kind")
        refuse(len(set(kinds)) < len(kinds), "same-kind")
        refuse(sum(truth[each["kind"]] == each["label"] for each in answers) != 1, "not-one-true")

    def dash(self, team, step, system):
        self.where(team)
        most = step["distance"] if system["range"] is None else system["range"]
        refuse(not system["min_range"] <= step["distance"] <= most, "out-of-range")
        self.move(team, step)

    def hack(self, team, step, system):
        victim, name = self.enemy(team, step["enemy"]), step["target"]
        target = self.aboard(step["enemy"], name)
        refuse(not target or name not in system["targets"], "invalid-target")
        earlier = {
            "yes": False,
            "once-per-hacker": any(
                (name, team) in b["hacks"] for b in self.state["boats"].values()
            ),
            "once-per-victim": name in dict(victim["hacks"]),
        }
        refuse(earlier[system["repeat"]], "already-hacked")
        victim["marks"][target["gauge_id"]] = 0
        victim["hacks"].add((name, team))

    def repair(self, team, step, system):
        boat, name = self.boat(team), step["target"]
        refuse(not boat["damage"], "no-damage")
        standard = {key for key, each in self.systems[team].items() if each["role"] == "standard"}
        spare = standard - boat["disabled"] - {system["id"]}
        refuse(name not in (spare if system["sacrifice"] else {None}), "invalid-target")
        boat["disabled"] |= {name} - {None}
        boat["damage"] = max(boat["damage"] - system["amount"], 0)
