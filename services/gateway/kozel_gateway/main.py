import asyncio
import resource
import socket
from contextlib import suppress
from functools import partial

from kozel.internal.v1.lobby_pb2_grpc import DirectoryServiceStub
from kozel.internal.v1.rating_pb2_grpc import RecordServiceStub
from kozel_gateway import metrics
from kozel_gateway.backends.lobby import Directory
from kozel_gateway.backends.pulse import send_pulses
from kozel_gateway.http.api import Api
from kozel_gateway.http.routes import public_app
from kozel_gateway.settings import Settings
from kozel_gateway.sockets.protocol import WebSocketProtocol
from kozel_gateway.sockets.server import MAX_FRAME_BYTES, Sockets
from kozel_gateway.sockets.subscriptions import Subscriptions
from kozel_gateway.sockets.table_router import TableRouter
from kozel_gateway.visitors.connections import Connections, CountedProtocol, counting_requests
from kozel_gateway.visitors.rate_limits import AddressRates
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.http.server import listen, serving_http
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.service import Service
from kozel_runtime.tasks import periodic


async def start(service: Service, settings: Settings) -> None:
    lobby = RpcClient("lobby", settings.lobby_target, DirectoryServiceStub, settings)
    rating = RpcClient("rating", settings.rating_target, RecordServiceStub, settings)
    service.on_stop(lobby.close)
    service.on_stop(rating.close)
    tables = TableClient(service, settings)
    rates = AddressRates(settings)
    directory = Directory(lobby, rates.failed_sign_ins)
    switchboard = TableRouter(tables)
    audience = Subscriptions(directory)
    # However few files the process may open, most are kept for players' sockets.
    open_files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    connections = Connections(
        min(settings.max_connections, open_files // 3), settings.address_max_connections
    )
    sockets = Sockets(settings, switchboard, audience, directory, rates, connections)
    api = Api(settings, {"lobby": lobby, "rating": rating}, directory, rates)

    service.health.needs("lobby", lobby.is_ready)
    service.health.needs("table", tables.is_ready)
    metrics.OPEN_SOCKETS.set_function(lambda: len(sockets.open))
    metrics.OPEN_CONNECTIONS.set_function(lambda: len(connections))
    metrics.SEATED_SOCKETS.set_function(lambda: len(switchboard))
    metrics.PLAYERS_ONLINE.set_function(lambda: len(sockets.by_session))

    async def hear_notices() -> None:
        await directory.listen(sockets.hear)

    service.spawn(periodic(0.3, hear_notices))
    service.spawn(send_pulses(tables, lobby, directory.knows_revoked, settings.time_scale))
    service.spawn(periodic(0.2, audience.report_presence))
    service.spawn(periodic(1, audience.show_hall))
    service.spawn(periodic(1, audience.hint_at_pages))
    service.spawn(sockets.send_heartbeats(min(max(5 * settings.time_scale, 0.5), 5)))
    app = public_app(settings, service.health, api, sockets, directory, rating, tables, rates)
    # So that an ordinary start turns no ticket away.
    with suppress(TimeoutError):
        await asyncio.wait_for(directory.knows_revoked.wait(), 1)
    await service.enter(
        serving_http(
            counting_requests(app, connections, settings),
            _listener(settings),
            http=partial(CountedProtocol, connections, settings),
            ws=WebSocketProtocol,
            ws_max_size=MAX_FRAME_BYTES,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=settings.trusted_proxies,
        )
    )
    service.on_stop(switchboard.close)


def _listener(settings: Settings) -> socket.socket:
    listener = (
        listen(settings.host, settings.port)
        if settings.listen_fd is None
        else socket.socket(fileno=settings.listen_fd)
    )
    # Accepted sockets inherit these. The kernel would otherwise keep 4 MB for a reader that has stalled.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 32_768)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing waits for what is unsent, which for a reader that has stalled would be for ever.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 45_000)
    return listener
