"""Records what a release writes about games: the referee's replies, playtests and records."""

import json
from pathlib import Path

from click.testing import CliRunner

import sublang
from sublang.apps.cli import main

_LAST_ROUND = 60
_PASS = {"kind": "pass"}
_BAD_LINES = [
    "no JSON",
    '{"kind": "dance"}',
    '{"kind": "view", "team": "nobody"}',
    '{"kind": "choose"}',
    '{"kind": "choose", "choice": {"kind": "dance"}}',
]
_LOPSIDED = """\
scenario lopsided
rules classic
map { size 5x5 }
hull 1
team blue { hull 6 }
"""
_EVENTFUL = """\
scenario eventful
map { size 5x5 }
hull 2
equipment choice asgard kaos
marker wake { glyph "w" }
track miles { max 12 }
event sail {
  when move
  gain miles 1
  place wake
}
event spotted {
  when hit
  reveal row
  remove wake
}
"""
# Between them they fill the lists and objects of the JSON.
_PLAYTESTS = {
    "lopsided.sonar": "--games 60 --mode turn-by-turn --skill novice --suggest",
    "eventful.sonar": "--games 12 --seed 7",
    "sources/scenarios/fire-island.sonar": "--games 2 --mode turn-by-turn",
}


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def output_of(command, lines=()):
    stdin = "".join(f"{line}\n" for line in lines)
    result = CliRunner().invoke(main, command.split(), input=stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def _requests(document, mode, skill):
    """A game's choices, with a view before each sort of decision and after the end."""
    game, seen = sublang.Game(document, mode, seed=1), set()
    crews = {team: sublang.Crew(document, mode, team, skill, seed=1) for team in game.teams}
    while game.waiting_for and game.round <= _LAST_ROUND:
        view = game.view(game.waiting_for)
        sort = (view["asked"], *sorted({choice["kind"] for choice in view["choices"]}))
        if sort not in seen and view["choices"] != [_PASS]:
            seen.add(sort)
            yield {"kind": "view", "team": view["team"]}
        choice = crews[view["team"]].decide(view)
        game.choose(choice)
        if view["choices"] != [_PASS]:
            yield {"kind": "choose", "choice": choice}
    yield from ({"kind": "view", "team": team} for team in game.teams)
    yield from ({"kind": "state"}, {"kind": "save"}, {"kind": "record"})


def _transcript(path, number):
    """Modes and skills take turns, by the number of the scenario."""
    document = json.loads(path.read_bytes())
    mode = document["modes"][number % len(document["modes"])]["id"]
    skill = "veteran" if number % 3 else "random"
    requests = [*_BAD_LINES, *map(json.dumps, _requests(document, mode, skill))]
    command = f"referee {path.as_posix()} --mode {mode} --seed 1"
    replies = replies_with_passes(command, requests)
    return {"command": command, "requests": requests, "replies": replies}


def replies_with_passes(command, requests):
    """The replies to a program that also passes wherever that is all, as the changelog says."""
    _, path, _, mode, _, seed = command.split()
    game = sublang.Game(json.loads(Path(path).read_bytes()), mode, int(seed))
    lines, last_replies = [], [0]
    for line in requests:
        lines.append(line)
        if line not in _BAD_LINES and (choice := json.loads(line).get("choice")):
            game.choose(choice)
            while game.waiting and game.view(game.waiting_for)["choices"] == [_PASS]:
                game.choose(_PASS)
                lines.append(json.dumps({"kind": "choose", "choice": _PASS}))
        last_replies.append(len(lines))
    replies = json_lines(output_of(command, lines))
    return [replies[index] for index in last_replies]


def _playtest(source, options):
    records = f"{Path(source).stem}.jsonl"
    command = f"playtest {source} {options} --format json"
    report = json.loads(output_of(f"{command} --record {records}"))
    document = sublang.compile_file(source)
    return {"command": command, "report": report, "records": records, "document": document}


def record_games():
    """Writes transcripts.json and playtests.json, in the folder that has the release's pack."""
    Path("lopsided.sonar").write_bytes(_LOPSIDED.encode())
    Path("eventful.sonar").write_bytes(_EVENTFUL.encode())
    Path("eventful.json").write_bytes(json.dumps(sublang.compile_file("eventful.sonar")).encode())
    documents = sorted(path for path in Path("pack").glob("*.json") if path.stem != "pack")
    documents.append(Path("eventful.json"))
    transcripts = [_transcript(path, number) for number, path in enumerate(documents)]
    Path("transcripts.json").write_bytes(json.dumps(transcripts).encode())
    playtests = [_playtest(*each) for each in _PLAYTESTS.items()]
    Path("playtests.json").write_bytes(json.dumps(playtests).encode())
