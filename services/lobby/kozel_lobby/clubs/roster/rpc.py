from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import roster_pb2 as pb
from kozel.v1.club_pb2 import ROLE_MEMBER, ROLE_OFFICER
from kozel.v1.errors_pb2 import ERROR_CODE_TOO_EARLY
from kozel_api.refusal import RefusedError, bad_request, forbidden, stale, too_many
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.names import clean_title
from kozel_lobby.accounts.person import Person
from kozel_lobby.clubs import store as clubs
from kozel_lobby.clubs.roles import Role, check_role
from kozel_lobby.clubs.roster import claims, editing, store, views
from kozel_lobby.clubs.roster.people import Participants, Roster, RosterPerson, key_of
from kozel_lobby.storage.ids import checked_id
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Change, Stores
from kozel_runtime.rpc.metadata import Context, signed_in

EDITS = RateLimit("changes to rosters", 1000, 3600)
CLAIMS = RateLimit("claims to names", 20, 3600)


History = Callable[[AsyncConnection, str], Awaitable[Sequence[Participants]]]


class _Editing(NamedTuple):
    change: Change
    club_id: str
    roster: Roster
    me: Person


class RosterService:
    """The methods of RosterService that change no tournament. `tournaments.roster.rpc` has the others."""

    def __init__(self, stores: Stores, history: History) -> None:
        self._stores = stores
        self._history = history

    async def GetRoster(self, request: pb.GetRosterRequest, context: Context) -> pb.GetRosterResponse:
        player_id, club_id = signed_in(context).player_id, request.club_id
        async with self._stores.transaction() as db:
            check_role(role := await clubs.role_of(db, checked_id(club_id, "club"), player_id))
            await store.enrol_members(db, club_id)
            roster, evenings = await store.people_of(db, club_id), await self._history(db, club_id)
            open_claims = await claims.claims_in(db, club_id, roster, player_id)
        is_officer = role >= ROLE_OFFICER
        counts = Counter(one for evening in evenings for one in set(map(roster.id_of, evening.played)))
        response = pb.GetRosterResponse(
            people=(views.shown(person, counts[person.id]) for person in roster.people),
            claims=(claim for claim in open_claims if is_officer or claim.claimant.id == player_id),
        )
        if is_officer:
            response.unlinked_tournaments = sum(bool(evening.typed_names) for evening in evenings)
            typed = {key_of(name): name for evening in evenings for name in evening.typed_names}
            for name in list(typed.values())[: editing.MAX_AT_ONCE]:
                person = roster.named(name)
                response.typed_names.add(name=name, person=person.player if person else None)
        return response

    async def AddPeople(self, request: pb.AddPeopleRequest, context: Context) -> pb.AddPeopleResponse:
        if len(request.names) > editing.MAX_AT_ONCE:
            raise too_many(editing.MAX_AT_ONCE, "names at once", reason="too_many_names")
        async with self._editing(context, club_id=request.club_id) as (change, club_id, roster, me):
            me.check_not_muted()
            newcomers = editing.Newcomers(roster)
            ids = [newcomers.id_for(clean_title(name)) for name in request.names]
            await newcomers.save(change, club_id)
        roster = Roster([*roster.records.values(), *newcomers.records])
        return pb.AddPeopleResponse(
            people=(roster.get(one).player for one in ids), added=len(newcomers.records)
        )

    async def RenamePerson(
        self, request: pb.RenamePersonRequest, context: Context
    ) -> pb.RenamePersonResponse:
        async with self._editing(context, person_id=request.person_id) as (change, club_id, roster, me):
            me.check_not_muted()
            await editing.rename(
                change, club_id, roster, roster.get(request.person_id), clean_title(request.name)
            )
        return pb.RenamePersonResponse()

    async def MergePeople(self, request: pb.MergePeopleRequest, context: Context) -> pb.MergePeopleResponse:
        if request.keep_person_id == request.other_person_id:
            raise bad_request("a merge is of two people")
        async with self._editing(context, person_id=request.keep_person_id) as edit:
            kept, other = edit.roster.get(request.keep_person_id), edit.roster.get(request.other_person_id)
            await self._merge(edit, kept, other, despite_same_evening=request.despite_same_evening)
        return pb.MergePeopleResponse()

    async def SeparatePerson(
        self, request: pb.SeparatePersonRequest, context: Context
    ) -> pb.SeparatePersonResponse:
        async with self._editing(context, ROLE_MEMBER, person_id=request.person_id) as edit:
            change, club_id, roster, me = edit
            record = roster.records[request.person_id]
            if not (record.account and record.account.id == me.id):
                await clubs.check_member(change.db, club_id, me.id, ROLE_OFFICER)
            roster.get(record.id)
            await editing.separate(change, club_id, record)
        return pb.SeparatePersonResponse()

    async def RemovePerson(
        self, request: pb.RemovePersonRequest, context: Context
    ) -> pb.RemovePersonResponse:
        async with self._editing(context, person_id=request.person_id, or_moderator=True) as edit:
            change, club_id, roster, _ = edit
            person = roster.find(request.person_id)
            if person and not person.is_removed:
                if person.is_member:
                    raise forbidden("a member stays on the roster", reason="person_is_member")
                await editing.remove(change, club_id, person, is_deleted=False)
        return pb.RemovePersonResponse()

    async def ClaimPerson(self, request: pb.ClaimPersonRequest, context: Context) -> pb.ClaimPersonResponse:
        async with self._editing(context, ROLE_MEMBER, CLAIMS, person_id=request.person_id) as edit:
            change, club_id, roster, me = edit
            person = roster.get(request.person_id)
            if person.account is None:
                await claims.make(change, club_id, me.id, person.id)
            elif person.account.id != me.id:
                raise _already_claimed()
        return pb.ClaimPersonResponse()

    async def WithdrawClaim(
        self, request: pb.WithdrawClaimRequest, context: Context
    ) -> pb.WithdrawClaimResponse:
        async with self._editing(context, ROLE_MEMBER, club_id=request.club_id) as (change, club_id, _, me):
            await claims.withdraw(change, club_id, me.id)
        return pb.WithdrawClaimResponse()

    async def AnswerClaim(self, request: pb.AnswerClaimRequest, context: Context) -> pb.AnswerClaimResponse:
        async with self._editing(context, person_id=request.person_id) as edit:
            change, club_id, roster, _ = edit
            player_id = checked_id(request.player_id, "player")
            claimed, own = roster.get(request.person_id), roster.of_account(player_id)
            open_claims = await claims.claims_in(change.db, club_id, roster, "")
            waits = any(
                one.claimant.id == player_id and one.person.person_id == claimed.id for one in open_claims
            )
            if not (waits and own):
                # The same answer again does nothing.
                if request.grant == (own is claimed):
                    return pb.AnswerClaimResponse()
                if claimed.account and request.grant:
                    raise _already_claimed()
                raise stale("the claim has been answered or taken back", reason="claim_gone")
            if request.grant:
                # The club knows people by the names that it has given them, rather than by their accounts'.
                kept, other = (own, claimed) if own.records[0].names else (claimed, own)
                await self._merge(edit, kept, other, despite_same_evening=request.despite_same_evening)
            else:
                await claims.decline(change, club_id, player_id)
        return pb.AnswerClaimResponse()

    @asynccontextmanager
    async def _editing(
        self,
        context: Context,
        least: Role = ROLE_OFFICER,
        limit: RateLimit = EDITS,
        *,
        club_id: str = "",
        person_id: str | None = None,
        or_moderator: bool = False,
    ) -> AsyncIterator[_Editing]:
        """Yields the roster of the club, or of the person's club, under its lock."""
        player_id = signed_in(context).player_id
        await self._stores.rate_limits.spend(limit, player_id)
        async with self._stores.change() as change:
            db = change.db
            me = await accounts.get_caller(db, player_id)
            club_id = checked_id(club_id, "club") if person_id is None else await store.club_of(db, person_id)
            await clubs.lock_club(db, club_id)
            if not (or_moderator and me.moderator):
                await clubs.check_member(db, club_id, me.id, least)
            await store.enrol_members(db, club_id)
            yield _Editing(change, club_id, await store.people_of(db, club_id), me)

    async def _merge(
        self, edit: _Editing, kept: RosterPerson, other: RosterPerson, *, despite_same_evening: bool
    ) -> None:
        change, club_id, roster, _ = edit
        if kept is other:
            return
        editing.check_can_merge(kept, other)
        evenings = await self._history(change.db, club_id)

        def has_both(person_ids: Iterable[str]) -> bool:
            return {kept.id, other.id} <= set(map(roster.id_of, person_ids))

        if any(has_both(one.entered) for one in evenings if not one.is_over):
            # One person would be drawn at two tables, and a season would count the better of two places.
            message = "both are entered in a tournament that is not over"
            raise RefusedError(ERROR_CODE_TOO_EARLY, message, reason="both_entered")
        if not despite_same_evening and any(has_both(one.entered | one.played) for one in evenings):
            message = "both have been in one tournament, so they may be two people"
            raise RefusedError(ERROR_CODE_TOO_EARLY, message, reason="same_evening")
        await editing.merge(change, club_id, kept, other)


def _already_claimed() -> RefusedError:
    return stale("this name already belongs to an account", reason="name_has_account")
