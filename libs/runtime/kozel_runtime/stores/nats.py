"""The connection to NATS."""

import asyncio
import ssl

import nats.errors
from nats.aio.client import Client
from nats.js.api import StreamConfig
from nats.js.errors import NotFoundError

from kozel_runtime import tracing
from kozel_runtime.logs import log
from kozel_runtime.service import Service
from kozel_runtime.settings import UsesNats

NATS_FAILURES = (nats.errors.Error, TimeoutError, OSError)


class NatsClient:
    """Connects in the background, and again whenever it must: no service waits for NATS in order to start."""

    def __init__(self, service: Service, settings: UsesNats) -> None:
        self.client = Client()
        self.jetstream = self.client.jetstream(timeout=2)
        self.first_connected = asyncio.Event()
        self._has_warned = False
        service.on_stop(self._close)
        service.spawn(self._connect(settings, service.name))

    async def _connect(self, settings: UsesNats, name: str) -> None:
        await self.client.connect(
            settings.nats_url.get_secret_value().split(","),
            tls=ssl.create_default_context(cafile=settings.nats_ca_file) if settings.nats_ca_file else None,
            name=f"kozel-{name}",
            max_reconnect_attempts=-1,
            reconnect_time_wait=0.3,  # type: ignore[arg-type]
            ping_interval=5,
            error_cb=self._on_error,
            reconnected_cb=self._on_reconnect,
        )
        self.first_connected.set()
        # The client gives up for good on some errors from the server, and cannot be opened again.
        while not self.client.is_closed:
            await asyncio.sleep(5)
        raise ConnectionError("the NATS client has closed")

    async def _on_error(self, error: Exception) -> None:
        if not self._has_warned:
            log.warning("trouble with NATS", reason=str(error) or type(error).__name__)
        self._has_warned = True

    async def _on_reconnect(self) -> None:
        self._has_warned = False
        log.info("NATS is back")

    async def _close(self) -> None:
        if self.client.is_connected:
            await self.client.close()

    async def is_ready(self) -> bool:
        return self.client.is_connected

    async def ensure(self, stream: StreamConfig) -> None:
        """Creates the stream if it is missing. It never changes one, which an operator may have tuned."""
        try:
            await self.jetstream.stream_info(stream.name or "")
        except NotFoundError:
            await self.jetstream.add_stream(stream)


def trace_headers(parent: str) -> dict[str, str]:
    return {tracing.HEADER: parent} if parent else {}
