"""Deleting an entry that was a mistake."""

from kozel.v1 import tournament_pb2 as pb
from kozel_api.refusal import too_late
from kozel_lobby.tournaments.play import entries, lineups
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.games import NOBODY, entries_of, is_played_in
from kozel_lobby.tournaments.play.lifecycle import scheduler_of
from kozel_lobby.tournaments.play.solo import seats


def delete(event: Event, entry: pb.Entry) -> None:
    own = [
        (round_, game)
        for round_ in event.tournament.rounds
        for game in round_.games
        if entry.number in entries_of(game)
    ]
    is_past = any(game.sheet.rounds or (event.is_winners_stay and game.decision) for _, game in own)
    if is_past or any(round_.state == pb.ROUND_STATE_DONE or is_played_in(game) for round_, game in own):
        raise too_late("the pair has a result: withdraw it instead", reason="entry_has_played")
    was_in = entry.state == pb.ENTRY_STATE_IN
    lineups.remember(entry, 0)
    entry.ClearField("pair")
    entry.seed = 0
    if entry.drawn_partner:
        event.tournament.entries[entry.drawn_partner - 1].drawn_partner = NOBODY
        entry.drawn_partner = NOBODY
    entries.withdraw(event, entry, pb.ENTRY_STATE_DELETED)
    if event.is_winners_stay:
        # Its game is taken back at the next advance, as anybody's who leaves.
        return
    if own and event.round.state == pb.ROUND_STATE_PLAYING:
        (seats.take_out if event.is_solo else _take_out)(event, own[0][1], entry.number)
    elif own or was_in:
        scheduler_of(event).follow_entries()


def _take_out(event: Event, game: pb.Game, number: int) -> None:
    """Gives the entry's opponent a bye, in such a way that no table changes its number."""
    left = [NOBODY if entry == number else entry for entry in game.entries]
    game.CopyFrom(pb.Game(entries=left if event.is_knockout else sorted(left, reverse=True)))
    games = event.round.games
    if not event.is_knockout and not any(games[-1].entries):
        games.pop()
