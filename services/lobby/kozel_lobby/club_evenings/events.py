"""What higher features hear of clubs' evenings, through `Stores.on`."""

from typing import NamedTuple

from kozel_lobby.calls.call import Call


class EveningNews(NamedTuple):
    """News for everybody round a club, members or not. It names no place and no person."""

    club_id: str
    call: Call
