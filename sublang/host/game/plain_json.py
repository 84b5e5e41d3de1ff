"""Choices, announcements and views as plain JSON values."""

from sublang.compiler.document.cells import cell_document, cell_of, cells_document
from sublang.compiler.document.examples import STEP_FIELDS, field_documents, fields_of
from sublang.host.game.announcements import NAMED_FIELDS, Heard, HeardKind, announced
from sublang.host.game.choices import MARKS
from sublang.host.game.felt import Felt, FeltKind
from sublang.host.game.match import Match
from sublang.rules.model.geometry import Board
from sublang.rules.model.scenario import Json
from sublang.rules.model.steps import Choice, ChoiceKind
from sublang.rules.model.vocabulary import SEA
from sublang.rules.referee.position import Boat, Position

_CELL = ("cell", "x", "y")
_CHANGES = ("placed", "removed")
_DECIDED_LATER = ("charged_system", "symbol", "answers", "countered_by")

# The fields of each choice, besides `kind`. The schema is built from these tables too.
CHOICE_FIELDS: dict[ChoiceKind, tuple[str, ...]] = {
    "equip": ("system",),
    "dive": _CELL,
    "charge": ("system",),
    "break": ("symbol",),
    "end": (),
    "counter": ("system",),
    "pass": (),
    "answer": ("answers",),
}
CHOICE_FIELDS |= {
    kind: tuple(name for name in names if name not in _DECIDED_LATER)
    for kind, names in STEP_FIELDS.items()
}
# The fields of each announcement, besides `kind`, `team` and `round`.
HEARD_FIELDS: dict[HeardKind, tuple[str, ...]] = {
    "first": (),
    "equip": ("system",),
    "move": ("direction",),
    "surface": ("sector",),
    "use": ("system",),
    "trigger": ("system", *_CELL),
    "explosion": ("system", *_CELL),
    "counter": ("system",),
    "report": ("report",),
    "answer": ("answers",),
    "damage": ("damage",),
    "track": ("track", "value"),
    "reveal": (),  # It has an `answers` of one, or else a cell.
    "remove": ("marker", *_CELL),
    "place": ("marker", *_CELL),
    "resign": (),
    "map": ("marker", *_CHANGES),
    "event": ("event",),
    "roll": ("event", "value"),
    "draw": ("deck", "event"),
}
# The fields of each entry of a secret log, besides `kind`, `number`, `round` and `after`.
FELT_FIELDS: dict[FeltKind, tuple[str, ...]] = {
    "sailed": _CELL,
    "carried": ("marker", *_CELL),
    "event": ("event",),
    "marker": ("marker",),
    "overload": (),
    "circuit": (),
    "mines-lost": (),
    "roll": ("event", "value"),
}
PUBLIC_FIELDS = (*_CELL, *NAMED_FIELDS)  # A use has those of its step.
REVEALED_FIELDS = (*_CELL, "answers")


def choice_document(choice: Choice) -> Json:
    return field_documents(choice._asdict(), ("kind", *CHOICE_FIELDS[choice.kind]))


def choice_of(written: Json) -> Choice:
    return Choice(written["kind"], **fields_of(written, CHOICE_FIELDS[written["kind"]]))


def heard_document(heard: Heard, position: Position) -> Json:
    names = ["kind", "team", "round", *HEARD_FIELDS[heard.kind]]
    if heard.kind == "use":
        action = position.boats[heard.team].systems[heard.system].action
        names += [*(_CELL if heard.cell else ()), *announced(action)]
    elif heard.kind == "reveal":
        names += _CELL if heard.cell else ["answers"]
    values: Json = heard._asdict() | {"team": heard.team or None}
    values |= {
        name: cells_document(position.board, values[name]) for name in _CHANGES if name in names
    }
    return field_documents(values, names)


def heard_of(written: Json, board: Board) -> Heard:
    names = ["kind", "team", "round", *HEARD_FIELDS[written["kind"]]]
    further = REVEALED_FIELDS if written["kind"] == "reveal" else PUBLIC_FIELDS
    fields = fields_of(written, names + [n for n in further if n in written])
    fields |= {name: board.bits(map(cell_of, fields[name])) for name in _CHANGES if name in names}
    fields["team"] = fields["team"] or SEA
    return Heard(**fields)


def felt_document(felt: Felt) -> Json:
    names = "kind", "number", "round", "after", *FELT_FIELDS[felt.kind]
    return field_documents(felt._asdict(), names)


def view_document(match: Match, team: str) -> Json:
    """The fields of a crew's view that tell how things stand now."""
    view = match.view(team)
    known, board = view.position, view.position.board
    decks = {deck.id: known.pile(deck.id) for deck in match.mode.decks}
    return {
        "team": team,
        "mode": match.mode.id,
        "round": view.round,
        "asked": view.asked,
        "choices": [choice_document(choice) for choice in view.choices()],
        "step": choice_document(view.step) if view.step and view.asked in MARKS else None,
        "attack": view.attack._asdict() if view.attack else None,
        "boat": _own_document(view.boat, board) | _known_document(match, view.boat),
        "others": {
            name: _known_document(match, boat) | {"tracks": _open_tracks(boat)}
            for name, boat in known.boats.items()
            if name != team
        },
        "markers": {name: cells_document(board, cells) for name, cells in known.marks.items()},
        "spent_cells": {
            name: cells_document(board, known.spent.get(name, 0)) for name in known.marks
        },
        **({"decks": decks} if decks else {}),
    }


def _known_document(match: Match, boat: Boat) -> Json:
    """What everyone knows of a boat."""
    systems, hacked = boat.team.systems, {hack.system for hack in boat.hacks}
    return {
        "carries": boat.carries,
        "damage": boat.damage,
        "uses": {system.id: boat.uses.get(system.id, 0) for system in systems},
        "spent": [system.id for system in systems if boat.has_used_up(system)],
        "disabled": [system.id for system in systems if system.id in boat.disabled],
        "hacked": [system.id for system in systems if system.id in hacked],
        "waits": match.wait_of(boat.id),
    }


def _open_tracks(boat: Boat) -> Json:
    return {track.id: boat.tracks[track.id] for track in boat.team.tracks if not track.secret}


def _own_document(boat: Boat, board: Board) -> Json:
    systems = boat.team.systems
    return {
        **(cell_document(board.first(boat.spot)) if boat.spot else dict.fromkeys(_CELL)),
        "route": cells_document(board, boat.route),
        "charges": {system.gauge_id: boat.charge(system) for system in systems},
        "breakdowns": [symbol.id for symbol in boat.sheet.members(boat.breakdowns)],
        "mines": [
            cell | {"system": system.id}
            for system in systems
            for cell in cells_document(board, boat.mines.get(system.id, 0))
        ],
        **({"tracks": dict(boat.tracks)} if boat.tracks else {}),
    }
