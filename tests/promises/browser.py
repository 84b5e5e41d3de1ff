"""Records what a release's static studio keeps in Chromium, and the links that it hands out."""

import json
import shutil
import tempfile
from base64 import b64encode
from pathlib import Path
from urllib.parse import urlsplit

from apps.studio.site_page import SitePage, built_site, hosting, switch_to
from apps.studio.studio_page import DRAWN, chromium
from playwright.sync_api import expect

_READ_STORAGE = """async () => {
  const done = (request) => new Promise((resolve) => {
    request.onsuccess = () => resolve(request.result);
  });
  const plain = async (value) => value instanceof Blob
    ? { blobType: value.type, base64: new Uint8Array(await value.arrayBuffer()).toBase64() }
    : value;
  const databases = [];
  for (const { name, version } of await indexedDB.databases()) {
    const [database, stores] = [await done(indexedDB.open(name)), {}];
    for (const each of database.objectStoreNames) {
      const store = database.transaction(each).objectStore(each);
      const [keys, records] = await Promise.all([store.getAllKeys(), store.getAll()].map(done));
      for (const record of records)
        for (const field in record) record[field] = await plain(record[field]);
      stores[each] = keys.map((key, index) => [key, records[index]]);
    }
    databases.push({ name, version, stores });
  }
  return { localStorage: { ...localStorage }, databases };
}"""
_WRITE_STORAGE = """async (stored) => {
  const done = (request) => new Promise((resolve) => {
    request.onsuccess = () => resolve(request.result);
  });
  const revived = (value) => value?.blobType
    ? new Blob([Uint8Array.from(atob(value.base64), (c) => c.charCodeAt())], {type: value.blobType})
    : value;
  localStorage.clear();
  sessionStorage.clear();
  Object.assign(localStorage, stored.localStorage);
  for (const { name, version, stores } of stored.databases) {
    await done(indexedDB.deleteDatabase(name));
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const each in stores) {
        const store = request.result.createObjectStore(each);
        for (const [key, record] of stores[each]) {
          for (const field in record) record[field] = revived(record[field]);
          store.put(record, key);
        }
      }
    };
    (await done(request)).close();
  }
}"""
_PHOTO = """async () => {
  const paper = new OffscreenCanvas(100, 100).getContext("2d");
  paper.fillStyle = "white";
  paper.fillRect(0, 0, 100, 100);
  paper.fillStyle = "black";
  paper.fillRect(20, 0, 20, 40);
  return [...new Uint8Array(await (await paper.canvas.convertToBlob()).arrayBuffer())];
}"""
_PICTURE = """(canvas) => ({
  opacity: canvas.parentElement.style.opacity,
  dark_cells: [..."ABCDE"].flatMap((letter, x) => [1, 2, 3, 4, 5].filter((row) => {
    const at = [(x + 0.5) / 5 * canvas.width, (row - 0.5) / 5 * canvas.height];
    return canvas.getContext("2d").getImageData(...at, 1, 1).data[0] < 128;
  }).map((row) => letter + row)),
})"""
_TRACED = "traced.sonar"


def restore(studio, address, stored):
    """Gives the page a recorded storage, and opens the studio on it."""
    studio.page.goto(f"{address}python/archives.json")  # Of the same origin, and runs no script.
    studio.page.evaluate(_WRITE_STORAGE, stored)
    studio.page.goto(address)
    studio.settle()


def shown_files(studio):
    """Each file on the shelf as its designer finds it, with the bytes that saving it gives."""
    studio["#show-files"].click()
    names = studio["#shelf [data-name]"].evaluate_all("all => all.map((li) => li.dataset.name)")
    studio["#close"].click()
    files = []
    for index, name in enumerate(names):
        switch_to(studio, name, names[:index].count(name))
        file = {"name": name, "text": studio.source}
        file["is_unsaved"] = studio["#saved.unsaved"].count() > 0
        if name == _TRACED:
            file["picture"] = studio["#tracing canvas"].evaluate(_PICTURE)
        studio.save()
        file["bytes"] = b64encode((studio.folder / Path(name).name).read_bytes()).decode()
        files.append(file)
    return files


def _trace_a_picture(studio):
    photo = bytes(studio.page.evaluate(_PHOTO))
    with studio.page.expect_file_chooser() as chooser:
        studio["#choose-picture"].click()
    chooser.value.set_files({"name": "paper.png", "mimeType": "image/png", "buffer": photo})
    studio["#turn-picture"].click()
    studio["#lined-up"].click()
    studio["#opacity"].fill("0.3")


def _work(studio, folder):
    """Leaves every sort of file on the shelf, and gives the links that were shared on the way."""

    def arrive_at(name):
        expect(studio["#bar"]).to_contain_text(name, timeout=120_000)
        studio.settle()

    studio.click("A8")
    links = [studio.share()]

    accented = DRAWN.replace("Lagoon", "Île « Œuf »").replace("\n", "\r\n")
    for encoding in ("utf-16", "cp1252"):
        studio.drop({f"{encoding}.sonar": accented.encode(encoding)})
        arrive_at(f"{encoding}.sonar")
        studio.click("E5")
        studio.settle()
    studio.drop({"utf-16.sonar": DRAWN.replace("Lagoon", "海図 🌊").encode("utf-8-sig")})
    expect(studio["#bar h1"]).to_have_text("海図 🌊")
    links.append(studio.share())

    (folder / "récifs" / "hard").mkdir(parents=True)
    (folder / "récifs" / "base.sonar").write_bytes(DRAWN.encode())
    child = b'scenario child\nextends "../base.sonar"\nhull 2\n'
    (folder / "récifs" / "hard" / "child.sonar").write_bytes(child)
    studio.open(folder / "récifs")
    arrive_at("child.sonar")
    links.append(studio.share())

    studio["#show-files"].click()
    studio['#gallery [data-name="thaw.sonar"]'].click()
    arrive_at("thaw.sonar")
    links.append(studio.share())

    studio.drop({_TRACED: DRAWN.encode()})
    arrive_at(_TRACED)
    _trace_a_picture(studio)
    studio["#language"].select_option("fr")
    studio.settle()
    return links


def record_studio():
    """Writes studio.json: the storage and the links, each with what the release shows for it."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        hosting(built_site(Path(scratch, "site"))) as host,
        chromium(shutil.which("chromium")) as browser,
    ):
        studio = SitePage(browser, host.address, Path(scratch))
        links = _work(studio, Path(scratch))
        stored = studio.page.evaluate(_READ_STORAGE)
        studio.page.reload()
        studio.settle()
        recorded = {"stored": stored, "language": studio["#language"].input_value()}
        recorded |= {"files": shown_files(studio), "links": []}
        for link in links:
            friend = SitePage(browser, link, Path(scratch))
            opened = {"fragment": f"#{urlsplit(link).fragment}", "text": friend.source}
            recorded["links"].append(opened | {"files": shown_files(friend)})
            friend.close()
        assert studio.problems == []
    Path("studio.json").write_bytes(json.dumps(recorded, indent=1).encode())
