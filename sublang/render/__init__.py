"""Pictures and sheets, from the compiled JSON alone."""
