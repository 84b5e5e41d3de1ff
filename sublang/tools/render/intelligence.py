"""What a crew knows of its enemies' boats: all that differs from its own."""

from collections.abc import Iterator

from sublang.base.text.messages import joined, say
from sublang.compiler.describe.parameters import label, meaning, words_of
from sublang.compiler.describe.rules import Description
from sublang.compiler.resolve.notes import has_builtin_note
from sublang.rules.model.scenario import Json, System, Team
from sublang.tools.render.briefing import Row, by_crews, orders
from sublang.tools.render.own_rules import card_remarks, public_rows
from sublang.tools.render.sheet_words import SheetWords


def intelligence(rules: Description, words: SheetWords, reader: Team) -> list[Json]:
    """The rows that tell how enemies differ from the reader, each under those that have it."""
    if not (enemies := rules.mode.enemies(reader)):
        return []
    return by_crews(rules, words, lambda enemy: _differences(rules, words, enemy, reader), enemies)


def _differences(rules: Description, words: SheetWords, enemy: Team, reader: Team) -> Iterator[Row]:
    own = orders(rules, words, reader)
    with_the_captain = words(label("team victory")), words(label("team allies"))
    for row in orders(rules, words, enemy):
        if row not in own and row[0] not in with_the_captain:
            yield row
    if bool(enemy.engineer) != bool(reader.engineer):
        yield label("team engineer"), meaning("team engineer", "yes" if enemy.engineer else "no")
    ours, theirs = ([*public_rows(rules, words, team)] for team in (reader, enemy))
    for name, said in (row for row in theirs if row not in ours):
        yield name, say("Their sheet says: {rule}", rule=said)
    for name in (name for name, _ in ours if all(name != row[0] for row in theirs)):
        yield name, say("Does not apply to them.")
    known = {system.id: _system(rules, words, system, enemy) for system in reader.systems}
    shared = []
    for system in enemy.systems:
        if (row := _system(rules, words, system, enemy)) == known.get(system.id):
            shared.append(system.id)
        else:
            yield row
    if shared:
        yield say("Same as yours"), rules.equipment(shared)


def _system(rules: Description, words: SheetWords, system: System, team: Team) -> Row:
    facts = [
        (label("system role"), meaning("system role", system.role)),
        (label("system gauge"), meaning("system gauge", system.gauge)),
    ]
    if not system.gauge and system.role != "upgrade":
        facts = [(label("system role"), say("always aboard, with no gauge"))]
    if team.engineer and system.blocked_by:
        facts.append((label("system blocked-by"), meaning("system blocked-by", system.blocked_by)))
    # Its letter is on a map that only its own crew sees.
    facts += rules.facts(system, ["glyph"])
    said = joined((say("{label}: {value}", label=a, value=b) for a, b in facts), " · ")
    notes = [] if has_builtin_note(system) else [*map(words.text, system.notes)]
    effect = joined([words_of(system).effect, *notes, *card_remarks(rules, words, system), said])
    return words.name(system.title, system.id), words(effect)
