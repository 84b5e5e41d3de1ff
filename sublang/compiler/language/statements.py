"""A tree to a layer: every statement parsed by the rule of its block."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sublang.base import limits
from sublang.base.diagnostics import Related
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import nearest, quote
from sublang.compiler.language.arguments import Arguments, Unreadable, is_name, language_tag
from sublang.compiler.language.habits import with_advice
from sublang.compiler.language.header import read_header
from sublang.compiler.language.layer import (
    EVERYTHING,
    TOP,
    Allow,
    Key,
    Layer,
    Place,
    Section,
    Setting,
    keyword_place,
)
from sublang.compiler.language.parameter import Parameter
from sublang.compiler.language.parsed_line import ParsedLine
from sublang.compiler.language.repeats import DUPLICATE_DEFINITION, said_twice
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.language.texts import doubtful_language, odd_texts
from sublang.compiler.language.unknown_keywords import explain_stray
from sublang.compiler.language.values import Reading, read_values
from sublang.compiler.syntax.refusals import LIMIT_EXCEEDED
from sublang.compiler.syntax.shapes import rule
from sublang.compiler.syntax.tree import Statement, Tree, Value
from sublang.rules.model.vocabulary import MODES

_ANY_KEY = Parameter("KEY", Message(), shape=rule("data").parts[1], kind="data")


class Context(NamedTuple):
    """Where a statement stands."""

    block: str
    section: Section
    topic: str | None = None  # The keyword of the block around it; None at the top level.
    mode: str | None = None
    team: str | None = None
    opener: Statement | None = None


def read_layer(tree: Tree, *, builtin: bool = False) -> Layer:
    layer = Layer(tree, builtin=builtin)
    LayerReader(layer).read_file()
    return layer


class LayerReader:
    def __init__(self, layer: Layer) -> None:
        self.layer = layer
        self.report = layer.diagnostics.append
        self.openers: dict[tuple[Section, Key, str | None], Place] = {}
        self.goals: dict[tuple[Section, str | None, str], Place] = {}
        # The later lines of each list, added up at the end so that long lists stay cheap.
        self.additions: dict[tuple[Section, str, str | None], list[Reading]] = {}

    def read_file(self) -> None:
        layer = self.layer
        statements = read_header(layer)
        nowhere = Statement(layer.path, 1, Value("", "", 1, 1), ())
        top = layer.scopes[None][TOP] = Section(TOP, layer.header or keyword_place(nowhere))
        self.read(statements, Context(layer.kind, top))
        if len(layer.examples) > limits.EXAMPLES:
            location = layer.examples[limits.EXAMPLES].locate()
            message = say("this file has more than {limit:,} examples", limit=limits.EXAMPLES)
            self.report(LIMIT_EXCEEDED.at(location, message))
            layer.examples.clear()

    def read(self, statements: Iterable[Statement], context: Context) -> None:
        """Reads an outermost block, and adds up the lines of each list in it."""
        self._read_block(statements, context)
        for (section, name, qualifier), readings in self.additions.items():
            first = section.settings[name][qualifier]
            lines: list[Any] = [first, *readings]
            value = tuple(each for line in lines for each in line.value)
            items = tuple(place for line in lines for place in line.items)
            section.settings[name][qualifier] = first._replace(value=value, items=items)
        self.additions.clear()

    def _read_block(self, statements: Iterable[Statement], context: Context) -> None:
        table = BLOCKS.get(context.block)
        for statement in statements:
            word = statement.keyword.word
            parameter = _ANY_KEY if table is None else table.get(word)
            if parameter is None:
                stray = explain_stray(statement, context.block)
                if not statement.broken:
                    self.report(with_advice(stray.diagnostic, statement, context.block))
                self.doubt(statement, context, *stray.meant)
            elif statement.broken:
                self.give_up(statement, parameter, context)
            else:
                if statement.values and (statement.values[-1].quoted or table is None):
                    is_for_players = parameter.qualifier == "language"
                    self.layer.diagnostics += odd_texts(statement, is_for_players=is_for_players)
                arguments = ParsedLine(statement, context.block, parameter)
                try:
                    self.read_statement(arguments, parameter, context)
                except Unreadable as mistake:
                    problem = with_advice(mistake.diagnostic, statement, context.block)
                    arguments.problems.append(problem)
                    self.give_up(statement, parameter, context)
                if arguments.problems:
                    self.layer.diagnostics += arguments.problems
                    self.doubt(statement, context, word)

    def doubt(self, statement: Statement, context: Context, *keywords: str) -> None:
        context.section.doubtful |= set(keywords or [EVERYTHING])
        self.layer.doubts.update([context.topic] if context.topic else keywords or ["unknown"])
        if {"define", "marker", "track", "deck", "teams", "alias"}.intersection(keywords):
            self.layer.doubted_names.update(value.word for value in statement.values)

    def give_up(self, statement: Statement, parameter: Parameter, context: Context) -> None:
        """Leaves a wrong statement out, but still checks the lines of its block."""
        self.doubt(statement, context, parameter.name)
        if parameter.name == "example":
            return  # Its lines mean nothing without the resolved game.
        if statement.body and parameter.opens in BLOCKS and not self.layer.tree.partial:
            assert parameter.opens
            scratch = LayerReader(Layer(self.layer.tree._replace(diagnostics=[])))
            section = Section(TOP, keyword_place(statement))
            scratch.read(statement.body, Context(parameter.opens, section))
            self.layer.diagnostics += scratch.layer.diagnostics

    def read_statement(self, arguments: ParsedLine, parameter: Parameter, context: Context) -> None:
        statement = arguments.statement
        qualifier = self.read_qualifier(arguments, parameter, context)
        if parameter.kind == "block":
            return self.open_block(arguments, parameter, context._replace(mode=qualifier))
        place = arguments.rest()
        name = statement.keyword.word
        if statement.body is not None and parameter.kind != "grid":
            message = say("{keyword} takes no block", keyword=quote(name))
            raise arguments.refuse(keyword_place(statement), message)
        reading = read_values(arguments, parameter)
        arguments.finish()
        if name == "allow" and parameter is not _ANY_KEY:
            opener = context.opener
            lines = (opener.line, opener.end_line) if opener else (1, None)
            self.layer.allows += [Allow(check, *lines) for check in reading.items]
            return None
        name = f"{name} {reading.subject}" if reading.subject else name
        name = "body" if parameter.kind == "body" else name  # One list, whatever its keywords.
        section = context.section
        if context.block == "team" and parameter.qualifier == "language":
            # A text is no rule: teams that differ in nothing else then share their merging.
            apart = Section(("team", str(context.team)), section.opener)
            section = self.layer.scopes[None].setdefault(apart.key, apart)
        variants = section.settings.setdefault(name, {})
        if context.block == "victory" and name not in ("note", "secret"):
            self.refuse_repeated_goal(arguments, section, qualifier)
        if qualifier not in variants:
            variants[qualifier] = Setting(
                reading.value, place, reading.items, qualifier, context.team
            )
        elif parameter.repeats and not _contradicts(arguments, variants[qualifier]):
            later = self.additions.setdefault((section, name, qualifier), [])
            later.append(reading)
            if parameter.kind in ("when", "body") and len(later) == limits.EVENT_LINES:
                message = say("this event has more than {limit:,} lines", limit=limits.EVENT_LINES)
                raise Unreadable(LIMIT_EXCEEDED.at(statement.locate(), message))
        else:
            first = keyword_place(variants[qualifier].place.statement)
            self.report(said_twice(keyword_place(statement).location, first.location, quote(name)))
        return None

    def refuse_repeated_goal(
        self, arguments: Arguments, section: Section, mode: str | None
    ) -> None:
        """Reports a goal that is said twice, as are two outcomes for one clock."""
        place = keyword_place(arguments.statement)
        words = [value.word for value in arguments.values if value.word != mode]
        goal = " ".join([place.word, *(words[:2] if place.word == "after" else words)])
        if (first := self.goals.setdefault((section, mode, goal), place)) is not place:
            self.report(said_twice(place.location, first.location, quote(goal)))
            self.layer.doubts.add("victory")

    def read_qualifier(
        self, arguments: ParsedLine, parameter: Parameter, context: Context
    ) -> str | None:
        word = arguments.next_word
        if parameter.qualifier == "mode":
            if word not in MODES:
                if arguments.pieces is None and _is_misspelt_mode(arguments, parameter):
                    raise arguments.not_a_mode()
                return context.mode
            mode = arguments.take()
            if context.mode not in (None, mode.word):
                help = say("move it out of the block that is for {mode}", mode=context.mode)
                raise arguments.refuse(
                    mode, say("this block is not for {mode}", mode=mode.word), help
                )
            self.layer.mode_qualifiers.append(mode)
            return mode.word
        if (word in MODES and arguments.remaining > 1) or (
            context.mode and parameter.name != "allow"
        ):
            place = arguments.take() if word in MODES else keyword_place(arguments.statement)
            message = say("'{keyword}' cannot differ by mode", keyword=parameter.name)
            moved, dropped = say("put the mode after 'map' instead"), say("drop the mode")
            raise arguments.refuse(place, message, moved if context.block == "map" else dropped)
        is_qualified = word and arguments.remaining > 1 and arguments.values[1].quoted
        if parameter.qualifier != "language":
            return None
        language = None
        if is_qualified or _is_lone_tag(arguments):
            if not (language := language_tag(word)):
                raise arguments.not_a_language()
            self.layer.diagnostics += doubtful_language(arguments.take())
        self.layer.language_qualifiers.add(language)
        return language

    def open_block(self, arguments: ParsedLine, parameter: Parameter, context: Context) -> None:
        statement, keyword = arguments.statement, parameter.name
        if keyword == "example":
            self.layer.examples.append(statement)
            return
        arguments.read()
        arguments.finish()
        names = [part.place for part in arguments.parts if part.terminal]
        opener = names[0] if names else keyword_place(statement)
        # A map or a victory for one mode is a block of its own; other blocks pass their mode on.
        whole = keyword in ("map", "victory")
        key = (keyword, (context.mode or "") if whole else opener.word * bool(names))
        first = self.openers.setdefault((context.section, key, context.mode), opener)
        if first is not opener:
            self.report_second_block(key, opener, first)
            self.give_up(statement, parameter, context)
            return
        inner = Context(
            parameter.opens or "", context.section, keyword, None, context.team, statement
        )
        if keyword == "team":
            self.layer.team_openers.setdefault(opener.word, opener)
            inner, key = inner._replace(team=opener.word, topic=None), TOP
        scope = self.layer.scopes.setdefault(inner.team, {})
        scope = scope if context.section.key == TOP else context.section.blocks
        section = scope.setdefault(key, Section(key, opener))
        section.like = names[1] if "like" in arguments.keywords else None
        if keyword in ("map", "engineer"):
            mode = None if whole else context.mode
            present = Setting("none" not in arguments.keywords, opener, (), mode, context.team)
            section.settings.setdefault("present", {})[mode] = present
        inner = inner._replace(section=section, mode=None if whole else context.mode)
        self._read_block(statement.body or (), inner)

    def report_second_block(self, key: Key, second: Place, first: Place) -> None:
        keyword, name = key
        if keyword in ("define", "marker", "track", "event", "deck"):
            message = say("{name} is defined twice", name=quote(name))
            related = [Related(say("first defined here"), first.location)]
            help = say("give one of them another name, or join the two blocks")
            self.report(DUPLICATE_DEFINITION.at(second.location, message, help, related=related))
        else:
            what, help = quote(f"{keyword} {name}".strip()), say("join the two blocks into one")
            self.report(said_twice(second.location, first.location, what, help))


def _contradicts(arguments: Arguments, earlier: Setting) -> bool:
    """Whether a list is both empty and not: `safe none`, `safe hole`. `island none` only clears."""
    lines = arguments.statement, earlier.place.statement
    assert arguments.parameter
    name, loner = arguments.parameter.name, arguments.parameter.empty_word
    is_empty = any(value.word == loner for line in lines for value in line.values)
    return is_empty and name != "island" and arguments.parameter.kind != "body"


def _is_lone_tag(arguments: Arguments) -> bool:
    """Whether the values are a language and `none`, as in `note fr none`."""
    words = [value.word for value in arguments.values]
    return words[1:] == ["none"] and language_tag(words[0]) is not None


def _is_misspelt_mode(arguments: Arguments, parameter: Parameter) -> bool:
    word = arguments.next_word
    if not word or word == "none" or word in parameter.choices or word.isdigit():
        return False
    if parameter.kind == "block" and parameter.refers_to is None:
        return True
    if arguments.remaining < 2 or parameter.kind in ("names", "group", "sink"):
        return False
    if parameter.kind in ("choice", "flag") and arguments.remaining == 2 and is_name(word):
        second = arguments.values[1].word
        return second.isdigit() or second in parameter.choices
    return nearest(word, MODES) is not None
