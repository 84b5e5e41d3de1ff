"""Trees to a model and its origins."""
