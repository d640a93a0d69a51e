from prometheus_client import Counter

RESULTS = Counter("kozel_results_received", "Results taken from the stream.", ["outcome"])
