"""Those who wait, their ready checks, and what a pass has decided."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from kozel.v1.queue_pb2 import WaitNoteKind
from kozel_engine.variant import VARIANTS
from kozel_lobby.queue.matching import Blocks, Party, Seating
from kozel_lobby.tables.notes import Note

# The pause between two calls, by how many in a row have gone unanswered. After the last, calls stop.
REST_SECONDS = (120, 120, 240, 480)
MAX_UNANSWERED = len(REST_SECONDS)
# The least pause before a call to a game for which nobody is here. All four must answer, so few start.
LONG_REST_SECONDS = 480
# Tables have no rating window, so the pool does not look up the ratings of those who sit at them.
POINTS_AT_A_TABLE = 1500


class Game(NamedTuple):
    variant: str
    rated: bool
    seats: int = 4


@cache
def games_of(variant: str, rated: bool, any_game: bool, accept_casual: bool) -> tuple[Game, ...]:
    """Returns the games that would do for a search, the first choice first."""
    variants = sorted(VARIANTS, key=lambda other: other != variant) if any_game else [variant]
    kinds = (True, False) if rated and accept_casual else (rated,)
    return tuple(Game(one, kind) for kind in kinds for one in variants)


@dataclass(slots=True, eq=False)
class Waiter:
    """One player's wait, in the queue or at a table."""

    player_id: str
    # Empty in the queue.
    table_id: str = ""
    since: float = 0
    # None if they are offline.
    heard_at: float | None = None
    call_until: float | None = None
    # A call would reach them.
    is_reachable: bool = False
    called_at: float | None = None
    unanswered: int = 0
    # They have asked to be called, and have let a ready check go by while online, as with a hidden page.
    is_idle: bool = False
    # They have declined to move from their table to another game for four.
    has_declined_move: bool = False
    has_declined_small_game: bool = False
    accepted_small_game_at: float | None = None

    @property
    def is_here(self) -> bool:
        return self.heard_at is not None and not self.is_idle

    def wants_call(self, now: float) -> bool:
        return self.is_reachable and self.call_until is not None and now < self.call_until

    def has_rested(self, now: float, rest: float) -> bool:
        return self.called_at is None or now - self.called_at >= rest

    def may_be_called(self, now: float, least_rest: float = 0) -> bool:
        return (
            self.wants_call(now)
            and self.unanswered < MAX_UNANSWERED
            and self.has_rested(now, max(least_rest, REST_SECONDS[self.unanswered]))
        )


@dataclass(slots=True, eq=False)
class Seeker:
    """One who could take a seat, or two who would sit opposite: from the queue, or from another table."""

    party: Party
    waiters: tuple[Waiter, ...]
    games: tuple[Game, ...]

    @property
    def table_id(self) -> str:
        return self.waiters[0].table_id

    @property
    def is_here(self) -> bool:
        return self.waiters[0].is_here and self.waiters[-1].is_here


@dataclass(eq=False)
class WaitingTable:
    """A table that is gathering."""

    id: str
    game: Game
    # None where a seat is free or kept.
    seats: list[Waiter | None]
    age: float
    # It is just what a searcher expects: public, for four, with standard rules and clock and no kept seat.
    is_in_pool: bool
    # Its match starts only if all its players are online.
    needs_everybody: bool

    @property
    def seated(self) -> list[Waiter]:
        return [waiter for waiter in self.seats if waiter]

    @property
    def is_full(self) -> bool:
        return None not in self.seats


@dataclass
class Member:
    """A player who has been asked to confirm."""

    player_id: str
    # The `table_id` of their wait.
    from_table_id: str
    asked_at: float
    confirm_by: float
    is_called: bool = False
    # No seat is held for them, as when more were called than there are seats.
    is_first_come: bool = False
    confirmed_at: float | None = None
    has_declined: bool = False

    @property
    def has_seat(self) -> bool:
        return not self.is_first_come or self.confirmed_at is not None


@dataclass
class Check:
    """A ready check that is not plain: it may call players, and refill the seats of those who drop out."""

    # Its table's id.
    id: str
    game: Game
    # The table was there before the check.
    is_at_table: bool
    members: dict[str, Member] = field(default_factory=dict)
    # Everybody has confirmed, and has been seated.
    is_complete: bool = False
    # For its members to see: how many are seated and need not confirm, and whether some are yet to be called.
    ready_at_table: int = 0
    will_call: bool = False


@dataclass
class Pool:
    # Those in the queue who are not `busy`.
    seekers: list[Seeker]
    tables: dict[str, WaitingTable]
    checks: list[Check]
    blocks: Blocks
    # Those in a plain ready check, or in a game for two or three.
    busy: set[str] = field(default_factory=set)

    def waiters(self) -> Iterator[Waiter]:
        for seeker in self.seekers:
            yield from seeker.waiters
        for table in self.tables.values():
            yield from table.seated

    def asked_ids(self) -> set[str]:
        return {player_id for check in self.checks for player_id in check.members}

    def forget(self, removed: Set[Waiter]) -> None:
        if removed:
            self.seekers = [seeker for seeker in self.seekers if removed.isdisjoint(seeker.waiters)]
            for table in self.tables.values():
                table.seats = [None if waiter in removed else waiter for waiter in table.seats]


class Start(NamedTuple):
    check: Check
    # Those who are to be seated, by seat.
    newcomers: dict[int, Waiter]
    # The seats whose players did not choose their partners.
    random_seats: list[int]


@dataclass
class Plan:
    """What a pass has decided, besides its changes to the pool's checks."""

    # Fours from one queue, who are all here and none of whom has asked to be called.
    plain_checks: list[Seating] = field(default_factory=list)
    starts: list[Start] = field(default_factory=list)
    calls: list[tuple[Check, Member]] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    # Those who leave the queue, with any partner, or lose their seats.
    removed: set[Waiter] = field(default_factory=set)
    changed: set[Waiter] = field(default_factory=set)

    def note(self, waiter: Waiter, kind: WaitNoteKind.ValueType) -> None:
        self.notes.append(Note(waiter.player_id, kind, waiter.table_id))
