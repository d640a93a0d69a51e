"""The gateway's Prometheus metrics."""

from prometheus_client import Counter, Gauge, Histogram

from kozel_runtime.health import LATENCY_BUCKETS

OPEN_SOCKETS = Gauge("kozel_open_sockets", "Clients' sockets on this replica.")
OPEN_CONNECTIONS = Gauge(
    "kozel_open_connections", "Clients' connections, other than sockets, on this replica."
)
SEATED_SOCKETS = Gauge("kozel_seated_sockets", "Sockets that have joined a table.")
BUSIEST_ADDRESS_SOCKETS = Gauge("kozel_busiest_address_sockets", "The most sockets that one address has.")
PROXY_REFUSALS = Counter("kozel_proxy_refusals", "Requests refused for how they were forwarded.", ["reason"])
PLAYERS_ONLINE = Gauge("kozel_players_online", "Sessions with a socket on this replica.")
STALLED = Counter("kozel_sockets_stalled", "Sockets closed because the client had stopped reading.")
LIMITED = Counter("kozel_limit_refusals", "Refusals for passing a limit.", ["limit"])
WAITING_CALLS = Gauge("kozel_calls_waiting", "API calls waiting for their turn at a service.", ["backend"])
OVERLOAD_REFUSALS = Counter(
    "kozel_overload_refusals", "API calls refused because a service had too many waiting.", ["backend"]
)
PREVIEWS = Counter("kozel_link_previews", "Links read for a messenger's preview.", ["outcome"])
REQUESTS = Counter("kozel_http_requests", "Public HTTP requests answered.", ["route", "status"])
REQUEST_SECONDS = Histogram(
    "kozel_http_duration_seconds", "Time to answer a public request.", ["route"], buckets=LATENCY_BUCKETS
)
MOVE_SECONDS = Histogram(
    "kozel_move_latency_seconds",
    "From a move reaching the gateway to its update leaving.",
    buckets=LATENCY_BUCKETS,
)

for _reason in ("untrusted", "no_address", "no_scheme"):
    PROXY_REFUSALS.labels(_reason)
