"""What one crew's printed sheets say, by id, so that no frontend words the rules again."""

from collections.abc import Iterable

from sublang.base.text.catalogues import language_of, not_spoken
from sublang.compiler.describe.events import rules_for, track_words
from sublang.compiler.describe.procedure import announcements, steps
from sublang.compiler.describe.rules import HEADINGS, Description, symbol_name
from sublang.compiler.describe.sea import NOTHING_HAPPENS, deck_words, rounds_due
from sublang.host.game.arguments import require_one_of
from sublang.host.game.refusals import Refused
from sublang.rules.model.cues import NEVER
from sublang.rules.model.event_rules import Deck, EventRule
from sublang.rules.model.scenario import Engineer, Json, Mode, Scenario, System, Team
from sublang.tools.playtest.team_signs import team_colours, team_letters
from sublang.tools.render import sheet_texts
from sublang.tools.render.briefing import Row, orders_with_ids
from sublang.tools.render.corrections import corrected
from sublang.tools.render.sheet_words import SheetWords, summary


def description(
    scenario: Scenario, mode: Mode, team: str, language: str, *, is_public: bool = False
) -> Json:
    """A crew's description; if `is_public`, less what only that crew or its side may know."""
    require_one_of("team", team, [each.id for each in mode.teams])
    if (spoken := language_of(str(language))) is None:
        raise Refused(not_spoken(str(language)))
    mode, words = corrected(mode), SheetWords(scenario.language, spoken)
    rules = Description(mode, words.name, words.text)
    rules = rules.known_to(None if is_public else mode.team(team))
    mode, reader = rules.mode, rules.mode.team(team)
    assert reader
    colours, letters = team_colours(rules.teams), team_letters(rules.teams)
    return {
        "team": reader.id,
        "mode": mode.id,
        "language": words.language,
        "title": words.text(scenario.title),
        "authors": sheet_texts.byline(scenario, words),
        "summary": words(summary(mode)),
        "mission": mode.is_mission,
        "briefing": words.text(scenario.briefing) if scenario.briefing else None,
        "notes": [words.text(note) for note in scenario.notes],
        "private": [] if is_public else sheet_texts.private_texts(words, reader),
        "orders": _rows(words, orders_with_ids(rules, words, reader, reader)),
        "procedure": _rows(words, steps(rules, reader).items()),
        "announcements": _table(words, ("label", "aloud", "secret"), announcements(rules)),
        "printed": sheet_texts.printed_rules(scenario, words),
        "departures": _table(words, ("label", "here", "usually"), rules.departures(reader)),
        "teams": {
            each.id: {
                "name": rules.teams[each.id],
                "colour": colours[each.id],
                "letter": letters[each.id],
                "secret_orders": each.id in rules.sealed,
                **_public_rules(rules, words, each, reader),
            }
            for each in mode.teams
        },
        "markers": {
            each.id: _named(rules.markers[each.id], sheet_texts.marker_rules(rules, words, each))
            for each in mode.map.markers
        },
        **_sea(rules, words, reader),
        "engineer": reader.engineer and _engineer(rules, words, reader, reader.engineer),
        "directions": {
            direction: {"name": words(name), "initial": initial}
            for (direction, name), initial in zip(HEADINGS.items(), words.initials, strict=True)
        },
    }


def _named(name: str, text: str) -> Json:
    return {"name": name, "text": text}


def _rows(words: SheetWords, rows: Iterable[tuple[str, Row]]) -> list[Json]:
    return [{"id": id, "label": words(label), "text": words(text)} for id, (label, text) in rows]


def _table(words: SheetWords, columns: Row, rows: Iterable[Row]) -> list[Json]:
    return [dict(zip(columns, map(words, row), strict=True)) for row in rows]


def _public_rules(rules: Description, words: SheetWords, team: Team, reader: Team) -> Json:
    orders = orders_with_ids(rules, words, team, reader)
    return {
        "orders": _rows(words, ((id, row) for id, row in orders if id != "others")),
        "systems": {system.id: _system(rules, words, system) for system in team.systems},
        "tracks": {
            track.id: _named(rules.track(track.id), words(track_words(rules, track)))
            for track in team.tracks
        },
        "events": {
            rule.event.id: _named(rules.events[rule.event.id], words.capitalised(rule.words))
            for rule in rules_for(rules, team)
        },
    }


def _sea(rules: Description, words: SheetWords, reader: Team) -> Json:
    said = {rule.event.id: rule.words for rule in rules_for(rules, reader)}

    def event(rule: EventRule) -> Json:
        return _named(rules.events[rule.id], words.capitalised(said.get(rule.id, NOTHING_HAPPENS)))

    return {
        "sea_events": {
            each.id: event(each) | {"notes": [*map(words.text, each.notes)]}
            for each in rules.mode.events
            if each.is_of_the_sea
        },
        "decks": {
            deck.id: _named(rules.decks[deck.id], words.capitalised(deck_words(rules, deck)))
            | {"cards": {card.id: event(card) for card in rules.mode.cards(deck.id)}}
            for deck in rules.mode.decks
        },
        "timetable": [
            *_timetable(rules.mode, "deck", rules.mode.decks),
            *_timetable(rules.mode, "event", (x for x in rules.mode.events if x.id in said)),
        ],
        "shared_tracks": {
            track.id: [id for id in rules.teams if id in rules.mode.sharers(reader, track)]
            for track in reader.tracks
            if track.shared != "no"
        },
    }


def _timetable(mode: Mode, kind: str, timed: Iterable[Deck | EventRule]) -> list[Json]:
    def written(span: range) -> Json:
        last = None if span.stop >= NEVER else span[-1]
        return {"first": span.start, "every": span.step, "last": last}

    return [
        {"kind": kind, "id": each.id, "rounds": [*map(written, spans)]}
        for each in timed
        if (spans := rounds_due(mode, each))
    ]


def _system(rules: Description, words: SheetWords, system: System) -> Json:
    return {
        "name": words.name(system.title, system.id),
        "notes": sheet_texts.card_notes(rules, words, system),
        "facts": _table(words, ("label", "text"), rules.facts(system)),
        "ready": words(sheet_texts.readiness(system)),
        "letter": system.glyph and words(system.glyph),
    }


def _engineer(rules: Description, words: SheetWords, team: Team, sheet: Engineer) -> Json:
    symbols = (symbol.id for panel in sheet.panels for symbol in panel.symbols)
    key = sheet_texts.breakdown_key(rules, words, team, sheet)
    return {
        "symbols": {id: words(symbol_name(id)) for id in symbols},
        "kinds": {kind: _named(*said) for kind, said in key.items()},
        "rules": sheet_texts.engineer_rules(words, sheet),
    }
