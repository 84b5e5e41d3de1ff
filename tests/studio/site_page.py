"""For tests and the benchmark: the static studio, on a server that only hands out files."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from studio.studio_page import StudioPage

from sublang.studio.site.building import build

ROOT = Path(__file__).parents[2]
DOWNLOADS = ROOT / "build" / "site-downloads"
SUB_PATH = "some/sub path"
_WATCH = """
  window.saves = 0;
  window.held = {};
  const { click } = HTMLAnchorElement.prototype;
  HTMLAnchorElement.prototype.click = function () {
    saves += this.download.endsWith(".sonar");
    click.call(this);
  };
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (request) {
    const post = () => postMessage.call(this, request);
    if (held[request.name]) held[request.name].push(post);
    else post();
  };
"""
_LET_GO = "name => { held[name].forEach((post) => post()); delete held[name]; }"
_DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files)
    dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def built_site(root):
    build(ROOT / "scenarios", root / SUB_PATH, DOWNLOADS)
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
    """What it saves lands in `folder`, as soon as the page has settled."""

    def __init__(self, browser, address, folder, **options):
        self.folder, self._saves = folder, []
        super().__init__(browser, address, **options)

    def prepare(self):
        self.context.set_default_timeout(120_000)
        self.context.add_init_script(_WATCH)
        self.page.on("download", lambda each: self._saves.append(each))

    def settle(self):
        super().settle()
        expected = self.page.evaluate("() => { const n = saves; saves = 0; return n; }")
        while expected:
            if not self._saves:
                self.page.wait_for_timeout(10)
            elif (name := (download := self._saves.pop(0)).suggested_filename).endswith(".sonar"):
                download.save_as(self.folder / name)
                expected -= 1

    def hold(self, name):
        self.page.evaluate("name => held[name] = []", name)
        has_any = partial(self.page.evaluate, "name => held[name].length > 0", name)
        return has_any, partial(self.page.evaluate, _LET_GO, name)

    def open(self, *paths):
        self["#show-files"].click()
        with self.page.expect_file_chooser() as chooser:
            self["#open"].click()
        chooser.value.set_files(paths)

    def drop(self, files):
        self.page.evaluate(_DROP, [[name, list(data)] for name, data in files.items()])

    def share(self):
        self["#share"].click()
        link = self["#link"].input_value()
        self["#close"].click()
        return link
