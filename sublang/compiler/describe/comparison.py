"""What differs for the players between two scenarios, after inheritance."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sublang.base.text.messages import say
from sublang.compiler.describe.changes import event_lines, record_words, system_words, team_changes
from sublang.compiler.resolve.notes import has_builtin_note
from sublang.compiler.resolve.parameter_blocks import default_of, rows_in
from sublang.compiler.resolve.scenario import PrintedSystems
from sublang.rules.model.geometry import Cell, Cells
from sublang.rules.model.scenario import Departure, Map, Marker, Mode, Scenario, System, Team, Text


class Difference(NamedTuple):
    """A parameter or text before and after, in the language's words; None where absent."""

    subject: str
    before: str | None
    after: str | None
    is_text: bool = False


class CellChange(NamedTuple):
    marker: Marker | None  # None for islands.
    added: bool
    cells: tuple[Cell, ...]


class MapChanges(NamedTuple):
    old: Map | None  # None for a mode that is new.
    new: Map
    differences: tuple[Difference, ...]
    cells: tuple[CellChange, ...]


class Comparison(NamedTuple):
    about: list[Difference]
    maps: list[tuple[list[str], MapChanges]]  # Each with the modes that it holds for.
    rules: dict[Difference, list[str]]  # Each with the modes and teams, unless it holds for all.


def compare(old: Scenario, new: Scenario, printed: PrintedSystems) -> Comparison:
    maps: list[tuple[list[str], MapChanges]] = []
    found: dict[Difference, list[tuple[str, str]]] = {}
    everyone = []
    for mode in new.modes:
        was = old.mode(mode.id)
        if changes := _map_changes(was and was.map, mode.map):
            if maps and maps[-1][1] == changes:
                maps[-1][0].append(mode.id)
            else:
                maps.append(([mode.id], changes))
        if was is None:
            continue
        for team in mode.teams:
            everyone.append(seat := (mode.id, team.id))
            for difference in _team_differences(was, mode, team, printed):
                found.setdefault(difference, []).append(seat)
    rules = {each: _scope(found[each], everyone) for each in sorted(found, key=_system_of)}
    return Comparison(list(_about(old, new)), maps, rules)


def _system_of(difference: Difference) -> list[str]:
    words = difference.subject.split()
    return words[1:2] if words[0] == "system" else []


def _scope(seats: list[tuple[str, str]], everyone: list[tuple[str, str]]) -> list[str]:
    modes, teams = (list(dict.fromkeys(column)) for column in zip(*seats, strict=True))
    all_modes, all_teams = (set(column) for column in zip(*everyone, strict=True))
    if len(set(seats)) < len(modes) * len(teams):
        return [say("{team} in {mode}", team=team, mode=mode) for mode, team in seats]
    return teams * (len(teams) < len(all_teams)) + modes * (len(modes) < len(all_modes))


def _changed(
    before: Mapping[str, str], after: Mapping[str, str], *, is_text: bool = False
) -> Iterator[Difference]:
    for subject in {**before, **after}:
        if before.get(subject) != after.get(subject):
            yield Difference(subject, before.get(subject), after.get(subject), is_text)


def _texts(
    owner: str, title: Text, notes: Sequence[Text] = (), briefing: Text | None = None
) -> dict[str, str]:
    """An owner's title, briefing and notes, by subject and language.

    The notes of one language are the lines of one text, so that a new one shifts no other.
    """
    texts: dict[str, list[str]] = {}
    for keyword, text in [("title", title), ("briefing", briefing), *(("note", n) for n in notes)]:
        for language, words in (text or {}).items():
            texts.setdefault(f"{owner} {keyword} {language}".lstrip(), []).append(words)
    return {subject: "\n".join(lines) for subject, lines in texts.items()}


def _about(old: Scenario, new: Scenario) -> Iterator[Difference]:
    def settings(scenario: Scenario) -> dict[str, str]:
        return {
            "scenario": scenario.id,
            "language": scenario.language,
            "rules": " ".join(scenario.rulesets),
            "modes": " ".join(mode.id for mode in scenario.modes),
            "teams": " ".join(team.id for team in scenario.modes[0].teams),
            **{
                f"data {key}": " ".join(f'"{value}"' for value in values)
                for key, values in scenario.data.items()
            },
        }

    def texts(scenario: Scenario) -> dict[str, str]:
        authors = {"author": "\n".join(scenario.authors)} if scenario.authors else {}
        return _texts("", scenario.title, scenario.notes, scenario.briefing) | authors

    yield from _changed(settings(old), settings(new))
    yield from _changed(texts(old), texts(new), is_text=True)
    for team in new.modes[0].teams:
        if was := old.modes[0].team(team.id):
            own = (_texts(f"team {team.id}", t.title, t.notes, t.briefing) for t in (was, team))
            yield from _changed(*own, is_text=True)


def _team_differences(
    old_mode: Mode, mode: Mode, team: Team, printed: PrintedSystems
) -> Iterator[Difference]:
    """The differences in one team's rules. A new team is compared with the first old one."""
    was = old_mode.team(team.id) or old_mode.teams[0]
    for change in team_changes(old_mode, was, mode, team, {}):
        if not (change.system and change.parameter == "enabled"):
            yield _difference(change)
            continue
        added = change.after == ("yes",)
        yield Difference(f"system {change.system}", None, say("added") if added else say("removed"))
        if added:  # Players know a built-in system, so only its tuning is news.
            known = printed.get(change.system, {}).get(mode.id)
            yield from _changed(
                *(_parameters(s, mode) for s in (known, team.system(change.system)))
            )
    yield from _changed(_event_order(old_mode, mode), _event_order(mode, old_mode))
    yield from _changed(_settings(was), _settings(team))
    yield from _changed(_own_rules(old_mode, was), _own_rules(mode, team), is_text=True)
    old_systems = {system.id: system for system in was.systems}
    for system in team.systems:
        if before := old_systems.get(system.id):
            pair, name = (before, system), f"system {system.id}"
            # That a built-in note goes with a change of the rules is no news.
            is_tuned = system_words(before) != system_words(system)
            notes = (() if is_tuned and has_builtin_note(s) else s.notes for s in pair)
            texts = (_texts(name, s.title, own) for s, own in zip(pair, notes, strict=True))
            yield from _changed(*texts, is_text=True)
            aliases = (" ".join(sorted(each.aliases)) or "none" for each in pair)
            yield from _changed(*({f"{name} alias": words} for words in aliases))


def _settings(team: Team) -> dict[str, str]:
    """Those of a team's parameters that are no departures. Most tracks are not shared at all."""
    settings = {"victory secret": "yes" if team.victory_is_secret else "no"}
    for track in team.tracks:
        own = {"max": track.max, "start": track.start, "secret": "yes" if track.secret else "no"}
        own |= {} if track.shared == "no" else {"shared": track.shared}
        settings |= {f"track {track.id} {name}": str(value) for name, value in own.items()}
    return settings


def _own_rules(mode: Mode, team: Team) -> dict[str, str]:
    """The events and decks, and the texts of tracks and goals, which are compared line by line."""
    texts = _texts("victory", {}, team.victory_notes)
    for track in team.tracks:
        texts |= _texts(f"track {track.id}", track.title, track.notes)
    for keyword, blocks in (("event", mode.events), ("deck", mode.decks)):
        for block in blocks:
            texts[f"{keyword} {block.id}"] = "\n".join(event_lines(block))
            texts |= _texts(f"{keyword} {block.id}", block.title, block.notes)
    return texts


def _event_order(mode: Mode, other: Mode) -> dict[str, str]:
    """The order of the events, and of the decks, that the other mode has too."""
    events, decks = {each.id for each in other.events}, {each.id for each in other.decks}
    return {
        "events": " ".join(event.id for event in mode.events if event.id in events),
        "decks": " ".join(deck.id for deck in mode.decks if deck.id in decks),
    }


def _parameters(system: System | None, mode: Mode) -> dict[str, str]:
    if system is None:
        return {}
    words = system_words(system, set(mode.system_ids)).items()
    return {f"system {system.id} {name}": " ".join(values) for name, values in words}


def _difference(change: Departure) -> Difference:
    block = f"system {change.system}" if change.system else change.block
    subject = change.parameter if block == "team" else f"{block} {change.parameter}"
    joint = ", " if change.parameter in ("victory", "circuit") else " "  # Lists of whole lines.
    return Difference(subject, joint.join(change.before) or None, joint.join(change.after) or None)


def _map_changes(old: Map | None, new: Map) -> MapChanges | None:
    if old is None:
        return MapChanges(None, new, tuple(_changed({}, _shape(new))), ())
    differences = list(_changed(_shape(old), _shape(new)))
    cells = list(_cell_changes(None, _set(old, old.board.islands), _set(new, new.board.islands)))
    old_markers = {marker.id: marker for marker in old.markers}
    for marker in (old_markers | {marker.id: marker for marker in new.markers}).values():
        places = (_set(chart, chart.marked(marker.id)) for chart in (old, new))
        cells += _cell_changes(marker, *places)
    for marker in new.markers:
        was = old_markers.get(marker.id)
        differences += _changed(_effects(was) if was else {}, _effects(marker))
        if was:
            texts = (_texts(f"marker {m.id}", m.title, m.notes) for m in (was, marker))
            differences += _changed(*texts, is_text=True)
    return MapChanges(old, new, tuple(differences), tuple(cells)) if differences or cells else None


def _shape(chart: Map) -> dict[str, str]:
    return {
        "size": f"{chart.board.width}x{chart.board.height}",
        "sector-size": f"{chart.sector_width}x{chart.sector_height}",
    }


def _effects(marker: Marker) -> dict[str, str]:
    """A marker's parameters in words, without the empty ones that are empty by default."""
    words = record_words(marker)
    rows = (row for f, row in rows_in(marker).items() if getattr(marker, f) or default_of(row))
    return {f"marker {marker.id} {row.name}": " ".join(words[row.name]) for row in rows}


def _set(chart: Map, cells: Cells) -> dict[Cell, None]:
    """The cells as an ordered set, since bits cannot be compared between maps of two widths."""
    return dict.fromkeys(chart.board.cells(cells))


def _cell_changes(
    marker: Marker | None, before: Mapping[Cell, None], after: Mapping[Cell, None]
) -> Iterator[CellChange]:
    for added, these, others in ((True, after, before), (False, before, after)):
        if cells := tuple(cell for cell in these if cell not in others):
            yield CellChange(marker, added, cells)
