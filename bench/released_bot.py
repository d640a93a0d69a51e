"""The bot of the baseline release, as a team for the arena."""

import json
import subprocess
from functools import cache
from pathlib import Path

from bench.live.releases import BASELINE, install
from kozel_engine import Move


@cache
def _process():
    command = [install(BASELINE).python, "-P", Path(__file__).with_name("released_bot_server.py")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def released_bot(match, generator):
    rounds = [
        (
            [" ".join(map(str, tiles)) for tiles in (*round_.deal.hands, round_.deal.boneyard)],
            [str(move) for _, move in round_.plays],
        )
        for round_ in match.rounds
    ]
    print(json.dumps([match.rules.as_dict(), rounds, generator.random()]), file=_process().stdin, flush=True)
    move, seconds = json.loads(_process().stdout.readline())
    return Move.parse(move), seconds
