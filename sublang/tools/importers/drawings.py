"""Maps drawn in text, packed or spaced."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from sublang.base.text.messages import listing, say
from sublang.base.text.phrases import quote
from sublang.tools.importers.grids import (
    Rows,
    has_ring,
    require_labels_fit,
    sketch_flat,
    sketch_rows,
)
from sublang.tools.importers.lines import (
    UPRIGHTS,
    Line,
    as_title,
    classify,
    ruler_labels,
    stated_size,
)
from sublang.tools.importers.lists import named_cells
from sublang.tools.importers.refusals import (
    Unimportable,
    offering,
    require_few_rows,
    require_fit,
    size_needed,
)
from sublang.tools.importers.rulers import FEWEST_LABELS, are_labels, label_run, relabelling
from sublang.tools.importers.sketch import (
    ISLAND,
    WATER,
    Candidate,
    Options,
    Size,
    Sketch,
    dimensions,
)
from sublang.tools.importers.vocabulary import named_terrain, usual_meaning

_FORM = say("a text grid")
_NARROWEST_MAP = 8  # Of those that people put side by side.
_BOX = re.compile(r"\[(.)\]")
_BOXES = re.compile(r"\s*+[0-9]{0,2}+\s*+(?=(?:\[.\] ?){3})(.*)")
_COMMENT = re.compile(r"(?<=\S) ++// ?[^\W\d]{3}.*")
_LABEL = re.compile(r"\s*([0-9]{1,2}(?![0-9])|[A-Za-z]{1,2}(?=[\s:|]))[:)]?")


@dataclass
class _Block:
    above: list[Line]  # Since the block before.
    rows: list[Line] = field(default_factory=list)

    @property
    def declared(self) -> Size | None:
        return stated_size(line.text for line in self.above if line.kind == "size")

    @property
    def is_near(self) -> bool:
        return all(line.kind in ("blank", "rule") for line in self.above)

    @property
    def ruler(self) -> list[str]:
        written = [line for line in self.above if line.kind not in ("blank", "rule")]
        return ruler_labels(written[-1].text) if written else []


def find_drawings(texts: list[str]) -> list[Candidate]:
    require_few_rows(texts)
    texts = [text.replace("…", "...").expandtabs() for text in texts]
    texts = [_COMMENT.sub("", text) for text in texts]
    lines = classify(texts)
    _require_no_noted_row(lines)
    blocks = _blocks(lines)
    prose = [line for line in lines if line.kind == "prose"]
    for line in prose if blocks else ():
        heading, _, cells = line.text.partition(":")
        if named_terrain(heading) == ISLAND and named_cells(cells):
            message = say("this line lists islands, but the map is drawn")
            raise Unimportable(message, say("draw them in it, and take the line out"), line.number)
    found, whole = [], None
    if len(blocks) > 1 and all(block.is_near for block in blocks[1:]):
        every_row = [row for block in blocks for row in block.rows]
        whole = partial(_read, _Block(blocks[0].above, every_row), prose)
    for block in blocks:
        own = [line for line in block.above if line.kind == "prose"]
        title = as_title(own[0].text) if own else None
        read = partial(_read, block, prose if len(blocks) == 1 else own)
        name = quote(title) if title else ""
        found.append(Candidate(name, read, block.rows[0].number, title, whole=whole))
    return found


def _require_no_noted_row(lines: list[Line]) -> None:
    """Refuses a line that may be a row with words after it.

    Taken for a title, it would move every island.
    """
    glyphs = {*"".join(line.text for line in lines if line.kind == "row")}
    for pair in pairwise(lines):
        row, noted = pair if pair[0].kind == "row" else pair[::-1]
        width = len(row.text.rstrip())
        head = noted.text[:width].replace(" ", "")
        is_like = len(head) > 2 and sum(glyph in glyphs for glyph in head) >= 0.75 * len(head)
        if (row.kind, noted.kind) == ("row", "prose") and is_like and noted.text[width:][:1] == " ":
            message = say("{text} could be a title, or a row with a note", text=quote(noted.text))
            help = say("take the note out of a row, or part a title from the map by an empty line")
            raise Unimportable(message, help, noted.number)


def find_boxes(texts: list[str]) -> list[Candidate]:
    """Maps whose cells stand in brackets: [ ][X][ ]."""

    def read(rows: list[tuple[int, str]], options: Options) -> Sketch:
        for number, text in rows:
            if rest := _BOX.sub("", text).strip():
                raise Unimportable(
                    say("{text} is no cell like [X] or [ ]", text=quote(rest)), line=number
                )
        cells = [_BOX.findall(text) for _, text in rows]
        return sketch_rows(_FORM, cells, options, lines=[number for number, _ in rows])

    runs: list[list[tuple[int, str]]] = [[]]
    for number, text in enumerate(texts, 1):
        if match := _BOXES.match(text):
            runs[-1].append((number, match[1]))
        elif runs[-1] and _BOX.search(text):
            runs[-1].append((number, text))
        elif runs[-1]:
            runs.append([])
    if all(len(run) < 2 for run in runs):
        return []
    return [Candidate("", partial(read, run), run[0][0]) for run in runs if run]


def _blocks(lines: list[Line]) -> list[_Block]:
    if _floats_in_spaces([line.text for line in lines if line.kind == "row"]):
        return _open_blocks(lines)
    runs: list[_Block] = []
    above: list[Line] = []
    for line in lines:
        if line.kind != "row":
            above.append(line)
            continue
        # Inside a box, a level line divides sectors; between two boxes there are two.
        is_divider = [each.kind for each in above] == ["rule"] and {*line.text} & {*UPRIGHTS}
        if not runs or (above and not is_divider):
            runs.append(_Block(above))
        runs[-1].rows.append(line)
        above = []
    is_double_spaced = all(len(run.rows) == 1 for run in runs)
    blocks: list[_Block] = []
    for run in runs:
        if blocks and run.is_near and (is_double_spaced or _continues(blocks[-1], run)):
            blocks[-1].rows += run.rows
        else:
            blocks.append(run)
    return blocks


def _continues(block: _Block, run: _Block) -> bool:
    """Whether a gap is one between sectors, by the row numbers or by the stated size."""
    last, following = _LABEL.match(block.rows[-1].text), _LABEL.match(run.rows[0].text)
    if last and following and last[1].isdigit() and int(last[1]) > 1:
        return following[1].lstrip("0") == str(int(last[1]) + 1)
    size = block.declared
    return bool(size and len(block.rows) + len(run.rows) <= size[1])


def _floats_in_spaces(texts: list[str]) -> bool:
    """Whether the water is spaces, with no frame or labels to hold the rows together."""
    if not texts or not _spaces_are_water(texts) or are_labels(_labels(texts[:2])):
        return False
    spans = Counter((len(text.strip()), len(text.rstrip())) for text in texts)
    return any(length < 3 or count < 3 for (length, _), count in spans.items())


def _labels(texts: list[str]) -> list[str]:
    return [match[1] for text in texts if (match := _LABEL.match(text))]


def _open_blocks(lines: list[Line]) -> list[_Block]:
    """The blocks of a text whose water is spaces.

    Blank lines are rows of water here, so only a header starts another map.
    """
    blocks = [_Block([])]
    for line in lines:
        if line.kind in ("row", "blank"):
            blocks[-1].rows.append(line)
        elif any(row.kind == "row" for row in blocks[-1].rows):
            blocks.append(_Block([line]))
        else:
            blocks[-1] = _Block([*blocks[-1].above, line])
    blocks = [block for block in blocks if any(row.kind == "row" for row in block.rows)]
    for block in blocks:
        while not block.rows[-1].text:
            block.rows.pop()
    return blocks


def _spaces_are_water(texts: list[str]) -> bool:
    """Whether the spaces in these rows are water, and not gaps between glyphs.

    Gaps leave as many glyphs in every row; water does not.
    """
    glyphs = Counter("".join("".join(texts).split()))
    words = Counter(word for text in texts for word in text.split())
    if any(
        usual_meaning(most) == WATER for most, _ in glyphs.most_common(1) + words.most_common(1)
    ):
        return False
    if len(glyphs) < 2:
        return any(" " in text for text in texts) or len({*map(len, texts)}) > 1 or len(texts) == 1
    if not any(" " in text.rstrip() for text in texts):
        return False
    (shape, rows), *_ = Counter(re.sub(r"\S", ".", text.strip()) for text in texts).most_common(1)
    length, alike = Counter(len("".join(text.split())) for text in texts).most_common(1)[0]
    is_gapped = alike * 2 > len(texts) and (rows * 2 > len(texts) or length > 8)
    return not is_gapped or shape.count(".") < 3


def _read(block: _Block, left_out: list[Line], options: Options) -> Sketch:
    numbers, ruler = [line.number for line in block.rows], block.ruler
    texts, labels = _without_labels(block.rows, bool(ruler))
    texts, is_boxed = _without_uprights(texts)
    size = options.size or block.declared
    if len(texts) == 1:
        flat = "".join(texts[0].split())
        if not size or len(flat) == size[0] * size[1]:
            return sketch_flat(_FORM, flat, size, options)
    rows = _cells(texts, block, size, is_boxed)
    if not size and not ruler:
        _require_one_map(texts, rows, numbers[0])
    labelled = bool(ruler) and all(len(row) == len(ruler) for row in rows)
    sketch = sketch_rows(
        _FORM, rows, options, lines=numbers, declared=block.declared, labelled=labelled or is_boxed
    )
    require_labels_fit(len(ruler), sketch.size, options, numbers[0])
    sketch.notes += relabelling(ruler, labels)
    if left_out:
        places = listing((say("line {n}", n=each.number) for each in left_out), "and", most=5)
        sketch.notes.append(say("words, not rows of the map: {lines}", lines=places))
    return sketch


def _require_one_map(texts: list[str], rows: Rows, line: int) -> None:
    """Refuses rows that may be several maps side by side.

    A gap that runs through all rows parts sectors, unless each side is as wide as a map.
    """
    if any(" " in row for row in rows):
        return
    for gap in (" +", "  +"):
        parts = [re.split(gap, text.strip()) for text in texts]
        widths = {tuple(len(part.replace(" ", "")) for part in row) for row in parts}
        each = widths.pop()
        is_parted = not widths and len(each) > 1 and sum(each) == len(rows[0])
        if is_parted and min(each) >= _NARROWEST_MAP:
            require_fit(size := (len(rows[0]), len(rows)), line)
            message = say("this could be one map with gaps, or {n} maps side by side", n=len(each))
            help = say("add --size {size} for one, or put each below the last")
            question = offering([size], say("if they are several, put each below the last"))
            raise Unimportable(message, help.fill(size=dimensions(size)), line, question)


def _without_labels(rows: list[Line], has_ruler: bool) -> tuple[list[str], list[str]]:
    texts = [row.text for row in rows]
    matches = [match for text in texts if (match := _LABEL.match(text))]
    labels = [match[1] for match in matches]
    if len(labels) < len(texts) or len(labels) < FEWEST_LABELS - has_ruler:
        return texts, []
    if not are_labels(labels):
        if (run := label_run(labels)) > FEWEST_LABELS:
            message = say(
                "row {label} follows row {previous}", label=labels[run], previous=labels[run - 1]
            )
            raise Unimportable(
                message, say("check that no row was lost or added"), rows[run].number
            )
        return texts, []
    rests = [match.string[match.end() :] for match in matches]
    # '9  x' over '10 x': the labels lean left, and what follows them must stay in line.
    widest = max(match.end() for match in matches)
    if all(
        not text[match.end() : widest].strip() for text, match in zip(texts, matches, strict=True)
    ):
        rests = [text[widest:] for text in texts]
    pairs = list(zip(rests, labels, strict=True))
    if all(rest.rstrip().endswith(label) for rest, label in pairs):
        rests = [rest.rstrip().removesuffix(label) for rest, label in pairs]
    return rests, labels


def _without_uprights(texts: list[str]) -> tuple[list[str], bool]:
    """Takes out the sides of a box and the lines between sectors; says if there was a box."""
    strokes = [re.findall(f"[{UPRIGHTS}]", text) for text in texts]
    if not strokes[0] or any(len(each) != len(strokes[0]) for each in strokes):
        return texts, False
    bare = [text.strip() for text in texts]
    is_boxed = all(len(text) > 1 and {text[0], text[-1]} <= {*UPRIGHTS} for text in bare)
    return [re.sub(f"[{UPRIGHTS}]", "", text) for text in (bare if is_boxed else texts)], is_boxed


def _cells(texts: list[str], block: _Block, size: Size | None, is_boxed: bool) -> Rows:
    bare = [text.strip() for text in texts]
    if not is_boxed:
        if has_ring(bare) and " " not in bare[0]:
            return bare
        if not any(text[1::2].strip() for text in bare) and has_ring([t[::2] for t in bare]):
            return [text[::2] for text in bare]
    words = [text.split() for text in texts]
    lengths = {len(word) for row in words for word in row}
    is_even = len({len(row) for row in words}) == 1 and len(words[0]) > 1
    is_worded = all(
        usual_meaning(word) or re.fullmatch(r"-?[1-9][0-9]?|[^\W\d]{3,}", word)
        for row in words
        for word in row
    )
    if is_even and ((is_worded and len({w for row in words for w in row}) > 1) or lengths == {2}):
        distinct = {word for row in words for word in row}
        if len(lengths) > 1 or all(usual_meaning(w) or len({*w}) == 1 for w in distinct):
            return [[word[0] if word == word[0] * 2 else word for word in row] for row in words]
    if not _spaces_are_water(texts) and any(words):
        return ["".join(row) for row in words]
    return _among_spaces(texts, block, size, is_boxed)


def _among_spaces(texts: list[str], block: _Block, size: Size | None, is_boxed: bool) -> Rows:
    """The rows of a map whose water is spaces, where a glyph's place tells its column."""
    longest = max(len(text.rstrip()) for text in texts)
    if block.ruler and not is_boxed:
        return _under_ruler(block)
    is_whole = len({*map(len, texts)}) == 1 and (is_boxed or any(t.endswith(" ") for t in texts))
    if not size and not is_whole:
        cause = say("the water of this map is spaces, so nothing shows where it ends")
        raise size_needed(cause, (longest, len(texts)))
    width, height = size or (len(texts[0]), len(texts))
    drawn = len(texts[0]) if is_whole else longest
    starts = [at for at in (0, 1) if not any(text[1 - at :: 2].strip() for text in texts)]
    if starts and longest and not size and drawn > 2:
        cause = say("every other column is spaces, which could be water or gaps between the cells")
        raise size_needed(cause, (drawn // 2, len(texts)))
    if starts and width < drawn <= 2 * width + 1:
        texts = [text[starts[0] :: 2] for text in texts]
    require_fit((width, height))
    rows = [text.rstrip().ljust(width) for text in texts]
    return rows + [" " * width] * (height - len(rows))


def _under_ruler(block: _Block) -> Rows:
    ruler = [line for line in block.above if line.kind == "ruler"][-1].text
    pattern = r"\w+" if len(re.findall(r"\w+", ruler)) == len(block.ruler) else r"\w"
    spans = [match.span() for match in re.finditer(pattern, ruler)]
    rows = []
    for line in block.rows:
        rows.append([line.text[start:end].strip() or " " for start, end in spans])
        if "".join(rows[-1]).replace(" ", "") != re.sub(
            f"[ {UPRIGHTS}]", "", line.text[spans[0][0] :]
        ):
            message = say("a glyph in this row stands under none of the column labels")
            raise Unimportable(message, say("line the row up with the labels"), line.number)
    return rows
