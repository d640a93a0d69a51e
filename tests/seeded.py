"""Property tests give the same examples on every run, and random matches come from a seed."""

import base64
import random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from kozel_engine import Chain, Match, Record, RecordedRound, Rules, RulesError, Shuffle, deal_round


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def seeded_id(generator):
    """Returns an id in the lobby's form."""
    return base64.b32encode(generator.randbytes(10)).decode().lower()


def random_rules(generator):
    while True:
        try:
            return Rules(
                variant=generator.choice(["kozel", "sea", "osel"]),
                players=(players := generator.choice([2, 3, 4, 4])),
                pairs=players == 4 and generator.random() < 0.7,
                direction=generator.choice(["clockwise", "counterclockwise"]),
                first_lead=generator.choice(["1-1", "6-6"]),
                next_lead=generator.choice(["went_out", "first_lead"]),
                after_fish=generator.choice(["last_mover", "fisherman"]),
                two_doubles=generator.random() < 0.8,
                draw=generator.random() < 0.8,
                redeal=generator.random() < 0.8,
                fish_tie=generator.choice(["eggs", "void"]),
                fish_charge=generator.choice(["own", "all"]),
                threshold=generator.randint(0, 30),
                lone_blank=generator.randint(0, 100),
                lone_six=generator.randint(0, 100),
                target=generator.randint(25, 60),
            )
        except RulesError:
            continue


generators = st.integers(0, 2**32).map(random.Random)


def random_match(rules, generator, before_move=lambda match: None):
    """Plays a whole match of random moves on a real shuffle, and returns it with its record."""
    match, chain = Match(rules), Chain(generator.randbytes(32))
    entropy = tuple(generator.randbytes(generator.choice([0, 16, 32])) for _ in range(rules.players))
    while not match.is_over:
        round_ = match.deal(deal_round(rules, chain.link(len(match.rounds) + 1), entropy))
        while not round_.is_over:
            before_move(match)
            match.play(generator.choice(round_.legal_moves))
    rounds = (RecordedRound(r.deal, tuple(r.plays), chain.link(n)) for n, r in enumerate(match.rounds, 1))
    return match, Record(rules, tuple(rounds), Shuffle(chain.commitment, entropy))
