from prometheus_client import Counter

RESULTS = Counter("kozel_results_received", "Results taken from the stream.", ["outcome"])
PUZZLE_ATTEMPTS = Counter("kozel_puzzle_attempts", "Attempts at puzzles.", ["outcome"])
