"""The teams of one mode: who they are, whose side they are on, and how each wins."""

from collections.abc import Collection, Iterable, Iterator

from sublang.base.diagnostics import Diagnostic, Related, declare
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.compiler.language.arguments import INVALID_VALUE
from sublang.compiler.language.layer import Place
from sublang.compiler.language.repeats import DUPLICATE_DEFINITION
from sublang.compiler.resolve.engineer import build_engineer, sheet_mistakes
from sublang.compiler.resolve.equipment import loadout
from sublang.compiler.resolve.origins import Origins
from sublang.compiler.resolve.parameter_blocks import fields_of
from sublang.compiler.resolve.rules import Merged, Rules
from sublang.compiler.resolve.systems import (
    build_system,
    glyph_clashes,
    list_mistakes,
    system_mistakes,
    with_lists,
)
from sublang.compiler.resolve.tracks import build_tracks, sharing_mistakes
from sublang.rules.model.scenario import Equipment, Reach, Sink, Surfacing, System, Team, Victory
from sublang.rules.model.vocabulary import FEWEST_TEAMS, MOST_TEAMS, REAL_TIME

TEAM_COUNT = declare(
    "team-count",
    "error",
    say("There are too many teams."),
    why=say("A game takes 1 to 8 teams."),
    bad="teams a b c d e f g h i",
    good="teams yellow blue green",
)
LOSS_WITH_ENEMIES = declare(
    "loss-with-enemies",
    "error",
    say("A game of several sides has a line that loses a mission."),
    why=say("Only a game of one side is lost to nobody. Among enemies, say who wins instead."),
    bad="victory {\n  sink all\n  after 30 turns lose\n}",
    good="victory {\n  sink all\n  after 30 turns draw\n  after 20 minutes draw\n}",
)


def team_ids(rules: Rules, origins: Origins, found: list[Diagnostic]) -> tuple[str, ...]:
    top = rules.block()
    ids: tuple[str, ...] = tuple(dict.fromkeys(top["teams"]))
    setting = top.settings.get("teams")
    mistakes_before = len(found)
    first: dict[str, Place] = {}
    for place in top.items("teams"):
        if first.setdefault(place.word, place) is not place:
            related = [Related(say("first listed here"), first[place.word].location)]
            message = say("two teams are called {name}", name=quote(place.word))
            help = say("rename one of them")
            found.append(DUPLICATE_DEFINITION.at(place.location, message, help, related=related))
    counts = len(found) == mistakes_before and not origins.doubted("teams")
    if setting and counts and not FEWEST_TEAMS <= len(ids) <= MOST_TEAMS:
        message = say("a game takes {least} to {most} teams, not {count}")
        message = message.fill(least=FEWEST_TEAMS, most=MOST_TEAMS, count=len(ids))
        found.append(TEAM_COUNT.at(setting.place.location, message, say("as in: teams red blue")))
    if len(found) > mistakes_before:
        origins.doubts.add("teams")
    # A block for a team that a later `teams` has dropped is simply not used.
    for layer in origins.layers[origins.rank(setting.place.path) if setting else 0 :]:
        for name, opener in layer.team_openers.items():
            if name not in ids:
                found += origins.unknown("team", opener, ids)
    return ids[:MOST_TEAMS]


class TeamBuilder:
    def __init__(self, mode: str, ids: tuple[str, ...], origins: Origins) -> None:
        self.mode, self.ids, self.origins = mode, ids, origins
        self.found: list[Diagnostic] = []

    def build_all(self) -> tuple[Team, ...]:
        everyone = self.origins.rules[self.mode, None]
        self.found += glyph_clashes(everyone.markers.values(), self.origins)
        if hiding := [p for each in everyone.markers.values() for p in each.items("hides-from")]:
            self.found += list_mistakes("hides-from", hiding, everyone, self.origins)
        sides = self.sides(everyone.block())
        rules_of = {name: self.origins.rules[self.mode, name] for name in self.ids}
        fitted = {rules: self.fit_out(rules) for rules in dict.fromkeys(rules_of.values())}
        in_play = [system for _, systems in fitted.values() for system in systems]
        for rules, (_, systems) in fitted.items():
            systems[:] = [with_lists(system, rules, in_play) for system in systems]
        teams = tuple(
            self.build(name, sides[name], rules, *fitted[rules]) for name, rules in rules_of.items()
        )
        self.found += sharing_mistakes(self.mode, teams, self.origins)
        return teams

    def require(
        self, kind: str, places: Iterable[Place], known: Collection[str], topic: str
    ) -> None:
        self.found += self.origins.require(kind, places, known, topic)

    def sides(self, top: Merged) -> dict[str, set[str]]:
        """Each team with its allies. Two alliances that share a team are one."""
        sides = {name: {name} for name in self.ids}
        setting = top.settings.get("allies")
        if not setting:
            return sides
        self.require("team", setting.items, self.ids, "allies")
        for group in setting.value:
            side = set().union(*(sides.get(place.word, ()) for place in group))
            sides.update(dict.fromkeys(side, side))
        return sides

    def fit_out(self, rules: Rules) -> tuple[Equipment, list[System]]:
        """Checks one set of rules, however many teams play by it, and builds its systems."""
        origins = self.origins
        top, surfacing, speeds = rules.block(), rules.block("surfacing"), rules.block("speeds")
        mistakes_before = len(self.found)
        self.found += rules.diagnostics
        self.found += system_mistakes(rules, origins)
        equipment, carried = loadout(rules, origins, self.found)
        if any(found.severity == "error" for found in self.found[mistakes_before:]):
            origins.doubts.add("system")
        mines = (each for each in carried if each["action"] in each.table["glyph"].actions)
        self.found += glyph_clashes(mines, origins)
        self.require("marker", top.items("start"), rules.markers, "start")
        self.require("marker", surfacing.items("safe"), rules.markers, "surfacing")
        if sheet := rules.blocks.get("engineer"):
            self.found += sheet_mistakes(sheet, origins)
        fast, slow = speeds["fast"], speeds["slow"]
        return equipment, list(filter(None, (build_system(each, fast, slow) for each in carried)))

    def build(
        self, name: str, side: set[str], rules: Rules, equipment: Equipment, systems: list[System]
    ) -> Team:
        top, sheet = rules.block(), rules.blocks.get("engineer")
        surfacing = Surfacing(**fields_of("surfacing", rules.block("surfacing")))
        texts = rules.block("team", name)
        return Team(
            id=name,
            title=texts["title"] or {},
            allies=tuple(other for other in self.ids if other in side and other != name),
            hull=top["hull"],
            start_marker=None if top["start"] == "any" else top["start"],
            surfacing=surfacing._replace(free_turns=None) if self.mode == REAL_TIME else surfacing,
            victory=tuple(dict.fromkeys(self.victory(rules, side))),
            engineer=build_engineer(sheet) if sheet else None,
            equipment=equipment,
            systems=tuple(systems),
            tracks=tuple(build_tracks(self.mode, rules, self.origins, self.found)),
            victory_notes=rules.block("victory")["note"] or (),
            briefing=texts["briefing"] or None,
            notes=texts["note"] or (),
            victory_is_secret=rules.block("victory")["secret"],
        )

    def victory(self, rules: Rules, side: set[str]) -> Iterator[Victory]:
        """The victory lines that can apply to this side in this mode, in the order written."""
        enemies = tuple(name for name in self.ids if name not in side)
        block = rules.blocks.get("victory")
        if block is None:
            yield from [Sink(enemies)] if enemies else ()
            return
        self.require("team", block.items("sink"), self.ids, "victory")
        self.require("marker", block.items("reach"), rules.markers, "victory")
        counted = (place for name in ("have", "after", "lose-at") for place in block.items(name))
        self.require("track", counted, rules.tracks, "victory")
        losses = block["lose-at"] or ()
        clocks = [
            (place, after)
            for place, after in block["after"] or ()
            if (after.minutes is not None) == (self.mode == REAL_TIME)
        ]
        lines: list[tuple[Place, Victory]] = [*(block["have"] or ()), *losses, *clocks]
        losses += tuple(pair for pair in clocks if pair[1].outcome == "lose")
        for place, _ in losses if enemies and not self.origins.doubted("teams", "allies") else ():
            message = say("only a mission can be lost like this, but here there are enemies")
            help = say("give the enemy a goal instead, or make all teams allies")
            self.found.append(LOSS_WITH_ENEMIES.at(place.statement.locate(), message, help))
            self.origins.doubts.add("victory")
        for place, named in block["sink"] or ():
            words = {each.word for each in named}
            is_for_one_team = block.settings["sink"].team
            for own_side in (each for each in named if each.word in side and is_for_one_team):
                message = say("{name} is on this team's own side", name=quote(own_side.word))
                help = say("name an enemy")
                self.found.append(INVALID_VALUE.at(own_side.location, message, help))
                self.origins.doubts.add("victory")
            if victims := tuple(name for name in enemies if not named or name in words):
                lines.append((place, Sink(victims)))
        lines += [(place, Reach(place.word, surfaced)) for place, surfaced in block["reach"] or ()]
        yield from (line for _, line in sorted(lines, key=lambda pair: pair[0].statement.line))
