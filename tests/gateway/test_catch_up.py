"""After a break that everybody shares, those in a match are told to fetch their inbox a batch at a time."""

from types import SimpleNamespace
from unittest.mock import Mock

from kozel.internal.v1.lobby_pb2 import StreamNoticesResponse
from kozel.v1.socket_pb2 import Listen, ServerFrame
from kozel_gateway.sockets.catch_up import BATCH, CatchUp
from kozel_gateway.sockets.subscriptions import Subscriptions


class Listener:
    def __init__(self, session, is_playing):
        self.session, self.is_playing, self.hints = session, is_playing, 0

    def send(self, frame):
        self.hints += ServerFrame.FromString(frame).HasField("inbox_changed")


async def report_presence(new_sessions=(), player_ids=()):
    return {session: session for session in new_sessions}


async def crowd():
    """Connects one visitor, and two batches of players. A session's name is its player's id."""
    catch_up, lobby = (
        CatchUp(lambda socket: socket.is_playing),
        SimpleNamespace(report_presence=report_presence),
    )
    subscriptions = Subscriptions(lobby, Mock(), Mock(), catch_up, Mock())
    sockets = [Listener(str(number), is_playing=number > 0) for number in range(1 + 2 * BATCH)]
    for socket in sockets:
        subscriptions.add(socket)
        subscriptions.listen(socket, Listen(inbox=True))
    await subscriptions.report_presence()
    return subscriptions, catch_up, sockets


def hints(sockets):
    return sum(socket.hints for socket in sockets)


async def test_players_take_turns_after_connecting_and_after_a_gap_and_a_visitor_does_not_wait():
    subscriptions, catch_up, [visitor, *players] = await crowd()
    for breaks in (1, 2):
        before = hints(players)
        await catch_up.hint_batch()
        assert (visitor.hints, hints(players)) == (breaks, before)
        await catch_up.hint_batch()
        assert hints(players) == before + BATCH
        for _ in range(2):
            await catch_up.hint_batch()
        assert {player.hints for player in players} == {breaks}
        subscriptions.on_notice(StreamNoticesResponse(), after_gap=True)


async def test_a_page_that_listens_just_before_it_joins_takes_its_turn():
    subscriptions, catch_up, _ = await crowd()
    for _ in range(2):
        await catch_up.hint_batch()
    subscriptions.add(page := Listener("late", is_playing=False))
    await subscriptions.report_presence()
    subscriptions.listen(page, Listen(inbox=True))
    page.is_playing = True
    await catch_up.hint_batch()
    assert page.hints == 0
    await catch_up.hint_batch()
    assert page.hints == 1


async def test_a_change_does_not_wait_and_a_turn_that_is_no_longer_needed_is_dropped():
    subscriptions, catch_up, [_, changed, closed, deaf, *others] = await crowd()
    subscriptions.on_notice(StreamNoticesResponse(changed_inboxes=[changed.session]), after_gap=False)
    assert (changed.hints, hints(others)) == (1, 0)
    subscriptions.remove(closed)
    subscriptions.listen(deaf, Listen())
    for _ in range(3):
        await catch_up.hint_batch()
    assert (changed.hints, closed.hints, deaf.hints, hints(others)) == (1, 0, 0, len(others))
