"""Fingers and a pen on a studio's page, and where things are on its screen."""

from support import by_id, compiled


def islands(text, mode="real-time"):
    return {each["cell"] for each in by_id(compiled(text)["modes"])[mode]["map"]["islands"]}


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Hands:
    def __init__(self, studio):
        self.screen = studio.context.new_cdp_session(studio.page)

    def touch(self, kind, *points):
        """`points` are all the fingers that are down afterwards."""
        fingers = [{"id": rank, "x": x, "y": y} for rank, (x, y) in enumerate(points)]
        self.screen.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers}
        )

    def click(self, point, timestamp):
        """At a stated time, however slow the machine is."""
        for kind in ("Pressed", "Released"):
            self._point(kind, point, timestamp=timestamp)

    def pen(self, kind, point):
        self._point(kind, point, pointerType="pen")

    def _point(self, kind, point, **more):
        event = {"type": f"mouse{kind}", "x": point[0], "y": point[1], **more}
        buttons = {"button": "left", "buttons": int(kind != "Released"), "clickCount": 1}
        self.screen.send("Input.dispatchMouseEvent", event | buttons)
