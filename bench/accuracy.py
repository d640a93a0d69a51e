"""Prints how well ten matches' accuracy, and ten matches' wins, rank five players of known strength."""

import argparse
import random
import sys
from functools import partial
from statistics import fmean
from typing import NamedTuple

from bench.summaries import margin_of_error, print_header, spearman
from bench.unseen_players import blocker
from kozel.v1.review_pb2 import Choice
from kozel_api.accuracy import Tally, tally
from kozel_bot.analysis.choice import Analysis
from kozel_bot.arena import search_pool
from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.players import instinct
from kozel_bot.simple_players import at_random, courtyard, heaviest
from kozel_engine import Deal, Match

MATCHES_A_SET = 10
GOOD_ENOUGH = 0.9
_DRAWS = 2000
# A side is behind or ahead if its chance is this far from a half.
_FAR = 0.2


def improver(knowledge, legal, generator):
    return generator.choice((blocker, instinct))(knowledge, legal, generator)


PLAYERS = {
    "random": at_random,
    "heaviest": heaviest,
    "courtyard": courtyard,
    "improver": improver,
    "instinct": instinct,
}


class Played(NamedTuple):
    won: bool
    # By round: the verdicts on seat 0.
    rounds: list[list[Choice]]
    total: Tally

    @property
    def choices(self):
        return [choice for round_ in self.rounds for choice in round_]


def play(seed, name, number, reviewed):
    """Plays a match as both of a pair, against `blocker` and `courtyard`. No two matches share a deal."""
    generator, match, rounds = random.Random(f"{seed} {name} {number} {reviewed}"), Match(), []
    seats = PLAYERS[name], blocker, PLAYERS[name], courtyard
    while not match.is_over:
        round_ = match.deal(Deal.random(match.rules, generator))
        rounds.append([])
        while not round_.is_over:
            move, *others = legal = round_.legal_moves
            if others:
                knowledge = SeatKnowledge.in_match(match)
                move = seats[round_.turn](knowledge, legal, generator)
                if reviewed and round_.turn == 0:
                    analysis = Analysis(knowledge)
                    list(analysis.steps(move))
                    rounds[-1] += filter(None, [analysis.choice(move)])
            match.play(move)
    return Played(0 not in match.goats, rounds, sum(map(tally, rounds), Tally()))


def play_all(pool, seed, matches, *, reviewed):
    results = {}
    for name in PLAYERS:
        results[name] = list(
            pool.map(partial(play, seed, name, reviewed=reviewed), range(matches), chunksize=5)
        )
        print(
            f"{name}: {matches} matches {'reviewed' if reviewed else 'played'}", file=sys.stderr, flush=True
        )
    return results


def accuracy(matches):
    return sum((match.total for match in matches), Tally()).accuracy


def wins(matches):
    return fmean(match.won for match in matches)


def print_players(played, reviewed):
    print_header("player", "matches won (95% interval)", "accuracy", "mistakes a match", "with a reason")
    for name, matches in reviewed.items():
        won = wins(played[name])
        mistakes = [choice for match in matches for choice in match.choices if choice.mistake]
        explained = sum(bool(choice.reasons) for choice in mistakes) / max(1, len(mistakes))
        figures = f"{accuracy(matches):.0f} | {len(mistakes) / len(matches):.1f} | {explained:.0%}"
        print(f"| `{name}` | {won:.1%} ± {margin_of_error(won, len(played[name])):.1f} | {figures} |")


def print_rankings(played, reviewed, generator):
    """Ranks the players by both measures, on separate sets of ten matches and then on resampled ones."""
    strengths = [wins(matches) for matches in played.values()]
    pools = list(reviewed.values())
    separate = [
        [matches[at : at + MATCHES_A_SET] for matches in pools]
        for at in range(0, len(pools[0]), MATCHES_A_SET)
    ]
    # They are drawn with replacement, or the sets would be more alike than new matches are.
    drawn = [[generator.choices(matches, k=MATCHES_A_SET) for matches in pools] for _ in range(_DRAWS)]
    print_header(
        "ranked by", "Spearman, each repeat", "mean of drawn sets", f"drawn sets at {GOOD_ENOUGH} or more"
    )
    for measure in (accuracy, wins):
        repeats, draws = (
            [spearman(strengths, [measure(matches) for matches in each]) for each in sets]
            for sets in (separate, drawn)
        )
        listed = ", ".join(f"{each:.2f}" for each in repeats)
        reached = fmean(each >= GOOD_ENOUGH for each in draws)
        print(f"| {measure.__name__} | {listed} | {fmean(draws):.2f} | {reached:.0%} |")


def print_circumstances(reviewed):
    """Shows whether accuracy depends on luck or on the score. A round is classed by its first choice."""
    circumstances = {
        "with a bad hand": lambda best: best.points < 0,
        "with a good hand": lambda best: best.points >= 0,
        "far behind": lambda best: best.chance < 0.5 - _FAR,
        "far ahead": lambda best: best.chance > 0.5 + _FAR,
    }
    print_header("in rounds begun", "choices", "accuracy, less the player's own over all rounds")
    for words, holds in circumstances.items():
        total, gained = Tally(), 0.0
        for matches in reviewed.values():
            rounds = [round_ for match in matches for round_ in match.rounds if round_]
            part = tally(choice for round_ in rounds if holds(round_[0].candidates[0]) for choice in round_)
            if part.stake:
                total, gained = total + part, gained + part.stake * (part.accuracy - accuracy(matches))
        print(f"| {words} | {total.choices:,} | {gained / (total.stake or 1):+.1f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="sets of ten reviewed matches for each player")
    parser.add_argument("--matches", type=int, default=1000, help="for each player, to find its strength")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if min(args.repeats, args.matches) < 1:
        parser.error("--repeats and --matches have to be 1 or more")
    with search_pool() as pool:
        played = play_all(pool, args.seed, args.matches, reviewed=False)
        reviewed = play_all(pool, args.seed, MATCHES_A_SET * args.repeats, reviewed=True)
    print_players(played, reviewed)
    print_rankings(played, reviewed, random.Random(args.seed))
    print_circumstances(reviewed)


if __name__ == "__main__":
    main()
