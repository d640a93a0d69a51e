"""The keys with which the site signs its pushes (VAPID, RFC 8292). A subscription is bound to one of them."""

import time

from cachetools import TTLCache
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02
from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert

from kozel_lobby.push.schema import push_key
from kozel_lobby.storage.stores import Stores

# Push services refuse a token that lasts over a day, and Apple's wants each reused for an hour or more.
_TOKEN_SECONDS = 12 * 3600
_MAX_TOKENS = 256


class SigningKey:
    def __init__(self, private: bytes) -> None:
        key = ec.derive_private_key(int.from_bytes(private), ec.SECP256R1())
        self.public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self._vapid = Vapid02(key, conf={"no-strict": True})
        self._headers: TTLCache[tuple[str, str], str] = TTLCache(_MAX_TOKENS, _TOKEN_SECONDS / 2)

    def authorization(self, audience: str, contact: str) -> str:
        """Returns the header for a request to the push service at this origin."""
        if not (header := self._headers.get((audience, contact))):
            claims = {"aud": audience, "sub": contact, "exp": int(time.time()) + _TOKEN_SECONDS}
            header = self._headers[audience, contact] = str(self._vapid.sign(claims)["Authorization"])
        return header


class PushKeys:
    """The operator's key if there is one, and the key that the first replica to need one has stored.

    The stored key goes on signing for the browsers that subscribed with it.
    """

    def __init__(self, stores: Stores, operators_key: bytes | None) -> None:
        self._stores = stores
        self._operators = SigningKey(operators_key) if operators_key else None
        self._stored: SigningKey | None = None

    async def current(self) -> SigningKey:
        """Returns the key for new subscriptions."""
        return self._operators or await self._stored_key()

    async def find(self, public: bytes) -> SigningKey | None:
        if self._operators and self._operators.public == public:
            return self._operators
        stored = await self._stored_key()
        return stored if stored.public == public else None

    async def _stored_key(self) -> SigningKey:
        if self._stored is None:
            new = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value.to_bytes(32)
            async with self._stores.connection() as db:
                await db.execute(insert(push_key).values(id=True, private_key=new).on_conflict_do_nothing())
                self._stored = SigningKey((await db.execute(select(push_key.c.private_key))).scalar_one())
        return self._stored
