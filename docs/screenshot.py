"""Takes docs/images/studio.png. It needs Chromium on the PATH: python docs/screenshot.py"""

import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

if __name__ == "__main__":
    from apps.studio.studio_page import StudioPage, chromium, serving

    with (
        serving(ROOT / "scenarios" / "pack-ice.sonar") as server,
        chromium(shutil.which("chromium")) as browser,
    ):
        studio = StudioPage(browser, server.address, device_scale_factor=1.5)
        studio.click("A6", "A8")  # Shuts in a cell, so that there is a finding to see.
        studio.settle()
        studio["#stealth:not(.stale)"].wait_for()
        studio.page.screenshot(path=ROOT / "docs" / "images" / "studio.png", animations="disabled")
