"""How a scenario and its kept game reach the Play page. A probe stands in for its stations."""

import json
import re
import signal
import subprocess
import sys

import httpx
import pytest
from apps.play.ways_in import PlayPage, play_link, playing
from apps.studio.site_page import SitePage, fragment
from apps.studio.studio_page import DRAWN, StudioPage, serving
from playwright.sync_api import expect
from support import require_program

import sublang

_PROBE = "export function start(root, host) { window.host = host; root.dataset.settled = true; }"
_RESIGN = {"kind": "resign", "team": "yellow"}


def probe(context):
    context.route(
        "**/play/main.js*", lambda route: route.fulfill(body=_PROBE, content_type="text/javascript")
    )


class Tab(PlayPage):
    """A further tab of a browser's profile, or one that a page has opened."""

    def __init__(self, page):
        self.page, self.problems = page, []
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self._on_console)

    def close(self):
        self.page.close()

    def host(self, expression, argument=None):
        self.settle()
        return self.page.evaluate(f"(it) => host.{expression}", argument)

    def reloaded(self):
        self.page.reload()
        return self


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "demo.sonar").write_text(DRAWN)
    return path


@pytest.fixture
def new_tab(browser, pages):
    context = browser.new_context(locale="en")
    probe(context)

    def opened(address):
        pages.append(Tab(context.new_page()))
        pages[-1].page.goto(address)
        return pages[-1]

    yield opened
    context.close()


def press_play(studio, pages):
    with studio.page.expect_popup() as popup:
        studio["#play-scenario"].click()
    pages.append(Tab(popup.value))
    return pages[-1]


@pytest.fixture
def studio(request, play_kind, browser, path, pages):
    if play_kind == "static":
        link = request.getfixturevalue("site").address + fragment(
            [{"name": path.name, "text": DRAWN}]
        )
        pages.append(SitePage(browser, link, path.parent))
        probe(pages[-1].context)
        yield pages[-1]
    else:
        with serving(path) as server:
            pages.append(StudioPage(browser, server.address))
            probe(pages[-1].context)
            yield pages[-1]


def test_a_studio_plays_its_unsaved_text_and_asks_before_an_old_game_goes(studio, pages):
    def islands(tab):
        return [each["cell"] for each in tab.host("document.modes[0].map.islands")]

    def go_back(tab):
        with tab.page.expect_event("close"):
            tab["#way-out a"].dispatch_event("click")

    studio.click("E5")
    tab = press_play(studio, pages)
    assert islands(tab) == ["C3", "E5"]
    assert tab.host("ask(it)", _RESIGN)["winners"] == ["blue"]
    tab.host("keep('first game')")
    go_back(tab)

    studio["#undo"].click()
    assert studio.source == DRAWN
    tab = press_play(studio, pages)
    tab["#old-game"].click()
    assert (islands(tab), tab.host("recall()")) == (["C3", "E5"], "first game")
    assert (islands(tab.reloaded()), tab.host("recall()")) == (["C3", "E5"], "first game")
    go_back(tab)

    tab = press_play(studio, pages)
    tab["#new-rules"].click()
    assert (islands(tab), tab.host("recall()")) == (["C3"], None)

    studio["#source"].fill(DRAWN + "hul 3\n")
    studio.settle()
    studio["#play-scenario"].click()
    expect(studio["#notice"]).to_contain_text("Only a scenario without errors")
    assert len(studio.context.pages) == 2


@pytest.mark.parametrize("play_kind", ["static"])
def test_a_play_link_holds_the_scenario_and_each_tab_keeps_its_own_game(studio, new_tab, path):
    studio["#share"].click()
    link, shared = studio["#play-link"].input_value(), studio["#link"].input_value()
    studio.close()
    first = new_tab(link)
    assert first.host("document") == sublang.compile_file(path)
    assert first["#way-out a"].evaluate("(link) => link.href") == shared
    first.host("keep('first')")
    second = new_tab(link)
    assert second.host("recall()") is None
    second.host("keep('second')")
    assert first.reloaded().host("recall()") == "first"
    first.close()
    second.close()
    third = new_tab(link)
    assert third.host("recall()") == "first"
    expect(third["#left-game"]).to_be_visible()


_NO_REFEREE = "export class Referee { async open() {} }"
_ASLEEP = "BroadcastChannel.prototype.postMessage = () => {}"


def test_tabs_keep_their_own_games_on_a_site_without_https(browser, site, path, pages):
    # A browser trusts 127.0.0.1 as it does https, but not another name for it.
    options = ["--host-resolver-rules=MAP club.test 127.0.0.1", "--no-proxy-server"]
    address = site.address.replace("127.0.0.1", "club.test") + "play.html#play=demo"
    program = require_program("chromium")
    with browser.browser_type.launch(executable_path=program, args=options) as plain:
        context = plain.new_context(locale="en")
        probe(context)
        context.route("**/demo.json", lambda route: route.fulfill(json=sublang.compile_file(path)))
        context.route(
            "**/sublang.js*",
            lambda route: route.fulfill(body=_NO_REFEREE, content_type="text/javascript"),
        )

        def new_tab():
            pages.append(Tab(context.new_page()))
            pages[-1].page.goto(address)
            return pages[-1]

        first = new_tab()
        assert first.page.evaluate("navigator.locks") is None
        first.host("keep('first')")
        second = new_tab()
        assert second.host("recall()") is None
        assert first.reloaded().host("recall()") == "first"

        first.page.evaluate(f"() => {{ {_ASLEEP} }}")
        third = new_tab()
        assert third.host("recall()") == "first"
        third.host("keep('third')")
        assert first.reloaded().host("recall()") == "first"

        third.close()
        assert new_tab().host("recall()") == "third"
        assert new_tab().host("recall()") is None


def test_the_games_of_closed_tabs_can_be_discarded(request, play_kind, new_tab, path, tmp_path):
    with playing(path, tmp_path / "state") as server:
        address = server.address
        if play_kind == "static":
            address = play_link(request.getfixturevalue("site"), path)
        tabs = []
        for text in ("first", "second", "third"):
            tabs.append(new_tab(address))
            tabs[-1].host("keep(it)", text)
        for tab in tabs:
            tab.close()
        tab = new_tab(address)
        assert tab.host("recall()") == "third"
        tab["#discard-left"].click()
        tab["#discard-left"].click()
        assert new_tab(address).host("recall()") is None
        assert not tab["#discard-left"].count()
        assert tab.reloaded().host("recall()") == "third"


def test_a_link_that_cannot_be_played_says_why(new_tab, site, path):
    whole = play_link(site, path)
    path.write_text(DRAWN + "hul 3\n")
    for address, reason in (
        (whole[:-20], "This link is damaged"),
        (f"{site.address}play.html?language=de", "Diese Adresse enthält kein Szenario"),
        (play_link(site, path), "cannot be played: demo.sonar:15: "),
    ):
        tab = new_tab(address)
        expect(tab["#starting"]).to_contain_text(reason, timeout=120_000)
        tab.close()


def test_local_games_outlive_their_server_and_leave_nothing_in_the_browser(
    new_tab, path, tmp_path, pages
):
    with playing(path, tmp_path / "state") as server:
        first = new_tab(server.address)
        first.host("ask(it)", _RESIGN)
        first.host("keep('first')")
        second = new_tab(server.address)
        assert second.host("recall()") is None
        assert second.host("ask(it)", {"kind": "state"})["winners"] is None
        assert first.host("ask(it)", {"kind": "state"})["winners"] == ["blue"]
        second.host("keep('second')")
        assert first.reloaded().host("recall()") == "first"
        stored = (
            "async () => [localStorage.length, sessionStorage.length, await indexedDB.databases()]"
        )
        assert first.page.evaluate(stored) == [0, 0, []]
    assert first.host("ask(it).catch(() => 'lost')", {"kind": "state"}) == "lost"
    expect(first["#host-alert"]).to_contain_text("sublang has stopped")

    with playing(path, tmp_path / "state") as server:
        newest = new_tab(server.address)
        texts = {newest.host("recall()")}
        with newest.page.expect_popup() as popup:
            newest["#left-game"].click()
        pages.append(Tab(popup.value))
        assert texts | {pages[-1].host("recall()")} == {"first", "second"}


def test_a_game_that_cannot_be_kept_is_told_and_goes_on(new_tab, path, tmp_path):
    with playing(path, path) as server:  # A file where the folder should be.
        tab = new_tab(server.address)
        tab.host("keep('game')")
        expect(tab["#host-alert"]).to_contain_text("cannot be kept")
        assert tab.host("ask(it)", _RESIGN)["kind"] == "state"


@pytest.mark.parametrize("name", ["demo.sonar", "demo.json"])
def test_the_command_serves_a_guarded_page_until_ctrl_c(path, name):
    document = sublang.compile_file(path)
    path.with_suffix(".json").write_text(json.dumps(document), "utf-16")
    command = [sys.executable, "-m", "sublang", "play", name, "--no-browser"]
    with subprocess.Popen(command, cwd=path.parent, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                assert "too old" in client.get("").text
                assert client.post("api/scenario", json={}).json() == document
                assert client.post("api/save", json={}).status_code == 405
                assert client.post("api/reply", json={"tab": "1"}).status_code == 400
                refused = client.post("api/open_session", json={"tab": "1", "document": {}})
                assert refused.json()["reason"] == "bad-scenario"
                assert client.get("", headers={"origin": "null"}).status_code == 403
                assert client.get(re.sub(r"[\w-]+/$", "", address)).status_code == 403
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0


def test_the_command_refuses_what_cannot_be_played(cli, path):
    assert cli("compile", ".", "-o", "pack").exit_code == 0
    for name in (".", "pack/pack.json"):
        assert "is a pack or a folder" in cli("play", name).stderr
    assert "there is no file" in cli("play", "gone.sonar").stderr
    path.write_text(DRAWN + "hul 3\n")
    path.with_suffix(".json").write_text("{}")
    for name in ("demo.sonar", "demo.json"):
        refused = cli("play", name)
        assert refused.exit_code == 1 and f"{name}:" in refused.stderr
        assert refused.stderr.strip() in cli("check", name).output
