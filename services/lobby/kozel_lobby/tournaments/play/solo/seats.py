"""Changing who sits where in a round that has been drawn. An entry is always one and the same person."""

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.player_pb2 import Pair, Player
from kozel_api.refusal import bad_request, too_late
from kozel_lobby.tournaments.play import entries
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.games import NOBODY, clear_result, entries_of, is_table
from kozel_lobby.tournaments.play.lifecycle import scheduler_of


def substitute(event: Event, substitution: pb.Substitution) -> Player:
    """Withdraws a person, whose seat and drawn partner go to another, and returns who was withdrawn.

    The substitute has an entry of their own, and so takes over no results.
    """
    leaving = event.entry(substitution.entry)
    coming = _entry_of_substitute(event, substitution)
    if coming.number == leaving.number:
        raise bad_request("nobody can replace themselves", reason="replaces_themselves")
    game, own = _game_of(event, leaving.number), _game_of(event, coming.number)
    takes_seat = game and is_table(game) and not game.started and _can_be_played(event, game, leaving.number)
    if own and is_table(own) and takes_seat:
        raise too_late("the substitute has a game in this round", reason="substitute_is_playing")
    entries.admit(event, coming)
    substitution.player.CopyFrom(coming.pair.players[0])
    _hand_over_partner(event, leaving, coming)
    if game and takes_seat:
        _seat(event, game, leaving.number, coming.number)
    if leaving.state in entries.LIVE:
        entries.withdraw(event, leaving, pb.ENTRY_STATE_WITHDRAWN)
    if not takes_seat:
        scheduler_of(event).follow_entries()
    return leaving.pair.players[0]


def take_out(event: Event, game: pb.Game, number: int) -> None:
    """Takes a deleted entry out of a round under way, in such a way that no table changes its number."""
    games = event.round.games
    resting = [one for one in games if not is_table(one) and one.entries[0]]
    free = [one.entries[0] for one in resting if event.entry(one.entries[0]).state == pb.ENTRY_STATE_IN]
    if not is_table(game):
        games.remove(game)
    elif free and event.settings.in_person:
        _seat(event, game, number, free[0])
    else:
        others = [one for one in entries_of(game) if one != number]
        game.CopyFrom(pb.Game(entries=(NOBODY, NOBODY)))
        games.extend(pb.Game(entries=(one, NOBODY)) for one in others)


def _entry_of_substitute(event: Event, substitution: pb.Substitution) -> pb.Entry:
    if substitution.by_entry:
        return event.entry(substitution.by_entry)
    person = Pair(players=[substitution.player])
    for entry in event.tournament.entries:
        if entry.pair.players and entries.identity_of(entry.pair) == entries.identity_of(person):
            return entry
    return entries.add(event, person, 0)


def _game_of(event: Event, number: int) -> pb.Game | None:
    games = event.round.games if event.is_running else ()
    return next((game for game in games if number in entries_of(game)), None)


def _can_be_played(event: Event, game: pb.Game, leaving: int) -> bool:
    has_left = event.entry(leaving).state != pb.ENTRY_STATE_IN
    return not game.decision or (game.decision == pb.DECISION_FORFEIT and has_left)


def _seat(event: Event, game: pb.Game, leaving: int, coming: int) -> None:
    if rest := _game_of(event, coming):
        event.round.games.remove(rest)
    for seats in (game.entries, game.partners):
        seats[:] = [coming if one == leaving else one for one in seats]
    if game.decision:
        clear_result(game)
        scheduler_of(event).wait_for_arrivals()


def _hand_over_partner(event: Event, leaving: pb.Entry, coming: pb.Entry) -> None:
    if leaving.drawn_partner and not coming.drawn_partner:
        event.tournament.entries[leaving.drawn_partner - 1].drawn_partner = coming.number
        coming.drawn_partner, leaving.drawn_partner = leaving.drawn_partner, NOBODY
