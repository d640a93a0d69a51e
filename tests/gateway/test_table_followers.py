import time

import pytest
from pydantic import SecretStr

from kozel.internal.v1.lobby_pb2 import StreamNoticesResponse
from kozel.v1.lobby_pb2 import TABLE_STATE_GATHERING, TABLE_STATE_PLAYING, Table
from kozel_api.refusal import RefusedError
from kozel_gateway.sockets.groups import Groups
from kozel_gateway.sockets.table_followers import TableFollowers
from kozel_runtime.contracts.credentials import Tickets

TABLE = "abcdefghijkl"
TICKETS = Tickets(SecretStr("s" * 32))


class Socket:
    def __init__(self, session):
        self.session, self.frames = session, []

    def send_frame(self, frame):
        self.frames.append(frame.table_changed)

    def revisions(self):
        """None stands for a frame with no table."""
        return [frame.table.revision if frame.HasField("table") else None for frame in self.frames]


class Gateway:
    def __init__(self):
        self.by_player = Groups()
        self.followers = TableFollowers(TICKETS, self.by_player)

    def socket(self, player_id="", *, follows=True, own_tables=False, is_identified=True):
        socket = Socket(player_id and f"session of {player_id}")
        if player_id and is_identified:
            self.by_player.put(socket, player_id)
        if own_tables:
            self.followers.own_table_followers.add(socket)
        if follows:
            self.followers.follow(socket, TABLE)
        return socket

    def hear(self, *revisions, concerned=(), hints=0, after_gap=False, **fields):
        notice = StreamNoticesResponse(changed_table_ids=[TABLE] * (len(revisions) + hints))
        for revision in revisions:
            places = [{"player": {"id": "ann"}}, {"player": {"id": "bob"}}, {"kept_for": {"id": "cat"}}]
            table = Table(
                id=TABLE, revision=revision, places=places, **{"state": TABLE_STATE_GATHERING} | fields
            )
            notice.tables.add(table=table, concerned_ids=concerned)
        return self.followers.on_notice(notice, after_gap)


@pytest.fixture
def gateway():
    return Gateway()


def test_each_follower_gets_only_their_own_seat_and_ticket(gateway):
    ann, bob, cat, stranger = map(gateway.socket, ("ann", "bob", "cat", ""))
    gateway.hear(1, state=TABLE_STATE_PLAYING)
    for seat, socket in enumerate((ann, bob)):
        table = socket.frames[-1].table
        assert table.your_seat == TICKETS.check(table.ticket, socket.session, time.time()).seat == seat
    with pytest.raises(RefusedError):
        TICKETS.check(ann.frames[-1].table.ticket, bob.session, time.time())
    for socket in (cat, stranger, gateway.socket("late")):
        table = socket.frames[-1].table
        assert (table.revision, table.ticket, table.HasField("your_seat")) == (1, "", False)


def test_a_socket_whose_player_is_not_known_yet_is_not_shown_a_table_without_their_seat(gateway):
    ann = gateway.socket("ann", is_identified=False)
    gateway.hear(1)
    assert ann.revisions() == [None, None]


def test_a_clubs_table_is_sent_only_to_those_who_have_a_place_at_it(gateway):
    sockets = list(map(gateway.socket, ("ann", "cat", "outsider", "")))
    gateway.hear(1, club_id="club")
    assert [socket.revisions()[-1] for socket in sockets] == [1, 1, None, None]


def test_a_late_notice_does_not_bring_back_an_older_table(gateway):
    ann = gateway.socket("ann")
    gateway.hear(3, 2)
    gateway.hear(1)
    assert ann.revisions() == [None, 3, 3]


def test_a_late_notice_does_not_bring_back_a_table_that_has_gone(gateway):
    gateway.hear(1)
    ann = gateway.socket("ann", own_tables=True)
    gateway.hear(hints=1)
    assert gateway.hear(2, concerned=["ann"]) == [ann]
    assert ann.revisions() == [1, None, None]
    assert gateway.socket("bob").revisions() == [None]


def test_after_a_gap_followers_are_told_to_fetch(gateway):
    gateway.hear(1)
    ann = gateway.socket("ann")
    gateway.hear(after_gap=True)
    assert (ann.revisions(), gateway.socket("bob").revisions()) == ([1, None], [None])


def test_only_those_concerned_who_were_not_sent_the_table_must_fetch_their_inbox(gateway):
    ann, bob = (gateway.socket(name, follows=False) for name in ("ann", "bob"))
    anns_other, bobs_other = (gateway.socket(name, follows=False, own_tables=True) for name in ("ann", "bob"))
    assert gateway.hear(1, concerned=["bob"]) == [bob]
    assert [socket.revisions() for socket in (ann, bob, anns_other, bobs_other)] == [[], [], [1], [1]]
