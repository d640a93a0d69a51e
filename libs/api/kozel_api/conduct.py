"""Who counts as having left a finished match."""

from kozel.v1.archive_pb2 import MatchSummary


def leavers(summary: MatchSummary) -> set[int]:
    """Returns the players' seats that a bot held at the end, or played over a third of the moves for."""
    played_by_bot = {seat for seat, its in enumerate(summary.conduct) if 3 * its.moves_by_bot > its.moves}
    return {
        number
        for number, seat in enumerate(summary.seats)
        if seat.player.id and (seat.bot or number in played_by_bot)
    }
