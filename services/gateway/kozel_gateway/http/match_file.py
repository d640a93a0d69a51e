import asyncio
import json
import re
from typing import Any

from starlette.responses import Response

from kozel.internal.v1.rating_pb2 import GetRecordRequest
from kozel.internal.v1.rating_pb2_grpc import RecordServiceStub
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_FOUND
from kozel_api.refusal import RefusedError
from kozel_gateway.backends.lobby import Directory
from kozel_runtime.rpc.client import RpcClient

# A list of nothing but strings and numbers, as json.dumps indents it.
_FLAT_LIST = re.compile(r"\[\n[^\[\]{}]*?\n *\]")
# A player may ask the moment that the last tile is down, a little before the result is archived.
_WAITS = (0.1, 0.3, 0.6)


async def match_file(match_id: str, rating: RpcClient[RecordServiceStub], directory: Directory) -> Response:
    record = json.loads(await _fetch(match_id, rating))
    named = await directory.named(player["id"] for player in record["players"] if player["id"])
    names = {player.id: player.name for player in named.values() if player.name}
    record["players"] = [{"name": names.get(player["id"]), **player} for player in record["players"]]
    disposition = f'attachment; filename="kozel-{record["id"]}.json"'
    return Response(
        _readable(record), media_type="application/json", headers={"Content-Disposition": disposition}
    )


async def _fetch(match_id: str, rating: RpcClient[RecordServiceStub]) -> str:
    waits = iter(_WAITS)
    while True:
        try:
            return (await rating.call(rating.stub.GetRecord, GetRecordRequest(match_id=match_id))).record
        except RefusedError as refusal:
            if refusal.code != ERROR_CODE_NOT_FOUND or not (wait := next(waits, 0)):
                raise
        await asyncio.sleep(wait)


def _readable(record: dict[str, Any]) -> str:
    """A hand to a line, and a round's moves on another."""
    text = json.dumps(record, indent=2, ensure_ascii=False)
    return _FLAT_LIST.sub(lambda found: json.dumps(json.loads(found[0]), ensure_ascii=False), text) + "\n"
