"""All that the sheets say and show, as data for the Typst templates."""

from collections.abc import Iterator, Sequence

from sublang.base.text.messages import Message, joined, listing, say, say_count, say_in
from sublang.compiler.describe import svg
from sublang.compiler.describe.endings import turns_to_count
from sublang.compiler.describe.parameters import meaning, words_of
from sublang.compiler.describe.procedure import (
    announcements,
    drill,
    has_gauges,
    picks_upgrade,
    steps,
)
from sublang.compiler.describe.rules import MODE_NAMES, Description
from sublang.compiler.describe.svg import Picture
from sublang.compiler.language.builtin import builtin_names, builtin_title
from sublang.compiler.resolve.notes import has_builtin_note
from sublang.rules.model.scenario import Engineer, Json, Mode, PackInfo, Scenario, System, Team
from sublang.rules.model.vocabulary import DEFAULT_RULESET, REAL_TIME, SYMBOL_KINDS
from sublang.tools.render.areas import area_remark, legend_signs
from sublang.tools.render.briefing import by_crews, orders
from sublang.tools.render.chart import chart
from sublang.tools.render.corrections import corrected
from sublang.tools.render.diagrams import diagrams
from sublang.tools.render.drill import hull
from sublang.tools.render.engineer import panels
from sublang.tools.render.intelligence import intelligence
from sublang.tools.render.own_rules import card_remarks, events_by_station, public_rows, tracks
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
    "turns": say("Cross off each turn, played or missed"),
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
_CIRCUITS = say(
    "Symbols with the same letter form a circuit: once all are crossed out, erase them."
)
_CIRCUIT_FIRST = say("A mark that completes a circuit never does damage.")
_FULL_PANEL = say("A full panel costs 1 damage and erases the sheet. Surfacing erases it too.")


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
        authors, untitled = listing(work.authors, "and", len(work.authors)), words(say("Scenarios"))
        return {
            "language": words.language,
            "words": {key: words(message) for key, message in _TEMPLATE_WORDS.items()},
            "title": words.text(work.title) if work.title else untitled,
            "name": words.name(work.title, work.id or untitled) if work.title else untitled,
            "authors": words(say("by {names}", names=authors)) if work.authors else None,
            "compass": self.sign(compass(words.initials), 84),
            "story": words.text(work.briefing) if work.briefing else None,
        }

    def cover(self, pack: PackInfo, words: SheetWords) -> Json:
        imprint = " · ".join(filter(None, [pack.version, pack.license]))
        return self._about(pack, words) | {"imprint": words(imprint)}

    def game(self, scenario: Scenario, mode: Mode, words: SheetWords) -> Json:
        mode = corrected(mode)
        rules = Description(mode, words.name, words.text)
        symbols = marker_symbols(mode, rules.markers)
        signs = legend_signs(mode.map, symbols)
        markers = [
            {
                "sign": self.sign(signs[marker.id]),
                "name": rules.markers[marker.id],
                "title": words.text(marker.title),
                "rules": words(
                    joined(
                        [
                            *rules.effects(marker),
                            *area_remark(mode.map.board, marker),
                            *map(words.text, marker.notes),
                        ]
                    )
                ),
            }
            for marker in mode.map.markers
        ]
        return self._about(scenario, words) | {
            "notes": [words.text(note) for note in scenario.notes],
            "orders": by_crews(rules, words, lambda team: orders(rules, words, team)),
            "events": by_crews(rules, words, lambda team: public_rows(rules, words, team)),
            "printed": _printed_rules(scenario, words),
            "departures": by_crews(rules, words, rules.departures),
            "mode": words(MODE_NAMES[mode.id]),
            "summary": words(summary(mode)),
            "chart": self.picture(chart(mode.map, symbols)),
            "markers": markers,
            "legend": [(marker["sign"], marker["name"]) for marker in markers],
            "turns": words.count(limit) if (limit := turns_to_count(mode)) else None,
            "crews": [self._crew(rules, words, team) for team in mode.teams],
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
        events, private = events_by_station(rules, words, team), [team.briefing, *team.notes]
        return _public_facts(rules, words, team) | {
            "id": team.id,
            "private": [words.text(text) for text in private if text],
            "events": events.captain,
            "mate-events": events.mate,
            "engineer-events": events.engineer,
            "tracks": tracks(rules, words, team.tracks),
            "mate-help": words(_GAUGE_HELP if has_gauges(team) else _NO_GAUGE_HELP),
            "sinks": words(meaning("team hull", team.hull)),
            "orders": orders(rules, words, team, brief=True),
            "letters": [
                (words(s.glyph), words.name(s.title, s.id)) for s in team.systems if s.glyph
            ],
            "enemies": [
                _public_facts(rules, words, enemy)
                | unnamed
                | {"tracks": tracks(rules, words, (t for t in enemy.tracks if not t.secret))}
                for enemy in enemies
            ],
            "steps": [[*map(words, row)] for row in steps(rules, team)],
            "calls": [[*map(words, row)] for row in announcements(rules)],
            "intelligence": intelligence(rules, words, team),
            "own-drill": None if team.engineer else _drill(rules, words, team),
            "standard": systems[True],
            "cards": systems[False],
            "sharing": [{key: card[key] for key in _ON_THE_GAUGE} for card in systems[False]],
            "engineer": team.engineer and self._engineer(rules, words, team, team.engineer),
        }

    def _system(self, rules: Description, words: SheetWords, system: System, team: Team) -> Json:
        colour, notes = system.blocked_by, [words.text(note) for note in system.notes]
        facts = [(words(subject), words(value)) for subject, value in rules.facts(system)]
        if not has_builtin_note(system):
            notes.insert(0, words(words_of(system).effect))
        notes += card_remarks(rules, words, system)
        ready = say_count("Ready at {n:,} box", "Ready at {n:,} boxes", system.gauge)
        # Drawn once, though every crew of a pack may carry the system.
        if (key := repr(system)) not in self.diagrams:
            self.diagrams[key] = [(self.picture(drawn), text) for drawn, text in diagrams(system)]
        return {
            "name": words.name(system.title, system.id),
            "title": words.text(system.title).strip() or system.id,
            "notes": notes,
            "facts": facts,
            "gauge": words.count(system.gauge),
            "ready": words(ready if system.gauge else say("Needs no gauge")),
            "uses": words.count(system.uses) if system.uses else None,
            "colour": self.sign(breakdown(colour), 30) if colour and team.engineer else None,
            "diagrams": [{"picture": p, "caption": words(text)} for p, text in self.diagrams[key]],
        }

    def _engineer(self, rules: Description, words: SheetWords, team: Team, sheet: Engineer) -> Json:
        circuits = [_CIRCUITS, _CIRCUIT_FIRST] if sheet.circuits else []
        present = {symbol.kind for panel in sheet.panels for symbol in panel.symbols}
        return {
            "panels": self.picture(panels(sheet, words)),
            "drill": _drill(rules, words, team),
            "key": [
                (
                    self.sign(breakdown(kind), 30),
                    words.capitalised(meaning("engineer panel", kind)),
                    words(joined(_breakdown_effects(rules, team, kind))),
                )
                for kind in SYMBOL_KINDS
                if kind in present
            ],
            "rules": [words(rule) for rule in (*circuits, _FULL_PANEL)],
        }


def _printed_rules(scenario: Scenario, words: SheetWords) -> str | None:
    """The sentence that names the ruleset that the departures are from; None for the default."""
    names = [name for name in scenario.rulesets if name in builtin_names()]
    if not names or names[-1] == DEFAULT_RULESET:
        return None
    return words(say("Printed rules: {title}.", title=builtin_title(names[-1], words.language)))


def _drill(rules: Description, words: SheetWords, team: Team) -> str | None:
    return words(drill(rules.mode, team)) if rules.mode.id == REAL_TIME else None


def _public_facts(rules: Description, words: SheetWords, team: Team) -> Json:
    """A team's name, its hull, and whether it picks equipment: what its enemies note too."""
    return {
        "name": rules.teams[team.id],
        "hull": words.count(team.hull),
        "picks": picks_upgrade(team),
    }


def _breakdown_effects(rules: Description, team: Team, kind: str) -> Iterator[Message]:
    used = [system.id for system in team.systems if system.blocked_by == kind]
    set_off = [system.id for system in team.systems if system.trigger_blocked_by == kind]
    names, mines = rules.equipment(used), rules.equipment(set_off)
    if kind == "radiation":
        yield say("With all of them crossed out, take 1 damage and erase the sheet.")
    elif used:
        yield say("While one is crossed out, you cannot use: {systems}.", systems=names)
        if set_off:
            yield say("Nor can you set off: {systems}.", systems=mines)
    elif set_off:
        yield say("While one is crossed out, you cannot set off: {systems}.", systems=mines)
    else:
        yield say("Stops none of your systems.")
