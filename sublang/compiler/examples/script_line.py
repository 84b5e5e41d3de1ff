"""Checks the names and cells in a line of an example against the game that it is played in."""

from collections.abc import Callable, Collection, Iterable
from itertools import pairwise
from typing import Any

from sublang.base.diagnostics import Diagnostic, declare
from sublang.base.text.labels import column_index, column_label
from sublang.base.text.messages import Message, listing, say
from sublang.base.text.phrases import nearest, quote
from sublang.compiler.language.arguments import Unreadable
from sublang.compiler.language.expected import inner_shapes, shown_words
from sublang.compiler.language.layer import Area, Place
from sublang.compiler.language.parsed_line import ParsedLine
from sublang.compiler.language.table import STEP, USES, parameter_of, start_rule, use_rule
from sublang.compiler.resolve.maps import off_map
from sublang.compiler.resolve.origins import UNKNOWN_SYSTEM, UNKNOWN_TEAM, Origins
from sublang.compiler.resolve.rules import Merged
from sublang.compiler.syntax.shapes import Shape, rule
from sublang.compiler.syntax.tree import Statement
from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import Mode, System, Team
from sublang.rules.model.steps import ANSWER_KINDS
from sublang.rules.model.vocabulary import ATTACKS, DETECTORS, MINES, WEAPONS

INVALID_EXAMPLE = declare(
    "invalid-example",
    "error",
    say("An example describes something that could not be."),
    why=say(
        "A boat on an island, a gauge past its last box or a mine on the boat's own route never "
        "occurs in a game, so the example would prove nothing."
    ),
    bad='example "Hurt" {\n  given blue damage 5\n  expect winner yellow\n}',
    good='example "Hurt" {\n  given blue damage 4\n  expect winner yellow\n}',
)

# For each fact about systems: which of them fit, and what is said of the others.
_FITTING: dict[str, tuple[Callable[[System], bool], Message]] = {
    "charge": (lambda each: True, say("{system} is not aboard")),
    "laid": (lambda each: each.action in MINES, say("{system} is not a mine")),
    "carries": (lambda each: each.role == "upgrade", say("{system} is not an upgrade")),
    "disabled": (
        lambda each: each.role == "standard",
        say("{system} is not a standard system"),
    ),
    "hacked": (
        lambda each: each.action in (*WEAPONS, *DETECTORS),
        say("{system} is not a weapon or a detector"),
    ),
}
_BEFORE_A_TEAM = ("on", "countered-by")
_NAMED = {
    "TEAM": say("a team"),
    "SYSTEM": say("a system"),
    "TARGET": say("a system"),
    "TRACK": say("a track"),
    "MARKER": say("a marker"),
    "CARD": say("a card"),
    "SYMBOL": say("a symbol such as W2"),
}
_BEYOND = {
    "row": (say("there is no row {name} on this map"), say("its rows are 1 to {last}")),
    "column": (say("there is no column {name} on this map"), say("its columns are A to {last}")),
    "sector": (say("there is no sector {name} on this map"), say("its sectors are 1 to {last}")),
}


def invalid(place: Place, message: Message, help: Message | None = None) -> Unreadable:
    return Unreadable(INVALID_EXAMPLE.at(place.location, message, help))


def unknown_team(place: Place, known: Iterable[str]) -> Diagnostic:
    message = say("there is no team called {word}", word=quote(place.first.text))
    return UNKNOWN_TEAM.unknown(place.location, message, place.word, known)


class ScriptLine(ParsedLine):
    """One line of an example. `game` has the example's own map, if it has one."""

    # The keyword of such a line is a team or a verb, which says nothing of the number.
    too_large = say("this number can be at most {most:,}")
    too_small = say("this number must be at least {least}")

    def __init__(self, statement: Statement, game: Mode, origins: Origins) -> None:
        parameter = parameter_of("example", statement)
        start = start_rule("example", parameter) if parameter else "example"
        super().__init__(statement, start, parameter)
        self.game, self.origins, self.board = game, origins, game.map.board
        self.team = game.team(statement.keyword.word)  # The team that the line is about.
        if (
            self.parameter
            and self.parameter.kind in ("wait", "dice")
            and self.next_word[:1].isdigit()
        ):
            self.team = None  # Even if one is called `after` or `dice`.
        self.action = ""  # Of the system that a step uses.
        self.usage = ""  # The usage to show in an error, narrowed as the line is read.
        self.fitting: list[str] | None = None  # The systems that could have stood last.
        if self.team:
            used = self.find_system(self.values[1].word, self.team) if self.values[1:] else None
            if self.next_word == "use" and used and used["action"] in USES:
                self.parse_as(*use_rule(used["action"]))
                last = self.values[-1].word  # Lark takes a dangling `on` for a system.
                self.is_unfinished = last in _BEFORE_A_TEAM and not self.find_system(
                    last, self.team
                )
            else:
                self.parse_as("example", STEP)

    @property
    def synopsis(self) -> str:
        return self.usage or super().synopsis

    @property
    def scopes(self) -> list[Shape]:
        return [USES[self.action], *super().scopes] if self.action else super().scopes

    def refuse_company(self) -> None:
        """Here the word that is too many is blamed, as on any other line of an example."""

    def may_be_title(self, terminal: str) -> bool:
        return False  # `system` looks for it at once.

    def too_many(self) -> Unreadable:
        message = say("{word} is more than this line takes", word=quote(self.rest().first.text))
        return self.refuse(self.rest(), message)

    def keyword(self, place: Place) -> str:
        if place.word in ("on", "charge") and place.word in self.keywords:
            self.index -= 1  # The grammar has two places for each, but only one may be used.
            raise self.too_many()
        word = super().keyword(place)
        if len(self.keywords) == 1 and len(scopes := self.scopes) > 1:
            verb = self.parameter.name if self.parameter else ""
            self.usage = " ".join(filter(None, [verb, self.team and self.team.id, scopes[0].usage]))
        return word

    def misfit(self, part: Shape, others: tuple[str, ...], *, is_listed: bool) -> Unreadable:
        if part.kind == "value" and part.name in _NAMED:
            if part.name in ("SYSTEM", "TARGET"):
                self.note_fitting()
            self.value(part.name, self.word(_NAMED[part.name]))  # The game knows no such name.
            self.index -= 1
        if part.name == "REASON" and not nearest(self.next_word, part.words):
            place, reasons = self.take(), listing(part.words, most=len(part.words))
            message = say("{word} is no reason for a refusal", word=quote(place.first.text))
            help = say("leave it out to accept any, or choose from {words}", words=reasons)
            return self.refuse(place, message, help)
        if self.action and "sector" in part.words and self.next_word.isdigit():
            words = listing(map(quote, shown_words(part)))
            message = say("{words} must stand before the number", words=words)
            return self.refuse(self.take(), message)
        return super().misfit(part, others, is_listed=is_listed)

    def value(self, terminal: str, place: Place) -> Any:
        match terminal:
            case "TEAM":
                return self.named_team(place).id
            case "SYSTEM" | "TARGET":
                return self.system(place)
            case "TRACK":
                return self.known("track", place, [each.id for each in self.game.teams[0].tracks])
            case "MARKER":
                return self.known("marker", place, self.origins.rules[self.game.id, None].markers)
            case "CARD":
                return self.card(place)
            case "SYMBOL":
                return self.symbol(place)
            case "CELLS":
                return self.water(self.area(place))
            case "CELL":
                # Whether a step may name an island is for the referee to say.
                area = self.cell(place)
                (self.water if self.keywords[0] in ("at", "reveals") else self.on_map)(area)
                return area.corner
            case "N" | "COLUMN" if self.keywords and self.keywords[-1] in ANSWER_KINDS:
                return self.coordinate(terminal, place)
        return super().value(terminal, place)

    def after(self, keyword: str) -> Any:
        """The value that follows a keyword, if the line has both."""
        pairs = pairwise(self.parts)
        return next((b.value for a, b in pairs if b.terminal and a[:2] == ("", keyword)), None)

    def named_team(self, place: Place) -> Team:
        if team := self.game.team(place.word):
            self.team = self.team or (None if self.keywords else team)
            return team
        choices = (each for each in inner_shapes(self.scopes[0]) if each.kind == "choice")
        others = next((shown_words(each) for each in choices if "TEAM" in each.values), ())
        known = [*(team.id for team in self.game.teams), *others]
        raise Unreadable(unknown_team(place, known))

    def find_system(self, name: str, team: Team) -> Merged | None:
        """The system of this name or alias, in the rules of this team or else of any other."""
        rules = (self.origins.rules[self.game.id, each.id] for each in (team, *self.game.teams))
        return next(filter(None, (each.system(name) for each in rules)), None)

    def note_fitting(self) -> None:
        if self.team and self.keywords[0] in _FITTING:
            fits, _ = _FITTING[self.keywords[0]]
            self.fitting = [system.id for system in self.team.systems if fits(system)]

    def system(self, place: Place) -> str:
        """The system's id. A step may try one that the team lacks; a fact needs one that fits."""
        team = self.game.team(self.after("on") or "") or self.team
        assert team
        self.note_fitting()
        system = self.find_system(place.word, team)
        if system is None:
            message = say("there is no system called {word}", word=quote(place.first.text))
            known = [system.id for system in team.systems]
            raise Unreadable(
                UNKNOWN_SYSTEM.unknown(
                    place.location, message, place.word, known, titles=self.origins.titles
                )
            )
        if self.fitting is not None and system.id not in self.fitting:
            _, misfit = _FITTING[self.keywords[0]]
            if not team.system(system.id):
                misfit = say("{team} cannot have {system} in this scenario", team=team.id)
            help = say("choose from {words}", words=listing(self.fitting)) if self.fitting else None
            raise invalid(place, misfit.fill(system=quote(system.id)), help)
        if self.keywords == ["use"] and not self.action:
            self.start_use(team, system, place)
        return system.id

    def start_use(self, team: Team, system: Merged, place: Place) -> None:
        name, action = system.id, system["action"]
        if action not in USES:
            message = say("{system} is only used against an attack", system=quote(name))
            help = say("end the attack that it stops with 'countered-by {team}'", team=team.id)
            raise invalid(place, message, help)
        self.action, self.usage = action, f"{team.id} use {name} {USES[action].usage}".rstrip()
        answers = "ANSWER" if system["answers"] == "one-true" else "ANSWER ANSWER"
        self.usage = self.usage.replace("ANSWER...", answers)
        self.usage += " [countered-by TEAM]" * (action in ATTACKS)
        if "ANSWER" in self.usage:
            kinds = listing(answer.usage for answer in rule("answer").parts)
            self.usage = say("{usage}, each of them {answers}", usage=self.usage, answers=kinds)

    def known(self, kind: str, place: Place, names: Collection[str]) -> str:
        for found in self.origins.unknown(kind, place, names) if place.word not in names else ():
            raise Unreadable(found)
        return place.word

    def card(self, place: Place) -> str:
        cards = [each.id for each in self.game.events if each.is_card]
        if place.word in cards:
            return place.word
        message = say("{name} is no card of a deck in this mode", name=quote(place.first.text))
        help = say("choose from {words}", words=listing(cards)) if cards else None
        raise invalid(place, message, help)

    def on_map(self, area: Area) -> Cells:
        if not (self.board.holds(area.corner) and self.board.holds(area.opposite)):
            raise Unreadable(off_map(self.board, area))
        return self.board.rectangle(area.corner, area.opposite)

    def water(self, area: Area) -> Cells:
        if water := self.on_map(area) & self.board.water:
            return water
        one, many = say("{cell} is an island"), say("these cells are all islands")
        message = one.fill(cell=area.corner.name) if area.corner == area.opposite else many
        raise invalid(area.place, message, say("boats, routes, mines and blasts are only on water"))

    def symbol(self, place: Place) -> str:
        team = self.team
        assert team
        if team.engineer is None:
            message = say("{team} has no Engineer's sheet, and so no breakdowns", team=team.id)
            raise invalid(place, message)
        panels = [[symbol.id for symbol in panel.symbols] for panel in team.engineer.panels]
        if any(place.word.upper() in panel for panel in panels):
            return place.word.upper()
        spans = (say("{first} to {last}", first=panel[0], last=panel[-1]) for panel in panels)
        word = quote(place.first.text)
        message = say("there is no symbol {word} on the Engineer's sheet", word=word)
        raise invalid(place, message, say("it has {symbols}", symbols=listing(spans, "and")))

    def coordinate(self, terminal: str, place: Place) -> int:
        """The number of a row, a column or a sector, from 1."""
        kind, written = self.keywords[-1], super().value(terminal, place)
        number: int = column_index(written) + 1 if kind == "column" else written
        sectors = len(self.game.map.sector_corners)
        most = {"column": self.board.width, "row": self.board.height, "sector": sectors}[kind]
        if not 1 <= number <= most:
            message, help = _BEYOND[kind]
            last = column_label(most - 1) if kind == "column" else most
            raise invalid(place, message.fill(name=place.word.upper()), help.fill(last=last))
        return number
