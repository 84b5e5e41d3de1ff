"""How a map plays: stealth and reach."""
