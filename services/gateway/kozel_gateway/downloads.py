import json
import re
from typing import Any

from starlette.responses import Response

from kozel.internal.v1.rating_pb2 import GetRecordRequest
from kozel.internal.v1.rating_pb2_grpc import RecordServiceStub
from kozel_gateway.directory import Directory
from kozel_runtime.rpc_client import Peer

# A list of nothing but strings and numbers, as json.dumps indents it.
_FLAT_LIST = re.compile(r"\[\n[^\[\]{}]*?\n *\]")


async def match_file(match_id: str, rating: Peer[RecordServiceStub], directory: Directory) -> Response:
    record = json.loads(
        (await rating.call(rating.stub.GetRecord, GetRecordRequest(match_id=match_id))).record
    )
    names = await directory.names_of(player["id"] for player in record["players"] if player["id"])
    record["players"] = [{"name": names.get(player["id"]), **player} for player in record["players"]]
    disposition = f'attachment; filename="kozel-{record["id"]}.json"'
    return Response(
        _readable(record), media_type="application/json", headers={"Content-Disposition": disposition}
    )


def _readable(record: dict[str, Any]) -> str:
    """A hand to a line, and a round's moves on another."""
    text = json.dumps(record, indent=2, ensure_ascii=False)
    return _FLAT_LIST.sub(lambda found: json.dumps(json.loads(found[0]), ensure_ascii=False), text) + "\n"
