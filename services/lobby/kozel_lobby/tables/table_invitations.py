"""The tables' side of an invitation to one. It implements `people.inviting.Tables`."""

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.errors_pb2 import ERROR_CODE_MEMBERS_ONLY
from kozel.v1.people_pb2 import Invitation
from kozel_api.refusal import RefusedError, forbidden
from kozel_lobby.people import pairs, relationships
from kozel_lobby.tables import seating, store
from kozel_lobby.tables.admission import Admission
from kozel_lobby.tables.open_tables import OpenTables


class TableInvitations:
    def __init__(self, open_tables: OpenTables, admission: Admission) -> None:
        self._open_tables = open_tables
        self._admission = admission

    async def check_may_invite(
        self, db: AsyncConnection, table_id: str, sender_id: str, recipient_id: str
    ) -> None:
        """Locks the table. Raises a refusal unless the sender sits at it and may invite this player."""
        table = await store.get_table(db, table_id, lock=True)
        seating.check_gathering(table)
        if seating.seat_of(table, sender_id) is None:
            raise forbidden("only those seated at a table invite to it", reason="not_seated_here")
        if not (
            await relationships.are_friends(db, sender_id, recipient_id)
            or await pairs.pair_between(db, sender_id, recipient_id)
        ):
            raise forbidden("only a friend or a partner is invited to a table", reason="not_a_friend")
        seating.check_seats_not_fixed(table)
        if await self._admission.is_outsider(db, table, recipient_id):
            raise RefusedError(
                ERROR_CODE_MEMBERS_ONLY, "the friend is not in the club", reason="friend_not_member"
            )

    async def accept(self, invitation: Invitation, player_id: str) -> None:
        await self._open_tables.take_seat(
            invitation.table_id, player_id, None, opposite_id=invitation.sender.id
        )

    async def decline(self, invitation: Invitation) -> None:
        await self._open_tables.decline_seat(invitation.table_id, invitation.recipient.id)

    async def is_in_rated_match(self, db: AsyncConnection, player_id: str) -> bool:
        return await store.is_in_rated_match(db, player_id)
