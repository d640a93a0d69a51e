"""Puzzles' positions as a match file would write them, and whole deals that agree with one."""

from itertools import combinations

from kozel.internal.v1.puzzle_store_pb2 import RoundToMine
from kozel.v1 import round_pb2
from kozel.v1.review_pb2 import Candidate, Choice
from kozel_api.rounds import revealed_round_to_proto, standing_to_proto
from kozel_api.rules import rules_to_proto
from kozel_bot.knowledge import PublicRound, SeatKnowledge
from kozel_engine import TILES, Deal, Match, Move, Play, Rules, Standing, Tile, lay_line

OTHERS = (1, 2, 3)


def view(moves, hand, score=(55, 63)):
    """What seat 0, which is to move, knows after these moves from a free lead."""
    played = [Move.parse(move) for move in moves.split(",") if move]
    leader = -len(played) % 4
    plays = tuple(Play(seat % 4, move) for seat, move in enumerate(played, leader))
    tiles = frozenset(map(Tile.parse, hand.split()))
    return SeatKnowledge(Rules(), Standing(score, (0, 0), 0, ()), 0, tiles, PublicRound(leader, False, plays))


# 2-4 is the last two. On the four it makes a fish, with 10 in hand against two heavier hands.
TO_THE_FISH = (
    "6-6,L:2-6,L:2-2,R:5-6,R:0-5,R:0-0,L:2-3,L:3-5,R:0-4,R:4-5,knock,L:2-5,L:0-2,R:5-5,L:0-1,R:1-5,L:1-2,"
    "R:1-4,knock"
)
FISH = view(TO_THE_FISH, "0-3 1-6 2-4")


class Unseen:
    """Where the tiles that seat 0 has not seen can be, by the counts and the knocks alone."""

    def __init__(self, knowledge):
        self.knowledge = knowledge
        self.laid, knocked = [[], [], [], []], [set(), set(), set(), set()]
        line = lay_line(knowledge.rules, [])
        for seat, move in knowledge.public_round.plays:
            self.laid[seat] += move.tiles
            knocked[seat].update(() if move.tiles else line.ends.values())
            for placement in move.placements:
                line.lay(placement)
        seen = knowledge.hand.union(*self.laid)
        self.holders = {
            tile: {seat for seat in OTHERS if not knocked[seat] & {tile.low, tile.high}}
            for tile in TILES
            if tile not in seen
        }

    def can_be(self, tile, seat):
        return seat in self.holders[tile] and self._can_be_dealt(self.holders | {tile: {seat}})

    def _can_be_dealt(self, holders):
        """Hall's condition: no group of seats has to take more tiles than it holds."""
        return all(
            sum(seats <= set(group) for seats in holders.values())
            <= sum(7 - len(self.laid[seat]) for seat in group)
            for size in range(4)
            for group in combinations(OTHERS, size)
        )

    def deal(self, generator):
        for _ in range(1000):
            hands = [[*self.laid[0], *sorted(self.knowledge.hand)], *map(list, self.laid[1:])]
            for tile in sorted(self.holders, key=lambda tile: (len(self.holders[tile]), generator.random())):
                if seats := [seat for seat in sorted(self.holders[tile]) if len(hands[seat]) < 7]:
                    hands[generator.choice(seats)].append(tile)
            deal = Deal(tuple(map(tuple, hands)))
            if all(len(hand) == 7 for hand in hands) and not deal.must_be_redealt(self.knowledge.rules):
                return deal
        raise AssertionError("no deal agrees with the position")


def match_at(knowledge, generator, seat=0):
    """A match that the engine has played up to the position, with the solver in `seat`, on some deal."""
    hands, public_round = Unseen(knowledge).deal(generator).hands, knowledge.public_round
    score, hanging, eggs = knowledge.standing.score, knowledge.standing.hanging, knowledge.standing.eggs
    order = -1 if seat % 2 else 1
    match = Match(
        knowledge.rules,
        standing=Standing(score[::order], hanging[::order], eggs, ()),
        leader=None if public_round.is_lead_forced else (public_round.leader + seat) % 4,
    )
    match.deal(Deal(tuple(hands[(each - seat) % 4] for each in range(4))))
    for mover, move in public_round.plays:
        match.play(move, (mover + seat) % 4)
    return match


def round_to_mine(match, generator, margin=0.5):
    """Plays the round out as a match's second, with a review that has this margin at the present move."""
    request = RoundToMine(rules=rules_to_proto(match.rules))
    request.rounds.add(number=1).showdown.line.after.CopyFrom(standing_to_proto(match.standing))
    candidates = [Candidate(chance=margin), Candidate(chance=0)]
    request.review.decisions.append(Choice(move=len(match.round.plays), candidates=candidates))
    while not match.round.is_over:
        match.play(generator.choice(match.round.legal_moves))
    request.rounds.append(
        revealed_round_to_proto(match, 1, [round_pb2.MOVER_PLAYER] * len(match.round.plays))
    )
    request.rounds[-1].number = 2
    return request
