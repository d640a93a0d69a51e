"""Adds matches to a rating replica's evidence, and reads it as a moderator."""

from kozel.v1 import fair_play_pb2 as pb
from kozel.v1.fair_play_pb2_grpc import FairPlayServiceStub
from kozel_runtime.rpc.metadata import Caller
from tests.fair_play.archived import examine

CHEATS = {"player_id": "c", "partner_id": "a"}


def ask(rating, method, moderator="m", **fields):
    call = getattr(FairPlayServiceStub(rating.client.channel), method)
    request = getattr(pb, f"{method}Request")(**fields)
    return rating.client.call(call, request, caller=Caller(moderator), seconds=60)


async def add(rating, given):
    await rating.archive.add(given)
    await examine(rating)
