"""Turns a match file, archived or uploaded, into a view with every hand open.

It runs in worker processes too, so it imports no store.
"""

from cachetools import LRUCache, cached

from kozel.v1 import table_pb2
from kozel.v1.archive_pb2 import CheckRecordResponse, MatchSummary
from kozel.v1.rules_pb2 import Clock
from kozel_api.claims import STOPS, claimed_outcome, contradiction_in
from kozel_api.faults import fault_to_proto
from kozel_api.match_text import match_text
from kozel_api.record_notes import noted_movers, noted_seats, noted_times
from kozel_api.rounds import outcome_of, revealed_round_to_proto, standing_to_proto, status_to_proto
from kozel_api.rules import rules_to_proto
from kozel_engine import Match, Record, read_record, verify

# A match of about ten rounds, whose replay takes the event loop a few milliseconds.
SMALL_RECORD_LETTERS = 10_000
_CACHED_BYTES = 1 << 20


def check_file(file: bytes) -> CheckRecordResponse:
    """Verifies an uploaded match file, and returns its fault or what its moves prove."""
    verdict = verify(match_text(file))
    record, match = verdict.record, verdict.match
    view = _view(record, match) if record and match else None
    if verdict.fault:
        return CheckRecordResponse(fault=fault_to_proto(verdict.fault), view=view)
    assert record
    assert match
    return CheckRecordResponse(
        view=view,
        proved=outcome_of(match),
        claimed=claimed_outcome(record),
        contradiction=contradiction_in(record, match),
        starting_score=record.standing.score if record.standing else (),
    )


def replay_of(summary: MatchSummary, text: str, reader_id: str) -> table_pb2.TableView:
    view = table_pb2.TableView.FromString(_encoded_view(text))
    view.table_id, view.practice = summary.match_id, summary.practice
    view.rated, view.public = summary.rated, summary.public
    view.outcome.CopyFrom(summary.outcome)
    if summary.HasField("copied"):
        view.copied.CopyFrom(summary.copied)
    for number, seat in enumerate(summary.seats):
        view.seats[number].CopyFrom(seat)
        if reader_id and seat.player.id == reader_id:
            view.your_seat = number
    return view


# A match's players and spectators tend to ask for it together. The view depends on nothing but the file.
@cached(LRUCache(_CACHED_BYTES, getsizeof=len))
def _encoded_view(text: str) -> bytes:
    record = read_record(text)
    match = verify(record).match
    assert match
    view = _view(record, match)
    view.clock.CopyFrom(Clock(**record.notes["clock"]))
    return view.SerializeToString()


def _view(record: Record, match: Match) -> table_pb2.TableView:
    claim = claimed_outcome(record)
    view = table_pb2.TableView(
        rules=rules_to_proto(record.rules),
        seats=noted_seats(record.notes, record.rules),
        standing=standing_to_proto(match.standing),
        status=status_to_proto(match, table_pb2.PHASE_OVER),
        outcome=outcome_of(match) or (claim if claim and claim.ending in STOPS else None),
    )
    if record.shuffle:
        view.shuffle.CopyFrom(
            table_pb2.Shuffle(commitment=record.shuffle.commitment, entropy=record.shuffle.entropy)
        )
    for number, recorded in enumerate(record.rounds[: len(match.rounds)], 1):
        view.rounds.append(
            revealed_round_to_proto(match, number, noted_movers(recorded), recorded.reveal or b"")
        )
        # A faulty round has only the moves before its fault.
        for move, ms in zip(view.rounds[-1].moves, noted_times(recorded), strict=False):
            if ms is not None:
                move.took_ms = ms
    return view
