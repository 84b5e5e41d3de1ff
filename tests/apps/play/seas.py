"""Scenarios that are over in a few clicks."""

DUEL = """\
scenario puddle
rules classic
title "Puddle"
briefing "Two boats, one puddle."
hull 3
map {
  size 6x6
  sector-size 3x3
  island C3
}
system torpedo { gauge 1 }
victory {
  sink all
  after 6 turns least-damage
  after 1 minutes least-damage
}
"""

# Every kind of action, with no gauge to wait for and no Engineer to block it.
ARSENAL = """\
scenario arsenal
engineer none
hull 9
teams yellow blue green
allies blue green
map {
  size 8x8
  sector-size 4x4
  island D2
}
movement { turn move-or-use }
equipment choice minos trident ulysses
define lance like torpedo {
  blast cross
  gauge 0
  uses 9
}
define horn {
  role standard
  action event
  gauge 0
}
event blare {
  title "Blare"
  when use horn
  reveal row
}
"""
ARSENAL += "".join(
    f"system {name} {{\n  gauge 0\n  uses 9\n}}\n"
    for name in ["mine", "torpedo", "drone", "sonar", "silence", "trident", "ulysses"]
)

SALVAGE = """\
scenario salvage
rules classic
map {
  size 6x6
  sector-size 3x3
  mark crate B1 C1
  mark drift D1
}
system mine { gauge 9 }
system sonar { gauge 9 }
system drone { gauge 9 }
system torpedo { gauge 9 }
marker crate { title "Crate" }
marker drift {
  title "Drift"
  push south
}
track crates {
  title "Crates"
  max 2
}
event haul {
  title "Haul"
  when enter crate
  remove crate
  gain crates 1
}
victory {
  have crates 2
  after 6 turns most crates
  after 1 minutes most crates
}
"""

SHIELDS = """\
scenario shields
engineer none
map {
  size 8x8
  sector-size 4x4
}
equipment imposed minos
system minos { gauge 1 }
system torpedo { gauge 1 }
"""

OCEAN = """\
scenario ocean
rules classic
teams a b c d e f g h
map {
  size 64x64
  sector-size 8x8
}
"""

TIDE = """\
scenario tide
rules classic
engineer none
map {
  size 6x6
  sector-size 3x3
  mark channel C1
  mark reef B1
  mark whale F6
}
marker channel
marker reef
marker whale { title "Whale" }
marker sand {
  title "Sand"
  blocks yes
}
track storms {
  title "Storms"
  shared all
}
deck sky {
  title "Sky"
  when every 2 turns
  when every 1 minutes
}
event sun {
  title "Sun"
  when drawn sky
  reveal row
}
event rain {
  title "Rain"
  happens-to sea
  when drawn sky
  gain storms 1
}
event ebb {
  title "Ebb"
  note "The gulls land."
  happens-to sea
  when after 1 turns
  if roll 2
  place sand on channel
  move whale north
  move whale north
}
event flood {
  title "Flood"
  happens-to sea
  when every 2 turns
  if after 3 turns
  remove sand all
}
event scrape {
  title "Scrape"
  when enter reef
  if roll 2
  damage 1
}
"""

SEALED = """\
scenario sealed
rules classic
map {
  size 6x6
  sector-size 3x3
  mark port F1
}
marker port { title "Port" }
team yellow {
  victory {
    secret yes
    reach port
  }
}
team blue {
  victory {
    secret yes
    after 17 turns win
    after 17 minutes win
  }
}
"""

MISSION = """\
scenario errand
rules classic
engineer none
map {
  size 6x6
  sector-size 3x3
  mark crate B1 B6
}
marker crate
track crates {
  title "Crates"
  shared side
}
event haul {
  when enter crate
  remove crate
  gain crates 1
}
victory {
  have crates 2
  after 9 turns lose
  after 3 minutes lose
}
"""
