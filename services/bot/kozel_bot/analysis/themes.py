"""Names a position's theme: what its choice depends on. The move that was played does not affect it."""

from collections.abc import Iterable, Sequence

from kozel.v1 import review_pb2 as pb
from kozel_bot.analysis.comparison import Comparison, Continuation
from kozel_bot.analysis.facts import Facts
from kozel_bot.analysis.reasons import Rank, findings
from kozel_bot.move_search import mean_and_error

# How far apart the moves have to be in how often there is a fish, and in how often the partner is stuck.
_FISH_GAP = 0.35
_PARTNER_GAP = 0.2
# The last tiles can be counted when the other seats hold this many each, on average.
_FEW_TILES = 3
# In standard errors.
_BEYOND_NOISE = 4

_OF_THE_PARTNER = {
    pb.REASON_KIND_PARTNER_KNOCKED,
    pb.REASON_KIND_PARTNER_SUIT,
    pb.REASON_KIND_PARTNER_STUCK,
    pb.REASON_KIND_PARTNER_DOUBLE,
}
_OF_A_DOUBLE = {pb.REASON_KIND_LONE_DOUBLE, pb.REASON_KIND_DOUBLE_STRANDED}
_OF_THE_SCORE = {
    pb.REASON_KIND_LOSES_MATCH,
    pb.REASON_KIND_WINS_MATCH,
    pb.REASON_KIND_OPENS_YOUR_SCORE,
    pb.REASON_KIND_OPENS_THEIR_SCORE,
    pb.REASON_KIND_BURNS_HANGING,
    pb.REASON_KIND_EGGS,
}
_REASONS_OF = {
    pb.THEME_PARTNER: _OF_THE_PARTNER,
    pb.THEME_DOUBLE: _OF_A_DOUBLE,
    pb.THEME_SCORE: _OF_THE_SCORE,
}


def theme_of(facts: Facts, moves: Sequence[Continuation]) -> pb.Theme.ValueType:
    """Returns the theme of moves that are given best first, preferring what separates best from worst."""
    if len({facts.makes_fish(move.result) for move in moves}) > 1:
        return pb.THEME_FISH
    if _gives_up_points(moves):
        return pb.THEME_SCORE
    found = findings(facts, Comparison(moves[0], moves[-1]))
    for finding in found:
        if finding.kind in _OF_THE_PARTNER:
            return pb.THEME_PARTNER
        if finding.kind in _OF_A_DOUBLE:
            return pb.THEME_DOUBLE
        if finding.rank == Rank.SCORE or finding.kind == pb.REASON_KIND_EGGS:
            return pb.THEME_SCORE
    if _spread([float(move.outcomes.fish.mean()) for move in moves]) >= _FISH_GAP:
        return pb.THEME_FISH
    if sum(facts.counts) - len(facts.hand) <= _FEW_TILES * (facts.rules.players - 1):
        return pb.THEME_COUNTING
    # If another cause decides the choice, a double or a partner that is also involved is not its theme.
    if any(finding.rank == Rank.CAUSE for finding in found):
        return pb.THEME_OTHER
    if len({frozenset(tile for tile in move.result.tiles if tile.is_double) for move in moves}) > 1:
        return pb.THEME_DOUBLE
    if (partner := facts.partner) is not None:
        stuck = [float(move.outcomes.stuck_next(partner).mean()) for move in moves]
        if _spread(stuck) >= _PARTNER_GAP:
            return pb.THEME_PARTNER
    return pb.THEME_OTHER


def is_explained(theme: pb.Theme.ValueType, reasons: Iterable[pb.Reason]) -> bool:
    """Returns whether a reason shows the theme. A fish and the last tiles can be seen, and need none."""
    return theme not in _REASONS_OF or any(reason.kind in _REASONS_OF[theme] for reason in reasons)


def _gives_up_points(moves: Sequence[Continuation]) -> bool:
    """Returns whether the move that brings the most points is clearly wrong at this score."""
    best, richest = moves[0].outcomes, max((move.outcomes for move in moves), key=lambda it: it.points.mean())
    gains = (best.chance - richest.chance, richest.points - best.points)
    return all(
        gain > _BEYOND_NOISE * noise + 1e-6
        for gain, noise in (mean_and_error(each.mean(axis=1)) for each in gains)
    )


def _spread(figures: Sequence[float]) -> float:
    return max(figures) - min(figures)
