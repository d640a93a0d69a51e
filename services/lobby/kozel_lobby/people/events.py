"""What higher features hear of people, through `Stores.on`, in a transaction that has locked both players."""

from typing import NamedTuple


class Blocked(NamedTuple):
    player_id: str
    other_id: str
