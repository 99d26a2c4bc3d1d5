"""Adapters that misbehave as programs. The first argument names the way."""

import functools
import json
import os
import runpy
import signal
import subprocess
import sys
import time
from pathlib import Path

REFERENCE = Path(__file__).parents[2] / "adapters" / "reference" / "adapter.py"
way, *arguments = sys.argv[1:]


@functools.cache
def load_reference():
    return runpy.run_path(str(REFERENCE))["answer"]


def reference(request):
    return load_reference()(request)


def flood(stream, data):
    while True:
        stream.buffer.write(data)


def spawn_children():
    """One is a child, and one an orphan. Both hold the pipes."""
    sleep = [sys.executable, "-S", "-c", "import time; time.sleep(120)"]
    orphaning = f"import subprocess as s, sys; print(s.Popen({sleep}, stdout=2).pid)"
    orphan = int(subprocess.check_output([sys.executable, "-S", "-c", orphaning]))
    with open(arguments[0], "a") as pids:
        print(os.getpid(), subprocess.Popen(sleep).pid, orphan, file=pids)


def each_call(request, change):
    reply = reference(request)
    if "results" in reply:
        reply["results"] = list(map(change, request["calls"], reply["results"]))
    return reply


def alike(request, answer):
    return {"results": [answer] * len(request["calls"])} if "calls" in request else answer


def spoil(call, answer):
    wrong = call["call"] == "get" and call["name"] == "a" and "value" in answer
    return {"value": answer["value"] + "00"} if wrong else answer


def only_core(call, answer):
    return answer if call["call"] in ("list", "has", "get") else {"unsupported": "no"}


def reply_to(request):
    match way:
        case "refuses":
            return {"rejected": "no"}
        case "refuses-each-call":
            return alike(request, {"rejected": "no"})
        case "supports-nothing":
            return {"unsupported": "no"}
        case "supports-no-call":
            return alike(request, {"unsupported": "no"})
        case "reads-core-only" if request["op"] == "read_records":
            return each_call(request, only_core)
        case "reads-core-only":
            return {"unsupported": "no"}
        case "spoils-a":
            return each_call(request, spoil)
        case "replies":
            return json.loads(arguments[0])
        case "chatters":
            print("plain log\n[1, 2]\n{not json}\n" + "x" * 100_000 + '{"id": 0}', flush=True)
            print("y" * 1_000_000, file=sys.stderr)
        case "shouts":
            print("\x1b[2J\x07<b>&\x00\udcff".encode("utf-8", "replace").decode(), flush=True)
            return {"rejected": "\x1b]0;title\x07 ]]> <x> [red] \ud800 \uffff\n::error::planted"}
        case "crashes-on-second" if request["id"] == 2:
            print("last words", file=sys.stderr, flush=True)
            os.kill(os.getpid(), signal.SIGKILL)
        case "hangs-on-second" if request["id"] == 2:
            time.sleep(120)
        case "hangs-after-first" if request["id"] > 1:
            time.sleep(120)
        case "hangs-with-children":
            time.sleep(120)
        case "answers-twice":
            print(json.dumps({"id": request["id"], **reference(request)}))
    return reference(request)


if "children" in way:
    spawn_children()
match way:
    case "exits" | "exits-with-children":
        sys.exit(0)
    case "never-reads":
        time.sleep(120)
    case "closes-output":
        os.close(1)
        time.sleep(120)
    case "floods-lines":
        flood(sys.stdout, b"log\n" * 10_000)
    case "floods-one-line":
        flood(sys.stdout, b"{" * 40_000)
    case "floods-errors":
        flood(sys.stderr, b"e" * 40_000)
    case "floods-replies":
        flood(sys.stdout, b'{"id": 0}\n' * 1000)
    case "nests":
        print('{"a":' * 100_000, flush=True)
for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], **reply_to(request)}), flush=True)
if way == "lingers-with-children":
    time.sleep(120)
