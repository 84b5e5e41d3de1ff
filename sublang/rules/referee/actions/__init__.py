"""A file for each action that is a step, with what `steps.ActionRules` asks for."""
