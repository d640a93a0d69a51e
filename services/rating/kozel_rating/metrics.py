from prometheus_client import Counter, Gauge

RESULTS = Counter("kozel_results_received", "Results taken from the stream.", ["outcome"])
PUZZLE_ATTEMPTS = Counter("kozel_puzzle_attempts", "Attempts at puzzles.", ["outcome"])
for _outcome in ("solved", "failed", "again"):
    PUZZLE_ATTEMPTS.labels(_outcome)
REVIEWS_WAITING = Gauge("kozel_reviews_waiting", "Rated matches that await a review in the background.")
REVIEWED_ROUNDS = Counter(
    "kozel_review_rounds", "Rounds that a bot was asked to review.", ["asker", "outcome"]
)
for _asker in ("reader", "background"):
    for _outcome in ("done", "busy", "failed"):
        REVIEWED_ROUNDS.labels(_asker, _outcome)
PUZZLES_FOUND = Gauge("kozel_puzzles_found", "Puzzles that have come from public matches.")
PUZZLE_SEARCHES = Counter(
    "kozel_puzzle_searches", "Rounds that a bot was asked to search for a puzzle.", ["outcome"]
)
FAIR_PLAY_WAITING = Gauge("kozel_fair_play_waiting", "Rated matches that the evidence does not count yet.")
FAIR_PLAY_MATCHES = Counter("kozel_fair_play_matches", "Rated matches examined for fair play.", ["outcome"])
for _outcome in ("counted", "unreadable"):
    FAIR_PLAY_MATCHES.labels(_outcome)
SUSPECTS = Gauge("kozel_suspects_waiting", "Flagged partners and feeders that await a moderator.", ["kind"])
for _kind in ("partners", "feeders"):
    SUSPECTS.labels(_kind)
VOIDINGS_WAITING = Gauge("kozel_voidings_waiting", "Voidings and undos that the ratings do not follow yet.")
