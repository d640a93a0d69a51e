"""Builds a finished match's result: its summary and its match file."""

from collections.abc import Mapping
from typing import Any

from kozel.internal.v1.events_pb2 import MatchResult
from kozel.v1.archive_pb2 import Conduct, MatchSummary
from kozel.v1.round_pb2 import MOVER_BOT, MOVER_COPIED, MOVER_FALLBACK
from kozel.v1.rules_pb2 import Clock
from kozel_api.record_notes import match_notes, round_notes
from kozel_api.rules import rules_to_proto
from kozel_engine import Record, RecordedRound, Shuffle
from kozel_table.play.game import Game


def result_of(game: Game, now: float) -> MatchResult:
    match = game.match
    result = MatchResult(
        summary=MatchSummary(
            match_id=game.id,
            rules=rules_to_proto(match.rules),
            practice=game.practice,
            rated=game.rated,
            public=game.public,
            seats=(seat.to_proto(named=False) for seat in game.seats),
            conduct=_conduct(game),
            score=match.standing.score,
            outcome=game.outcome,
            copied=game.copied,
        )
    )
    result.started_at.FromSeconds(game.started_at)
    result.summary.finished_at.FromMilliseconds(int(now * 1000))
    notes = match_notes(result, Clock(turn_seconds=game.turn_seconds, reserve_seconds=game.reserve_seconds))
    result.record = _record_of(game, notes).to_json()
    return result


def _record_of(game: Game, notes: Mapping[str, Any]) -> Record:
    played = zip(game.match.rounds, game.movers, game.took_ms, strict=True)
    rounds = tuple(
        RecordedRound(round_.deal, tuple(round_.plays), game.reveal(number), round_notes(movers, times))
        for number, (round_, movers, times) in enumerate(played, 1)
    )
    shuffle = None if game.copied else Shuffle(game.chain.commitment, game.entropy)
    return Record(game.match.rules, rounds, shuffle, notes=notes)


def _conduct(game: Game) -> list[Conduct]:
    """Counts each seat's moves with a tile, those of them that a bot made, and the fish that it closed."""
    conduct = [Conduct() for _ in game.seats]
    for round_, movers in zip(game.match.rounds, game.movers, strict=True):
        for (seat, move), mover in zip(round_.plays, movers, strict=True):
            if move.placements and mover != MOVER_COPIED:
                conduct[seat].moves += 1
                conduct[seat].moves_by_bot += mover in (MOVER_BOT, MOVER_FALLBACK)
        if round_.is_over and all(round_.hands) and movers[-1] != MOVER_COPIED:
            conduct[round_.last_mover].fish += 1
    return conduct
