"""What keeps anybody from pestering a pair with challenges. Pure."""

from collections.abc import Sequence
from datetime import timedelta
from math import ceil

from kozel.v1 import arrangement_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_TOO_EARLY, ERROR_CODE_TOO_MANY
from kozel_api.refusal import RefusedError, too_many
from kozel_lobby.arrangements.arrangement import Arrangement

MAX_SENT, MAX_RECEIVED = 5, 10
PAUSE_AFTER_NO = timedelta(days=3)
# This many challenges that were withdrawn unanswered count as a refusal.
MAX_WITHDRAWN = 3
_SAID_NO = (pb.ARRANGEMENT_STATE_DECLINED, pb.ARRANGEMENT_STATE_EXPIRED)


def check(new: Arrangement, by_id: str, known: Sequence[Arrangement]) -> None:
    """Raises a refusal unless the challenge may be made. `known` has its players' recent arrangements."""
    ours, theirs = (pair.id for pair in new.record.pairs)
    challenges = [one for one in known if one.is_challenge]
    open_ones = [[pair.id for pair in one.record.pairs] for one in challenges if not one.has_ended]
    if [ours, theirs] in open_ones or [theirs, ours] in open_ones:
        raise RefusedError(ERROR_CODE_TOO_MANY, "the two pairs have a challenge", reason="challenge_exists")
    if sum(sender == ours for sender, _ in open_ones) >= MAX_SENT:
        raise too_many(MAX_SENT, "challenges by a pair", reason="too_many_challenges")
    if sum(recipient == theirs for _, recipient in open_ones) >= MAX_RECEIVED:
        raise too_many(MAX_RECEIVED, "challenges to a pair", reason="they_have_too_many_challenges")
    # These are counted by player, since a challenger could otherwise come back with another partner.
    ignored = [one for one in challenges if by_id in one.ids_on(0) and _was_not_taken_up_by(one, theirs)]
    withdrawn = [one for one in ignored if one.record.state == pb.ARRANGEMENT_STATE_WITHDRAWN]
    refused = [one for one in ignored if one.record.state in _SAID_NO]
    if len(withdrawn) >= MAX_WITHDRAWN:
        refused += withdrawn
    wait = max((one.advanced_at + PAUSE_AFTER_NO - new.now for one in refused), default=timedelta())
    if wait > timedelta():
        raise RefusedError(
            ERROR_CODE_TOO_EARLY,
            "that pair did not take up the last challenge",
            reason="challenged_lately",
            wait_seconds=ceil(wait.total_seconds()),
        )


def _was_not_taken_up_by(challenge: Arrangement, pair_id: str) -> bool:
    record = challenge.record
    showed_interest = any(
        step.side and step.kind in (pb.STEP_KIND_PROPOSED, pb.STEP_KIND_ACCEPTED) for step in record.steps
    )
    return record.pairs[1].id == pair_id and not showed_interest
