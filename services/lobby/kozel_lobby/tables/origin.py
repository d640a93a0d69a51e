"""The origins of tables."""

from enum import StrEnum

from kozel.v1.lobby_pb2 import Table


class Origin(StrEnum):
    """How a table was opened. The values are stored."""

    # A player opened it, for those who have its link.
    LINK = "link"
    # A player opened it, for anybody who sees it in the hall.
    HALL = "hall"
    # Quick match made it.
    QUEUE = "queue"
    # A player opened it, for the members of a club.
    CLUB = "club"
    # A tournament made it, for one of its games.
    TOURNAMENT = "tournament"


def origin_of_opened(table: Table) -> Origin:
    """Returns the origin of a table that a player opens, be it with "one more" after a quick match."""
    if table.club_id:
        return Origin.CLUB
    return Origin.HALL if table.public else Origin.LINK
