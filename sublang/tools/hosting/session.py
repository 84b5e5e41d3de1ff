"""The requests of a frontend, and their replies. docs/games.md has the protocol."""

from sublang.base.text.catalogues import ENGLISH, language_of, not_spoken, translate
from sublang.base.text.messages import Message, listing, say
from sublang.compiler.describe.rules import Description
from sublang.host.crews.crew import SKILLS, Crew, Skill
from sublang.host.crews.public import belief_document
from sublang.host.game import arguments
from sublang.host.game.plain_json import choice_document
from sublang.host.game.public import Game, hosted, match_of, resumed
from sublang.host.game.refusals import BadSave, IllegalChoice, Refused
from sublang.host.game.view import View
from sublang.rules.model.scenario import Json, Scenario
from sublang.tools.hosting.debrief import debrief
from sublang.tools.hosting.description import description
from sublang.tools.hosting.hindrances import hindrances
from sublang.tools.hosting.schema import REQUEST_FIELDS, Fault
from sublang.tools.render.sheet_words import SheetWords

_STATE = "teams", "mode", "round", "seconds", "waiting", "waiting_for", "winners"


class Session:
    """Hosts one game of a scenario at a time. Raises SublangError if a document is broken."""

    def __init__(
        self, document: Json | Scenario, mode: str | None = None, seed: int | None = None
    ) -> None:
        self._scenario = (
            document if isinstance(document, Scenario) else arguments.scenario_of(document)
        )
        self._host(hosted(self._scenario, mode, seed))

    @property
    def has_chance(self) -> bool:
        """Whether the present game has dice or cards."""
        return match_of(self._game).mode.has_chance

    def _host(self, game: Game) -> None:
        self._game = game
        # By team and skill. One of no skill only listens, since that could change its advice.
        self._crews: dict[tuple[str, Skill | None], Crew] = {}

    def reply(self, request: object) -> Json:
        """The reply to any value. After an `error`, all is as it was."""
        language = ENGLISH
        try:
            fields = request if isinstance(request, dict) else {}
            language = _language_of(fields)
            return self._carry_out(_complete(fields), language)
        except IllegalChoice as refusal:
            return error("illegal-choice", refusal.reason, language)
        except BadSave as refusal:
            return error("bad-save", refusal.reason, language)
        except Refused as refusal:
            return error("bad-request", refusal.reason, language)

    def _carry_out(self, request: Json, language: str) -> Json:
        game = self._game
        match request["kind"]:
            case "view":
                return {"kind": "view", "view": game.view(request["team"], request.get("since", 0))}
            case "advise":
                return {"kind": "choice", "choice": self._advice(request["team"], request["skill"])}
            case "belief":
                view = self._view(request["team"])
                return {"kind": "belief", "belief": belief_document(self._crew(view, None), view)}
            case "describe":
                mode = arguments.mode_of(self._scenario, request.get("mode", game.mode))
                team, is_public = request["team"], request.get("public", False)
                arguments.require_one_of("public", is_public, [False, True])
                said = description(self._scenario, mode, team, language, is_public=is_public)
                return {"kind": "description", "description": said}
            case "why":
                view = self._view(request["team"])
                return {"kind": "why"} | hindrances(view, *self._wording(language))
            case "replay":
                skills, wording = request.get("skills", {}), self._wording(language)
                return {"kind": "replay", "replay": debrief(self._scenario, game, skills, *wording)}
            case "save":
                return {"kind": "save", "saved": game.save()}
            case "record":
                return {"kind": "record", "record": game.record()}
            case "new":
                options = {name: request[name] for name in REQUEST_FIELDS["new"] if name in request}
                self._host(hosted(self._scenario, **options))
            case "load":
                self._host(resumed(self._scenario, request["saved"]))
            case "choose":
                game.choose(request["choice"], request.get("team"), request.get("decision"))
            case "play":
                self._play(request["team"], request["skill"])
            case "tick":
                game.tick(request["seconds"])
            case "resign":
                game.resign(request["team"])
        return {"kind": "state"} | {name: getattr(self._game, name) for name in _STATE}

    def _view(self, team: str) -> View:
        arguments.require_one_of("team", team, self._game.teams)
        return match_of(self._game).view(team)

    def _wording(self, language: str) -> tuple[Description, SheetWords]:
        words = SheetWords(self._scenario.language, language)
        return Description(match_of(self._game).mode, words.name, words.text), words

    def _crew(self, view: View, skill: Skill | None) -> Crew:
        if (key := (view.team, skill)) not in self._crews:
            mode = view.position.mode
            self._crews[key] = Crew(mode, view.team, skill or "veteran", self._game.seed)
        return self._crews[key]

    def _advice(self, team: str, skill: Skill) -> Json:
        arguments.require_one_of("skill", skill, SKILLS)
        if not (view := self._view(team)).asked:
            raise Refused(say("{team} is not asked now", team=team))
        return choice_document(self._crew(view, skill).decide(view))

    def _play(self, team: str, skill: Skill) -> None:
        game, begun = self._game, self._game.round
        game.choose(self._advice(team, skill), team)
        while game.seconds is None and game.round == begun and team in game.waiting:
            game.choose(self._advice(team, skill), team)


def _language_of(request: Json) -> str:
    tag = ENGLISH if request.get("language") is None else str(request["language"])
    if not (language := language_of(tag)):
        raise Refused(not_spoken(tag))
    return language


def _complete(request: Json) -> Json:
    """The request, if it is of a known kind and has the fields that this needs.

    An optional field that is null is left out, since many languages write a missing one so.
    """
    if (kind := request.get("kind")) not in list(REQUEST_FIELDS):
        message = say("a request is an object whose 'kind' is {kinds}")
        raise Refused(message.fill(kinds=listing(REQUEST_FIELDS)))
    fields = REQUEST_FIELDS[str(kind)]
    for name, is_needed in fields.items():
        if is_needed and name not in request:
            raise Refused(say("'{field}' is missing", field=name))
    return {name: value for name, value in request.items() if value is not None or fields.get(name)}


def error(reason: Fault, message: Message, language: str = ENGLISH) -> Json:
    return {"kind": "error", "reason": reason, "message": str(translate(message, language))}
