"""Corrects what a compiled mode may hold that would mislead on paper."""

from sublang.compiler.resolve.notes import without_builtin_notes
from sublang.rules.model.scenario import Mode, System, Text
from sublang.tools.render.symbols import mine_letters


def corrected(mode: Mode) -> Mode:
    """The mode without untrue notes, and with its own letter for each kind of a crew's mines."""
    teams = []
    for team in mode.teams:
        letters = mine_letters(team)
        systems = (
            system._replace(notes=_true_notes(mode, system), glyph=letters.get(system.id))
            for system in team.systems
        )
        teams.append(team._replace(systems=tuple(systems)))
    return mode._replace(teams=tuple(teams))


def _true_notes(mode: Mode, system: System) -> tuple[Text, ...]:
    """The system's notes, less a built-in one that takes its targets to be there for every crew."""
    is_privilege = system.aim_marker and not all(each.system(system.id) for each in mode.teams)
    return without_builtin_notes(system) if is_privilege else system.notes
