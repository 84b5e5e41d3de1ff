"""The JSON Schema of a game's values, with the requests and replies of the protocol."""

from typing import Literal, get_args

from sublang.compiler.document.schema import with_definitions
from sublang.compiler.document.shapes import (
    BOOLEAN,
    CELL_NAME,
    LANGUAGE,
    NAME,
    NAMES,
    STRING,
    WHEN_USED,
    Field,
    array,
    enum,
    nullable,
    ref,
    union,
    variant,
)
from sublang.host.crews.crew import SKILLS
from sublang.host.game import schema as game
from sublang.host.game.schema import CHOICE, COUNT, SECONDS, TEAM, by_id
from sublang.rules.model.scenario import Json
from sublang.tools.hosting.schema_words import DESCRIPTION, HINDRANCES, REPLAY

Fault = Literal["not-json", "bad-request", "illegal-choice", "bad-save"]


def _optional(field: Field) -> Field:
    return field[0] | {WHEN_USED: True}, field[1]


_SAVED = (ref("SavedGame"), "It holds every secret.")
_LANGUAGE = _optional((LANGUAGE, "That of the reply's words; by default English."))
# By kind: what a request is for, and its fields.
_ASKS: dict[str, tuple[str, dict[str, Field]]] = {
    "state": ("Asks how the game stands.", {}),
    "view": (
        "Asks what a crew knows.",
        {"team": TEAM, "since": _optional((COUNT, "How many announcements to leave out."))},
    ),
    "choose": (
        "Chooses for a crew that is asked. The reply is the new state.",
        {
            "choice": CHOICE,
            "team": _optional((NAME, "The id of its team. A live game needs it.")),
            "decision": _optional((COUNT, "That of the view in which the choice was made.")),
        },
    ),
    "tick": ("Gives a live game time.", {"seconds": (SECONDS, "How much.")}),
    "resign": ("Sinks a team's boat.", {"team": TEAM}),
    "advise": (
        "Asks what a computer crew would choose for a team that is asked. It plays nothing.",
        {"team": TEAM, "skill": (enum(SKILLS), "That of the crew.")},
    ),
    "play": (
        "Lets a computer crew choose for a team while it is asked in this round; if live, once.",
        {"team": TEAM, "skill": (enum(SKILLS), "That of the crew.")},
    ),
    "belief": ("Asks where a crew's enemies can be.", {"team": TEAM}),
    "describe": (
        "Asks what a crew's printed sheets say.",
        {
            "team": TEAM,
            "mode": _optional((game.MODE[0], "By default that of the game.")),
            "public": _optional((BOOLEAN, "Whether to leave out all that an enemy may not read.")),
        },
    ),
    "why": ("Asks why a crew cannot do what is not among its choices.", {"team": TEAM}),
    "replay": (
        "Asks for a game that has ended, step by step.",
        {"skills": _optional((by_id(enum(SKILLS)), "Whose beliefs to show; by default veteran."))},
    ),
    "new": (
        "Replaces the game with a new one.",
        {
            "mode": _optional(game.MODE),
            "seed": _optional(game.SEED),
            "live": _optional(game.LIVE),
            "drill": _optional(game.DRILL),
            "first": _optional((NAME, "The id of the first team, in place of the lot.")),
        },
    ),
    "save": ("Asks for the game so far, to go on with later.", {}),
    "load": ("Replaces the game with a saved one.", {"saved": _SAVED}),
    "record": ("Asks for the game so far, as an example.", {}),
}
# By kind of request, whether it needs each of its fields.
REQUEST_FIELDS = {
    kind: {name: WHEN_USED not in shape for name, (shape, _) in fields.items()}
    for kind, (_, fields) in _ASKS.items()
}
_REQUESTS = {
    f"{kind.title()}Request": variant(kind, purpose, **fields, language=_LANGUAGE)
    for kind, (purpose, fields) in _ASKS.items()
}
_REPLIES = {
    "StateReply": variant(
        "state",
        "How the game stands, for the host's eyes. It is also the first line, unasked.",
        teams=(NAMES, "The ids of all teams."),
        mode=game.MODE,
        round=game.ROUND,
        seconds=game.TIME,
        waiting=(NAMES, "The ids of the teams that are asked."),
        waiting_for=(nullable(NAME), "The first of these; null if there is none."),
        winners=game.WINNERS,
    ),
    "ViewReply": variant("view", "For one crew's eyes.", view=(ref("View"), "What it knows.")),
    "ChoiceReply": variant("choice", "A computer crew's advice.", choice=CHOICE),
    "BeliefReply": variant(
        "belief",
        "What follows from the announcements.",
        belief=(by_id(array(CELL_NAME)), "By the id of each enemy afloat, where it can be."),
    ),
    "DescriptionReply": variant(
        "description", "For one crew's eyes.", description=(ref("Description"), "Its sheets.")
    ),
    "WhyReply": variant("why", "A sentence for each hindrance, for one crew's eyes.", **HINDRANCES),
    "ReplayReply": variant("replay", "It holds every secret.", replay=(ref("Replay"), "The game.")),
    "SaveReply": variant("save", "The game so far.", saved=_SAVED),
    "RecordReply": variant(
        "record", "It holds every secret.", record=(ref("Example"), "The game so far.")
    ),
    "ErrorReply": variant(
        "error",
        "The request was not taken, and nothing has changed.",
        reason=(enum(get_args(Fault)), "Why, for programs."),
        message=(STRING, "Why, for people."),
    ),
}
_DEFINITIONS: dict[str, Json] = {
    **game.DEFINITIONS,
    **DESCRIPTION,
    **REPLAY,
    "Request": union("A request to a host, by kind.", _REQUESTS),
    **_REQUESTS,
    "Reply": union("A host's reply, by kind.", _REPLIES),
    **_REPLIES,
}


def game_schema() -> Json:
    names = "View", "Choice", "Announcement", "Example", "SavedGame", "Request", "Reply"
    root = {"description": "Any value of a hosted game.", "anyOf": [ref(name) for name in names]}
    return with_definitions("Game", root, _DEFINITIONS)
