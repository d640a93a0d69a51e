"""What a moderator can do. Each measure is logged in the transaction that takes it."""

from datetime import timedelta

from kozel.v1 import moderation_pb2 as pb
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import bad_request, forbidden
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.name_keys import account_name
from kozel_lobby.accounts.person import Person
from kozel_lobby.departures import Banned
from kozel_lobby.ids import checked_id
from kozel_lobby.ledger import Ledger
from kozel_lobby.moderation import store
from kozel_lobby.names import clean_name
from kozel_lobby.people import pairs
from kozel_lobby.stores import Change, Stores
from kozel_lobby.texts import clean_line

LONGEST_NOTE = 500
MOST_HOURS = 876_000


class Measures:
    def __init__(self, stores: Stores, ledger: Ledger) -> None:
        self._stores = stores
        self._ledger = ledger

    async def take(self, moderator: Person, request: pb.ModerateRequest) -> None:
        measure = pb.Measure(
            kind=request.kind, moderator=moderator.player, note=clean_line(request.note, LONGEST_NOTE)
        )
        async with self._stores.change() as change:
            reported = await store.close_report(change.db, request.report_id) if request.report_id else ""
            if reported == moderator.id:
                raise forbidden("a report of a moderator is for another moderator")
            if request.kind == pb.MEASURE_KIND_DISMISS and reported:
                measure.player.id = reported
            elif request.kind == pb.MEASURE_KIND_RENAME and request.pair_id:
                await _rename_pair(change, request, measure)
            elif request.kind in (pb.MEASURE_KIND_MUTE, pb.MEASURE_KIND_BAN, pb.MEASURE_KIND_RENAME):
                await self._take_against(change, request.player_id or reported, request, measure)
            else:
                raise bad_request("a moderator mutes, bans or renames somebody, or dismisses a report")
            await store.log(change.db, measure)

    async def set_moderator(self, name: str, *, on: bool) -> Player:
        async with self._stores.transaction() as db:
            person = await accounts.get_account(db, name)
            await accounts.update_player(db, person.id, moderator=on)
            await store.log(
                db,
                pb.Measure(
                    kind=pb.MEASURE_KIND_APPOINT if on else pb.MEASURE_KIND_DEMOTE, player=person.player
                ),
            )
        return person.player

    async def _take_against(
        self, change: Change, player_id: str, request: pb.ModerateRequest, measure: pb.Measure
    ) -> None:
        db = change.db
        await accounts.lock_players(db, checked_id(player_id, "player"))
        person = await accounts.get_person(db, player_id)
        if person.moderator:
            raise forbidden("an operator has to demote a moderator first")
        measure.player.id = person.id
        change.news.changed_inboxes.append(person.id)
        if request.kind == pb.MEASURE_KIND_RENAME:
            measure.old_name, measure.new_name = person.name, clean_name(request.new_name)
            if person.is_account:
                await accounts.name_account(
                    db, person.id, account_name(request.new_name), former_key=person.name_key
                )
            else:
                await accounts.update_player(db, person.id, name=measure.new_name)
            return
        if request.hours > MOST_HOURS:
            raise bad_request(f"hours is at most {MOST_HOURS}")
        measure.hours = request.hours
        until = person.read_at + timedelta(hours=request.hours) if request.hours else None
        if request.kind == pb.MEASURE_KIND_MUTE:
            await accounts.update_player(db, person.id, muted_until=until)
            return
        await accounts.update_player(db, person.id, banned_until=until)
        if person.is_account:
            await self._ledger.hide(
                [person.id, *await pairs.all_pair_ids_of(db, person.id)], f"ban/{person.id}", until
            )
        if until:
            await self._stores.notices.revoke(await accounts.end_sessions_of(db, person.id))
            change.departures.append(Banned(person.id))


async def _rename_pair(change: Change, request: pb.ModerateRequest, measure: pb.Measure) -> None:
    pair = (await pairs.get_pair(change.db, request.pair_id)).pair
    measure.pair.id, measure.old_name = pair.id, pair.name
    measure.new_name = clean_name(request.new_name) if request.new_name.strip() else ""
    await pairs.rename_pair(change.db, pair.id, measure.new_name)
