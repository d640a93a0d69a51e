"""The gateway: the public API, sockets, limits and the web client's files. It stores nothing."""
