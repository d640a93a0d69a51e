from typing import Annotated

from pydantic import Field

from kozel_runtime.settings import CallsRating, CallsTable, UsesNats, UsesPostgres, UsesRedis


class Settings(UsesPostgres, UsesRedis, UsesNats, CallsTable, CallsRating):
    practice_tables: bool = False
    # 0 keeps them for ever.
    guest_days: Annotated[int, Field(ge=0, le=36_500)] = 365
