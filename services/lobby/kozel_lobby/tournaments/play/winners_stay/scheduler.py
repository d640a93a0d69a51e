"""A winners-stay tournament: its start, people coming and going, the line's closing, and the end."""

from collections.abc import Mapping, Sequence, Set
from random import Random

from kozel.v1 import tournament_pb2 as pb
from kozel_api.refusal import bad_request, too_late, too_many
from kozel_lobby.tournaments.play import entries, rated
from kozel_lobby.tournaments.play.event import Event, seconds_of
from kozel_lobby.tournaments.play.games import NOBODY, counts, side_of
from kozel_lobby.tournaments.play.scheduler import Scheduler
from kozel_lobby.tournaments.play.winners_stay import arrivals, corrections, line, seating

# How long after the line's closing time a game may wait for its result or its players.
_LAST_GAMES_SECONDS = 2 * 3600


class LineScheduler(Scheduler):
    def can_start(self) -> bool:
        # A line can open before anybody has come.
        return True

    def start(self) -> None:
        """Opens the line, in the order of entry, or by lot where people have entered alone."""
        event, tournament = self.event, self.event.tournament
        for entry in tournament.entries:
            # A free place goes to whoever waits for one, and these are not here to take it.
            if (
                entry.state == pb.ENTRY_STATE_WAITING
                and event.settings.check_in_minutes
                and not entry.checked_in
            ):
                entry.state = pb.ENTRY_STATE_ABSENT
        tournament.rounds.add(state=pb.ROUND_STATE_PLAYING, starts_at=event.after(0), times_paired=1)
        tournament.line.closes_at.CopyFrom(event.after(_seconds_open(event.settings.line_minutes)))
        _update_line(event)
        if event.is_solo:
            tournament.line.waiting[:] = Random(tournament.id).sample(
                tournament.line.waiting[:], len(tournament.line.waiting)
            )

    def advance(self) -> None:
        event, tournament = self.event, self.event.tournament
        for table, game in line.games_on(event):
            if not game.decision and not rated.is_in_play(event, game):
                _allow_for_leavers(event, table, game)
            if counts(game):
                line.move_on(event, table, game)
        _update_line(event)
        _follow_table_count(event)
        closes_at = seconds_of(tournament.line.closes_at)
        if event.now < closes_at and not (tournament.line.closed or tournament.paused):
            seating.fill_tables(event)
        if not tournament.line.closed and (
            event.now >= closes_at or len(event.round.games) >= line.MAX_GAMES
        ):
            tournament.line.closed = True
            event.log.append(pb.LogLine(deed=pb.Deed(close_line=True)))
        if tournament.line.closed:
            is_overdue = event.now >= _last_games_end(event)
            if all(is_overdue and not game.started for _, game in line.games_on(event)):
                finish(event)
                return
        arrivals.open_tables(event)

    def end_break(self) -> None:
        """Seats those who wait only for other opponents, and ends the breaks."""
        event = self.event
        if not event.tournament.line.closed:
            seating.fill_tables(event, rematches=True)
        for table, game in line.games_on(event):
            if table.HasField("starts_at") and not game.table_id:
                table.starts_at.CopyFrom(event.after(0))

    def _stage_ends_at(self) -> float:
        event, tournament = self.event, self.event.tournament
        return _last_games_end(event) if tournament.line.closed else seconds_of(tournament.line.closes_at)

    def check_allowed(self, deed: pb.Deed) -> None:
        """Refuses the organiser's actions that make sense only where there are rounds."""
        event = self.event
        match deed.WhichOneof("kind"):
            case "pair_again":
                raise bad_request("winners-stay has no rounds to pair")
            case "substitute" if event.has_started:
                # Line-ups are kept by round, so a substitute would be given the earlier games.
                raise too_late("withdraw the entry and add another", reason="no_substitutes_in_line")
            case "admit":
                event.check_not_over()

    def follow_result(self, number: int, game: pb.Game, before: pb.Game, *, has_readmitted: bool) -> int:
        corrections.follow(self.event, game, before)
        return 0

    def erase_result(self, number: int, game: pb.Game, absent: Sequence[pb.Entry]) -> None:
        corrections.erase(self.event, game, absent)

    def follow_settings(self, before: pb.TournamentSettings) -> None:
        """Moves the closing time by as much as `line_minutes` has changed."""
        longer = _seconds_open(self.event.settings.line_minutes) - _seconds_open(before.line_minutes)
        self.event.tournament.line.closes_at.seconds += round(longer * self.event.time_scale)

    def wait_for_arrivals(self) -> None:
        if self.event.is_running:
            arrivals.wait_anew(self.event)

    allow_for_outage = wait_for_arrivals

    def drop_no_shows(self, missing: Mapping[str, Set[int]]) -> None:
        if self.event.is_running:
            arrivals.drop_no_shows(self.event, missing)


def close_line(event: Event, *, closed: bool) -> None:
    """Closes the line, or opens it again, even after the end."""
    _check_has_line(event)
    tournament = event.tournament
    if closed:
        event.check_not_over()
    elif len(event.round.games) >= line.MAX_GAMES:
        raise too_many(line.MAX_GAMES, "games", reason="too_many_games")
    else:
        tournament.state, event.round.state = pb.TOURNAMENT_STATE_RUNNING, pb.ROUND_STATE_PLAYING
        if event.now >= seconds_of(tournament.line.closes_at):
            tournament.line.closes_at.CopyFrom(event.after(_seconds_open(event.settings.line_minutes)))
    tournament.line.closed = closed


def finish(event: Event) -> None:
    """Ends the tournament now. Places and scores are kept, in case it goes on or a result is typed."""
    _check_has_line(event)
    for table, game in line.games_on(event):
        rated.check_not_in_play(event, game)
        game.decision, game.erased = pb.DECISION_VOID, False
        line.free(event, table)
    event.tournament.line.closed = True
    event.tournament.state, event.round.state = pb.TOURNAMENT_STATE_FINISHED, pb.ROUND_STATE_DONE


def _check_has_line(event: Event) -> None:
    if not event.tournament.HasField("line"):
        raise bad_request("this is for a winners-stay tournament that has started")


def _seconds_open(minutes: int) -> int:
    return 60 * (minutes or line.MAX_MINUTES)


def _last_games_end(event: Event) -> float:
    return seconds_of(event.tournament.line.closes_at) + _LAST_GAMES_SECONDS * event.time_scale


def _allow_for_leavers(event: Event, table: pb.LineTable, game: pb.Game) -> None:
    """Takes back a game that somebody has left before it began.

    A side that leaves an online match loses it. A real table's game waits for its result.
    """
    entered = event.tournament.entries
    here = {entry for entry in table.seats if entered[entry - 1].state == pb.ENTRY_STATE_IN}
    if game.started:
        sides = [side for side in (0, 1) if here.intersection(side_of(game, side))]
        if len(sides) < 2:
            game.decision, game.winner = pb.DECISION_FORFEIT, game.entries[sides[0]] if sides else NOBODY
    elif len(here) < len(table.seats) and not (game.erased or line.is_under_way(game)):
        line.take_back(event, table)


def _update_line(event: Event) -> None:
    """Drops whoever has left from the line and the waiting tables, and puts newcomers at the end."""
    tournament = event.tournament
    entries.fill_places(event)
    playing = event.numbers_in()
    waiting = [entry for entry in tournament.line.waiting if entry in playing]
    for table in tournament.line.tables:
        if not table.game:
            line.remove(table, set(table.seats) - playing)
    new = playing.difference(waiting, *(table.seats for table in tournament.line.tables))
    for entry in entries.in_turn(event) if new else ():
        if entry.number in new:
            entry.seed = entry.seed or 1 + max(one.seed for one in tournament.entries)
            waiting.append(entry.number)
    tournament.line.waiting[:] = waiting


def _follow_table_count(event: Event) -> None:
    """Adds tables, and takes one away once its game is over. Its winners are the next to sit down."""
    tables, count = event.tournament.line.tables, event.settings.tables
    line.add_tables(event, count)
    for table in reversed(tables[count:]):
        if not table.game:
            line.stand_up(event, table)
    while len(tables) > count and not tables[-1].game:
        tables.pop()
