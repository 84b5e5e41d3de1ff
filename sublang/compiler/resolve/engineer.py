"""Builds the Engineer's sheet from its merged block, and finds its mistakes."""

from collections.abc import Iterator
from functools import lru_cache

from sublang.base.diagnostics import Diagnostic, declare
from sublang.base.text.messages import listing, say
from sublang.base.text.phrases import quote
from sublang.compiler.resolve.origins import Origins
from sublang.compiler.resolve.rules import Merged
from sublang.rules.model.scenario import Engineer, Panel, Symbol
from sublang.rules.model.vocabulary import PANEL_ORDER

MISSING_PANEL = declare(
    "missing-panel",
    "error",
    say("The Engineer's sheet has no panel for a direction."),
    why=say("Each move marks a symbol in the panel of its direction."),
    bad='rules "calm.sonar"\nengineer { panel west red green yellow }',
    good='rules "calm.sonar"\nengineer none',
    beside={"calm.sonar": "ruleset calm\nextends classic\nengineer none\n"},
)
INVALID_CIRCUIT = declare(
    "invalid-circuit",
    "error",
    say("A circuit names a symbol that is not on the sheet, or that is already in a circuit."),
    why=say("Symbols are named by their panel and place: W1 is the first of the west panel."),
    bad="engineer { circuit W1 W2 W7 }",
    good="engineer { circuit W1 W2 W4 }",
)


@lru_cache(maxsize=64)
def build_engineer(sheet: Merged) -> Engineer:
    panels = []
    for direction in PANEL_ORDER:
        if setting := sheet.settings.get(f"panel {direction}"):
            letter = direction[0].upper()
            symbols = (Symbol(f"{letter}{n}", kind) for n, kind in enumerate(setting.value, 1))
            panels.append(Panel(direction, tuple(symbols)))
    circuits = (tuple(place.word.upper() for place in circuit) for circuit in sheet["circuit"])
    return Engineer(tuple(panels), tuple(circuits))


def sheet_mistakes(sheet: Merged, origins: Origins) -> Iterator[Diagnostic]:
    if sheet.doubtful or sheet.pristine or origins.doubted("engineer"):
        return
    panels = {panel.direction: panel.symbols for panel in build_engineer(sheet).panels}
    if missing := [direction for direction in PANEL_ORDER if direction not in panels]:
        message = say("the Engineer's sheet has no panel for {ways}", ways=listing(missing, "and"))
        help = say("add a line such as: panel {way} red green yellow radiation", way=missing[0])
        yield MISSING_PANEL.at(sheet.settings["present"].place.location, message, help)
        return
    on_sheet = {symbol.id for symbols in panels.values() for symbol in symbols}
    ranges = [say("{first} to {last}", first=row[0].id, last=row[-1].id) for row in panels.values()]
    wired = set()
    for place in sheet.items("circuit"):
        symbol = place.word.upper()
        if symbol in wired:
            message = say("{symbol} is already in a circuit", symbol=symbol)
            help = say("a symbol is in one circuit at most")
        elif symbol in on_sheet:
            wired.add(symbol)
            continue
        else:
            direction = next((name for name in panels if name[0] == place.word[0]), "")
            panel = sheet.settings.get(f"panel {direction}")
            if panel and origins.precedence(panel) > origins.precedence(sheet.settings["circuit"]):
                message = say("this panel is too short for the inherited circuits")
                help = say("list the circuits again with 'circuit', or write 'circuit none'")
                place = panel.place
            else:
                message = say(
                    "there is no symbol {name} on the Engineer's sheet", name=quote(symbol)
                )
                help = say("it has {symbols}", symbols=listing(ranges, "and"))
        yield INVALID_CIRCUIT.at(place.location, message, help)
