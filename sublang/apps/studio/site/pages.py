"""The site's pages, made from those of the local server."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path

from sublang.apps.studio.browsers import PLAY_PAGE, STUDIO_PAGE, page_with_notice
from sublang.apps.studio.guard import PAGE_POLICY
from sublang.base.text.catalogues import translations
from sublang.base.text.messages import say

_LOCAL_SCRIPT = '<script type="module" src="{entry}"></script>'
_SCRIPTS = """<script type="importmap">{imports}</script>
    <script type="module" src="site/fresh.js"></script>
    <script type="module" src="{entry}"></script>"""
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


def studio_page(folder: Path, version: str) -> str:
    changes = {
        "</head>": '  <link rel="stylesheet" href="site/site.css">\n  </head>',
        "<body>": _BODY.format(stuck=_stuck()),
    }
    return _page(STUDIO_PAGE, ("local.js", "site/main.js"), changes, folder, version)


def play_page(folder: Path, version: str, studio_name: str) -> str:
    changes = {'<div id="stuck">': f'<div id="stuck">{_stuck()}'}
    if studio_name != STUDIO_PAGE:
        changes['id="way-out"'] = f'id="way-out" data-studio="{studio_name}"'
    return _page(PLAY_PAGE, ("play_host/local.js", "play_host/site.js"), changes, folder, version)


def with_version(text: str, version: str) -> str:
    """A page or style with `version` in each script's and style's address, so caches mix none."""
    return re.sub(
        r'((?:href=|src=|@import (?:url\()?)"[^"]+\.(?:css|js))"', rf'\1?{version}"', text
    )


def _stuck() -> str:
    """The notice in every language, since no script has run that could choose one."""
    return "".join(f'<p lang="{tag}">{escape(t)}</p>' for tag, t in translations(_STUCK).items())


def _page(
    name: str, entries: tuple[str, str], changes: dict[str, str], folder: Path, version: str
) -> str:
    """The local page with these changes, and with the second of `entries` for the first."""
    scripts = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.js"))
    imports = json.dumps({"imports": {f"./{each}": f"./{each}?{version}" for each in scripts}})
    digest = b64encode(sha256(imports.encode()).digest()).decode()
    # A static host sends no headers of ours, so the policy stands in the page.
    policy = PAGE_POLICY.replace("script-src 'self'", f"script-src 'self' 'sha256-{digest}'")
    page, (local, entry) = page_with_notice(name), entries
    for old, new in (
        ("<title>", f'<meta http-equiv="content-security-policy" content="{policy}">\n    <title>'),
        (_LOCAL_SCRIPT.format(entry=local), _SCRIPTS.format(imports=imports, entry=entry)),
        *changes.items(),
    ):
        assert old in page
        page = page.replace(old, new)
    return with_version(page, version)
