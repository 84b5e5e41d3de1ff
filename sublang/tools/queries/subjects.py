"""The block that a form or a cursor is about, found again in the rules of each mode and team."""

from typing import NamedTuple

from sublang.compiler.language.table import BLOCKS
from sublang.compiler.resolve.rules import Merged, Rules
from sublang.tools.queries.cursor import Spot


class Subject(NamedTuple):
    """A block such as `surfacing`, a named one such as a system, or the top level."""

    block: str = "scenario"
    name: str = ""
    team: str = ""  # The team in whose `team` block it stands, if any.

    def for_team(self, team: str | None) -> "Subject":
        """The subject as one team has it. It stays everyone's if it cannot differ by team."""
        may_differ = self.block == "scenario" or self.block in BLOCKS["team"]
        return self._replace(team=team if team and may_differ else "")

    def within(self, rules: Rules) -> Merged | None:
        if self.block == "system":
            return rules.system(self.name)
        if self.block == "team":
            return rules.block("team", self.name) if self.name in rules.block()["teams"] else None
        if (named := named_blocks(rules, self.block)) is not None:
            return named.get(self.name)
        return rules.block("" if self.block == "scenario" else self.block)


def named_blocks(rules: Rules, kind: str) -> dict[str, Merged] | None:
    """The blocks of one kind by name; None for a kind that has no names."""
    kinds = {"system": rules.systems, "marker": rules.markers, "track": rules.tracks}
    return (kinds | {"event": rules.events, "deck": rules.decks}).get(kind)


def subject_at(spot: Spot) -> Subject | None:
    """The block around a spot; None where blocks are not merged."""
    if spot.kind == "pack" or spot.enclosing("example", "map"):
        return None
    if spot.block in ("scenario", "ruleset", "team"):
        return Subject()
    return Subject(spot.block, spot.enclosing_name(spot.block, "define") or "")


def key_of(spot: Spot) -> str:
    """What the statement is filed under in its block: `range`, or `panel west`."""
    keyword = spot.statement.keyword.word
    words = [value.word for value in spot.statement.values if value.word != spot.mode]
    return f"{keyword} {words[0]}" if keyword == "panel" and words else keyword
