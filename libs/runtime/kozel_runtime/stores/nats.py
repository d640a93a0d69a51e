"""The connection to NATS."""

import asyncio
import random
import ssl
from itertools import product

import nats.errors
from nats.aio.client import Client
from nats.aio.transport import TcpTransport
from nats.js.api import StreamConfig
from nats.js.errors import APIError, NotFoundError

from kozel_runtime import tracing
from kozel_runtime.logs import log
from kozel_runtime.nats_url import parse_nats_url
from kozel_runtime.service import Service
from kozel_runtime.settings import UsesNats

NATS_FAILURES = (nats.errors.Error, TimeoutError, OSError)

_PROBE_SECONDS = 2
_FAILED_PROBES, _MOST_FAILED_PROBES = 3, 12
_REPLICAS_IN_CLUSTER = 3
# JetStream's codes for a stream that it has no place for: the account's limit, no suitable peers,
# insufficient resources, insufficient storage, not a cluster, and the account's limit for one stream.
_NO_ROOM = {10002, 10005, 10023, 10047, 10074, 10122}
_SIZE_DIVISORS = (1, 4, 16, 64, 256)


class _AbortingClient(Client):
    async def _attempt_reconnect(self) -> None:
        # The library would first close the old connection in good order, and so wait for a silent server
        # to take what is unsent and to end TLS.
        if isinstance(self._transport, TcpTransport) and self._transport._io_writer:
            self._transport._io_writer.transport.abort()
        await super()._attempt_reconnect()


class NatsClient:
    """Connects in the background, and again whenever it must: no service waits for NATS in order to start."""

    def __init__(self, service: Service, settings: UsesNats) -> None:
        self.client: Client = _AbortingClient()
        self.jetstream = self.client.jetstream(timeout=2)
        self.first_connected = asyncio.Event()
        self._replicas = settings.nats_replicas
        self._has_logged_error = False
        service.on_stop(self._close)
        service.spawn(self._connect(settings, service.name))

    async def _connect(self, settings: UsesNats, name: str) -> None:
        url = parse_nats_url(settings.nats_url.get_secret_value())
        await self.client.connect(
            # Shuffled once, and then taken in turn, so that a server that has failed is tried last.
            random.sample(url.servers, len(url.servers)),
            dont_randomize=True,
            user=url.user,
            password=url.password,
            token=url.token,
            tls=ssl.create_default_context(cafile=settings.nats_ca_file) if settings.nats_ca_file else None,
            name=f"kozel-{name}",
            max_reconnect_attempts=-1,
            reconnect_time_wait=0.3,  # type: ignore[arg-type]
            # A silent server is left within 3 s.
            ping_interval=1,
            max_outstanding_pings=2,
            error_cb=self._on_error,
            reconnected_cb=self._on_reconnect,
        )
        self.first_connected.set()
        await self._watch_node()
        # The client gives up for good on some errors from the server, and cannot be opened again.
        raise ConnectionError("the NATS client has closed")

    async def _watch_node(self) -> None:
        """Leaves a node that has lost its cluster but answers pings. Returns when the client closes."""
        failures, allowed_failures = 0, _FAILED_PROBES
        while not self.client.is_closed:
            await asyncio.sleep(_PROBE_SECONDS)
            if len(self.client.servers) < 2 or not self.client.is_connected:
                failures = 0
                continue
            try:
                await self.jetstream.account_info()
                failures, allowed_failures = 0, _FAILED_PROBES
            except NATS_FAILURES:
                failures += 1
            if failures >= allowed_failures:
                log.warning("a NATS node has no JetStream leader, so the next is tried")
                # Each reconnection loses bots' turns, and is in vain if no node has a leader. So back off.
                failures, allowed_failures = 0, min(2 * allowed_failures, _MOST_FAILED_PROBES)
                await self.client.force_reconnect()

    async def _on_error(self, error: Exception) -> None:
        if not self._has_logged_error:
            log.warning("trouble with NATS", reason=str(error) or type(error).__name__)
        self._has_logged_error = True

    async def _on_reconnect(self) -> None:
        self._has_logged_error = False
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
            await self._create(stream)

    async def _create(self, stream: StreamConfig) -> None:
        """Creates the stream. If NATS has no room for it, tries smaller sizes, and then one replica.

        NATS reserves a stream's whole size on each node. A small one loses nothing, since a result that it
        drops is published again.
        """
        counts = sorted({self._replicas or _REPLICAS_IN_CLUSTER, 1}, reverse=True)
        for replicas, divisor in product(counts, _SIZE_DIVISORS):
            size = (stream.max_bytes or 0) // divisor
            try:
                await self.jetstream.add_stream(stream, num_replicas=replicas, max_bytes=size)
            except APIError as error:
                if error.err_code not in _NO_ROOM or (replicas, divisor) == (1, _SIZE_DIVISORS[-1]):
                    raise
            else:
                if divisor > 1:
                    log.warning("NATS is short of disk, so a stream is small", stream=stream.name, bytes=size)
                return

    async def replicate(self, stream: StreamConfig) -> int:
        """Raises the stream's replicas if it has too few, and returns how many are missing or offline.

        It never lowers them. Consumers have as many as their stream, since they name no number.
        """
        try:
            info = await self.jetstream.stream_info(stream.name or "")
        except NotFoundError:
            return 0
        cluster = info.cluster if info.cluster and info.cluster.name else None
        wanted = self._replicas or (_REPLICAS_IN_CLUSTER if cluster else 1)
        if cluster and (info.config.num_replicas or 1) < wanted:
            try:
                await self.jetstream.update_stream(info.config, num_replicas=wanted)
                log.info("a stream has more replicas now", stream=stream.name, replicas=wanted)
            except APIError as error:
                log.warning("a stream has too few replicas", stream=stream.name, reason=error.description)
        followers = (cluster and cluster.replicas) or []
        return max(0, wanted - 1 - sum(not each.offline for each in followers))


def trace_headers(parent: str) -> dict[str, str]:
    return {tracing.HEADER: parent} if parent else {}
