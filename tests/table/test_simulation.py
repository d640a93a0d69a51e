"""The real table and client logic, with a spiteful network and crashing replicas between them."""

import random

import pytest

from kozel.v1 import table_pb2
from kozel.v1.round_pb2 import MOVER_PLAYER
from kozel.v1.socket_pb2 import Heartbeat, ServerFrame
from kozel_client.seat_state import SeatState
from kozel_engine import verify
from tests.seeded import random_rules
from tests.table.yard import Yard


class World:
    def __init__(self, seed):
        self.random = random.Random(seed)
        rules = random_rules(self.random)
        self.yard = Yard(rules, seed=seed, turn=10, reserve=10)
        self.clients = [SeatState() for _ in range(rules.players)]
        for client in self.clients:
            client.witness._entropy = self.random.randbytes(32)
            client.join()
        self.on_the_way = []
        self.moves_sent = {}
        self.acknowledged = []
        self.spite = 1
        self.crashes = 0

    def chance(self, share):
        return self.random.random() < share * self.spite

    def step(self):
        for seat, client in enumerate(self.clients):
            self.think(seat, client)
        self.carry()
        self.meddle()
        self.deliver()

    def think(self, seat, client):
        if client.is_my_turn and not self.chance(0.3):
            view = client.view
            action = self.random.choice(view.hand.legal)
            command_id = client.submit(table_pb2.Command(play=action))
            self.moves_sent[command_id] = (seat, len(view.rounds), len(view.rounds[-1].moves), action)
        elif client.is_current and not client.is_over and not client.pending:
            if self.chance(0.01):
                client.submit(
                    table_pb2.Command(
                        **self.random.choice([{"leave": {}}, {"pause": True}, {"resign": False}])
                    )
                )
            elif client.view.seats[seat].bot and self.random.random() < 0.3:
                client.submit(table_pb2.Command(take_back={}))
            elif client.view.status.paused:
                client.submit(table_pb2.Command(pause=False))
        self.on_the_way += [
            (seat, type(frame).FromString(frame.SerializeToString())) for frame in client.outbox
        ]
        client.outbox.clear()

    def carry(self):
        """Commands are lost, repeated, held back for long, and reordered."""
        arriving, self.on_the_way = self.on_the_way, []
        self.random.shuffle(arriving)
        for seat, frame in arriving:
            if self.chance(0.35):
                self.on_the_way.append((seat, frame))
            if self.chance(0.2):
                continue
            table, now = self.yard.table, self.yard.now
            self.happen(
                table.attach(seat, seat, now)
                if frame.HasField("join")
                else table.command(seat, frame.command, now)
            )

    def happen(self, effects):
        if not self.chance(0.01) or self.yard.result:
            self.yard.do(effects)
            return
        # The replica dies before it has stored, or between storing and telling.
        if self.random.random() < 0.5:
            self.yard.store(effects)
        self.yard.restore()
        self.crashes += 1

    def meddle(self):
        yard = self.yard
        if self.chance(0.03):
            self.happen(
                yard.table.detach(
                    self.random.randrange(len(self.clients)), yard.now, our_fault=self.random.random() < 0.5
                )
            )
        while yard.bot_turns and not self.chance(0.5):
            yard.answer_for_bot(yard.bot_turns.pop(self.random.randrange(len(yard.bot_turns))))
        if self.spite:
            yard.wait(25 if self.chance(0.03) else 0.2)

    def deliver(self):
        """Frames come in order, as on a socket, but any may be lost."""
        for seat, client in enumerate(self.clients):
            frames = self.yard.frames.pop(seat, [])
            if not frames and self.random.random() < 0.3:
                # A gateway that has lost the table finds it again by itself.
                if self.yard.table.company.seat_of(seat) is None:
                    self.yard.attach(seat)
                    continue
                frames = [ServerFrame(heartbeat=Heartbeat(version=self.yard.table.sight.version()))]
            for frame in frames:
                if not self.chance(0.1):
                    client.take(frame)
                    self.check_truth(seat, client)
            self.acknowledged += [
                self.moves_sent[answer.command_id]
                for answer in client.answers
                if answer.command_id in self.moves_sent and not answer.HasField("error")
            ]
            client.answers.clear()

    def check_truth(self, seat, client):
        if client.is_current and client.view.version == self.yard.table.sight.version():
            assert timeless(client.view) == timeless(self.yard.view(seat))


def timeless(view):
    copy = table_pb2.TableView.FromString(view.SerializeToString())
    copy.status.ClearField("countdown")
    return copy


@pytest.mark.parametrize("seed", range(40))
def test_every_client_ends_with_the_true_state_and_every_acknowledged_move_is_there_once(seed):
    world = World(seed)
    for _ in range(20_000):
        world.step()
        if world.yard.result:
            break
    world.spite = 0
    for _ in range(100):
        world.step()

    assert verify(world.yard.result.record).ok
    for seat, client in enumerate(world.clients):
        assert timeless(client.view) == timeless(world.yard.view(seat))
        assert not client.pending
        assert not any(check.is_alarming for check in client.witness.checks)
    by_players = [
        (move.seat, round_.number, place, move.action)
        for round_ in world.yard.view(None).rounds
        for place, move in enumerate(round_.moves)
        if move.by == MOVER_PLAYER
    ]
    assert sorted(world.acknowledged, key=lambda move: move[1:3]) == by_players

    live = timeless(world.yard.view(0))
    world.yard.restore()
    restored = world.yard.view(0)
    assert (restored.rounds, restored.standing, restored.outcome) == (
        live.rounds,
        live.standing,
        live.outcome,
    )
