"""A file for each action, with the `judge` and `apply` of `steps.ActionRules`."""
