"""Makes HTTP calls and opens sockets, with the session's token on both."""

import base64
import ssl
from functools import cache
from typing import Any, TypeVar

import httpx
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from kozel.v1 import errors_pb2 as errors
from kozel_api.public import PUBLIC_METHODS
from kozel_api.refusal import RefusedError, unavailable
from kozel_client.backoff import Backoff

M = TypeVar("M", bound=Message)

# The gateway may refuse a socket or a frame with these, and accept it a moment later.
TRANSIENT_ON_SOCKETS = (
    errors.ERROR_CODE_RATE_LIMITED,
    errors.ERROR_CODE_UNAVAILABLE,
    errors.ERROR_CODE_SERVER_FULL,
)


class Transport:
    def __init__(self, url: str, token: str, operator_token: str, patience: float) -> None:
        if not url.startswith(("http://", "https://")):
            raise ValueError(f"the address must begin with http:// or https://, not {url!r}")
        try:
            port = httpx.URL(url).port
        except httpx.InvalidURL as error:
            raise ValueError(f"{url!r} is no address: {error}") from None
        if not 0 <= (port or 0) <= 65535:
            raise ValueError(f"{url!r} is no address: there is no such port")
        self.url = url.rstrip("/")
        self.token = token.strip()
        self.patience = patience
        # A token that was read from a file ends in a newline.
        operator_token = operator_token.strip("\ufeff \t\r\n")
        if not (operator_token.isascii() and operator_token.isprintable()):
            raise ValueError("the operator's token must be one line of Latin letters, digits and punctuation")
        self._operator = {"Kozel-Operator-Token": operator_token} if operator_token else {}
        self._http = httpx.AsyncClient(verify=_tls(), timeout=15)

    async def ask(self, request: Message) -> Any:
        """Calls the method that takes this type of request, and returns its response."""
        method = PUBLIC_METHODS.get(request.DESCRIPTOR.full_name)
        if method is None:
            raise TypeError(f"{request.DESCRIPTOR.full_name} is no request of the public API")
        path = f"/api/{method.containing_service.full_name}/{method.name}"
        return GetMessageClass(method.output_type).FromString(
            await self.fetch("POST", path, request.SerializeToString())
        )

    async def call(self, request: Message, reply: type[M]) -> M:
        answer = await self.ask(request)
        assert isinstance(answer, reply)
        return answer

    async def fetch(self, verb: str, path: str, body: bytes | None = None) -> bytes:
        """Returns a response's body, retrying while the site is unavailable. Raises RefusedError."""
        backoff = Backoff(self.patience)
        while True:
            try:
                headers = self._headers() | {"Content-Type": "application/proto"}
                response = await self._http.request(verb, self.url + path, content=body, headers=headers)
                if response.is_success:
                    return response.content
                refusal = _refusal_in(response)
            except httpx.TransportError:
                refusal = unavailable(self.url)
            if not refusal.is_passing or not await backoff.wait(refusal.error.wait_seconds):
                raise refusal

    async def open_socket(self) -> ClientConnection:
        return await connect(
            f"ws{self.url.removeprefix('http')}/ws",
            subprotocols=[Subprotocol("kozel.v1")],
            additional_headers=self._headers(),
            ssl=_tls() if self.url.startswith("https") else None,
            compression=None,
            ping_interval=None,
            close_timeout=1,
            max_size=4 << 20,
        )

    async def close(self) -> None:
        await self._http.aclose()

    def _headers(self) -> dict[str, str]:
        return self._operator | ({"Authorization": f"Bearer {self.token}"} if self.token else {})


def _refusal_in(response: httpx.Response) -> RefusedError:
    try:
        encoded = base64.b64decode(response.json()["details"][0]["value"] + "==")
        return RefusedError.of(errors.Error.FromString(encoded))
    except (ValueError, LookupError, TypeError):
        if response.status_code in (502, 503, 504):
            return unavailable(f"the server behind {response.url.host}")
        message = f"{response.url} answered {response.status_code}, and not as Kozel does"
        return RefusedError(errors.ERROR_CODE_INTERNAL, message)


@cache
def _tls() -> ssl.SSLContext:
    """Returns one shared context: making one takes tens of milliseconds, and a load run has many clients."""
    return httpx.create_ssl_context()
