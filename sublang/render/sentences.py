"""The rules of one mode in plain words."""

import re
from collections.abc import Iterable, Sequence

from sublang.describe.changes import system_words
from sublang.language.table import BLOCKS
from sublang.model.geometry import DIRECTIONS
from sublang.model.vocabulary import OUTCOMES, POLICIES
from sublang.render.values import Json, enemies_of, system_of
from sublang.render.wording import Wording, plain

_BY_INITIAL = {direction[0].upper(): direction for direction in DIRECTIONS}
_COUNT = re.compile(r"[0-9]{1,9}")
# What a card need not say: it is drawn, or it is nothing special.
_DRAWN = ("role", "action", "gauge", "blocked-by")
_UNREMARKABLE = {
    "uses": ("any",),
    "min-range": ("0", "1"),
    "blast": ("area",),
    "radius": ("0", "1"),
    "on-mine": ("ignore",),
    "splash-on-mine": ("ignore",),
    "trigger-blocked-by": ("none",),
    "erased-on-swap": ("no",),
    "repeat": ("yes",),
    "sacrifice": ("no",),
}


class Sentences:
    def __init__(self, mode: Json, words: Wording) -> None:
        self.mode, self.words = mode, words
        teams = mode["teams"]
        self.teams = {team["id"]: words.name(team) for team in teams}
        self.markers = {marker["id"]: words.name(marker) for marker in mode["map"]["markers"]}
        self.systems = {
            change["system"]: words.name({"id": change["system"], "title": change["title"]})
            for team in teams
            for change in team["departures"]
            if change["title"]
        }
        self.systems |= {each["id"]: words.name(each) for team in teams for each in team["systems"]}

    def summary(self) -> str:
        sea = self.mode["map"]
        sectors = self.words("sectors", len(sea["sectors"]))
        return f"{self.words(self.mode['id'])} · {sea['width']} × {sea['height']} · {sectors}"

    def _names(self, titles: dict[str, str], ids: Iterable[str], conjunction: str = "and") -> str:
        named = (titles.get(name) or plain(name) for name in ids if name != "none")
        return self.words.listing(named, conjunction)

    def crews(self, ids: Iterable[str]) -> str:
        return self._names(self.teams, ids)

    def equipment(self, ids: Iterable[str], conjunction: str = "and") -> str:
        return self._names(self.systems, ids, conjunction)

    def place(self, *ids: str) -> str:
        return self._names(self.markers, ids, "or")

    def effects(self, marker: Json) -> list[str]:
        """What a marker does, as far as programs know it."""
        words, teams, name = self.words, self.mode["teams"], marker["id"]
        said = []
        if marker["entry_damage"]:
            said.append(words("effect.damage", marker["entry_damage"]))
        if marker["push"]:
            said.append(words("effect.push", towards=words(f"{marker['push']}.towards")))
        concerned = {
            "start": [t for t in teams if t["start_marker"] == name],
            "goal": [t for t in teams if any(v.get("marker") == name for v in t["victory"])],
            "safe": [t for t in teams if name in t["surfacing"]["safe_markers"]],
        }
        for effect, some in concerned.items():
            if some:
                crews = self.crews(team["id"] for team in some)
                everyone = len(some) == len(teams)
                said.append(words(f"effect.{effect}" + ".all" * everyone, crews=crews))
        firing = {s["id"]: s for t in teams for s in t["systems"] if s.get("aim_marker") == name}
        if firing:
            said.append(words("effect.target", systems=self.equipment(firing)))
        return said

    def goal(self, team: Json) -> list[str]:
        enemies = [enemy["id"] for enemy in enemies_of(self.mode, team)]
        lines = []
        for line in team["victory"]:
            if line["kind"] == "sink":
                lines.append(self._sink(["all"] if line["teams"] == enemies else line["teams"]))
            elif line["kind"] == "reach":
                lines.append(self._reach(line["marker"], line["surfaced"]))
            else:
                unit = "minutes" if line["turns"] is None else "turns"
                lines.append(self._after(line[unit], unit, line["outcome"]))
        return lines or [self.words("victory.none")]

    def _sink(self, ids: Sequence[str]) -> str:
        if list(ids) == ["all"]:
            return self.words("victory.sink.all", len(self.teams) - 1)
        return self.words("victory.sink", len(ids), crews=self.crews(ids))

    def _reach(self, marker: str, surfaced: bool) -> str:
        return self.words("victory.reach" + ".surfaced" * surfaced, place=self.place(marker))

    def _after(self, count: int, unit: str, outcome: str) -> str:
        return self.words(f"victory.{outcome}", time=self.words(unit, count))

    def _victory(self, line: str) -> str:
        match line.split():
            case ["sink", *ids]:
                return self._sink(ids)
            case ["reach", marker, *surfaced]:
                return self._reach(marker, bool(surfaced))
            case ["after", count, "turns" | "minutes" as unit, outcome]:
                if _COUNT.fullmatch(count) and outcome in OUTCOMES:
                    return self._after(int(count), unit, outcome)
            case ["none"]:
                return self.words("victory.none")
        return plain(line)

    def offer(self, policy: str, options: Sequence[str], optional: bool) -> str:
        offer = self.words(f"equipment.{policy}", systems=self.equipment(options, "or"))
        return self.words("equipment.optional", offer=offer) if optional else offer

    def surfacing(self, team: Json) -> str:
        words, rules = self.words, team["surfacing"]
        said = [words("surfacing.cost", rules["damage"])]
        safe = [name for name in rules["safe_markers"] if name in self.markers]
        if rules["damage"] and safe:
            said.append(words("surfacing.except", place=self.place(*safe)))
        if rules["free_turns"] is not None:
            said.append(words("surfacing.turns", rules["free_turns"]))
        return " ".join(said)

    def label(self, block: str, parameter: str) -> str:
        words = self.words
        kind, _, direction = parameter.partition(" ")
        if (block, kind) == ("engineer", "panel") and direction in DIRECTIONS:
            return words("engineer.panel.of", direction=words(direction))
        key = f"{block}.{parameter}"
        known = key == "team.allies" or parameter in BLOCKS[block]
        return words(key) if known and key in words.book else plain(parameter)

    def value(self, block: str, parameter: str, values: Sequence[str]) -> str:
        """A statement's values, as a departure lists them. Words unknown here are kept."""
        words, key = self.words, f"{block}.{parameter}"
        match key, values:
            case _, []:
                return "–"
            case "team.victory", _:
                return " ".join(map(self._victory, values))
            case "team.allies", _ if list(values) != ["none"]:
                return self.crews(values)
            case "team.start", [marker] if marker != "any":
                return self.place(marker)
            case "team.equipment", [policy, *rest] if policy in POLICIES:
                options = [name for name in rest if name != "optional"]
                return self.offer(policy, options, "optional" in rest)
            case "surfacing.safe", _:
                here = [name for name in values if name in self.markers]
                return self.place(*here) if here else words("nowhere")
            case "system.aim", ["marker", marker]:
                return words("aim.marker", place=self.place(marker))
            case "system.targets" | "system.stops", _:
                return self.equipment(values)
            case "system.glyph", [letter]:
                return plain(letter)
            case "engineer.circuit", _ if list(values) != ["none"]:
                return "; ".join("–".join(map(self.symbol, ids.split())) for ids in values)
        return ", ".join(self._word(key, value) for value in values)

    def symbol(self, name: str) -> str:
        """A symbol's id, with the initial that its direction has in this language."""
        direction = _BY_INITIAL.get(name[0])
        return plain(self.words(f"{direction}.initial") + name[1:] if direction else name)

    def _word(self, key: str, value: str) -> str:
        words = self.words
        if _COUNT.fullmatch(value):
            return words(f"{key}=N", int(value)) if f"{key}=N" in words.book else value
        known = (each for each in (f"{key}={value}", f"={value}") if each in words.book)
        return next(map(words, known), plain(value))

    def facts(self, system: Json) -> list[tuple[str, str]]:
        """What a crew must know of a system besides its gauge and colour."""
        values = system_words(system_of(system))
        unsaid = set(_DRAWN)
        if system.get("blast") == "cross" or not system.get("radius"):
            unsaid |= {"splash", "radius", "splash-on-mine"}
        return [
            (self.label("system", name), self.value("system", name, value))
            for name, value in values.items()
            if name not in unsaid and value[0] not in _UNREMARKABLE.get(name, ())
        ]
