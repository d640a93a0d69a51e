"""Traces, exported over OTLP if there is an endpoint.

A span costs about 10 µs even when it is not sampled, so the choice is made once, where work enters the
system, and work that was not chosen opens no span anywhere.
"""

import random
from contextlib import AbstractContextManager, nullcontext

from opentelemetry import trace
from opentelemetry.sdk.resources import SERVICE_NAME, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace import SpanKind
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

HEADER = "traceparent"

_NO_SPAN = nullcontext()
_propagator = TraceContextTextMapPropagator()
_tracer: trace.Tracer | None = None
_ratio = 0.0


def start_tracing(service: str, endpoint: str, ratio: float) -> TracerProvider:
    from opentelemetry.exporter.otlp.proto.grpc.trace_exporter import OTLPSpanExporter

    global _tracer, _ratio
    # If this were the global provider, FastAPI would add spans of its own to ours.
    provider = TracerProvider(resource=Resource({SERVICE_NAME: f"kozel-{service}"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(endpoint, timeout=2)))
    _tracer, _ratio = provider.get_tracer("kozel"), ratio
    return provider


def sampled_span(name: str) -> AbstractContextManager[object]:
    """Begins a trace, for the configured share of calls."""
    return _span(name, "", SpanKind.SERVER) if _ratio and random.random() < _ratio else _NO_SPAN


def sampled_traceparent(name: str) -> str:
    """Begins a trace for the configured share of calls, with an empty span, and returns its header."""
    if not _ratio or random.random() >= _ratio:
        return ""
    with _span(name, "", SpanKind.SERVER):
        return traceparent()


def span_under(parent: str, name: str, kind: SpanKind = SpanKind.SERVER) -> AbstractContextManager[object]:
    """Continues a trace that another service began, if `parent` names one."""
    return _span(name, parent, kind) if parent else _NO_SPAN


def traceparent() -> str:
    """Returns the current span as a header for another service, or nothing outside a trace."""
    if _tracer is None:
        return ""
    carrier: dict[str, str] = {}
    _propagator.inject(carrier)
    return carrier.get(HEADER, "")


def _span(name: str, parent: str, kind: SpanKind) -> AbstractContextManager[object]:
    if _tracer is None:
        return _NO_SPAN
    # An exception's text may name a tile.
    return _tracer.start_as_current_span(
        name,
        _propagator.extract({HEADER: parent}),
        kind,
        record_exception=False,
        set_status_on_exception=False,
    )
