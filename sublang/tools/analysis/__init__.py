"""How a map plays: stealth and reach.

- A team's routes start in its zone, and the listener knows the zone.
- Weapons are measured from every cell of water with the referee's geometry. Only with very long
  ranges or dozens of weapons on a large map is a sample used, and the figure marked "about".
- A drone asks for the sector that leaves fewest cells on average. A sonar is answered with a random
  pair of kinds and a random lie. A dash takes any legal direction and length. Their effect after
  ten headings is exact for each of some sampled routes, and scaled to the stealth.
- Left out are markers, breakdowns, a boat's own mines, chains of mines, and what shots and
  surfacings give away.
"""
