"""The forms for teams, victory and the Engineer's sheet: what they show, and their edits."""
