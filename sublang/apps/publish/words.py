"""The pages' own words. Their headings of rules are those of the kit."""

from sublang.base.text.messages import say, say_in
from sublang.tools.playtest.sections import NOT_PEOPLE

PAGE_WORDS = {
    "languages": say("Languages"),
    "play": say_in("a button that starts a game", "Play"),
    "open": say("Open in the studio"),
    "kit": say("Print the kit (PDF)"),
    "own_kit": say("Print your crew’s kit (PDF)"),
    "chart": say("Map"),
    "sheets": say("Sheets for a virtual tabletop (PNG)"),
    "sealed": say("Sealed orders"),
    "sealed_help": say(
        "These crews have secrets, and their own sheets. Open only your own crew’s link."
    ),
    "files": say("Files"),
    "source": say("Source"),
    "json": say("JSON for frontends"),
    "files_tell": say("The source and the JSON hold every crew’s secrets."),
    "studio_tells": say("The studio shows every crew’s secrets."),
    "playtest": say("Playtest"),
    "report": say("The whole report"),
    "report_tells": say("The report may give away every crew’s secrets."),
    "not_people": NOT_PEOPLE,
    "unofficial": say("Unofficial scenarios for Captain Sonar, published with sublang."),
    "licences": say("Licences"),
}
