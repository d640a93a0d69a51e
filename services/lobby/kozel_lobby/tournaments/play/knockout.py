"""A knockout, and its bracket."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from kozel.v1 import tournament_pb2 as pb
from kozel_api.refusal import too_late
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.format import Format
from kozel_lobby.tournaments.play.games import NOBODY, has_own_result, loser_of
from kozel_lobby.tournaments.play.placings import RankKey, attendance, ranked, ranking_of, tally


class Knockout(Format):
    def standings(self, tournament: pb.Tournament) -> list[pb.Placing]:
        progress, is_fide = _progress(tournament), ranking_of(tournament) == pb.RANKING_FIDE
        came, missed = attendance(tournament) if is_fide else (Counter(), Counter())
        left = {entry.number for entry in tournament.entries if is_fide and entry.state != pb.ENTRY_STATE_IN}
        never_came = {entry for entry in (*missed, *left) if not came[entry]}

        def rank_key(row: pb.Placing) -> RankKey:
            return row.entry not in never_came, *progress[row.entry], -missed[row.entry]

        rows = ranked(tally(tournament), rank_key)
        if tournament.state == pb.TOURNAMENT_STATE_FINISHED:
            # Nobody is the champion if both have forfeited the final.
            above = 0
            for _, level in groupby(rows, rank_key):
                least = above + 1
                for row in level:
                    row.place = max(row.place, least, 2 if row.losses else 1)
                    above = row.place if is_fide else 0
            # In a small field, even the last place is on the podium.
            for row in rows:
                if row.entry in never_came:
                    row.place = 0
        return rows

    def next_games(self, event: Event, draw: int, posted: Sequence[pb.Game]) -> list[pb.Game]:
        if event.tournament.rounds:
            return _round_after(event.round.games) if event.entries_in() else []
        return _first_round(event.seeded()) if len(event.entries_in()) > 1 else []

    def rounds_planned(self, event: Event) -> int:
        rounds = event.tournament.rounds
        return max(len(rounds), len(rounds[0].games).bit_length())

    def takes_newcomers(self, event: Event) -> bool:
        """Returns whether the bracket can still be redrawn. In person, a begun round may be in play."""
        if not event.tournament.rounds:
            return True
        may_be_playing = event.settings.in_person and event.round.state != pb.ROUND_STATE_PAIRED
        has_results = any(map(has_own_result, event.round.games))
        return len(event.tournament.rounds) == 1 and not has_results and not may_be_playing


def repair(corrected: pb.TournamentRound, following: pb.TournamentRound) -> set[int]:
    """Makes a round follow from the corrected one before it, and returns who is in a game that has changed.

    Raises TOO_LATE if such a game has been played in.
    """
    games, due = following.games, _round_after(corrected.games)
    changed = [
        place for place, game in enumerate(games) if place >= len(due) or game.entries != due[place].entries
    ]
    if following.state == pb.ROUND_STATE_DONE or any(has_own_result(games[place]) for place in changed):
        raise too_late("a game that follows from this result has been played in", reason="next_game_played")
    del games[len(due) :]
    games.extend(due[len(games) :])
    changed = [place for place in changed if place < len(due)]
    for place in changed:
        games[place].CopyFrom(due[place])
    return {entry for place in changed for entry in due[place].entries} - {NOBODY}


def _first_round(seeded: Sequence[int]) -> list[pb.Game]:
    """Returns the first round. The best seeds get the byes, and the top two meet only in the final."""
    order = [0]
    while len(order) < len(seeded):
        order = [seed for better in order for seed in (better, 2 * len(order) - 1 - better)]
    return _in_twos([seeded[seed] if seed < len(seeded) else NOBODY for seed in order])


def _round_after(games: Sequence[pb.Game]) -> list[pb.Game]:
    """Returns the games that follow these, or none after the final."""
    bracket = [game for game in games if not game.for_third_place]
    if len(bracket) == 1:
        return []
    next_games = _in_twos([game.winner for game in bracket])
    if len(bracket) == 2 and all(map(loser_of, bracket)):
        next_games.append(pb.Game(entries=map(loser_of, bracket), for_third_place=True))
    return next_games


def _in_twos(entries: Sequence[int]) -> list[pb.Game]:
    return [pb.Game(entries=entries[place : place + 2]) for place in range(0, len(entries), 2)]


def _progress(tournament: pb.Tournament) -> dict[int, tuple[int, int]]:
    """Returns how far each entry has got in the bracket, and whether it took third place."""
    progress = {}
    for number, round_ in enumerate(tournament.rounds):
        for game in round_.games:
            for entry in game.entries:
                has_won = int(entry == game.winner)
                progress[entry] = (
                    (2 * number - 2, has_won) if game.for_third_place else (2 * (number + has_won), 0)
                )
    return progress
