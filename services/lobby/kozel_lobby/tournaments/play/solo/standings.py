"""Individual standings. A round sat out counts as the person's average game."""

from collections import Counter
from fractions import Fraction

from kozel.v1 import tournament_pb2 as pb
from kozel_api.rules import rules_from_proto
from kozel_lobby.tournaments.play.difference import winning_margin
from kozel_lobby.tournaments.play.event import entries_of, games_of, is_table, side_of

# The lesser is the better.
Rank = tuple[bool, float, int]


def individual_standings(tournament: pb.Tournament) -> list[pb.Placing]:
    """Ranks by points, and then by difference. Whoever left without a game comes last."""
    wins, losses, rests, difference = _tally(tournament)
    rows = []
    for one in sorted({one for game in games_of(tournament) for one in entries_of(game)}):
        played = wins[one] + losses[one]
        factor = Fraction(played + rests[one], played or 1)
        rows.append(
            pb.Placing(
                entry=one,
                wins=wins[one],
                losses=losses[one],
                rests=rests[one],
                points=float(wins[one] * factor),
                difference=round(difference[one] * factor),
            )
        )

    def drawn_pair(row: pb.Placing) -> int:
        return min(row.entry, tournament.entries[row.entry - 1].drawn_partner or row.entry)

    def rank(row: pb.Placing) -> Rank:
        has_left = tournament.entries[row.entry - 1].state != pb.ENTRY_STATE_IN
        return has_left and not row.wins + row.losses, -row.points, -row.difference

    rows.sort(key=lambda row: (rank(row), drawn_pair(row)))
    # Drawn partners who are level take up one place, so that the next two are second and not third.
    above: set[tuple[Rank, int]] = set()
    places: dict[Rank, int] = {}
    for row in rows:
        row.place = places.setdefault(rank(row), len(above) + 1)
        above.add((rank(row), drawn_pair(row)))
    return rows


def _tally(tournament: pb.Tournament) -> tuple[Counter[int], Counter[int], Counter[int], Counter[int]]:
    rules = rules_from_proto(tournament.settings.rules)
    wins, losses, rests, difference = (Counter[int]() for _ in range(4))
    for round_ in tournament.rounds:
        for game in round_.games:
            # Counted any sooner, a rest would put its person ahead of those who are still playing.
            if round_.state == pb.ROUND_STATE_DONE:
                rests.update(entries_of(game) if game.decision == pb.DECISION_BYE else game.excused)
            if not (game.decision and is_table(game)):
                continue
            ahead = winning_margin(rules, game)
            for side in (0, 1):
                has_won = game.entries[side] == game.winner
                for one in set(side_of(game, side)).difference(game.excused):
                    (wins if has_won else losses)[one] += 1
                    difference[one] += ahead if has_won else -ahead
    return wins, losses, rests, difference
