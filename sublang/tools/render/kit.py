"""All that the sheets say and show, as data for the Typst templates."""

from collections.abc import Sequence

from sublang.base.text.messages import say, say_in
from sublang.compiler.describe import svg
from sublang.compiler.describe.endings import time_to_count
from sublang.compiler.describe.parameters import meaning
from sublang.compiler.describe.procedure import (
    announcements,
    drill,
    has_gauges,
    picks_upgrade,
    steps,
)
from sublang.compiler.describe.rules import MODE_NAMES, Description
from sublang.compiler.describe.sea import wandering_markers
from sublang.compiler.describe.svg import Picture
from sublang.rules.model.scenario import Engineer, Json, Mode, PackInfo, Scenario, System, Team
from sublang.rules.model.vocabulary import REAL_TIME
from sublang.tools.render.areas import drawing_remarks, legend_signs
from sublang.tools.render.briefing import by_crews, orders
from sublang.tools.render.chart import chart
from sublang.tools.render.corrections import corrected
from sublang.tools.render.diagrams import diagrams
from sublang.tools.render.drill import hull
from sublang.tools.render.engineer import panels
from sublang.tools.render.intelligence import intelligence
from sublang.tools.render.own_rules import (
    events_by_station,
    mates_tracks,
    overheard_tracks,
    public_rows,
)
from sublang.tools.render.sea_sheet import sea_sheet, timetable_length
from sublang.tools.render.sheet_texts import (
    breakdown_key,
    byline,
    card_notes,
    engineer_rules,
    marker_rules,
    printed_rules,
    private_texts,
    readiness,
)
from sublang.tools.render.sheet_words import SheetWords, summary
from sublang.tools.render.symbols import CELL, boat, breakdown, compass, marker_symbols

_TEMPLATE_WORDS = {
    "briefing": say("Briefing"),
    "captain": say("Captain"),
    "radio": say("Radio Operator"),
    "mate": say("First Mate"),
    "engineer": say("Engineer"),
    "cards": say_in("the sheet of cards", "Equipment"),
    "contents": say("Contents"),
    "unofficial": say("An unofficial scenario for Captain Sonar"),
    "orders": say("Orders"),
    "rules": say("Special rules"),
    "markers": say("On the map"),
    "departures": say("What differs from the printed rules"),
    "no-departures": say("Apart from what is said above, the printed rules hold."),
    "here": say("In this scenario"),
    "usually": say("Normally"),
    "captain-help": say("Draw your route from dot to dot, and call out every heading."),
    "radio-help": say(
        "Trace each enemy’s route on a clear sheet, and slide it until it misses every island."
    ),
    "private": say("For your crew alone"),
    "engineer-help": say("For every move, cross out one symbol in the panel of its heading."),
    "cards-help": say("Keep the card of what you carry beside the First Mate."),
    "log": say("Log"),
    "headings": say("Headings heard"),
    "damage": say("Damage"),
    "scenario-gauge": say("Scenario gauge"),
    "aboard": say("Aboard:"),
    "hacked": say("Hacked"),
    "used": say("Used"),
    "table": say("At the table"),
    "table-help": say("Keep this where the whole crew can read it."),
    "calls": say("What is announced"),
    "aloud": say("Say aloud"),
    "secret": say("Keep secret"),
    "enemy": say("The enemy"),
    "turns": say("Cross off each round, once every crew has played or missed a turn"),
    "drill": say("Surfacing drill"),
    "overleaf": say("The orders are on the next page."),
    "crew": say("Crew:"),
    "to-print": say("Pages to print for each crew"),
    "colon": say_in("after a label", ":"),
}
_GAUGE_HELP = say("Mark one box of one gauge for every move. Using a system empties its gauge.")
_NO_GAUGE_HELP = say("Keep count of the boat’s damage, and of all that has boxes here.")
_ON_THE_GAUGE = ("name", "gauge", "ready", "colour")  # What the First Mate sees of a card.
_IN_CONTENTS = ("number", "title", "name", "summary", "chart", "briefed", "hands", "words")


class Kit:
    """Builds the templates' data, with each picture once however many sheets show it."""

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
            "hull": self.picture(hull()),
            "cover": cover,
            "contents": [{key: game[key] for key in _IN_CONTENTS} for game in games if cover],
            "games": games,
            "pages-before": 0,  # These two change where the kit is typeset in pieces.
            "pages-elsewhere": {},
            "pictures": list(self.pictures),
        }

    def _about(self, work: Scenario | PackInfo, words: SheetWords) -> Json:
        untitled = words(say("Scenarios"))
        return {
            "language": words.language,
            "words": {key: words(message) for key, message in _TEMPLATE_WORDS.items()},
            "title": words.text(work.title) if work.title else untitled,
            "name": words.name(work.title, work.id or untitled) if work.title else untitled,
            "authors": byline(work, words),
            "compass": self.sign(compass(words.initials), 84),
            "story": words.text(work.briefing) if work.briefing else None,
        }

    def cover(self, pack: PackInfo, words: SheetWords) -> Json:
        imprint = " · ".join(filter(None, [pack.version, pack.license]))
        return self._about(pack, words) | {"imprint": words(imprint)}

    def game(self, scenario: Scenario, mode: Mode, words: SheetWords) -> Json:
        """One mode's pages. Only a crew's own have what the secret goals of its side tell."""
        whole = Description(corrected(mode), words.name, words.text)
        rules = whole.known_to(None)
        mode = rules.mode
        symbols = marker_symbols(mode, rules.markers)
        signs = {id: self.sign(sign) for id, sign in legend_signs(mode.map, symbols).items()}
        markers = _markers(rules, words, signs)
        return self._about(scenario, words) | {
            "notes": [words.text(note) for note in scenario.notes],
            "orders": by_crews(rules, words, lambda team: orders(rules, words, team)),
            "events": by_crews(rules, words, lambda team: public_rows(rules, words, team)),
            "printed": printed_rules(scenario, words),
            "departures": by_crews(rules, words, rules.departures),
            "mode": words(MODE_NAMES[mode.id]),
            "summary": words(summary(mode)),
            "chart": self.picture(chart(mode.map, symbols, wandering_markers(mode))),
            "markers": markers,
            "legend": [(marker["sign"], marker["name"]) for marker in markers],
            "sea": sea_sheet(rules, words),
            "crews": [
                self._crew(rules, words, team)
                | _orders(whole.known_to(team), words, team.id, signs, timetable_length(rules))
                for team in mode.teams
            ],
        }

    def _crew(self, rules: Description, words: SheetWords, team: Team) -> Json:
        enemies = rules.mode.enemies(team)
        limited = (each for enemy in enemies for each in enemy.systems if each.repeat != "yes")
        hackable = {target for system in limited for target in system.targets or ()}
        systems: dict[bool, list[Json]] = {True: [], False: []}
        for system in team.systems:
            card = self._system(rules, words, system, team) | {"hackable": system.id in hackable}
            systems[system.role == "standard"].append(card)
        # So that both crews of a duel can have the same sheet.
        unnamed = {"name": words(say("The enemy"))} if len(rules.teams) == 2 else {}
        events = events_by_station(rules, words, team)
        return _public_facts(rules, words, team) | {
            "id": team.id,
            "private": private_texts(words, team),
            "events": events.captain,
            "mate-events": events.mate,
            "engineer-events": events.engineer,
            "mate-help": words(_GAUGE_HELP if has_gauges(team) else _NO_GAUGE_HELP),
            "sinks": words(meaning("team hull", team.hull)),
            "letters": [
                (words(s.glyph), words.name(s.title, s.id)) for s in team.systems if s.glyph
            ],
            "enemies": [
                _public_facts(rules, words, enemy)
                | unnamed
                | {"tracks": overheard_tracks(rules, words, enemy)}
                for enemy in enemies
            ],
            "steps": [[*map(words, row)] for row in steps(rules, team).values()],
            "calls": [[*map(words, row)] for row in announcements(rules)],
            "intelligence": intelligence(rules, words, team),
            "own-drill": None if team.engineer else _drill(rules, words, team),
            "standard": systems[True],
            "cards": systems[False],
            "sharing": [{key: card[key] for key in _ON_THE_GAUGE} for card in systems[False]],
            "engineer": team.engineer and self._engineer(rules, words, team, team.engineer),
        }

    def _system(self, rules: Description, words: SheetWords, system: System, team: Team) -> Json:
        colour = system.blocked_by
        facts = [(words(subject), words(value)) for subject, value in rules.facts(system)]
        # Drawn once, though every crew of a pack may carry the system.
        if (key := repr(system)) not in self.diagrams:
            self.diagrams[key] = [(self.picture(drawn), text) for drawn, text in diagrams(system)]
        drawn_for_it = [] if rules.mode.is_idle(system) else self.diagrams[key]
        return {
            "name": words.name(system.title, system.id),
            "title": words.text(system.title).strip() or system.id,
            "notes": card_notes(rules, words, system),
            "facts": facts,
            "gauge": words.count(system.gauge),
            "ready": words(readiness(system)),
            "uses": words.count(system.uses) if system.uses else None,
            "colour": self.sign(breakdown(colour), 30) if colour and team.engineer else None,
            "diagrams": [{"picture": p, "caption": words(text)} for p, text in drawn_for_it],
        }

    def _engineer(self, rules: Description, words: SheetWords, team: Team, sheet: Engineer) -> Json:
        key = breakdown_key(rules, words, team, sheet)
        return {
            "panels": self.picture(panels(sheet, words)),
            "drill": _drill(rules, words, team),
            "key": [(self.sign(breakdown(kind), 30), *said) for kind, said in key.items()],
            "rules": engineer_rules(words, sheet),
        }


def _markers(rules: Description, words: SheetWords, signs: dict[str, Json]) -> list[Json]:
    return [
        {
            "sign": signs[marker.id],
            "name": rules.markers[marker.id],
            "title": words.text(marker.title),
            "rules": marker_rules(rules, words, marker, drawing_remarks(rules.mode, marker)),
        }
        for marker in rules.mode.map.markers
    ]


def _orders(
    known: Description, words: SheetWords, crew: str, signs: dict[str, Json], timetable: int
) -> Json:
    """The parts of a crew's sheets that tell of goals, by what the crew knows of them.

    The Captain counts the rounds unless the sea's `timetable` has a box for each.
    """
    team = known.mode.team(crew)
    assert team
    rounds = 0 if known.mode.id == REAL_TIME else time_to_count(known)
    return {
        "orders": orders(known, words, team, brief=True),
        # A booklet would else print one page for two enemies, and so show their goals to be equal.
        "only-for": crew if known.has_secret_goals else None,
        "markers": _markers(known, words, signs),
        "tracks": mates_tracks(known, words, team),
        "turns": words.count(rounds) if rounds > timetable else None,
    }


def _drill(rules: Description, words: SheetWords, team: Team) -> str | None:
    return words(drill(rules.mode, team)) if rules.mode.id == REAL_TIME else None


def _public_facts(rules: Description, words: SheetWords, team: Team) -> Json:
    """A team's name, its hull, and whether it picks equipment: what its enemies note too."""
    return {
        "name": rules.teams[team.id],
        "hull": words.count(team.hull),
        "picks": picks_upgrade(team),
    }
