"""The bot service's settings."""

from pydantic import NonNegativeFloat

from kozel_runtime.settings import CallsTable, UsesNats


class Settings(UsesNats, CallsTable):
    # Whether to load the search at once, and take no work until it is loaded.
    warm_first: bool = False
    # Otherwise it is loaded at the first work, or so long after the start.
    warm_after_seconds: NonNegativeFloat = 15
