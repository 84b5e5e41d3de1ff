"""The table of the referee's reasons for refusing a step."""

from sublang.rules.model.steps import REASONS


def generate():
    rows = (f"| `{reason}` | {meaning} |" for reason, meaning in REASONS.items())
    return {"docs/actions.md#reasons": "\n".join(["| reason | meaning |", "|---|---|", *rows])}
