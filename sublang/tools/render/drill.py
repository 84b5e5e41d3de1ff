"""The hull for the surfacing drill: four sections, each with a band to draw in."""

from sublang.compiler.describe import svg
from sublang.compiler.describe.svg import INK, WHITE, Picture, label, path

_SECTIONS = (
    ("M12 38H40L62 66Q112 46 164 44V132Q112 130 62 110L40 138H12L26 88Z", 114),
    ("M190 44H344V132H190Z", 267),
    ("M370 44H404L414 12H474L482 44H524V132H370Z", 447),
    ("M550 44H616Q706 44 706 88T616 132H550Z", 618),
)
_BAND = 11  # About 2.8 mm on A4.


def hull() -> Picture:
    body = ""
    for number, (outline, middle) in enumerate(_SECTIONS, 1):
        body += path(outline, INK, _BAND + 3, svg.SHELF) + path(outline, WHITE, _BAND)
        body += label(str(number), middle - 24, 88, 20, fill=svg.DEEP, font_weight="bold")
        body += svg.rectangle(middle - 12, 72, 46, 32, rx=4, fill=WHITE, stroke=svg.FADED)
    return Picture(718, 148, body)
