"""The game as values, the referee that applies its rules, and the measure of stealth."""
