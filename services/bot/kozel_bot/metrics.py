"""The bot service's Prometheus metrics."""

from prometheus_client import Counter, Gauge

TURNS = Counter("kozel_bot_turns", "Turns that came to the bot, by what became of them.", ["outcome"])
MATCHES = Counter("kozel_bot_matches", "Seats that a bot held at the end of a decided match.", ["result"])
SPARE_SHARE = Gauge("kozel_bot_spare_share", "The share of a core up to which background work may go.")
PUZZLE_SEARCHES = Counter(
    "kozel_bot_puzzle_searches", "Requests to look for a puzzle in a round, by outcome.", ["outcome"]
)
for _outcome in ("found", "none", "too_busy", "failed"):
    PUZZLE_SEARCHES.labels(_outcome)
