"""Words for people: messages, their catalogues, and users' text made safe to show."""
