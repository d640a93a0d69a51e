"""What a new mute or ban comes to, given the one in force."""

from datetime import datetime, timedelta
from typing import NamedTuple

from kozel.v1 import moderation_pb2 as pb
from kozel_api.refusal import bad_request, stale

MOST_HOURS = 876_000
_FIELDS_TO_COMPARE = {
    pb.MEASURE_KIND_MUTE: ["muted_until"],
    pb.MEASURE_KIND_BAN: ["banned_until"],
    pb.MEASURE_KIND_RENAME: ["name"],
    pb.MEASURE_KIND_RETITLE: ["name"],
    pb.MEASURE_KIND_REMOVE_ABOUT: ["name"],
    # A report is often dismissed because the player is already being punished.
    pb.MEASURE_KIND_DISMISS: ["muted_until", "banned_until"],
}


class Term(NamedTuple):
    until: datetime | None
    longer_stayed: bool = False


def term_of(request: pb.ModerateRequest, in_force: datetime | None, now: datetime) -> Term:
    """Returns when the sanction ends. Only a moderator who has seen the one in force can shorten it."""
    if request.hours > MOST_HOURS:
        raise bad_request(f"hours is at most {MOST_HOURS}")
    if not request.hours:
        return Term(None)
    until = now + timedelta(hours=request.hours)
    if in_force and in_force > until and not request.HasField("seen"):
        return Term(in_force, longer_stayed=True)
    return Term(until)


def check_unchanged(request: pb.ModerateRequest, status: pb.PlayerStatus) -> None:
    """Raises STALE if what the request rests on is no longer as the moderator saw it."""
    for part in _FIELDS_TO_COMPARE[request.kind]:
        if request.HasField("seen") and getattr(request.seen, part) != getattr(status, part):
            raise stale(f"{part} has changed since the moderator saw it", reason="measure_taken_meanwhile")
