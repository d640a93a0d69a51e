"""Sitting down and standing up at a table that is gathering.

The functions do no I/O, and change the Table that they are given.
"""

from collections.abc import Collection

from kozel.v1.errors_pb2 import ERROR_CODE_ALREADY_STARTED, ERROR_CODE_SEAT_TAKEN
from kozel.v1.lobby_pb2 import TABLE_STATE_FINISHED, TABLE_STATE_GATHERING, TABLE_STATE_STARTING, Place, Table
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import RefusedError, bad_request, forbidden

# A seat is held this long for somebody who has been called.
HOLD_SECONDS = 120


def seat_of(table: Table, player_id: str) -> int | None:
    return next(
        (seat for seat, place in enumerate(table.places) if player_id and place.player.id == player_id), None
    )


def seated_ids(table: Table) -> list[str]:
    return [place.player.id for place in table.places if place.player.id]


def kept_for(table: Table) -> list[Player]:
    return [place.kept_for for place in table.places if place.kept_for.id]


def placed_ids(table: Table) -> list[str]:
    """Returns those who are seated, and those whose seats are kept."""
    return [*seated_ids(table), *(player.id for player in kept_for(table))]


def is_free(place: Place) -> bool:
    return not (place.bot or place.player.id or place.kept_for.id)


def is_full(table: Table) -> bool:
    return all(place.bot or place.player.id for place in table.places)


def has_seat_for_anybody(table: Table) -> bool:
    return sum(map(is_free, table.places)) > table.held_seats


def needs_everybody(table: Table) -> bool:
    """Returns whether the match starts only if all are online, so that no bot plays it from the start."""
    return table.booked or (not table.tournament_id and (table.public or table.rated))


def has_fixed_seats(table: Table) -> bool:
    """Returns whether each seat stays with its player, whatever they do."""
    return bool(table.tournament_id or table.arrangement_id)


def fixed_seats_reason(table: Table) -> str:
    return "tournament_seats" if table.tournament_id else "challenge_seats"


def check_seats_not_fixed(table: Table) -> None:
    if has_fixed_seats(table):
        raise forbidden("this table's seats stay with their players", reason=fixed_seats_reason(table))


def check_held_seats(table: Table, held_for: Collection[str]) -> None:
    """Raises SEAT_TAKEN if a newcomer has left too few seats for those who have been called.

    A kept seat would stop the table's ready check, and so break the hold too.
    """
    awaited = set(held_for).difference(placed_ids(table))
    if awaited and (kept_for(table) or sum(map(is_free, table.places)) < len(awaited)):
        raise seat_is_held()


def seat_is_held() -> RefusedError:
    return RefusedError(ERROR_CODE_SEAT_TAKEN, "the seat is held for somebody called", reason="seat_held")


def sit(table: Table, player: Player, seat: int, partner: Player | None = None) -> None:
    """Seats the player, in a seat kept for them if there is one, and keeps the opposite for a partner.

    Raises SEAT_TAKEN, ALREADY_STARTED or BAD_REQUEST.
    """
    if seat >= len(table.places):
        raise bad_request(f"the seats are 0 to {len(table.places) - 1}")
    if partner and not table.rules.pairs:
        raise bad_request("these rules have no partners")
    now_at, kept = seat_of(table, player.id), _seat_kept_for(table, player.id)
    if now_at == seat and not (partner and table.state == TABLE_STATE_GATHERING):
        return
    if has_fixed_seats(table) and kept is None:
        if now_at is None:
            raise RefusedError(
                ERROR_CODE_SEAT_TAKEN,
                "every seat is kept for its player",
                reason=fixed_seats_reason(table),
            )
        return
    check_gathering(table)
    will_be_called = now_at is not None and table.places[now_at].will_be_called
    if kept is not None:
        table.places[kept].ClearField("kept_for")
        seat = kept
    else:
        partner = partner or awaited_partner(table, player.id)
        stand(table, [player.id])
        if partner:
            seat = _keep_opposite(table, seat, partner)
        _check_free(table, seat)
    table.places[seat].player.CopyFrom(player)
    table.places[seat].will_be_called = will_be_called
    if is_full(table) and not any(place.will_be_called for place in table.places):
        table.state = TABLE_STATE_STARTING


def best_seat(table: Table, player_id: str, opposite_id: str) -> int:
    """Chooses a seat for a player who has named none. Raises SEAT_TAKEN or ALREADY_STARTED."""
    host = seat_of(table, opposite_id)
    own = [seat_of(table, player_id), _seat_kept_for(table, player_id)]
    liked = [] if host is None or not table.rules.pairs else [opposite(host)]
    free = [seat for seat in (*liked, *range(len(table.places))) if is_free(table.places[seat])]
    for seat in (*own, *free):
        if seat is not None:
            return seat
    check_gathering(table)
    raise RefusedError(ERROR_CODE_SEAT_TAKEN, "every seat is taken or kept", reason="no_free_seat")


def stand(table: Table, player_ids: Collection[str]) -> None:
    """Frees the players' seats, with any kept for them or by them for a partner, and clears the tally.

    A fixed seat stays kept for its player.
    """
    if has_fixed_seats(table):
        for place in table.places:
            if place.player.id in player_ids:
                place.kept_for.CopyFrom(place.player)
                place.ClearField("player")
                table.state = TABLE_STATE_GATHERING
        return
    awaited = [partner.id for player_id in player_ids if (partner := awaited_partner(table, player_id))]
    for place in table.places:
        if place.player.id in player_ids or place.kept_for.id in (*player_ids, *awaited):
            place.Clear()
            table.state = TABLE_STATE_GATHERING
            del table.tally[:]


def awaited_partner(table: Table, player_id: str) -> Player | None:
    """Returns the partner for whom this player keeps a seat, if any.

    At a table with a tally or a booking, seats are kept for all who are expected, and not by any one of them.
    """
    seat = seat_of(table, player_id)
    if seat is None or table.tally or table.booked or not table.rules.pairs:
        return None
    if not table.places[opposite(seat)].kept_for.id:
        return None
    return Player.FromString(table.places[opposite(seat)].kept_for.SerializeToString())


def settle_host(table: Table) -> None:
    """Makes somebody seated the host, if the host no longer has a place at the table."""
    if not has_fixed_seats(table) and table.host_id not in placed_ids(table):
        table.host_id = next(iter(seated_ids(table)), "")


def mark_away(table: Table, player_ids: Collection[str]) -> None:
    for place in table.places:
        place.away = place.player.id in player_ids


def check_may_free(table: Table, by_id: str, player_id: str) -> None:
    """Raises FORBIDDEN unless `by_id` may free the player's seat.

    The host may free any. At a private table anybody seated may free one whose player is away or awaited,
    since the host may be the very one who has gone.
    """
    if seat_of(table, by_id) is None:
        raise forbidden("only somebody seated at a table frees a seat", reason="not_seated_here")
    check_gathering(table)
    check_seats_not_fixed(table)
    if by_id in (table.host_id, player_id):
        return
    for place in table.places:
        is_present = place.player.id and not place.away
        if player_id and player_id in (place.player.id, place.kept_for.id) and (table.public or is_present):
            raise forbidden("only the host frees that seat", reason="host_only")


def next_table(finished: Table, table_id: str) -> Table:
    """Returns the table for "one more": the same settings, host and tally, with every seat kept."""
    table = Table(
        id=table_id,
        state=TABLE_STATE_GATHERING,
        rules=finished.rules,
        clock=finished.clock,
        practice=finished.practice,
        bot_level=finished.bot_level,
        rated=finished.rated,
        public=finished.public,
        club_id=finished.club_id,
        members_only=finished.members_only,
        host_id=finished.host_id,
        tally=finished.tally,
        places=(Place(bot=True) if place.bot else Place(kept_for=place.player) for place in finished.places),
    )
    stand(table, [place.player.id for place in finished.places if place.player.id and not place.player.name])
    return table


def check_gathering(table: Table) -> None:
    if table.state == TABLE_STATE_FINISHED:
        raise RefusedError(ERROR_CODE_ALREADY_STARTED, "the match is over", reason="table_finished")
    if table.state != TABLE_STATE_GATHERING:
        raise RefusedError(ERROR_CODE_ALREADY_STARTED, "the match has started")


def opposite(seat: int) -> int:
    return (seat + 2) % 4


def _seat_kept_for(table: Table, player_id: str) -> int | None:
    return next((seat for seat, place in enumerate(table.places) if place.kept_for.id == player_id), None)


def _keep_opposite(table: Table, seat: int, partner: Player) -> int:
    """Keeps the opposite seat for the partner, and returns the seat to take.

    That is another than `seat` if the partner has a place already.
    """
    for theirs in (seat_of(table, partner.id), _seat_kept_for(table, partner.id)):
        if theirs is not None:
            return opposite(theirs)
    if not is_free(table.places[opposite(seat)]):
        raise RefusedError(ERROR_CODE_SEAT_TAKEN, "the seat opposite is not free", reason="opposite_taken")
    table.places[opposite(seat)].kept_for.CopyFrom(partner)
    return seat


def _check_free(table: Table, seat: int) -> None:
    if table.places[seat].kept_for.id:
        raise RefusedError(ERROR_CODE_SEAT_TAKEN, "that seat is kept for somebody", reason="seat_kept")
    if not is_free(table.places[seat]):
        raise RefusedError(ERROR_CODE_SEAT_TAKEN, "somebody has taken that seat")
