from prometheus_client import Histogram

from kozel_runtime.health import LATENCY_BUCKETS

WAIT_SECONDS = Histogram(
    "kozel_queue_wait_seconds",
    "From opening a table for people, or from each joining the queue, to the start of the match.",
    ["way"],
    buckets=(1, 5, 15, 30, 60, 120, 300, 600, 1800, 3600),
)
PASS_SECONDS = Histogram(
    "kozel_matching_pass_seconds", "A pass over a queue that is not empty.", buckets=LATENCY_BUCKETS
)

# Prometheus sees no increase in a series that is born at 1.
TABLE_WAIT_SECONDS, QUEUE_WAIT_SECONDS = WAIT_SECONDS.labels("table"), WAIT_SECONDS.labels("queue")
