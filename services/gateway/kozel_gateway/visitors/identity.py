"""Who a request or a socket comes from, as far as its headers tell."""

import hmac
import ipaddress
from typing import NamedTuple

from starlette.requests import HTTPConnection

from kozel.v1.errors_pb2 import ERROR_CODE_BAD_ORIGIN
from kozel_api.refusal import RefusedError
from kozel_gateway.settings import Settings
from kozel_runtime.contracts.credentials import session_of

COOKIE = "kozel_session"
OPERATOR_HEADER = "kozel-operator-token"


class Visitor(NamedTuple):
    # The address that the limits count it under, or None if they do not apply to it.
    address: str | None
    # The session that it claims, which has not been checked. It is empty if there is none.
    session: str
    is_our_page: bool


def visitor_of(connection: HTTPConnection, settings: Settings) -> Visitor:
    """Reads the visitor from the headers.

    Raises BAD_ORIGIN for a cookie sent from outside our own pages, or another site's socket with no token.
    """
    origin = connection.headers.get("origin")
    is_our_page = origin is not None and _is_ours(origin, connection, settings)
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        token = connection.cookies.get(COOKIE, "")
        # If it is our own page after all, a proxy has lost the Host, and signing in would set no cookie.
        needs_origin = (
            connection.scope["type"] == "websocket"
            or connection.headers.get("sec-fetch-site") == "same-origin"
        )
        if (token or (origin is not None and needs_origin)) and not is_our_page:
            raise RefusedError(
                ERROR_CODE_BAD_ORIGIN, "the Origin is not this site: use a bearer token instead"
            )
    return Visitor(address_of(connection, settings), session_of(token.strip()) if token else "", is_our_page)


def address_of(connection: HTTPConnection, settings: Settings) -> str | None:
    """Returns the address that the limits count a connection under, or None if they do not apply."""
    given = connection.headers.get(OPERATOR_HEADER, "").encode()
    operator = settings.operator_token
    if not settings.address_limits or (
        operator and hmac.compare_digest(given, operator.get_secret_value().encode())
    ):
        return None
    try:
        address = ipaddress.ip_address(connection.client.host if connection.client else "")
    except ValueError:
        return "unknown"
    if not settings.loopback_limits and address.is_loopback and _is_local(connection, settings):
        return None
    if isinstance(address, ipaddress.IPv6Address):
        # One subscriber has a whole /64.
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
    return str(address)


def _is_local(connection: HTTPConnection, settings: Settings) -> bool:
    """Says whether it came neither through a proxy nor from another site's page in a local browser."""
    origin = connection.headers.get("origin")
    return "x-forwarded-for" not in connection.headers and (
        origin is None or _is_ours(origin, connection, settings)
    )


def _is_ours(origin: str, connection: HTTPConnection, settings: Settings) -> bool:
    host = connection.headers.get("host", "")
    ours = [f"https://{host}", settings.public_origin]
    if connection.scope["scheme"] in ("http", "ws"):
        ours.append(f"http://{host}")
    return bool(origin) and origin.lower() in map(str.lower, ours)
