"""Kits with so much on their sheets that Typst cannot hold them at once."""

import io

import pytest
from pypdf import PdfReader
from support import model, peak_memory, scenario
from tools.render.render_extremes import EIGHT

import sublang
from sublang.compiler.document.pack import INDEX_NAME
from sublang.tools.render import kit_data, kit_pdf, pieces

LONG_TRACKS = scenario(
    f"teams {' '.join(EIGHT)}", "track gold { max 99 }", "track air { max 99 }", size="15x15"
)


def texts(pdf):
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]


def bookmarks(pdf):
    reader = PdfReader(io.BytesIO(pdf))

    def listed(entry):
        if isinstance(entry, list):
            return [listed(each) for each in entry]
        return entry.title, reader.get_destination_page_number(entry)

    return listed(reader.outline)


def linked_pages(pdf):
    """The numbers of the pages that a booklet's contents lead to."""
    reader = PdfReader(io.BytesIO(pdf))
    links = (link.get_object()["/Dest"] for link in reader.pages[1].annotations or ())
    return [reader.get_destination_page_number(reader.named_destinations[x]) + 1 for x in links]


def test_eight_crews_with_long_tracks_are_printed_within_a_gibibyte(tmp_path):
    source, kit = tmp_path / "demo.sonar", tmp_path / "kit.pdf"
    source.write_text(LONG_TRACKS, "utf-8")
    assert peak_memory("-m", "sublang", "render", source, "-o", kit) < 2**30
    tracked = PdfReader(kit).pages[4].extract_text()
    assert tracked.startswith("Radio Operator")
    assert [tracked.count(word) for word in ("gold", "air", "99")] == [7, 7, 14]


def test_large_charts_fill_a_piece_though_little_is_written_beside_them():
    islands = " ".join(f"{column}{row}" for column in "ACEGIKMOQSUWY" for row in range(1, 64, 2))
    source = f"scenario vast\nmap real-time {{\nsize 64x64\nsector-size 16x16\nisland {islands}\n}}"
    data = kit_data([model(source)], sheets=["radio"], teams=["blue"])
    # Typst takes about 10 MB for each, so a hundred are too many for one piece.
    assert max(map(len, pieces._pieces(data | {"games": data["games"] * 100}))) <= 50


def test_many_rules_for_the_engineer_get_a_page_instead_of_small_print():
    events = (f"event fault-{n} {{\nwhen move\nbreak red\n}}" for n in range(40))
    duel = [model(scenario(*events, size="5x5"))]
    panels, *rules = texts(kit_pdf(duel, "real-time", sheets=["engineer"], teams=["blue"]))
    assert (panels.count("fault-"), "".join(rules).count("fault-")) == (0, 40)


def test_a_kit_in_pieces_has_the_same_pages_with_the_same_numbers(monkeypatch):
    duel, sheets = [model(scenario("rules classic", size="5x5"))], ("briefing", "radio")
    whole = kit_pdf(duel, sheets=sheets)
    monkeypatch.setattr(pieces, "_HEAVIEST_PIECE", 1)
    in_pieces = kit_pdf(duel, sheets=sheets)
    assert texts(in_pieces) == texts(whole) and len(texts(whole)) == 6
    assert bookmarks(in_pieces) == bookmarks(whole) and len(bookmarks(whole)) == 4
    reader = PdfReader(io.BytesIO(in_pieces))
    assert (reader.metadata.producer, reader.root_object["/Lang"]) == ("pypdf", "en")


@pytest.mark.parametrize(
    ("sheets", "links"), [(("briefing", "radio", "mate"), [3, 6]), (("radio", "mate"), [])]
)
def test_a_booklet_in_pieces_names_the_same_pages(monkeypatch, tmp_path, sheets, links):
    (tmp_path / "pack.sonar").write_text('pack seas\ntitle "Seas"\n', "utf-8")
    for name, side in (("alpha", 5), ("zulu", 10)):  # They share the First Mate's sheet.
        source = f"scenario {name}\nrules classic\nmap real-time {{ size {side}x5 }}\n"
        (tmp_path / f"{name}.sonar").write_text(source, "utf-8")
    documents = sublang.compile_pack(tmp_path)
    index, games = documents.pop(INDEX_NAME), list(documents.values())
    whole = kit_pdf(games, pack=index, sheets=sheets)
    monkeypatch.setattr(pieces, "_HEAVIEST_PIECE", 1)
    in_pieces = kit_pdf(games, pack=index, sheets=sheets)
    assert PdfReader(io.BytesIO(in_pieces)).metadata.producer == "pypdf"
    assert texts(in_pieces) == texts(whole) and bookmarks(in_pieces) == bookmarks(whole)
    assert linked_pages(in_pieces) == linked_pages(whole) == links
