"""Real matches over real sockets, beside two rival servers. docs/performance.md has the method."""
