"""What the announcements after a step tell of it."""

from collections.abc import Iterator, Mapping, Sequence

from sublang.host.crews.contact import Contact
from sublang.host.game.announcements import Heard
from sublang.rules.model.cues import NOT_HIT, Cue

STEPS = "move", "surface", "use", "trigger"
_USES = "use", "counter"


def sequel(heard: Sequence[Heard], at: int) -> Iterator[Heard]:
    """The announcements after a step, up to the next step or resignation."""
    for offset in range(at + 1, len(heard)):
        if heard[offset].kind in STEPS or heard[offset].kind == "resign":
            return
        yield heard[offset]


def is_hurt(heard: Sequence[Heard], at: int) -> bool:
    """Whether a move or a surfacing damaged its boat. Only for modes whose events cannot."""
    return any(news.kind == "damage" for news in sequel(heard, at))


def cues_of(
    contacts: Mapping[str, Contact], heard: Sequence[Heard], at: int, blasted: frozenset[str]
) -> dict[str, Cue]:
    """By team, what its boat had to do with a step that has `blasted` these markers."""
    step, after = heard[at], list(sequel(heard, at))
    used = {news.team: news.system for news in (step, *after) if news.kind in _USES}
    hit = {news.team for news in after if news.report in ("direct", "indirect")}
    did = contacts[step.team].gear[step.system].action if step.kind == "use" else step.kind
    cues = {}
    for name, contact in contacts.items():
        side, is_own = (name, *contact.team.allies), name == step.team
        cues[name] = Cue(
            did if is_own else None,
            used.get(name),
            None if name in hit else NOT_HIT,  # A report names no weapon.
            blasted=blasted if is_own else frozenset(),
            enemy_used=frozenset(each for team, each in used.items() if each and team not in side),
            enemy_surfaced=step.kind == "surface" and step.team not in side,
        )
    return cues
