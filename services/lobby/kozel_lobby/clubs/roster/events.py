"""What higher features hear of rosters, through `Stores.on`."""

from typing import NamedTuple


class RosterChanged(NamedTuple):
    """Somebody was added, renamed, merged, separated or removed.

    The club's lock is held, and perhaps a tournament's, so a handler must lock no tournament.
    """

    club_id: str
