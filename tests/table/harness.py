"""Drives one table's pure logic in a test, with a made-up clock: no server and no sleep."""

import itertools
from collections import defaultdict
from copy import copy

from kozel.internal.v1.table_log_pb2 import Entry, Opened
from kozel.internal.v1.table_pb2 import Setup
from kozel.v1 import table_pb2
from kozel.v1.player_pb2 import Player
from kozel.v1.rules_pb2 import Clock
from kozel.v1.socket_pb2 import ServerFrame
from kozel_api.moves import move_to_proto
from kozel_api.rules import rules_to_proto
from kozel_engine import Move, Rules
from kozel_table.play.game import Game
from kozel_table.play.table import Table
from kozel_table.play.timing import Timing
from kozel_table.play.uptime import Uptime


def opening(
    rules=None,
    *,
    table_id="tabletable22",
    turn=30,
    reserve=60,
    bots=(),
    seed=0,
    player_prefix="player",
    downtime_ms=None,
    copied=(),
    **more,
):
    """Returns the first entry of a table's log."""
    rules = rules or Rules()
    seats = [
        table_pb2.Seat(bot=table_pb2.BOT_REASON_PRACTICE)
        if seat in bots
        else table_pb2.Seat(player=Player(id=f"{player_prefix}{seat}", name=f"Name {seat}"))
        for seat in range(rules.players)
    ]
    clock = Clock(turn_seconds=turn, reserve_seconds=reserve)
    setup = Setup(
        table_id=table_id, rules=rules_to_proto(rules), clock=clock, practice=bool(bots), seats=seats, **more
    )
    return Entry(
        opened=Opened(setup=setup, secret=seed.to_bytes(32, "big"), downtime_ms=downtime_ms, copied=copied)
    )


class TableHarness:
    """Stands in for Redis, the gateways and the bot. A seat's first connection is named by its number."""

    def __init__(self, rules=None, *, scale=1, **setup):
        self.now = 1000.0
        self.log = [opening(rules, **setup).SerializeToString()]
        self.frames = defaultdict(list)
        self.bot_turns = []
        self.claims = []
        # Each call and each end of one, as the lobby acts on them; and every message, with the repeats.
        self.absences = []
        self.absence_messages = []
        self.pending = b""
        self.result = None
        self._timing = Timing.scaled(scale)
        self._ids = itertools.count()
        self.uptime = Uptime()
        self.table = Table(Game.restore(self.log), 1, self._timing, self.uptime, self.now)

    @classmethod
    def dealt(cls, rules=None, **setup):
        """Returns a table whose players are all connected, with its first round dealt."""
        harness = cls(rules, **setup)
        for seat in harness.game.humans():
            harness.attach(seat)
        for seat in harness.game.humans():
            harness.command(seat, entropy=bytes([seat + 1]))
        return harness

    @property
    def game(self):
        return self.table.game

    @property
    def mover(self):
        return self.game.mover

    @property
    def legal(self):
        return list(self.game.match.round.legal_moves)

    @property
    def movers(self):
        return [by for round_ in self.game.movers for by in round_]

    def view(self, seat):
        return self.table.views.view(seat, self.now)

    def store(self, effects):
        assert effects.position == len(self.log)
        self.log += effects.entries
        self.claims += effects.claims
        if effects.pending is not None:
            self.pending = effects.pending
        self.result = effects.result or self.result

    def deliver(self, effects):
        for recipients, frame in effects.frames:
            for connection in recipients:
                self.frames[connection].append(ServerFrame.FromString(frame))
        for absence in effects.absences:
            heard = [(each.player_id, each.called_at_ms) for each in self.absence_messages]
            self.absence_messages.append(absence)
            if absence.is_over or (absence.player_id, absence.called_at_ms) not in heard:
                self.absences.append(copy(absence))
                self.absences[-1].ClearField("called_at_ms")
        if effects.bot_turn:
            self.bot_turns.append(effects.bot_turn)

    def apply(self, effects):
        self.store(effects)
        self.deliver(effects)
        return effects

    def attach(self, seat, connection=None, hidden=False):
        connection = seat if connection is None else connection
        self.apply(self.table.attach(connection, seat, self.now, hidden=hidden))

    def detach(self, connection, our_fault=False):
        self.apply(self.table.detach(connection, self.now, our_fault=our_fault))

    def new_command(self, **kind):
        return table_pb2.Command(id=f"c{next(self._ids)}", version=self.table.views.version(), **kind)

    def send(self, connection, command):
        self.apply(self.table.command(connection, command, self.now))
        return self.frames[connection][-1].answer

    def command(self, connection, **kind):
        return self.send(connection, self.new_command(**kind))

    def play(self, move=None, seat=None):
        move = Move.parse(move) if isinstance(move, str) else move or self.legal[0]
        return self.command(self.mover if seat is None else seat, play=move_to_proto(move))

    def play_until(self, condition):
        while not condition():
            if self.mover is None:
                self.wait(20)
            elif self.game.seats[self.mover].bot:
                self.answer_for_bot()
            else:
                assert not self.play().HasField("error")

    def play_until_choice_of(self, seat):
        self.play_until(lambda: self.mover == seat and self.legal[0].placements)

    def answer_for_bot(self, turn=None):
        view = (
            (turn or self.bot_turns[-1]).view if turn or self.legal[0].placements else self.view(self.mover)
        )
        command = table_pb2.Command(version=view.version, play=view.hand.legal[0])
        return self.apply(self.table.play_for_bot(view.your_seat, command, self.now)).answer

    def wait(self, seconds):
        until = self.now + seconds
        while (deadline := self.table.clocks.next_deadline()) and deadline.at <= until:
            self.now = max(self.now, deadline.at)
            self.apply(self.table.tick(self.now))
        self.now = until

    def restore(self):
        """Reloads the table from what is stored, as another replica would."""
        game, epoch = Game.restore(self.log), self.table.epoch + 1
        self.table = Table(game, epoch, self._timing, self.uptime, self.now, self.pending)


def outage(harness, seconds, *, lobby_only=False):
    """Lets time pass in an outage, which the table learns of as it does from its replica."""
    for _ in range(seconds):
        harness.uptime.lobby_since = harness.now
        if not lobby_only:
            harness.uptime.since = harness.now
            harness.uptime.downtime += 1
        harness.wait(1)
