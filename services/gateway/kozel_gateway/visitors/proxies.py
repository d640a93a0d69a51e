"""Reads a visitor's address from a trusted proxy, and refuses other proxies or plain http if told to.

A request that no proxy has forwarded, such as a health check or a port-forward, is always let in.
"""

import time

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from kozel_gateway import metrics
from kozel_gateway.settings import Settings
from kozel_runtime.logs import log

_HSTS = f"max-age={180 * 86_400}"
_SECONDS_BETWEEN_LOGS = 60


class BehindProxies:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._forwarded = ProxyHeadersMiddleware(app, settings.trusted_proxies)  # type: ignore[arg-type]
        self._app: ASGIApp = self._forwarded if settings.trusted_proxies else app  # type: ignore[assignment]
        self._settings = settings
        self._next_log = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (self._settings.require_trusted_proxy or self._settings.require_https):
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        if not ("x-forwarded-for" in connection.headers or "x-forwarded-proto" in connection.headers):
            await self._app(scope, receive, send)
        elif refusal := self._refusal(connection):
            if scope["type"] == "http":
                await refusal(scope, receive, send)
            else:
                await send({"type": "websocket.close"})
        else:
            await self._app(scope, receive, _with_hsts(send) if self._settings.require_https else send)

    def _refusal(self, connection: HTTPConnection) -> Response | None:
        peer = connection.client.host if connection.client else ""
        if self._settings.require_trusted_proxy:
            if peer not in self._forwarded.trusted_hosts:
                fault = f"The proxy at {peer} is not in KOZEL_TRUSTED_PROXIES (Helm: gateway.trustedProxies)."
                return self._misconfigured("untrusted", fault)
            if not connection.headers.get("x-forwarded-for"):
                return self._misconfigured("no_address", f"The proxy at {peer} sets no X-Forwarded-For.")
        if not self._settings.require_https:
            return None
        # Whoever writes this header falsely exposes only their own request, so any peer is believed.
        scheme = connection.headers.get("x-forwarded-proto", "").partition(",")[0].strip().lower()
        if not scheme:
            return self._misconfigured("no_scheme", f"The proxy at {peer} sets no X-Forwarded-Proto.")
        if scheme in ("https", "wss"):
            return None
        if connection.scope.get("method") in ("GET", "HEAD"):
            return RedirectResponse(_https_url(connection), 308, {"Cache-Control": "no-store"})
        # After a redirect, a program would work, and go on sending its password in clear first.
        return PlainTextResponse("This site takes only https.\n", 403)

    def _misconfigured(self, reason: str, fault: str) -> Response:
        metrics.PROXY_REFUSALS.labels(reason).inc()
        if time.monotonic() >= self._next_log:
            self._next_log = time.monotonic() + _SECONDS_BETWEEN_LOGS
            log.error("a proxy's request was refused", reason=fault)
        return PlainTextResponse(f"{fault}\n", 503)


def _https_url(connection: HTTPConnection) -> str:
    host = connection.url.hostname or ""
    path, query = (connection.scope[part].decode("latin-1") for part in ("raw_path", "query_string"))
    return f"https://{f'[{host}]' if ':' in host else host}/{path.removeprefix('/')}{query and '?'}{query}"


def _with_hsts(send: Send) -> Send:
    async def send_with_hsts(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message)["Strict-Transport-Security"] = _HSTS
        await send(message)

    return send_with_hsts
