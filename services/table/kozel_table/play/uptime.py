"""What a table knows of the site's outages, during which no player's deadline may run out."""

import math
from dataclasses import dataclass


@dataclass(slots=True)
class Uptime:
    """When players could reach the site. A replica keeps one up to date for all its tables."""

    # When a gateway last said that it was up. An outage takes a few seconds to show.
    confirmed_at: float = math.inf
    # The end of the last outage; during one, the present.
    since: float = 0
    # The same for the lobby, without which a player who has no ticket yet cannot sit down.
    lobby_since: float = 0
    # Seconds of outage, in all. Only the difference between two readings means anything.
    downtime: float = 0
