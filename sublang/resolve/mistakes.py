"""The checks that a statement, a name or a layer can fail."""

from sublang.diagnostics import Diagnostic, Location, Related, declare

_GUN = "define gun {\n  action strike\n  gauge 3\n  aim line\n  damage 1\n}"
_BASE = {"base.sonar": "scenario base\nmap { size 10x10 }\n"}

MISSING_HEADER = declare(
    "missing-header",
    "error",
    "A file does not start by saying what it is.",
    why="The first statement is 'scenario ID', 'ruleset ID' or 'pack ID'. The id names the "
    "compiled file.",
    bad="// The lagoon\nmap { size 10x10 }",
    good="// The lagoon\nscenario lagoon\nmap { size 10x10 }",
)
UNKNOWN_STATEMENT = declare(
    "unknown-statement",
    "error",
    "A line starts with a word that is no statement, or not in this place.",
    why="Skipping it would leave you playing another game than the one you wrote.",
    bad='titel "The Lagoon"',
    good='title "The Lagoon"',
)
UNKNOWN_PARAMETER = declare(
    "unknown-parameter",
    "error",
    "A block has no parameter of this name.",
    why="Skipping it would leave the old value in force without a word.",
    bad="system torpedo { rnage 5 }",
    good="system torpedo { range 5 }",
)
UNKNOWN_SYSTEM = declare(
    "unknown-system",
    "error",
    "No system has this name.",
    why="'system' changes a system that exists; a new one needs 'define'. The upgrades do not "
    "exist under 'rules classic'.",
    bad="system torpedoe { range 5 }",
    good="system torpedo { range 5 }",
)
UNKNOWN_MARKER = declare(
    "unknown-marker",
    "error",
    "No marker has this name.",
    why="Markers other than the built-in ones need a 'marker' block.",
    bad="map {\n  size 10x10\n  mark reef C3\n}",
    good="marker reef { entry-damage 1 }\nmap {\n  size 10x10\n  mark reef C3\n}",
)
UNKNOWN_TEAM = declare(
    "unknown-team",
    "error",
    "No team has this name.",
    why="The teams are yellow and blue unless 'teams' lists others.",
    bad="team red { hull 3 }",
    good="teams red blue\nteam red { hull 3 }",
)
UNKNOWN_MODE = declare(
    "unknown-mode",
    "error",
    "A word stands where only a mode can.",
    why="The modes are 'real-time' and 'turn-by-turn'.",
    bad="map realtime { size 15x15 }",
    good="map real-time { size 15x15 }",
)
UNKNOWN_RULESET = declare(
    "unknown-ruleset",
    "error",
    "No built-in ruleset has this name.",
    why="A bare name is a built-in ruleset. Your own is a file, named in quotes.",
    bad="rules upgrade-two",
    good="rules upgrade-one",
)
DUPLICATE_STATEMENT = declare(
    "duplicate-statement",
    "error",
    "A block says the same thing twice.",
    why="Order means nothing in a file, so neither line could win.",
    bad="hull 3\nhull 5",
    good="hull 3\nhull turn-by-turn 5",
)
DUPLICATE_DEFINITION = declare(
    "duplicate-definition",
    "error",
    "One name is given to two systems, markers or teams.",
    why="Every other line must know which one it means.",
    bad="define dart like torpedo { range 2 }\ndefine dart like mine { damage 1 }",
    good="define dart like torpedo { range 2 }\ndefine limpet like mine { damage 1 }",
)
DUPLICATE_GLYPH = declare(
    "duplicate-glyph",
    "error",
    "Two markers, or two kinds of mine, are drawn with the same character.",
    why="Nobody could tell them apart on the map. Letter case makes no difference.",
    bad='define limpet like mine { glyph "M" }',
    good='define limpet like mine { glyph "L" }',
)
RESERVED_NAME = declare(
    "reserved-name",
    "error",
    "A name already means something else in the language.",
    why="A team called 'given' could not be told from a line of an example, and an id becomes a "
    "file name, which on Windows cannot be 'con' or 'aux'.",
    bad="teams given blue",
    good="teams green blue",
)
MISSING_FILE = declare(
    "missing-file",
    "error",
    "'extends' or 'rules' names a file that is not there.",
    why="A path starts from the folder of the file that names it.",
    bad='extends "bsae.sonar"',
    good='extends "base.sonar"',
    beside=_BASE,
)
WRONG_FILE_KIND = declare(
    "wrong-file-kind",
    "error",
    "A file is a scenario where a ruleset is needed, or the like.",
    why="A scenario extends a scenario, 'rules' takes rulesets, and a pack lives in 'pack.sonar'.",
    bad='rules "base.sonar"',
    good='extends "base.sonar"',
    beside=_BASE,
)
EXTENDS_CYCLE = declare(
    "extends-cycle",
    "error",
    "A file extends itself, directly or through others.",
    why="There would be no first layer to start from.",
    bad='extends "demo.sonar"',
    good='extends "base.sonar"',
    beside=_BASE,
)
LIKE_CYCLE = declare(
    "like-cycle",
    "error",
    "Systems are defined like each other in a circle.",
    why="One of them must start from a system that exists, or from nothing.",
    bad="define dart like spear { }\ndefine spear like dart { }",
    good="define dart like spear { }\ndefine spear like torpedo { }",
)
INVALID_VALUE = declare(
    "invalid-value",
    "error",
    "A value is missing, surplus, out of range or of the wrong kind.",
    why="Each statement takes certain values; 'sublang explain' shows them. A cell is a column "
    "letter and then a row number, and text stands in quotes.",
    bad="map {\n  size 10x10\n  island 2C\n}",
    good="map {\n  size 10x10\n  island C2\n}",
)
MISSING_MAP = declare(
    "missing-map",
    "error",
    "A scenario has no map, or edits one that does not exist.",
    why="A mode can only be played if it has a map, and a map starts from a 'size' or a 'grid'.",
    bad="scenario demo",
    good="scenario demo\nmap { size 10x10 }",
)
SIZE_MISMATCH = declare(
    "size-mismatch",
    "error",
    "A map's 'size' disagrees with its grid.",
    why="One of the two is out of date. A grid needs no 'size'.",
    bad="map {\n  size 5x5\n  sector-size 2x2\n  grid {\n    . .\n    . .\n  }\n}",
    good="map {\n  sector-size 2x2\n  grid {\n    . .\n    . .\n  }\n}",
)
CELL_OFF_MAP = declare(
    "cell-off-map",
    "error",
    "A cell lies outside the map.",
    why="It is often a cell of the larger real-time map in a block that serves both modes.",
    bad="map {\n  size 10x10\n  island M3\n}",
    good="map {\n  size 15x15\n  island M3\n}",
)
UNEVEN_SECTORS = declare(
    "uneven-sectors",
    "error",
    "The sectors do not divide the map.",
    why="Drone, sonar and surfacing all speak of sectors, so each cell needs a whole one.",
    bad="map { size 12x12 }",
    good="map {\n  size 12x12\n  sector-size 4x4\n}",
)
MARKER_ON_ISLAND = declare(
    "marker-on-island",
    "error",
    "A marker is put on an island.",
    why="No boat can get there. A rectangle skips islands; a single cell is taken for a slip.",
    bad="map {\n  size 10x10\n  island C3\n  mark hole C3\n}\nsurfacing { safe hole }",
    good="map {\n  size 10x10\n  island C3\n  mark hole C4\n}\nsurfacing { safe hole }",
)
DUPLICATE_CELL = declare(
    "duplicate-cell",
    "warning",
    "A map block lists a cell twice.",
    why="The second was often meant to be another cell.",
    bad="map {\n  size 10x10\n  island C2 H3 C2\n}",
    good="map {\n  size 10x10\n  island C2 H3\n}",
)
MISSING_PARAMETER = declare(
    "missing-parameter",
    "error",
    "A system lacks a parameter that has no default.",
    why="Give at least 'action' and 'gauge'; for a weapon, also 'aim' and 'damage'. 'like' "
    "copies them from another system.",
    bad="define gun {\n  action strike\n  gauge 3\n}",
    good=_GUN,
)
INAPPLICABLE_PARAMETER = declare(
    "inapplicable-parameter",
    "error",
    "A parameter means nothing to this system's action or aim.",
    why="It would have no effect, which is surely not what was meant.",
    bad="system drone { damage 1 }",
    good="system torpedo { damage 1 }",
)
MIN_RANGE_ABOVE_RANGE = declare(
    "min-range-above-range",
    "error",
    "A system must travel further than it can.",
    why="It could never be used.",
    bad="system torpedo { min-range 5 }",
    good="system torpedo { min-range 2 }",
)
INVALID_TARGET = declare(
    "invalid-target",
    "error",
    "A hack or a counter names a system that it cannot act on.",
    why="A hack empties the gauge of a weapon or a detector. A counter stops attacks, which come "
    "from strikes and mines.",
    bad="define virus like trident { targets silence }",
    good="define virus like trident { targets sonar }",
)
MULTIPLE_SCENARIO_SYSTEMS = declare(
    "multiple-scenario-systems",
    "error",
    "A team has two systems with 'role scenario'.",
    why="There is one scenario gauge. A further system needs 'role standard', and so a gauge of "
    "its own.",
    bad="define flak like torpedo { role scenario }\ndefine ping like drone { role scenario }",
    good="define flak like torpedo { role scenario }\ndefine ping like drone { role standard }",
)
SHADOWED_DEFINITION = declare(
    "shadowed-definition",
    "warning",
    "'define' reuses the name of an inherited system.",
    why="The old system is replaced whole, texts and all. To change a few values, use 'system'.",
    bad="define sonar like drone { gauge 2 }",
    good="system sonar { gauge 1 }",
)
NOT_AN_UPGRADE = declare(
    "not-an-upgrade",
    "error",
    "'equipment' names a system that is not an upgrade.",
    why="Standard systems and the scenario's own are always aboard. A copy made with 'like' keeps "
    "the role of its model.",
    bad="define dart like torpedo { range 6 }\nequipment imposed dart",
    good="define dart like torpedo { role upgrade }\nequipment imposed dart",
)
DISABLED_EQUIPMENT = declare(
    "disabled-equipment",
    "error",
    "'equipment' offers a system that is switched off.",
    why="The two lines contradict each other.",
    bad="system kraken { enabled no }\nequipment imposed kraken",
    good="system kraken { enabled no }\nequipment any",
)
EQUIPMENT_WITH_SCENARIO_SYSTEM = declare(
    "equipment-with-scenario-system",
    "error",
    "A scenario with a system of its own also hands out upgrades.",
    why="Upgrades and the scenario's own system are charged on the same scenario gauge, so the "
    "rules allow only one or the other.",
    bad="define flak like torpedo { role scenario }\nequipment any",
    good="define flak like torpedo { role scenario }\nequipment none",
)
SWAP_WITH_IMPOSED = declare(
    "swap-with-imposed",
    "error",
    "'swap yes' stands where a crew has no choice of equipment.",
    why="There is nothing to swap to.",
    bad="equipment none\nswap yes",
    good="equipment any\nswap yes",
)
TEAM_COUNT = declare(
    "team-count",
    "error",
    "There are too few or too many teams, or no two are enemies.",
    why="A game takes 2 to 8 teams, on at least two sides.",
    bad="teams yellow",
    good="teams yellow blue green",
)
MISSING_PANEL = declare(
    "missing-panel",
    "error",
    "The Engineer's sheet has no panel for a direction.",
    why="Each move marks a symbol in the panel of its direction.",
    bad='rules "calm.sonar"\nengineer { panel west red green yellow }',
    good='rules "calm.sonar"\nengineer none',
    beside={"calm.sonar": "ruleset calm\nextends classic\nengineer none\n"},
)
INVALID_CIRCUIT = declare(
    "invalid-circuit",
    "error",
    "A circuit names a symbol that is not on the sheet, or that is already in a circuit.",
    why="Symbols are named by their panel and place: W1 is the first of the west panel.",
    bad="engineer { circuit W1 W2 W7 }",
    good="engineer { circuit W1 W2 W4 }",
)


def said_twice(
    second: Location, first: Location, what: str, help: str = "keep one of the two"
) -> Diagnostic:
    related = [Related("first said here", first)]
    return DUPLICATE_STATEMENT.at(second, f"this file says {what} twice", help, related=related)
