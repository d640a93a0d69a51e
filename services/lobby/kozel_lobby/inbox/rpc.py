from collections.abc import Awaitable, Callable
from contextlib import suppress

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import lobby_pb2 as pb
from kozel_api.refusal import RefusedError
from kozel_lobby.clubs import calls as club_calls
from kozel_lobby.clubs.applicants import applicants_for
from kozel_lobby.people import invitations
from kozel_lobby.queue.status import QueueStatus
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables.open_tables import OpenTables
from kozel_lobby.tables.views import TableViews
from kozel_lobby.tournaments import store as tournaments
from kozel_runtime.rpc.metadata import Context, signed_in


class InboxService:
    """LobbyService's GetInbox."""

    def __init__(
        self,
        stores: Stores,
        open_tables: OpenTables,
        views: TableViews,
        status: QueueStatus,
        has_sanctions: Callable[[AsyncConnection, str], Awaitable[bool]],
    ) -> None:
        self._stores = stores
        self._open_tables = open_tables
        self._views = views
        self._status = status
        self._has_sanctions = has_sanctions

    async def GetInbox(self, request: pb.GetInboxRequest, context: Context) -> pb.GetInboxResponse:
        caller = signed_in(context)
        with suppress(RefusedError):
            await self._stores.presence.note([caller.player_id])
        # Before the tables, so that a match which starts meanwhile is in one or the other.
        place = await self._status.place_of(caller.player_id)
        tables = await self._open_tables.of_player(caller.player_id)
        if place and any(table.id == place.ready_check.id for table in tables):
            place = None
        shown = await self._views.show_all(tables, caller)
        async with self._stores.transaction() as db:
            return pb.GetInboxResponse(
                queue=place,
                invitations=await invitations.sent_to(db, caller.player_id),
                tables=shown,
                tournament_calls=await tournaments.calls_for(db, caller.player_id),
                club_calls=await club_calls.calls_for(db, caller.player_id),
                club_applicants=await applicants_for(db, caller.player_id),
                has_sanctions=await self._has_sanctions(db, caller.player_id),
            )
