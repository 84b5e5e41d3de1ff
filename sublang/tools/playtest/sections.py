"""The report in words, once for the terminal, the web page and the studio."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, assert_never

from sublang.base.text.messages import Message, joined, listing, say, say_count
from sublang.compiler.describe.changes import victory_line
from sublang.compiler.describe.rules import Description
from sublang.host.crews.crew import Skill
from sublang.host.game.turns import REAL_TIME_FREE_TURNS
from sublang.rules.model.cues import ROUNDS_A_MINUTE
from sublang.rules.model.geometry import spot_at
from sublang.rules.model.vocabulary import REAL_TIME
from sublang.tools.playtest.figures import EVEN_WITHIN, LAST_ROUND
from sublang.tools.playtest.results import Balance, Results, most_first
from sublang.tools.playtest.shares import Share
from sublang.tools.playtest.tally import DRAW, NO_UPGRADE, UNFINISHED

NOT_PEOPLE = say(
    "Computer crews are not people: take these figures as a guide, and play it at a table too."
)
BRACKETS = say("Brackets give the range in which a share lies, with 95% confidence.")


class Row(NamedTuple):
    label: str
    figure: Message
    size: float  # From 0 to 1.
    interval: tuple[float, float] | None = None
    expected: float | None = None


class Section(NamedTuple):
    id: str
    title: Message
    verdict: Message | None
    rows: Sequence[Row] = ()
    notes: Sequence[Message] = ()


def played_by(skill: Skill, games: int) -> Message:
    match skill:
        case "veteran":
            return say_count("{n:,} game by veterans", "{n:,} games by veterans", games)
        case "ace":
            return say_count("{n:,} game by aces", "{n:,} games by aces", games)
        case "table":
            return say_count(
                "{n:,} game by crews that mishear", "{n:,} games by crews that mishear", games
            )
        case "novice":
            return say_count("{n:,} game by novices", "{n:,} games by novices", games)
        case "random":
            return say_count("{n:,} game of random moves", "{n:,} games of random moves", games)
        case _:
            assert_never(skill)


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


def percent(value: float | None) -> Message:
    return joined(["–"]) if value is None else say("{percent:.0%}", percent=value)


def with_interval(share: Share) -> Message:
    if share.value is None:
        return percent(None)
    low, high = share.interval()
    return say("{share:.0%} ({low:.0%} to {high:.0%})", share=share.value, low=low, high=high)


def _share_row(label: str, share: Share, expected: float | None) -> Row:
    return Row(label, with_interval(share), share.value or 0, share.interval(), expected)


class Report:
    def __init__(self, results: Results, rules: Description) -> None:
        self.results, self.rules, self.main = results, rules, results.main

    def sections(self) -> list[Section]:
        upgrades = [self._upgrades()] if self.results.dealt.games else []
        every = [self._fairness(), self._length(), *upgrades]
        every += [self._systems(), self._events(), self._endings(), self._damage(), self._trust()]
        return [each for each in every if each.verdict or each.rows or each.notes]

    def side(self, name: str) -> Message:
        return self.rules.crews(self.results.sides.get(name, [name]))

    def _sides(self, names: Iterable[str]) -> Message:
        return joined(map(self.side, names), "; ")

    def upgrade(self, name: str) -> str:
        return say("no upgrade") if name == NO_UPGRADE else self.rules.systems[name]

    def shares(self, balance: Balance) -> Message:
        each = balance.shares.items()
        return joined((joined([self.side(s), with_interval(share)]) for s, share in each), ", ")

    @property
    def verdict(self) -> Message:
        balance = self.results.balance
        favoured, verdict = balance.leaning(1), balance.verdict
        match verdict:
            case "undecided":
                return say("No side won any game.")
            case "alike":
                return say("All sides play by the same rules, so any gap between them is chance.")
            case "even":
                return say(
                    "Close to even: each side wins between {least:.0%} and {most:.0%}.",
                    least=balance.equal * (1 - EVEN_WITHIN),
                    most=balance.equal * (1 + EVEN_WITHIN),
                )
            case "uneven" if favoured:
                return say("It favours {sides}.", sides=self._sides(favoured))
            case "uneven":
                return say("It is hard on {sides}.", sides=self._sides(balance.leaning(-1)))
            case "unclear":
                return say("It takes more games to tell.")
            case _:
                assert_never(verdict)

    def _fairness(self) -> Section:
        balance, (opening, expected) = self.results.balance, self.results.opening
        shares = balance.shares.items() if self.main.decided else ()
        rows = [_share_row(self.side(side), share, balance.equal) for side, share in shares]
        notes = []
        if draws := self.main.results[DRAW]:
            drawn = say_count(
                "{n:,} game was a draw, and is not in these shares.",
                "{n:,} games were draws, and are not in these shares.",
                draws,
            )
            notes.append(drawn)
        if opening.games:
            edges = {
                1: say("Moving first helps: that side wins {share}."),
                0: say("Moving first shows no clear effect: that side wins {share}."),
                -1: say("Moving first hurts: that side wins {share}."),
            }
            notes.append(edges[opening.against(expected)].fill(share=with_interval(opening)))
        return Section("fairness", say("Is it fair?"), self.verdict, rows, notes)

    def _length(self) -> Section:
        short, median, long = map(self.results.length, (10, 50, 90))
        verdict, notes = None, []
        if median is not None:
            verdict = say_count(
                "Typically {n} round; four games in five take {short} to {long}.",
                "Typically {n} rounds; four games in five take {short} to {long}.",
                median,
            ).fill(short=short, long=long)
            if self.results.mode.id == REAL_TIME:
                minutes = say("At the pace that we assume, that is {minutes:.1f} minutes.")
                notes.append(minutes.fill(minutes=median / ROUNDS_A_MINUTE))
        if unfinished := self.main.results[UNFINISHED]:
            cut_off = say_count(
                "{n:,} game had not ended after {last} rounds, and is not in the shares or here.",
                "{n:,} games had not ended after {last} rounds, and are not in the shares or here.",
                unfinished,
            )
            notes.append(cut_off.fill(last=LAST_ROUND))
        return Section("length", say("How long is it?"), verdict, (), notes)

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
        rows = [_share_row(self.upgrade(each.id), each.share, each.expected) for each in upgrades]
        notes = [
            say_count(
                "From {n:,} further game, with upgrades dealt at random and kept.",
                "From {n:,} further games, with upgrades dealt at random and kept.",
                self.results.dealt.games,
            )
        ]
        if self.results.balance.verdict != "alike":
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
        return Section("endings", say("How is it decided?"), None, rows)

    def _ending(self, result: str, written: str) -> Message:
        """The label for one way to end. `written` is the line of victory as a source writes it."""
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
        return joined([self.side(result), ways.get(written, written)], " – ")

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
        if hits := self.main.hits:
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
        if other := self.results.second_opinion:
            games = played_by(self.results.series["second-opinion"].skill, other.games)
            yield say("For comparison, {games}: {shares}.", games=games, shares=self.shares(other))
        yield from self.results.not_modelled
