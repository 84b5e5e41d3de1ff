"""The page's requests for the forms of teams, victory and the Engineer's sheet."""

from collections.abc import Callable
from functools import partial

from sublang.apps.studio.requests import Fields, malformed
from sublang.apps.studio.sides import engineer_form, teams_form, victory_form
from sublang.apps.studio.sides.reader_words import ReaderWords
from sublang.rules.model.scenario import Json
from sublang.rules.model.vocabulary import PANEL_ORDER, SYMBOL_KINDS
from sublang.tools.edits import engineer, teams, victory
from sublang.tools.edits.scopes import Scope, team_ids
from sublang.tools.edits.source import Declined, Source


def edited(source: Source, edit: Fields, language: str) -> Source:
    scope = Scope(edit.mode(), edit.optional("team") or "")
    if scope != _existing_scope(source, *scope):
        raise Declined("out-of-date")
    change = partial(_edited, scope=scope, edit=edit, language=language)
    return teams.with_fitting_goals(source, change, drop_settings=edit.has("drop_settings"))


def _edited(source: Source, scope: Scope, edit: Fields, language: str) -> Source:
    match edit.take("kind", str), edit.take("action", str):
        case "team", "add":
            return teams.add_team(source, edit.take("title", str), language)
        case "team", "move":
            step = -1 if edit.one_of("way", ("earlier", "later")) == "earlier" else 1
            return teams.move_team(source, edit.take("name", str), step)
        case "allies", "join" | "leave" as action:
            team, other = edit.take("name", str), edit.take("other", str)
            return teams.set_ally(source, Scope(scope.mode), team, other, allied=action == "join")
        case "allies", "reset":
            return teams.reset_allies(source, Scope(scope.mode))
        case "victory", "change":
            return victory.change_goals(source, scope, edit.change(victory_form.PATTERNS))
        case "victory", "secret":
            return victory.set_secret(source, scope, on=edit.take("on", bool))
        case "victory", "reset":
            return victory.reset(source, scope)
        case "engineer", "on" | "off" as action:
            return engineer.switch(source, scope, on=action == "on")
        case "engineer", "add":
            direction = edit.one_of("direction", PANEL_ORDER)
            return engineer.add_symbol(
                source, scope, direction, edit.one_of("colour", SYMBOL_KINDS)
            )
        case "engineer", "symbol":
            kind = edit.one_of("colour", SYMBOL_KINDS) if edit.has("colour") else None
            return engineer.set_symbol(source, scope, edit.take("symbol", str), kind)
        case "engineer", "circuit":
            at = edit.take("at", int) if edit.has("at") else None
            return engineer.set_circuit(source, scope, at, edit.each("symbols", str))
        case "engineer", "reset":
            return engineer.reset(source, scope)
    raise malformed("action")


def with_notes(source: Source, edit: Fields, change: Callable[[Source], Source]) -> Source:
    return victory.within_block(source, Scope(edit.mode(), edit.optional("team") or ""), change)


def _existing_scope(source: Source, mode: str | None, team: str | None) -> Scope:
    """The scope of a mode and a team. As in the other forms, one that is gone stands for all."""
    has_mode = mode and source.resolved.scenario.mode(mode)
    return Scope(mode if has_mode else None, team if team and team in team_ids(source) else "")


def forms(source: Source, mode: str | None, team: str | None, language: str) -> Json:
    """The three forms, each with a part for the chosen scope, or one a mode where those differ."""
    scope, reader = _existing_scope(source, mode, team), ReaderWords(source, language)
    return {
        "mode": scope.mode,
        "team": scope.team,
        "teams": teams_form.form(reader, Scope(scope.mode)),
        "victory": victory_form.form(reader, scope),
        "engineer": engineer_form.form(reader, scope),
    }
