"""A live match: the events that can happen at it, and what each leads to."""

from collections.abc import Iterable
from typing import Generic

from kozel.internal.v1.events_pb2 import BotTurn, RoundScore
from kozel.internal.v1.table_log_pb2 import Entry, Pending
from kozel.v1 import round_pb2, table_pb2
from kozel.v1.rules_pb2 import BOT_LEVEL_UNSPECIFIED
from kozel.v1.socket_pb2 import Answer, ServerFrame
from kozel_api.faults import refusal_of
from kozel_api.moves import move_to_proto
from kozel_api.refusal import RefusedError
from kozel_engine import IllegalMoveError, Move
from kozel_table.play.absences import Absences
from kozel_table.play.attendance import Attendance, Connection
from kozel_table.play.clocks import Alarm, Clocks, Deadline
from kozel_table.play.commands import Commands
from kozel_table.play.effects import Claim, Effects
from kozel_table.play.fan_out import UpdateFanOut
from kozel_table.play.frame_parts import entry_command_id, entry_moved, entry_took, frame_answer, frame_update
from kozel_table.play.game import Game
from kozel_table.play.result import result_of
from kozel_table.play.timing import Timing
from kozel_table.play.uptime import Uptime
from kozel_table.play.views import ViewBuilder
from kozel_table.play.votes import agreed_resignation

TIMEOUTS_BEFORE_BOT = 2
HINT_AGAIN_SECONDS = 2
_MOVERS = {
    Alarm.FORCED_MOVE: round_pb2.MOVER_FORCED,
    Alarm.TIMEOUT: round_pb2.MOVER_TIMEOUT,
    Alarm.FALLBACK: round_pb2.MOVER_FALLBACK,
}


class Table(Generic[Connection]):
    """Each public method handles one event, makes at most one move, and returns the effects."""

    def __init__(
        self, game: Game, epoch: int, timing: Timing, uptime: Uptime, now: float, pending: bytes = b""
    ) -> None:
        self.game = game
        self.epoch = epoch
        self._timing = timing
        players = [number for number, seat in enumerate(game.seats) if seat.player_id]
        self._stored_pending = pending
        restored = Pending.FromString(pending)
        # After the first epoch the table has been reloaded, which is what disconnected its players.
        self.attendance: Attendance[Connection] = Attendance(players, restored, now, cut_off=epoch > 1)
        self._absences = Absences(game, self.attendance, restored, now)
        self.clocks = Clocks(game, self.attendance, self._absences, timing, uptime)
        self.views = ViewBuilder(game, epoch, self.attendance, self.clocks)
        self._commands = Commands(game, epoch, self.attendance)
        self._updates = UpdateFanOut(game, self.attendance, self.views)
        # The step and the time at which a hint was last asked for.
        self._hint_asked = (0, 0.0)
        self.clocks.update(now)

    def attach(
        self, connection: Connection, seat: int, now: float, *, hidden: bool = False
    ) -> Effects[Connection]:
        """Connects a player who joins or reconnects: sends them a whole view, and the others an update."""
        effects = self._begin_event()
        self.clocks.note_arrival(seat)
        self.attendance.attach(connection, seat, now)
        self._set_hidden(connection, seat, hidden, now)
        self._finish_event(effects, now, skipping=connection)
        effects.frames.insert(
            0, ([connection], ServerFrame(view=self.views.view(seat, now)).SerializeToString())
        )
        return effects

    def watch(self, connection: Connection, now: float) -> Effects[Connection]:
        """Connects a spectator, and sends them a whole view."""
        effects = self._begin_event()
        self.attendance.spectators.add(connection)
        return _reply(effects, connection, ServerFrame(view=self.views.view(None, now)))

    def detach(self, connection: Connection, now: float, *, our_fault: bool = False) -> Effects[Connection]:
        """Disconnects a client. With `our_fault`, the player's clock does not run meanwhile."""
        effects = self._begin_event()
        seat = self.attendance.seat_of(connection)
        self.attendance.detach(connection, now, our_fault=our_fault)
        if seat is not None:
            self._absences.update(seat, now)
        return self._finish_event(effects, now)

    def give_up(self, seat: int, now: float) -> Effects[Connection]:
        """Notes that the player of a seat that a bot holds has sat down at another table."""
        effects = self._begin_event()
        if self.game.seats[seat].bot:
            self.attendance.given_up.add(seat)
        return self._finish_event(effects, now)

    def command(self, connection: Connection, command: table_pb2.Command, now: float) -> Effects[Connection]:
        """Carries out a player's command and answers it. A repeated command is only answered."""
        effects = self._begin_event()
        seat = self.attendance.seat_of(connection)
        if seat is None:
            return effects
        command_id, answers = command.id, self.game.seats[seat].answers
        if command_id in answers:
            effects.frames.append(([connection], frame_answer(command_id, answers[command_id])))
            return effects
        try:
            decision = self._commands.decide(seat, command)
            if isinstance(decision, Move):
                self._move(effects, seat, decision, round_pb2.MOVER_PLAYER, now, command_id)
        except IllegalMoveError as error:
            return _reply(effects, connection, self._refusal(seat, command, refusal_of(error), now))
        except RefusedError as refusal:
            return _reply(effects, connection, self._refusal(seat, command, refusal, now))
        if decision is None:
            self.game.remember(seat, command_id)
            if command.HasField("ask_hint"):
                self._ask_for_hint(effects, seat, now)
            elif command.HasField("hidden"):
                self._set_hidden(connection, seat, command.hidden, now)
        elif not isinstance(decision, Move):
            decision.command_id = command_id
            self._append_entry(effects, decision)
        answer = frame_answer(command_id, self.game.step)
        self._finish_event(effects, now, answering=seat, answer=answer)
        if not effects.frames:
            effects.frames.append(([connection], answer))
        return effects

    def play_for_bot(
        self, seat: int, command: table_pb2.Command, now: float, *, as_hint: bool = False
    ) -> Effects[Connection]:
        """Makes the move that the bot service chose, or with `as_hint` only shows it to the seat."""
        effects = self._begin_event()
        try:
            move = self._commands.decide_for_bot(seat, command, as_hint=as_hint)
        except RefusedError as refusal:
            effects.answer = Answer(command_id=command.id, error=refusal.error)
            return effects
        if as_hint:
            return self._show_hint(effects, seat, move_to_proto(move), now)
        self._move(effects, seat, move, round_pb2.MOVER_BOT, now)
        effects.answer = Answer(command_id=command.id, step=self.game.step)
        return self._finish_event(effects, now)

    def tick(self, now: float) -> Effects[Connection]:
        """Acts on the earliest deadline that has passed, if any has."""
        effects = self._begin_event()
        deadline = self.clocks.overdue(now)
        if deadline is None:
            return effects
        if deadline.alarm is Alarm.CALL:
            return self._call(effects, deadline.seat, now)
        if by := _MOVERS.get(deadline.alarm):
            self._move(effects, deadline.seat, _heaviest(self.game.match.round.legal_moves), by, now)
        else:
            self._append_entry(effects, self._entry_for(deadline, now))
        timeouts = self.game.seats[deadline.seat].timeouts_in_a_row
        if timeouts >= TIMEOUTS_BEFORE_BOT and self.game.outcome is None:
            self._append_entry(effects, Entry(seat=deadline.seat, bot=table_pb2.BOT_REASON_TIMEOUTS))
        return self._finish_event(effects, now)

    def recover(self, now: float) -> Effects[Connection]:
        """Restarts the clocks after a break in the lease, and has Redis check that its log matches ours."""
        effects = self._begin_event()
        if self.game.outcome is not None:
            return effects
        effects.needs_check = True
        # The check covers only the log, so what is pending is written again in case Redis has lost it.
        effects.pending = self._stored_pending
        self.clocks.restart(now)
        # The bot is asked again, since its move may have been turned away.
        self.clocks.bot_since = None
        return self._finish_event(effects, now)

    def stop(
        self, now: float, stopped_by: table_pb2.Stopper.ValueType, awarded_to: int | None = None
    ) -> Effects[Connection]:
        """Ends the match as abandoned, for an operator or a tournament."""
        effects = self._begin_event()
        if self.game.outcome is None:
            outcome = table_pb2.Outcome(
                ending=table_pb2.ENDING_ABANDONED, stopped_by=stopped_by, awarded_to=awarded_to
            )
            self._append_entry(effects, Entry(stopped=outcome))
        return self._finish_event(effects, now)

    def _refusal(
        self, seat: int, command: table_pb2.Command, refusal: RefusedError, now: float
    ) -> ServerFrame:
        # Without a fresh view, a mover who has missed an update would only be refused again.
        has_missed = command.HasField("play") and command.version != self.views.version()
        view = self.views.view(seat, now) if has_missed else None
        return ServerFrame(view=view, answer=Answer(command_id=command.id, error=refusal.error))

    def _set_hidden(self, connection: Connection, seat: int, hidden: bool, now: float) -> None:
        self.attendance.set_hidden(connection, hidden)
        self._absences.update(seat, now)

    def _call(self, effects: Effects[Connection], seat: int, now: float) -> Effects[Connection]:
        is_to_move, seconds_left = self.clocks.awaits_choice_of(seat), self.clocks.seconds_left_for(seat, now)
        effects.absences = [self._absences.call(seat, now, is_to_move=is_to_move, seconds_left=seconds_left)]
        self._store_pending(effects)
        return effects

    def _store_pending(self, effects: Effects[Connection]) -> None:
        """Adds the offers, readiness and calls to what is stored, if they have changed."""
        if self.game.outcome is not None:
            # The result replaces the table in Redis, so nothing may be written after it.
            return
        attendance, absences = self.attendance, self._absences
        pending = Pending(
            ready=sorted(attendance.ready),
            offer_pause=sorted(attendance.offer_pause),
            offer_resignation=sorted(attendance.offer_resignation),
            called=sorted(absences.called),
            open_calls=absences.open_calls.values(),
        ).SerializeToString()
        if pending != self._stored_pending:
            effects.pending = self._stored_pending = pending

    def _ask_for_hint(self, effects: Effects[Connection], seat: int, now: float) -> None:
        """Asks the bot, but again only after a new step, or after HINT_AGAIN_SECONDS."""
        if (self.game.step, now - HINT_AGAIN_SECONDS) >= self._hint_asked:
            self._hint_asked = (self.game.step, now)
            effects.bot_turn = BotTurn(view=self.views.view(seat, now), hint=True)

    def _show_hint(
        self, effects: Effects[Connection], seat: int, move: round_pb2.Action, now: float
    ) -> Effects[Connection]:
        self.views.hint = (self.game.step, move)
        # A practice table has no other seat or spectator to miss this revision.
        update = self.views.next_update(None, now) + self.views.hand(seat)
        effects.version = self.views.encoded_version
        effects.frames.append((list(self.attendance.connections.get(seat, ())), frame_update(update)))
        return effects

    def _entry_for(self, deadline: Deadline, now: float) -> Entry:
        match deadline.alarm:
            case Alarm.DEAL | Alarm.TIME_UP:
                return self._next_deal(now)
            case Alarm.PAUSE:
                return Entry(seat=deadline.seat, paused=True)
            case Alarm.RESUME:
                return Entry(paused=False)
            case Alarm.AWAY:
                return Entry(seat=deadline.seat, bot=table_pb2.BOT_REASON_AWAY)
            case _:
                return Entry(stopped=table_pb2.Outcome(ending=table_pb2.ENDING_ABANDONED))

    def _next_deal(self, now: float) -> Entry:
        """Returns the entry that deals the next round, or that ends the match if its time is up."""
        goat, ends_at = self.game.trailing_side, self.clocks.ends_at
        if goat is not None and ends_at is not None and now >= ends_at:
            return Entry(stopped=table_pb2.Outcome(ending=table_pb2.ENDING_ON_TIME, goats=[goat]))
        return Entry(dealt=len(self.game.match.rounds) + 1)

    def _begin_event(self) -> Effects[Connection]:
        return Effects(self.game.entry_count, self.game.step, self.views.encoded_version)

    def _move(
        self,
        effects: Effects[Connection],
        seat: int,
        move: Move,
        by: round_pb2.Mover.ValueType,
        now: float,
        command_id: str = "",
    ) -> None:
        """Makes a move, and adds its entry. Raises IllegalMoveError, and then changes nothing."""
        game, spent_ms = self.game, self.clocks.reserve_spent_ms(seat, now)
        took_ms = self.clocks.stopwatch.read_ms(now)
        game.move(seat, move, by, spent_ms, took_ms, command_id)
        effects.entries.append(
            entry_moved(seat, move, by, spent_ms)
            + entry_took(took_ms)
            + entry_command_id(command_id.encode())
        )
        effects.moved_by, effects.stepped_by = by, "moved"
        if game.scores_wanted and game.phase == table_pb2.PHASE_BETWEEN_ROUNDS:
            match = game.match
            effects.score = RoundScore(table_id=game.id, round=len(match.rounds), score=match.standing.score)

    def _append_entry(self, effects: Effects[Connection], entry: Entry) -> None:
        """Applies and adds an entry that is not a move."""
        self.game.apply(entry)
        effects.entries.append(entry.SerializeToString())
        kind = entry.WhichOneof("kind")
        if kind in ("dealt", "stopped"):
            effects.stepped_by = effects.stepped_by or kind
        if kind == "bot":
            effects.claims.append(
                (self.game.seats[entry.seat].player_id, Claim.LEFT if entry.bot else Claim.HELD)
            )
            self.attendance.drop_offers_of(entry.seat)
        if kind == "dealt":
            self.attendance.ready.clear()
        if kind in ("paused", "stopped"):
            self.attendance.offer_pause.clear()
        if kind == "stopped":
            self.attendance.offer_resignation.clear()

    def _all_are_ready(self) -> bool:
        """Returns whether every player is ready for the next deal. Call it while no round is in play."""
        game, attendance = self.game, self.attendance
        if game.paused or game.outcome is not None:
            return False
        if not game.match.rounds:
            return bool(game.humans()) and all(game.seats[seat].entropy for seat in game.humans())
        here = attendance.connections.keys() & game.humans()
        # Whoever we have cut off may still be reading the round's result.
        return bool(here) and here.union(attendance.cut_off.intersection(game.humans())) <= attendance.ready

    def _finish_event(
        self,
        effects: Effects[Connection],
        now: float,
        *,
        answering: int | None = None,
        answer: bytes = b"",
        skipping: Connection | None = None,
    ) -> Effects[Connection]:
        """Adds what follows from any event: a resignation, a deal, a bot's turn, the result, the frames."""
        game, clocks = self.game, self.clocks
        if self.attendance.offer_resignation and (resignation := agreed_resignation(game, self.attendance)):
            self._append_entry(effects, resignation)
        if game.mover is None and self._all_are_ready():
            self._append_entry(effects, self._next_deal(now))
        bot_was_asked = clocks.bot_since is not None and effects.step_before == game.step
        clocks.update(now)
        if clocks.bot_since is not None and not bot_was_asked:
            pause_ms = round(self._timing.bot_pause * 1000)
            # At a practice table the player has seat 0, so side 0 is the player's.
            is_opponent = game.match.rules.side_of(game.match.round.turn) != 0
            effects.bot_turn = BotTurn(
                view=self.views.view(game.mover, now),
                pause_ms=pause_ms,
                level=game.bot_level if is_opponent else BOT_LEVEL_UNSPECIFIED,
            )
        if self._absences.open_calls:
            effects.absences = self._absences.end_needless_calls()
        if game.outcome is not None and effects.entries:
            effects.result = result_of(game, now)
            effects.claims += [(seat.player_id, Claim.FREED) for seat in game.seats if seat.player_id]
        is_lone_move = effects.moved_by is not None and len(effects.entries) == 1
        if effects.absences or not is_lone_move:
            self._store_pending(effects)
        if is_lone_move:
            self._updates.add_for_move(effects, now, answer)
        else:
            self._updates.add_for_event(effects, now, answering, answer, skipping)
        return effects


def _reply(effects: Effects[Connection], connection: Connection, frame: ServerFrame) -> Effects[Connection]:
    effects.frames.append(([connection], frame.SerializeToString()))
    return effects


def _heaviest(moves: Iterable[Move]) -> Move:
    return max(moves, key=lambda move: sum(tile.pips for tile in move.tiles))
