"""A file for each action, with what `steps.ActionRules` asks for."""
