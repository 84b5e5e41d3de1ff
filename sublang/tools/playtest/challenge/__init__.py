"""The challenge: the search for each side's best upgrade, start and plan, from the rules alone."""
