"""What higher features hear of clubs' evenings, through `Stores.on`."""

from typing import NamedTuple

from kozel_lobby.calls.call import Call


class EveningNews(NamedTuple):
    """News for a club's Telegram group, which may include outsiders. It names no place and no person."""

    club_id: str
    call: Call
