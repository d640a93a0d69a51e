"""GET /matches/<id>.json: a match's file, with its players' names."""

import json
import re
from typing import Any

from starlette.responses import Response

from kozel_gateway.backends.lobby import LobbyClient
from kozel_gateway.backends.rating import RatingClient

# A list of nothing but strings and numbers, as json.dumps indents it.
_FLAT_LIST = re.compile(r"\[\n[^\[\]{}]*?\n *\]")


async def match_file(match_id: str, rating: RatingClient, lobby: LobbyClient) -> Response:
    record = json.loads(await rating.record(match_id))
    players = await lobby.look_up(player["id"] for player in record["players"] if player["id"])
    names = {player.id: player.name for player in players.values() if player.name}
    record["players"] = [{"name": names.get(player["id"]), **player} for player in record["players"]]
    disposition = f'attachment; filename="kozel-{record["id"]}.json"'
    return Response(
        _readable(record), media_type="application/json", headers={"Content-Disposition": disposition}
    )


def _readable(record: dict[str, Any]) -> str:
    """Returns indented JSON that has each hand, and each round's moves, on one line."""
    text = json.dumps(record, indent=2, ensure_ascii=False)
    return _FLAT_LIST.sub(lambda found: json.dumps(json.loads(found[0]), ensure_ascii=False), text) + "\n"
