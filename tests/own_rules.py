"""Small scenarios with events and tracks, which the checks, the words and the sheets share."""

from support import scenario


def block(opening, *lines):
    return "\n".join([f"{opening} {{", *lines, "}"])


def event(*lines, name="rule"):
    return block(f"event {name}", *lines)


def sea(*lines, mode=""):
    return block(f"map {mode}", "size 10x10", *lines)


def victory(*lines):
    return block("victory", *lines)


def marked(name, cells, *lines):
    return block(f"marker {name}", *lines), sea(f"mark {name} {cells}")


NO_DAMAGE = ("damage 0", "splash 0")
GATES = event("when enter gate", "jump gate")
SALVAGE = event("when surface", "if on crate", "remove crate", "gain crates 1", name="salvage")
IDEAS = {
    "salvage": scenario(
        *marked("crate", "B2 E5 H8 B8 H2"),
        "track crates { max 5 }",
        SALVAGE,
        victory("sink all", "have crates 3", "after 30 turns most crates"),
    ),
    "fog": scenario(*marked("fog", "C3..F6", "hides-from drone sonar")),
    "family": scenario("rules family"),
}
