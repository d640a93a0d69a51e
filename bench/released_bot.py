"""The bot of the baseline release, as a team for the arena. That release's own Python runs this file."""

import json
import random
import subprocess
import sys
import time
from functools import cache

from kozel_engine import Deal, Match, Move, Rules


@cache
def _process():
    from bench.live.releases import BASELINE, install

    command = [install(BASELINE).python, "-P", __file__]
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


def _serve():
    """Answers each line with a move and its CPU time. It keeps the match, and makes only the new moves."""
    from kozel_bot.outlook import Outlook

    from kozel_bot.players import bot
    from kozel_bot.warming import warm_up

    warm_up()
    match, known = None, []
    for line in sys.stdin:
        settings, rounds, seed = json.loads(line)
        steps = [step for tiles, moves in rounds for step in (tiles, *moves)]
        if not known or steps[: len(known)] != known:
            match, known = Match(Rules.from_dict(settings)), []
        for step in steps[len(known) :]:
            if isinstance(step, str):
                match.play(Move.parse(step))
            else:
                match.deal(Deal.parse(*step[:-1], boneyard=step[-1]))
        known, began = steps, time.process_time()
        move = bot(Outlook.in_match(match), match.round.legal_moves, random.Random(seed))
        print(json.dumps([str(move), time.process_time() - began]), flush=True)


if __name__ == "__main__":
    _serve()
