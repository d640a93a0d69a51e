"""Storing a change of seats, with what follows from it."""

from collections.abc import Collection

from kozel.v1.lobby_pb2 import Table
from kozel_lobby.people import invitations
from kozel_lobby.storage.stores import Change
from kozel_lobby.tables import seat_waits, seating, store
from kozel_lobby.tables.arrival import Arrival
from kozel_lobby.tables.events import SeatsChanged
from kozel_lobby.tables.seat_store import save_seats


def announce_table(change: Change, table: Table, concerned_ids: Collection[str]) -> None:
    """Sends gateways the table, which has been stored whole under a new revision.

    `concerned_ids` are the players whose inboxes change with it. A change of others' seats does not count.
    """
    change.notice.tables.add(table=table, concerned_ids=concerned_ids)
    change.notice.changed_table_ids.append(table.id)
    change.notice.changed_pages.extend(filter(None, [table.club_id]))


def notify_of_table(change: Change, table: Table) -> None:
    """Tells clients to fetch the table, its club and its players' inboxes again, as when it is gone."""
    change.notice.changed_table_ids.append(table.id)
    change.notice.changed_pages.extend(filter(None, [table.club_id]))
    change.notice.changed_inboxes.extend(seating.seated_ids(table))


async def save_seating(change: Change, table: Table, sitter: Arrival | None = None) -> None:
    """Stores the table's seats, or deletes it if it is empty and no tournament or booking expects anybody.

    Raises OutdatedError as `save_seats` does.
    """
    seating.settle_host(table)
    await change.emit(SeatsChanged(table))
    if table.tournament_id or seating.seated_ids(table) or (table.booked and seating.kept_for(table)):
        await save_seats(change.db, table, sitter)
        announce_table(change, table, [sitter.me.id] if sitter else [])
    else:
        await invitations.drop_for_table(change, table.id)
        previous_id = await store.delete_table(change.db, table.id)
        change.notice.changed_table_ids.extend(filter(None, [previous_id]))
        notify_of_table(change, table)


async def stand_up(change: Change, table: Table, player_ids: Collection[str]) -> None:
    """Frees the players' seats, and ends their invitations but for those to seats that are still kept."""
    awaited = {player.id for player in seating.kept_for(table)}
    await seat_waits.forget(change.db, table.id, player_ids)
    seating.stand(table, player_ids)
    still_awaited = {player.id for player in seating.kept_for(table)}
    for player_id in awaited - still_awaited:
        await invitations.drop_for_table(change, table.id, player_id)
    await invitations.drop_from_table(change, table.id, player_ids, but_to=still_awaited)
    change.notice.changed_inboxes.extend(player_ids)
    await save_seating(change, table)
