"""Prints how often pairs of known kinds go against the bot's review in their partner's favour."""

import argparse
import random
from collections import Counter

from bench.summaries import margin_of_error, print_header
from bench.unseen_players import blocker
from kozel.v1.round_pb2 import MOVER_PLAYER
from kozel_bot.analysis.choice import Analysis
from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.players import instinct
from kozel_bot.simple_players import at_random, courtyard
from kozel_engine import Deal, Match, lay_line
from kozel_rating.fair_play.model_hint import departures

SEATS = (0, 2)


def honest(player):
    return lambda match, generator: player(SeatKnowledge.in_match(match), match.round.legal_moves, generator)


def cheating(player, enough):
    """Plays among the moves that leave most of the partner's tiles playable, counting up to `enough`."""

    def choose(match, generator):
        round_ = match.round
        before, hand = [move for _, move in round_.plays], round_.hands[(round_.turn + 2) % 4]

        def fits(move):
            ends = lay_line(match.rules, [*before, move]).ends.values()
            return min(enough, sum(any(map(tile.has, ends)) for tile in hand))

        most = max(map(fits, round_.legal_moves))
        best = [move for move in round_.legal_moves if fits(move) == most]
        return player(SeatKnowledge.in_match(match), best, generator)

    return choose


PAIRS = {
    "honest, at random": honest(at_random),
    "honest, `courtyard`": honest(courtyard),
    "honest, `instinct`": honest(instinct),
    "suits the partner's hand": cheating(courtyard, 7),
    "only leaves the partner a move": cheating(courtyard, 1),
}


def play(pair, generator):
    match, counts = Match(), Counter()
    while not match.is_over:
        round_, choices = match.deal(Deal.random(match.rules, generator)), []
        while not round_.is_over:
            move, *others = round_.legal_moves
            if others:
                move = (pair if round_.turn in SEATS else honest(blocker))(match, generator)
                if round_.turn in SEATS and len(round_.plays) > 1:
                    analysis = Analysis(SeatKnowledge.in_match(match))
                    list(analysis.steps(move))
                    if choice := analysis.choice(move):
                        choice.by = MOVER_PLAYER
                        choices.append(choice)
            match.play(move)
        counts += departures(round_, choices, SEATS)
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=12, help="for each pair")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="a part of the names of the pairs to play")
    args = parser.parse_args()
    print_header("pair", "better", "worse", "share better (95% interval)")
    for name, pair in PAIRS.items():
        if args.only not in name:
            continue
        generator = random.Random(f"{args.seed} {name}")
        counts = sum((play(pair, generator) for _ in range(args.matches)), Counter())
        share = counts["better"] / counts.total()
        margin = margin_of_error(share, counts.total())
        print(f"| {name} | {counts['better']} | {counts['worse']} | {share:.0%} ± {margin:.0f} |", flush=True)


if __name__ == "__main__":
    main()
