"""The naive engine's events, from the section "Events" of docs/actions.md."""

from rules.referee.naive_chance import roll_die
from rules.referee.naive_markers import nearer, reshape, shifted, spread

PANELS = ("west", "north", "south", "east")


def round_of(line):
    """The round that a line with `turns` or `minutes` names."""
    return line["minutes"] * 6 if line["turns"] is None else line["turns"]


def met_by_step(game, step):
    def is_met(trigger, team, _card=None):
        acts = team == step["team"]
        match trigger["kind"]:
            case "move" | "surface":
                return acts and step["kind"] == trigger["kind"]
            case "enter":
                return acts and "direction" in step and game.is_on(team, trigger["marker"])
            case "use":
                return any((team, name) in game.spent for name in trigger["systems"])
            case "hit":
                weapons, wanted = game.hit_by.get(team, ()), trigger["systems"]
                return any(wanted is None or name in wanted for name in weapons)
            case "blast":
                return acts and bool(game.direct & game.cells_of(trigger["marker"]))
            case "enemy-use":
                users = [user for user, system in game.spent if system in trigger["systems"]]
                return any(team not in game.side(user) for user in users)
            case "enemy-surface":
                return step["kind"] == "surface" and team not in game.side(step["team"])
        return False

    return is_met


def met_by_time(game, number):
    """Round 0 is the start."""

    def is_met(trigger, _team, card=None):
        match trigger["kind"]:
            case "drawn":
                return game.drawn.get(trigger["deck"]) == card
            case "start":
                return number == 0
            case "after":
                return number == round_of(trigger)
            case "every":
                return number > 0 and number % round_of(trigger) == 0
        return False

    return is_met


def run_events(game, is_met, actor=None):
    settled = [
        (event, team, {each["kind"] for each in event["when"] if is_met(each, team, event["id"])})
        for event in game.events
        for team in ([None] if event.get("happens_to") == "sea" else game.teams)
    ]
    for event, team, kinds in settled:
        if team is None:
            if kinds:
                _run_body(game, event, None, None)
        elif "hit" in kinds or (kinds and game.afloat(team)) or "blast" in kinds:
            _run_body(game, event, team, actor if "hit" in kinds else None)


def _run_body(game, event, team, attacker):
    body = event["body"]
    first = next((line for line in body if "condition" not in line), None)
    for line in body:
        if line is first:
            _notice(game, "event", team, event=event["id"])
        if line["kind"] in ("if", "unless"):
            if _holds(game, line["condition"], team, event) != (line["kind"] == "if"):
                return
        elif not line["attacker"]:
            _affect(game, line, team)
        elif attacker and game.is_enemy(team, attacker):
            _affect(game, line, attacker)
    if not first:
        _notice(game, "event", team, event=event["id"])


def _notice(game, kind, team, **fields):
    """A boat feels in secret what the sea announces."""
    (game.felt if team else game.told).append((kind, team, fields, None))


def _holds(game, condition, team, event):
    match condition["kind"]:
        case "on":
            return game.is_on(team, condition["marker"])
        case "team":
            return team in condition["teams"]
        case "have":
            return game.values(team)[condition["track"]] >= condition["amount"]
        case "damage":
            return game.boat(team)["damage"] >= condition["amount"]
        case "near":
            at, cells = game.boat(team)["at"], game.cells_of(condition["marker"])
            gaps = [max(abs(x - at[0]), abs(y - at[1])) for x, y in cells] if at else []
            return any(gap <= condition["amount"] for gap in gaps)
        case "meets":
            one, other = (game.cells_of(condition[key]) for key in ("marker", "other_marker"))
            return bool(one & other)
        case "after":
            return game.state["clock"] >= round_of(condition)
        case "roll":
            pips = roll_die(game, team)
            _notice(game, "roll", team, event=event["id"], value=pips)
            return pips >= condition["amount"]
    raise NotImplementedError(condition)


def _affect(game, effect, team):
    boat, kind, marker = team and game.boat(team), effect["kind"], effect.get("marker")
    cells, others = game.cells_of(marker), game.cells_of(effect.get("other_marker"))
    amount = 10**6 if effect.get("amount") is None else effect["amount"]
    match kind:
        case "damage":
            game.hurt(team, amount)
        case "repair":
            if game.afloat(team):
                boat["damage"] = max(boat["damage"] - amount, 0)
        case "gain" | "lose":
            game.add_to_track(team, effect["track"], amount if kind == "gain" else -amount)
        case "charge" | "empty":
            if system := game.aboard(team, effect["system"]):
                marks = min(boat["marks"].get(system["gauge_id"], 0) + amount, system["gauge"])
                boat["marks"][system["gauge_id"]] = marks if kind == "charge" else 0
        case "break":
            free = [
                (heading, symbol)
                for heading in PANELS
                for symbol, facts in game.symbols(team).items()
                if facts == (heading, effect["symbol_kind"]) and symbol not in boat["breakdown"]
            ]
            if free:
                game.mark_breakdown(team, *free[0])
        case "clear":
            boat["breakdown"].clear()
        case "jump":
            _jump(game, team, effect["marker"], game.cells_of(effect["marker"]))
        case "reveal":
            game.reveal(team, effect["reveals"])
        case "remove" | "place":
            if boat["at"] and game.is_on(team, effect["marker"]) == (kind == "remove"):
                game.state["marked"][effect["marker"]] = game.cells_of(effect["marker"]) ^ {
                    boat["at"]
                }
                game.told.append((kind, team, {"marker": effect["marker"]}, boat["at"]))
        case "place-on":
            reshape(game, team, marker, cells | others)
        case "remove-on":
            reshape(game, team, marker, cells - others)
        case "remove-all":
            reshape(game, team, marker, set())
        case "remove-hit":
            reshape(game, team, marker, cells - game.direct)
        case "spread":
            reshape(game, team, marker, spread(game, cells))
        case "move":
            reshape(game, team, marker, {shifted(game, c, effect["direction"]) for c in cells})
        case "move-toward":
            reshape(game, team, marker, {nearer(game, c, others) for c in cells})
        case _:
            raise NotImplementedError(effect)


def _jump(game, team, marker, cells):
    boat = game.boat(team)
    if not (cells and boat["at"] and game.afloat(team)):
        return
    in_order = sorted(cells, key=lambda cell: cell[::-1])
    there = next((cell for cell in in_order if cell[::-1] > boat["at"][::-1]), in_order[0])
    if there != boat["at"] and not game.obstacle(team, there):
        game.go(team, there)
        game.felt.append(("carried", team, {"marker": marker}, there))
        game.reach(team, False)
