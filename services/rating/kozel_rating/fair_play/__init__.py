"""Finds partners who show each other their tiles. docs/fair-play.md describes the test."""
