"""The rules of Kozel, its shuffle and its match file. It needs only the standard library, and does no I/O."""

from kozel_engine.deal import Deal
from kozel_engine.errors import (
    Code,
    IllegalDealError,
    IllegalMoveError,
    KozelError,
    NotationError,
    RulesError,
)
from kozel_engine.line import Line
from kozel_engine.match import Match
from kozel_engine.move import DRAW, KNOCK, End, Move, MoveKind, Placement, Play
from kozel_engine.record import Record, RecordedRound
from kozel_engine.record_reader import read_record
from kozel_engine.record_text import MAX_FILE_BYTES
from kozel_engine.referee import Fault, Verdict, verify
from kozel_engine.round import LegalMoves, Round
from kozel_engine.rules import Rules
from kozel_engine.score_sheet import Knockout, RoundEnd, SheetLine, SideEntry, Standing
from kozel_engine.shuffle import LINK_BYTES, MAX_ENTROPY_BYTES, Chain, Shuffle, deal_round
from kozel_engine.tile import TILES, Tile
from kozel_engine.variant import lay_line, margin

__all__ = [
    "DRAW",
    "KNOCK",
    "LINK_BYTES",
    "MAX_ENTROPY_BYTES",
    "MAX_FILE_BYTES",
    "TILES",
    "Chain",
    "Code",
    "Deal",
    "End",
    "Fault",
    "IllegalDealError",
    "IllegalMoveError",
    "Knockout",
    "KozelError",
    "LegalMoves",
    "Line",
    "Match",
    "Move",
    "MoveKind",
    "NotationError",
    "Placement",
    "Play",
    "Record",
    "RecordedRound",
    "Round",
    "RoundEnd",
    "Rules",
    "RulesError",
    "SheetLine",
    "Shuffle",
    "SideEntry",
    "Standing",
    "Tile",
    "Verdict",
    "deal_round",
    "lay_line",
    "margin",
    "read_record",
    "verify",
]
