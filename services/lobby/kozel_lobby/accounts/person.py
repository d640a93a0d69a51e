"""A player as the lobby knows them, with what others are not shown."""

from dataclasses import dataclass, field
from datetime import datetime
from math import ceil

from kozel.v1 import moderation_pb2 as moderation
from kozel.v1.errors_pb2 import ERROR_CODE_ACCOUNT_NEEDED, ERROR_CODE_BANNED, ERROR_CODE_MUTED, ErrorCode
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import RefusedError
from kozel_api.times import timestamp
from kozel_lobby.accounts.faces import given_face
from kozel_lobby.storage.ids import new_id

_BAN_REASONS = {
    moderation.REPORT_REASON_ABUSE: "banned_for_abuse",
    moderation.REPORT_REASON_CHEATING: "banned_for_cheating",
    moderation.REPORT_REASON_SPOILING: "banned_for_spoiling",
    moderation.REPORT_REASON_NAME: "banned_for_name",
}


@dataclass(frozen=True, slots=True)
class Person:
    """A player's whole row, as it stood at `read_at`."""

    id: str
    name: str
    name_key: str | None
    face: int | None
    password_hash: str | None = field(repr=False)
    recovery_hash: str | None = field(repr=False)
    moderator: bool
    ban_reason: moderation.ReportReason.ValueType
    # None once the mute or the ban has ended.
    muted_until: datetime | None
    banned_until: datetime | None
    created_at: datetime
    read_at: datetime

    @property
    def is_account(self) -> bool:
        return self.name_key is not None

    @property
    def player(self) -> Player:
        return player_of(self.id, self.name, self.name_key, self.face)

    @property
    def status(self) -> moderation.PlayerStatus:
        return moderation.PlayerStatus(
            name=self.name, muted_until=timestamp(self.muted_until), banned_until=timestamp(self.banned_until)
        )

    def check_account(self) -> None:
        if not self.is_account:
            raise RefusedError(ERROR_CODE_ACCOUNT_NEEDED, "this is for accounts, and not for guests")

    def check_not_banned(self) -> None:
        self._check(self.banned_until, ERROR_CODE_BANNED, "banned", _BAN_REASONS.get(self.ban_reason, ""))

    def check_not_muted(self) -> None:
        self._check(self.muted_until, ERROR_CODE_MUTED, "muted")

    def _check(self, until: datetime | None, code: ErrorCode.ValueType, word: str, reason: str = "") -> None:
        if until:
            seconds = ceil((until - self.read_at).total_seconds())
            raise RefusedError(
                code, f"a moderator has {word} this player", reason=reason, wait_seconds=seconds
            )


def player_of(player_id: str, name: str, name_key: str | None, face: int | None) -> Player:
    if not name:
        return Player(id=player_id)
    return Player(id=player_id, name=name, guest=name_key is None, face=face or given_face(player_id, name))


def new_player(name: str, *, guest: bool) -> Player:
    player_id = new_id()
    return Player(id=player_id, name=name, guest=guest, face=given_face(player_id, name))
