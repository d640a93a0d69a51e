"""The bot service's settings."""

from kozel_runtime.settings import CallsTable, UsesNats


class Settings(UsesNats, CallsTable):
    pass
