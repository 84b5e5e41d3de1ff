"""Corrects what a compiled mode may hold that would mislead on paper."""

from sublang.compiler.resolve.notes import builtin_notes, outdates_builtin_note
from sublang.rules.model.scenario import Mode, System, Team, Text
from sublang.tools.render.symbols import distinct_letters


def corrected(mode: Mode) -> Mode:
    """The mode without outdated notes, and with its own letter for each kind of a crew's mines."""
    teams = []
    for team in mode.teams:
        mines = [system for system in team.systems if system.glyph]
        letters = distinct_letters({mine.id: (mine.glyph, mine.id) for mine in mines})
        systems = (
            system._replace(notes=_true_notes(mode, team, system), glyph=letters.get(system.id))
            for system in team.systems
        )
        teams.append(team._replace(systems=tuple(systems)))
    return mode._replace(teams=tuple(teams))


def _true_notes(mode: Mode, team: Team, system: System) -> tuple[Text, ...]:
    """The system's notes, less the built-in ones that the scenario has made untrue.

    The first release compiled a ruleset's notes into a system however it was changed.
    """
    changed = (change.parameter for change in team.departures if change.system == system.id)
    # A built-in note takes it that printed targets are there for every crew.
    is_privilege = system.aim_marker and not all(each.system(system.id) for each in mode.teams)
    if not is_privilege and not any(map(outdates_builtin_note, changed)):
        return system.notes
    builtin = builtin_notes(system.id)
    own = (
        {tag: said for tag, said in note.items() if said not in builtin} for note in system.notes
    )
    return tuple(filter(None, own))
