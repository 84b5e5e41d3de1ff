"""For tests and the benchmark: the static studio, on a server that only hands out files."""

import base64
import json
import threading
import zlib
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from zipfile import ZipFile

from apps.studio.studio_page import PROFILE, StudioPage

from sublang.apps.studio.site.building import build

ROOT = Path(__file__).parents[3]
SUB_PATH = "some/sub path"
_WATCH = """
  window.saves = 0;
  window.held = {};
  const { click } = HTMLAnchorElement.prototype;
  HTMLAnchorElement.prototype.click = function () {
    saves += /[.](sonar|zip)$/.test(this.download);
    click.call(this);
  };
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (request) {
    const post = () => postMessage.call(this, request);
    if (held[request.name]) held[request.name].push(post);
    else post();
  };
"""
_LEND = """() => {
  const idle = [];
  window.lend = (address, request, reply) => {
    const worker = idle.pop() ?? new Worker(address, { type: "module" });
    let isBusy = true;
    worker.onmessage = ({ data }) => {
      if (data.news) return reply(data);
      isBusy = false;
      if (!data.failure) idle.push(worker);
      reply(data);
    };
    worker.postMessage(request);
    return () => isBusy && worker.terminate();
  };
}"""
_BORROW = """
  window.Worker = class {
    constructor(address) { this.address = String(address); }
    postMessage(request) {
      this.texts = request.texts ?? this.texts;
      const reply = (data) => this.onmessage({ data });
      this.terminate = opener.lend(this.address, { ...request, texts: this.texts }, reply);
    }
    terminate() {}
  };
"""
_LET_GO = "name => { held[name].forEach((post) => post()); delete held[name]; }"
_DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files)
    dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
  const options = { dataTransfer, bubbles: true, cancelable: true };
  document.body.dispatchEvent(new DragEvent("drop", options));
}"""


def built_site(root):
    build(ROOT / "scenarios", root / SUB_PATH)
    return root


class _Files(SimpleHTTPRequestHandler):
    def send_head(self):
        if any(part in self.path for part in self.server.missing):
            return self.send_error(404)
        return super().send_head()

    def copyfile(self, source, output):
        data = source.read()
        self.server.sent.append((self.path, len(data)))
        output.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def hosting(root):
    """`sent` lists each file's path and size. A path that has any of `missing` is not found."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=root)) as server:
        server.address = f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/"
        server.sent, server.missing = [], []
        server.handle_error = lambda *_: None  # A page may be closed in the middle of a file.
        thread = threading.Thread(target=server.serve_forever)
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()


class SitePage(StudioPage):
    """What it saves lands in `folder`, also unpacked, as soon as the page has settled."""

    def __init__(self, browser, address, folder, **options):
        self.folder, self._saves = folder, []
        super().__init__(browser, address, **options)

    def blank_page(self, browser, options):
        return self._watched(super().blank_page(browser, options), _WATCH)

    def _watched(self, page, script):
        page.set_default_timeout(120_000)
        page.add_init_script(script)
        page.on("download", lambda each: self._saves.append(each))
        return page

    def settle(self):
        super().settle()
        expected = self.page.evaluate("() => { const n = saves; saves = 0; return n; }")
        while expected:
            if not self._saves:
                self.page.wait_for_timeout(10)
            elif (name := self._saves[0].suggested_filename).endswith((".sonar", ".zip")):
                self._saves.pop(0).save_as(self.folder / name)
                if name.endswith(".zip"):
                    with ZipFile(self.folder / name) as archive:
                        for member in archive.namelist():
                            (self.folder / Path(member).name).write_bytes(archive.read(member))
                expected -= 1
            else:
                self._saves.pop(0)

    def hold(self, name):
        self.page.evaluate("name => held[name] = []", name)
        has_any = partial(self.page.evaluate, "name => held[name].length > 0", name)
        return has_any, partial(self.page.evaluate, _LET_GO, name)

    def open(self, *paths):
        self["#show-files"].click()
        self.pick("#open-folder" if paths[0].is_dir() else "#open", *paths)

    def pick(self, button, *paths):
        with self.page.expect_file_chooser() as chooser:
            self[button].click()
        chooser.value.set_files(paths)

    def drop_from_disk(self, *paths):
        """As the system does it, which alone can bring a folder."""
        session = self.context.new_cdp_session(self.page)
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", {"type": step, "x": 99, "y": 9, "data": data})

    def drop(self, files):
        self.page.evaluate(_DROP, [[name, list(data)] for name, data in files.items()])

    def share(self):
        self["#share"].click()
        link = self["#link"].input_value()
        self["#close"].click()
        return link


def lending_page(browser, address):
    """Keeps the site's real workers running, for one BorrowingPage after another."""
    page = browser.new_context(**PROFILE).new_page()
    page.goto(f"{address}python/archives.json")
    page.evaluate(_LEND)
    return page


class BorrowingPage(SitePage):
    """A new page, with an empty storage, that need not start Python. Its browser is a lender."""

    def blank_page(self, browser, options):
        with browser.expect_popup() as popup:
            browser.evaluate("() => { localStorage.clear(); open(); }")
        return self._watched(popup.value, _BORROW + _WATCH)

    def close(self):
        self.page.close()


def fragment(files):
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(files).encode()))
    return f"#scenario={packed.decode().rstrip('=')}"


def go_to(studio, fragment):
    studio.page.evaluate("fragment => location.hash = fragment", fragment)


def shelf(studio):
    """The names of the files in alphabetical order, with a star for unsaved work."""
    studio["#show-files"].click()
    names = studio["#shelf li"].evaluate_all(
        "all => all.map((li) => li.dataset.name + (li.querySelector('.unsaved') ? '*' : ''))"
    )
    studio["#close"].click()
    return sorted(names)


def switch_to(studio, name, nth=0):
    studio["#show-files"].click()
    studio[f'#shelf [data-name="{name}"] .file'].nth(nth).click()
    studio.settle()
