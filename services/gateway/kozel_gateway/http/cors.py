"""Lets other sites' pages call the API with a bearer token, and never with our cookie."""

from starlette.middleware.cors import CORSMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from kozel_gateway.visitors.identity import COOKIE

# The API, and the public files of matches, tournaments and seasons.
_SHARED = ("/api/", "/matches/", "/tournaments/", "/seasons/")


def with_cors(app: ASGIApp) -> ASGIApp:
    # Without `allow_credentials`, a browser refuses to send a cookie, or to show what one has fetched.
    shared = CORSMiddleware(
        app,
        allow_origins=["*"],
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        expose_headers=["Retry-After"],
        max_age=7200,
    )

    async def choose(scope: Scope, receive: Receive, send: Send) -> None:
        is_shared = scope["path"].startswith(_SHARED) and COOKIE not in HTTPConnection(scope).cookies
        await (shared if is_shared else app)(scope, receive, send)

    return choose
