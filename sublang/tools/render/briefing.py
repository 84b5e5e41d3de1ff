"""What is read out before the game."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from sublang.base.text.messages import Message, joined, say
from sublang.compiler.describe.endings import clock, ways_to_lose, ways_to_win
from sublang.compiler.describe.parameters import label, meaning
from sublang.compiler.describe.rules import Description
from sublang.rules.model.scenario import Json, Team
from sublang.tools.render.sheet_words import SheetWords

Row = tuple[str, ...]


def orders(rules: Description, words: SheetWords, team: Team, *, brief: bool = False) -> list[Row]:
    """A team's orders as rows of a label and a text: its goal, clock, start, hull and so on.

    `brief` is for the Captain: without what the First Mate sees, but with the others' goals.
    """
    rows = orders_with_ids(rules, words, team, team if brief else None)
    return [row for id, row in rows if not (brief and id in ("hull", "equipment"))]


def orders_with_ids(
    rules: Description, words: SheetWords, team: Team, reader: Team | None
) -> list[tuple[str, Row]]:
    """A team's orders, worded for the crew `reader`, whose own include the others' goals.

    `team` is one of the teams of `rules`, so that it has no goal which they keep secret.
    """
    own = [system.id for system in team.systems if system.role == "scenario"]
    carried = rules.equipment(own) if own else words.capitalised(rules.offer(team))
    anywhere = words.capitalised(meaning("team start", "any"))
    start = rules.place(team.start_marker) if team.start_marker else anywhere
    markers = rules.mode.map.markers
    allowed = rules.mode.map.marked(team.start_marker) or rules.mode.map.board.water
    if blocking := [marker.id for marker in markers if marker.blocks and marker.cells & allowed]:
        start = say("{start}, but not on “{place}”", start=start, place=rules.place(*blocking))
    others = _goals_of_others(rules, words, team) if reader is team else []
    rows = [
        ("victory", label("team victory"), ways_to_win(rules, team, reader or team)),
        *(("others", *row) for row in others),
        ("defeat", say("Mission lost"), ways_to_lose(rules) if rules.mode.is_mission else ""),
        ("clock", say("Clock"), joined(clock(rules), "\n")),
        ("allies", label("team allies"), rules.crews(team.allies) if team.allies else ""),
        ("start", label("team start"), start),
        ("hull", label("team hull"), words.capitalised(meaning("team hull", team.hull))),
        ("equipment", label("team equipment"), carried),
        ("surfacing", say("Surfacing"), joined(rules.surfacing(team))),
    ]
    return [(id, (words(subject), words(value))) for id, subject, value in rows if value]


def _goals_of_others(rules: Description, words: SheetWords, reader: Team) -> list[tuple[str, str]]:
    holders: dict[str, list[str]] = defaultdict(list)
    for team in rules.mode.teams:
        if team.id != reader.id:
            holders[words(ways_to_win(rules, team, reader))].append(team.id)
    if rules.mode.is_mission:
        holders.pop(words(ways_to_win(rules, reader, reader)), None)
    enemies = [enemy.id for enemy in rules.mode.enemies(reader)]

    def whose(ids: list[str]) -> Message:
        if ids == enemies:
            return say("Enemy’s goal")
        if len(ids) == len(rules.teams) - 1:
            return say("The others’ goal")
        return say("Goal of {crews}", crews=rules.crews(ids))

    return [(whose(ids), ways) for ways, ids in holders.items()]


def by_crews(
    rules: Description,
    words: SheetWords,
    rows_of: Callable[[Team], Iterable[Row]],
    among: Sequence[Team] = (),
) -> list[Json]:
    """The teams' rows, each once, grouped under the crews that have it; what all have is first.

    `among` are the only teams to ask, and what all of them have then needs no heading.
    """
    teams = among or rules.mode.teams
    everyone = None if among else words(say("All crews"))
    holders: dict[Row, list[str]] = defaultdict(list)
    for team in teams:
        for row in dict.fromkeys(tuple(map(words, row)) for row in rows_of(team)):
            holders[row].append(team.id)
    groups: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row, ids in holders.items():
        groups[tuple(ids)].append(row)
    return [
        {
            "crews": everyone if len(crews) == len(teams) else words(rules.crews(crews)),
            "rows": groups[crews],
        }
        for crews in sorted(groups, key=len, reverse=True)
    ]
