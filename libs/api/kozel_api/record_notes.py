"""Writes and reads the keys of a match file that the referee ignores: players, times and movers."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC
from typing import Any

from kozel.internal.v1.events_pb2 import MatchResult
from kozel.v1 import round_pb2, table_pb2
from kozel.v1.player_pb2 import Player
from kozel.v1.rules_pb2 import Clock
from kozel_api.claims import result_note
from kozel_engine import RecordedRound, Rules

_MOVERS = {
    "player": round_pb2.MOVER_PLAYER,
    "forced": round_pb2.MOVER_FORCED,
    "timeout": round_pb2.MOVER_TIMEOUT,
    "bot": round_pb2.MOVER_BOT,
    "fallback": round_pb2.MOVER_FALLBACK,
    "copied": round_pb2.MOVER_COPIED,
}
_BOT_REASONS = {
    "practice": table_pb2.BOT_REASON_PRACTICE,
    "away": table_pb2.BOT_REASON_AWAY,
    "timeouts": table_pb2.BOT_REASON_TIMEOUTS,
    "left": table_pb2.BOT_REASON_LEFT,
}
_MOVER_WORDS = {value: word for word, value in _MOVERS.items()}
_BOT_WORDS = {value: word for word, value in _BOT_REASONS.items()}
_LONGEST_NAME = 40
# The most that Move.took_ms holds: 49 days.
_LONGEST_MS = 2**32 - 1


def match_notes(result: MatchResult, clock: Clock) -> dict[str, Any]:
    summary = result.summary
    copied = {"round": summary.copied.round, "moves": summary.copied.moves}
    return {
        "id": summary.match_id,
        "started_at": result.started_at.ToDatetime(UTC).isoformat(timespec="seconds"),
        "finished_at": summary.finished_at.ToDatetime(UTC).isoformat(timespec="seconds"),
        "practice": summary.practice,
        "rated": summary.rated,
        **({"copied": copied} if summary.HasField("copied") else {}),
        "clock": {"turn_seconds": clock.turn_seconds, "reserve_seconds": clock.reserve_seconds},
        "players": [
            {"id": seat.player.id or None, "bot": _BOT_WORDS.get(seat.bot)} for seat in summary.seats
        ],
        "result": result_note(summary.outcome),
    }


def round_notes(movers: Iterable[round_pb2.Mover.ValueType], took_ms: Sequence[int | None]) -> dict[str, Any]:
    notes: dict[str, Any] = {"by": [_MOVER_WORDS[mover] for mover in movers]}
    if any(ms is not None for ms in took_ms):
        notes["took_ms"] = list(took_ms)
    return notes


# Anybody may have written a file, so the readers below ignore whatever they do not understand.


def noted_movers(round_: RecordedRound) -> list[round_pb2.Mover.ValueType]:
    """Returns who the file says made each move of the round."""
    words = _list_of(round_.notes.get("by"), len(round_.plays))
    return [_MOVERS.get(str(word), round_pb2.MOVER_UNSPECIFIED) for word in words]


def noted_times(round_: RecordedRound) -> list[int | None]:
    """Returns how many milliseconds the file says each move of the round took, or None where it does not."""
    times = _list_of(round_.notes.get("took_ms"), len(round_.plays))
    return [ms if type(ms) is int and 0 <= ms <= _LONGEST_MS else None for ms in times]


def noted_seats(notes: Mapping[str, Any], rules: Rules) -> list[table_pb2.Seat]:
    """Returns the seats as the file describes them, with printable names."""
    seats = []
    for entry in _list_of(notes.get("players"), rules.players):
        entry = entry if isinstance(entry, dict) else {"name": entry}
        seat = table_pb2.Seat(bot=_BOT_REASONS.get(str(entry.get("bot")), table_pb2.BOT_REASON_UNSPECIFIED))
        if isinstance(name := entry.get("name"), str):
            seat.player.CopyFrom(Player(name="".join(filter(str.isprintable, name[:_LONGEST_NAME]))))
        seats.append(seat)
    return seats


def _list_of(value: Any, length: int) -> list[Any]:
    return value if isinstance(value, list) and len(value) == length else [None] * length
