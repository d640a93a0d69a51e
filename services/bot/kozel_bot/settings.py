"""The bot service's settings."""

from kozel_runtime.settings import CallsTable, UsesNats


class Settings(UsesNats, CallsTable):
    # Whether to load the search at once, and take no work until it is loaded.
    warm_first: bool = False
