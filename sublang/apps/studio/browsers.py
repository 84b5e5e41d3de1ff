"""The oldest browsers that the studio works in, and its pages with a notice for older ones."""

from html import escape
from importlib.resources import files

from sublang.base.text.catalogues import translations
from sublang.base.text.messages import say

STUDIO_PAGE, PLAY_PAGE = "index.html", "play.html"

# The first with popovers, which are the newest thing that the page or Pyodide cannot do without.
OLDEST = {"chrome": 114, "firefox": 125, "safari": 17}

_TOO_OLD = say(
    "This browser is too old for the studio. It needs Chrome or Edge {chrome}, Firefox {firefox} "
    "or Safari {safari}, or a later one. On an iPad or iPhone, any browser needs iPadOS or iOS "
    "{safari}."
).fill(**OLDEST)
_SLOT = '<div id="old-browser" role="alert" hidden>'


def page_with_notice(name: str) -> str:
    """A page, with the notice in every language, since an old browser runs no module."""
    page = (files(__package__) / "static" / name).read_text("utf-8")
    buttons = translations(say("Try it anyway"))
    notices = "".join(
        f'<div lang="{tag}" hidden><p>{escape(text)}</p>'
        f"<button>{escape(buttons.get(tag, buttons['en']))}</button></div>"
        for tag, text in translations(_TOO_OLD).items()
    )
    assert _SLOT in page
    return page.replace(_SLOT, _SLOT + notices)
