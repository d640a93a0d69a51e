import random
from contextlib import suppress
from itertools import chain

import pytest
from hypothesis import given

from kozel.internal.v1.events_pb2 import RoundToReview
from kozel.v1.review_pb2 import RoundReview
from kozel.v1.round_pb2 import MOVER_PLAYER, MOVER_TIMEOUT
from kozel_api.accuracy import JUDGE_VERSION
from kozel_api.moves import move_from_proto
from kozel_api.rounds import revealed_round_to_proto
from kozel_api.rules import rules_to_proto
from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.players import bot
from kozel_bot.review import review_round
from kozel_engine import DRAW, Deal, IllegalDealError, IllegalMoveError, Match, Rules
from tests.seeded import generators, random_match, random_rules, seeded


def review_of(match, by=MOVER_PLAYER):
    """Reviews the match's last round."""
    request, review = RoundToReview(rules=rules_to_proto(match.rules)), RoundReview()
    for number, round_ in enumerate(match.rounds, 1):
        request.rounds.append(revealed_round_to_proto(match, number, [by] * len(round_.plays)))
    list(review_round(request, review))
    return review


def with_a_way_out_by_two_doubles():
    """The seat to move holds just the doubles of both ends, and the next can go out after it."""
    generator = random.Random(1)
    while True:
        match = Match()
        round_ = match.deal(Deal.random(match.rules, generator))
        while not round_.is_over:
            hand, nexts = (round_.hands[(round_.turn + after) % 4] for after in (0, 1))
            is_ready = len(nexts) == 1 and round_.line.takes_any(nexts)
            if is_ready and len(hand) == 2 and any(len(move.tiles) == 2 for move in round_.legal_moves):
                return match
            match.play(generator.choice(round_.legal_moves))


def test_failing_to_go_out_is_flagged_with_the_move_that_would_have():
    match = with_a_way_out_by_two_doubles()
    number, hand = len(match.round.plays), set(match.round.hands[match.round.turn])
    match.play(next(move for move in match.round.legal_moves if len(move.tiles) == 1))
    [blunder] = [mistake for mistake in review_of(match).mistakes if mistake.move == number]
    assert set(move_from_proto(blunder.better).tiles) == hand
    assert (blunder.points > 3, blunder.chance > 0) == (True, True)


@seeded(6)
@given(generators)
def test_a_forced_move_is_never_flagged_and_the_goats_chance_ends_at_nothing(generator):
    forced = set()

    def note(match):
        if len(match.round.legal_moves) == 1:
            forced.add((len(match.rounds), len(match.round.plays)))

    match, _ = random_match(random_rules(generator), generator, note)
    review = review_of(match)
    unforced = len(match.round.plays) - sum(number == review.number for number, _ in forced)
    assert sum(review.choices) <= unforced < len(match.round.plays)
    assert not forced & {(review.number, mistake.move) for mistake in review.mistakes}
    assert [side for side, chance in enumerate(review.chances_after) if not chance] == list(match.goats)


def test_noise_is_not_flagged_in_the_bots_own_play():
    generator, choices, mistakes = random.Random(2), 0, 0
    for _ in range(3):
        match = Match()
        round_ = match.deal(Deal.random(match.rules, generator))
        while not round_.is_over:
            match.play(bot(SeatKnowledge.in_match(match), round_.legal_moves, generator))
        review = review_of(match)
        choices, mistakes = choices + sum(review.choices), mistakes + len(review.mistakes)
    assert (choices > 30, mistakes) == (True, 0)


def test_luck_is_in_the_hands_and_not_in_how_they_were_played():
    deal = Deal.parse(
        "0-1 1-1 1-2 1-3 1-4 0-2 0-3",
        "6-6 5-5 4-4 3-3 5-6 4-6 1-6",
        "0-4 0-5 0-6 2-3 2-4 2-5 1-5",
        "0-0 2-2 2-6 3-4 3-5 3-6 4-5",
    )
    lucks = []
    for seed in (1, 2):
        match, generator = Match(Rules()), random.Random(seed)
        round_ = match.deal(deal)
        while not round_.is_over:
            match.play(generator.choice(round_.legal_moves))
        lucks.append(list(review_of(match).luck))
    assert lucks[0] == lucks[1]
    assert lucks[0][0] > 10 > -10 > lucks[0][1]


def test_a_review_has_every_choice_with_who_made_it_and_lists_the_mistakes_among_them():
    match = Match()
    round_, generator = match.deal(Deal.random(match.rules, random.Random(4))), random.Random(4)
    had_choice = []
    while not round_.is_over:
        if len({move.tiles for move in round_.legal_moves}) > 1:
            had_choice.append((len(round_.plays), round_.turn))
        match.play(generator.choice(round_.legal_moves))
    review = review_of(match, by=MOVER_TIMEOUT)
    assert set(had_choice) <= {(each.move, each.seat) for each in review.decisions}
    assert (len(review.decisions), review.version) == (sum(review.choices), JUDGE_VERSION)
    assert {each.by for each in review.decisions} == {MOVER_TIMEOUT}
    assert [each.move for each in review.mistakes] == [each.move for each in review.decisions if each.mistake]
    assert all(bool(each.hands) == each.mistake for each in review.decisions)


def with_a_swap(match, moves, seat, generator):
    """The round's first moves, in a deal where two tiles that the seat has not seen have changed places."""
    deal, plays = match.round.deal, match.round.plays[:moves]
    tiles = [*chain(*deal.hands, deal.boneyard)]
    drawn = deal.boneyard[: sum(move == DRAW for _, move in plays)]
    hidden = sorted(set(tiles) - {*deal.hands[seat], *drawn, *chain(*(move.tiles for _, move in plays))})
    while True:
        one, other = generator.sample(hidden, 2)
        swapped = Deal.cut([{one: other, other: one}.get(tile, tile) for tile in tiles], match.rules.players)
        twin = Match(match.rules)
        with suppress(IllegalDealError, IllegalMoveError):
            twin.deal(swapped)
            for player, move in plays:
                twin.play(move, player)
            if not swapped.is_same(deal):
                return twin


@pytest.mark.parametrize("settings", [{}, {"variant": "osel"}, {"players": 3}], ids=str)
def test_swapping_hidden_tiles_changes_no_verdict(settings):
    generator, mistake = random.Random(5), None
    while not mistake:
        match = Match(Rules(**settings))
        round_ = match.deal(Deal.random(match.rules, generator))
        while len(round_.plays) < 8 and not round_.is_over:
            match.play(generator.choice(round_.legal_moves))
        review = review_of(match)
        mistake = next((each for each in review.decisions if each.reasons), None)
    twins = review_of(with_a_swap(match, mistake.move + 1, mistake.seat, generator))
    assert twins.luck != review.luck
    assert twins.decisions[-1] == mistake
