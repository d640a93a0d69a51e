"""The public face: sockets, sign-in checks, limits and the web client's files. It has no data."""
