"""Checks each round's deal against what this client saw. docs/fairness.md says what that proves."""

import secrets
from dataclasses import dataclass
from enum import Enum

from kozel.v1.round_pb2 import Round
from kozel.v1.table_pb2 import TableView
from kozel_api.moves import move_from_proto
from kozel_api.rounds import deal_in, showdown_to_proto
from kozel_api.rules import rules_from_proto
from kozel_engine import MAX_ENTROPY_BYTES, KozelError, Match, Tile
from kozel_engine.shuffle import check_deal


class DealVerdict(Enum):
    # Our own randomness went into it, so nobody can have chosen it.
    FAIR = "fair"
    # It agrees with the commitment, but this client took no part in the shuffle: it came too late, or another
    # client of the same seat was quicker.
    CONSISTENT = "consistent"
    # It agrees with the commitment, but the server took our randomness, or ignored it, and did not use it.
    LEFT_OUT = "left out"
    WRONG = "wrong"


@dataclass(frozen=True, slots=True)
class DealCheck:
    round: int
    verdict: DealVerdict
    reason: str = ""

    @property
    def is_alarming(self) -> bool:
        return self.verdict in (DealVerdict.LEFT_OUT, DealVerdict.WRONG)


class DealWarning(UserWarning):
    """A round was not dealt as the server had promised."""


class DealChecker:
    def __init__(self) -> None:
        self.checks: list[DealCheck] = []
        self._entropy = b""
        # Whether the server has accepted our bytes, or left them unanswered. It must then use them.
        self.entropy_is_owed = False
        self._link = b""
        # Every seat's entropy, as first shown.
        self._all_entropy: list[bytes] = []
        self._shown: dict[int, set[str]] = {}
        self._match: Match | None = None

    def entropy(self) -> bytes:
        """Returns this client's random bytes, which are made once and only after the commitment is seen."""
        assert self._link
        self._entropy = self._entropy or secrets.token_bytes(MAX_ENTROPY_BYTES)
        return self._entropy

    def observe(self, view: TableView) -> None:
        """Notes what the view shows, and checks each round that has ended since the last call."""
        if self._match is None:
            self._match, self._link = Match(rules_from_proto(view.rules)), view.shuffle.commitment
        # A match that is played on from another promises no shuffle. One that has shown a commitment does.
        if view.practice and view.HasField("copied") and not self._link:
            return
        self._all_entropy = self._all_entropy or list(view.shuffle.entropy)
        self._shown.setdefault(len(view.rounds), set()).update(view.hand.tiles)
        for round_ in view.rounds[len(self.checks) :]:
            is_in_play = len(self.checks) + 1 == len(view.rounds) and not view.HasField("outcome")
            if is_in_play and not round_.HasField("showdown"):
                break
            self.checks.append(self._check(self._match, view, round_))

    def _check(self, match: Match, view: TableView, round_: Round) -> DealCheck:
        number = len(self.checks) + 1
        if self.checks and self.checks[-1].verdict is DealVerdict.WRONG:
            return DealCheck(number, DealVerdict.WRONG, "it follows from a round that was wrong")
        try:
            problem = self._replay(match, view, round_)
        except (KozelError, LookupError) as fault:
            problem = str(fault)
        if problem:
            return DealCheck(number, DealVerdict.WRONG, problem)
        if not self._entropy:
            return DealCheck(number, DealVerdict.CONSISTENT)
        if self._all_entropy[view.your_seat] == self._entropy:
            return DealCheck(number, DealVerdict.FAIR)
        if self.entropy_is_owed:
            return DealCheck(
                number, DealVerdict.LEFT_OUT, "the randomness that this client sent was not used"
            )
        return DealCheck(number, DealVerdict.CONSISTENT, "this client's randomness came too late")

    def _replay(self, match: Match, view: TableView, round_: Round) -> str:
        """Replays a round from its reveal, and returns what is wrong with it, or "" if nothing is."""
        showdown, number, entropy = round_.showdown, len(self.checks) + 1, self._all_entropy
        if not round_.HasField("showdown"):
            return "the round was never revealed"
        if len(entropy) != match.rules.players or max(map(len, entropy)) > MAX_ENTROPY_BYTES:
            return "the shuffle does not have each seat's randomness"
        if any(
            share and not seat.HasField("player") for share, seat in zip(entropy, view.seats, strict=False)
        ):
            return "the server put in randomness for a seat that has no player"
        deal = deal_in(showdown)
        check_deal(match.rules, deal, showdown.reveal, self._link, entropy)
        self._link = showdown.reveal
        played = match.deal(deal)
        held = set(played.hands[view.your_seat])
        for move in round_.moves:
            match.play(move_from_proto(move.action), move.seat)
            held.update(played.hands[view.your_seat])
        if not held.issuperset(map(Tile.parse, self._shown.pop(number, ()))):
            return "this seat was shown tiles that the shuffle did not deal it"
        ours = showdown_to_proto(match, number, showdown.reveal)
        if ours.left != showdown.left or ours.line.after.score != showdown.line.after.score:
            return "the hands shown at the end, or the score, do not follow from the moves"
        return ""
