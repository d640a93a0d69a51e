from prometheus_client import Counter, Histogram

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
CALL_SENDS = Counter(
    "kozel_call_sends_total", "Attempts to send a call, and calls that went stale.", ["channel", "outcome"]
)
CALL_DELAY_SECONDS = Histogram(
    "kozel_call_delay_seconds",
    "From placing a call to its provider taking it.",
    ["channel"],
    buckets=(0.1, 0.25, 0.5, 1, 2.5, 5, 15, 30, 60, 300),
)
ABSENCES_MISSED = Counter(
    "kozel_turn_calls_missed", "Calls back to a match that the lobby could not place in time."
)
MATCHES_LOST = Counter("kozel_matches_lost", "Matches in play that Redis lost, and the lobby has closed.")
TELEGRAM_POLLS = Counter(
    "kozel_telegram_polls_total", "Requests for the Telegram bot's updates.", ["outcome"]
)
REMINDERS = Counter(
    "kozel_reminders_total", "Timed steps of booked tables, evenings and arranged games.", ["outcome"]
)
FAILURES = Counter("kozel_lobby_failures_total", "Work in the background that a fault has stopped.", ["work"])

# Every series starts at 0, since Prometheus sees no increase in one whose first value is 1.
TABLE_WAIT_SECONDS, QUEUE_WAIT_SECONDS = map(WAIT_SECONDS.labels, ("table", "queue"))
TIMELY_REMINDERS, LATE_REMINDERS, FAILED_REMINDERS = map(REMINDERS.labels, ("on_time", "late", "failed"))
FAILED_EVENTS, FAILED_TOURNAMENTS = map(FAILURES.labels, ("event", "tournament"))
FAILED_TELEGRAM_UPDATES = FAILURES.labels("telegram_update")
for _outcome in ("ok", "token_refused", "conflict", "failed"):
    TELEGRAM_POLLS.labels(_outcome)
