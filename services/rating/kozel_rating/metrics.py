from prometheus_client import Counter, Gauge

RESULTS = Counter("kozel_results_received", "Results taken from the stream.", ["outcome"])
PUZZLE_ATTEMPTS = Counter("kozel_puzzle_attempts", "Attempts at puzzles.", ["outcome"])
REVIEWS_WAITING = Gauge("kozel_reviews_waiting", "Rated matches that await a review in the background.")
REVIEWED_ROUNDS = Counter(
    "kozel_review_rounds", "Rounds that a bot was asked to review.", ["asker", "outcome"]
)
for _asker in ("reader", "background"):
    for _outcome in ("done", "busy", "failed"):
        REVIEWED_ROUNDS.labels(_asker, _outcome)
