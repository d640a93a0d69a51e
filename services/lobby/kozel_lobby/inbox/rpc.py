from collections.abc import Sequence
from contextlib import suppress

from kozel.v1 import lobby_pb2 as pb
from kozel.v1.plan_pb2 import Plan
from kozel_api.refusal import RefusedError
from kozel_lobby.arrangements import views as arrangements
from kozel_lobby.club_evenings import views as club_evenings
from kozel_lobby.clubs import calls as club_calls
from kozel_lobby.clubs.applicants import applicants_for
from kozel_lobby.clubs.roster import claims
from kozel_lobby.inbox.store import contents_for
from kozel_lobby.meetings import plans as booking_plans
from kozel_lobby.meetings.evenings import Evenings, occasion_of
from kozel_lobby.people import invitations
from kozel_lobby.queue import call_requests, check_views
from kozel_lobby.queue.status import QueueStatus
from kozel_lobby.storage.batches import Batcher
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import notes
from kozel_lobby.tables.open_tables import OpenTables
from kozel_lobby.tables.views import TableViews
from kozel_lobby.tournaments import people_store as tournament_people
from kozel_runtime.rpc.metadata import Context, signed_in


class InboxService:
    """LobbyService's GetInbox."""

    def __init__(
        self,
        stores: Stores,
        open_tables: OpenTables,
        views: TableViews,
        status: QueueStatus,
        evenings: Evenings,
    ) -> None:
        self._stores = stores
        self._open_tables = open_tables
        self._views = views
        self._status = status
        self._evenings = evenings
        self._visits: Batcher[str, None] = Batcher(self._note_online)

    async def GetInbox(self, request: pb.GetInboxRequest, context: Context) -> pb.GetInboxResponse:
        caller = signed_in(context)
        with suppress(RefusedError):
            await self._visits.submit(caller.player_id)
        player_id, inbox = caller.player_id, pb.GetInboxResponse()
        async with self._stores.connection() as db:
            contents = await contents_for(db, player_id, occasion_of(self._evenings.current()))
            inbox.coming_to_evening = contents.is_coming_to_evening
            plans = tournament_people.plans_from(contents.tournaments)
            if contents.has_bookings:
                plans += await booking_plans.of_player(db, player_id)
            if contents.has_arrangements:
                games, plans = await arrangements.plans_of(db, player_id, plans)
                inbox.arranged_games.extend(games)
            inbox.plans.extend(sorted(plans, key=_soonest_first))
            if contents.has_club_evenings:
                inbox.club_evenings.extend(await club_evenings.next_for(db, player_id))
            inbox.has_sanctions = contents.has_sanctions
            if contents.has_seat_check and (check := await check_views.for_member(db, player_id)):
                inbox.seat_check.CopyFrom(check)
            if contents.has_seat_calls:
                inbox.seat_calls.extend(await call_requests.at_tables(db, player_id))
            if contents.has_notes:
                inbox.notes.extend(await notes.of_player(db, player_id))
            if contents.has_invitations:
                inbox.invitations.extend(await invitations.sent_to(db, player_id))
            if contents.has_tournament_calls:
                inbox.tournament_calls.extend(await tournament_people.calls_for(db, player_id))
            if contents.has_club_calls:
                inbox.club_calls.extend(await club_calls.calls_for(db, player_id))
            if contents.has_applicants:
                inbox.club_applicants.extend(await applicants_for(db, player_id))
            if contents.has_roster_claims:
                inbox.roster_claims.extend(await claims.waiting_for(db, player_id))
        if contents.place:
            inbox.queue.CopyFrom(await self._status.shown(contents.place))
        # Tables are read after the place, so that a match which starts meanwhile shows in one of the two.
        if contents.has_tables:
            inbox.tables.extend(
                await self._views.show_all(await self._open_tables.of_player(player_id), caller)
            )
        _drop_finished_checks(inbox)
        return inbox

    async def _note_online(self, player_ids: Sequence[str]) -> list[None]:
        await self._stores.presence.note(player_ids)
        return [None] * len(player_ids)


def _drop_finished_checks(inbox: pb.GetInboxResponse) -> None:
    """Removes a ready check whose match has started, since its rows outlive the start by a moment."""
    playing_ids = {table.id for table in inbox.tables if table.state == pb.TABLE_STATE_PLAYING}
    if inbox.seat_check.id in playing_ids:
        inbox.ClearField("seat_check")
    if inbox.queue.ready_check.id in playing_ids:
        if inbox.queue.playing_table_id:
            inbox.queue.ClearField("ready_check")
        else:
            inbox.ClearField("queue")


def _soonest_first(plan: Plan) -> tuple[bool, bool, int]:
    return not plan.is_on, not plan.HasField("starts_at"), plan.starts_at.seconds
