"""A table's stored state. Each change to it is an entry, so its log rebuilds it exactly."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from kozel.internal.v1.table_log_pb2 import Entry, Opened
from kozel.v1 import round_pb2, table_pb2
from kozel.v1.player_pb2 import Pair, Player
from kozel_api.moves import move_from_proto
from kozel_api.rounds import deal_in, outcome_of
from kozel_api.rules import rules_from_proto
from kozel_engine import Chain, Match, Move, deal_round, margin

# The latest version of the log's format. A replica adopts no table of a later one.
FORMAT = 2
REMEMBERED_COMMANDS = 32


def format_of(opened: Opened) -> int:
    """Returns the earliest format that holds the table, so that older replicas adopt all that they can."""
    return 2 if opened.copied else 1


@dataclass(slots=True)
class Seat:
    player_id: str
    name: str
    bot: table_pb2.BotReason.ValueType
    guest: bool
    face: int
    pair_id: str
    pair_name: str
    random_partner: bool
    entropy: bytes = b""
    reserve_spent_ms: int = 0
    timeouts_in_a_row: int = 0
    # Pauses and returns to the seat, which are limited because each is an entry.
    interruptions: int = 0
    # The step after each of its latest commands, by id, oldest first.
    answers: dict[str, int] = field(default_factory=dict)

    @staticmethod
    def of(seat: table_pb2.Seat) -> "Seat":
        player, pair = seat.player, seat.pair
        return Seat(
            player.id,
            player.name,
            seat.bot,
            player.guest,
            player.face,
            pair.id,
            pair.name,
            seat.random_partner,
        )

    def to_proto(self, *, named: bool, with_bot: bool = True) -> table_pb2.Seat:
        """Returns the seat as a message. Results are not `named`, since names may be changed or erased."""
        name, face, pair_name = (self.name, self.face, self.pair_name) if named else ("", 0, "")
        return table_pb2.Seat(
            player=Player(id=self.player_id, name=name, guest=self.guest, face=face)
            if self.player_id
            else None,
            bot=self.bot if with_bot else table_pb2.BOT_REASON_UNSPECIFIED,
            pair=Pair(id=self.pair_id, name=pair_name) if self.pair_id else None,
            random_partner=self.random_partner,
        )


class Game:
    def __init__(self, opened: Opened) -> None:
        setup = opened.setup
        self.id = setup.table_id
        self.practice = setup.practice
        self.bot_level = setup.bot_level
        self.rated = setup.rated
        self.public = setup.public
        self.tournament_id = setup.tournament_id
        self.scores_wanted = setup.scores_wanted
        self.ends_at = setup.ends_at.ToMilliseconds() / 1000 if setup.HasField("ends_at") else None
        self.downtime_at_start = opened.downtime_ms / 1000 if opened.HasField("downtime_ms") else None
        self.turn_seconds = setup.clock.turn_seconds
        self.reserve_seconds = setup.clock.reserve_seconds
        self.started_at = opened.at.seconds
        self.match = Match(rules_from_proto(setup.rules))
        self.chain = Chain(opened.secret)
        self.seats = [Seat.of(seat) for seat in setup.seats]
        # How many seats of players a bot holds.
        self.seats_taken_by_bots = self._count_seats_taken()
        # Who made each move, round by round.
        self.movers: list[list[round_pb2.Mover.ValueType]] = []
        # How long each move took, where that is known. Only the result has it: no view does.
        self.took_ms: list[list[int | None]] = []
        self.paused = False
        self.outcome: table_pb2.Outcome | None = None
        self.phase = table_pb2.PHASE_SHUFFLING
        self.mover: int | None = None
        self.step = 0
        self.entry_count = 1
        # A match with a copied part shows no shuffle, since its first deals do not come from the chain.
        self.copied: table_pb2.CopiedPart | None = None
        if opened.copied:
            self._begin_with(opened.copied)

    @staticmethod
    def restore(log: Iterable[bytes]) -> "Game":
        """Rebuilds a game from its encoded log."""
        entries = map(Entry.FromString, log)
        game = Game(next(entries).opened)
        for entry in entries:
            game.apply(entry)
        return game

    @property
    def entropy(self) -> tuple[bytes, ...]:
        return tuple(seat.entropy for seat in self.seats)

    @property
    def trailing_side(self) -> int | None:
        """The side that would be the goat if time ran out now; only between rounds of a timed match."""
        if self.ends_at is None or self.phase != table_pb2.PHASE_BETWEEN_ROUNDS:
            return None
        ahead = margin(self.match.rules, self.match.standing.score, 0)
        return int(ahead > 0) if ahead else None

    def is_seat_of(self, seat: int, player_id: str) -> bool:
        return seat < len(self.seats) and bool(player_id) and self.seats[seat].player_id == player_id

    def reveal(self, round_number: int) -> bytes | None:
        """Returns the link from which the round was dealt, or None if the match shows no shuffle."""
        return None if self.copied else self.chain.link(round_number)

    def humans(self) -> list[int]:
        """Returns the seats that no bot holds."""
        return [number for number, seat in enumerate(self.seats) if not seat.bot]

    def apply(self, entry: Entry) -> None:
        """Applies an entry. An illegal move raises, and changes nothing."""
        number = entry.seat
        seat = self.seats[number]
        match entry.WhichOneof("kind"):
            case "moved":
                moved = entry.moved
                move = move_from_proto(moved.action)
                took_ms = moved.took_ms if moved.HasField("took_ms") else None
                self.move(number, move, moved.by, moved.reserve_spent_ms, took_ms, entry.command_id)
                return
            case "entropy":
                seat.entropy = entry.entropy
            case "dealt":
                self.match.deal(deal_round(self.match.rules, self.chain.link(entry.dealt), self.entropy))
                self.movers.append([])
                self.took_ms.append([])
                self._step()
            case "bot":
                seat.bot = entry.bot
                self.seats_taken_by_bots = self._count_seats_taken()
                seat.timeouts_in_a_row = 0
                seat.interruptions += not entry.bot
            case "paused":
                self.paused = entry.paused
                seat.interruptions += entry.paused
            case "stopped":
                self.outcome = entry.stopped
                self.paused = False
                self._step()
            case _:
                raise ValueError("an entry of an unknown kind")
        self.entry_count += 1
        if command_id := entry.command_id:
            self.remember(number, command_id)

    def remember(self, seat: int, command_id: str) -> None:
        """Notes that a command was carried out, so that a repeat of it is only answered."""
        answers = self.seats[seat].answers
        answers[command_id] = self.step
        if len(answers) > REMEMBERED_COMMANDS:
            del answers[next(iter(answers))]

    def move(
        self,
        number: int,
        move: Move,
        by: round_pb2.Mover.ValueType,
        reserve_spent_ms: int,
        took_ms: int | None,
        command_id: str,
    ) -> None:
        """Applies the fields of a move's entry. Raises IllegalMoveError, and then changes nothing."""
        if self.match.play(move, number):
            self.outcome = outcome_of(self.match)
        self.movers[-1].append(by)
        self.took_ms[-1].append(took_ms)
        seat = self.seats[number]
        seat.reserve_spent_ms = reserve_spent_ms
        if by == round_pb2.MOVER_TIMEOUT:
            seat.timeouts_in_a_row += 1
        elif by == round_pb2.MOVER_PLAYER:
            seat.timeouts_in_a_row = 0
        self._step()
        self.entry_count += 1
        if command_id:
            self.remember(number, command_id)

    def _begin_with(self, rounds: Sequence[round_pb2.Round]) -> None:
        """Replays copied rounds, which brings back the score, the leader and any stake as they stood."""
        for round_ in rounds:
            self.match.deal(deal_in(round_.showdown))
            for move in round_.moves:
                self.match.play(move_from_proto(move.action), move.seat)
            self.movers.append([round_pb2.MOVER_COPIED] * len(round_.moves))
            self.took_ms.append([None] * len(round_.moves))
        self.copied = table_pb2.CopiedPart(round=len(rounds), moves=len(rounds[-1].moves))
        self._step()

    def _count_seats_taken(self) -> int:
        return sum(bool(seat.bot and seat.player_id) for seat in self.seats)

    def _step(self) -> None:
        self.step += 1
        if self.outcome is not None:
            self.phase, self.mover = table_pb2.PHASE_OVER, None
        elif self.match.rounds[-1].is_over:
            self.phase, self.mover = table_pb2.PHASE_BETWEEN_ROUNDS, None
        else:
            self.phase, self.mover = table_pb2.PHASE_PLAYING, self.match.rounds[-1].turn
