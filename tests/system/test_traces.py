import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import grpc
import pytest
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from kozel.v1.queue_pb2 import JoinQueueRequest
from kozel_engine import Rules
from tests.chart.render import allowed_calls
from tests.k8s.cluster import SERVICES
from tests.stack import Stack
from tests.system.playing import guests, play_on
from tests.waiting import eventually


class Seen(NamedTuple):
    service: str
    span: Span


class Collector(trace_service_pb2_grpc.TraceServiceServicer):
    def __init__(self):
        self.spans = {}

    def Export(self, request, context):
        for batch in request.resource_spans:
            [name] = [
                pair.value.string_value for pair in batch.resource.attributes if pair.key == "service.name"
            ]
            for span in (span for scope in batch.scope_spans for span in scope.spans):
                self.spans[span.span_id] = Seen(name.removeprefix("kozel-"), span)
        return trace_service_pb2.ExportTraceServiceResponse()

    def chains(self):
        """For each span, the services on the way to it."""
        spans, found = dict(self.spans), set()
        for seen in spans.values():
            chain = []
            while seen:
                chain.insert(0, seen.service)
                seen = spans.get(seen.span.parent_span_id)
            found.add(tuple(chain))
        return found


async def use_everything(url, collector):
    async with guests(url, 1) as [client]:
        table = await client.open_table(Rules(target=501), practice=True, turn_seconds=0)
        async with client.join(table.id) as seat:
            playing = asyncio.create_task(play_on(seat))
            await eventually(lambda: ("gateway", "table", "bot", "table") in collector.chains())
            playing.cancel()
            await seat.resign()
        await client.replay(table.id, wait=True)
        await client.call(JoinQueueRequest())
    await eventually(
        lambda: {("gateway", "table", name, "table") for name in ("rating", "lobby")} <= collector.chains()
    )
    await eventually(lambda: ("gateway", "lobby", "rating") in collector.chains())


@pytest.fixture(scope="module")
def collector(servers, tmp_path_factory):
    server, collector = grpc.server(ThreadPoolExecutor(2)), Collector()
    trace_service_pb2_grpc.add_TraceServiceServicer_to_server(collector, server)
    endpoint = f"http://127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    with Stack(
        tmp_path_factory.mktemp("traced"), otlp_endpoint=endpoint, trace_ratio=1, time_scale=0.2
    ) as stack:
        asyncio.run(use_everything(stack.url, collector))
    server.stop(None)
    return collector


def test_one_trace_follows_a_command_from_the_gateway_through_the_table_and_nats(collector):
    assert {("gateway", "table", "bot"), ("gateway", "table", "rating")} <= collector.chains()


def test_the_network_policies_allow_just_the_calls_that_traces_show(collector):
    shown = set()
    for service, span in collector.spans.values():
        if parent := collector.spans.get(span.parent_span_id):
            through_nats = span.kind == Span.SPAN_KIND_CONSUMER
            shown |= (
                {(parent.service, "nats"), (service, "nats")} if through_nats else {(parent.service, service)}
            )
    assert shown == {
        (caller, callee)
        for caller, callee in allowed_calls()
        if caller in SERVICES and callee in (*SERVICES, "nats")
    }


def test_a_span_holds_nothing_but_its_name(collector):
    assert not [span for _, span in collector.spans.values() if span.attributes or span.events]
