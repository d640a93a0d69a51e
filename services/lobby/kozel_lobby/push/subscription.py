"""What is kept of a browser's subscription besides its endpoint."""

import json
import re
from dataclasses import dataclass
from typing import Self

from cryptography.hazmat.primitives.asymmetric import ec

from kozel.v1.call_pb2 import AddPushSubscriptionRequest
from kozel_api.refusal import bad_request

_ORIGIN = re.compile(r"https?://(?P<host>[a-z0-9.-]{1,253}|\[[0-9a-f:]{2,39}\])(:[0-9]{1,5})?")
_POINT_BYTES, _AUTH_BYTES = 65, 16
_KEYS = ("p256dh", "auth", "push_key")


@dataclass(frozen=True, repr=False)
class Subscription:
    p256dh: bytes
    auth: bytes
    # The public half of our key that it is bound to.
    push_key: bytes
    # The site's address, as the browser knew it.
    contact: str

    @classmethod
    def of(cls, request: AddPushSubscriptionRequest) -> Self:
        """Returns the request's subscription. Raises BAD_REQUEST."""
        if not _is_point(request.p256dh) or len(request.auth) != _AUTH_BYTES:
            raise bad_request("p256dh is an uncompressed point of P-256, and auth is 16 bytes")
        if not (contact := contact_at(request.origin)):
            raise bad_request("origin is the site's, as in https://kozel.example")
        return cls(request.p256dh, request.auth, request.push_key, contact)

    @classmethod
    def decode(cls, details: bytes) -> Self:
        stored = json.loads(details)
        p256dh, auth, push_key = (bytes.fromhex(stored[name]) for name in _KEYS)
        return cls(p256dh, auth, push_key, stored["contact"])

    def encode(self) -> bytes:
        return json.dumps(
            {name: getattr(self, name).hex() for name in _KEYS} | {"contact": self.contact}
        ).encode()


def contact_at(origin: str) -> str:
    """Returns an origin in the form that push services take as a sender's contact, or else nothing."""
    parts = _ORIGIN.fullmatch(origin)
    return f"https://{parts['host']}" if parts else ""


def _is_point(encoded: bytes) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), encoded)
    except ValueError:
        return False
    return len(encoded) == _POINT_BYTES
