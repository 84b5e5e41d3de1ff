"""The JSON Schema of a crew's description, of why it cannot act, and of a replay."""

from sublang.compiler.document.shapes import (
    BOOLEAN,
    NAME,
    STRING,
    WHEN_USED,
    Field,
    array,
    enum,
    nullable,
    pattern,
    record,
    ref,
)
from sublang.host.game.schema import COUNT, by_id
from sublang.rules.model.scenario import Json

_TEXTS = array(STRING)
_ROWS = array(ref("SheetRow"))
_LABEL = (STRING, "What the row is about.")
_CALLED = (STRING, "What it is called.")
_TEAM_SIGNS: dict[str, Field] = {
    "name": _CALLED,
    "colour": (NAME, "The English name of a colour that no other team has."),
    "letter": (STRING, "A letter that no other team has."),
}


def _tuple(*items: Json) -> Json:
    # `items` repeats the shapes, for type generators that know no `prefixItems`.
    shapes = [shape for at, shape in enumerate(items) if shape not in items[:at]]
    length = {"minItems": len(items), "maxItems": len(items)}
    return array({"anyOf": shapes}) | {"prefixItems": [*items]} | length


def _in_a_step(shape: Json, description: str) -> Field:
    return shape | {WHEN_USED: True}, f"{description} Not in the first frame."


_NAMED = by_id(ref("NamedRule"))
DESCRIPTION: dict[str, Json] = {
    "Description": record(
        "What one crew's printed sheets say. Every text is plain, and may hold line breaks.",
        team=(NAME, "The id of the crew's team."),
        mode=(NAME, "The id of the mode."),
        language=(STRING, "That of the sentences, and of the designer's texts where they have it."),
        title=(STRING, "The scenario's."),
        authors=(nullable(STRING), "Such as 'by A and B'."),
        summary=(STRING, "The mode, the map's size and its sectors."),
        mission=(BOOLEAN, "Whether all teams are one side, which wins or loses."),
        briefing=(nullable(STRING), "What all crews are told."),
        notes=(_TEXTS, "The designer's, for all crews."),
        private=(_TEXTS, "The crew's own briefing and notes, which no other may see."),
        orders=(_ROWS, "Those of its team, and the others' goals in rows with the id 'others'."),
        procedure=(
            _ROWS,
            "By the ids set-up, turn, move, systems, surfacing, events, sea, allies and "
            "secret-orders.",
        ),
        announcements=(array(ref("AnnouncementRow")), "What is announced of each kind of step."),
        printed=(nullable(STRING), "Names the printed rules, unless they are the usual ones."),
        departures=(array(ref("DepartureRow")), "What differs from those for this crew."),
        teams=(by_id(ref("TeamWords")), "Every team by id, its own too."),
        markers=(_NAMED, "By id."),
        sea_events=(by_id(ref("SeaEventWords")), "The events of the sea, by id."),
        decks=(by_id(ref("DeckWords")), "By id."),
        timetable=(array(ref("TimedRule")), "The decks and the crew's timed events, in order."),
        shared_tracks=(
            by_id(array(NAME)),
            "By id, the teams that share each with the crew.",
        ),
        engineer=(nullable(ref("EngineerWords")), "Null if the crew has no Engineer."),
        directions=(by_id(ref("DirectionWords")), "North, east, south and west."),
    ),
    "SheetRow": record(
        "A row of a sheet. One with nothing to say is left out.",
        id=(NAME, "The same in every language."),
        label=_LABEL,
        text=(STRING, "What it says."),
    ),
    "AnnouncementRow": record(
        "What the others learn of a kind of step.",
        label=_LABEL,
        aloud=(STRING, "What is announced; may be empty."),
        secret=(STRING, "What is not; may be empty."),
    ),
    "DepartureRow": record(
        "A difference from the printed rules.",
        label=_LABEL,
        here=(STRING, "In this scenario."),
        usually=(STRING, "In the printed rules."),
    ),
    "NamedRule": record(
        "A marker, a track, an event or a kind of symbol.",
        name=_CALLED,
        text=(STRING, "Its rules; may be empty."),
    ),
    "SeaEventWords": record(
        "An event of the sea.",
        name=_CALLED,
        text=(STRING, "Its rule, and then its notes."),
        notes=(_TEXTS, "The designer's, to be read out when it happens."),
    ),
    "DeckWords": record(
        "A deck.",
        name=_CALLED,
        text=(STRING, "When and how it is drawn from."),
        cards=(_NAMED, "By the id of their event, worded for the crew."),
    ),
    "TimedRule": record(
        "When a deck or an event is due. An event's other conditions may still stop it.",
        kind=(enum(["deck", "event"]), "Which of the two it is."),
        id=(NAME, "Its id."),
        rounds=(array(ref("DueRounds")), "It is due at the end of each of these."),
    ),
    "DueRounds": record(
        "Rounds at even intervals.",
        first=(COUNT, "0 for the start."),
        every=(COUNT, "The interval."),
        last=(nullable(COUNT), "Null if there is no end to them."),
    ),
    "TeamWords": record(
        "A team's rules, as far as the crew may know them.",
        **_TEAM_SIGNS,
        secret_orders=(BOOLEAN, "Whether it has goals that the crew is not told."),
        orders=(
            _ROWS,
            "By the ids victory, defeat, clock, allies, start, hull, equipment and surfacing.",
        ),
        systems=(by_id(ref("SystemWords")), "All that it can ever use, by id."),
        tracks=(_NAMED, "By id."),
        events=(_NAMED, "The sea's and its own, by id and in order, worded for its own crew."),
    ),
    "SystemWords": record(
        "A system's card.",
        name=_CALLED,
        notes=(_TEXTS, "What it does."),
        facts=(array(ref("FactRow")), "Its parameters."),
        ready=(STRING, "What its gauge needs."),
        letter=(nullable(STRING), "That of its mines on the chart."),
    ),
    "FactRow": record("A parameter of a system.", label=_LABEL, text=(STRING, "Its value.")),
    "EngineerWords": record(
        "The Engineer's sheet.",
        symbols=(by_id(STRING), "The name of each symbol, by id."),
        kinds=(_NAMED, "What each kind of symbol on the sheet stops."),
        rules=(_TEXTS, "Of circuits and full panels."),
    ),
    "DirectionWords": record("A direction.", name=_CALLED, initial=(STRING, "Its letter.")),
}
HINDRANCES: dict[str, Field] = {
    "moves": (by_id(STRING), "For each direction in which it cannot move."),
    "systems": (by_id(STRING), "For each system aboard that it cannot use, by id."),
    "mines": (by_id(STRING), "For each system whose laid mines it cannot trigger, by id."),
}
REPLAY: dict[str, Json] = {
    "Replay": record(
        "A game with all its secrets. A cell is y * width + x, a team an index into teams, and a "
        "set of cells an index into sets.",
        width=(COUNT, "The map's."),
        mission=(BOOLEAN, "Whether all teams are one side, and so have no beliefs."),
        teams=(array(ref("ReplayTeam")), "In the order of the mode's."),
        markers=(by_id(COUNT), "The set where each marker that events move lies at the start."),
        frames=(array(ref("ReplayFrame")), "The set-up, and then each step or end of a round."),
        sets=(array(pattern("[0-9a-f]+")), "Hexadecimal numbers, with a bit for each cell."),
    ),
    "ReplayTeam": record(
        "A team of a replay.",
        **_TEAM_SIGNS,
        hull=(COUNT, "The damage at which it sinks."),
        tracks=(_TEXTS, "The names of its tracks."),
        sharers=(array(array(COUNT)), "For each track, the teams that have this one number."),
    ),
    "ReplayFrame": record(
        "What happened, and how the game then stood.",
        words=(STRING, "In sentences. Those of the last frame end with the result."),
        boats=(
            array(_tuple(nullable(COUNT), COUNT, array(COUNT), array(COUNT))),
            "For each team: its cell, its damage, the cells of its mines, and its tracks' values. "
            "The cell is null if it resigned before it dived.",
        ),
        beliefs=(
            nullable(array(array(nullable(COUNT)))),
            "For each crew and each team, the set where it could tell that enemy to be, or null. "
            "Null once a long game has too many sets.",
        ),
        round=(COUNT, "0 in set-up."),
        team=(nullable(COUNT), "Whose step it is; null for the set-up and the end of a round."),
        legs=_in_a_step(
            array(_tuple(COUNT, COUNT, COUNT, BOOLEAN)),
            "Each way gone: the team, from, to, and whether it was pushed or jumped.",
        ),
        marks=_in_a_step(
            array(_tuple(NAME, COUNT, BOOLEAN)),
            "Each change of a marker: its id, the cell, and whether it was placed or removed.",
        ),
        surfaces=_in_a_step(BOOLEAN, "Whether the step is a surfacing."),
        blast=(
            array(COUNT) | {WHEN_USED: True},
            "The set that is hit directly, and that hit indirectly. Only if something explodes.",
        ),
    ),
}
