"""Limits on guessing a password, such that a stranger's guesses do not use up the owner's tries."""

from collections.abc import Awaitable, Callable
from datetime import timedelta
from hashlib import sha256

from sqlalchemy import delete, exists, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.accounts.passwords import Passwords, wrong_password
from kozel_lobby.accounts.person import Person
from kozel_lobby.accounts.schema import known_addresses
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Stores
from kozel_runtime.rpc.metadata import Caller

# Neither limit applies to recovery, so the recovery code always works.
FROM_ONE_SOURCE = RateLimit("wrong passwords", 10, 900, reason="too_many_wrong_passwords")
FROM_STRANGERS = RateLimit("wrong passwords from new addresses", 100, 3600, reason="password_being_guessed")
ADDRESS_LIFE = timedelta(days=90)
MAX_KNOWN_ADDRESSES = 20


class PasswordTries:
    def __init__(self, stores: Stores, passwords: Passwords) -> None:
        self._passwords = passwords
        self._stores = stores
        self._rate_limits = stores.rate_limits

    async def check_password(self, person: Person, caller: Caller, password: str) -> None:
        """Checks an account's password. Raises WRONG_PASSWORD, RATE_LIMITED or ACCOUNT_NEEDED."""
        person.check_account()
        if not await self.attempt(
            person.id, caller, lambda: self._passwords.matches(password, person.password_hash)
        ):
            raise wrong_password()

    async def attempt(self, player_id: str, caller: Caller, is_right: Callable[[], Awaitable[bool]]) -> bool:
        """Returns what `is_right` does, and counts a wrong try. Raises RATE_LIMITED.

        The try is spent first, so that many at once cannot pass a limit together.
        """
        is_signed_in = caller.player_id == player_id
        source = player_id if is_signed_in else _address_hash(player_id, caller.address)
        await self._rate_limits.spend(FROM_ONE_SOURCE, source)
        is_stranger = not is_signed_in and not await self._is_known(player_id, caller.address)
        if is_stranger:
            await self._rate_limits.spend(FROM_STRANGERS, player_id)
        if not await is_right():
            return False
        await self._rate_limits.reset(FROM_ONE_SOURCE, source)
        if is_stranger:
            await self._rate_limits.refund(FROM_STRANGERS, player_id)
        return True

    async def reset(self, player_id: str, caller: Caller) -> None:
        """Gives all tries back to an owner who has shown the recovery code."""
        for source in (player_id, _address_hash(player_id, caller.address)):
            await self._rate_limits.reset(FROM_ONE_SOURCE, source)
        await self._rate_limits.reset(FROM_STRANGERS, player_id)

    async def _is_known(self, player_id: str, address: str) -> bool:
        is_known = exists().where(
            known_addresses.c.player_id == player_id,
            known_addresses.c.address_hash == _address_hash(player_id, address),
        )
        async with self._stores.transaction() as db:
            return bool(await db.scalar(select(is_known)))


async def note_address(db: AsyncConnection, player_id: str, address: str) -> None:
    """Records an address that the owner has signed in from. The caller holds the player's lock."""
    row = insert(known_addresses).values(player_id=player_id, address_hash=_address_hash(player_id, address))
    await db.execute(
        row.on_conflict_do_update(constraint=known_addresses.primary_key, set_={"created_at": func.now()})
    )
    theirs = known_addresses.c.player_id == player_id
    oldest = (
        select(known_addresses.c.address_hash)
        .where(theirs)
        .order_by(known_addresses.c.created_at.desc())
        .offset(MAX_KNOWN_ADDRESSES)
    )
    await db.execute(delete(known_addresses).where(theirs, known_addresses.c.address_hash.in_(oldest)))


def _address_hash(player_id: str, address: str) -> str:
    return sha256(f"{player_id}/{address}".encode()).hexdigest()
