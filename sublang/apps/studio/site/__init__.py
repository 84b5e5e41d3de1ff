"""The studio as plain files, with its Python running in the browser."""
