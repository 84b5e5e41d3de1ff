"""A picture under the chart."""

import struct
import zlib

from apps.studio.hands import islands, middle
from apps.studio.studio_page import DRAWN
from playwright.sync_api import expect

_DROP = """(chart, [name, type, bytes, padding]) => {
  const dataTransfer = new DataTransfer();
  const parts = [Uint8Array.from(bytes), new ArrayBuffer(padding)];
  dataTransfer.items.add(new File(parts, name, { type }));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  return !chart.dispatchEvent(drop);
}"""
_DARK_CELLS = """(canvas) => [..."ABCDE"].flatMap((letter, x) => [1, 2, 3, 4, 5]
  .filter((row) => {
    const at = [(x + 0.5) / 5 * canvas.width, (row - 0.5) / 5 * canvas.height];
    return canvas.getContext("2d").getImageData(...at, 1, 1).data[0] < 128;
  })
  .map((row) => letter + row))"""
WIDTH, HEIGHT = 160, 120


def png(width, height, rows, bits=8):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", width, height, bits, 0, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + bytes(row) for row in rows), 1)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    )


def seen(x, y):
    """Where a camera, held askew, sees a point of a sheet of 5 by 5 cells."""
    depth = 1 + 0.05 * x + 0.12 * y
    return (20 + 32 * x + 6 * y) / depth, (12 + 2 * x + 33 * y) / depth


def photo():
    """Of blots on B1 and D3."""
    rows = [[240] * WIDTH for _ in range(HEIGHT)]
    for x, y in (seen(1.5, 0.5), seen(3.5, 2.5)):
        for row in rows[round(y) - 3 : round(y) + 3]:
            row[round(x) - 3 : round(x) + 3] = [0] * 6
    return png(WIDTH, HEIGHT, rows)


def drop(studio, name, data, kind="image/png", padding=0):
    assert studio["#chart"].evaluate(_DROP, [name, kind, list(data), padding])


def test_a_skewed_photo_is_lined_up_and_kept_but_stays_out_of_the_source(open_studio):
    studio = open_studio()
    mouse, canvas, asked = studio.page.mouse, studio["#tracing canvas"], []
    studio.page.on("request", lambda request: asked.append(request))
    drop(studio, "paper.png", photo())
    expect(studio["#corner-0"]).to_be_visible()
    box = canvas.bounding_box()
    for index, (x, y) in enumerate([seen(0, 0), seen(5, 0), seen(5, 5), seen(0, 5)]):
        mouse.move(*middle(studio[f"#corner-{index}"]))
        mouse.down()
        mouse.move(box["x"] + box["width"] * x / WIDTH, box["y"] + box["height"] * y / HEIGHT)
        mouse.up()
    studio["#lined-up"].click()
    assert canvas.evaluate(_DARK_CELLS) == ["B1", "D3"]
    assert canvas.bounding_box() == studio["#chart"].bounding_box()
    large = {each.url.split("/")[-1] for each in asked if len(each.post_data_buffer or b"") >= 1000}
    assert studio.source == DRAWN and large <= {"keep_picture"}

    studio["#trace"].click()
    studio["#turn-picture"].click()
    studio["#lined-up"].click()
    studio["#opacity"].fill("0.3")
    studio.page.evaluate("import('./picture_store.js').then((store) => store.keptPicture(''))")
    studio.page.reload()
    assert canvas.evaluate(_DARK_CELLS) == ["C4", "E2"]
    expect(studio["#tracing"]).to_have_css("opacity", "0.3")
    studio.click("C4")
    assert islands(studio.source) == {"C3", "C4"}
    studio["#show-picture"].uncheck()
    expect(canvas).to_have_count(0)
    studio["#remove-picture"].click()
    expect(studio["#opacity"]).to_have_count(0)


def test_what_is_no_usable_picture_gets_a_message(open_studio):
    studio = open_studio()
    vast = png(12_000, 12_000, [bytes(1500)] * 12_000, bits=1)
    for name, data, padding, words in (
        ("words.png", b"no picture", 0, "“words.png” is damaged"),
        ("vast.png", vast, 0, "too large"),
        ("cut.png", photo()[:60], 0, "“cut.png” is damaged"),
        ("heavy.png", photo(), 50_000_000, "50 MB"),
    ):
        drop(studio, name, data, padding=padding)
        expect(studio["#notice"]).to_contain_text(words)
    with studio.page.expect_file_chooser() as chooser:
        studio["#choose-picture"].click()
    chooser.value.set_files({"name": "scan.pdf", "mimeType": "application/pdf", "buffer": b"%PDF"})
    expect(studio["#notice"]).to_contain_text("JPEG and PNG work")
    expect(studio["#tracing canvas"]).to_have_count(0)
