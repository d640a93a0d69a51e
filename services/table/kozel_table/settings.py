"""The table service's settings."""

from typing import Annotated

from pydantic import Field

from kozel_runtime.settings import UsesNats, UsesRedis


class Settings(UsesRedis, UsesNats):
    advertise_host: str | None = None
    max_tables: Annotated[int, Field(ge=0)] = 5000
