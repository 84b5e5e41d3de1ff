"""Debian's WebKit and Firefox, each behind the library that drives it with no further download.

Each gives the browser, and a function for the texts that the page has saved.
"""

import os
import socket
import subprocess
from contextlib import contextmanager

from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service
from support import require_program

# WebKitGTK's browser would ask where to save, in a window that no driver reaches.
_CATCH_SAVES = """
  window.saved = [];
  const blobs = new Map();
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => [...blobs.set(createObjectURL(blob), blob).keys()].at(-1);
  HTMLAnchorElement.prototype.click = async function () {
    saved.push(await blobs.get(this.href).text());
  };
"""


@contextmanager
def webkit(home, address):
    driver, screen = require_program("WebKitWebDriver"), require_program("Xvfb")
    with subprocess.Popen([screen, "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            own = {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "HOME": str(home)}
            service = Service(driver, env=os.environ | own)
            with webdriver.WebKitGTK(service=service) as browser:
                browser.set_window_size(1280, 900)
                browser.get(address)
                browser.execute_script(_CATCH_SAVES)
                yield browser, lambda: browser.execute_script("return saved")
        finally:
            xvfb.terminate()


@contextmanager
def firefox(home, address):
    program = os.path.realpath(require_program("firefox-esr"))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(home)}
    browser = Marionette(
        bin=program, port=port, headless=True, prefs=downloads, gecko_log=str(home / "log")
    )
    try:
        browser.start_session()
        browser.set_window_rect(width=1280, height=900)
        browser.navigate(address)
        yield browser, lambda: [each.read_text("utf-8") for each in home.glob("*.sonar")]
    finally:
        browser.cleanup()
