"""The report in words, once for the terminal, the web page and the studio."""

from collections import Counter
from collections.abc import Iterable, Iterator

from sublang.base.text.messages import Message, joined, listing, say, say_count
from sublang.compiler.describe.changes import victory_line
from sublang.compiler.describe.rules import Description
from sublang.host.crews.plans import NO_UPGRADE
from sublang.host.game.turns import REAL_TIME_FREE_TURNS
from sublang.rules.model.cues import ROUNDS_A_MINUTE
from sublang.rules.model.geometry import spot_at
from sublang.rules.model.vocabulary import REAL_TIME
from sublang.tools.playtest.fairness import Fairness, why_unfinished
from sublang.tools.playtest.figures import LAST_ROUND
from sublang.tools.playtest.plays import Play
from sublang.tools.playtest.results import Results, most_first
from sublang.tools.playtest.tally import DRAW, LOST, UNFINISHED
from sublang.tools.playtest.wording import Row, Section, percent, played_by, share_row

NOT_PEOPLE = say(
    "Computer crews are not people: take these figures as a guide, and play it at a table too."
)
BRACKETS = say("Brackets give the range in which a share lies, with 95% confidence.")


def assumptions(results: Results) -> Message | None:
    said = say(
        "Real time is played as rounds. We assume {rounds} rounds to a minute, and that a "
        "surfacing gives the enemy {turns} free turns."
    ).fill(rounds=ROUNDS_A_MINUTE, turns=REAL_TIME_FREE_TURNS)
    return said if results.mode.id == REAL_TIME else None


def duels_title(results: Results) -> Message | None:
    """The title of the table of upgrade against upgrade; None where there is no table to show."""
    if (margin := results.duel_margin) is None:
        return None
    title = say("How often the row beats the column, give or take up to {points} points:")
    return title.fill(points=round(100 * margin))


class Report:
    def __init__(self, results: Results, rules: Description) -> None:
        self.results, self.rules, self.main = results, rules, results.main
        self.fairness = Fairness(results, rules)
        self.side = self.fairness.side

    def sections(self) -> list[Section]:
        upgrades = [self._upgrades()] if self.results.dealt.games else []
        every = [self.fairness.section(), self.fairness.plans_section(), self._length(), *upgrades]
        every += [self._systems(), self._events(), self._endings(), self._damage(), self._trust()]
        return [x for x in every if x.verdict or x.rows or x.notes or x.findings]

    def upgrade(self, name: str) -> str:
        return say("no upgrade") if name == NO_UPGRADE else self.rules.systems[name]

    @property
    def played(self) -> Message:
        """The main series' games and crews."""
        usual = self.results.usual
        if len(set(usual.series.seats)) == 1:
            return played_by(usual)
        seats = zip(self.rules.teams.values(), usual.series.seats, strict=True)
        skills = joined((joined([team, seat.skill], "=") for team, seat in seats), ", ")
        return joined([played_by(usual), skills], " · ")

    def _length(self) -> Section:
        results, notes = self.results, list(_length_notes(self.results.deciding))
        if results.best:
            notes.insert(0, say("These figures are from {games}.", games=played_by(results.best)))
            lead = say("For comparison, {games}:", games=played_by(results.usual))
            usual = [lead, _typical_length(results.usual), *_length_notes(results.usual)]
            notes.append(joined(filter(None, usual)))
        return Section(
            "length", say("How long is it?"), _typical_length(results.deciding), (), notes
        )

    def _upgrades(self) -> Section:
        upgrades, verdicts = self.results.upgrades, []
        for way, sentence in (
            (1, say("Stronger than the average choice: {upgrades}.")),
            (-1, say("Weaker than the average choice: {upgrades}.")),
        ):
            if names := [self.upgrade(each.id) for each in upgrades if each.leaning == way]:
                verdicts.append(sentence.fill(upgrades=listing(names, "and")))
        verdict = joined(verdicts) or say(
            "No upgrade is clearly stronger or weaker in these games."
        )
        rows = [share_row(self.upgrade(each.id), each.share, each.expected) for each in upgrades]
        notes = [
            say_count(
                "From {n:,} further game, with upgrades dealt at random and kept.",
                "From {n:,} further games, with upgrades dealt at random and kept.",
                self.results.dealt.games,
            )
        ]
        if self.results.mode.is_mission:
            notes.append(say("Each is judged against how often the mission is won with any."))
        elif not self.results.is_alike:
            notes.append(say("Each is judged against what its side wins with any upgrade."))
        return Section("upgrades", say("Is an upgrade too strong?"), verdict, rows, notes)

    def _systems(self) -> Section:
        results, main, names = self.results, self.main, self.rules.systems
        most, rows = max(main.uses.values(), default=1), []
        for name in sorted(
            filter(main.uses.get, results.mode.system_ids), key=lambda n: -main.uses[n]
        ):
            figure = say("{uses:.2f} uses")
            if damage := main.damage[f"system {name}"]:
                figure = say("{uses:.2f} uses, {damage:.2f} damage", damage=results.a_game(damage))
            figure = figure.fill(uses=results.a_game(main.uses[name]))
            rows.append(Row(names[name], figure, main.uses[name] / most))
        idle, notes = [name for name in results.mode.system_ids if not main.uses[name]], []
        elsewhere = [name for name in idle if results.dealt.uses[name]]
        for sentence, chosen in (
            (say("Used only in the games with dealt upgrades: {systems}."), elsewhere),
            (say("Never used: {systems}."), [name for name in idle if name not in elsewhere]),
        ):
            if chosen:
                notes.append(sentence.fill(systems=self.rules.equipment(chosen)))
        return Section("systems", say("What do all crews use in a game?"), None, rows, notes)

    def _events(self) -> Section:
        counts, names = self.main.events, self.rules.events
        most, figure = max(counts.values(), default=1), say("{times:.2f} times")
        rows = [
            Row(names[name], figure.fill(times=self.results.a_game(count)), count / most)
            for name, count in most_first(counts)
        ]
        notes = []
        if self.main.games and (idle := [names[name] for name in names if not counts[name]]):
            notes.append(say("Never happened: {events}.", events=listing(idle, "and")))
        return Section(
            "events", say("How often does each event happen in a game?"), None, rows, notes
        )

    def _parts(self, counts: Iterable[tuple[str, int]], total: int) -> list[Row]:
        return [Row(label, percent(count / total), count / total) for label, count in counts]

    def _endings(self) -> Section:
        games = Counter[str]()
        for ending, count in most_first(self.main.endings):
            result, _, line = ending.partition(" ")
            games[self._ending(result, line)] += count
        rows = self._parts(games.most_common(), self.main.games)
        # The verdict above is that of the best play, whose winners may be others.
        source = say("These figures are from {games}.", games=played_by(self.results.usual))
        notes = [source] if rows and self.results.best else []
        return Section("endings", say("How is it decided?"), None, rows, notes)

    def _ending(self, result: str, written: str) -> Message:
        """The label for one way to end. `written` is the line of victory as a source writes it."""
        if not written and result == LOST:
            return say("Lost: no boat is left afloat")
        if not written:
            return say("A draw: several sides win or sink at once")
        if result == DRAW:
            return say("A draw when the clock ends")
        mode = self.results.mode
        ways = {
            victory_line(mode, team, line): self.rules.victory(
                line, tuple(enemy.id for enemy in mode.enemies(team))
            )
            for team in mode.teams
            for line in team.victory
        }
        return joined(
            [say("Lost") if result == LOST else self.side(result), ways.get(written, written)],
            " – ",
        )

    def _damage(self) -> Section:
        labels: dict[str, str] = {
            "own-side": say("Their own side’s weapons"),
            "breakdowns": say("Breakdowns"),
            "surfacing": say("Surfacing"),
        }
        labels |= {f"system {id}": name for id, name in self.rules.systems.items()}
        labels |= {f"marker {id}": name for id, name in self.rules.markers.items()}
        labels |= {f"event {id}": name for id, name in self.rules.events.items()}
        causes = ((labels.get(cause, cause), n) for cause, n in most_first(self.main.damage))
        rows, notes = self._parts(causes, self.main.damage.total()), []
        if (hits := self.main.hits) and len(self.results.mode.map.sectors) > 1:
            chart, by_sector = self.results.mode.map, dict[str, int]()
            for index, count in hits.items():
                sector = str(chart.sector_of(chart.board.first(spot_at(int(index)))))
                by_sector[sector] = by_sector.get(sector, 0) + count
            sector, count = most_first(by_sector)[0]
            where = say("Sector {sector} saw the most hits: {share:.0%}.")
            notes.append(where.fill(sector=sector, share=count / hits.total()))
        return Section("damage", say("What damages the boats?"), None, rows, notes)

    def _trust(self) -> Section:
        warning = say("Careful: novices and veterans favour different sides.")
        verdict = warning if self.results.skills_disagree else None
        return Section("trust", say("Can I trust this?"), verdict, (), list(self._doubts()))

    def _doubts(self) -> Iterator[Message]:
        for purpose in ("second-opinion", "hearing"):
            if other := self.results.others.get(purpose):
                yield self.fairness.comparison(other)
        yield from self.results.not_modelled


def _typical_length(play: Play) -> Message | None:
    short, median, long = map(play.length, (10, 50, 90))
    if median is None:
        return None
    if short == long:
        return say_count("Most games take {n} round.", "Most games take {n} rounds.", median)
    return say_count(
        "Typically {n} round; four games in five take {short} to {long}.",
        "Typically {n} rounds; four games in five take {short} to {long}.",
        median,
    ).fill(short=short, long=long)


def _length_notes(play: Play) -> Iterator[Message]:
    share, round = play.sinkings
    if share.wins:
        said = say(
            "A boat sinks in {share:.0%} of the games, the first typically in round {round}."
        )
        yield said.fill(share=share.value, round=round)
    elif play.games:
        yield say("No boat sank in any game.")
    if (unfinished := play.tally.results[UNFINISHED]) and play.mode.is_mission:
        cut_off = say_count(
            "{n:,} game had not ended after {last} rounds, and counts as not won.",
            "{n:,} games had not ended after {last} rounds, and count as not won.",
            unfinished,
        )
        yield joined([cut_off.fill(last=LAST_ROUND), why_unfinished(play)])
    elif unfinished:
        cut_off = say_count(
            "{n:,} game had not ended after {last} rounds, and is not in the shares or here.",
            "{n:,} games had not ended after {last} rounds, and are not in the shares or here.",
            unfinished,
        )
        yield joined([cut_off.fill(last=LAST_ROUND), why_unfinished(play)])
