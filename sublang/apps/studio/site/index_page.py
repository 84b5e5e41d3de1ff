"""The site's index.html, made from that of the local studio."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path

from sublang.apps.studio.browsers import studio_page
from sublang.apps.studio.guard import PAGE_POLICY
from sublang.base.text.catalogues import translations
from sublang.base.text.messages import say

_LOCAL_SCRIPT = '<script type="module" src="local.js"></script>'
_HEAD = """<link rel="stylesheet" href="site/site.css">
    <script type="importmap">{imports}</script>
    <script type="module" src="site/fresh.js"></script>
    <script type="module" src="site/main.js"></script>"""
_BODY = """<body>
    <div id="loading" role="status">
      <b>sublang studio</b><progress aria-label="sublang studio"></progress>
      <div id="stuck">{stuck}</div>
      <div id="starting"></div>
    </div>
    <dialog id="files" aria-labelledby="files-heading"></dialog>"""
_STUCK = say(
    "If nothing happens, load this page again. It needs a recent browser with JavaScript, "
    "and does not run from a file on a disk."
)


def index(folder: Path, version: str) -> str:
    """The page, with `version` in each script's and style's address, so no cache mixes builds."""
    scripts = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.js"))
    imports = json.dumps({"imports": {f"./{name}": f"./{name}?{version}" for name in scripts}})
    digest = b64encode(sha256(imports.encode()).digest()).decode()
    # A static host sends no headers of ours, so the policy stands in the page.
    policy = PAGE_POLICY.replace("script-src 'self'", f"script-src 'self' 'sha256-{digest}'")
    # No script has run that could choose a language.
    stuck = (f'<p lang="{tag}">{escape(text)}</p>' for tag, text in translations(_STUCK).items())
    page = studio_page()
    for old, new in (
        ("<title>", f'<meta http-equiv="content-security-policy" content="{policy}">\n    <title>'),
        (_LOCAL_SCRIPT, _HEAD.format(imports=imports)),
        ("<body>", _BODY.format(stuck="".join(stuck))),
    ):
        assert old in page
        page = page.replace(old, new)
    return re.sub(r'((?:href|src)="[^"]+\.(?:css|js))"', rf'\1?{version}"', page)
