from typing import Annotated, Literal

from pydantic import Field

from kozel_runtime.settings import CallsTable, HasTimeZone, UsesNats, UsesPostgres


class Settings(UsesPostgres, UsesNats, CallsTable, HasTimeZone):
    # 0 keeps them for ever.
    casual_match_days: Annotated[int, Field(ge=0, le=36_500)] = 0
    # Which matches are reviewed without being asked for.
    background_reviews: Literal["all", "rated", "none"] = "all"
    # No more are looked for in public matches once there are so many.
    max_found_puzzles: Annotated[int, Field(ge=0, le=50_000)] = 20_000
