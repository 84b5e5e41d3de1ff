"""Kits with so much on their sheets that Typst cannot hold them at once."""

import io

from pypdf import PdfReader
from support import model, peak_memory, scenario
from tools.render.render_extremes import EIGHT

from sublang.tools.render import kit_pdf, pieces

LONG_TRACKS = scenario(
    f"teams {' '.join(EIGHT)}", "track gold { max 99 }", "track air { max 99 }", size="15x15"
)


def texts(pdf):
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]


def test_eight_crews_with_long_tracks_are_printed_within_a_gibibyte(tmp_path):
    source, kit = tmp_path / "demo.sonar", tmp_path / "kit.pdf"
    source.write_text(LONG_TRACKS, "utf-8")
    assert peak_memory("-m", "sublang", "render", source, "-o", kit) < 2**30
    tracked = PdfReader(kit).pages[4].extract_text()
    assert tracked.startswith("Radio Operator")
    assert [tracked.count(word) for word in ("gold", "air", "99")] == [7, 7, 14]


def test_many_rules_for_the_engineer_get_a_page_instead_of_small_print():
    events = (f"event fault-{n} {{\nwhen move\nbreak red\n}}" for n in range(40))
    duel = [model(scenario(*events, size="5x5"))]
    panels, *rules = texts(kit_pdf(duel, "real-time", sheets=["engineer"], teams=["blue"]))
    assert (panels.count("fault-"), "".join(rules).count("fault-")) == (0, 40)


def test_a_kit_in_pieces_has_the_same_pages_with_the_same_numbers(monkeypatch):
    duel, sheets = [model(scenario("rules classic", size="5x5"))], ("briefing", "radio")
    whole = texts(kit_pdf(duel, sheets=sheets))
    monkeypatch.setattr(pieces, "_HEAVIEST_PIECE", 1)
    in_pieces = kit_pdf(duel, sheets=sheets)
    assert texts(in_pieces) == whole and len(whole) == 6
    assert PdfReader(io.BytesIO(in_pieces)).metadata.producer == "pypdf"
