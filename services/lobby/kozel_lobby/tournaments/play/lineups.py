"""Who plays for an entry, and who did in each round."""

from copy import deepcopy

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import bad_request
from kozel_lobby.tournaments.play import entries
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.games import pair_in_round


def substitute(event: Event, substitution: pb.Substitution) -> Player:
    """Replaces one of an entry's players, and returns who was replaced."""
    entry, player = event.entry(substitution.entry), substitution.player
    if substitution.partner > 1:
        raise bad_request("a partner is 0 or 1")
    remember(entry, _last_round_played(event, entry))
    while len(entry.pair.players) < 2:
        entry.pair.players.add()
    replaced = deepcopy(entry.pair.players[substitution.partner])
    if player.id and player.id == entry.pair.players[1 - substitution.partner].id:
        raise entries.already_entered()
    entry.pair.players[substitution.partner].CopyFrom(player)
    entries.check_free(event, entry)
    return replaced


def rename(event: Event, renaming: pb.Renaming) -> None:
    """Corrects one line-up of an in-person pair, and the same names in the pair's other line-ups."""
    if not event.settings.in_person:
        raise bad_request("online, a pair and its players go by their own names")
    entry, right = event.entry(renaming.entry), renaming.pair
    if renaming.round and event.settings.club_id:
        raise bad_request("in a club, a player who has been replaced is renamed on the roster")
    named = pair_in_round(entry, renaming.round) if renaming.round else entry.pair
    wrong = deepcopy(named)
    for pair in (entry.pair, *(lineup.pair for lineup in entry.earlier)):
        pair.name = right.name or ("" if pair.players else pair.name)
        for player, was, corrected in zip(pair.players, wrong.players, right.players, strict=False):
            if player == was:
                player.CopyFrom(corrected)
    named.CopyFrom(right)


def remember(entry: pb.Entry, last_round: int) -> None:
    """Records the present pair as the one that played up to `last_round`.

    The first is kept even if it never played, for the log's lines that have no names of their own.
    """
    if not entry.earlier or entry.earlier[-1].last_round < last_round:
        entry.earlier.add(pair=entry.pair, last_round=last_round)


def give_up_rounds(entry: pb.Entry, after: int) -> None:
    """Leaves the rounds after this one to those who are in the pair now."""
    for lineup in entry.earlier:
        lineup.last_round = min(lineup.last_round, after)


def _last_round_played(event: Event, entry: pb.Entry) -> int:
    count = len(event.tournament.rounds)
    if not count:
        return 0
    own = (game for game in event.round.games if entry.number in game.entries)
    return count if any(game.started or game.decision or game.erased for game in own) else count - 1
