"""What a designer does with a scenario: playtest, print, import, analyze and edit it."""
