"""The real table and client logic, with an unreliable network and crashing replicas between them."""

import random

import pytest

from kozel.v1 import table_pb2
from kozel.v1.round_pb2 import MOVER_PLAYER
from kozel.v1.socket_pb2 import Heartbeat, ServerFrame
from kozel_client.seat_state import SeatState
from kozel_engine import verify
from tests.seeded import random_rules
from tests.table.harness import TableHarness


class Simulation:
    def __init__(self, seed):
        self.random = random.Random(seed)
        rules = random_rules(self.random)
        self.harness = TableHarness(rules, seed=seed, turn=10, reserve=10)
        self.clients = [SeatState() for _ in range(rules.players)]
        for client in self.clients:
            client.deal_checker._entropy = self.random.randbytes(32)
            client.join()
        self.in_flight = []
        self.moves_sent = {}
        self.acknowledged = []
        self.fault_rate = 1

    def chance(self, share):
        return self.random.random() < share * self.fault_rate

    def step(self):
        for seat, client in enumerate(self.clients):
            self.run_client(seat, client)
        self.carry_commands()
        self.inject_faults()
        self.deliver()

    def run_client(self, seat, client):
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
        self.in_flight += [
            (seat, type(frame).FromString(frame.SerializeToString())) for frame in client.outbox
        ]
        client.outbox.clear()

    def carry_commands(self):
        """Passes commands to the table, but loses, repeats, delays and reorders some."""
        arriving, self.in_flight = self.in_flight, []
        self.random.shuffle(arriving)
        for seat, frame in arriving:
            if self.chance(0.35):
                self.in_flight.append((seat, frame))
            if self.chance(0.2):
                continue
            table, now = self.harness.table, self.harness.now
            self.apply_or_crash(
                table.attach(seat, seat, now)
                if frame.HasField("join")
                else table.command(seat, frame.command, now)
            )

    def apply_or_crash(self, effects):
        if not self.chance(0.01) or self.harness.result:
            self.harness.apply(effects)
            return
        # The replica dies before it has stored, or between storing and telling.
        if self.random.random() < 0.5:
            self.harness.store(effects)
        self.harness.restore()

    def inject_faults(self):
        harness = self.harness
        if self.chance(0.03):
            self.apply_or_crash(
                harness.table.detach(
                    self.random.randrange(len(self.clients)),
                    harness.now,
                    our_fault=self.random.random() < 0.5,
                )
            )
        while harness.bot_turns and not self.chance(0.5):
            harness.answer_for_bot(harness.bot_turns.pop(self.random.randrange(len(harness.bot_turns))))
        if self.fault_rate:
            harness.wait(25 if self.chance(0.03) else 0.2)

    def deliver(self):
        """Passes frames to the clients in order, as a socket does, but loses some."""
        for seat, client in enumerate(self.clients):
            frames = self.harness.frames.pop(seat, [])
            if not frames and self.random.random() < 0.3:
                # A gateway that has lost the table finds it again by itself.
                if self.harness.table.attendance.seat_of(seat) is None:
                    self.harness.attach(seat)
                    continue
                frames = [ServerFrame(heartbeat=Heartbeat(version=self.harness.table.views.version()))]
            for frame in frames:
                if not self.chance(0.1):
                    client.receive(frame)
                    self.check_view(seat, client)
            self.acknowledged += [
                self.moves_sent[answer.command_id]
                for answer in client.answers
                if answer.command_id in self.moves_sent and not answer.HasField("error")
            ]
            client.answers.clear()

    def check_view(self, seat, client):
        if client.is_current and client.view.version == self.harness.table.views.version():
            assert without_countdown(client.view) == without_countdown(self.harness.view(seat))


def without_countdown(view):
    copy = table_pb2.TableView.FromString(view.SerializeToString())
    copy.status.ClearField("countdown")
    return copy


@pytest.mark.parametrize("seed", range(40))
def test_every_client_ends_with_the_true_state_and_every_acknowledged_move_is_there_once(seed):
    simulation = Simulation(seed)
    for _ in range(20_000):
        simulation.step()
        if simulation.harness.result:
            break
    simulation.fault_rate = 0
    for _ in range(100):
        simulation.step()

    assert verify(simulation.harness.result.record).ok
    for seat, client in enumerate(simulation.clients):
        assert without_countdown(client.view) == without_countdown(simulation.harness.view(seat))
        assert not client.pending
        assert not any(check.is_alarming for check in client.deal_checker.checks)
    by_players = [
        (move.seat, round_.number, place, move.action)
        for round_ in simulation.harness.view(None).rounds
        for place, move in enumerate(round_.moves)
        if move.by == MOVER_PLAYER
    ]
    assert sorted(simulation.acknowledged, key=lambda move: move[1:3]) == by_players

    live = without_countdown(simulation.harness.view(0))
    simulation.harness.restore()
    restored = simulation.harness.view(0)
    assert (restored.rounds, restored.standing, restored.outcome) == (
        live.rounds,
        live.standing,
        live.outcome,
    )
