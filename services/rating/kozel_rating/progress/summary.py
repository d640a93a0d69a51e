"""Adds a player's matches up: over time, by partner and by kind of position."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import sqrt

from kozel.v1 import progress_pb2 as pb
from kozel.v1.player_pb2 import Player
from kozel.v1.review_pb2 import THEME_OTHER, THEME_UNSPECIFIED, Theme
from kozel_api.accuracy import Tally
from kozel_api.times import timestamp

TREND_MATCHES = 10
PARTNERS = 10
# What it takes to call a kind the weakest. The last is in standard errors.
LEAST_CHOICES, LEAST_MATCHES, _BEYOND_CHANCE = 20, 5, 2


@dataclass(frozen=True)
class Played:
    """One player's part in a reviewed match."""

    match_id: str
    finished_at: datetime
    seat: int
    scope: pb.AccuracyScope.ValueType
    partner_id: str
    tallies: Mapping[Theme.ValueType, Tally]

    @property
    def total(self) -> Tally:
        return _pooled(self.tallies.values())


def match_accuracy(played: Played, *, shows: bool) -> pb.MatchAccuracy:
    return pb.MatchAccuracy(
        match_id=played.match_id,
        seat=played.seat,
        scope=played.scope,
        accuracy=_accuracy(played.total),
        themes=_themes([played]),
        shown=shows and played.scope == pb.ACCURACY_SCOPE_PUBLIC,
    )


def progress_over(matches: Sequence[Played], deleted: Collection[str]) -> pb.Progress | None:
    """Takes the matches oldest first. Returns None if nothing was at stake in any."""
    matches = [played for played in matches if played.total.accuracy is not None]
    if not matches:
        return None
    totals = [played.total for played in matches]
    points = [
        pb.ProgressPoint(
            match_id=played.match_id,
            finished_at=timestamp(played.finished_at),
            percent=totals[at].accuracy or 0,
            trend=_pooled(totals[max(0, at + 1 - TREND_MATCHES) : at + 1]).accuracy or 0,
        )
        for at, played in enumerate(matches)
    ]
    return pb.Progress(
        points=points, partners=_partners(matches, deleted), themes=_themes(matches), weakest=weakest(matches)
    )


def weakest(matches: Sequence[Played]) -> Theme.ValueType:
    """Returns the least accurate of the kinds that are played worse than the rest, beyond chance.

    "Other" is never named, since it gives nothing to work on.
    """
    weak: dict[Theme.ValueType, float] = {}
    for theme in {theme for played in matches for theme in played.tallies} - {THEME_OTHER}:
        own = [played.tallies[theme] for played in matches if theme in played.tallies]
        rest = [_pooled(t for kind, t in played.tallies.items() if kind != theme) for played in matches]
        if (of_own := _share_lost(own)) and (of_rest := _share_lost(rest)):
            (lost, variance), (rest_lost, rest_variance) = of_own, of_rest
            if lost - rest_lost > _BEYOND_CHANCE * sqrt(variance + rest_variance):
                weak[theme] = lost
    return max(weak, key=weak.__getitem__, default=THEME_UNSPECIFIED)


def _share_lost(by_match: Iterable[Tally]) -> tuple[float, float] | None:
    """Returns the share of the stakes that was lost, and its variance. None if there is too little to go on.

    The variance is between matches, so one bad evening does not pass for a weakness.
    """
    tallies = [tally for tally in by_match if tally.stake > 0]
    total, count = _pooled(tallies), len(tallies)
    if total.choices < LEAST_CHOICES or count < LEAST_MATCHES:
        return None
    share = total.loss / total.stake
    squares = sum((tally.loss - share * tally.stake) ** 2 for tally in tallies)
    return share, squares / total.stake**2 * count / (count - 1)


def _partners(matches: Sequence[Played], deleted: Collection[str]) -> list[pb.PartnerAccuracy]:
    together = defaultdict(list)
    # Of two with as many matches, the more recent partner comes first.
    for played in reversed(matches):
        if played.partner_id and played.partner_id not in deleted:
            together[played.partner_id].append(played.total)
    return [
        pb.PartnerAccuracy(partner=Player(id=id_), matches=len(totals), accuracy=_accuracy(_pooled(totals)))
        for id_, totals in sorted(together.items(), key=lambda item: -len(item[1]))[:PARTNERS]
    ]


def _themes(matches: Sequence[Played]) -> list[pb.ThemeAccuracy]:
    sums: dict[Theme.ValueType, Tally] = defaultdict(Tally)
    for played in matches:
        for theme, tally in played.tallies.items():
            sums[theme] += tally
    return [pb.ThemeAccuracy(theme=theme, accuracy=_accuracy(sums[theme])) for theme in sorted(sums)]


def _pooled(tallies: Iterable[Tally]) -> Tally:
    return sum(tallies, Tally())


def _accuracy(tally: Tally) -> pb.Accuracy:
    return pb.Accuracy(percent=tally.accuracy, choices=tally.choices, mistakes=tally.mistakes)
