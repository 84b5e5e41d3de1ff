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
    "volcano": scenario(
        *marked("ash", "C3..D4"),
        event("when every 10 turns", "when every 2 minutes", "if on ash", "damage 1"),
    ),
    "ports": scenario(*marked("port", "A1 J10"), event("when surface", "if on port", "repair 1")),
    "salvage": scenario(
        *marked("crate", "B2 E5 H8 B8 H2"),
        "track crates { max 5 }",
        SALVAGE,
        victory("sink all", "have crates 3", "after 30 turns most crates"),
    ),
    "flag": scenario(
        "marker flag\nmarker base\ntrack held { max 1 }\ntrack won { max 1 }",
        sea("mark flag E5", "mark base A1"),
        event("when enter flag", "remove flag", "gain held 1", name="take"),
        event("when hit", "if have held 1", "lose held all", "place flag", name="drop"),
        event("when enter base", "if have held 1", "gain won 1", name="score"),
        victory("sink all", "have won 1"),
    ),
    "gates": scenario(
        "marker gate\nmarker dock\nmarker port\nstart dock",
        sea("island E1..E10", "mark gate B2 H8", "mark dock A1", "mark port J10"),
        GATES,
        victory("reach port"),
    ),
    "fog": scenario(*marked("fog", "C3..F6", "hides-from drone sonar")),
    "jammer": scenario(block("system torpedo", *NO_DAMAGE), event("when hit torpedo", "break red")),
    "flare": scenario(
        block("define flare like torpedo", *NO_DAMAGE, "radius 2"),
        event("when hit flare", "reveal row"),
    ),
    "air": scenario(
        block("track air", "start 9"),
        event("when move", "lose air 1", "unless have air 1", "damage 1", name="breathe"),
        event("when surface", "gain air all", name="refill"),
    ),
    "second mission": scenario(event("when start", "if team yellow", "damage 2")),
    "hill": scenario(
        *marked("hill", "E5..F6"),
        "track points",
        event("when every 1 turn", "when every 1 minute", "if on hill", "gain points 1"),
        victory("have points 8"),
    ),
    "family": scenario("rules family"),
}
