"""What each player of voided matches is told. It waits, as a `Sanction`, until they have read it."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from sqlalchemy import bindparam, delete, exists, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.voiding_pb2 import VoidingEffect
from kozel.v1.moderation_pb2 import Sanction
from kozel.v1.voiding_pb2 import RatingNotice
from kozel_lobby.accounts.schema import players
from kozel_lobby.moderation.schema import rating_notices
from kozel_lobby.people import pairs
from kozel_lobby.storage.queries import among
from kozel_lobby.storage.stores import Change

ANY_UNREAD = exists().where(rating_notices.c.player_id == bindparam("player"))


def notices_of(effect: VoidingEffect, against: Collection[str]) -> dict[str, RatingNotice]:
    """Returns each player's notice, in which pairs have only ids. In a variant, their own rating is first."""
    notices = defaultdict[str, RatingNotice](RatingNotice)
    rated_as = defaultdict[str, set[tuple[str, str]]](set)
    for match in effect.matches:
        for seat in match.seats:
            notices[seat.player.id].matches += 1
            rated_as[seat.player.id].update((match.rules.variant, pair_id) for pair_id in ("", seat.pair.id))
    shifts = {(shift.subject_id, shift.variant): shift for shift in effect.shifts}
    for player_id, notice in notices.items():
        notice.against_you = player_id in against
        for variant, pair_id in sorted(rated_as[player_id]):
            if shift := shifts.get((pair_id or player_id, variant)):
                told = notice.shifts.add(variant=variant, before=shift.before, after=shift.after)
                if pair_id:
                    told.pair.id = pair_id
    return dict(notices)


async def add(change: Change, sanctions: Mapping[str, Sanction]) -> list[str]:
    """Stores each player's notice, and returns who has one: all but the deleted."""
    db = change.db
    # The lock waits for a deletion that is under way.
    present = select(players.c.id).where(among(players.c.id, sanctions), players.c.name != "")
    told = list(await db.scalars(present.order_by(players.c.id).with_for_update(read=True)))
    if told:
        # One sequence numbers these and the measures, since a player acknowledges both up to a number.
        number = await db.scalar(select(func.nextval("lobby.measures_number_seq")))
        rows = [(one, number, sanctions[one].SerializeToString()) for one in told]
        await db.execute(insert(rating_notices).values(rows))
        change.notice.changed_inboxes.extend(told)
    return told


async def unread_by(db: AsyncConnection, player_id: str, most: int | None = None) -> list[Sanction]:
    """Returns the player's notices, oldest first."""
    query = select(*rating_notices.c["number", "sanction"]).filter_by(player_id=player_id)
    found = []
    for number, stored in await db.execute(query.order_by(rating_notices.c.number).limit(most)):
        found.append(Sanction.FromString(stored))
        found[-1].number = number
    if of_pairs := [shift for one in found for shift in one.ratings.shifts if shift.pair.id]:
        named = await pairs.find_pairs(db, {shift.pair.id for shift in of_pairs})
        for shift in of_pairs:
            shift.pair.CopyFrom(named[shift.pair.id])
            # A deleted player's pairs have no ratings.
            if not all(player.name for player in shift.pair.players):
                shift.Clear()
        for one in found:
            kept = [shift for shift in one.ratings.shifts if shift.variant]
            del one.ratings.shifts[:]
            one.ratings.shifts.extend(kept)
    return found


async def delete_read(db: AsyncConnection, player_id: str, up_to: int) -> None:
    await db.execute(
        delete(rating_notices).where(
            rating_notices.c.player_id == player_id, rating_notices.c.number <= up_to
        )
    )


async def delete_of_deleted(db: AsyncConnection) -> None:
    """Deletes the notices of players whom a release from before voiding has erased."""
    is_deleted = exists().where(players.c.id == rating_notices.c.player_id, players.c.name == "")
    await db.execute(delete(rating_notices).where(is_deleted))
