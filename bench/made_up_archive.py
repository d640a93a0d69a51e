"""Years of made-up play, loaded into the rating service's tables in bulk.

The summaries are whole. The match files are stubs, since no page reads them, and the points are random.
"""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, timedelta
from itertools import accumulate

import psycopg

import kozel_rating.main  # noqa: F401 - each package adds its tables to the metadata
from kozel.v1.archive_pb2 import MatchSummary
from kozel_rating.ratings.retention import RECENT_WINS_KEPT
from kozel_rating.ratings.skill import PROVISIONAL_MATCHES
from kozel_rating.storage.schema import metadata
from tests.rating.results import NOW, summary
from tests.seeded import seeded_id

SPAN = timedelta(days=730)
RATED, PUBLIC, AS_PAIRS = 0.6, 0.5, 0.4
VARIANTS = ("kozel",) * 7 + ("sea",) * 2 + ("osel",)

_FROM_SIDES = (
    """CREATE TEMPORARY VIEW played AS
       SELECT sides.*, subject_id, subject_id IS NOT DISTINCT FROM pair AS is_pair
       FROM sides, LATERAL (VALUES (one), (two), (pair)) AS subjects (subject_id)
       WHERE subject_id IS NOT NULL""",
    "INSERT INTO rating.appearances SELECT subject_id, number, listed FROM played",
    """INSERT INTO rating.changes
       SELECT number, subject_id, variant, at, 2 - won::int, 1500, 1400 + 200 * random(), false
       FROM played WHERE rated""",
    f"""INSERT INTO rating.ratings
        SELECT subject_id, variant, is_pair, 1200 + 300 * (random() + random()), 70, count(*),
               count(*) < {PROVISIONAL_MATCHES}
        FROM played WHERE rated GROUP BY 1, 2, 3""",
    """INSERT INTO rating.tallies
       SELECT subject_id, sum(won::int), sum((NOT won)::int), count(*) / 3 FROM played GROUP BY 1""",
    """INSERT INTO rating.meetings
       SELECT subject_id, opponent_id, opponent_is_pair, count(*), sum(won::int)
       FROM played, LATERAL (VALUES (other_one, false), (other_two, false), (other_pair, true))
            AS opponents (opponent_id, opponent_is_pair)
       WHERE opponent_id IS NOT NULL AND (is_pair OR NOT opponent_is_pair)
       GROUP BY 1, 2, 3 ORDER BY min(number)""",
    # These copy every row, so they are no smaller than the real tables would be.
    "INSERT INTO rating.listed_tallies SELECT * FROM rating.tallies",
    "INSERT INTO rating.listed_meetings SELECT * FROM rating.meetings",
    f"""INSERT INTO rating.recent_wins
        SELECT subject_id, loser_id, variant, 1, max(at)
        FROM played, LATERAL (VALUES (other_one), (other_two)) AS losers (loser_id)
        WHERE rated AND won AND NOT is_pair AND at > now() - interval '{RECENT_WINS_KEPT.days} days'
        GROUP BY 1, 2, 3""",
    """INSERT INTO rating.hidden
       SELECT subject_id, 'ban', 'infinity' FROM rating.tallies WHERE random() < 0.01""",
)


class Population:
    """Players and pairs, the busiest first. The first plays about fifty times as much as the median."""

    def __init__(self, players: int, pairs: int, busiest: str) -> None:
        self._random = random.Random(1)
        self.players = [busiest, *(seeded_id(self._random) for _ in range(players - 1))]
        self._player_weights, self._pair_weights = _skewed(players), _skewed(pairs)
        partners: dict[tuple[str, ...], None] = {}
        while len(partners) < pairs:
            if len(two := {*self._two_players()}) == 2:
                partners[tuple(sorted(two))] = None
        self.pairs = [(*two, seeded_id(self._random)) for two in partners]

    def matches(self, count: int, rated: float = RATED) -> Iterator[MatchSummary]:
        chance = self._random.random
        for number in range(count):
            seats = ()
            while len(set(seats)) < 4:
                (a, c, pair), (b, d, other_pair) = self._side(), self._side()
                seats = (a, b, c, d)
            goat = int(chance() < 0.5)
            match = summary(
                seats,
                pairs=(pair, other_pair),
                goats=[goat],
                random_partners=True,
                rated=chance() < rated,
                public=chance() < PUBLIC,
                variant=self._random.choice(VARIANTS),
                at=NOW - SPAN * (1 - number / count),
            )
            match.score.extend((40, 110) if goat else (110, 40))
            yield match

    def _side(self) -> tuple[str, ...]:
        if self._random.random() < AS_PAIRS:
            return self._random.choices(self.pairs, cum_weights=self._pair_weights)[0]
        return (*self._two_players(), "")

    def _two_players(self) -> list[str]:
        return self._random.choices(self.players, cum_weights=self._player_weights, k=2)


def _skewed(count: int) -> list[float]:
    return list(accumulate((place + 200) ** -0.95 for place in range(count)))


def load_matches(db: psycopg.Connection, matches: Iterator[MatchSummary]) -> list[tuple[object, ...]]:
    """Empties the archive, fills only its `matches` table, and returns a row for each side."""
    db.execute(f"TRUNCATE {', '.join(metadata.tables)} RESTART IDENTITY")
    sides: list[tuple[object, ...]] = []
    columns = "id, finished_at, rated, summary, record, recounted, examined"
    with db.cursor().copy(f"COPY rating.matches ({columns}) FROM STDIN") as copy:
        for number, match in enumerate(matches, 1):
            at = match.finished_at.ToDatetime(UTC)
            copy.write_row((match.match_id, at, match.rated, match.SerializeToString(), "{}", True, True))
            common = (number, at, match.rules.variant, match.rated, match.rated or match.public)
            a, b, c, d = match.seats
            first = (a.player.id, c.player.id, a.pair.id or None)
            second = (b.player.id, d.player.id, b.pair.id or None)
            first_won = match.outcome.goats[0] == 1
            sides += [(*common, first_won, *first, *second), (*common, not first_won, *second, *first)]
    return sides


def load_everything(db: psycopg.Connection, matches: Iterator[MatchSummary]) -> None:
    db.execute("SET work_mem = '256MB'; SET maintenance_work_mem = '512MB'")
    db.execute(
        """CREATE TEMPORARY TABLE sides (number bigint, at timestamptz, variant text, rated bool, listed bool,
           won bool, one text, two text, pair text, other_one text, other_two text, other_pair text)"""
    )
    with db.transaction(), _without_indexes(db):
        sides = load_matches(db, matches)
        with db.cursor().copy("COPY sides FROM STDIN") as copy:
            for side in sides:
                copy.write_row(side)
        for statement in _FROM_SIDES:
            db.execute(statement)


@contextmanager
def _without_indexes(db: psycopg.Connection) -> Iterator[None]:
    """Drops the indexes and constraints during a load, since building them afterwards is much quicker."""
    constraints = db.execute(
        """SELECT conrelid::regclass, conname, pg_get_constraintdef(oid) FROM pg_constraint
           WHERE connamespace = 'rating'::regnamespace AND contype IN ('f', 'p', 'u') ORDER BY contype"""
    ).fetchall()
    for table, name, _ in constraints:
        db.execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
    indexes = db.execute("SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = 'rating'").fetchall()
    for name, _ in indexes:
        db.execute(f"DROP INDEX rating.{name}")
    yield
    for _, definition in indexes:
        db.execute(definition)
    for table, name, definition in reversed(constraints):
        db.execute(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")
