"""Wires the table service together."""

from kozel.internal.v1.admin_pb2_grpc import add_AdminServiceServicer_to_server
from kozel.internal.v1.table_pb2_grpc import add_TableServiceServicer_to_server
from kozel_runtime.rpc.server import join_address, serving_rpc
from kozel_runtime.service import Service
from kozel_runtime.stores.nats import NatsClient
from kozel_runtime.stores.redis import connect_redis
from kozel_runtime.tasks import periodic, vital
from kozel_table import metrics
from kozel_table.admin_rpc import AdminService
from kozel_table.gateway_streams import GatewayStreams
from kozel_table.play.timing import Timing
from kozel_table.publisher import Publisher
from kozel_table.replica import Replica
from kozel_table.rpc import TableService
from kozel_table.settings import Settings
from kozel_table.store import Store


async def start(service: Service, settings: Settings) -> None:
    store = Store(connect_redis(service, settings, durable=True), settings.max_tables)
    publisher = Publisher(NatsClient(service, settings), store)
    address = join_address(settings.advertise_host or settings.host, settings.port)
    replica = Replica(store, publisher, address, Timing.scaled(settings.time_scale))
    streams = GatewayStreams(replica, store)

    service.health.needs("redis", replica.is_ready)
    metrics.LIVE_TABLES.set_function(lambda: len(replica.tables))
    metrics.BOT_SEATS.set_function(
        lambda: sum(owned.table.game.seats_taken_by_bots for owned in replica.tables.values())
    )

    for loop in (replica.journal.run, replica.keep_lease, replica.recover):
        service.spawn(vital(loop))
    for work in (
        publisher.publish_turns,
        publisher.publish_absences,
        publisher.publish_scores,
        publisher.publish_results,
    ):
        service.spawn(periodic(0, work))
    service.spawn(periodic(3, streams.check_given_up_seats))
    servicers = (
        (add_TableServiceServicer_to_server, TableService(replica, streams, store)),
        (add_AdminServiceServicer_to_server, AdminService(replica, store)),
    )
    await service.enter(serving_rpc(settings, service.health, *servicers))
    service.on_stop(streams.close)
    service.on_stop(replica.hand_over)
