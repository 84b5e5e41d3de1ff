"""The form for the Engineer's sheet, with the names and letters that it has in print."""

from sublang.apps.studio.sides.reader_words import ReaderWords
from sublang.base import limits
from sublang.base.text.labels import column_label
from sublang.base.text.messages import joined
from sublang.compiler.describe.rules import HEADINGS, symbol_name
from sublang.rules.model.scenario import Json
from sublang.rules.model.vocabulary import SYMBOL_KINDS
from sublang.tools.edits import engineer
from sublang.tools.edits.engineer import sheet_of
from sublang.tools.edits.scopes import Scope, team_ids


def form(reader: ReaderWords, chosen: Scope) -> Json:
    source = reader.source

    def has_another(team: str) -> bool:
        modes = chosen.by_mode(source)
        return any(sheet_of(source, m._replace(team=team)) != sheet_of(source, m) for m in modes)

    return {
        "parts": [_part(reader, chosen, scope) for scope in engineer.parts(source, chosen)],
        "own": bool(chosen.own(source, "engineer")),
        "theirs": [] if chosen.team else list(filter(has_another, team_ids(source))),
        "kinds": SYMBOL_KINDS,
        "most": limits.PANEL_SYMBOLS,
    }


def _part(reader: ReaderWords, chosen: Scope, scope: Scope) -> Json:
    sheet, said = sheet_of(reader.source, scope), engineer.last_engineer_line(reader.source, scope)
    part = {
        "mode": scope.mode,
        "origin": reader.origin(chosen, said.place.statement if said else None),
    }
    if sheet is None:
        return part
    panels = [
        {
            "direction": direction,
            "heading": reader.said(HEADINGS[direction]),
            "symbols": [
                {"id": id, "name": reader.said(symbol_name(id)), "kind": kind}
                for id, kind in symbols.items()
            ],
        }
        for direction, symbols in sheet.panels.items()
    ]
    circuits = [
        {
            "letter": column_label(index),
            "symbols": circuit,
            "names": reader.said(joined(map(symbol_name, circuit), " – ")),
        }
        for index, circuit in enumerate(sheet.circuits)
    ]
    return {**part, "panels": panels, "circuits": circuits}
