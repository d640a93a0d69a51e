"""Serving HTTP with uvicorn, within limits."""
