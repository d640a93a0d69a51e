"""Session tokens, and the tickets that let a gateway seat a player without asking anyone."""

import base64
import binascii
import hashlib
import hmac
import re
import secrets

from pydantic import SecretStr

from kozel.internal.v1.lobby_pb2 import Ticket
from kozel.v1.errors_pb2 import ERROR_CODE_BAD_TICKET
from kozel_api.refusal import RefusedError

TICKET_SECONDS = 12 * 3600
_SIGNATURE_BYTES = 32
_TABLE_ID = re.compile(r"[a-z2-7]{12}")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def session_of(token: str) -> str:
    """Returns the id under which a token's session is stored. It does not reveal the token."""
    return hashlib.sha256(token.encode()).hexdigest()


def is_table_id(text: str) -> bool:
    return bool(_TABLE_ID.fullmatch(text))


class Tickets:
    """Issues and checks tickets. The signature covers the session, so a ticket works with no other."""

    def __init__(self, secret: SecretStr) -> None:
        self._key = hmac.digest(secret.get_secret_value().encode(), b"kozel-ticket/1", "sha256")

    def issue(self, table_id: str, seat: int, player_id: str, session: str, now: float) -> str:
        ticket = Ticket(table_id=table_id, seat=seat, player_id=player_id)
        ticket.expires_at.FromSeconds(int(now) + TICKET_SECONDS)
        body = ticket.SerializeToString()
        return base64.urlsafe_b64encode(self._sign(body, session) + body).decode()

    def check(self, text: str, session: str, now: float) -> Ticket:
        """Returns the ticket. Raises BAD_TICKET if it is forged, expired or another session's."""
        try:
            signed = base64.urlsafe_b64decode(text.encode())
        except binascii.Error:
            signed = b""
        signature, body = signed[:_SIGNATURE_BYTES], signed[_SIGNATURE_BYTES:]
        if not hmac.compare_digest(signature, self._sign(body, session)):
            raise RefusedError(ERROR_CODE_BAD_TICKET, "this ticket was not given to this session")
        ticket = Ticket.FromString(body)
        if ticket.expires_at.seconds < now:
            raise RefusedError(ERROR_CODE_BAD_TICKET, "the ticket has expired")
        return ticket

    def _sign(self, body: bytes, session: str) -> bytes:
        return hmac.digest(self._key, session.encode() + b"/" + body, "sha256")
