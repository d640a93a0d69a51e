"""Benchmarks. Each runs as `python -m bench.<name>`, and the docs have their figures."""
