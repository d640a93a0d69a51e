"""What HTTP and sockets share: who a visitor is, the limits on them, and how messages are encoded."""
