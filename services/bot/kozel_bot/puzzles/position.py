"""A puzzle's position: what one seat sees of one round, and the score."""

from kozel.internal.v1.puzzle_store_pb2 import StoredPuzzle
from kozel.v1 import round_pb2
from kozel_api.moves import move_from_proto, move_to_proto
from kozel_api.puzzles import legal_moves, puzzle_id, result_of
from kozel_api.rounds import standing_to_proto, tiles_to_proto
from kozel_api.rules import rules_from_proto, rules_to_proto
from kozel_bot.knowledge import PublicRound, SeatKnowledge, standing_in
from kozel_engine import Move, Play, Standing, Tile


class Position:
    """A seat's knowledge as a solver has it: from seat 0, and without the earlier rounds."""

    def __init__(self, knowledge: SeatKnowledge) -> None:
        self.knowledge = _from_seat_zero(knowledge)
        self._played = [move for _, move in knowledge.public_round.plays]
        self.legal = legal_moves(self._played, knowledge.hand)
        # One move for each position that the solver can bring about.
        self.options = list({result_of(self._played, move): move for move in reversed(self.legal)}.values())

    @staticmethod
    def of_puzzle(puzzle: StoredPuzzle) -> "Position":
        plays = tuple(Play(move.seat, move_from_proto(move.action)) for move in puzzle.moves)
        rules, hand = rules_from_proto(puzzle.rules), frozenset(map(Tile.parse, puzzle.hand))
        public_round = PublicRound(puzzle.leader, puzzle.lead_is_forced, plays)
        return Position(SeatKnowledge(rules, standing_in(puzzle.standing), 0, hand, public_round))

    def is_same(self, one: Move, other: Move) -> bool:
        """Returns whether two legal moves lead to the same position."""
        return result_of(self._played, one) == result_of(self._played, other)

    def to_puzzle(self) -> StoredPuzzle:
        """Returns a puzzle that has its position and its id, and no answer yet."""
        knowledge, public_round = self.knowledge, self.knowledge.public_round
        puzzle = StoredPuzzle(
            rules=rules_to_proto(knowledge.rules),
            standing=standing_to_proto(knowledge.standing),
            leader=public_round.leader,
            lead_is_forced=public_round.is_lead_forced,
            moves=(
                round_pb2.Move(seat=seat, action=move_to_proto(move)) for seat, move in public_round.plays
            ),
            hand=tiles_to_proto(sorted(knowledge.hand)),
        )
        puzzle.id = puzzle_id(puzzle)
        return puzzle


def _from_seat_zero(knowledge: SeatKnowledge) -> SeatKnowledge:
    rules, standing, public_round = knowledge.rules, knowledge.standing, knowledge.public_round
    side = rules.side_of(knowledge.seat)

    def turned(seat: int) -> int:
        return (seat - knowledge.seat) % rules.players

    def own_first(by_side: tuple[int, ...]) -> tuple[int, ...]:
        return by_side[side:] + by_side[:side]

    return SeatKnowledge(
        rules,
        Standing(own_first(standing.score), own_first(standing.hanging), standing.eggs, ()),
        0,
        knowledge.hand,
        PublicRound(
            turned(public_round.leader),
            public_round.is_lead_forced,
            tuple(Play(turned(seat), move) for seat, move in public_round.plays),
        ),
    )
