"""A gRPC channel to another service, with the shared secret, deadlines and retries."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, NamedTuple, Self, TypeVar

import grpc
from grpc_health.v1 import health_pb2

from kozel.v1.errors_pb2 import Error
from kozel_api.refusal import RefusedError, unavailable
from kozel_runtime.logs import log
from kozel_runtime.rpc.metadata import ERROR, MAX_MESSAGE_BYTES, SECRET, Caller, metadata_for
from kozel_runtime.settings import ServiceSettings

Stub = TypeVar("Stub")
Request = TypeVar("Request")
Response = TypeVar("Response")

# Every unary call is safe to repeat, and a repeat goes to the next replica.
_RETRY = {
    "maxAttempts": 3,
    "initialBackoff": "0.02s",
    "maxBackoff": "0.1s",
    "backoffMultiplier": 2,
    "retryableStatusCodes": ["UNAVAILABLE"],
}
_SERVICE_CONFIG = {
    "loadBalancingConfig": [{"round_robin": {}}],
    "methodConfig": [{"name": [{}], "retryPolicy": _RETRY}],
}
_OPTIONS = (
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    # Despite its name, this is the time-out for connecting. A pod that has gone may drop packets.
    ("grpc.min_reconnect_backoff_ms", 2000),
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.enable_http_proxy", 0),
    # This turns off a TXT look-up, which some clusters' DNS is slow to refuse.
    ("grpc.service_config_disable_resolution", 1),
)


class Keepalive(NamedTuple):
    """A connection is closed if it is silent, and then leaves a ping unanswered.

    gRPC's own threads answer pings, so a busy replica keeps its connections, and a frozen one loses them.
    """

    silence_ms: int = 3000
    answer_ms: int = 3000


_KEEPALIVE = Keepalive()


class RpcClient(Generic[Stub]):
    """Calls another service's replicas in turn, or with `balanced=False` just one of them."""

    def __init__(
        self,
        name: str,
        target: str,
        stub: Callable[[grpc.aio.Channel], Stub],
        settings: ServiceSettings,
        *,
        balanced: bool = True,
        keepalive: Keepalive = _KEEPALIVE,
    ) -> None:
        self.name = name
        config = (("grpc.service_config", json.dumps(_SERVICE_CONFIG)),) if balanced else ()
        pings = (
            ("grpc.keepalive_time_ms", keepalive.silence_ms),
            ("grpc.keepalive_timeout_ms", keepalive.answer_ms),
            ("grpc.http2.ping_timeout_ms", keepalive.answer_ms),
        )
        self.channel = grpc.aio.insecure_channel(target, _OPTIONS + pings + config)
        self.stub = stub(self.channel)
        self.credentials = ((SECRET, settings.secret.get_secret_value()),)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_exception: object) -> None:
        await self.close()

    async def call(
        self,
        method: "grpc.aio.UnaryUnaryMultiCallable[Request, Response]",
        request: Request,
        *,
        caller: Caller | None = None,
        seconds: float = 5,
    ) -> Response:
        """Makes a unary call. Raises the service's RefusedError, or UNAVAILABLE for any other failure."""
        try:
            return await method(request, metadata=self.credentials + metadata_for(caller), timeout=seconds)
        except grpc.aio.AioRpcError as failure:
            if isinstance(error := failure.trailing_metadata().get(ERROR), bytes):
                raise RefusedError.of(Error.FromString(error)) from None
            if failure.code() is grpc.StatusCode.PERMISSION_DENIED:
                log.error("a service refused our KOZEL_SECRET", peer=self.name)
            raise unavailable(f"the {self.name} service", dependency=self.name) from None

    async def connect(self, seconds: float) -> bool:
        """Returns whether the handshake completes in time. A frozen process accepts only the TCP part."""
        trying = (grpc.ChannelConnectivity.IDLE, grpc.ChannelConnectivity.CONNECTING)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while (state := self.channel.get_state(try_to_connect=True)) in trying:
                    await self.channel.wait_for_state_change(state)
        return self.channel.get_state() is grpc.ChannelConnectivity.READY

    async def is_ready(self) -> bool:
        check: grpc.aio.UnaryUnaryMultiCallable[bytes, health_pb2.HealthCheckResponse] = (
            self.channel.unary_unary(
                "/grpc.health.v1.Health/Check",
                response_deserializer=health_pb2.HealthCheckResponse.FromString,
            )
        )
        try:
            return (await self.call(check, b"", seconds=2)).status == health_pb2.HealthCheckResponse.SERVING
        except RefusedError:
            return False

    async def close(self) -> None:
        await self.channel.close()
