"""Our own host with one planted fault. Its arguments are that fault's name and the document."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from sublang.tools.hosting.session import Session

fault, path = sys.argv[1:]
session = Session(json.loads(Path(path).read_bytes()))
print('{"kind": "state"}', flush=True)
for request in map(json.loads, sys.stdin):
    reply = session.reply(request)
    view = reply.get("view")
    if view and fault == "shuffles":
        view["choices"].reverse()
        view["boat"]["route"].reverse()
        view["round"] = float(view["round"])
    elif view and view["team"] == "blue" and view["round"] == 3 and view["mode"] == "turn-by-turn":
        match fault:
            case "miscounts":
                view["boat"]["damage"] += 7
            case "leaks":
                view["others"]["yellow"]["\x1b[2J\n::error::"] = "\x1b]0;title\x07"
            case "dies":
                sys.exit("out of \x1b[31mtorpedoes")
            case "babbles":
                os.write(1, b"\xff\x1b[2Jdebug\n")
            case "floods":
                os.write(1, b"[" * 100_000 + b"\n")
            case "refuses":
                reply = {"kind": "error", "message": "no such team"}
            case "hangs":
                child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"])
                print("child", child.pid, file=sys.stderr, flush=True)
                time.sleep(99)
    print(json.dumps(reply), flush=True)
