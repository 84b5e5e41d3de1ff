"""Maps made to order."""
