"""What each symbol of a sketch stands for: by a flag, by its format, or beyond doubt."""

import re
import shlex
from collections import Counter
from collections.abc import Collection

from sublang.base.text.messages import Message, listing, say, say_count
from sublang.base.text.phrases import describe_character, quote
from sublang.tools.importers.refusals import Question, Unimportable
from sublang.tools.importers.sketch import EMPTY, ISLAND, WATER, Options, Sketch
from sublang.tools.importers.vocabulary import (
    LONGEST_NAME,
    OUTSPOKEN,
    named_marker,
    symbols_named,
    usual_meaning,
)

_MOST_SYMBOLS = 256
_MOST_LAND = 0.75  # No advice leads to a map with more.


def count_symbols(sketch: Sketch) -> Counter[str]:
    return Counter(symbol for stack in sketch.cells.values() for symbol in set(stack))


def describe(symbol: str) -> str:
    if symbol in (EMPTY, " "):
        return say("a space") if symbol else say("an empty cell")
    return describe_character(symbol) if len(symbol) == 1 else quote(symbol)


def interpret(sketch: Sketch, options: Options, markers: Collection[str]) -> dict[str, str]:
    """The meaning of each symbol: water, island or a marker's name. Raises Unimportable.

    `markers` are the built-in ones, which a symbol may name outright.
    """
    counts = count_symbols(sketch)
    if len(counts) > _MOST_SYMBOLS and not sketch.is_layered:
        message = say("with {n:,} different symbols, this does not look like a map", n=len(counts))
        raise Unimportable(message)
    symbols = sorted(counts, key=lambda symbol: (-counts[symbol], symbol))
    told = _flagged_meanings(sketch, symbols, options)
    meanings = _understood(sketch, counts, told, markers)
    if options.others:
        # What is known to be water stays so, unless a flag has named the water; and so on.
        kept = {s: m for s, m in meanings.items() if m not in told.values() and usual_meaning(s)}
        kept |= {s: m for s, m in meanings.items() if m in markers}
        return {symbol: told.get(symbol) or kept.get(symbol, options.others) for symbol in symbols}
    if unknown := [symbol for symbol in symbols if symbol not in meanings]:
        raise _undecided(sketch, unknown, counts, told, markers, meanings)
    if not {WATER, ISLAND} & {*told.values()}:
        _doubt_inversion(sketch, meanings, counts)
    return {symbol: meanings[symbol] for symbol in symbols}


def _understood(
    sketch: Sketch, counts: Counter[str], told: dict[str, str], markers: Collection[str]
) -> dict[str, str]:
    symbols = sorted(counts, key=lambda symbol: (-counts[symbol], symbol))
    meanings = dict(told)
    for symbol in (symbol for symbol in symbols if symbol not in told):
        if known := named_marker(symbol, markers) or sketch.stated.get(symbol):
            meanings[symbol] = known
    habits = []
    for symbol in symbols:
        usual = usual_meaning(symbol)
        if symbol in meanings or symbol in sketch.stated or not usual:
            continue
        # Beside '#', an 'X' is as likely a mine as an island; where -1 is the water, 0 is a tile.
        rivals = {s for s in meanings if meanings[s] == usual and s.lower() != symbol.lower()}
        rivals -= sketch.stated.keys() - told.keys()
        is_the_sea = usual == WATER and symbol == symbols[0]
        is_outspoken = symbol.lower().removesuffix("s") in OUTSPOKEN
        if not rivals or is_the_sea or (is_outspoken and (symbol[1:] or rivals <= told.keys())):
            meanings[symbol] = usual
            habits.append(symbol)
    for meaning, opposite in ((ISLAND, WATER), (WATER, ISLAND)):
        # After --island O, a '#' is no second kind of island if it has to be the water.
        if meaning in told.values() and opposite not in meanings.values():
            meanings = {s: m for s, m in meanings.items() if m != meaning or s not in habits}
    unknown = [symbol for symbol in symbols if symbol not in meanings]
    if len(unknown) == 1 and (last := _by_elimination(unknown[0], sketch, meanings, told, counts)):
        meanings[unknown.pop()] = last
    for symbol, meaning in sketch.legend:
        if symbol not in told and symbol not in sketch.stated and meanings.get(symbol) != meaning:
            meanings.pop(symbol, None)
    return meanings


def _flagged_meanings(sketch: Sketch, symbols: list[str], options: Options) -> dict[str, str]:
    told: dict[str, str] = {}
    for value, meaning in options.meanings:
        if not (named := symbols_named(value, symbols)):
            note = say("{symbol} from the flags is nowhere in this map", symbol=quote(value))
            sketch.notes.append(note)
        for symbol in named:
            if told.setdefault(symbol, meaning) != meaning:
                message = say("the flags make {symbol} both {one} and {other}", other=meaning)
                message = message.fill(symbol=describe(symbol), one=told[symbol])
                raise Unimportable(message, say("name each symbol once"))
    return told


def _by_elimination(
    symbol: str,
    sketch: Sketch,
    meanings: dict[str, str],
    told: dict[str, str],
    counts: Counter[str],
) -> str | None:
    """The meaning of the last unknown symbol, or None if it stays in doubt.

    A map has both water and islands, so it is whichever is still missing.
    """
    area = sketch.size[0] * sketch.size[1]
    has_water = WATER in meanings.values() or len(sketch.cells) < area
    has_islands = ISLAND in meanings.values()
    if len(counts) == 1 and not has_water and symbol not in sketch.stated:
        return WATER
    if has_islands and not has_water:
        is_likely = counts[symbol] * 2 > area
        return WATER if ISLAND in told.values() or is_likely else None
    # Beside a sea that no flag has named, a rare symbol may as well be a start, a mine or a route.
    if WATER in told.values() and not has_islands:
        return ISLAND if counts[symbol] * 2 < area or usual_meaning(symbol) != WATER else None
    return None


def _doubt_inversion(sketch: Sketch, meanings: dict[str, str], counts: Counter[str]) -> None:
    islands = [symbol for symbol in meanings if meanings[symbol] == ISLAND]
    land, area = sum(counts[symbol] for symbol in islands), sketch.size[0] * sketch.size[1]
    is_confirmed = any(s.lower() in OUTSPOKEN or s in sketch.stated for s in meanings)
    # Some programs write 1 or true where a boat may go.
    is_truth = any(symbol.lower() in ("1", "true", "vrai", "wahr") for symbol in islands)
    if is_confirmed or land * (3 if is_truth else 2) <= area:
        return
    most = max(islands, key=counts.__getitem__)
    water = next((symbol for symbol in meanings if meanings[symbol] == WATER), None)
    opposite = _flag("water", most) + ("" if water is None else f" {_flag('island', water)}")
    message = say("{symbol} is usually an island, but covers {share:.0%} of this map")
    help = say("if it is the water, add {flags}", flags=opposite)
    message = message.fill(symbol=describe(most), share=counts[most] / area)
    if land <= _MOST_LAND * area:
        help = say("add {flag} if that is right, or else {flags}", flags=opposite)
    inverted = ((most, WATER),) if water is None else ((most, WATER), (water, ISLAND))
    choices = [
        (say("It is the water"), Options(inverted)),
        (say("It is the islands"), Options(tuple(meanings.items()))),
    ]
    question = Question(choices=choices)
    raise Unimportable(message, help.fill(flag=_flag("island", most)), question=question)


def _undecided(
    sketch: Sketch,
    unknown: list[str],
    counts: Counter[str],
    told: dict[str, str],
    markers: Collection[str],
    known: dict[str, str],
) -> Unimportable:
    def leaves_a_sea(meaning: str, symbol: str) -> bool:
        meanings = _understood(sketch, counts, {**told, symbol: meaning}, markers)
        taken = sum(counts[s] for s, m in meanings.items() if m != WATER)
        is_bare = not taken and len(meanings) == len(counts) > 1
        return not is_bare and taken <= _MOST_LAND * sketch.size[0] * sketch.size[1]

    def found(symbol: str) -> Message:
        first = min(
            (cell.y, cell.x, cell.name) for cell, on in sketch.cells.items() if symbol in on
        )
        where = say_count("{symbol} ({cell})", "{symbol} ({n:,} cells from {cell})", counts[symbol])
        return where.fill(symbol=describe(symbol), cell=first[2])

    names = listing([*map(found, unknown[:6]), *unknown[6:]], "and", most=6)
    sea = sum(counts[symbol] for symbol in known if known[symbol] == WATER)
    is_sea_found = sea + sketch.size[0] * sketch.size[1] - len(sketch.cells) > counts[unknown[0]]
    # The rarest symbol is hardly the water, and the commonest hardly anything else.
    trials = [(ISLAND, unknown[-1]), (WATER, unknown[0]), ("hole", unknown[-1])]
    if is_sea_found and len(unknown) == 1 and ISLAND not in known.values():
        del trials[1]
    choices = [_flag(*trial) for trial in trials if leaves_a_sea(*trial)]
    choices = choices or [_flag(WATER, max(counts, key=counts.__getitem__))]
    help = say("say which, as in {flags}", flags=listing(choices))
    if len(unknown) > 1:
        help = say("{advice}; repeat the flags, or settle the rest with --others", advice=help)
    message = say("{symbols} could be water, islands or a marker; programs differ", symbols=names)
    likely = dict.fromkeys(unknown, ISLAND) | ({} if is_sea_found else {unknown[0]: WATER}) | known
    question = Question(symbols=[(symbol, found(symbol), likely[symbol]) for symbol in likely])
    return Unimportable(message, help, question=question)


def _spelled(symbol: str) -> str:
    if symbol in (EMPTY, " "):
        return "space" if symbol else "empty"
    return symbol[1:] if re.fullmatch("#[0-9A-F]{6}", symbol) else symbol[:LONGEST_NAME]


def _flag(meaning: str, symbol: str) -> str:
    name, word = meaning, _spelled(symbol)
    if meaning not in (WATER, ISLAND):
        name, word = "marker", f"{word}={meaning}"
    # Windows' cmd knows only double quotes, within which other shells still expand a few signs.
    quoted = shlex.quote(word)
    is_portable = quoted != word and not {*word} & {*'"$`\\!'}
    return f"--{name} " + (word if word.isalnum() else f'"{word}"' if is_portable else quoted)
