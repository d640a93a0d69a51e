"""Positions for the tests of the analysis."""

import re
import tomllib
from pathlib import Path

from kozel_bot.analysis.choice import Analysis
from kozel_bot.knowledge import SeatKnowledge
from kozel_engine import Deal, Match, Rules, Standing, Tile

ENDINGS = tomllib.loads(Path(__file__).with_name("reason_positions.toml").read_text())


def match_at(ending):
    """Plays up to one of ENDINGS. Its `moves` leave out the knocks and draws, and write L:1-4 as L14."""
    rules, standing = Rules(**ending.get("rules", {})), ending["standing"]
    standing = Standing(tuple(standing["score"]), tuple(standing["hanging"]), standing["eggs"])
    match = Match(rules, standing=standing, leader=0)
    round_ = match.deal(Deal.cut([Tile(*map(int, tile)) for tile in ending["deal"].split()], rules.players))
    for move in ending["moves"].split():
        match.play(re.sub(r"([LR])", r" \1:", re.sub(r"(\d)(\d)\+?", r"\1-\2", move)))
        while not round_.legal_moves[0].placements:
            match.play(round_.legal_moves[0])
    return match


def analysis_of(match, played=None, batches=6):
    analysis = Analysis(SeatKnowledge.in_match(match), batches)
    list(analysis.steps(played))
    return analysis


def at_each_choice(rules, generator):
    """Plays a round at random, and yields the match whenever a seat has more than one legal move."""
    match = Match(rules, leader=generator.choice([None, 0]))
    round_ = match.deal(Deal.random(rules, generator))
    while not round_.is_over:
        if len(round_.legal_moves) > 1:
            yield match
        match.play(generator.choice(round_.legal_moves))
