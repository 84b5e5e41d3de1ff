"""All that the sheets say and show, as data for the Typst templates."""

from collections.abc import Sequence

from sublang.describe import svg
from sublang.describe.svg import Picture
from sublang.model.scenario import System
from sublang.model.vocabulary import SYMBOL_KINDS, WEAPONS
from sublang.render.briefing import briefing, orders
from sublang.render.chart import chart
from sublang.render.diagrams import blast_diagram, pictogram, reach_diagram
from sublang.render.engineer import panels
from sublang.render.sentences import Sentences
from sublang.render.symbols import CELL, boat, breakdown, compass, marker_symbols
from sublang.render.values import Json, enemies_of, system_of
from sublang.render.wording import Wording, capitalised, plain


class Kit:
    """Collects each picture once, however many sheets show it."""

    def __init__(self) -> None:
        self.pictures: dict[str, int] = {}
        self.diagrams: dict[str, list[tuple[Json, str]]] = {}

    def picture(self, picture: Picture) -> Json:
        index = self.pictures.setdefault(picture.document(), len(self.pictures))
        return {"index": index, "width": picture.width / CELL, "height": picture.height / CELL}

    def sign(self, body: str, side: float = CELL) -> Json:
        return self.picture(Picture(side, side, svg.placed(body, side / 2, side / 2)))

    def data(self, games: Sequence[Json], cover: Json | None, paper: str) -> Json:
        colours = ("ink", "faded", "deep", "shelf", "sea")
        return {
            "paper": paper,
            "colours": {name: getattr(svg, name.upper()) for name in colours},
            "boat": self.sign(boat()),
            "cover": cover,
            "games": games,
            "pictures": list(self.pictures),
        }

    def _about(self, document: Json, words: Wording) -> Json:
        authors = words.listing(map(plain, document["authors"]))
        own = (key for key in words.book if key.startswith("sheet."))
        named = bool(document["title"])
        return {
            "language": words.language,
            "words": {key.removeprefix("sheet."): words(key) for key in own},
            "title": words.text(document["title"]) if named else words("sheet.booklet"),
            "name": words.name(document) if named else words("sheet.booklet"),
            "authors": words("by", names=authors) if document["authors"] else None,
            "compass": self.sign(compass(words("north.initial")), 84),
        }

    def cover(self, pack: Json, words: Wording) -> Json:
        return self._about(pack, words) | {
            "story": words.text(pack["briefing"]) if pack["briefing"] else None,
            "imprint": " · ".join(plain(pack[key]) for key in ("version", "license") if pack[key]),
        }

    def game(self, document: Json, mode: Json, words: Wording) -> Json:
        say, symbols = Sentences(mode, words), marker_symbols(mode, words)
        markers = [
            {
                "sign": self.sign(symbols[marker["id"]]),
                "name": words.name(marker),
                "title": words.text(marker["title"]),
                "rules": " ".join([*say.effects(marker), *map(words.text, marker["notes"])]),
            }
            for marker in mode["map"]["markers"]
        ]
        return {
            **self._about(document, words),
            **briefing(document, say),
            "mode": words(mode["id"]),
            "summary": say.summary(),
            "chart": self.picture(chart(mode["map"], symbols)),
            "markers": markers,
            "crews": [self._crew(say, team) for team in mode["teams"]],
        }

    def _crew(self, say: Sentences, team: Json) -> Json:
        words, enemies = say.words, enemies_of(say.mode, team)
        hackable = {
            target
            for enemy in enemies
            for system in enemy["systems"]
            if system["action"] == "hack" and system["repeat"] != "yes"
            for target in system["targets"]
        }
        systems: dict[bool, list[Json]] = {True: [], False: []}
        for system in team["systems"]:
            described = self._system(say, system, team) | {"hackable": system["id"] in hackable}
            systems[system["role"] == "standard"].append(described)
        return {
            "name": words.name(team),
            "hull": _count(team["hull"], words),
            "sinks": words("team.hull=N", team["hull"]),
            "orders": orders(say, team, brief=True),
            "letters": [
                (plain(system["glyph"]), words.name(system))
                for system in team["systems"]
                if system.get("glyph")
            ],
            "enemies": [
                {
                    "name": words.name(enemy),
                    "hull": _count(enemy["hull"], words),
                    "picks": _picks(enemy),
                }
                for enemy in enemies
            ],
            "standard": systems[True],
            "cards": systems[False],
            "picks": _picks(team),
            "engineer": self._engineer(say, team) if team["engineer"] else None,
        }

    def _system(self, say: Sentences, system: Json, team: Json) -> Json:
        words, colour, uses = say.words, system["blocked_by"], system["uses"]
        notes, facts = [words.text(note) for note in system["notes"]], say.facts(system)
        if not notes or not (facts or system["role"] == "standard"):
            notes.append(words(f"system.action={system['action']}"))
        return {
            "name": words.name(system),
            "title": words.text(system["title"]).strip() or system["id"],
            "notes": notes,
            "facts": facts,
            "gauge": _count(system["gauge"], words),
            "ready": words("ready", system["gauge"]),
            "uses": _count(uses, words) if uses else None,
            "colour": self.sign(breakdown(colour), 30) if colour and team["engineer"] else None,
            "diagrams": [
                {"picture": picture, "caption": words(caption) if caption else ""}
                for picture, caption in self._diagrams(system)
            ],
        }

    def _diagrams(self, system: Json) -> list[tuple[Json, str]]:
        """Drawn once, though every crew of a pack may carry the system."""
        if (key := repr(system)) not in self.diagrams:
            drawn = _diagrams(system_of(system))
            self.diagrams[key] = [(self.picture(picture), caption) for picture, caption in drawn]
        return self.diagrams[key]

    def _engineer(self, say: Sentences, team: Json) -> Json:
        words, engineer = say.words, team["engineer"]
        present = {symbol["kind"] for panel in engineer["panels"] for symbol in panel["symbols"]}
        return {
            "panels": self.picture(panels(engineer, words)),
            "key": [
                (
                    self.sign(breakdown(kind), 30),
                    capitalised(words(f"={kind}")),
                    _blocked(say, team, kind),
                )
                for kind in SYMBOL_KINDS
                if kind in present
            ],
            "rules": [*[words("circuits")] * bool(engineer["circuits"]), words("full-panel")],
        }


def _count(value: int, words: Wording) -> Json:
    return {"value": value, "text": words.number(value)}


def _picks(team: Json) -> bool:
    """Whether only the game will tell what it carries."""
    equipment = team["equipment"]
    return bool(equipment["options"]) and (len(equipment["options"]) > 1 or equipment["optional"])


def _diagrams(system: System) -> list[tuple[Picture, str]]:
    if system.action in WEAPONS:
        return [(reach_diagram(system), "sheet.reach"), (blast_diagram(system), "sheet.blast")]
    if system.action == "dash":
        return [(reach_diagram(system), "sheet.reach")]
    return [(pictogram(system), "")]


def _blocked(say: Sentences, team: Json, kind: str) -> str:
    words = say.words
    if kind == "radiation":
        return words("radiation")
    used, set_off = (
        [system["id"] for system in team["systems"] if system.get(field) == kind]
        for field in ("blocked_by", "trigger_blocked_by")
    )
    said = [words("blocks", systems=say.equipment(used))] if used else []
    if set_off:
        key = "blocks.trigger" if used else "blocks.only-trigger"
        said.append(words(key, systems=say.equipment(set_off)))
    return " ".join(said) or words("blocks.nothing")
