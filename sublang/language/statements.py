"""A tree to a layer: every statement held against the table of parameters."""

from collections.abc import Iterable
from typing import NamedTuple

from sublang import limits
from sublang.diagnostics import Related
from sublang.language.arguments import Arguments, Unreadable, is_name, language_tag
from sublang.language.header import read_header
from sublang.language.layer import (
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
from sublang.language.parameter import Parameter
from sublang.language.repeats import DUPLICATE_DEFINITION, said_twice
from sublang.language.table import BLOCKS
from sublang.language.unknown_keywords import explain_stray
from sublang.language.values import READERS, Reading
from sublang.model.vocabulary import MODES
from sublang.syntax.refusals import too_many
from sublang.syntax.tree import Statement, Tree, Value
from sublang.text.phrases import nearest, quote

_NAMED_BLOCKS = {"system": None, "team": None, "define": "system", "marker": "marker"}
_ANY_KEY = Parameter("KEY", "data", "VALUE...", "")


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
        self.openers: dict[tuple[str | None, Key, str | None], Place] = {}
        self.goals: dict[tuple[Section, str | None, str], Place] = {}
        # The later lines of each list, added up at the end so that long lists stay cheap.
        self.additions: dict[tuple[Section, str, str | None], list[Reading]] = {}

    def read_file(self) -> None:
        layer = self.layer
        statements = read_header(layer)
        nowhere = Statement(layer.path, 1, Value("", "", 1, 1), ())
        top = layer.scopes[None][TOP] = Section(TOP, layer.header or keyword_place(nowhere))
        self.read_block(statements, Context(layer.kind, top))
        self.add_up_lists()
        if len(layer.examples) > limits.EXAMPLES:
            location = layer.examples[limits.EXAMPLES].locate()
            self.report(too_many(location, "this file", limits.EXAMPLES, "examples"))
            layer.examples.clear()

    def add_up_lists(self) -> None:
        for (section, name, qualifier), readings in self.additions.items():
            first = section.settings[name][qualifier]
            value, items = list(first.value), list(first.items)
            for reading in readings:
                assert isinstance(reading.value, tuple)
                value += reading.value
                items += reading.items
            section.settings[name][qualifier] = first._replace(
                value=tuple(value), items=tuple(items)
            )
        self.additions.clear()

    def read_block(self, statements: Iterable[Statement], context: Context) -> None:
        table = BLOCKS.get(context.block)
        for statement in statements:
            word = statement.keyword.word
            parameter = _ANY_KEY if table is None else table.get(word)
            if parameter is None:
                stray = explain_stray(statement, context.block)
                if not statement.broken:
                    self.report(stray.diagnostic)
                self.doubt(statement, context, *stray.meant)
            elif statement.broken:
                self.give_up(statement, parameter, context)
            else:
                arguments = Arguments(statement, parameter.synopsis)
                try:
                    self.read_statement(arguments, parameter, context)
                except Unreadable as mistake:
                    arguments.problems.append(mistake.diagnostic)
                    self.give_up(statement, parameter, context)
                if arguments.problems:
                    self.layer.diagnostics += arguments.problems
                    self.doubt(statement, context, word)

    def doubt(self, statement: Statement, context: Context, *keywords: str) -> None:
        context.section.doubtful |= set(keywords or [EVERYTHING])
        self.layer.doubts.update([context.topic] if context.topic else keywords or ["unknown"])
        if {"define", "marker", "teams", "alias"}.intersection(keywords):
            self.layer.doubted_names.update(value.word for value in statement.values)

    def give_up(self, statement: Statement, parameter: Parameter, context: Context) -> None:
        """A block whose first line is wrong counts for nothing, but its lines are still checked."""
        self.doubt(statement, context, parameter.name)
        if parameter.name == "example":
            return  # Its lines mean nothing without the resolved game.
        if statement.body and parameter.opens in BLOCKS and not self.layer.tree.partial:
            assert parameter.opens
            scratch = LayerReader(Layer(self.layer.tree._replace(diagnostics=[])))
            section = Section(TOP, keyword_place(statement))
            scratch.read_block(statement.body, Context(parameter.opens, section))
            self.layer.diagnostics += scratch.layer.diagnostics

    def read_statement(self, arguments: Arguments, parameter: Parameter, context: Context) -> None:
        statement = arguments.statement
        qualifier = self.read_qualifier(arguments, parameter, context)
        if parameter.kind == "block":
            return self.open_block(arguments, parameter, context._replace(mode=qualifier))
        place = arguments.rest()
        name = statement.keyword.word
        if parameter.kind == "grid":
            if statement.grid is None:
                raise arguments.refuse(place, "'grid' takes no values, just a block of rows")
            reading = Reading(statement.grid)
        elif statement.body is not None:
            raise arguments.refuse(keyword_place(statement), f"{quote(name)} takes no block")
        elif parameter is _ANY_KEY:
            words = [arguments.take("") for _ in range(arguments.remaining)]
            reading = Reading(tuple(_datum(word) for word in words))
        else:
            reading = READERS[parameter.kind](arguments, parameter)
        arguments.finish()
        if name == "allow" and parameter is not _ANY_KEY:
            opener = context.opener
            lines = (opener.line, opener.end_line) if opener else (1, None)
            self.layer.allows += [Allow(check, *lines) for check in reading.items]
            return None
        name = f"{name} {reading.subject}" if reading.subject else name
        section = context.section
        if context.block == "team" and name == "title":
            # A title is no rule: teams that differ in nothing else then share their merging.
            apart = Section(("team", str(context.team)), section.opener)
            section = self.layer.scopes[None].setdefault(apart.key, apart)
        variants = section.settings.setdefault(name, {})
        if context.block == "victory":
            self.refuse_repeated_goal(arguments, section, qualifier)
        if qualifier not in variants:
            variants[qualifier] = Setting(
                reading.value, place, reading.items, qualifier, context.team
            )
        elif parameter.repeats and not _contradicts(arguments, variants[qualifier]):
            self.additions.setdefault((section, name, qualifier), []).append(reading)
        else:
            first = keyword_place(variants[qualifier].place.statement)
            self.report(said_twice(keyword_place(statement).location, first.location, quote(name)))
        return None

    def refuse_repeated_goal(
        self, arguments: Arguments, section: Section, mode: str | None
    ) -> None:
        """Two lines for one clock are a repeat too, whatever their outcomes."""
        place = keyword_place(arguments.statement)
        words = [value.word for value in arguments.values if value.word != mode]
        goal = " ".join([place.word, *(words[:2] if place.word == "after" else words)])
        if (first := self.goals.setdefault((section, mode, goal), place)) is not place:
            self.report(said_twice(place.location, first.location, quote(goal)))

    def read_qualifier(
        self, arguments: Arguments, parameter: Parameter, context: Context
    ) -> str | None:
        word = arguments.next_word
        if parameter.qualifier == "mode":
            if word not in MODES and not _is_misspelt_mode(arguments, parameter):
                return context.mode
            mode = arguments.mode()
            if context.mode not in (None, mode.word):
                help = f"move it out of the block that is for {context.mode}"
                raise arguments.refuse(mode, f"this block is not for {mode.word}", help)
            self.layer.mode_qualifiers.append(mode)
            return mode.word
        if (word in MODES and arguments.remaining > 1) or (
            context.mode and parameter.name != "allow"
        ):
            place = arguments.take("") if word in MODES else keyword_place(arguments.statement)
            help = "put the mode after 'map' instead" if context.block == "map" else "drop the mode"
            raise arguments.refuse(place, f"'{parameter.name}' cannot differ by mode", help)
        is_qualified = word and arguments.remaining > 1 and arguments.values[1].quoted
        if parameter.qualifier != "language":
            return None
        language = arguments.language() if is_qualified or _is_lone_tag(arguments) else None
        self.layer.language_qualifiers.add(language)
        return language

    def open_block(self, arguments: Arguments, parameter: Parameter, context: Context) -> None:
        statement, keyword = arguments.statement, parameter.name
        opener, like = keyword_place(statement), None
        if keyword == "example":
            self.layer.examples.append(statement)
            return
        if keyword in _NAMED_BLOCKS:
            new = _NAMED_BLOCKS[keyword]
            opener = arguments.new_name(new) if new else arguments.name(f"the name of a {keyword}")
        if keyword == "define" and arguments.skip("like"):
            like = arguments.name("the name of a system")
        emptied = (
            keyword in ("map", "engineer") and statement.body is None and arguments.skip("none")
        )
        arguments.finish()
        if statement.body is None and not (emptied or like or keyword == "marker"):
            raise arguments.refuse(keyword_place(statement), f"'{keyword}' needs a block in {{ }}")
        # A map or a victory for one mode is a block of its own; other blocks pass their mode on.
        whole = keyword in ("map", "victory")
        key = (keyword, (context.mode or "") if whole else opener.word * (keyword in _NAMED_BLOCKS))
        first = self.openers.setdefault((context.team, key, context.mode), opener)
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
        section = scope.setdefault(key, Section(key, opener))
        section.like = like
        if keyword in ("map", "engineer"):
            mode = None if whole else context.mode
            present = Setting(not emptied, opener, (), mode, context.team)
            section.settings.setdefault("present", {})[mode] = present
        inner = inner._replace(section=section, mode=None if whole else context.mode)
        self.read_block(statement.body or (), inner)

    def report_second_block(self, key: Key, second: Place, first: Place) -> None:
        keyword, name = key
        if keyword in ("define", "marker"):
            message = f"{quote(name)} is defined twice"
            related = [Related("first defined here", first.location)]
            help = "give one of them another name, or join the two blocks"
            self.report(DUPLICATE_DEFINITION.at(second.location, message, help, related=related))
        else:
            what = quote(f"{keyword} {name}".strip())
            self.report(
                said_twice(
                    second.location, first.location, what, help="join the two blocks into one"
                )
            )


def _contradicts(arguments: Arguments, earlier: Setting) -> bool:
    """`safe none` beside `safe hole`. In a map, `island none` clears what is inherited instead."""
    lines = arguments.statement, earlier.place.statement
    is_none = [any(value.word == "none" for value in line.values) for line in lines]
    return any(is_none) and arguments.statement.keyword.word != "island"


def _datum(place: Place) -> str:
    if len(place.first.text) > limits.TEXT_CHARACTERS:
        raise Unreadable(
            too_many(place.location, "this text", limits.TEXT_CHARACTERS, "characters")
        )
    return place.first.text if place.first.quoted else place.word.lower()


def _is_lone_tag(arguments: Arguments) -> bool:
    """`note fr none`."""
    words = [value.word for value in arguments.values]
    return words[1:] == ["none"] and language_tag(words[0]) is not None


def _is_misspelt_mode(arguments: Arguments, parameter: Parameter) -> bool:
    word = arguments.next_word
    if not word or word == "none" or word in parameter.choices or word.isdigit():
        return False
    if parameter.kind == "block" and parameter.name not in _NAMED_BLOCKS:
        return True
    if arguments.remaining < 2 or parameter.kind in ("names", "group", "sink"):
        return False
    if parameter.kind in ("choice", "flag") and arguments.remaining == 2 and is_name(word):
        second = arguments.values[1].word
        return second.isdigit() or second in parameter.choices
    return nearest(word, MODES) is not None
