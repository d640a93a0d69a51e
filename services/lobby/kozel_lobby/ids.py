import base64
import hmac
import secrets

from pydantic import SecretStr


def new_player_id() -> str:
    return _text(secrets.token_bytes(10), 16)


def table_id_for(secret: SecretStr, player_id: str, request_id: str) -> str:
    """It is the invitation, so nobody else can guess it; yet a repeated request comes to the same one."""
    request = f"kozel-table/1/{player_id}/{request_id or secrets.token_hex()}"
    return _text(hmac.digest(secret.get_secret_value().encode(), request.encode(), "sha256"), 12)


def _text(raw: bytes, length: int) -> str:
    return base64.b32encode(raw).decode().lower()[:length]
