"""Who is making a request."""

from contextlib import suppress

from kozel_api.refusal import RefusedError, forbidden
from kozel_lobby.accounts import session_store, store
from kozel_lobby.accounts.events import GuestLeftBehind
from kozel_lobby.accounts.person import Person
from kozel_lobby.storage.stores import Stores
from kozel_runtime.rpc.metadata import Caller, Context, signed_in


async def signed_in_person(stores: Stores, context: Context) -> Person:
    """Reads the caller in a transaction of its own. Raises NOT_SIGNED_IN or BANNED."""
    player_id = signed_in(context).player_id
    async with stores.transaction() as db:
        return await store.get_caller(db, player_id)


async def signed_in_moderator(stores: Stores, context: Context) -> Person:
    """Reads the caller as `signed_in_person` does. Raises FORBIDDEN unless they are a moderator."""
    me = await signed_in_person(stores, context)
    if not me.moderator:
        raise forbidden("this is for moderators", reason="not_moderator")
    return me


async def leave_guest_behind(stores: Stores, caller: Caller, new_player_id: str = "") -> None:
    """Frees a guest's seats and place in the queue after their only browser has signed out or switched.

    It never refuses, since the sign-out or the sign-in has already committed.
    """
    if caller.player_id in ("", new_player_id):
        return
    with suppress(RefusedError):
        async with stores.change() as change:
            before = await store.get_caller(change.db, caller.player_id, lock=True)
            if not (
                before.is_account
                or await session_store.has_other_session(change.db, before.id, caller.session)
            ):
                await change.emit(GuestLeftBehind(before.id))
