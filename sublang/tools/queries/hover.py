"""What a keyword, a name, a glyph or a cell means here."""

from collections.abc import Iterable, Iterator

from sublang.base.diagnostics import Location
from sublang.base.text.messages import Message, joined, listing, say, say_count
from sublang.compiler.describe.events import rules_for
from sublang.compiler.describe.rules import Description
from sublang.compiler.language.parameter import Parameter
from sublang.compiler.project.pipeline import Examined, Project
from sublang.compiler.syntax.grids import locate_glyph
from sublang.rules.model.geometry import Cell, parse_cell
from sublang.rules.model.scenario import Map
from sublang.rules.model.steps import REASONS
from sublang.rules.model.vocabulary import FILE_KINDS
from sublang.tools.commands.explaining import FILE_KIND_HELP
from sublang.tools.queries.cursor import Spot
from sublang.tools.queries.event_patterns import cards_of
from sublang.tools.queries.expectation import expected_at
from sublang.tools.queries.markup import Markup
from sublang.tools.queries.names import Name, name_at, origins_of, rules_at
from sublang.tools.queries.subjects import Subject, key_of, subject_at
from sublang.tools.queries.values_in_force import ValuesInForce, labelled


def hover(
    project: Project, examined: Examined, spot: Spot, at: Location, markup: Markup
) -> tuple[Location, list[str]]:
    where, keyword = spot.place.location, spot.statement.keyword.word
    paragraphs: list[str] = []
    if spot.value is None:
        if glyph := _glyph_at(spot, at):
            where, paragraphs = glyph[1], _cell(markup, examined, spot, glyph[0], glyph[0])
    elif name := name_at(project, examined, spot, markup.language):
        paragraphs = _name(markup, examined, spot, name)
    elif corners := _corners(examined, spot):
        paragraphs = _cell(markup, examined, spot, *corners)
    elif keyword in FILE_KINDS and not spot.outer:
        paragraphs = [markup.code(f"{keyword} ID"), markup.text(FILE_KIND_HELP[keyword])]
    elif reason := refusal_help(spot, spot.place.word):
        paragraphs = [markup.text(reason)]
    elif spot.parameter:
        paragraphs = describe_parameter(markup, examined, spot, spot.parameter, key_of(spot))
    return where, paragraphs


def describe_parameter(
    markup: Markup, examined: Examined, spot: Spot, parameter: Parameter, key: str
) -> list[str]:
    paragraphs = [markup.code(parameter.synopsis), markup.text(parameter.help)]
    if (subject := subject_at(spot)) and examined.resolved and _is_one_value(parameter):
        origins = examined.resolved.origins
        values = ValuesInForce(markup, origins, rules_at(origins, spot), subject)
        paragraphs.append(_bulleted(values.of_parameter(key)))
    return paragraphs


def refusal_help(spot: Spot, word: str) -> str | None:
    return REASONS.get(word) if [value.word for value in spot.before] == ["refused"] else None


def _bulleted(items: Iterable[Message]) -> Message:
    return joined((joined(["-", item]) for item in items), "\n")


def _is_one_value(parameter: Parameter) -> bool:
    """Whether a parameter's value in force is worth showing.

    Texts, and lists of whole lines, say nothing that the source does not show better.
    """
    if parameter.name in ("allow", "extends", "language", "alias"):
        return False
    return parameter.kind == "names" or not (parameter.repeats or parameter.kind == "text")


def _name(markup: Markup, examined: Examined, spot: Spot, name: Name) -> list[str]:
    heading = markup.code(f"{name.kind} {name.word}")
    paragraphs = [labelled(heading, markup.text(name.summary)) if name.summary else heading]
    paragraphs.append(markup.text(name.about))
    if name.kind == "event":
        paragraphs += (markup.text(rule) for rule in _event_words(examined, name.word))
    elif name.kind == "deck":
        cards = cards_of(next(iter(origins_of(examined).rules.values())), name.word)
        shown = listing(map(markup.code, cards), "and", len(cards))
        paragraphs += [labelled(say("Its cards"), shown)] if cards else []
    elif name.block:
        origins, subject = origins_of(examined), Subject(name.kind, name.word)
        values = ValuesInForce(markup, origins, rules_at(origins, spot), subject)
        keys = [key for key, parameter in name.block.table.items() if _is_one_value(parameter)]
        paragraphs.append(_bulleted(values.of_block(keys)))
    return paragraphs


def _event_words(examined: Examined, name: str) -> list[Message]:
    """An event's rule as the sheets have it, with the teams and modes it is for unless all."""
    readers: dict[Message, list[str]] = {}
    modes = examined.resolved.scenario.modes if examined.resolved else ()
    for mode in modes:
        rules = Description(mode, text=lambda _: "")  # Its notes are shown anyway.
        for team in mode.teams:
            for rule in (each for each in rules_for(rules, team) if each.event.id == name):
                seat = say("{team} in {mode}", team=team.id, mode=mode.id)
                readers.setdefault(rule.words, []).append(seat)
    everyone = sum(len(mode.teams) for mode in modes)
    return [
        words if len(seats) == everyone else labelled(listing(seats, "and"), words)
        for words, seats in readers.items()
    ]


def _glyph_at(spot: Spot, at: Location) -> tuple[Cell, Location] | None:
    grid = spot.statement.grid
    assert grid
    y = next(y for y, row in enumerate(grid.rows) if row.line == at.line)
    for x in range(min(len(grid.glyphs[y]), grid.width)):
        where = locate_glyph(at.path, grid.rows[y], x)
        if where.column <= at.column < where.end_column:
            return Cell(x, y), where
    return None


def _corners(examined: Examined, spot: Spot) -> tuple[Cell, Cell] | None:
    first, dots, last = spot.place.word.partition("..")
    corner, opposite = parse_cell(first), parse_cell(last if dots else first)
    if corner and opposite and "cell" in expected_at(spot, examined.resolved).kinds:
        return corner, opposite
    return None


def _cell(markup: Markup, examined: Examined, spot: Spot, corner: Cell, other: Cell) -> list[str]:
    name = markup.code(corner.name if corner == other else f"{corner.name}..{other.name}")
    modes: dict[str, list[str]] = {}
    for mode, chart in _charts(examined, spot):
        modes.setdefault(_contents(chart, corner, other), []).append(mode)
    if len(modes) < 2:
        return [labelled(name, *modes) if modes else name]
    return [name, _bulleted(labelled(listing(m, "and"), facts) for facts, m in modes.items())]


def _charts(examined: Examined, spot: Spot) -> Iterator[tuple[str, Map]]:
    """The finished maps that the block around a spot has a part in, or is played on."""
    if (resolved := examined.resolved) is None:
        return
    for script in resolved.scripts:
        if script.statement is spot.enclosing("example") and (example := script.example):
            played = (mode.map for mode in resolved.scenario.modes if mode.id == example.mode)
            yield example.mode, example.map or next(played)
    for mode in resolved.scenario.modes:
        draft, opener = resolved.origins.drafts.get(mode.id), spot.enclosing("map")
        if draft and draft.board and any(b.opener.statement is opener for b in draft.blocks):
            yield mode.id, mode.map


def _contents(chart: Map, corner: Cell, opposite: Cell) -> Message:
    board = chart.board
    if not (board.holds(corner) and board.holds(opposite)):
        return say("off the map, which is {width}x{height}", width=board.width, height=board.height)
    cells = board.rectangle(corner, opposite)
    sectors = [str(number) for number, sector in enumerate(chart.sectors, 1) if sector & cells]
    where = say_count("sector {list}", "sectors {list}", len(sectors), list=listing(sectors, "and"))
    islands = say_count("{n:,} island", "{n:,} islands", (cells & board.islands).bit_count())
    what = say_count("{n:,} cell with {islands}", "{n:,} cells with {islands}", cells.bit_count())
    if corner == opposite:
        what = say("water") if board.is_water(corner) else say("island")
    facts = [where, what.fill(islands=islands)]
    if markers := [marker.id for marker in chart.markers if marker.cells & cells]:
        facts.append(say("marked {markers}", markers=listing(markers, "and")))
    return joined(facts, ", ")
