"""Benchmarks. The docs give each one's command, `python -m bench.<name>`, beside its figures."""
