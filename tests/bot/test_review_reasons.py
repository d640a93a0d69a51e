import random
from types import SimpleNamespace

import numpy as np
import pytest

from kozel.v1.review_pb2 import Reason, ReasonKind
from kozel_api.moves import move_from_proto
from kozel_bot.analysis.comparison import Comparison, Continuation
from kozel_bot.analysis.reasons import MIN_SHARE
from kozel_engine import Move, Rules, Tile, lay_line
from tests.bot.positions import ENDINGS, analysis_of, at_each_choice, match_at

KINDS = [name.removeprefix("REASON_KIND_") for name in ReasonKind.keys()[1:]]


def name_of(reason):
    return ReasonKind.Name(reason.kind).removeprefix("REASON_KIND_")


def reasons_at(ending):
    better, worse = Move.parse(ending["better"]), Move.parse(ending["worse"])
    analysis = analysis_of(match_at(ending))
    chances = {move_from_proto(each.action): each.chance for each in analysis.candidates()}
    assert chances[better] > chances[worse]
    return {name_of(reason): reason for reason in analysis.reasons(better, worse)}


def by_the_engine(ending, move, reason):
    """Plays the true deal out after the move, and returns what the reason's figure has to be."""
    match = match_at(ending)
    round_, me, start = match.round, match.round.turn, len(match.round.plays) + 1
    line = match.play(move)
    while not line:
        line = match.play(round_.legal_moves[0])
    side, tile = match.rules.side_of(me), reason.tile and Tile.parse(reason.tile)
    ours, theirs = line.sides[side], line.sides[1 - side]
    won, lost = ours.won and not theirs.won, theirs.won and not ours.won
    seat = reason.seat if reason.HasField("seat") else me
    laid = [bool(play.move.placements) for play in round_.plays[start:] if play.seat == seat]
    figures = {
        "GOES_OUT MAKES_FISH BURNS_HANGING WINS_ROUND": won,
        "BAD_FISH": lost,
        "FISH_WON": won and round_.went_out is None,
        "FISH_LOST": lost and round_.went_out is None,
        "PARTNER_KNOCKED PARTNER_SUIT PARTNER_STUCK YOU_STUCK": laid[:1] == [False],
        "OPPONENT_KNOCKED OPPONENT_SUIT OPPONENT_STUCK": laid[:1] == [False],
        "OWN_END LAST_OF_SUIT YOU_STUCK_LATER": not all(laid),
        "LONE_DOUBLE": round_.hands[me] == [tile],
        "DOUBLE_STRANDED PARTNER_DOUBLE": tile in round_.hands[seat],
        "THEIR_DOUBLE": any(tile in round_.hands[other] for other in match.rules.seats_of(1 - side)),
        "YOU_GO_OUT PARTNER_GOES_OUT OPPONENT_GOES_OUT": round_.went_out == seat,
        "HEAVY_HAND": line.worth[me],
        "POINTS": theirs.worth,
        "OPENS_YOUR_SCORE": ours.written > 0 == line.before.score[side],
        "OPENS_THEIR_SCORE": theirs.written > 0 == line.before.score[1 - side],
        "EGGS": (theirs if match.rules.variant == "sea" else ours).eggs > 0,
        "LOSES_MATCH": side in match.goats,
        "WINS_MATCH": 1 - side in match.goats,
        "SEA_YOU_SCORE": ours.written + theirs.wiped > 0,
        "SEA_THEY_SCORE": theirs.written + ours.wiped > 0,
    }
    return next(figure for names, figure in figures.items() if name_of(reason) in names.split())


@pytest.mark.parametrize("kind", KINDS)
def test_a_reason_is_given_where_it_holds_and_its_figures_are_true(kind):
    ending = ENDINGS[kind]["given"]
    reason = reasons_at(ending)[kind]
    about = Reason(kind=reason.kind, played=reason.played, better=reason.better, **ending.get("about", {}))
    assert reason == about
    if ending.get("sure"):
        assert reason.played == by_the_engine(ending, ending["worse"], reason)
        assert reason.better == by_the_engine(ending, ending["better"], reason)


@pytest.mark.parametrize("kind", KINDS)
def test_a_reason_is_withheld_where_it_does_not_tell_the_moves_apart(kind):
    assert kind not in reasons_at(ENDINGS[kind]["withheld"])


def test_an_event_that_differs_but_decides_nothing_accounts_for_nothing():
    decisive, idle = np.random.default_rng(1).random((2, 8, 96)) < 0.5
    never = np.zeros_like(idle)
    better = SimpleNamespace(chance=0.4 + 0.2 * decisive, won=decisive, lost=never, idle=idle)
    worse = SimpleNamespace(chance=0.4 + never, won=never, lost=never, idle=never)
    moves = Comparison(Continuation(None, better), Continuation(None, worse))
    cause, bystander = moves.good(lambda it: it.won), moves.good(lambda it: it.idle)
    assert (cause.better, cause.worse, cause.share) == (decisive.mean(), 0, pytest.approx(1))
    assert (bystander.gap > 0.4, bystander.share < MIN_SHARE) == (True, True)


def suits_stuck_on(match, seat):
    moves = [move for _, move in match.round.plays]
    return {
        suit
        for at, play in enumerate(match.round.plays)
        if play.seat == seat and not play.move.placements
        for suit in lay_line(match.rules, moves[:at]).ends.values()
    }


@pytest.mark.parametrize(
    "settings",
    [{}, {"variant": "sea"}, {"variant": "osel"}, {"players": 2}, {"players": 3}, {"pairs": False}],
    ids=str,
)
def test_most_mistakes_have_reasons_that_fit_the_table(settings):
    rules, generator, explained = Rules(**settings), random.Random(1), []
    while len(explained) < 8:
        for match in at_each_choice(rules, generator):
            analysis, me = analysis_of(match, batches=4), match.round.turn
            if not analysis.is_choice:
                continue
            choice = analysis.choice(move_from_proto(analysis.candidates()[-1].action))
            explained += [bool(choice.reasons)] * choice.mistake
            for reason in choice.reasons:
                name, is_ours = name_of(reason), rules.side_of(reason.seat) == rules.side_of(me)
                assert reason.played != reason.better or name == "GOES_OUT"
                assert not name.startswith("PARTNER") or (rules.pairs and is_ours and reason.seat != me)
                assert not name.startswith("OPPONENT") or not is_ours
                assert not name.startswith("OPENS" if rules.variant == "sea" else "SEA")
                if name.endswith("KNOCKED"):
                    assert set() < set(reason.suits) <= suits_stuck_on(match, reason.seat)
    assert sum(explained) > len(explained) / 2
