import json
import re
import socket
import subprocess
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from apps.cli.test_terminal import in_terminal
from apps.publish.published import Page, contents, pdf_text, write_pack
from PIL import Image

import sublang
from sublang.tools.playtest import running
from sublang.tools.render import sheet_pictures

MARKUP = "</title><script>alert(1)</script><b onclick='x'>{{7*7}} &amp;"


@pytest.fixture
def publish(cli):
    def published(*options):
        result = cli("publish", "club", "-o", "site", "--no-play", *options)
        assert result.exit_code == 0, result.stderr
        return Path("site").resolve()

    return published


def test_a_site_is_whole_and_needs_no_network(publish, monkeypatch):
    for module, name in ((socket, "socket"), (subprocess, "Popen")):
        monkeypatch.setattr(module, name, lambda *_, **__: pytest.fail("it reached out"))
    write_pack(
        "club",
        'license "CC-BY-4.0"\norder reef',
        reef='title "The Reef"\ntitle fr "Le récif"\nbriefing "Mind the coral."\nhull 3',
        atoll='extends "reef.sonar"\ntitle "Atoll"\nteams red green',
    )
    site = publish()
    pages = [Page(path) for path in site.rglob("index*.html")]
    assert len(pages) == 6
    reached = {file for page in pages for file in page.files()}
    unlinked = {site / ".sublang-site.json", site / "scenarios" / "pack.json"}
    assert reached | unlinked == {path for path in site.rglob("*") if path.is_file()}
    assert not any(tag == "script" for page in pages for tag, _ in page.tags)
    assert not any(each.startswith("/") for page in pages for each in page.addresses())

    index, reef = Page(site / "index.html"), Page(site / "scenarios/reef/index.html")
    assert index.text.index("The Reef") < index.text.index("Atoll")
    assert all(each in index.text for each in ("red · green", "Turn by turn", "CC-BY-4.0"))
    assert all(each in reef.text for each in ("Mind the coral.", "Sinks at 3 damage", "Torpedo"))
    assert "Permission is hereby granted" in Page(site / "licences.html").text
    french = Page(site / "scenarios/reef/index.fr.html")
    assert french.meta("og:title") == "Le récif" and "Coule à 3 dégâts" in french.text
    [kit] = french.files(".pdf")
    assert "Le récif" in pdf_text(kit)
    # The preview, the briefing, and the five sheets that both crews of a classic duel have.
    assert [each.read_bytes()[1:4] for each in reef.files(".png")] == [b"PNG"] * 7

    [compiled], [source] = reef.files(".json"), reef.files(".txt")
    assert json.loads(compiled.read_bytes()) == sublang.compile_file("club/reef.sonar")
    assert source.read_bytes() == Path("club/reef.sonar").read_bytes()
    [bundle] = Page(site / "scenarios/atoll/index.html").files(".zip")
    ZipFile(bundle).extractall("unpacked")
    assert sublang.compile_file("unpacked/atoll.sonar") == sublang.compile_file("club/atoll.sonar")


def test_users_text_stays_text(publish):
    said = f'"{MARKUP}"'
    write_pack(
        "club",
        *(f"{keyword} {said}" for keyword in ("title", "briefing", "author", "license", "version")),
        reef=f"""title {said}\nbriefing {said}\nnote {said}\nauthor {said}
        team blue {{\ntitle {said}\nbriefing {said}\n}}
        system mine {{\ntitle {said}\nnote {said}\n}}""",
    )
    site = publish("--url", 'https://example.org/"><script>')
    for name in ("index.html", "scenarios/reef/index.html", "scenarios/reef/crew-blue.html"):
        page = Page(site / name)
        assert MARKUP in page.text and MARKUP in page.meta("og:title")
        assert not any(tag == "script" or "onclick" in each for tag, each in page.tags)
        assert page.meta("og:image").startswith('https://example.org/"><script>/scenarios/reef/')


def secretive(secret, goal):
    return f"""title "Reef"
    teams yellow blue red green
    track pearls {{ max 99 }}
    event dive {{\nwhen surface\ngain pearls 1\n}}
    team yellow {{\nvictory {{\nsecret yes\nsink all\n{goal}\n}}\n}}
    allies yellow red
    team blue {{\nbriefing "{secret}"\nnote "{secret} again"\n}}"""


def test_secrets_change_only_what_is_behind_their_crews_links(publish):
    """Whatever is read out, printed or drawn for others is the same for any secret."""

    def seen(secret, goal):
        write_pack("club", reef=secretive(secret, goal))
        site = publish()
        names = ["index", *(f"crew-{team}" for team in ("yellow", "red", "blue"))]
        pages = {name: Page(site / f"scenarios/reef/{name}.html") for name in names}
        pages["front"] = Page(site / "index.html")
        shown = {
            name: [
                page.path.read_bytes(),
                *(
                    each.read_bytes()
                    for kind in (".png", ".svg")
                    for each in sorted(page.files(kind))
                ),
                *map(pdf_text, page.files(".pdf")),
            ]
            for name, page in pages.items()
        }
        return shown, pages

    def differing(one, other):
        return {name for name in one if one[name] != other[name]}

    first, pages = seen("The admiral is a spy", "have pearls 37")
    [blue_kit], [public_kit] = pages["crew-blue"].files(".pdf"), pages["index"].files(".pdf")
    assert "The admiral is a spy again" in pages["crew-blue"].text
    assert "The admiral is a spy again" in pdf_text(blue_kit)
    assert "Have 37" in pages["crew-yellow"].text
    assert set(re.findall(r"Captain\W+(green|Blue|Yellow|red)", pdf_text(public_kit))) == {"green"}
    assert {path.stem for path in pages["index"].files(".html")} >= pages.keys() - {"front"}
    assert not Path("site/scenarios/reef/crew-green.html").exists()

    second, _ = seen("The cook is a spy", "have pearls 37")
    assert differing(first, second) == {"crew-blue"}
    third, _ = seen("The cook is a spy", "after 12 turns win")
    assert differing(second, third) == {"crew-yellow", "crew-red"}


def test_the_pages_tell_the_rules_of_the_sea_and_its_decks(publish):
    write_pack(
        "club",
        reef="""deck weather {\nnote "Shuffle well."\nwhen every 3 turns\n}
        event squall {\nwhen drawn weather\nnote "It pours."\ndamage 1\n}
        event calm {\nwhen drawn weather\nhappens-to sea\nnote "It clears."\ngain sun 1\n}
        event dusk {\nwhen every 4 turns\nhappens-to sea\nnote "It darkens."\nlose sun 1\n}
        track sun {\nmax 5\nshared all\n}""",
    )
    page = Page(publish() / "scenarios/reef/index.html")
    for note in ("Shuffle well.", "It pours.", "It clears.", "It darkens."):
        assert note in page.text
    assert "The sea 2/2" in page.text  # Its timetable, and the cards.


def test_a_sheet_that_scenarios_share_is_drawn_once(publish, monkeypatch):
    drawn, typeset = [], sheet_pictures.typeset
    monkeypatch.setattr(
        sheet_pictures, "typeset", lambda *all, **more: drawn.append(0) or typeset(*all, **more)
    )
    write_pack("club", one="", two="", three="")
    publish()
    assert len(drawn) == 3 + 5  # Their briefings, and one crew's sheets.


def test_a_sheet_keeps_its_colours_in_half_the_bytes(publish, monkeypatch):
    drawn, typeset = [], sheet_pictures.typeset
    monkeypatch.setattr(
        sheet_pictures,
        "typeset",
        lambda *all, **more: drawn.append(typeset(*all, **more)) or drawn[-1],
    )

    def paper_and_sea(png):
        colours = sorted(Image.open(BytesIO(png)).convert("RGB").getcolors(2**24))
        return [colour for _, colour in colours[-2:]]

    write_pack("club", one="")
    stored = [path.read_bytes() for path in publish().glob("pictures/*.png")]
    assert sorted(map(paper_and_sea, stored)) == sorted(map(paper_and_sea, drawn))
    assert sum(map(len, stored)) < sum(map(len, drawn)) / 2


def test_files_from_outside_the_pack_are_named(cli):
    write_pack("private", base="")
    parents = {"draft": "../private/base", "one": "draft", "two": "one"}
    texts = {id: f'extends "{parent}.sonar"' for id, parent in parents.items()}
    write_pack("club", 'exclude "draft.sonar"', **texts)
    told = cli("publish", "club", "-o", "site", "--no-play").stderr
    named = re.findall(r"(?m)^(.*) is no part of the pack", told)
    assert named == [
        str(Path(each).resolve()) for each in ("club/draft.sonar", "private/base.sonar")
    ]


def test_a_playtest_adds_the_commands_own_verdict(publish, cli, monkeypatch):
    few = running.Options(games=6, is_quick=True)
    with monkeypatch.context() as patch:
        patch.setattr(running, "Options", lambda: few)
        write_pack("club", reef="hull 1", sealed="hull 1\nvictory {\nsecret yes\nsink all\n}")
        site = publish("--playtest")
    told = cli("playtest", "club/reef.sonar", "--games=6", "--quick").stdout
    [verdict] = (
        line.partition(": ")[2].strip()
        for line in Page(site / "index.html").text.splitlines()
        if "Turn by turn: " in line
    )
    assert verdict in " ".join(told.split())
    for id, is_told in (("reef", True), ("sealed", False)):
        page = Page(site / f"scenarios/{id}/index.html")
        assert ("Turn by turn: " in page.text) == is_told
        [report] = page.files("playtest.html")
        assert "6 games" in Page(report).text


def test_a_terminal_is_shown_the_progress(tmp_path):
    write_pack(tmp_path / "club", reef='title fr "Récif"')
    shown = in_terminal(tmp_path, "publish", "club", "-o", "site", "--no-play", patience=0)
    assert re.findall(r"Making the site.*?(\d+)%", shown)[-3:] == ["33", "66", "100"]


def test_the_same_pack_gives_the_same_bytes(publish):
    write_pack("club", reef="", atoll='extends "reef.sonar"')
    assert contents(publish()) == contents(publish())
