"""The socket protocol for one seat, with no I/O. It takes frames in, and queues replies in `outbox`."""

import itertools
import secrets
from typing import NamedTuple

from kozel.v1 import errors_pb2 as errors
from kozel.v1 import table_pb2
from kozel.v1.round_pb2 import MOVER_PLAYER
from kozel.v1.socket_pb2 import Answer, ClientFrame, Join, ServerFrame
from kozel.v1.table_pb2 import Command, TableView
from kozel_api.updates import apply_update, follows
from kozel_client.deal_check import DealChecker

_TRANSIENT = (errors.ERROR_CODE_RATE_LIMITED, errors.ERROR_CODE_UNAVAILABLE)


class _Pending(NamedTuple):
    command: Command
    # For a move: the round that it was made in, and that round's moves so far.
    round: int
    moves_before: list[bytes]


class SeatState:
    def __init__(self, *, auto_ready: bool = True) -> None:
        self.ticket = ""
        self.view = TableView()
        # It is False from a disconnection or a missed update until the next whole view.
        self.is_current = False
        self.outbox: list[ClientFrame] = []
        self.answers: list[Answer] = []
        self.deal_checker = DealChecker()
        self.pending: dict[str, _Pending] = {}
        self._auto_ready = auto_ready
        self._may_take_back = True
        self._entropy_is_answered = False
        prefix = secrets.token_urlsafe(6)
        self._ids = (f"{prefix}{number:x}" for number in itertools.count())

    @property
    def is_over(self) -> bool:
        return self.view.HasField("outcome")

    @property
    def is_my_turn(self) -> bool:
        view = self.view
        if not (self.is_current and view.hand.legal) or view.status.paused or view.seats[view.your_seat].bot:
            return False
        return not self._awaits("play")

    def join(self) -> None:
        self.is_current = False
        self.outbox.append(ClientFrame(join=Join(ticket=self.ticket)))

    def submit(self, command: Command) -> str:
        """Queues a command, and returns the id under which its answer will appear in `answers`."""
        command.id = next(self._ids)
        command.version.CopyFrom(self.view.version)
        self.pending[command.id] = _Pending(
            command, len(self.view.rounds), self._moves_of(len(self.view.rounds))
        )
        if self.is_over:
            self._resolve_pending()
        elif self.is_current:
            self.outbox.append(ClientFrame(command=command))
        return command.id

    def receive(self, frame: ServerFrame) -> None:
        """Applies a frame from the server, and queues whatever has to be sent in reply."""
        body = frame.WhichOneof("body")
        if body == "view":
            self._handle_view(frame.view)
        elif body == "update" and self.is_current:
            if follows(self.view, frame.update):
                apply_update(self.view, frame.update)
            else:
                self.join()
        elif body == "interruption":
            self.is_current = False
        elif body == "heartbeat" and not (self.is_current and frame.heartbeat.version == self.view.version):
            self.join()
        if frame.HasField("answer"):
            self._handle_answer(frame.answer)
        if not self.is_current:
            return
        self.deal_checker.observe(self.view)
        if self.is_over:
            self._resolve_pending()
            return
        if body in ("view", "heartbeat"):
            self.outbox += (ClientFrame(command=pending.command) for pending in self.pending.values())
        self._send_automatic_commands()

    def _handle_view(self, view: TableView) -> None:
        self.view, self.is_current = view, True
        for command, round_, moves_before in self.pending.values():
            # The table was reloaded in the same position, so the command is valid under the new epoch.
            if command.version.step == view.version.step and moves_before == self._moves_of(round_):
                command.version.CopyFrom(view.version)

    def _handle_answer(self, answer: Answer) -> None:
        pending, code = self.pending.get(answer.command_id), answer.error.code
        if pending is None:
            return
        self._track_entropy(pending.command, accepted=not code)
        if code in _TRANSIENT:
            return
        if code == errors.ERROR_CODE_STALE and pending.command.version == self.view.version:
            return
        if code and pending.command.HasField("take_back"):
            self._may_take_back = False
        del self.pending[answer.command_id]
        self.answers.append(answer)
        if self.is_current and answer.step > self.view.version.step:
            # The update was lost, and the view would offer the same move again.
            self.join()

    def _track_entropy(self, answered: Command, *, accepted: bool) -> None:
        """Notes whether the server owes us the use of our entropy.

        Commands are answered in order, so entropy still unanswered when a later move is accepted was ignored.
        """
        if answered.HasField("entropy"):
            self.deal_checker.entropy_is_owed, self._entropy_is_answered = accepted, True
        elif accepted and answered.HasField("play") and not self._entropy_is_answered:
            self.deal_checker.entropy_is_owed = self._awaits("entropy")

    def _resolve_pending(self) -> None:
        """Answers the pending commands once the match is over: the last view shows if a move was made."""
        for command, round_, moves_before in self.pending.values():
            answer = Answer(command_id=command.id, step=command.version.step + 1)
            later = self.view.rounds[round_ - 1].moves[len(moves_before) :] if round_ else []
            made = [(move.seat, move.by, move.action) for move in later[:1]]
            if made != [(self.view.your_seat, MOVER_PLAYER, command.play)]:
                answer.error.code, answer.error.message = errors.ERROR_CODE_MATCH_OVER, "the match is over"
            self.answers.append(answer)
        self.pending.clear()

    def _send_automatic_commands(self) -> None:
        """Takes the seat back from a bot, sends entropy and says "ready", as each is needed."""
        seat, phase = self.view.seats[self.view.your_seat], self.view.status.phase
        may_take_back = self._may_take_back and not seat.given_up and not self._awaits("take_back")
        if seat.bot == table_pb2.BOT_REASON_AWAY and may_take_back:
            self.submit(Command(take_back=table_pb2.TakeBack()))
        if seat.ready:
            return
        if phase == table_pb2.PHASE_SHUFFLING and not self._awaits("entropy"):
            self.submit(Command(entropy=self.deal_checker.entropy()))
        elif phase == table_pb2.PHASE_BETWEEN_ROUNDS and self._auto_ready and not self._awaits("ready"):
            self.submit(Command(ready=len(self.view.rounds)))

    def _awaits(self, kind: str) -> bool:
        return any(pending.command.WhichOneof("kind") == kind for pending in self.pending.values())

    def _moves_of(self, round_: int) -> list[bytes]:
        if not 0 < round_ <= len(self.view.rounds):
            return []
        return [move.SerializeToString() for move in self.view.rounds[round_ - 1].moves]
