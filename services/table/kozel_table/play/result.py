from kozel.internal.v1.events_pb2 import MatchResult
from kozel.v1 import table_pb2
from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.player_pb2 import Player
from kozel.v1.rules_pb2 import Clock
from kozel_api.record_notes import match_notes, round_notes
from kozel_api.rules import rules_to_proto
from kozel_engine import Record, RecordedRound, Shuffle
from kozel_table.play.game import Game


def result_of(game: Game, now: float) -> MatchResult:
    match = game.match
    seats = (
        table_pb2.Seat(player=Player(id=seat.player_id) if seat.player_id else None, bot=seat.bot)
        for seat in game.seats
    )
    result = MatchResult(
        summary=MatchSummary(
            match_id=game.id,
            rules=rules_to_proto(match.rules),
            practice=game.practice,
            seats=seats,
            score=match.standing.score,
            outcome=game.outcome,
        )
    )
    result.started_at.FromSeconds(game.started_at)
    result.summary.finished_at.FromMilliseconds(int(now * 1000))
    rounds = tuple(
        RecordedRound(round_.deal, tuple(round_.plays), game.chain.link(number), round_notes(movers))
        for number, (round_, movers) in enumerate(zip(match.rounds, game.movers, strict=True), 1)
    )
    notes = match_notes(result, Clock(turn_seconds=game.turn_seconds, reserve_seconds=game.reserve_seconds))
    result.record = Record(
        match.rules, rounds, Shuffle(game.chain.commitment, game.entropy), notes=notes
    ).to_json()
    return result
