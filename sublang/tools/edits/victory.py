"""The ways to win. A `victory` block replaces the one before it whole, so a change copies it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from sublang.base.text.messages import say
from sublang.compiler.language.layer import Setting
from sublang.compiler.syntax.tree import Statement
from sublang.compiler.syntax.writer import block_lines
from sublang.rules.model.scenario import Mode, Reach, Sink, Text, Victory
from sublang.rules.model.vocabulary import REAL_TIME, TURN_BY_TURN
from sublang.tools.edits import statements
from sublang.tools.edits.blocks import add_lines, blocks_of
from sublang.tools.edits.lists import Change, line_of
from sublang.tools.edits.scopes import Scope, all_scopes, has_comments, require_clarity, team_ids
from sublang.tools.edits.source import Declined, Source
from sublang.tools.edits.texts import Texts
from sublang.tools.queries.statement_menus import Pattern, Words, keywords_of, words_in
from sublang.tools.queries.subjects import Subject

KEYWORDS = ("sink", "reach", "have", "after", "lose-at")
SINK_ALL = ("sink", "all")
_SECRET = "secret yes"
MODE_OF_UNIT = {"turns": TURN_BY_TURN, "minutes": REAL_TIME}


class Goal(NamedTuple):
    words: Words
    meaning: Victory
    statement: Statement | None  # None where no file has a `victory`.


def only_mode(words: Words) -> str | None:
    """The one mode in which a way to win counts, or None: a clock counts in that of its unit."""
    return MODE_OF_UNIT[words[2]] if words[0] == "after" else None


def counted_in(modes: Iterable[Mode], ways: Iterable[Pattern]) -> list[Pattern]:
    """The patterns, less those in a unit of time that none of the modes counts."""
    played = {mode.id for mode in modes}
    idle = {unit for unit, mode in MODE_OF_UNIT.items() if mode not in played}
    return [way for way in ways if idle.isdisjoint(keywords_of(way))]


def topic(words: Words) -> Words:
    """The words by which two ways to win count as the same, which a block may say only once."""
    return words[:3] if words[0] == "after" else words


def own_side(source: Source, scope: Scope) -> set[str]:
    modes = {each.mode for each in scope.by_mode(source)}
    teams = (t for mode in source.resolved.scenario.modes if mode.id in modes for t in mode.teams)
    return {name for team in teams if team.id == scope.team for name in (team.id, *team.allies)}


def parts(source: Source, scope: Scope) -> list[Scope]:
    """The scope itself if the same lines give the ways to win in all its modes, else one each."""

    def said(each: Scope) -> Iterator[Setting]:
        rules = each.rules(source)
        block, allies = rules.block("victory"), rules.block().settings.get("allies")
        yield from [Setting(None, block.opener)] if block.opener else []
        yield from (block.settings[key] for key in (*KEYWORDS, "secret") if key in block.settings)
        yield from [allies] if allies and each.team and block.items("sink") else []

    return scope.parts(source, said)


def goals(source: Source, scope: Scope) -> list[Goal]:
    """The ways to win that can count in the scope, in the order written."""
    every = _goals(source, scope)
    return [goal for goal in every if not scope.mode or only_mode(goal.words) in (None, scope.mode)]


def _goals(source: Source, scope: Scope) -> list[Goal]:
    block = scope.rules(source).blocks.get("victory")
    if block is None:
        return [Goal(SINK_ALL, Sink(("all",)), None)]
    meanings = [pair for keyword in ("have", "after", "lose-at") for pair in block[keyword] or ()]
    meanings += [(place, Reach(place.word, surfaced)) for place, surfaced in block["reach"] or ()]
    side = own_side(source, scope)
    for place, named in block["sink"]:
        # Where all teams share a line, each leaves out its own side.
        if victims := tuple(p.word for p in named if p.word not in side) if named else ("all",):
            meanings.append((place, Sink(victims)))
    found: dict[Words, Goal] = {}
    for place, meaning in sorted(meanings, key=lambda pair: pair[0].statement.line):
        words = words_in("victory", place.statement)
        words = ("sink", *meaning.teams) if isinstance(meaning, Sink) else words
        found.setdefault(words, Goal(words, meaning, place.statement))
    return list(found.values())


def notes(source: Source, scope: Scope) -> list[Text]:
    """The notes of the `victory` in force, without the copies that stand in for translations."""
    if written := _written_for(source, scope):
        return notes_in(source, written).entries
    return list(scope.rules(source).block("victory")["note"] or ())


def is_secret(source: Source, scope: Scope) -> bool:
    return bool(scope.rules(source).block("victory")["secret"])


def notes_in(source: Source, scope: Scope) -> Texts:
    return Texts(source, Subject("victory", team=scope.team), "note", scope.mode)


def block_in_force(source: Source, scope: Scope) -> Statement | None:
    opener = scope.rules(source).block("victory").opener
    return opener.statement if opener else None


def _written_for(source: Source, scope: Scope) -> Scope | None:
    """The scope that the `victory` block in force is written for, if it is this file's."""
    block = block_in_force(source, scope)
    for team in (scope.team, ""):
        for found in blocks_of(source, Subject("victory", team=team)):
            if found.statement is block:
                return Scope(found.qualifier, team)
    return None


def has_its_own(source: Source, scope: Scope) -> bool:
    """Whether a team's ways to win are not everyone's."""
    return block_in_force(source, scope) is not block_in_force(source, scope._replace(team=""))


def change_goals(source: Source, scope: Scope, change: Change) -> Source:
    _require_one_list(source, scope)
    old = goals(source, scope)
    wanted = change.applied([goal.words for goal in old])
    if len({*map(topic, wanted)}) < len(wanted):
        twice = say("this way to win is already in the list.")
        if change.words and change.words[0] == "after":
            twice = say("the list already has a clock that ends at this time.")
        raise Declined("conflict", twice)
    if wanted == [goal.words for goal in old]:
        return source
    block = block_in_force(source, scope)
    if block and block in Scope(None, scope.team).own(source, "victory"):
        held = [goal.statement for goal in old if goal.statement]
        result = source.edited(change.edits(source.tree, block, held))
        if _changes_just(source, result, scope, wanted):
            return _without_redundant_block(result, scope)
    return _without_redundant_block(rewritten(source, scope, wanted), scope)


def rewritten(source: Source, scope: Scope, lines: Sequence[Words]) -> Source:
    """The source with these ways to win in a block for just this scope.

    The block keeps the notes and the secrecy, and teams keep what is their own.
    """
    result = _with_block(source, scope, lines, source)
    # A file's block for everyone also replaces those that the files below it have for a team.
    for team in [] if scope.team else team_ids(source):
        for part in parts(source, Scope(scope.mode, team)):
            if has_its_own(source, part) and not has_its_own(result, part):
                theirs = [goal.words for goal in goals(source, part)]
                result = _with_block(result, part, theirs, source)
    if not _changes_just(source, result, scope, lines):
        raise Declined("cannot-write")
    return result


def within_block(source: Source, scope: Scope, change: Callable[[Source], Source]) -> Source:
    """Applies a change of the notes or the secrecy, once this scope has a block to write in."""
    if not scope.blocks(source, "victory"):
        _require_one_list(source, scope)
        source = rewritten(source, scope, in_force(source, scope))
    return _without_redundant_block(change(source), scope)


def set_secret(source: Source, scope: Scope, *, on: bool) -> Source:
    def change(own: Source) -> Source:
        block = scope.blocks(own, "victory")[0].statement
        if old := [each for each in block.body or () if each.keyword.word == "secret"]:
            return change(own.edited(statements.remove_all(own.tree, old)))
        return own.edited([statements.add_to_block(own.tree, block, [_SECRET], None)] * on)

    _require_one_list(source, scope)
    return source if on == is_secret(source, scope) else within_block(source, scope, change)


def home(source: Source, scope: Scope) -> Scope:
    """The scope in whose block the notes are edited.

    A mode's notes stay in this file's plain block if the other mode does not use that.
    """
    written = _written_for(source, scope)
    if written is None or written.team != scope.team:
        return scope
    users = (each for each in written.by_mode(source) if _written_for(source, each) == written)
    return written if all(map(scope.covers, users)) else scope


def reset(source: Source, scope: Scope) -> Source:
    return scope.without(source, scope.own(source, "victory"))


def _require_one_list(source: Source, scope: Scope) -> None:
    require_clarity(source, "victory")
    if parts(source, scope) != [scope]:
        raise Declined("out-of-date")


def _with_block(source: Source, scope: Scope, lines: Sequence[Words], before: Source) -> Source:
    """The source with a block of these lines, and of the notes and the secrecy that were before."""
    texts, secrecy = notes(before, scope), [_SECRET] * is_secret(before, scope)
    block = block_lines(line_of(("victory",), scope.mode), [*map(line_of, lines), *secrecy])
    if old := scope.blocks(source, "victory"):
        source = source.edited([statements.replace(source.tree, old[0].statement, block)])
    else:
        source = add_lines(source, Subject(team=scope.team), block, ["victory"])
    return notes_in(source, scope).with_notes(texts) if texts else source


def in_force(source: Source, scope: Scope) -> list[Words]:
    return [goal.words for goal in goals(source, scope)]


def _changes_just(before: Source, after: Source, scope: Scope, wanted: Sequence[Words]) -> bool:
    """Whether the scope has the lines that were wanted, and any other mode still its own."""
    for each in Scope(None, scope.team).by_mode(before):
        lines = wanted if scope.covers(each) else in_force(before, each)
        if in_force(after, each) != [w for w in lines if only_mode(w) in (None, each.mode)]:
            return False
    return True


def _without_redundant_block(source: Source, scope: Scope) -> Source:
    """Removes a `victory` block that only repeats the inherited one."""
    own = [each.statement for each in scope.blocks(source, "victory")]
    if has_comments(source.tree, own):
        return source
    bare = scope.without(source, own)

    def said(each: Source) -> list[object]:
        read = in_force if scope.mode else lambda *where: [goal.words for goal in _goals(*where)]
        return [(read(each, at), notes(each, at), is_secret(each, at)) for at in all_scopes(each)]

    return bare if said(bare) == said(source) else source
