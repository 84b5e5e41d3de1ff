"""The model to JSON and back, and the schema that describes it."""
