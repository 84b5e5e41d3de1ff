"""Reads a file's `example` blocks into examples of the model, each line with its place."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from sublang.base import limits
from sublang.base.diagnostics import Diagnostic, declare, has_errors
from sublang.base.text.messages import say
from sublang.compiler.examples.lines import read_line
from sublang.compiler.examples.script_line import INVALID_EXAMPLE, ScriptLine, invalid
from sublang.compiler.language.arguments import Arguments, Unreadable
from sublang.compiler.language.layer import TOP, Layer, Section, keyword_place
from sublang.compiler.language.parsed_line import ParsedLine
from sublang.compiler.language.repeats import DUPLICATE_STATEMENT, first_said
from sublang.compiler.language.statements import Context, LayerReader
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.resolve.drafts import finish, uneven_sectors
from sublang.compiler.resolve.maps import MapEditor
from sublang.compiler.resolve.origins import Origins
from sublang.compiler.resolve.scenario import Resolved, Script
from sublang.compiler.syntax.refusals import LIMIT_EXCEEDED
from sublang.compiler.syntax.tree import Statement
from sublang.rules.model.cues import time_of
from sublang.rules.model.examples import LIST_FACTS, ExampleLine, Fact
from sublang.rules.model.scenario import Example, Map, Mode, Scenario
from sublang.rules.model.steps import Step, Wait
from sublang.rules.model.vocabulary import MODES, TEXTS

EXAMPLE_WITHOUT_EXPECT = declare(
    "example-without-expect",
    "warning",
    say("An example expects nothing."),
    why=say("It passes whatever its steps lead to, so it will not notice when a rule changes."),
    bad='example "North" {\n  given yellow at C3\n  yellow move north\n}',
    good='example "North" {\n  given yellow at C3\n  yellow move north\n  expect yellow at C2\n}',
)

# A mistake in one of these leaves the game itself known, and so its examples readable.
_BESIDE_THE_GAME = {*TEXTS, "author", "language", "data", "example", "allow"}
_SETUP = ("mode", "map", "allow")

Line = tuple[ExampleLine, Statement]


class _AlreadyReported(Exception):
    """The example has no mode or no map to read its lines against."""


def with_examples(resolved: Resolved) -> Resolved:
    """Reads the file's examples, if the game that they are played in is known."""
    scenario, origins, own = resolved.scenario, resolved.origins, resolved.origins.own
    is_mapped = not any(draft.doubtful for draft in origins.drafts.values())
    if origins.doubts - _BESIDE_THE_GAME or has_errors(resolved.diagnostics) or not is_mapped:
        return resolved
    scripts = tuple(ExampleReader(each, scenario, origins).read() for each in own.examples)
    own.allows[:] = dict.fromkeys(own.allows)  # A layer may be resolved more than once.
    examples = tuple(script.example for script in scripts if script.example)
    return resolved._replace(scenario=scenario._replace(examples=examples), scripts=scripts)


class ExampleReader:
    def __init__(self, statement: Statement, scenario: Scenario, origins: Origins) -> None:
        self.statement, self.scenario, self.origins = statement, scenario, origins
        self.body = statement.body or []
        self.found: list[Diagnostic] = []
        self.own_map: Map | None = None

    def read(self) -> Script:
        try:
            title = self.title()
            mode = self.setting()
        except Unreadable as mistake:
            return Script(self.statement, None, (), [*self.found, mistake.diagnostic])
        except _AlreadyReported:
            return Script(self.statement, None, (), self.found)
        lines = list(self.lines(mode))
        if has_errors(self.found) or any(line.broken for line in self.body):
            return Script(self.statement, None, (), self.found)
        lines = self.joined(mode, lines)
        self.check_order(lines)
        self.check_time(lines)
        example = Example(title, mode.id, self.own_map, tuple(line for line, _ in lines))
        places = tuple(statement for _, statement in lines)
        return Script(
            self.statement, None if has_errors(self.found) else example, places, self.found
        )

    def title(self) -> str:
        parameter = BLOCKS[self.origins.own.kind]["example"]
        line = ParsedLine(self.statement, self.origins.own.kind, parameter)
        line.read()
        return str(line.parts[0].value)

    def setting(self) -> Mode:
        """The mode, with the map that the example is played on."""
        own = self.origins.own
        setup = [line for line in self.body if line.keyword.word in _SETUP]
        if not setup and own.kind == "scenario":
            return self.scenario.modes[0]
        for line in setup:
            if line.keyword.word == "mode" and not line.broken:
                arguments = Arguments(line, BLOCKS["example"]["mode"])
                if arguments.next_word not in MODES:
                    raise arguments.not_a_mode()  # A better message than the general one.
        layer = Layer(own.tree._replace(diagnostics=[]))
        top = Section(TOP, keyword_place(self.statement))
        LayerReader(layer).read(setup, Context("example", top, opener=self.statement))
        self.found += layer.diagnostics
        own.allows += layer.allows
        if layer.doubts - {"allow"}:
            raise _AlreadyReported
        mode = self.mode(top)
        if block := layer.section("map"):
            self.own_map = self.draw(mode, block)
            return mode._replace(map=self.own_map)
        if own.kind != "scenario":
            help = say("add one, for instance: map { size 15x15 }")
            raise invalid(top.opener, say("a ruleset has no map, so its example needs one"), help)
        return mode

    def mode(self, top: Section) -> Mode:
        if not (setting := top.plain("mode")):
            return self.scenario.modes[0]
        if mode := self.scenario.mode(setting.value):
            return mode
        help = say("give the scenario a 'map {mode}', or remove this line", mode=setting.value)
        raise invalid(
            setting.place, say("this scenario has no {mode} mode", mode=setting.value), help
        )

    def draw(self, mode: Mode, block: Section) -> Map:
        rules = self.origins.rules[mode.id, None]
        editor = MapEditor(self.origins, rules, self.found)
        draft = editor.apply(self.origins.drafts.get(mode.id), block)
        if draft is None:
            help = say("start it with 'size 15x15', or draw it in a 'grid'")
            raise invalid(block.opener, say("this example has no map to be played on"), help)
        if draft.doubtful:
            raise _AlreadyReported
        if uneven := uneven_sectors(draft):
            raise Unreadable(uneven)
        return finish(draft, rules, mode)

    def lines(self, mode: Mode) -> Iterator[Line]:
        steps = 0
        for statement in self.body:
            if statement.broken or statement.keyword.word in _SETUP:
                continue
            steps += statement.keyword.word not in ("given", "expect")
            if steps > (limit := limits.EXAMPLE_STEPS):
                message = say("this example has more than {limit:,} steps", limit=limit)
                self.found.append(LIMIT_EXCEEDED.at(statement.locate(), message))
                return
            arguments = ScriptLine(statement, mode, self.origins)
            try:
                yield read_line(arguments), statement
            except Unreadable as mistake:
                self.found.append(mistake.diagnostic)
            self.found += arguments.problems

    def joined(self, mode: Mode, lines: list[Line]) -> list[Line]:
        """The lines, with lists about one subject merged within a run of givens or expects."""
        joined: list[Line] = []
        for verb, run in groupby(lines, lambda line: _verb(line[0])):
            firsts: dict[object, int] = {}
            for line, statement in run:
                subject = _subject(mode, line) if isinstance(line, Fact) else len(joined)
                index = firsts.setdefault(subject, len(joined))
                if index == len(joined) or (verb == "expect" and line.kind not in LIST_FACTS):
                    joined.append((line, statement))
                    continue
                first, place = joined[index]
                assert isinstance(first, Fact) and isinstance(line, Fact)
                if line.kind in LIST_FACTS and bool(first.value) == bool(line.value):
                    joined[index] = first._replace(value=first.value | line.value), place
                else:
                    self.report_twice(line, statement, place)
        return joined

    def report_twice(self, fact: Fact, second: Statement, first: Statement) -> None:
        what = " ".join(filter(None, [fact.verb, fact.team, fact.kind]))
        message = say("this example says '{words}' twice, with no step between", words=what)
        help = say("keep one of the two")
        if fact.kind == "charge":
            help = say("keep one of the two; upgrades share one gauge")
        related = [first_said(first.extent)]
        self.found.append(DUPLICATE_STATEMENT.at(second.extent, message, help, related=related))

    def check_order(self, lines: list[Line]) -> None:
        follows_step = False
        for line, statement in lines:
            if _verb(line) != "expect":
                follows_step = isinstance(line, Step)
            elif line.kind == "refused" and not follows_step:
                message = say("there is no step here to refuse")
                help = say("put it right after the step")
                self.found.append(invalid(keyword_place(statement), message, help).diagnostic)
        if not any(_verb(line) == "expect" for line, _ in lines):
            message = say("this example expects nothing")
            help = say("say what should come of it, with a line such as: expect winner none")
            self.found.append(EXAMPLE_WITHOUT_EXPECT.at(self.statement.locate(), message, help))

    def check_time(self, lines: list[Line]) -> None:
        waits = [(time_of(w), place) for w, place in lines if isinstance(w, Wait)]
        for (earlier, _), (count, statement) in pairwise(waits):
            if count < earlier:
                message = say("time cannot run back from {earlier:,} to {count:,}")
                help = say(
                    "the number counts from the start of the game, not from the last 'after'"
                )
                location = statement.locate(statement.values[0])
                self.found.append(
                    INVALID_EXAMPLE.at(location, message.fill(earlier=earlier, count=count), help)
                )


def _verb(line: ExampleLine) -> str | None:
    return line.verb if isinstance(line, Fact) else None


def _subject(mode: Mode, fact: Fact) -> tuple[str, str | None, str | None]:
    team = mode.team(fact.team or "") if fact.kind == "charge" else None
    system = team.system(fact.system or "") if team else None
    return fact.kind, fact.team, system.gauge_id if system else fact.system
