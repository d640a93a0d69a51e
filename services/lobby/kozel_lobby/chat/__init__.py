"""What is said at tables."""
