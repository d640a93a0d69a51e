"""The parts that the moderators' answers share. Players have only ids, and the lobby adds their names."""

from datetime import datetime

from kozel.v1 import fair_play_pb2 as pb
from kozel.v1.player_pb2 import Player
from kozel_api.times import timestamp


def suspect(player_id: str) -> pb.Suspect:
    return pb.Suspect(player=Player(id=player_id))


def seen_mark(moderator_id: str | None, at: datetime | None) -> pb.SeenMark | None:
    return pb.SeenMark(moderator=Player(id=moderator_id), at=timestamp(at)) if moderator_id else None
