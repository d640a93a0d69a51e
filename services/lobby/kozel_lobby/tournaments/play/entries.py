"""Who is in a tournament, who waits, and who has gone."""

from collections.abc import Hashable

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_ALREADY_ENTERED, ERROR_CODE_TOO_EARLY
from kozel.v1.player_pb2 import Pair
from kozel_api.refusal import RefusedError, forbidden, not_found, stale, too_late, too_many
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.formats import format_of
from kozel_lobby.tournaments.play.games import entries_of, games_of

MAX_PAIRS, MAX_IN_ROUND_ROBIN, MAX_PEOPLE = 512, 128, 128
# This counts entries that wait or have gone too.
MAX_ENTRIES = 1024
LIVE = (pb.ENTRY_STATE_IN, pb.ENTRY_STATE_WAITING)


def identity_of(pair: Pair) -> Hashable:
    """Returns a key that is equal for the same two in either order, or in person for the same names."""
    players = frozenset(player.id or player.name.casefold() or player.person_id for player in pair.players)
    return players or pair.name.casefold()


def entry_of(event: Event, player_id: str) -> pb.Entry | None:
    for entry in event.tournament.entries:
        if entry.state in LIVE and any(player.id == player_id for player in entry.pair.players):
            return entry
    return None


def enter(event: Event, pair: Pair, points: int = 0) -> pb.Entry:
    """Enters a pair at its own request: in if there is room, and otherwise on the waiting list."""
    entry = _entry_for(event, pair, points)
    if entry.state in LIVE:
        return entry
    if entry.state == pb.ENTRY_STATE_REMOVED:
        raise forbidden("an organiser has withdrawn this pair", reason="withdrawn_by_organiser")
    check_free(event, entry)
    _check_takes_newcomers(event)
    if event.tournament.line.closed:
        raise too_late("the line has closed", reason="line_closed")
    has_room = _has_room(event) if _is_open_to_all(event) else _has_played(event, entry)
    if not has_room and not event.is_winners_stay and event.tournament.organiser.id in event.gone.organisers:
        raise too_late("nobody is left to admit a latecomer", reason="tournament_has_no_organiser")
    entry.state, entry.lapse = pb.ENTRY_STATE_IN if has_room else pb.ENTRY_STATE_WAITING, pb.LAPSE_UNSPECIFIED
    entry.turn = 1 + max(map(_turn_of, event.tournament.entries))
    # Whoever enters during check-in is evidently here; but a list typed in beforehand shows nothing.
    entry.checked_in = event.tournament.check_in_open and not event.settings.in_person
    return entry


def add(event: Event, pair: Pair, points: int) -> pb.Entry:
    return admit(event, _entry_for(event, pair, points))


def admit(event: Event, entry: pb.Entry) -> pb.Entry:
    """Lets an entry in at an organiser's request, even past `max_pairs`."""
    if entry.state != pb.ENTRY_STATE_IN:
        if event.gone.lapse_of(entry.pair) == pb.LAPSE_PLAYER_GONE:
            raise forbidden("one of the two can no longer play here", reason="entrant_gone")
        check_free(event, entry)
        if len(event.entries_in()) >= most_pairs(event.settings):
            raise too_many(most_pairs(event.settings), "pairs in this format", reason="too_many_for_format")
        if not entry.seed:
            _check_takes_newcomers(event)
        if event.gone.lapse_of(entry.pair) == pb.LAPSE_PAIR_PARTED:
            # An organiser may put any two together.
            entry.pair.id = ""
    entry.state, entry.checked_in, entry.lapse = pb.ENTRY_STATE_IN, True, pb.LAPSE_UNSPECIFIED
    return entry


def withdraw(event: Event, entry: pb.Entry, state: pb.EntryState.ValueType) -> None:
    entry.state, entry.checked_in = state, False
    for game in event.open_games():
        if entry.number in entries_of(game):
            game.erased = False
    fill_places(event)


def fill_places(event: Event) -> None:
    if _is_open_to_all(event):
        waiting = [entry for entry in in_turn(event) if entry.state == pb.ENTRY_STATE_WAITING]
        for entry in waiting[: max(0, event.settings.max_pairs - len(event.entries_in()))]:
            entry.state = pb.ENTRY_STATE_IN


def check_in(event: Event, player_id: str) -> None:
    entry = entry_of(event, player_id)
    if entry is None:
        raise not_found("entry of this player", reason="not_entered")
    if not (event.tournament.check_in_open or event.has_started):
        raise RefusedError(ERROR_CODE_TOO_EARLY, "check-in is not open", reason="check_in_not_open")
    entry.checked_in = True


def ready_to_start(event: Event) -> list[pb.Entry]:
    """Returns who would start now. Waiting pairs that have checked in replace those that have not."""
    here = [entry for entry in in_turn(event) if entry.checked_in or not event.settings.check_in_minutes]
    ready = [entry for entry in here if entry.state == pb.ENTRY_STATE_IN]
    waiting = [entry for entry in here if entry.state == pb.ENTRY_STATE_WAITING]
    return ready + waiting[: max(0, event.settings.max_pairs - len(ready))]


def close_check_in(event: Event) -> None:
    ready = ready_to_start(event)
    for entry in event.entries_in():
        entry.state = pb.ENTRY_STATE_ABSENT
    for entry in ready:
        entry.state = pb.ENTRY_STATE_IN


def would_wait(tournament: pb.Tournament, count: int) -> int:
    """Returns how many of a list's pairs would wait. After the start a list is admitted past the limit."""
    if tournament.state != pb.TOURNAMENT_STATE_ENTERING:
        return 0
    taken = sum(entry.state == pb.ENTRY_STATE_IN for entry in tournament.entries)
    return max(0, count - max(0, tournament.settings.max_pairs - taken))


def most_pairs(settings: pb.TournamentSettings) -> int:
    if settings.partners:
        return MAX_PEOPLE
    return MAX_IN_ROUND_ROBIN if settings.format == pb.FORMAT_ROUND_ROBIN else MAX_PAIRS


def _entry_for(event: Event, pair: Pair, points: int) -> pb.Entry:
    """Returns the pair's entry, adding one if need be. In person, names may repeat."""
    # The pair was checked before the tournament was locked, and the settings may have changed since.
    if (len(pair.players) == 1) != event.is_solo:
        raise stale("the settings have changed", reason="settings_changed")
    entries = event.tournament.entries
    # Somebody who entered alone, left and is back keeps their results.
    may_be_back = (one for one in entries if event.is_solo and event.has_started and one.state not in LIVE)
    for entry in may_be_back if event.settings.in_person else entries:
        if identity_of(entry.pair) == identity_of(pair):
            if pair.id and entry.state not in LIVE:
                entry.pair.id = pair.id
            return entry
    if len(entries) >= MAX_ENTRIES:
        raise too_many(MAX_ENTRIES, "entries", reason="too_many_entries")
    return entries.add(number=len(entries) + 1, pair=pair, rating_points=points)


def check_free(event: Event, entry: pb.Entry) -> None:
    """Raises ALREADY_ENTERED if one of the entry's players is in another."""
    ids = {player.id for player in entry.pair.players} - {""}
    for other in event.tournament.entries if ids else ():
        if (
            other.number != entry.number
            and other.state in LIVE
            and any(one.id in ids for one in other.pair.players)
        ):
            raise already_entered()


def in_turn(event: Event) -> list[pb.Entry]:
    return sorted(event.tournament.entries, key=_turn_of)


def _turn_of(entry: pb.Entry) -> int:
    return entry.turn or entry.number


def _is_open_to_all(event: Event) -> bool:
    """Returns whether a free place goes to whoever asks, without an organiser's word."""
    return not event.has_started or (event.is_winners_stay and not event.tournament.line.closed)


def _has_room(event: Event) -> bool:
    return len(event.entries_in()) < event.settings.max_pairs


def _has_played(event: Event, entry: pb.Entry) -> bool:
    return any(entry.number in entries_of(game) for game in games_of(event.tournament))


def _check_takes_newcomers(event: Event) -> None:
    if not format_of(event.settings).takes_newcomers(event):
        raise too_late("a knockout takes nobody once play has begun", reason="knockout_has_begun")


def already_entered() -> RefusedError:
    return RefusedError(ERROR_CODE_ALREADY_ENTERED, "one of the two is in another entry")
