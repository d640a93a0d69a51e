"""Explains why one move is better than another. A reason is given only if the playouts support it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from itertools import chain

from kozel.v1 import review_pb2 as pb
from kozel_bot.analysis.comparison import Comparison, Continuation, Evidence
from kozel_bot.analysis.facts import OF_SUIT, Facts
from kozel_bot.analysis.outcomes import Event, Outcomes
from kozel_engine import Tile
from kozel_engine.tile import DOUBLE_BLANK, DOUBLE_SIX, SUITS

MAX_REASONS = 3
# The least share of the difference between two moves that a reason has to account for.
MIN_SHARE = 0.3
# The least gaps worth telling: in how often something happens on the way, in how the round ends, in how
# often it is won or a lone double is left, and in points.
_MIN_GAP_ON_THE_WAY = 0.1
_MIN_GAP_AT_THE_END = 0.05
_MIN_GAP_IN_RESULTS = 0.03
_MIN_GAP_IN_POINTS = 2
# How much more the score has to differ than the round's winner does, to be a reason of its own.
_MIN_GAP_BEYOND_THE_ROUND = 0.08
_POINTS_WORTH_PLAYING_FOR = 10
_STRANDED_BY_LOSING = 0.6
# A suit counts as a seat's if the seat has played to it, and holds more of it in this share of the deals.
_PROBABLY = 0.5


class Rank(IntEnum):
    """The order of reasons. A move's direct effect teaches most, then its later results, then who wins."""

    CERTAIN = 0
    CAUSE = 1
    SCORE = 2
    ENDING = 3
    TOTAL = 4


@dataclass(frozen=True, slots=True)
class Finding:
    """A reason that might be given, with its evidence."""

    kind: pb.ReasonKind.ValueType
    rank: Rank
    evidence: Evidence
    min_gap: float
    seat: int | None = None
    suits: Iterable[int] = ()
    tile: Tile | None = None
    drew: bool = False

    @property
    def is_supported(self) -> bool:
        return self.evidence.gap >= self.min_gap and self.evidence.share >= MIN_SHARE

    def to_proto(self) -> pb.Reason:
        return pb.Reason(
            kind=self.kind,
            played=self.evidence.worse,
            better=self.evidence.better,
            seat=self.seat,
            suits=sorted(self.suits),
            tile=str(self.tile or ""),
            drew=self.drew,
        )


def findings(facts: Facts, moves: Comparison) -> list[Finding]:
    """Returns the reasons to give, the most instructive first."""
    if facts.goes_out(moves.better.result) and not facts.goes_out(moves.worse.result):
        return [Finding(pb.REASON_KIND_GOES_OUT, Rank.CERTAIN, moves.good(_won), 0)]
    # The findings of one group overlap, so each group gives one at most.
    groups = [_fish(facts, moves), _own_hand(facts, moves), _score(facts, moves), _points(moves)]
    if not any(facts.makes_fish(move.result) for move in (moves.better, moves.worse)):
        groups += [_own_turn(facts, moves), _others_doubles(facts, moves), _going_out(facts, moves)]
        groups += [_opponents_turn(facts, moves, seat) for seat in facts.opponents]
        groups += [_partners_turn(facts, moves, facts.partner)] if facts.partner is not None else []
    found = [finding for group in groups if (finding := _first_supported(group))]
    if not moves.round_gap:
        # If both moves win the round equally often, the way in which it ends explains nothing.
        found = [each for each in found if each.rank != Rank.ENDING or not each.evidence.is_all_or_nothing]
    found.sort(key=lambda finding: (finding.rank, -finding.evidence.share))
    causes = [finding for finding in found if finding.rank <= Rank.CAUSE][: MAX_REASONS - 1]
    effects = [finding for finding in found if finding.rank > Rank.CAUSE]
    tells_the_end = any(finding.rank not in (Rank.CAUSE, Rank.TOTAL) for finding in found)
    if last := _first_supported(
        chain(_carried_points(facts, moves), () if tells_the_end else _winning(moves))
    ):
        effects.append(last)
    if not causes and (heavy := _heavy_hand(moves, Rank.TOTAL)).is_supported:
        effects.append(heavy)
    return (causes + effects)[:MAX_REASONS]


def _first_supported(group: Iterable[Finding]) -> Finding | None:
    return next((finding for finding in group if finding.is_supported), None)


def _strongest_first(group: Iterable[Finding]) -> list[Finding]:
    return sorted(group, key=lambda finding: -finding.evidence.share)


_on_the_way = partial(Finding, rank=Rank.CAUSE, min_gap=_MIN_GAP_ON_THE_WAY)
_at_the_end = partial(Finding, rank=Rank.ENDING, min_gap=_MIN_GAP_AT_THE_END)
_in_total = partial(Finding, rank=Rank.TOTAL, min_gap=_MIN_GAP_IN_RESULTS)


def _fish(facts: Facts, moves: Comparison) -> Iterator[Finding]:
    makes, made = facts.makes_fish(moves.better.result), facts.makes_fish(moves.worse.result)
    if makes != made:
        kind = pb.REASON_KIND_MAKES_FISH if makes else pb.REASON_KIND_BAD_FISH
        evidence = moves.good(_won) if makes else moves.bad(_lost)
        # The fish ends the round, so all of the difference comes of it.
        yield _at_the_end(kind, evidence=evidence._replace(share=1), rank=Rank.CERTAIN)
    elif not makes:
        won, lost = moves.good(lambda it: it.fish & it.won), moves.bad(lambda it: it.fish & it.lost)
        yield from _strongest_first(
            [
                _at_the_end(pb.REASON_KIND_FISH_WON, evidence=won),
                _at_the_end(pb.REASON_KIND_FISH_LOST, evidence=lost),
            ]
        )


def _partners_turn(facts: Facts, moves: Comparison, seat: int) -> Iterator[Finding]:
    stuck = partial(_on_the_way, evidence=moves.bad(lambda it: it.stuck_next(seat)), seat=seat)
    if suits := facts.knocked_on[seat] & _more_ends(moves.worse, moves.better):
        yield stuck(pb.REASON_KIND_PARTNER_KNOCKED, suits=suits)
    if suits := _suits_of(facts, seat, moves.better, moves.worse):
        yield stuck(pb.REASON_KIND_PARTNER_SUIT, suits=suits)
    yield stuck(pb.REASON_KIND_PARTNER_STUCK)


def _opponents_turn(facts: Facts, moves: Comparison, seat: int) -> Iterator[Finding]:
    stuck = partial(_on_the_way, evidence=moves.good(lambda it: it.stuck_next(seat)), seat=seat)
    for lacked, drew in ((facts.knocked_on[seat], False), (facts.drew_on[seat], True)):
        if suits := lacked & _more_ends(moves.better, moves.worse):
            yield stuck(pb.REASON_KIND_OPPONENT_KNOCKED, suits=suits, drew=drew)
    if suits := _suits_of(facts, seat, moves.worse, moves.better):
        yield stuck(pb.REASON_KIND_OPPONENT_SUIT, suits=suits)
    yield stuck(pb.REASON_KIND_OPPONENT_STUCK)


def _own_turn(facts: Facts, moves: Comparison) -> Iterator[Finding]:
    stuck_ever = partial(_on_the_way, evidence=moves.bad(lambda it: it.stuck_ever(facts.seat)))
    if suits := facts.own_ends(moves.better.result) - set(moves.worse.result.ends):
        yield stuck_ever(pb.REASON_KIND_OWN_END, suits=suits)
    yield _on_the_way(pb.REASON_KIND_YOU_STUCK, evidence=moves.bad(lambda it: it.stuck_next(facts.seat)))
    kept, would_keep = facts.suits_kept(moves.worse.result), facts.suits_kept(moves.better.result)
    if len(would_keep) > len(kept):
        yield stuck_ever(pb.REASON_KIND_LAST_OF_SUIT, suits=would_keep - kept)
    yield stuck_ever(pb.REASON_KIND_YOU_STUCK_LATER)


def _own_hand(facts: Facts, moves: Comparison) -> Iterator[Finding]:
    kept = facts.hand - moves.worse.result.tiles
    for tile, worth in ((DOUBLE_SIX, facts.rules.lone_six), (DOUBLE_BLANK, facts.rules.lone_blank)):
        if tile in kept and worth > tile.pips:
            evidence = moves.bad(partial(Outcomes.left_with_only, tiles=[tile]))
            yield Finding(pb.REASON_KIND_LONE_DOUBLE, Rank.CAUSE, evidence, _MIN_GAP_IN_RESULTS, tile=tile)
    yield from _strongest_first(
        _on_the_way(
            pb.REASON_KIND_DOUBLE_STRANDED, evidence=_stranded(moves, [facts.seat], tile, -1), tile=tile
        )
        for tile in _doubles_affected(moves)
        if tile in kept
    )
    # A heavy hand is a cause only if much of the gap comes from the pips of the tile that is laid now.
    heavy = _heavy_hand(moves, Rank.CAUSE)
    shed, would_shed = (sum(tile.pips for tile in move.result.tiles) for move in (moves.worse, moves.better))
    if would_shed - shed >= MIN_SHARE * heavy.evidence.gap:
        yield heavy


def _heavy_hand(moves: Comparison, rank: Rank) -> Finding:
    evidence = moves.points(lambda it: it.own_worth, _lost, -1)
    return Finding(pb.REASON_KIND_HEAVY_HAND, rank, evidence, _MIN_GAP_IN_POINTS)


def _others_doubles(facts: Facts, moves: Comparison) -> Iterator[Finding]:
    found = []
    for tile in facts.unseen.intersection(_doubles_affected(moves)):
        theirs = _stranded(moves, facts.opponents, tile, 1)
        found.append(_on_the_way(pb.REASON_KIND_THEIR_DOUBLE, evidence=theirs, tile=tile))
        if (partner := facts.partner) is not None:
            ours = _stranded(moves, [partner], tile, -1)
            found.append(_on_the_way(pb.REASON_KIND_PARTNER_DOUBLE, evidence=ours, tile=tile, seat=partner))
    yield from sorted(found, key=lambda finding: (-finding.evidence.share, finding.tile))


def _going_out(facts: Facts, moves: Comparison) -> Iterator[Finding]:
    def going_out(seat: int) -> Finding:
        event = partial(Outcomes.goes_out, seat=seat)
        if seat in facts.opponents:
            return _at_the_end(pb.REASON_KIND_OPPONENT_GOES_OUT, evidence=moves.bad(event), seat=seat)
        if seat == facts.partner:
            return _at_the_end(pb.REASON_KIND_PARTNER_GOES_OUT, evidence=moves.good(event), seat=seat)
        return _at_the_end(pb.REASON_KIND_YOU_GO_OUT, evidence=moves.good(event))

    yield from _strongest_first(map(going_out, range(facts.rules.players)))


def _score(facts: Facts, moves: Comparison) -> Iterator[Finding]:
    """Yields reasons about the score. Each needs a wider gap than the moves have in winning the round."""
    score = partial(Finding, rank=Rank.SCORE, min_gap=moves.round_gap + _MIN_GAP_BEYOND_THE_ROUND)
    yield score(pb.REASON_KIND_LOSES_MATCH, evidence=moves.bad(lambda it: it.match_lost))
    yield score(pb.REASON_KIND_WINS_MATCH, evidence=moves.good(lambda it: it.match_won))
    if facts.rules.variant == "sea":
        yield score(pb.REASON_KIND_SEA_YOU_SCORE, evidence=moves.good(lambda it: it.won & it.score_changed))
        yield score(pb.REASON_KIND_SEA_THEY_SCORE, evidence=moves.bad(lambda it: it.lost & it.score_changed))
        return
    yield score(pb.REASON_KIND_OPENS_YOUR_SCORE, evidence=moves.bad(lambda it: it.opens_score(facts.side)))
    for side in sorted({facts.rules.side_of(seat) for seat in facts.opponents}):
        opens = moves.good(partial(Outcomes.opens_score, side=side))
        yield score(
            pb.REASON_KIND_OPENS_THEIR_SCORE, evidence=opens, seat=None if facts.rules.pairs else side
        )


def _points(moves: Comparison) -> Iterator[Finding]:
    evidence = moves.points(lambda it: it.opponents_worth, _won, 1)
    yield Finding(pb.REASON_KIND_POINTS, Rank.TOTAL, evidence, _MIN_GAP_IN_POINTS)


def _carried_points(facts: Facts, moves: Comparison) -> Iterator[Finding]:
    """Yields reasons about the eggs and hanging points that earlier rounds have left."""
    standing = facts.knowledge.standing
    if standing.eggs >= _POINTS_WORTH_PLAYING_FOR:
        yield _in_total(pb.REASON_KIND_EGGS, evidence=moves.bad(lambda it: it.pays_eggs))
    if standing.hanging[facts.side] >= _POINTS_WORTH_PLAYING_FOR:
        yield _in_total(pb.REASON_KIND_BURNS_HANGING, evidence=moves.good(_won))


def _winning(moves: Comparison) -> Iterator[Finding]:
    """Yields reasons about who wins, which are used if no other reason says how the round ends."""
    yield _in_total(pb.REASON_KIND_LOSES_MATCH, evidence=moves.bad(lambda it: it.match_lost))
    yield _in_total(pb.REASON_KIND_WINS_MATCH, evidence=moves.good(lambda it: it.match_won))
    yield _in_total(pb.REASON_KIND_WINS_ROUND, evidence=moves.good(_won))


def _won(outcomes: Outcomes) -> Event:
    return outcomes.won


def _lost(outcomes: Outcomes) -> Event:
    return outcomes.lost


def _stranded(moves: Comparison, seats: list[int], double: Tile, sign: int) -> Evidence:
    """Weighs how often the seats are left with the double."""
    evidence = (moves.good if sign > 0 else moves.bad)(lambda it: it.left_with(seats, double))
    # A side that loses more often is left with any tile more often, so the gap has to go beyond that.
    return evidence if evidence.gap >= _STRANDED_BY_LOSING * moves.round_gap else evidence._replace(share=0)


def _more_ends(one: Continuation, other: Continuation) -> set[int]:
    """Returns the suits that are at more ends after one move than after the other."""
    return {suit for suit in one.result.ends if one.result.ends.count(suit) > other.result.ends.count(suit)}


def _suits_of(facts: Facts, seat: int, one: Continuation, other: Continuation) -> set[int]:
    """Returns the suits open after only the one move, which the seat has played to and probably still has."""
    opened = facts.shown[seat].intersection(one.result.ends).difference(other.result.ends)
    return {suit for suit in opened if one.outcomes.held_any(seat, OF_SUIT[suit]).mean() >= _PROBABLY}


def _doubles_affected(moves: Comparison) -> list[Tile]:
    """Returns the doubles of the suits that the moves treat differently. Any other is stranded by chance."""
    suits = _more_ends(moves.better, moves.worse) | _more_ends(moves.worse, moves.better)
    tiles = moves.better.result.tiles ^ moves.worse.result.tiles
    return [Tile(suit, suit) for suit in SUITS if suit in suits or tiles & OF_SUIT[suit]]
