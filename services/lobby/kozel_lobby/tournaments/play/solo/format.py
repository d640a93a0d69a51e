"""Rounds for people who enter alone. A round sat out counts as the person's average game."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from kozel.v1 import tournament_pb2 as pb
from kozel_api.rules import rules_from_proto
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.format import Format
from kozel_lobby.tournaments.play.games import NOBODY, entries_of, games_of, is_table, side_of
from kozel_lobby.tournaments.play.placings import has_played, ranked, winning_margin
from kozel_lobby.tournaments.play.solo import draw as drawing


class SoloRounds(Format):
    def __init__(self, partners: pb.Partners.ValueType) -> None:
        self.pairs_by_wins = partners == pb.PARTNERS_DRAWN

    def standings(self, tournament: pb.Tournament) -> list[pb.Placing]:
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

        rows.sort(key=drawn_pair)
        placed = ranked(filter(has_played, rows), lambda row: (row.points, row.difference), drawn_pair)
        return placed + [row for row in rows if not has_played(row)]

    def next_games(self, event: Event, draw: int, posted: Sequence[pb.Game]) -> list[pb.Game]:
        left = self.rounds_planned(event) - len(event.tournament.rounds)
        has_a_table = len(event.entries_in()) >= event.fewest_entries
        return drawing.next_games(event, draw, left, posted) if left and has_a_table else []

    def rounds_planned(self, event: Event) -> int:
        people = len(event.seeded())
        if event.settings.partners == pb.PARTNERS_DRAWN:
            usual = max(3, (people // 2 - 1).bit_length())
        else:
            # Four people have only three partners each.
            usual = 3 if people == 4 else max(5, (people - 1).bit_length())
        return max(len(event.tournament.rounds), event.settings.rounds or usual)

    def seed(self, event: Event, draw: int, posted: Sequence[pb.Game]) -> None:
        drawing.seed(event, draw, posted)

    def settle_without_play(self, event: Event, game: pb.Game) -> None:
        """Forfeits for a side that is a person short. A match in play goes on, for the other three."""
        there = [len(_still_in(event, game, side)) for side in (0, 1)]
        if not is_table(game):
            game.decision = pb.DECISION_BYE if any(there) else pb.DECISION_FORFEIT
        elif sum(there) < 4 and not game.erased and not game.started:
            game.winner = game.entries[there.index(2)] if 2 in there else NOBODY
            game.decision = pb.DECISION_FORFEIT
            excuse_partners(event, game)


def excuse_partners(event: Event, game: pb.Game) -> None:
    """Notes who lost a forfeited game only because the partner whom they were given is out."""
    for side in (0, 1):
        there = _still_in(event, game, side)
        if game.partners and len(there) == 1 and game.winner != game.entries[side]:
            game.excused.extend(there)


def _still_in(event: Event, game: pb.Game, side: int) -> list[int]:
    return [number for number in side_of(game, side) if event.entry(number).state == pb.ENTRY_STATE_IN]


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
