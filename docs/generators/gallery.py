"""The gallery of the shipped scenarios, and the README's pictures."""

from html import escape
from pathlib import Path

import sublang
from sublang.compiler.document.pack import INDEX_NAME
from sublang.tools.render import kit_data, map_png, map_svg
from sublang.tools.render.typeset import typeset

SCENARIOS = Path(__file__).parents[2] / "scenarios"
ON_SHOW = "pack-ice.json"


def entry(document):
    """Its lines of the page, and its pictures."""
    name, title = document["id"], escape(document["title"]["en"])
    pictures = {f"images/gallery/{name}-{mode['id']}.svg": mode["id"] for mode in document["modes"]}
    shown = (
        f'<img src="{path}" width="360" align="top" alt="{title}, {mode}">'
        for path, mode in pictures.items()
    )
    briefing = escape((document["briefing"] or {}).get("en", ""), quote=False)
    source = f"[{name}.sonar](../scenarios/{name}.sonar)"
    text = "\n\n".join(filter(None, [f"## {title}", briefing, source, "\n".join(shown)]))
    return text, {f"docs/{path}": map_svg(document, mode, "en") for path, mode in pictures.items()}


def generate():
    documents = sublang.compile_pack(SCENARIOS)
    del documents[INDEX_NAME]
    entries = [entry(document) for document in documents.values()]
    sheets = kit_data([documents[ON_SHOW]], "real-time", "en", sheets=["mate"], teams=["yellow"])
    return {
        "docs/gallery.md#scenarios": "\n\n".join(text for text, _ in entries),
        **{path: svg for _, pictures in entries for path, svg in pictures.items()},
        "docs/images/map.png": map_png(documents[ON_SHOW], "real-time", "en", zoom=0.9),
        "docs/images/sheet.png": typeset("kit.typ", sheets, format="png", ppi=76),
    }
