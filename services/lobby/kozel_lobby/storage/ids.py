"""The ids of players, tables and all else that the lobby makes."""

import base64
import hmac
import re
import secrets

from pydantic import SecretStr

from kozel_api.refusal import bad_request, not_found

_ID = re.compile(r"[a-z2-7]{12,16}")
_TABLE_ID_LENGTH = 12
_MAX_REQUEST_ID_LENGTH = 64


def new_id() -> str:
    return _base32(secrets.token_bytes(10))


def new_table_id() -> str:
    return new_id()[:_TABLE_ID_LENGTH]


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def checked_id(text: str, what: str) -> str:
    """Returns the text if it has the form of an id. Raises NOT_FOUND, without asking the database."""
    if not is_id(text):
        raise not_found(what)
    return text


def check_request_id(request_id: str) -> None:
    """Raises BAD_REQUEST if the request's id is too long."""
    if len(request_id) > _MAX_REQUEST_ID_LENGTH:
        raise bad_request(f"request_id has at most {_MAX_REQUEST_ID_LENGTH} characters")


class RequestIds:
    """Derives ids from requests, so that a repeated request gets the same id and nobody can guess it."""

    def __init__(self, secret: SecretStr) -> None:
        self._key = secret.get_secret_value().encode()

    def of(self, purpose: str, player_id: str, request_id: str) -> str:
        check_request_id(request_id)
        request = f"kozel-{purpose}/1/{player_id}/{request_id or secrets.token_hex()}"
        return _base32(hmac.digest(self._key, request.encode(), "sha256")[:10])

    def of_table(self, player_id: str, request_id: str, purpose: str = "table") -> str:
        return self.of(purpose, player_id, request_id)[:_TABLE_ID_LENGTH]


def _base32(raw: bytes) -> str:
    return base64.b32encode(raw).decode().lower()
