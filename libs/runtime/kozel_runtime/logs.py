"""Writes our logs and those of libraries to standard error, as one JSON object a line."""

import logging
from collections.abc import MutableMapping
from typing import Any

import structlog
from opentelemetry import trace

log: structlog.stdlib.BoundLogger = structlog.get_logger()


def configure_logs(service: str, level: str) -> None:
    def add_context(
        _logger: object, _method: str, event: MutableMapping[str, Any]
    ) -> MutableMapping[str, Any]:
        event["service"] = service
        span = trace.get_current_span().get_span_context()
        if span.is_valid:
            event["trace_id"] = trace.format_trace_id(span.trace_id)
        return event

    stamps: list[Any] = [structlog.stdlib.add_log_level, structlog.processors.TimeStamper("iso"), add_context]
    structlog.configure(
        processors=[
            structlog.stdlib.filter_by_level,
            *stamps,
            structlog.stdlib.ProcessorFormatter.wrap_for_formatter,
        ],
        logger_factory=lambda *_: logging.getLogger("kozel"),
        wrapper_class=structlog.stdlib.BoundLogger,
    )
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=stamps,
            processors=[
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                # A plain traceback: the richer kinds show local variables, and so hands and secrets.
                structlog.processors.format_exc_info,
                structlog.processors.JSONRenderer(),
            ],
        )
    )
    # Libraries stay at warnings whatever the level, since at debug they print frames and queries.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("kozel").setLevel(level.upper())
