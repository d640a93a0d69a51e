"""Converts what everybody may see of a match's rounds to messages."""

from collections.abc import Iterable

from kozel.v1 import round_pb2, table_pb2
from kozel_api.moves import END_TO_PROTO, move_to_proto
from kozel_engine import Deal, Match, SheetLine, Standing, Tile


def tiles_to_proto(tiles: Iterable[Tile]) -> list[str]:
    return list(map(str, tiles))


def standing_to_proto(standing: Standing) -> round_pb2.Standing:
    return round_pb2.Standing(
        score=standing.score, hanging=standing.hanging, eggs=standing.eggs, on_stake=standing.on_stake
    )


def round_to_proto(match: Match, number: int, movers: Iterable[round_pb2.Mover.ValueType]) -> round_pb2.Round:
    """Returns a round's leader and moves, without its showdown."""
    round_ = match.rounds[number - 1]
    moves = (
        round_pb2.Move(seat=seat, action=move_to_proto(move), by=by)
        for (seat, move), by in zip(round_.plays, movers, strict=False)
    )
    return round_pb2.Round(number=number, leader=round_.leader, moves=moves)


def showdown_to_proto(match: Match, number: int, reveal: bytes) -> round_pb2.Showdown:
    """Returns every tile of a round. Use it only once the round has ended or its match has stopped."""
    round_ = match.rounds[number - 1]
    return round_pb2.Showdown(
        reveal=reveal,
        dealt=(round_pb2.Tiles(tiles=tiles_to_proto(hand)) for hand in round_.deal.hands),
        boneyard=tiles_to_proto(round_.deal.boneyard),
        left=(round_pb2.Tiles(tiles=tiles_to_proto(hand)) for hand in round_.hands),
        line=_line_to_proto(match.score_sheet[number - 1]) if round_.is_over else None,
    )


def revealed_round_to_proto(
    match: Match, number: int, movers: Iterable[round_pb2.Mover.ValueType], reveal: bytes = b""
) -> round_pb2.Round:
    """Returns a round with its showdown. Use it only once the round has ended or its match has stopped."""
    round_ = round_to_proto(match, number, movers)
    round_.showdown.CopyFrom(showdown_to_proto(match, number, reveal))
    return round_


def deal_in(showdown: round_pb2.Showdown) -> Deal:
    return Deal.parse(
        *(" ".join(hand.tiles) for hand in showdown.dealt), boneyard=" ".join(showdown.boneyard)
    )


def status_to_proto(match: Match, phase: table_pb2.Phase.ValueType) -> table_pb2.Status:
    """Returns the turn, the open ends and the counts of tiles. A live table adds its clocks."""
    if not match.rounds:
        return table_pb2.Status(phase=phase)
    round_ = match.round
    return table_pb2.Status(
        phase=phase,
        turn=round_.turn,
        ends=[table_pb2.OpenEnd(end=END_TO_PROTO[end], suit=suit) for end, suit in round_.line.ends.items()],
        tile_counts=map(len, round_.hands),
        boneyard_count=len(round_.boneyard),
        on_stake=match.on_stake,
    )


def outcome_of(match: Match) -> table_pb2.Outcome | None:
    """Returns the match's outcome, or None if its moves have not ended it."""
    if not match.is_over:
        return None
    ending = table_pb2.ENDING_PLAYED_OUT if match.goats else table_pb2.ENDING_ABANDONED
    return table_pb2.Outcome(ending=ending, goats=match.goats)


def _line_to_proto(line: SheetLine) -> round_pb2.SheetLine:
    return round_pb2.SheetLine(
        end=round_pb2.RoundEnd.Value(f"ROUND_END_{line.end.name}"),
        worth=line.worth,
        sides=(round_pb2.SideEntry(**entry._asdict()) for entry in line.sides),
        before=standing_to_proto(line.before),
        after=standing_to_proto(line.after),
        knockout=round_pb2.Knockout.Value(
            f"KNOCKOUT_{line.knockout.name if line.knockout else 'UNSPECIFIED'}"
        ),
    )
