"""What higher features hear of accounts, through `Stores.on`."""

from typing import NamedTuple


class SigningOut(NamedTuple):
    """A player is signing out, and no session has been ended yet."""

    player_id: str
    everywhere: bool


class GuestLeftBehind(NamedTuple):
    """The guest's only browser has signed out, or in as somebody else. The guest's lock is held."""

    player_id: str


class PasswordReplaced(NamedTuple):
    """The owner has set a new password, with the old one or with the recovery code."""

    player_id: str


class FaceChosen(NamedTuple):
    player_id: str
