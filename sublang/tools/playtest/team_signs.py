"""The colour and the letter by which a replay tells each team's boat."""

import re
from collections.abc import Mapping

from sublang.tools.render.symbols import distinct_letters

# Each colour of playtest.css, with its English, French and German words.
_COLOURS = {
    "yellow": "yellow|jaunes?|gelb(e[nrs]?)?",
    "blue": "blue|bleue?s?|blau(e[nrs]?)?",
    "pink": "pink|roses?|rosa",
    "green": "green|verte?s?|gr(ü|ue?)n(e[nrs]?)?",
    "violet": "purple|violet(te?)?[nrs]?|lila",
    "orange": "oranges?",
    "cyan": "cyan|turquoise|türkis",
    "grey": "gr[ae]y|grise?s?|grau(e[nrs]?)?",
    "red": "red|rouges?|rot(e[nrs]?)?",
    "white": "white|blanc(he)?s?|wei(ß|ss)(e[nrs]?)?",
    "black": "black|noire?s?|schwarz(e[nrs]?)?",
}


def team_colours(names: Mapping[str, str]) -> dict[str, str]:
    """A different colour for each team: the one in its name or else its id, or a spare one."""
    colours: dict[str, str] = {}
    for team, called in (*names.items(), *((team, team) for team in names)):
        for colour, words in _COLOURS.items():
            if colour not in colours.values() and re.search(rf"(?i)\b({words})\b", called):
                colours.setdefault(team, colour)
    spare = (colour for colour in _COLOURS if colour not in colours.values())
    return {team: colours.get(team) or next(spare) for team in names}


def team_letters(names: Mapping[str, str]) -> dict[str, str]:
    return distinct_letters({team: (None, name) for team, name in names.items()})
