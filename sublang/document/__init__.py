"""A model to JSON, and the schema that describes it."""

# Imported here so that its check is declared even where jsonschema is never loaded.
__all__ = ["mistakes"]
