"""Formats what `kozel admin` prints."""

import json
import time
from collections.abc import Sequence

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from kozel.internal.v1.admin_pb2 import LiveTable
from kozel.v1.table_pb2 import BotReason, Phase, Seat, TableView
from kozel_cli.printing import in_columns


def as_json(shown: Message | Sequence[Message]) -> str:
    def plain(message: Message) -> object:
        return MessageToDict(message, always_print_fields_with_no_presence=True)

    return json.dumps(plain(shown) if isinstance(shown, Message) else list(map(plain, shown)))


def table_list(tables: Sequence[LiveTable]) -> str:
    if not tables:
        return "No table is live."
    rows = [["table", "variant", "minutes", "entries", "owner", "players"]]
    for table in tables:
        setup, minutes = table.setup, max(0, int(time.time()) - table.started_at.seconds) // 60
        players = ", ".join(map(_name, setup.seats))
        rows.append(
            [
                setup.table_id,
                setup.rules.variant,
                str(minutes),
                str(table.entries),
                table.owner or "none",
                players,
            ]
        )
    return "\n".join(in_columns(rows))


def table_view(view: TableView) -> str:
    status = view.status
    phase = "paused" if status.paused else _word(Phase.Name(status.phase), "PHASE_")
    score = " : ".join(map(str, view.standing.score))
    heading = f"{view.table_id}: {view.rules.variant}, {phase}, round {len(view.rounds)}, score {score}"
    rows = [["seat", "player", "id", "tiles", "state"]]
    for number, seat in enumerate(view.seats):
        state = ["connected" if seat.connected else "not connected"] if seat.player.id else []
        if seat.bot:
            state.append(f"held by a bot ({_word(BotReason.Name(seat.bot), 'BOT_REASON_')})")
        if status.phase == Phase.PHASE_PLAYING and status.turn == number:
            state.append("to move")
        tiles = str(status.tile_counts[number]) if status.tile_counts else ""
        rows.append([str(number), _name(seat), seat.player.id, tiles, ", ".join(state)])
    return "\n".join([heading, *in_columns(rows)])


def _name(seat: Seat) -> str:
    return seat.player.name or "(bot)"


def _word(name: str, prefix: str) -> str:
    return name.removeprefix(prefix).lower().replace("_", " ")
