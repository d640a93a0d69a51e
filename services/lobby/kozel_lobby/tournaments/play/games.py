"""Simple questions about a tournament's games: who plays in them, where, and whether they have a result."""

from collections.abc import Iterator, Sequence

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.player_pb2 import Pair, Player

NOBODY = 0
# Two entries' numbers. A bye has NOBODY second.
Meeting = tuple[int, int]


def in_order(two: Sequence[int]) -> Meeting:
    one, other = two
    return (one, other) if one < other else (other, one)


def games_of(tournament: pb.Tournament) -> Iterator[pb.Game]:
    return (game for round_ in tournament.rounds for game in round_.games)


def pair_in_round(entry: pb.Entry, number: int) -> Pair:
    return next((lineup.pair for lineup in entry.earlier if lineup.last_round >= number), entry.pair)


def side_of(game: pb.Game, side: int) -> list[int]:
    """Returns the entries that play on a side: one pair, two people who entered alone, or none."""
    return [number for number in (game.entries[side], *game.partners[side : side + 1]) if number]


def entries_of(game: pb.Game) -> list[int]:
    """Returns all the entries in a game, on either side."""
    return [number for number in (*game.entries, *game.partners) if number]


def side_in(game: pb.Game, number: int) -> int:
    """Returns the side on which one of the game's entries plays."""
    return int(number not in side_of(game, 0))


def is_table(game: pb.Game) -> bool:
    """Returns whether the game has two sides, unlike a bye or somebody's turn to sit out."""
    return NOBODY not in game.entries


def clear_result(game: pb.Game) -> None:
    """Leaves the game as it was drawn, with no table."""
    for name in (
        "table_id",
        "started",
        "score",
        "decision",
        "winner",
        "overruled_winner",
        "erased",
        "excused",
        "arrangement_id",
        "starts_at",
    ):
        game.ClearField(name)


def players_of(tournament: pb.Tournament, round_number: int, game: pb.Game, side: int) -> list[Player]:
    """Returns who plays on a side of a game of that round."""
    entries = (tournament.entries[number - 1] for number in side_of(game, side))
    return [player for entry in entries for player in pair_in_round(entry, round_number).players]


def table_number_of(game: pb.Game, place: int) -> int:
    """Returns the number of the table of the game that has this place in its round, from 1."""
    return game.table or place


def game_at_table(round_: pb.TournamentRound, table: int) -> int:
    """Returns the place, from 1, of the round's latest game of two sides at that table, or 0 for none."""
    places = (
        place
        for place, game in enumerate(round_.games, 1)
        if table_number_of(game, place) == table and is_table(game)
    )
    return max(places, default=0)


def loser_of(game: pb.Game) -> int:
    """Returns the loser, or NOBODY if the game is undecided or both have lost."""
    return sum(game.entries) - game.winner if game.winner else NOBODY


def is_untouched(round_: pb.TournamentRound) -> bool:
    """Returns whether nobody has played in the round, so that it can still be taken back."""
    return not any(map(is_played_in, round_.games))


def counts(game: pb.Game) -> bool:
    """Returns whether the game has a result that counts."""
    return game.decision not in (pb.DECISION_UNSPECIFIED, pb.DECISION_VOID)


def is_played_in(game: pb.Game) -> bool:
    return game.started or game.decision == pb.DECISION_TYPED


def has_own_result(game: pb.Game) -> bool:
    """Returns whether the game was played or decided at its table, unlike a bye."""
    return is_played_in(game) or bool(game.table_id and game.decision)


def has_own_results(rounds: Sequence[pb.TournamentRound]) -> bool:
    return any(has_own_result(game) for round_ in rounds for game in round_.games)


def is_forfeit(game: pb.Game) -> bool:
    return game.decision == pb.DECISION_FORFEIT or (game.decision == pb.DECISION_TYPED and not game.score)
