import random

from hypothesis import given

from kozel.internal.v1.events_pb2 import RoundToReview
from kozel.v1.review_pb2 import RoundReview
from kozel_api.moves import move_from_proto
from kozel_api.rounds import round_to_proto, showdown_to_proto
from kozel_api.rules import rules_to_proto
from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.players import bot
from kozel_bot.review import review_round
from kozel_engine import Deal, Match, Rules
from tests.seeded import generators, random_match, random_rules, seeded


def review_of(match):
    """Reviews the match's last round."""
    request, review = RoundToReview(rules=rules_to_proto(match.rules)), RoundReview()
    for number, round_ in enumerate(match.rounds, 1):
        request.rounds.append(round_to_proto(match, number, [0] * len(round_.plays)))
        request.rounds[-1].showdown.CopyFrom(showdown_to_proto(match, number, b""))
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
    for _ in range(5):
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
