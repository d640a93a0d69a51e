"""Wires the gateway together."""

import resource
import socket
from functools import partial

from kozel_gateway import metrics
from kozel_gateway.backends.lobby import LobbyClient
from kozel_gateway.backends.pulse import send_pulses
from kozel_gateway.backends.rating import RatingClient
from kozel_gateway.backends.sessions import Sessions
from kozel_gateway.http.api import Api
from kozel_gateway.http.routes import public_app
from kozel_gateway.settings import Settings
from kozel_gateway.sockets.catch_up import BATCH_SECONDS, CatchUp
from kozel_gateway.sockets.hall_followers import HallFollowers
from kozel_gateway.sockets.page_followers import PageFollowers
from kozel_gateway.sockets.protocol import WebSocketProtocol
from kozel_gateway.sockets.server import MAX_FRAME_BYTES, SocketServer
from kozel_gateway.sockets.subscriptions import Subscriptions
from kozel_gateway.sockets.table_router import TableRouter
from kozel_gateway.visitors.connections import Connections, CountedProtocol, counting_requests
from kozel_gateway.visitors.proxies import BehindProxies
from kozel_gateway.visitors.rate_limits import AddressRates
from kozel_runtime.contracts.credentials import Tickets
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.http.server import listen, serving_http
from kozel_runtime.service import Service
from kozel_runtime.tasks import periodic, wait_at_most
from kozel_runtime.workers import Workers


async def start(service: Service, settings: Settings) -> None:
    lobby = LobbyClient(settings)
    rating = RatingClient(settings)
    service.on_stop(lobby.close)
    service.on_stop(rating.close)
    tables = TableClient(service, settings)
    rates = AddressRates(settings)
    sessions = Sessions(lobby, rates.failed_sign_ins)
    router = TableRouter(tables)
    pages, hall = PageFollowers(lobby, rates.requests), HallFollowers(lobby)
    catch_up = CatchUp(router.is_playing)
    subscriptions = Subscriptions(lobby, pages, hall, catch_up, Tickets(settings.secret))
    # However few files the process may open, most are kept for players' sockets.
    open_files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    connections = Connections(
        min(settings.max_connections, open_files // 3), settings.address_max_connections
    )
    workers = Workers(processes=2)
    service.on_stop(workers.close)
    sockets = SocketServer(settings, router, subscriptions, sessions, rates, connections, workers)
    api = Api(settings, lobby, rating, sessions, rates, workers)

    service.health.needs("lobby", lobby.is_ready)
    service.health.needs("table", tables.is_ready)
    metrics.OPEN_SOCKETS.set_function(lambda: len(sockets.open))
    metrics.OPEN_CONNECTIONS.set_function(lambda: len(connections))
    metrics.BUSIEST_ADDRESS_SOCKETS.set_function(sockets.most_from_one_address)
    metrics.SEATED_SOCKETS.set_function(lambda: len(router))
    metrics.PLAYERS_ONLINE.set_function(lambda: len(sockets.by_session))

    async def read_notices() -> None:
        await lobby.read_notices(sessions.on_notice, sockets.on_notice)

    service.spawn(periodic(0.3, read_notices))
    service.spawn(send_pulses(tables, lobby, sessions.knows_revoked, settings.time_scale))
    service.spawn(periodic(0.2, subscriptions.report_presence))
    service.spawn(periodic(BATCH_SECONDS, catch_up.hint_batch))
    service.spawn(periodic(1, hall.send_changes))
    service.spawn(periodic(1, pages.send_changes))
    service.spawn(periodic(0, partial(sockets.send_heartbeats, min(max(5 * settings.time_scale, 0.5), 5))))
    app = public_app(settings, service.health, api, sockets.serve, lobby, rating, tables, rates, workers)
    # No ticket is accepted until the list of ended sessions has come, so an ordinary start waits for it.
    await wait_at_most(sessions.knows_revoked, 1)
    await service.enter(
        serving_http(
            BehindProxies(counting_requests(app, connections, settings), settings),
            _listener(settings),
            http=partial(CountedProtocol, connections, settings),
            ws=WebSocketProtocol,
            ws_max_size=MAX_FRAME_BYTES,
            timeout_keep_alive=settings.idle_connection_seconds,
        )
    )
    service.on_stop(router.close)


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
