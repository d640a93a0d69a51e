"""Finds the programs that Kozel needs but Python cannot install, and fetches those that are missing."""

from kozel_cli.programs.finder import ProgramMissingError, find

__all__ = ["ProgramMissingError", "find"]
