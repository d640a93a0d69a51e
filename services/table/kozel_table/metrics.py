"""The table service's Prometheus metrics."""

from prometheus_client import Counter, Gauge, Histogram

from kozel.v1.table_pb2 import Ending
from kozel_runtime.health import LATENCY_BUCKETS

LIVE_TABLES = Gauge("kozel_live_tables", "Matches running on this replica.")
BOT_SEATS = Gauge("kozel_bot_seats", "Players' seats that a bot holds.")
RESULTS_WAITING = Gauge("kozel_results_waiting", "Results in Redis that a consumer has yet to confirm.")
MOVES = Counter("kozel_moves", "Moves stored.", ["by"])
MATCHES = Counter("kozel_matches_finished", "Matches that have ended.", ["ending"])
TAKEOVERS = Counter("kozel_table_takeovers", "Tables taken over from another replica or an earlier start.")
LEASE_BREAKS = Counter(
    "kozel_table_lease_breaks", "Times that the replica lost touch with Redis, and had to check its tables."
)
REFUSED_WRITES = Counter(
    "kozel_table_refused_writes", "Writes that Redis refused, the table being no longer ours."
)
BROKEN_TABLES = Counter("kozel_table_failures", "Times that a table's log or logic raised.")
STORE_SECONDS = Histogram(
    "kozel_move_store_seconds",
    "From taking the oldest move of a batch to telling of it.",
    buckets=LATENCY_BUCKETS,
)

# Prometheus sees no increase in a series that is born at 1.
for _name, _value in Ending.items():
    if _value:
        MATCHES.labels(_name.removeprefix("ENDING_").lower())
