"""A scenario with all its layers applied. Names follow the compiled JSON."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import combinations
from operator import or_
from typing import Any, Literal, NamedTuple

from sublang.rules.model.event_rules import Condition, Cost, Deck, EventRule, Track
from sublang.rules.model.event_traits import EXTENDING, WITHDRAWING
from sublang.rules.model.examples import ExampleLine
from sublang.rules.model.geometry import Board, Cell, Cells, rectangles, sector_corners
from sublang.rules.model.steps import AnswerKind
from sublang.rules.model.vocabulary import Action, traits

Json = dict[str, Any]
Text = Mapping[str, str]  # By language tag, just as written: the document adds fallbacks.

SCENARIO_GAUGE = "scenario"


def in_language(
    text: Text, language: str, *, reader: str | None = None, otherwise: str | None = None
) -> str:
    """A text in the reader's language, or else `language`, `de` for `de-CH`, English, or any."""
    wanted = (reader or "").lower()
    kin = [tag for tag in text if tag.lower().partition("-")[0] == wanted.partition("-")[0]]
    kin.sort(key=lambda tag: tag.lower() != wanted)
    tags = (*kin, language, language.partition("-")[0], "en")
    last = next(iter(text.values()), "") if otherwise is None else otherwise
    return next((text[tag] for tag in tags if tag in text), last)


def for_reader(text: Text, language: str, reader: str, otherwise: str | None = None) -> str:
    """A text for a report's reader. English leaves it as written, being everyone's default."""
    wanted = None if reader == "en" else reader
    return in_language(text, language, reader=wanted, otherwise=otherwise)


class Marker(NamedTuple):
    id: str
    title: Text
    notes: tuple[Text, ...]
    glyph: str | None
    entry_damage: int
    push: str | None
    cells: Cells  # At the start.
    hides_from: tuple[str, ...] = ()
    blocks: bool = False


class Map(NamedTuple):
    board: Board
    sector_width: int
    sector_height: int
    markers: tuple[Marker, ...] = ()  # Those that lie on some cell, or that an event places.
    uneven_sectors: tuple[tuple[Cell, Cell], ...] = ()  # Only a document can have them.

    @property
    def sector_corners(self) -> tuple[tuple[Cell, Cell], ...]:
        sides = self.board.width, self.board.height, self.sector_width, self.sector_height
        return self.uneven_sectors or sector_corners(*sides)

    @property
    def sectors(self) -> list[Cells]:
        """The cells of sector 1, 2, 3..., islands included."""
        return list(rectangles(self.board.width, self.board.height, self.sector_corners))

    def sector_of(self, cell: Cell) -> int:
        if self.uneven_sectors:
            return next(
                n for n, cells in enumerate(self.sectors, 1) if cells & self.board.bit(cell)
            )
        across = -(-self.board.width // self.sector_width)
        return cell.y // self.sector_height * across + cell.x // self.sector_width + 1

    def marked(self, marker_id: str | None) -> Cells:
        return next((marker.cells for marker in self.markers if marker.id == marker_id), 0)

    @property
    def blocked(self) -> Cells:
        """The water that no boat may enter at the start."""
        return reduce(or_, (marker.cells for marker in self.markers if marker.blocks), 0)

    def start_cells(self, team: "Team") -> Cells:
        cells = self.marked(team.start_marker) if team.start_marker else self.board.water
        return cells & ~self.blocked


class System(NamedTuple):
    """A weapon, a detector or other equipment, with its parameters.

    A parameter is None where the action or aim has no use for it, and for `any` and `none`.
    """

    id: str
    title: Text
    notes: tuple[Text, ...]
    aliases: tuple[str, ...]
    role: str
    action: Action
    gauge: int
    speed: str | None
    blocked_by: str | None
    uses: int | None
    aim: str | None = None
    aim_marker: str | None = None
    min_range: int | None = None
    range: int | None = None
    blast: str | None = None
    damage: int | None = None
    splash: int | None = None
    radius: int | None = None
    on_mine: str | None = None
    splash_on_mine: str | None = None
    trigger_blocked_by: str | None = None
    glyph: str | None = None
    erased_on_swap: bool | None = None
    targets: tuple[str, ...] | None = None
    repeat: str | None = None
    stops: tuple[str, ...] | None = None
    amount: int | None = None
    sacrifice: bool | None = None
    costs: Cost | None = None
    only_on: tuple[str, ...] = ()  # Empty for anywhere.
    answers: str | None = None
    kinds: tuple[AnswerKind, ...] | None = None

    @property
    def gauge_id(self) -> str:
        return self.id if self.role == "standard" else SCENARIO_GAUGE

    @property
    def answer_count(self) -> int:
        return 1 if self.answers == "one-true" else 2


class Equipment(NamedTuple):
    policy: str
    options: tuple[str, ...]
    optional: bool
    swap: bool


class Surfacing(NamedTuple):
    damage: int
    safe_markers: tuple[str, ...]
    free_turns: int | None
    reveals: str = "sector"


class Movement(NamedTuple):
    blocked_by: tuple[str, ...]
    move_between_uses: bool
    turn: str = "move-then-use"

    @property
    def is_move_or_use(self) -> bool:
        return self.turn == "move-or-use"

    @property
    def needs_move_after_use(self) -> bool:
        return self.move_between_uses and not self.is_move_or_use


class Symbol(NamedTuple):
    id: str
    kind: str


class Panel(NamedTuple):
    direction: str
    symbols: tuple[Symbol, ...]


class Engineer(NamedTuple):
    panels: tuple[Panel, ...]
    circuits: tuple[tuple[str, ...], ...]


class Sink(NamedTuple):
    teams: tuple[str, ...]


class Reach(NamedTuple):
    marker: str
    surfaced: bool


class After(NamedTuple):
    turns: int | None
    minutes: int | None
    outcome: str
    track: str | None = None  # Of the outcome `most`.


class Have(NamedTuple):
    amount: int  # First, or as a tuple `have flag 1` would equal `reach flag surfaced`.
    track: str


class LoseAt(NamedTuple):
    amount: int  # At least.
    track: str
    kind: Literal["lose-at"] = "lose-at"  # Or as a tuple it would equal a `have` line.


Victory = Sink | Reach | After | Have | LoseAt
VICTORIES: dict[str, type[Victory]] = {
    "sink": Sink, "reach": Reach, "after": After, "have": Have, "lose-at": LoseAt
}  # fmt: skip


class Departure(NamedTuple):
    """A parameter whose value differs from that of other rules.

    `before` and `after` hold a value, or a list's items; nothing where it does not apply.
    """

    block: str  # team, system, surfacing, movement or engineer
    system: str | None
    title: Text | None  # The system's.
    parameter: str
    before: tuple[str, ...]
    after: tuple[str, ...]
    # Once loaded, a victory's `before` and `after` as values; `sink all` has the team "all".
    victories: tuple[tuple[Victory, ...], tuple[Victory, ...]] | None = None


class Team(NamedTuple):
    id: str
    title: Text
    allies: tuple[str, ...]
    hull: int
    start_marker: str | None
    surfacing: Surfacing
    victory: tuple[Victory, ...]
    engineer: Engineer | None
    equipment: Equipment
    systems: tuple[System, ...]  # All that it can ever use, its equipment options included.
    departures: tuple[Departure, ...] = ()  # From the printed rules; found when it is compiled.
    tracks: tuple[Track, ...] = ()  # Every team has the same ids.
    victory_notes: tuple[Text, ...] = ()  # Goals that people judge.
    briefing: Text | None = None  # Like its notes, for this crew's eyes only.
    notes: tuple[Text, ...] = ()
    victory_is_secret: bool = False

    @property
    def as_enemies_know_it(self) -> "Team":
        """The team without any secret goal."""
        if not self.victory_is_secret:
            return self
        told = tuple(each for each in self.departures if each.parameter != "victory")
        return self._replace(victory=(), victory_notes=(), departures=told)

    @property
    def goal_markers(self) -> list[str]:
        return [line.marker for line in self.victory if isinstance(line, Reach)]

    def track(self, name: str | None) -> Track | None:
        return next((track for track in self.tracks if track.id == name), None)

    def system(self, name: str) -> System | None:
        """The team's system with this id, or else with this alias."""
        by_id = (system for system in self.systems if system.id == name)
        by_alias = (system for system in self.systems if name in system.aliases)
        return next(by_id, None) or next(by_alias, None)


def sharing_conflicts(teams: Sequence[Team]) -> Iterator[tuple[str, str, tuple[str, str]]]:
    """Each track and parameter in which two teams differ although they share the track."""
    for one, other in combinations(teams, 2):
        for mine in one.tracks:
            theirs = other.track(mine.id) or mine
            is_shared = mine.shared == "all" or (mine.shared == "side" and other.id in one.allies)
            for name in ("shared", "max", "start", "secret") if is_shared else ("shared",):
                if getattr(mine, name) != getattr(theirs, name):
                    yield mine.id, name, (one.id, other.id)


class Mode(NamedTuple):
    id: str
    map: Map
    movement: Movement
    teams: tuple[Team, ...]
    events: tuple[EventRule, ...] = ()  # Those that are enabled, in the order in which they run.
    decks: tuple[Deck, ...] = ()  # Those that have a card, in the order in which they are drawn.

    @property
    def is_mission(self) -> bool:
        """Whether all teams are on one side."""
        return not self.enemies(self.teams[0])

    def is_idle(self, system: System) -> bool:
        """Whether a system needs an enemy, in a game that has none."""
        fields = traits(system.action).step_fields
        return (fields is None or "enemy" in fields) and self.is_mission

    @property
    def has_chance(self) -> bool:
        lines = (line for event in self.events for line in event.body)
        rolls = (isinstance(line, Condition) and line.traits.reads == "die" for line in lines)
        return bool(self.decks) or any(rolls)

    @property
    def system_ids(self) -> list[str]:
        """The ids of the systems that some team can use."""
        return list({system.id: None for team in self.teams for system in team.systems})

    @property
    def placed_markers(self) -> set[str | None]:
        """The markers that an event can put on further cells."""
        return {x.marker for event in self.events for x in event.effects if x.kind in EXTENDING}

    @property
    def walls(self) -> list[Marker]:
        """The markers that block cells for the whole game, since no event takes them off any."""
        taken_off = {
            x.marker for each in self.events for x in each.effects if x.kind in WITHDRAWING
        }
        return [m for m in self.map.markers if m.blocks and m.cells and m.id not in taken_off]

    @property
    def fairway(self) -> Board:
        """The board as boats find it, with its walls as islands."""
        board, walls = self.map.board, self.walls if self.map.blocked else ()
        return board._replace(islands=reduce(or_, (wall.cells for wall in walls), board.islands))

    def cards(self, deck: str) -> list[EventRule]:
        return [event for event in self.events if any(each.deck == deck for each in event.when)]

    def known_to(self, team: Team | None) -> "Mode":
        """The mode without the secret goals of a team's enemies, or for None without any."""
        side = (team.id, *team.allies) if team else ()
        teams = tuple(each if each.id in side else each.as_enemies_know_it for each in self.teams)
        return self if teams == self.teams else self._replace(teams=teams)

    def sharers(self, team: Team, track: Track) -> tuple[str, ...]:
        """The teams that have one number on this track with a team, itself among them."""
        if track.shared == "all":
            return tuple(each.id for each in self.teams)
        return (team.id, *team.allies) if track.shared == "side" else (team.id,)

    def team(self, team_id: str) -> Team | None:
        return next((team for team in self.teams if team.id == team_id), None)

    def enemies(self, team: Team) -> list[Team]:
        return [other for other in self.teams if other.id not in (team.id, *team.allies)]


class Example(NamedTuple):
    title: str
    mode: str
    map: Map | None  # None for the scenario's own.
    script: tuple[ExampleLine, ...]


class Scenario(NamedTuple):
    id: str
    language: str
    title: Text
    briefing: Text | None
    notes: tuple[Text, ...]
    authors: tuple[str, ...]
    rulesets: tuple[str, ...]
    data: Mapping[str, tuple[str, ...]]
    modes: tuple[Mode, ...]
    examples: tuple[Example, ...] = ()

    def mode(self, mode_id: str) -> Mode | None:
        return next((mode for mode in self.modes if mode.id == mode_id), None)


class PackInfo(NamedTuple):
    """What a pack says of itself; the defaults describe a folder that is no pack."""

    id: str | None = None
    language: str = "en"
    title: Text | None = None
    briefing: Text | None = None
    version: str | None = None
    license: str | None = None
    authors: tuple[str, ...] = ()


class PackEntry(NamedTuple):
    id: str
    language: str
    title: Text
    mode_ids: tuple[str, ...]
    requires: tuple[str, ...]
    file: str
    sha256: str


class PackIndex(NamedTuple):
    info: PackInfo
    entries: tuple[PackEntry, ...]
