"""The challenge: the search for each side's best upgrade, start and plan, from the rules alone.

1. `openings` has the referee try moves, dashes, surfacings, uses and shots at the boat itself, from
   the starts nearest to each goal and each marker that a rule names, and from some others. It keeps
   the quickest wins, and the quickest ways to what events give.
2. `probes` adds stock plans: one upgrade; never moving; rushing to a marker and staying there;
   starting in cut-off water; repeating a system, a loop of free charges or a surfacing; a changed
   style.
3. In `racing`, veterans play each plan, the better half plays on, and the leaders are blended. The
   winner plays veterans again on fresh seeds, which gives the share that is told. Each side then
   races its plans against what the others have found.
4. In `contest`, aces choose between these plans and none, and the side that is behind chooses last.
   So a plan that only beats veterans is told, but is not the best play. A side that is far behind
   also tries the leader's plans, where their boats are the same. Where the turn order decides the
   best play, each side tries once more without its plan. A side that is not clearly ahead lies
   still if aces then never beat it, neither by their plans nor by firing at long odds.

A race has a few hundred games by default, so it can miss a plan that gains under about 15 points.
A side keeps to one plan, crews do not learn the start or the route that an enemy always takes, and
allies get their plans one at a time.
"""
