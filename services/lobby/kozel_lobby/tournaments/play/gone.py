"""What becomes of a tournament when one of its people, or its club, has gone."""

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.player_pb2 import Player
from kozel_lobby.tournaments.play import entries, league
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.lifecycle import scheduler_of


def apply(event: Event) -> None:
    """Withdraws, dismisses or replaces whoever has gone, unless the tournament is over. It is idempotent."""
    if event.is_over:
        return
    if event.gone.club:
        _cancel(event)
        return
    if event.gone.players or event.gone.pairs:
        _withdraw_lapsed(event)
    tournament = event.tournament
    for deputy in [one.id for one in tournament.deputies if one.id in event.gone.organisers]:
        tournament.deputies.remove(Player(id=deputy))
        event.log.append(pb.LogLine(deed=pb.Deed(dismiss=Player(id=deputy))))
    if tournament.organiser.id in event.gone.organisers and not event.is_over:
        if successor := next((deputy.id for deputy in tournament.deputies), event.gone.club_owner_id):
            hand_over(event, successor)
        elif not _runs_by_itself(event):
            _cancel(event)


def hand_over(event: Event, successor: str) -> None:
    tournament = event.tournament
    tournament.organiser.id = successor
    if Player(id=successor) in tournament.deputies:
        tournament.deputies.remove(Player(id=successor))
    event.log.append(pb.LogLine(new_organiser=Player(id=successor)))


def _runs_by_itself(event: Event) -> bool:
    is_held_up = event.tournament.paused or league.awaits_organiser(event)
    return event.is_running and not event.settings.in_person and not is_held_up


def _withdraw_lapsed(event: Event) -> None:
    # Two who part during a match may finish it.
    playing = {entry for game in event.open_games() if game.started for entry in game.entries}
    lapsed = [
        (entry, lapse)
        for entry in event.tournament.entries
        if entry.state in entries.LIVE
        and (lapse := event.gone.lapse_of(entry.pair))
        and not (lapse == pb.LAPSE_PAIR_PARTED and entry.number in playing)
    ]
    has_changed = any(entry.state == pb.ENTRY_STATE_IN for entry, _ in lapsed)
    for entry, lapse in lapsed:
        entries.withdraw(event, entry, pb.ENTRY_STATE_WITHDRAWN)
        entry.lapse = lapse
        event.log.append(event.line(pb.Deed(withdraw=entry.number)))
    if has_changed:
        scheduler_of(event).follow_entries()


def _cancel(event: Event) -> None:
    event.tournament.state = pb.TOURNAMENT_STATE_CANCELLED
    event.log.append(pb.LogLine(deed=pb.Deed(cancel=True)))
