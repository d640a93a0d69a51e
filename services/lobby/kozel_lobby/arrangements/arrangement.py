"""An arrangement, and its rules. Pure."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from google.protobuf.timestamp_pb2 import Timestamp

from kozel.v1 import arrangement_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_ALREADY_STARTED
from kozel.v1.lobby_pb2 import TABLE_STATE_PLAYING, TABLE_STATE_STARTING, TABLE_STATE_UNSPECIFIED, TableState
from kozel.v1.plan_pb2 import Plan
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import RefusedError, bad_request, forbidden, stale, too_late, too_many
from kozel_api.times import timestamp
from kozel_lobby.meetings.booking import checked_start
from kozel_lobby.meetings.booking_steps import CALL_AFTER, LONGEST_WAIT, RECHECK_AFTER, REMINDER_AHEAD
from kozel_lobby.storage.ids import new_table_id

# A proposal to play now can be accepted for this long.
NOW_PROPOSAL_LIFE = timedelta(minutes=10)
# A challenge expires after this long with neither a time nor a proposal.
CHALLENGE_LIFE = timedelta(days=1)
# Every other step follows from a proposal, so this bounds the steps too.
MAX_PROPOSALS = 30
MAX_UNANSWERED = 3


@dataclass(slots=True)
class Arrangement:
    """An arrangement as it stands at `now`."""

    record: pb.Arrangement
    now: datetime
    # All that was due by then has been done.
    advanced_at: datetime
    # It is UNSPECIFIED if there is no table, or the table has gone.
    table_state: TableState.ValueType = TABLE_STATE_UNSPECIFIED
    # Those who have sat down at its table.
    came_ids: Collection[str] = ()
    time_scale: float = 1
    new_table_id: Callable[[], str] = new_table_id

    def __post_init__(self) -> None:
        """Applies what happens without a stored change: a match's start, and a proposal's expiry."""
        if self.is_at_table and self.table_state >= TABLE_STATE_PLAYING:
            self.end(pb.ARRANGEMENT_STATE_PLAYED)
        if self.proposal and _proposal_expiry(self.proposal) <= self.now:
            self.record.ClearField("proposal")

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def is_challenge(self) -> bool:
        return not self.record.HasField("league")

    @property
    def is_at_table(self) -> bool:
        return self.record.state == pb.ARRANGEMENT_STATE_AT_TABLE

    @property
    def has_ended(self) -> bool:
        return self.record.state >= pb.ARRANGEMENT_STATE_PLAYED

    @property
    def is_overdue(self) -> bool:
        return not self.is_challenge and self.now >= time_of(self.record.league.deadline)

    @property
    def proposal(self) -> pb.ArrangementStep | None:
        return self.record.proposal if self.record.HasField("proposal") else None

    @property
    def starts_at(self) -> datetime | None:
        return time_in(self.record)

    @property
    def player_ids(self) -> list[str]:
        """In the order of their seats."""
        return [pair.players[partner].id for partner in (0, 1) for pair in self.record.pairs]

    def ids_on(self, side: int) -> list[str]:
        return self.player_ids[side::2]

    def side_of(self, player_id: str) -> int:
        """Raises FORBIDDEN for anybody but the four."""
        if player_id not in self.player_ids:
            raise forbidden("this is for the two pairs of the game", reason="arrangement_not_yours")
        return self.player_ids.index(player_id) % 2

    def propose(self, by_id: str, asked: Timestamp | None, seen: int) -> None:
        """Proposes a time, or to play now if `asked` is None."""
        side, proposal = self.side_of(by_id), self.proposal
        if self._is_repeat(seen, side, (pb.STEP_KIND_PROPOSED, pb.STEP_KIND_ACCEPTED), _time_key(asked)):
            return
        if proposal and _time_key_of(proposal) == _time_key(asked):
            if proposal.side != side:
                self._accept(by_id)
            return
        self._check_current(seen)
        starts_at = None if asked is None else checked_start(asked, self.now)
        if starts_at == self.starts_at and starts_at:
            raise bad_request("that is the agreed time", reason="time_is_agreed")
        if starts_at is None and self.is_at_table:
            raise too_late("the table is open", reason="arrangement_at_table")
        self._check_in_round(starts_at)
        self._check_may_propose(side)
        self.record.proposal.CopyFrom(self._add_step(pb.STEP_KIND_PROPOSED, starts_at, by_id))

    def answer(self, by_id: str, seen: int, *, accept: bool) -> None:
        side = self.side_of(by_id)
        kinds = (pb.STEP_KIND_ACCEPTED,) if accept else (pb.STEP_KIND_DECLINED, pb.STEP_KIND_TAKEN_BACK)
        if self._is_repeat(seen, side, kinds):
            return
        self._check_current(seen)
        if not (proposal := self.proposal):
            raise too_late("no proposal awaits an answer", reason="proposal_gone")
        if not accept:
            kind = pb.STEP_KIND_TAKEN_BACK if proposal.side == side else pb.STEP_KIND_DECLINED
            self._add_step(kind, time_in(proposal), by_id)
            self.record.ClearField("proposal")
        elif proposal.side == side:
            raise forbidden("the other pair accepts a proposal", reason="own_proposal")
        else:
            self._accept(by_id)

    def call_off(self, by_id: str, seen: int) -> None:
        side = self.side_of(by_id)
        if self.is_challenge:
            if self.has_ended and self.record.state != pb.ARRANGEMENT_STATE_PLAYED:
                return
            self._check_unplayed()
            self._add_step(pb.STEP_KIND_CALLED_OFF, self.starts_at, by_id, closes_table=True)
            self.end(pb.ARRANGEMENT_STATE_DECLINED if side else pb.ARRANGEMENT_STATE_WITHDRAWN)
        elif not self._is_repeat(seen, side, (pb.STEP_KIND_CALLED_OFF,)):
            self._check_current(seen)
            if self.starts_at:
                self._give_up_time(pb.STEP_KIND_CALLED_OFF, by_id)

    def end(self, state: pb.ArrangementState.ValueType) -> None:
        self.record.state = state
        self.record.ClearField("proposal")
        self.record.ClearField("waits_until")
        if state != pb.ARRANGEMENT_STATE_PLAYED:
            self.record.table_id = ""

    def advance(self, worked_until: datetime | None) -> None:
        """Does all that is due. A table closes by `worked_until`, which is None just after an outage."""
        record = self.record
        if record.state == pb.ARRANGEMENT_STATE_AGREED and self.now >= time_of(record.starts_at):
            if self.now > time_of(record.starts_at) + LONGEST_WAIT:
                self._give_up_time(pb.STEP_KIND_SITE_DOWN)
            else:
                self._open_table()
        elif self.is_at_table and self.table_state != TABLE_STATE_STARTING:
            if worked_until and worked_until >= time_of(record.waits_until):
                self._give_up_time(pb.STEP_KIND_MISSED)
        elif (expires_at := self._expires_at()) and worked_until and worked_until >= expires_at:
            self.end(pb.ARRANGEMENT_STATE_EXPIRED)

    def next_due(self) -> datetime | None:
        """Returns when to advance it again if nobody does anything, or None for never."""
        if self.has_ended:
            return None
        times = [self._reminds_at(), self._calls_at(), self.proposal and _proposal_expiry(self.proposal)]
        ahead = [time for time in times if time and time > self.now]
        last = time_of(self.record.waits_until) if self.is_at_table else self.starts_at or self._expires_at()
        if last:
            # It is past only while an outage, or a match that is starting, holds it.
            ahead.append(last if last > self.now else self.now + RECHECK_AFTER * self.time_scale)
        return min(ahead, default=None)

    @property
    def is_time_to_remind(self) -> bool:
        return self._has_just_passed(self._reminds_at())

    @property
    def is_time_to_call_absent(self) -> bool:
        return self._has_just_passed(self._calls_at())

    def plan_for(self, reader_id: str) -> Plan:
        record, side, proposal = self.record, self.side_of(reader_id), self.proposal
        may_propose = record.state == pb.ARRANGEMENT_STATE_OPEN and not self.is_overdue
        return Plan(
            arrangement_id=self.id,
            tournament_id=record.league.tournament_id,
            name=record.league.name,
            opponents=record.pairs[1 - side],
            rules=record.rules,
            rated=record.rated,
            starts_at=timestamp(self.starts_at or (time_in(proposal) if proposal else None)),
            deadline=None if self.is_challenge else record.league.deadline,
            is_on=self.is_at_table,
            cancelled=self.has_ended,
            proposed=bool(proposal and not self.starts_at),
            moved=bool(proposal and self.starts_at),
            wants_now=bool(proposal and not proposal.HasField("starts_at")),
            your_turn=proposal.side != side if proposal else may_propose,
        )

    def _accept(self, by_id: str) -> None:
        self._check_unplayed()
        starts_at = time_in(self.record.proposal)
        self._check_in_round(starts_at)
        self._add_step(pb.STEP_KIND_ACCEPTED, starts_at, by_id, closes_table=True)
        self._forget_time()
        self.record.ClearField("proposal")
        self.record.state = pb.ARRANGEMENT_STATE_AGREED
        self.record.starts_at.FromDatetime(starts_at or self.now.replace(microsecond=0))
        if starts_at is None:
            self._open_table()

    def _open_table(self) -> None:
        record = self.record
        record.state, record.table_id, self.came_ids = pb.ARRANGEMENT_STATE_AT_TABLE, self.new_table_id(), ()
        record.waits_until.FromDatetime(self.now + self.wait * self.time_scale)
        if self.proposal and not self.proposal.HasField("starts_at"):
            record.ClearField("proposal")

    @property
    def wait(self) -> timedelta:
        return timedelta(minutes=self.record.wait_minutes)

    def _give_up_time(self, kind: pb.StepKind.ValueType, by_id: str = "") -> None:
        self._add_step(kind, self.starts_at, by_id, closes_table=True)
        self._forget_time()

    def _forget_time(self) -> None:
        self.record.state, self.record.table_id = pb.ARRANGEMENT_STATE_OPEN, ""
        self.record.ClearField("starts_at")
        self.record.ClearField("waits_until")

    def _add_step(
        self,
        kind: pb.StepKind.ValueType,
        starts_at: datetime | None,
        by_id: str,
        *,
        closes_table: bool = False,
    ) -> pb.ArrangementStep:
        came = [one for one in self.player_ids if one in self.came_ids and closes_table and self.is_at_table]
        return self.record.steps.add(
            kind=kind,
            at=timestamp(self.now),
            by=Player(id=by_id) if by_id else None,
            side=self.side_of(by_id) if by_id else 0,
            starts_at=timestamp(starts_at),
            came=[Player(id=one) for one in came],
        )

    def _is_repeat(
        self, seen: int, side: int, kinds: Collection[pb.StepKind.ValueType], seconds: int | None = None
    ) -> bool:
        """Returns whether the first step that the caller has not seen is the one that they ask for."""
        return any(
            step.kind in kinds and step.side == side and seconds in (None, _time_key_of(step))
            for step in self.record.steps[seen : seen + 1]
        )

    def _check_current(self, seen: int) -> None:
        self._check_unplayed()
        if seen != len(self.record.steps):
            raise stale("something has been done since", reason="arrangement_changed")

    def _check_unplayed(self) -> None:
        is_starting = self.is_at_table and self.table_state == TABLE_STATE_STARTING
        if is_starting or self.record.state == pb.ARRANGEMENT_STATE_PLAYED:
            raise RefusedError(ERROR_CODE_ALREADY_STARTED, "the match has started")
        if self.has_ended:
            raise too_late("the arrangement has ended", reason="arrangement_ended")

    def _check_in_round(self, starts_at: datetime | None) -> None:
        if self.is_overdue:
            raise too_late("the round's deadline has passed", reason="round_overdue")
        if starts_at and not self.is_challenge and starts_at > time_of(self.record.league.deadline):
            raise bad_request("the time is after the round's deadline", reason="time_after_deadline")

    def _check_may_propose(self, side: int) -> None:
        own = unanswered = 0
        for step in self.record.steps:
            if step.side == side and step.kind == pb.STEP_KIND_PROPOSED:
                own, unanswered = own + 1, unanswered + 1
            elif step.side != side and step.kind in (pb.STEP_KIND_PROPOSED, pb.STEP_KIND_ACCEPTED):
                unanswered = 0
        if own >= MAX_PROPOSALS:
            raise too_many(MAX_PROPOSALS, "proposals by a pair", reason="too_many_proposals")
        # A league's game has to be played, and its organiser is to see who tried.
        if self.is_challenge and unanswered >= MAX_UNANSWERED:
            raise too_many(MAX_UNANSWERED, "proposals in a row", reason="proposals_unanswered")

    def _reminds_at(self) -> datetime | None:
        is_ahead = self.record.state == pb.ARRANGEMENT_STATE_AGREED
        return time_of(self.record.starts_at) - REMINDER_AHEAD if is_ahead else None

    def _calls_at(self) -> datetime | None:
        if not self.is_at_table:
            return None
        return time_of(self.record.waits_until) - (self.wait - CALL_AFTER) * self.time_scale

    def _expires_at(self) -> datetime | None:
        if not self.is_challenge or self.record.state != pb.ARRANGEMENT_STATE_OPEN:
            return None
        last = self.proposal or self.record.steps[-1]
        since = _proposal_expiry(last) if last.kind == pb.STEP_KIND_PROPOSED else time_of(last.at)
        return since + CHALLENGE_LIFE

    def _has_just_passed(self, time: datetime | None) -> bool:
        return time is not None and self.advanced_at < time <= self.now


def time_of(time: Timestamp) -> datetime:
    return time.ToDatetime(UTC)


def time_in(message: pb.Arrangement | pb.ArrangementStep) -> datetime | None:
    return time_of(message.starts_at) if message.HasField("starts_at") else None


def _proposal_expiry(proposal: pb.ArrangementStep) -> datetime:
    return time_in(proposal) or time_of(proposal.at) + NOW_PROPOSAL_LIFE


def _time_key(asked: Timestamp | None) -> int:
    """Returns a value by which proposed times are compared. It is -1 for "now"."""
    return -1 if asked is None else max(asked.seconds, 0)


def _time_key_of(step: pb.ArrangementStep) -> int:
    return _time_key(step.starts_at if step.HasField("starts_at") else None)
