import asyncio
from collections import defaultdict

import grpc
import pytest
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc

from kozel_engine import Rules
from tests.stack import Stack
from tests.system.playing import eventually, guests, play_on


class Collector(trace_service_pb2_grpc.TraceServiceServicer):
    def __init__(self):
        self.traces = defaultdict(set)

    async def Export(self, request, context):
        for batch in request.resource_spans:
            [service] = [
                pair.value.string_value for pair in batch.resource.attributes if pair.key == "service.name"
            ]
            for span in (span for scope in batch.scope_spans for span in scope.spans):
                self.traces[span.trace_id].add(service.removeprefix("kozel-"))
        return trace_service_pb2.ExportTraceServiceResponse()


@pytest.fixture
async def collector():
    server, collector = grpc.aio.server(), Collector()
    trace_service_pb2_grpc.add_TraceServiceServicer_to_server(collector, server)
    collector.endpoint = f"http://127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    await server.start()
    yield collector
    await server.stop(None)


async def test_one_trace_follows_a_move_from_the_gateway_through_nats(tmp_path, collector):
    with Stack(tmp_path, otlp_endpoint=collector.endpoint, trace_ratio=1, time_scale=0.05) as stack:
        async with guests(stack.url, 1) as [client]:
            table = await client.open_table(Rules(target=501), practice=True, turn_seconds=0)
            async with client.join(table.id) as seat:
                playing = asyncio.create_task(play_on(seat))
                await eventually(lambda: {"gateway", "table", "bot"} in collector.traces.values())
                playing.cancel()
                await seat.resign()
        await eventually(
            lambda: any({"gateway", "table", "rating"} <= seen for seen in collector.traces.values())
        )
