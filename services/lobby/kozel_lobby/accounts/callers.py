"""Who is making a request."""

from kozel_lobby.accounts import store
from kozel_lobby.accounts.person import Person
from kozel_lobby.storage.stores import Stores
from kozel_runtime.rpc.metadata import Context, signed_in


async def signed_in_person(stores: Stores, context: Context) -> Person:
    """Reads the caller in a transaction of its own. Raises NOT_SIGNED_IN or BANNED."""
    player_id = signed_in(context).player_id
    async with stores.transaction() as db:
        return await store.get_caller(db, player_id)
