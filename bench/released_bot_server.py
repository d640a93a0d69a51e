"""Answers each line with the baseline bot's move and its CPU time. That release's own Python runs this."""

import json
import random
import sys
import time

from kozel_bot.outlook import Outlook

from kozel_bot.players import bot
from kozel_bot.warming import warm_up
from kozel_engine import Deal, Match, Move, Rules


def main():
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
    main()
