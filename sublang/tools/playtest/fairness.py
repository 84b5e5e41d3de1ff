"""The verdict, the flaws and the best plans in words."""

from collections.abc import Iterator
from itertools import count
from typing import assert_never

from sublang.base.text.messages import Message, joined, listing, say, say_count
from sublang.compiler.describe.rules import Description
from sublang.host.crews.gaps import UnplayedRule
from sublang.tools.playtest.challenge.findings import Finding, ForcedWin
from sublang.tools.playtest.challenge.telling import tell_forced_win, tell_plan
from sublang.tools.playtest.figures import LAST_ROUND
from sublang.tools.playtest.flaws import SERIOUS, Flaw, Judgement, Kind
from sublang.tools.playtest.goals import goal_distances
from sublang.tools.playtest.plays import Measure, Play
from sublang.tools.playtest.results import Results, Unchallenged, most_first
from sublang.tools.playtest.stalls import REASONS
from sublang.tools.playtest.tally import DRAW
from sublang.tools.playtest.wording import Section, played_by, share_row, with_interval

_UNCHALLENGED: dict[Unchallenged, Message] = {
    "quick": say("The search for clever plans was skipped."),
    "handicap": say("The search for clever plans was skipped, since the crews are unequal."),
    "unfinished": say("The search for clever plans has not ended."),
}
_REPETITIVE = say(
    "The aces repeat a few games, whereas people would leave a line that always loses."
)
# By kind, and by whether the share is above its range (1) or below (-1).
_CLAIMS: dict[tuple[Kind, int], Message] = {
    ("seat", 1): say("It favours {sides}."),
    ("seat", -1): say("It is hard on {sides}."),
    ("turn-order", 1): say("It favours the side that moves first."),
    ("turn-order", -1): say("It is hard on the side that moves first."),
    ("best-plan", 1): say("When all play their best, it favours {sides}."),
    ("best-plan", -1): say("When all play their best, it is hard on {sides}."),
    ("hearing", 1): say("When crews mishear, it favours {sides}."),
    ("hearing", -1): say("When crews mishear, it is hard on {sides}."),
    ("stalemate", 1): say("Too many games never end."),
    ("idle-ending", 1): say("Most games go on after only one side is afloat."),
}


class Fairness:
    def __init__(self, results: Results, rules: Description) -> None:
        self.results, self.rules, self.judgement = results, rules, Judgement(results)

    def side(self, name: str) -> Message:
        return self.rules.crews(self.results.sides.get(name, [name]))

    def shares(self, play: Play) -> Message:
        each = play.shares.items()
        return joined((joined([self.side(s), with_interval(share)]) for s, share in each), ", ")

    @property
    def headline(self) -> Message:
        """The gravest flaw, or else the verdict; and whether the challenge is missing."""
        flaws, missing = self.judgement.flaws, self.results.unchallenged
        said = self.claim(flaws[0]) if flaws else self._verdict
        if self.results.mode.is_mission:
            return said
        return joined([said, _UNCHALLENGED[missing]]) if missing else said

    @property
    def _verdict(self) -> Message:
        """The verdict of a mode that has no serious flaw."""
        verdict, (least, most) = self.judgement.verdict, self.results.deciding.range
        if self.results.mode.is_mission:
            return self._difficulty
        if verdict == "undecided" and self.results.main.decided:
            return say("When all play their best, no side wins any game.")
        if verdict == "undecided":
            return say("No side won any game.")
        if verdict == "alike":
            return say("It looks fair, and all sides play by the same rules.")
        if verdict == "even":
            said = say("It looks fair: each side wins between {least:.0%} and {most:.0%}.")
            return said.fill(least=least, most=most)
        if self.results.deciding.is_repetitive:
            return joined([say("These games cannot tell."), _REPETITIVE])
        if self.results.deciding.doubts:
            return say("It takes more games to tell.")
        return say("It is too early to tell.")

    @property
    def _difficulty(self) -> Message:
        if self.judgement.is_undecided:
            return say("No crew has won this mission.")
        (share,) = (usual := self.results.usual).shares.values()
        said = say("This mission was won in {share} of {games}.")
        return said.fill(share=with_interval(share), games=played_by(usual))

    @property
    def why_no_verdict(self) -> Message:
        """What keeps a mode that is not surely unfair from being called fair."""
        unplayed = [flaw for flaw in self.judgement.flaws if flaw.kind == "unplayed-rule"]
        if unplayed and not self.judgement.is_undecided:
            return joined(map(self.message, unplayed))
        return joined([self._verdict, *self._doubt()])

    def claim(self, flaw: Flaw) -> Message:
        """The flaw in one sentence."""
        match evidence := flaw.evidence:
            case Measure():
                return _CLAIMS[flaw.kind, evidence.breach].fill(sides=self.rules.crews(flaw.teams))
            case ForcedWin():
                return tell_forced_win(self.rules, evidence)
            case UnplayedRule():
                return say("The crews cannot judge this scenario.")
            case None:
                said = say("The best plan for {teams} is never to move.")
                return said.fill(teams=self.rules.crews(flaw.teams))
            case _:
                assert_never(evidence)

    def message(self, flaw: Flaw) -> Message:
        return joined([self.claim(flaw), *self._details(flaw)])

    def _details(self, flaw: Flaw) -> Iterator[Message]:
        evidence, games = flaw.evidence, played_by(flaw.play)
        if isinstance(evidence, UnplayedRule):
            yield evidence.message
        elif evidence is None:
            yield say("A boat that only surfaces is not punished enough for staying where it is.")
        elif isinstance(evidence, ForcedWin):
            return
        elif flaw.kind == "stalemate":
            said = say("Of {games}, {share} had not ended after {last} rounds.")
            yield said.fill(games=games, share=with_interval(evidence.share), last=LAST_ROUND)
            yield why_unfinished(flaw.play)
        elif flaw.kind == "idle-ending":
            said = say("That happened in {share} of {games}. Should sinking all enemies win?")
            yield said.fill(games=games, share=with_interval(evidence.share))
        else:
            said = say("In {games}, that side won {share}.")
            yield said.fill(games=games, share=with_interval(evidence.share))
            yield _fair_would_be(evidence)
            yield from self._causes(flaw, evidence)

    def _causes(self, flaw: Flaw, measure: Measure) -> Iterator[Message]:
        mode, team = self.results.mode, flaw.teams[0]
        if flaw.kind == "best-plan" and measure.breach > 0:
            plan = flaw.play.series.seats[[each.id for each in mode.teams].index(team)].plan
            if plan:
                yield tell_plan(self.rules, team, plan)
        if flaw.kind != "seat":
            return
        if self.results.is_alike:
            yield say(
                "The teams have the same rules, so look at what their order in 'teams' decides, "
                "such as who gets a marker that both want."
            )
        distances = goal_distances(mode)
        others = [distances[name] for name in distances if name not in flaw.teams]
        if team in distances and others and (min(others) - distances[team]) * measure.breach > 0:
            each = (joined([self.rules.teams[name], moves]) for name, moves in distances.items())
            yield say(
                "One goal is nearer. The fewest moves are: {moves}.", moves=joined(each, ", ")
            )

    def section(self) -> Section:
        play, flaws = self.results.deciding, self.judgement.flaws
        findings = [joined(self._details(flaws[0])), *map(self.message, flaws[1:])] if flaws else []
        if self.results.mode.is_mission:
            won = ((x, share) for x in self.results.by_skill for share in x.shares.values())
            rows = [share_row(played_by(each), share, None) for each, share in won]
            return Section("fairness", say("How hard is it?"), self.headline, rows, (), findings)
        shares = play.shares.items() if play.tally.decided else ()
        rows = [share_row(self.side(side), share, play.equal) for side, share in shares]
        if self.judgement.is_undecided or not self.judgement.has(SERIOUS):
            findings += [self._verdict] if flaws else []
            findings += self._doubt()
        findings = list(filter(None, [*findings, self.pack_standing]))
        title = say("Is it fair?")
        return Section("fairness", title, self.headline, rows, list(self._notes()), findings)

    def _doubt(self) -> Iterator[Message]:
        """The share that is nearest to a flaw, among those that the games leave open."""
        play, doubts = self.results.deciding, self.results.deciding.doubts
        if play.is_repetitive or not (doubts and play.tally.decided):
            return
        doubt = max(doubts, key=lambda each: round(each.excess, 6))
        if sides := [side for side, seat in play.seats.items() if seat is doubt]:
            said = say("Still open: {side} won {share}.", side=self.side(sides[0]))
        elif doubt is play.opening:
            said = say("Still open: the side that moves first won {share}.")
        else:
            said = say("Still open: {share} of the games did not end.")
        yield joined([said.fill(share=with_interval(doubt.share)), _fair_would_be(doubt)])

    @property
    def pack_standing(self) -> Message | None:
        if not (required := self.results.required):
            return None
        return {
            True: say("It meets the pack’s balance of {least:.0%} to {most:.0%}."),
            False: say("It fails the pack’s balance of {least:.0%} to {most:.0%}."),
            None: say(
                "These games cannot tell whether it meets the pack’s balance of {least:.0%} to "
                "{most:.0%}."
            ),
        }[self.judgement.meets_pack].fill(least=required[0], most=required[1])

    def _notes(self) -> Iterator[Message]:
        results, play = self.results, self.results.deciding
        if results.best:
            yield say("These figures are from {games}.", games=played_by(play))
        if play.is_repetitive and self.judgement.has(SERIOUS):
            yield _REPETITIVE
        if draws := play.tally.results[DRAW]:
            yield say_count(
                "{n:,} game was a draw, and is not in these shares.",
                "{n:,} games were draws, and are not in these shares.",
                draws,
            )
        if (opening := play.opening).share.games and not play.is_repetitive:
            edges = {
                1: say("Moving first helps: that side wins {share}."),
                0: say("Moving first shows no clear effect: that side wins {share}."),
                -1: say("Moving first hurts: that side wins {share}."),
            }
            edge = edges[opening.share.against(opening.fair)]
            edge = edge.fill(share=with_interval(opening.share))
            by_lot = say("If the order made no difference, it would win {share:.0%}.")
            is_plain = opening.fair == 0.5
            yield edge if is_plain else joined([edge, by_lot.fill(share=opening.fair)])
        if results.best and results.main.decided:
            first = say("The side that moves first won {share}.")
            first = first.fill(share=with_interval(results.usual.opening.share))
            yield joined([self.comparison(results.usual), first])
        if self.judgement.is_overruled and not self.judgement.has(SERIOUS):
            yield say("Careful: crews that do not know the best plans find it far less fair.")

    def comparison(self, play: Play) -> Message:
        said = say("For comparison, {games}: {shares}.")
        return said.fill(games=played_by(play), shares=self.shares(play))

    def plan(self, finding: Finding) -> Message:
        said = say("Against veterans, it wins {share}.", share=with_interval(finding.share))
        return joined([tell_plan(self.rules, finding.teams[0], finding.plan), said])

    def _numbered(self, number: int, finding: Finding) -> Message:
        teams = listing([self.rules.teams[team] for team in finding.teams])
        heading = say("Plan {number}, for {teams}:", number=number, teams=teams)
        return joined([heading, self.plan(finding)])

    def plans_section(self) -> Section:
        found, plans = self.results.challenge, []
        if found and not (plans := list(map(self._numbered, count(1), found.findings))):
            plans = [] if found.forced_wins else [say("The search found no plan that stands out.")]
        return Section("plans", say("What would a clever crew do?"), None, findings=plans)


def why_unfinished(play: Play) -> Message:
    """The commonest reason for which games of this series did not end."""
    return joined(REASONS[reason] for reason, _ in most_first(play.tally.stalls)[:1])


def _fair_would_be(measure: Measure) -> Message:
    return say("Fair would be {least:.0%} to {most:.0%}.", least=measure.least, most=measure.most)
