"""The rules of one mode in plain words, for `show` and for the sheets."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import Literal

from sublang.base.text.messages import Message, joined, listing, say, say_count, say_in
from sublang.compiler.describe import parameters
from sublang.compiler.describe.changes import system_words
from sublang.compiler.describe.clock_lines import clock_line, is_loss
from sublang.compiler.describe.parameters import label, meaning
from sublang.compiler.language.table import BLOCKS
from sublang.rules.model.event_traits import BLASTS
from sublang.rules.model.scenario import (
    After,
    Departure,
    Have,
    LoseAt,
    Marker,
    Mode,
    Reach,
    System,
    Team,
    Text,
    Victory,
    in_language,
)
from sublang.rules.model.vocabulary import REAL_TIME, SPLASH_PARAMETERS, TURN_BY_TURN

MODE_NAMES = {REAL_TIME: say("Real time"), TURN_BY_TURN: say("Turn by turn")}
HEADINGS = {"north": say("North"), "east": say("East"), "south": say("South"), "west": say("West")}
INITIALS = {
    "N": say_in("initial of north", "N"),
    "E": say_in("initial of east", "E"),
    "S": say_in("initial of south", "S"),
    "W": say_in("initial of west", "W"),
}
_OFFERS = {
    "any": say("free choice of one upgrade"),
    "choice": say("your pick of {systems}"),
    "imposed": say("always {systems}"),
    "none": say("no upgrade"),
}
_LISTS_OF_SYSTEMS = {
    f"system {p.name}" for p in BLOCKS["system"].values() if p.refers_to == "system"
}
_NO_VICTORY = say("No way to win of its own.")
_AGAINST_ENEMIES = ("victory", "free-turns")  # What only a mission's own orders can tell.


def symbol_name(symbol_id: str) -> Message:
    """A symbol's id, with the initial that its direction has in the reader's language."""
    return joined([INITIALS.get(symbol_id[0], symbol_id[0]), symbol_id[1:]], "")


def either(ways: Iterable[str], separator: str = " ") -> Message:
    """Ways to win, of which any one is enough."""
    first, *others = [*ways] or [_NO_VICTORY]
    return joined([first, *(say("Or: {way}", way=way) for way in others)], separator)


def missed_turns(team: Team) -> Iterator[Message]:
    """What surfacing costs in time where there is no enemy to play meanwhile."""
    if (missed := (team.surfacing.free_turns or 0) - 1) > 0:
        yield say_count("You miss your next turn.", "You miss your next {n:,} turns.", missed)


def _names(
    titles: Mapping[str, str], ids: Iterable[str], conjunction: Literal["and", "or"] = "and"
) -> Message:
    named = [titles.get(name, name) for name in ids if name != "none"]
    return listing(named, conjunction, len(named)) if named else say("none")


class Description:
    """The names and sentences for one mode's teams, systems, markers and goals.

    `name` turns a title and an id into what a thing is called; `text` picks a note's language.
    """

    def __init__(
        self,
        mode: Mode,
        name: Callable[[Text, str], str] = lambda _, id: id,
        text: Callable[[Text], str] = lambda text: in_language(text, "en"),
    ) -> None:
        self.mode, self.text, teams = mode, text, mode.teams
        self.events = {event.id: name(event.title, event.id) for event in mode.events}
        self.decks = {deck.id: name(deck.title, deck.id) for deck in mode.decks}
        self.sealed = frozenset[str]()  # The teams whose goals the reader may not know.
        self.tracks = {track.id: name(track.title, track.id) for track in teams[0].tracks}
        self.teams = {team.id: name(team.title, team.id) for team in teams}
        self.markers = {marker.id: name(marker.title, marker.id) for marker in mode.map.markers}
        titles = {d.system: d.title for t in teams for d in t.departures if d.system and d.title}
        titles |= {system.id: system.title for team in teams for system in team.systems}
        self.systems = {id: name(title, id) for id, title in titles.items()}

    def known_to(self, reader: Team | None) -> "Description":
        """The description less the secret goals of a crew's enemies; for None, less any."""
        if self.mode.is_mission:
            return self
        known = copy(self)
        known.mode = self.mode.known_to(reader)
        enemies = self.mode.enemies(reader) if reader else self.mode.teams
        known.sealed = frozenset(team.id for team in enemies if team.victory_is_secret)
        return known

    @property
    def has_secret_goals(self) -> bool:
        return not self.mode.is_mission and any(t.victory_is_secret for t in self.mode.teams)

    def crews(self, ids: Iterable[str], conjunction: Literal["and", "or"] = "and") -> Message:
        return _names(self.teams, ids, conjunction)

    def equipment(self, ids: Iterable[str]) -> Message:
        return _names(self.systems, ids)

    def any_of(self, ids: Iterable[str]) -> Message | None:
        """The systems' names, joined by "or"; None if there are none."""
        return _names(self.systems, named, "or") if (named := list(ids)) else None

    def track(self, id: str | None) -> str:
        return self.tracks.get(id or "", id or "")

    def see_rules(self, ids: Iterable[str]) -> Iterator[Message]:
        if named := list(ids):
            rules = _names(self.events, named)
            yield say_count(
                "See the rule: {rules}.", "See the rules: {rules}.", len(named), rules=rules
            )

    def hiding(self, marker: Marker) -> Iterator[Message]:
        """The sentences on which detectors a marker hides a boat from."""
        systems = [system for team in self.mode.teams for system in team.systems]
        hidden = {
            s.id: s for s in systems if s.id in marker.hides_from and not self.mode.is_idle(s)
        }
        for has_answers, sentence in (
            (False, say("A boat here always answers “no” to: {systems}.")),
            (True, say("A boat here answers only “hidden” to: {systems}.")),
        ):
            if ids := [id for id, system in hidden.items() if bool(system.answers) == has_answers]:
                yield sentence.fill(systems=self.equipment(ids))

    def blind_spots(self, system: System) -> Iterator[Message]:
        """The sentence on which markers hide a boat from a detector, if any do."""
        if markers := [each.id for each in self.mode.map.markers if system.id in each.hides_from]:
            hidden = say("But a boat on “{place}” always answers “no”.")
            if system.answers:
                hidden = say("But a boat on “{place}” answers only “hidden”.")
            yield hidden.fill(place=self.place(*markers))

    def place(self, *ids: str) -> Message:
        return _names(self.markers, ids, "or")

    def effects(self, marker: Marker) -> Iterator[Message]:
        """The sentences on what a marker does, apart from its notes."""
        teams, name = self.mode.teams, marker.id
        yield from parameters.marker_effects(marker)
        yield from self.hiding(marker)
        starting = [t.id for t in teams if t.start_marker == name]
        heading = [t.id for t in teams if name in t.goal_markers]
        safe = [t.id for t in teams if name in t.surfacing.safe_markers]
        for ids, for_some, for_all in (
            (starting, say("Start for {crews}."), say("Every boat starts on such a cell.")),
            (heading, say("Goal for {crews}."), say("The goal of every crew.")),
            (safe, say("Safe surfacing for {crews}."), say("Surfacing here does no damage.")),
        ):
            if ids:
                yield for_all if len(ids) == len(teams) else for_some.fill(crews=self.crews(ids))
        if firing := {s.id: s for t in teams for s in t.systems if s.aim_marker == name}:
            target = say("A target for: {systems}. Each such cell serves only once a game.")
            yield target.fill(systems=self.equipment(firing))
            triggers = (when for event in self.mode.events for when in event.when)
            if not any(when.kind in BLASTS and when.marker == name for when in triggers):
                yield say("A blast does not set it off or remove it.")
        if usable := {s.id: s for t in teams for s in t.systems if name in s.only_on}:
            yield say("A place to use: {systems}.", systems=self.equipment(usable))
        yield from self.see_rules(event.id for event in self.mode.events if name in event.markers)

    def goal(self, team: Team) -> Message:
        """A line for each way to win, and then for each way to lose a mission."""
        enemies = tuple(enemy.id for enemy in self.mode.enemies(team))
        wins = [self.victory(x, enemies) for x in team.victory if not is_loss(self.mode, x)]
        losses = [self.victory(x) for x in team.victory if is_loss(self.mode, x)]
        ways = either([*wins, *self.judged_goals(team)], "\n")
        return joined([ways, *losses, *self.secrecy(team)], "\n")

    def secrecy(self, team: Team) -> Iterator[Message]:
        if team.victory_is_secret and self.has_secret_goals:
            yield say("These orders are secret: the enemy is not told them.")

    def judged_goals(self, team: Team) -> list[str]:
        """The team's goals that people judge, from its victory notes."""
        return [*map(self.text, team.victory_notes)]

    def victory(self, line: Victory, everyone: tuple[str, ...] = ("all",)) -> Message:
        if isinstance(line, Reach):
            ending = say("End a move on a cell marked “{place}”.")
            sentence = say("Surface on a cell marked “{place}”.") if line.surfaced else ending
            return sentence.fill(place=self.place(line.marker))
        if isinstance(line, Have):
            sentence = say("Have {amount:,} on “{track}”.")
            return sentence.fill(amount=line.amount, track=self.track(line.track))
        if isinstance(line, After):
            return clock_line(self.mode, line, self.track(line.track))
        if isinstance(line, LoseAt):
            sentence = say("At {amount:,} on “{track}”, the mission is lost.")
            return sentence.fill(amount=line.amount, track=self.track(line.track))
        if line.teams == everyone:
            return say_count("Sink the enemy.", "Sink every enemy.", len(self.teams) - 1)
        sink = say_count("Sink this boat: {crews}.", "Sink these boats: {crews}.", len(line.teams))
        return sink.fill(crews=self.crews(line.teams))

    def offer(self, team: Team) -> Message:
        kit = team.equipment
        listed = "imposed" if kit.policy == "imposed" else "choice"
        offer = self._offer(listed if kit.options else "none", kit.options, kit.optional)
        return say("{offer}; may be changed on surfacing", offer=offer) if kit.swap else offer

    def _offer(self, policy: str, options: Sequence[str], optional: bool) -> Message:
        offer = _OFFERS[policy].fill(systems=_names(self.systems, options, "or"))
        return say("{offer}, or none at all", offer=offer) if optional else offer

    def surfacing(self, team: Team) -> Iterator[Message]:
        damage, turns = team.surfacing.damage, team.surfacing.free_turns
        cost = say_count("Costs {n:,} damage.", "Costs {n:,} damage.", damage)
        yield cost if damage else say("Does no damage.")
        if damage and (safe := [id for id in team.surfacing.safe_markers if id in self.markers]):
            yield say("It is safe on: {place}.", place=self.place(*safe))
        if team.surfacing.reveals == "cell":
            yield say("The cell is announced.")
        if self.mode.is_mission:
            yield from missed_turns(team)
        elif turns:
            yield say_count("Each enemy gets {n:,} turn.", "Each enemy gets {n:,} turns.", turns)
        elif turns == 0:
            yield say("The enemy gets no extra turn.")

    def departures(self, team: Team) -> Iterator[tuple[str, str, str]]:
        """A row for each departure: its subject, its value here, and that of the printed rules."""
        shifted = {change.system for change in team.departures if change.parameter == "min-range"}
        for change in team.departures:
            if self.mode.is_mission and change.parameter in _AGAINST_ENEMIES:
                continue
            row, system = self._departure(change, team), team.system(change.system or "")
            # "Up to 3 cells" would be false beside a shortest range of 3.
            if change.parameter == "range" and system and system.min_range and system.id in shifted:
                row = row[0], parameters.range_words(system.min_range, system.range), row[2]
            yield row

    def _departure(self, change: Departure, team: Team) -> tuple[str, str, str]:
        statement = f"{change.block} {change.parameter}"
        subject = label(statement)
        if direction := HEADINGS.get(statement.removeprefix("engineer panel ")):
            subject = say("Engineer’s panel: {direction}", direction=direction)
        if change.system:
            system = self.equipment([change.system])
            subject = system if change.parameter == "enabled" else joined([system, subject], " · ")
        if change.victories:
            before, after = ([*map(self.victory, lines)] for lines in change.victories)
            return subject, either([*after, *self.judged_goals(team)]), either(before)
        return subject, self._value(statement, change.after), self._value(statement, change.before)

    def _value(self, statement: str, values: Sequence[str]) -> str:
        """A statement's values in players' words. Words that are unknown here are kept."""
        match statement, values:
            case _, []:
                return "–"
            case "team allies", _ if list(values) != ["none"]:
                return self.crews(values)
            case "team start", [marker] if marker != "any":
                return self.place(marker)
            case "team equipment", [policy, *rest] if policy in _OFFERS:
                options = [name for name in rest if name != "optional"]
                return self._offer(policy, options, "optional" in rest)
            case "surfacing safe", _:
                here = [name for name in values if name in self.markers]
                return self.place(*here) if here else say("nowhere")
            case "system aim", ["marker", marker]:
                return say("a cell marked “{place}”, each only once", place=self.place(marker))
            case "system costs", [track, amount]:
                return say("{amount} from “{track}”", amount=amount, track=self.track(track))
            case "system only-on", _ if list(values) != ["any"]:
                return self.place(*values)
            case _ if statement in _LISTS_OF_SYSTEMS:
                return self.equipment(values)
            case "engineer circuit", _ if list(values) != ["none"]:
                return joined((joined(map(symbol_name, ids.split()), "–") for ids in values), "; ")
        return joined((meaning(statement, value) for value in values), ", ")

    def facts(self, system: System, told: Iterable[str] = ()) -> list[tuple[str, str]]:
        """A system's parameters as labels and values, less its gauge, colour and those `told`."""
        if self.mode.is_idle(system):
            return []
        unsaid = parameters.UNSAID.union(told)
        if system.blast == "cross" or not system.radius:
            unsaid.update(SPLASH_PARAMETERS)
        facts = {
            name: self._value(f"system {name}", values)
            for name, values in system_words(system).items()
            if unsaid.isdisjoint([name, f"{name} {values[0]}"])
        }
        if "range" in facts:
            facts["range"] = parameters.range_words(system.min_range or 0, system.range)
        if "aim" in facts and system.aim == "anywhere" and system.glyph:
            facts["aim"] = say("at any cell of water")
        return [(label(f"system {name}"), value) for name, value in facts.items()]

    def effect(self, system: System) -> Message:
        """A card's words in one line."""
        if self.mode.is_idle(system):
            return parameters.IDLE
        summary = parameters.weapon_summary(system)
        facts = self.facts(system, parameters.SUMMED_UP if summary else ())
        said = [say("{label}: {value}", label=label, value=value) for label, value in facts]
        if summary:
            return joined([summary, *said], "; ")
        return joined(filter(None, [parameters.words_of(system).effect, joined(said, "; ")]))
