"""What people do to a tournament. A refusal may leave the Event half changed, to be thrown away."""

from collections.abc import Sequence

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.player_pb2 import Pair, Player
from kozel_api.refusal import bad_request, forbidden, too_many
from kozel_lobby.tournaments.play import entries, rounds, settings, typed_results
from kozel_lobby.tournaments.play.event import Event, is_untouched, too_late

MAX_DEPUTIES = 10


def check_organiser(tournament: pb.Tournament, player_id: str) -> None:
    if player_id not in (tournament.organiser.id, *(deputy.id for deputy in tournament.deputies)):
        raise forbidden("this is for the organiser and deputies")


def do(event: Event, deed: pb.Deed, by: str, points: int = 0) -> None:
    """Accounts in the deed have ids and no names. `points` is the rating of a pair to add."""
    tournament, kind = event.tournament, deed.WhichOneof("kind")
    check_organiser(tournament, by)
    if kind in ("appoint", "dismiss", "cancel") and by != tournament.organiser.id:
        raise forbidden("this is for the organiser alone")
    if kind not in ("result", "reopen", "admit") or tournament.state == pb.TOURNAMENT_STATE_CANCELLED:
        event.check_not_over()
    line = pb.LogLine()
    match kind:
        case "start" if deed.start:
            _start(event)
        case "pause":
            if tournament.paused and not deed.pause:
                rounds.wait_for_arrivals(event)
            tournament.paused = deed.pause
        case "add":
            _place(event, entries.add(event, deed.add, points))
        case "admit":
            _place(event, entries.admit(event, event.entry(deed.admit)))
        case "check_in":
            event.entry(deed.check_in).checked_in = True
        case "withdraw":
            _withdraw(event, event.entry(deed.withdraw), pb.ENTRY_STATE_REMOVED)
        case "substitute":
            line.replaced.CopyFrom(entries.substitute(event, deed.substitute))
        case "result":
            if before := typed_results.type_in(event, deed.result):
                line.before.CopyFrom(before)
        case "reopen":
            line.before.CopyFrom(typed_results.reopen(event, deed.reopen))
        case "pair_again":
            if (
                not event.is_running
                or deed.pair_again != len(tournament.rounds)
                or not is_untouched(event.round)
            ):
                raise too_late(
                    "only the last round can be paired again, and only before anybody has played in it"
                )
            rounds.pair_again(event)
        case "appoint" | "dismiss":
            _change_deputies(tournament, deed)
        case "cancel" if deed.cancel:
            tournament.state = pb.TOURNAMENT_STATE_CANCELLED
        case "settings":
            settings.change(event, deed.settings)
            deed.settings.CopyFrom(event.settings)
            entries.fill_places(event)
            rounds.field_has_changed(event)
        case _:
            raise bad_request("the deed does not say what to do")
    line.by.id = by
    line.deed.CopyFrom(deed)
    event.log.append(line)


def enter(event: Event, pair: Pair, points: int, by: str) -> pb.Entry:
    was_in = len(event.entries_in())
    entry = entries.enter(event, pair, points)
    if event.has_started and len(event.entries_in()) > was_in:
        _place(event, entry)
        event.log.append(pb.LogLine(by=Player(id=by), deed=pb.Deed(admit=entry.number)))
    return entry


def leave(event: Event, by: str) -> None:
    """It does nothing for somebody who is not in, as a copy of the request would find."""
    if entry := entries.entry_of(event, by):
        event.check_not_over()
        _withdraw(event, entry, pb.ENTRY_STATE_WITHDRAWN)
        event.log.append(pb.LogLine(by=Player(id=by), deed=pb.Deed(withdraw=entry.number)))


def enter_list(event: Event, pairs: Sequence[Pair], by: str) -> None:
    check_organiser(event.tournament, by)
    event.check_not_over()
    added = [
        entries.add(event, pair, 0) if event.has_started else entries.enter(event, pair) for pair in pairs
    ]
    if added:
        _place(event, added[0])
        event.log.append(pb.LogLine(by=Player(id=by), imported=len(added)))


def _withdraw(event: Event, entry: pb.Entry, state: pb.EntryState.ValueType) -> None:
    was_in = entry.state == pb.ENTRY_STATE_IN
    entries.withdraw(event, entry, state)
    if was_in:
        rounds.field_has_changed(event)


def _start(event: Event) -> None:
    event.tournament.paused = False
    if not event.has_started:
        rounds.start(event)
    elif event.round.state == pb.ROUND_STATE_PAIRED:
        rounds.begin_round(event)
    else:
        rounds.wait_for_arrivals(event)


def _place(event: Event, entry: pb.Entry) -> None:
    if event.is_over:
        rounds.pair_again(event, keeping=len(event.tournament.rounds))
        return
    if not event.is_running or any(entry.number in game.entries for game in event.round.games):
        return
    if event.settings.format == pb.FORMAT_KNOCKOUT and not entry.seed:
        rounds.pair_again(event)
    else:
        rounds.field_has_changed(event)


def _change_deputies(tournament: pb.Tournament, deed: pb.Deed) -> None:
    named = deed.appoint if deed.HasField("appoint") else deed.dismiss
    ids = [deputy.id for deputy in tournament.deputies if deputy.id != named.id]
    if deed.HasField("appoint") and named.id != tournament.organiser.id:
        ids.append(named.id)
    if len(ids) > MAX_DEPUTIES:
        raise too_many(MAX_DEPUTIES, "deputies")
    del tournament.deputies[:]
    for player_id in ids:
        tournament.deputies.add(id=player_id)
