"""Accounts, tournaments and clubs for a crowd of followers. They are made in SQL, which is quicker."""

import base64
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import psycopg
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from bench.live import servers
from bench.live.cost import Cost, background_cost, wait_until_quiet
from bench.live.generator import Generator, generator_for
from bench.live.releases import Release
from kozel.v1 import club_pb2
from kozel.v1 import tournament_pb2 as pb
from kozel_api.public import PUBLIC_METHODS
from kozel_lobby.storage.ids import new_id, new_table_id
from kozel_runtime.contracts.credentials import new_token, session_of


class Account(NamedTuple):
    id: str
    token: str


class Crowd:
    def __init__(self, server: servers.Server, generator: Generator, db: psycopg.Connection[Any]) -> None:
        self.server = server
        self.generator = generator
        self._db = db
        self._random = random.Random(1)

    def call(self, account: Account, request: Message) -> Any:
        method = PUBLIC_METHODS[request.DESCRIPTOR.full_name]
        answer = self.generator.order(
            "call",
            token=account.token,
            method=f"{method.containing_service.name}/{method.name}",
            request=base64.b64encode(request.SerializeToString()).decode(),
        )
        return GetMessageClass(method.output_type).FromString(base64.b64decode(answer))

    def follow(self, accounts: Sequence[Account], method: str, page_id: str) -> None:
        self.generator.order("follow", tokens=[one.token for one in accounts], method=method, id=page_id)
        wait_until_quiet(self.server, at_most=5)

    def background(self, seconds: float) -> Cost:
        return background_cost(self.server, seconds, self.generator.bytes_received)

    def take_refusals(self) -> int:
        return sum(self.generator.order("traffic")["refusals"].values())

    def accounts(self, count: int) -> list[Account]:
        made = [Account(new_id(), new_token()) for _ in range(count)]
        self._insert(
            "players (id, name, name_key)", [(one.id, f"Ойыншы {one.id[:5]}", one.id) for one in made]
        )
        self._insert("sessions (id, player_id)", [(session_of(one.token), one.id) for one in made])
        return made

    def pairs(self, players: Sequence[Account]) -> list[tuple[str, ...]]:
        """Makes standing pairs of neighbours in the list. Each is its id, and its two players'."""
        twos = zip(players[::2], players[1::2], strict=True)
        made = [(new_id(), *sorted((one.id, other.id))) for one, other in twos]
        self._insert("pairs (id, first_id, second_id, name)", [(*pair, "") for pair in made])
        return made

    def tournament(self, organiser: Account, players: Sequence[Account], rounds_played: int = 0) -> str:
        """Makes an online Swiss. It has either not started, or has its next round paired."""
        settings = pb.TournamentSettings(
            name="Open", max_pairs=512, rounds=9, no_show_minutes=30, break_seconds=3600
        )
        tournament = self.call(organiser, pb.CreateTournamentRequest(settings=settings)).tournament
        for number, (pair_id, *two) in enumerate(self.pairs(players), 1):
            pair = {"id": pair_id, "players": [{"id": one} for one in two]}
            tournament.entries.add(
                number=number, pair=pair, state=pb.ENTRY_STATE_IN, checked_in=True, rating_points=1500
            )
        if rounds_played:
            self._play(tournament, rounds_played)
        self._insert(
            "tournament_people (player_id, tournament_id)", [(one.id, tournament.id) for one in players]
        )
        self._db.execute(
            "UPDATE lobby.tournaments SET tournament = %s, version = version + 1 WHERE id = %s",
            (tournament.SerializeToString(), tournament.id),
        )
        self._db.execute("ANALYZE")
        return tournament.id

    def club(self, owner: Account, others: Sequence[Account]) -> str:
        """Makes a club whose members are all in pairs, each with some wins and losses."""
        club_id = self.call(owner, club_pb2.FoundClubRequest(settings={"name": "Аула"})).club.id
        self._insert(
            "members (club_id, player_id, role)", [(club_id, one.id, club_pb2.ROLE_MEMBER) for one in others]
        )
        records = [
            (club_id, pair[0], *self._random.sample(range(30), 2)) for pair in self.pairs([owner, *others])
        ]
        self._insert("club_records (club_id, pair_id, wins, losses)", records)
        self._db.execute("UPDATE lobby.clubs SET size = %s WHERE id = %s", (len(others) + 1, club_id))
        self._db.execute("ANALYZE")
        return club_id

    def _play(self, tournament: pb.Tournament, rounds: int) -> None:
        """Adds rounds in which pairs with equal wins meet, and win by chance."""
        tournament.state, wins = pb.TOURNAMENT_STATE_RUNNING, Counter[int]()
        for entry in tournament.entries:
            entry.seed = entry.number
        for number in range(rounds + 1):
            order = sorted(
                (one.number for one in tournament.entries), key=lambda one: wins[one] + self._random.random()
            )
            games = [pb.Game(entries=two) for two in zip(order[::2], order[1::2], strict=True)]
            for game in games if number < rounds else ():
                game.table_id, game.started, game.decision = new_table_id(), True, pb.DECISION_PLAYED
                game.winner, game.score[:] = game.entries[0], (self._random.randrange(100), 101)
                wins[game.winner] += 1
            tournament.rounds.add(state=pb.ROUND_STATE_DONE, games=games, times_paired=1)
        tournament.rounds[-1].state = pb.ROUND_STATE_PAIRED
        tournament.rounds[-1].starts_at.seconds = int(time.time()) + 3600

    def _insert(self, table: str, rows: Sequence[Sequence[object]]) -> None:
        with self._db.cursor() as cursor, cursor.copy(f"COPY lobby.{table} FROM STDIN".encode()) as copy:
            for row in rows:
                copy.write_row(row)


@contextmanager
def crowd_on(release: Release) -> Iterator[Crowd]:
    with (
        servers.kozel(release) as server,
        generator_for(server, "followers.mjs") as generator,
        psycopg.connect(server.stack.postgres_url, autocommit=True) as db,
    ):
        yield Crowd(server, generator, db)
