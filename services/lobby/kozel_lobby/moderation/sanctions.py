"""Mutes, bans and renamings. Each is logged, as a `Measure`, in the transaction that makes it."""

from collections.abc import Iterable
from datetime import datetime

from kozel.v1 import moderation_pb2 as pb
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import bad_request, forbidden, not_found
from kozel_lobby.accounts import held_names, session_store
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.name_keys import account_name
from kozel_lobby.accounts.names import clean_name
from kozel_lobby.accounts.person import Person
from kozel_lobby.accounts.texts import clean_line
from kozel_lobby.moderation import store, titles, unread
from kozel_lobby.moderation.terms import check_unchanged, term_of
from kozel_lobby.people import pairs
from kozel_lobby.storage.ids import checked_id
from kozel_lobby.storage.outbox import BanChanged, Banned
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tournaments.updater import TournamentUpdater

LONGEST_NOTE = 500
_AGAINST_A_PLAYER = (pb.MEASURE_KIND_MUTE, pb.MEASURE_KIND_BAN, pb.MEASURE_KIND_RENAME)


class Sanctions:
    def __init__(self, stores: Stores, updater: TournamentUpdater) -> None:
        self._stores = stores
        self._updater = updater

    async def apply(self, moderator: Person, request: pb.ModerateRequest) -> pb.Measure:
        """Carries out a moderator's request, closes its report, and tells the player."""
        if request.reason not in pb.ReportReason.values():
            raise bad_request("there is no such reason")
        async with self._stores.change() as change:
            report = await _close_report(change, moderator, request) if request.report_id else pb.Report()
            reported = report.player.id
            measure = pb.Measure(
                kind=request.kind,
                moderator=moderator.player,
                note=clean_line(request.note, LONGEST_NOTE),
                reason=request.reason or report.reason,
            )
            if request.kind == pb.MEASURE_KIND_DISMISS and reported:
                check_unchanged(
                    request, (await accounts.get_person(change.db, reported, or_deleted=True)).status
                )
                measure.player.id, to_tell = reported, []
            elif request.kind == pb.MEASURE_KIND_RENAME and request.pair_id:
                to_tell = await _rename_pair(change, request, measure)
            elif request.kind in (pb.MEASURE_KIND_RETITLE, pb.MEASURE_KIND_REMOVE_ABOUT):
                measure.player.id = await titles.edit(change, self._updater, request, measure)
                person = await accounts.get_person(change.db, measure.player.id, or_deleted=True)
                to_tell = [person.id] if person.name and measure.old_name != measure.new_name else []
            elif request.kind in _AGAINST_A_PLAYER:
                to_tell = await self._apply_to_player(change, request.player_id or reported, request, measure)
            else:
                raise bad_request("a moderator mutes, bans or renames somebody, or dismisses a report")
            number = await store.log(change.db, measure)
            for player_id in to_tell:
                await unread.add(change, player_id, number, measure)
            for player_id in {reported, measure.player.id} - {""}:
                await held_names.set_expiry(
                    change.db, player_id, await store.case_ends_at(change.db, player_id)
                )
        return measure

    async def set_moderator(self, name: str, *, on: bool) -> Player:
        async with self._stores.transaction() as db:
            person = await accounts.get_account(db, name)
            if person.moderator != on:
                await accounts.update_player(db, person.id, moderator=on)
                kind = pb.MEASURE_KIND_APPOINT if on else pb.MEASURE_KIND_DEMOTE
                await store.log(db, pb.Measure(kind=kind, player=person.player))
        return person.player

    async def _apply_to_player(
        self, change: Change, player_id: str, request: pb.ModerateRequest, measure: pb.Measure
    ) -> list[str]:
        """Mutes, bans or renames a player, and returns whom to tell.

        If the account is deleted, its name stays reserved until the mute or the ban ends.
        """
        db = change.db
        await accounts.lock_players(db, checked_id(player_id, "player"))
        person = await accounts.get_person(db, player_id, or_deleted=True)
        check_not_moderators([person])
        check_unchanged(request, person.status)
        measure.player.id = person.id
        if request.kind == pb.MEASURE_KIND_RENAME:
            await _rename_player(change, person, request, measure)
            return [person.id] if measure.old_name != measure.new_name else []
        is_mute = request.kind == pb.MEASURE_KIND_MUTE
        in_force = person.muted_until if is_mute else person.banned_until
        until, measure.longer_stayed = term_of(request, in_force, person.read_at)
        measure.hours = request.hours
        if measure.longer_stayed:
            return []
        if is_mute:
            await accounts.update_player(db, person.id, muted_until=until)
        else:
            await self._ban(change, person, until, measure.reason)
        return [person.id] if person.name and until != in_force else []

    async def _ban(
        self, change: Change, person: Person, until: datetime | None, reason: pb.ReportReason.ValueType
    ) -> None:
        """Sets or lifts a ban. A ban ends all sessions, and other features act on it through the outbox."""
        db = change.db
        await accounts.update_player(db, person.id, banned_until=until, ban_reason=reason)
        if until:
            ended = await session_store.end_sessions_of(db, person.id)
            await unread.note_banned_sessions(db, person.id, ended)
            change.outbox.append(Banned(person.id))
            await self._stores.notices.revoke(ended)
        if person.is_account:
            change.outbox.append(BanChanged(person.id))


def check_not_moderators(subjects: Iterable[Person]) -> None:
    if any(person.moderator for person in subjects):
        raise forbidden("an operator has to demote a moderator first", reason="subject_is_moderator")


async def _close_report(change: Change, moderator: Person, request: pb.ModerateRequest) -> pb.Report:
    reported = await store.subject_of_report(change.db, request.report_id)
    if reported == moderator.id:
        raise forbidden("a report of a moderator is for another moderator", reason="report_of_yourself")
    # Players are locked before the report, as in deleting an account, so that the two cannot deadlock.
    await accounts.lock_players(change.db, reported, checked_id(request.player_id or reported, "player"))
    report = await store.close_report(change.db, request.report_id)
    if store.accuses_partner(report, moderator.id):
        raise forbidden("a report of a moderator's pair is for another one", reason="report_of_yourself")
    return report


async def _rename_player(
    change: Change, person: Person, request: pb.ModerateRequest, measure: pb.Measure
) -> None:
    if not person.name:
        raise not_found("player", reason="player_deleted")
    measure.old_name, measure.new_name = person.name, clean_name(request.new_name)
    measure.reason = measure.reason or pb.REPORT_REASON_NAME
    if person.is_account:
        name = account_name(request.new_name)
        await held_names.hold(change.db, person.id)
        await accounts.name_account(change.db, person.id, name, former_key=person.name_key)
    else:
        await accounts.update_player(change.db, person.id, name=measure.new_name)


async def _rename_pair(change: Change, request: pb.ModerateRequest, measure: pb.Measure) -> list[str]:
    """Renames a pair, and returns whom to tell."""
    pair, _, parted = await pairs.get_pair(change.db, request.pair_id)
    if parted:
        raise not_found("pair", reason="renamed_pair_parted")
    check_unchanged(request, pb.PlayerStatus(name=pair.name))
    measure.pair.id, measure.old_name = pair.id, pair.name
    measure.new_name = clean_name(request.new_name) if request.new_name.strip() else ""
    measure.reason = measure.reason or pb.REPORT_REASON_NAME
    await pairs.rename_pair(change.db, pair.id, measure.new_name)
    return [player.id for player in pair.players] if measure.old_name != measure.new_name else []
