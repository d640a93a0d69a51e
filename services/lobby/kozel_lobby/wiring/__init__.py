"""Builds the features and connects them. Only `main` imports this package."""
