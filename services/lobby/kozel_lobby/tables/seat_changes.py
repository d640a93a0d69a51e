"""Storing a change of seats, with what follows from it. The caller holds the table's lock."""

from collections.abc import Collection

from kozel.v1.lobby_pb2 import Table
from kozel_lobby.people import invitations
from kozel_lobby.storage.stores import Change
from kozel_lobby.tables import seating, store
from kozel_lobby.tables.events import SeatsChanged


def notify_of_table(change: Change, table: Table) -> None:
    """Tells gateways that the table has changed, and with it its club and its players' inboxes."""
    change.notice.changed_table_ids.append(table.id)
    change.notice.changed_pages.extend(filter(None, [table.club_id]))
    change.notice.changed_inboxes.extend(seating.seated_ids(table))


async def save_seating(change: Change, table: Table) -> None:
    """Stores the table's seats, or deletes it if nobody sits at it and it is no tournament's."""
    seating.settle_host(table)
    await change.emit(SeatsChanged(table))
    if table.tournament_id or seating.seated_ids(table):
        await store.save_seating(change.db, table)
    else:
        await invitations.drop_for_table(change, table.id)
        await store.delete_table(change.db, table.id)
    notify_of_table(change, table)


async def stand_up(change: Change, table: Table, player_ids: Collection[str]) -> None:
    """Frees the players' seats, and ends their invitations but for those to seats that are still kept."""
    awaited = {player.id for player in seating.kept_for(table)}
    seating.stand(table, player_ids)
    still_awaited = {player.id for player in seating.kept_for(table)}
    for player_id in awaited - still_awaited:
        await invitations.drop_for_table(change, table.id, player_id)
    await invitations.drop_from_table(change, table.id, player_ids, but_to=still_awaited)
    change.notice.changed_inboxes.extend(player_ids)
    await save_seating(change, table)
