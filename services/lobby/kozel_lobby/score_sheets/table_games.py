"""Which game is at a real table, and what that table is shown of it."""

import hashlib
from math import ceil
from typing import NamedTuple

from kozel.v1 import score_sheet_pb2 as pb
from kozel.v1.player_pb2 import Pair
from kozel.v1.tournament_pb2 import (
    DECISION_TYPED,
    DECISION_VOID,
    ENTRY_STATE_IN,
    FORMAT_KNOCKOUT,
    FORMAT_WINNERS_STAY,
    TOURNAMENT_STATE_FINISHED,
    Game,
    Tournament,
)
from kozel_lobby.score_sheets.codes import MAX_TABLES
from kozel_lobby.tournaments.play.games import (
    game_at_table,
    is_table,
    pair_in_round,
    players_of,
    side_of,
    table_number_of,
)


class TableGame(NamedTuple):
    """A game and where it is in the tournament. Both numbers are from 1."""

    round: int
    place: int
    game: Game

    @property
    def id(self) -> str:
        """The id stays the same only while the same people have the same place in the round."""
        sides = ("+".join(map(str, side_of(self.game, side))) for side in (0, 1))
        return f"{self.round}.{self.place}.{'v'.join(sides)}"

    def keeper(self, tournament: Tournament, device: str) -> bytes:
        """Returns the device's mark on this game's sheet. It is public, so it is of no use elsewhere."""
        return hashlib.sha256(f"{tournament.id}/{self.round}.{self.place}/{device}".encode()).digest()[:10]


def present_game(tournament: Tournament, table: int) -> TableGame | None:
    rounds = tournament.rounds
    place = game_at_table(rounds[-1], table) if rounds else 0
    if not place or (game := rounds[-1].games[place - 1]).decision == DECISION_VOID:
        return None
    return TableGame(len(rounds), place, game)


def game_named(tournament: Tournament, table: int, game_id: str) -> TableGame | None:
    """Returns the game with this id, if it is at this table and has not been struck out."""
    games = (
        TableGame(number, place, game)
        for number, round_ in enumerate(tournament.rounds, 1)
        if game_id.startswith(f"{number}.")
        for place, game in enumerate(round_.games, 1)
        if table_number_of(game, place) == table and is_table(game) and game.decision != DECISION_VOID
    )
    return next((one for one in games if one.id == game_id), None)


def tables_needed(tournament: Tournament) -> int:
    """Returns the highest table number that the entries have been given, or may be."""
    settings = tournament.settings
    playing = sum(entry.state == ENTRY_STATE_IN for entry in tournament.entries)
    # An odd entry leaves room for a latecomer.
    needed = ceil(playing / (4 if settings.partners else 2))
    if settings.format == FORMAT_WINNERS_STAY:
        needed = settings.tables
    elif settings.format == FORMAT_KNOCKOUT and needed:
        # A bye has a number too.
        needed = 1 << (needed - 1).bit_length()
    used = (
        table_number_of(game, place)
        for round_ in tournament.rounds
        for place, game in enumerate(round_.games, 1)
        if is_table(game)
    )
    return min(max(1, needed, *used), MAX_TABLES)


def shown_at(tournament: Tournament, table: int, device: str, known_id: str) -> pb.SheetTable:
    """Returns what the table's code opens. The tournament has its names filled in."""
    present, known = present_game(tournament, table), game_named(tournament, table, known_id)
    return pb.SheetTable(
        tournament_id=tournament.id,
        tournament_name=tournament.settings.name,
        number=table,
        rules=tournament.settings.rules,
        has_time_limit=bool(tournament.settings.round_minutes),
        is_over=tournament.state >= TOURNAMENT_STATE_FINISHED,
        game=_shown(tournament, present, device) if present else None,
        earlier=_shown(tournament, known, device) if known and known != present else None,
    )


def _shown(tournament: Tournament, at: TableGame, device: str) -> pb.TableGame:
    game = at.game
    round_ = 0 if tournament.settings.format == FORMAT_WINNERS_STAY else at.round
    shown = pb.TableGame(id=at.id, round=round_, sides=[_side(tournament, at, side) for side in (0, 1)])
    if game.decision:
        winner = list(game.entries).index(game.winner) if game.winner else None
        score = game.score[:] if game.decision == DECISION_TYPED else []
        shown.result.CopyFrom(pb.TableResult(score=score, winner=winner))
    elif game.HasField("sheet"):
        shown.sheet.CopyFrom(game.sheet)
        shown.kept_by_you = game.sheet.keeper == at.keeper(tournament, device)
    return shown


def _side(tournament: Tournament, at: TableGame, side: int) -> Pair:
    entry = tournament.entries[at.game.entries[side] - 1]
    # A substitution in a pair that had only a name leaves one of its players unnamed.
    players = [one for one in players_of(tournament, at.round, at.game, side) if one.name or one.person_id]
    return Pair(name="" if at.game.partners else pair_in_round(entry, at.round).name, players=players)
