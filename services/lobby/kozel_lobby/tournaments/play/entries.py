"""Who is in a tournament, who waits, and who has gone."""

from collections.abc import Hashable

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_ALREADY_ENTERED, ERROR_CODE_TOO_EARLY
from kozel.v1.player_pb2 import Pair, Player
from kozel_api.refusal import RefusedError, bad_request, forbidden, not_found, too_many
from kozel_lobby.tournaments.play.event import Event, games_of, is_untouched, too_late

MAX_PAIRS, MAX_IN_ROUND_ROBIN = 512, 128
# With those that wait or have gone.
MAX_ENTRIES = 1024
LIVE = (pb.ENTRY_STATE_IN, pb.ENTRY_STATE_WAITING)


def identity_of(pair: Pair) -> Hashable:
    """The same two in either order, or in person the same names."""
    players = frozenset(player.id or player.name.casefold() for player in pair.players)
    return players or pair.name.casefold()


def entry_of(event: Event, player_id: str) -> pb.Entry | None:
    for entry in event.tournament.entries:
        if entry.state in LIVE and any(player.id == player_id for player in entry.pair.players):
            return entry
    return None


def enter(event: Event, pair: Pair, points: int = 0) -> pb.Entry:
    """As a pair does by itself: it takes its turn."""
    entry = _entry_for(event, pair, points)
    if entry.state in LIVE:
        return entry
    if entry.state == pb.ENTRY_STATE_REMOVED:
        raise forbidden("an organiser has withdrawn this pair")
    _check_free(event, entry)
    if event.has_started and event.settings.format == pb.FORMAT_KNOCKOUT and not _is_still_seeding(event):
        raise too_late("a knockout takes nobody once play has begun")
    has_room = _has_played(event, entry) if event.has_started else _has_room(event)
    entry.state = pb.ENTRY_STATE_IN if has_room else pb.ENTRY_STATE_WAITING
    # Whoever enters during check-in is evidently here; but a list typed in beforehand shows nothing.
    entry.checked_in = event.tournament.check_in_open and not event.settings.in_person
    return entry


def add(event: Event, pair: Pair, points: int) -> pb.Entry:
    return admit(event, _entry_for(event, pair, points))


def admit(event: Event, entry: pb.Entry) -> pb.Entry:
    """As an organiser does, whatever the limit."""
    if entry.state != pb.ENTRY_STATE_IN:
        _check_free(event, entry)
        if len(event.entries_in()) >= most_pairs(event.settings):
            raise too_many(most_pairs(event.settings), "pairs in this format")
        is_new_to_bracket = event.settings.format == pb.FORMAT_KNOCKOUT and not entry.seed
        if event.has_started and is_new_to_bracket and not _is_still_seeding(event):
            raise too_late("a knockout takes nobody once play has begun")
    entry.state, entry.checked_in = pb.ENTRY_STATE_IN, True
    return entry


def withdraw(event: Event, entry: pb.Entry, state: pb.EntryState.ValueType) -> None:
    entry.state, entry.checked_in = state, False
    fill_places(event)


def fill_places(event: Event) -> None:
    if not event.has_started:
        waiting = [entry for entry in event.tournament.entries if entry.state == pb.ENTRY_STATE_WAITING]
        for entry in waiting[: max(0, event.settings.max_pairs - len(event.entries_in()))]:
            entry.state = pb.ENTRY_STATE_IN


def check_in(event: Event, player_id: str) -> None:
    entry = entry_of(event, player_id)
    if entry is None:
        raise not_found("entry of this player")
    if not (event.tournament.check_in_open or event.has_started):
        raise RefusedError(ERROR_CODE_TOO_EARLY, "check-in is not open")
    entry.checked_in = True


def ready_to_start(event: Event) -> list[pb.Entry]:
    """Those on the waiting list who have checked in take the places of those who have not."""
    here = [
        entry for entry in event.tournament.entries if entry.checked_in or not event.settings.check_in_minutes
    ]
    ready = [entry for entry in here if entry.state == pb.ENTRY_STATE_IN]
    waiting = [entry for entry in here if entry.state == pb.ENTRY_STATE_WAITING]
    return ready + waiting[: max(0, event.settings.max_pairs - len(ready))]


def close_check_in(event: Event) -> None:
    ready = ready_to_start(event)
    for entry in event.entries_in():
        entry.state = pb.ENTRY_STATE_ABSENT
    for entry in ready:
        entry.state = pb.ENTRY_STATE_IN


def substitute(event: Event, substitution: pb.Substitution) -> Player:
    """Returns who was replaced."""
    entry, player = event.entry(substitution.entry), substitution.player
    if substitution.partner > 1:
        raise bad_request("a partner is 0 or 1")
    while len(entry.pair.players) < 2:
        entry.pair.players.add()
    replaced = Player.FromString(entry.pair.players[substitution.partner].SerializeToString())
    if player.id and player.id == entry.pair.players[1 - substitution.partner].id:
        raise _already_entered()
    entry.pair.players[substitution.partner].CopyFrom(player)
    _check_free(event, entry)
    return replaced


def would_wait(tournament: pb.Tournament, count: int) -> int:
    """How many of a list's pairs. After the start a list is admitted past the limit."""
    if tournament.state != pb.TOURNAMENT_STATE_ENTERING:
        return 0
    taken = sum(entry.state == pb.ENTRY_STATE_IN for entry in tournament.entries)
    return max(0, count - max(0, tournament.settings.max_pairs - taken))


def most_pairs(settings: pb.TournamentSettings) -> int:
    return MAX_IN_ROUND_ROBIN if settings.format == pb.FORMAT_ROUND_ROBIN else MAX_PAIRS


def _entry_for(event: Event, pair: Pair, points: int) -> pb.Entry:
    """In person, two pairs may have the same names, so each is a new entry."""
    entries = event.tournament.entries
    for entry in () if event.settings.in_person else entries:
        if identity_of(entry.pair) == identity_of(pair):
            return entry
    if len(entries) >= MAX_ENTRIES:
        raise too_many(MAX_ENTRIES, "entries")
    return entries.add(number=len(entries) + 1, pair=pair, rating_points=points)


def _check_free(event: Event, entry: pb.Entry) -> None:
    ids = {player.id for player in entry.pair.players} - {""}
    for other in event.tournament.entries if ids else ():
        if (
            other.number != entry.number
            and other.state in LIVE
            and any(one.id in ids for one in other.pair.players)
        ):
            raise _already_entered()


def _has_room(event: Event) -> bool:
    return (
        sum(entry.state == pb.ENTRY_STATE_IN for entry in event.tournament.entries) < event.settings.max_pairs
    )


def _has_played(event: Event, entry: pb.Entry) -> bool:
    return any(entry.number in game.entries for game in games_of(event.tournament))


def _is_still_seeding(event: Event) -> bool:
    """Real tables may be playing without our knowing."""
    if not event.tournament.rounds:
        return True
    may_be_playing = event.settings.in_person and event.round.state != pb.ROUND_STATE_PAIRED
    return len(event.tournament.rounds) == 1 and is_untouched(event.round) and not may_be_playing


def _already_entered() -> RefusedError:
    return RefusedError(ERROR_CODE_ALREADY_ENTERED, "one of the two is in another entry")
