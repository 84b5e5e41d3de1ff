"""Computer crews, which play from their view alone. docs/methods.md has the outline.

Start at `crew`. Values are in points of damage. They use no `sum` of floats, no power and no
logarithm, whose last digits depend on the Python or the machine.

A veteran:
- weighs each move with its symbol and the shot that it allows, and dashes once it is found;
- values a shot by the damage and the events to be expected, less the harm to allies, to itself and
  to its secrecy, and asks when a weapon is loaded and the enemy is vague;
- makes for its goal, waits before an enemy's, and keeps away if the clock will win for it;
- values a track if it wins, pays for a system or is asked for by an event. It makes for the place
  that brings most for the turns that it takes, and leaves one before timed harm;
- draws its upgrade by lot, a weapon a little more often.

An ace also:
- takes the upgrade that brings most for each mark on its gauge;
- spends hull that it can spare to gain on a track, and so stays in a scoring zone;
- takes pickups in the order that does best against the enemy's tour, lies in wait near one that an
  enemy will reach first, and chases the carrier;
- saves its shot for an enemy that is about to score, where hits take points;
- blocks a hit's jump with its own mine (`anchors`), and plans a hunted course whole (`passage`).

In a mission, and where the sea changes or is shelled, `pilot` takes the place of `errands` and
`passage`. `almanac` forecasts the sea, `quests` lists what is worth a trip, `voyage` finds the way
to the best, and `targets` values a blast on a marker.

Gaps, besides those of docs/crews.md:
- Below the ace, an enemy's possible cells are equally likely unless it has a goal, and a crew may
  mine the pickup that it makes for, and then keep surfacing beside it.
- Damage by an event, and an event that did not happen, tell of a boat's cell only in a mode with
  chance, `near` or an effect on a whole marker (`signs`), and not where the boat may have jumped.
- The commonest kind of cell is taken for the open sea, and never made for.
- An ace plans its own moves, not the enemy's answers. It does not weigh where mines lie, nor hide
  from one that weighs as it does, and takes a pickup even under a loaded weapon.
- An ace's tour counts no dashes with gates or `move-or-use`, nor one that is limited by `uses`,
  `costs` or `only_on`. It takes a dash to fetch a pickup as a move does.
- An ace takes any enemy mine that may block a jump to do so, and does not see that a route may.
- The pilot's forecast has no boat in it, so a marker that follows a boat is taken to make for where
  that last was. It follows the six likeliest seas for harm, but only one for its quests. It takes
  no account of currents and jumps after the next move, nor of the time that a clock leaves.
- An ace compares starts drawn by lot, so it may miss the best. Aces that always found it could give
  the first move more weight than a playtest shows.
"""
