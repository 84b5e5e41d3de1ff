"""Play: from one's choice to the computer's answer in Chromium, and long games in Python."""

import shutil
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

from bench_studio import PATIENCE_MS, PAUSE_MS, delays, source
from timing import ROOT, row, seconds

import sublang

ANSWERS, EDITS, ROUNDS = 30, 16, 100
TARGETS = {"veteran": 3, "ace": 10}
# The page draws nothing into the log between a choice and the enemy's whole turn.
_WATCH = """() => {
  addEventListener("click", (event) => (window.click = { at: event.timeStamp }), true);
  const changes = { childList: true, characterData: true, subtree: true };
  new MutationObserver(() => (click.delay ??= performance.now() - click.at))
    .observe(document.getElementById("log"), changes);
}"""
_ANSWER = "() => document.querySelector('#stations[data-asked=move]') && click.delay"
# Nobody sinks, so that a game lasts as long as it is measured.
_RULES = "hull 99\nequipment none\n"
# The person only sails on, and presses the first of these that is offered.
_ORDERS = ("#confirm", "#end", ".compass button", "#surface")


def answer_delays(play, skill):
    """Of the clicks that ended a turn, until the log told the enemy's. Closes the page."""
    play.page.set_default_timeout(PATIENCE_MS)
    play["#seat-blue"].select_option(skill)
    play.settle()
    play["#start"].click()
    play.settle()
    play.click("H3")
    play["#confirm"].click()
    play.settle()
    play.page.evaluate(_WATCH)
    times = []
    while len(times) < ANSWERS:
        play.page.wait_for_timeout(PAUSE_MS)
        orders = (play[f"{each}:visible:not([aria-disabled=true])"] for each in _ORDERS)
        next(each for each in orders if each.count()).first.click()
        play.settle()
        times += filter(None, [play.page.evaluate(_ANSWER)])
    play.close()
    return times


def compare(kind, stroke, open_page):
    row(f"{kind}: a click's finding in the studio, 15x15", f"{stroke:.0f} ms")
    for skill, target in TARGETS.items():
        times = answer_delays(open_page(skill), skill)
        median = statistics.median(times)
        what = f"{kind}: a choice to the {skill}'s answer (worst {max(times):.0f} ms)"
        row(what, f"{median:.0f} ms, {median / stroke:.2f}x", f"at most {target}x")


def compare_in_browser(browser, folder):
    from apps.play.ways_in import PlayPage, play_link, playing
    from apps.studio.site_page import SitePage, built_site, fragment, hosting
    from apps.studio.studio_page import StudioPage, serving

    path, text = folder / "edited.sonar", source(15, drawn=True) + _RULES
    path.write_text(text)
    with serving(path) as server:
        stroke = statistics.median(delays(StudioPage(browser, server.address), False, EDITS))
    with playing(path, folder / "veteran") as veteran, playing(path, folder / "ace") as ace:
        addresses = {"veteran": veteran.address, "ace": ace.address}
        compare("local", stroke, lambda skill: PlayPage(browser, addresses[skill]))
    with hosting(built_site(folder / "site")) as site:
        link = site.address + fragment([{"name": path.name, "text": text}])
        stroke = statistics.median(delays(SitePage(browser, link, folder), False, EDITS))
        compare("static", stroke, lambda _: PlayPage(browser, play_link(site, path)))


def sail(document, rounds):
    """Plays as a host does, with a view for each choice. The boats only move and surface."""
    game = sublang.Game(document, seed=1)
    heard = dict.fromkeys(game.teams, 0)
    while game.round <= rounds:
        team = game.waiting_for
        view = game.view(team, since=heard[team])
        heard[team] += len(view["heard"])
        ends = [choice for choice in view["choices"] if choice["kind"] == "end"]
        game.choose((ends or view["choices"])[0])


def compare_lengths():
    text = source(15, drawn=True) + "engineer none\n"
    document = sublang.compile_file("long.sonar", sources={"long.sonar": text})
    start, short, long = seconds(*(partial(sail, document, n * ROUNDS) for n in (0, 1, 10)))
    what = f"{10 * ROUNDS:,} rounds with `since`, against {ROUNDS}, less the set-up"
    row(what, f"{long - start:.2f} s, {(long - start) / (short - start):.1f}x", "at most 12x")


def run():
    sys.path.append(str(ROOT / "tests"))
    from apps.studio.studio_page import chromium

    compare_lengths()
    if not (program := shutil.which("chromium")):
        return row("the rest of this benchmark needs chromium", "")
    with tempfile.TemporaryDirectory() as folder, chromium(program) as browser:
        return compare_in_browser(browser, Path(folder))
