"""Pairing, beginning and ending rounds. In person this is the whole scheduler, and online it is extended."""

from collections.abc import Sequence

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play import entries, knockout, lineups, rated
from kozel_lobby.tournaments.play.event import Event, seconds_of
from kozel_lobby.tournaments.play.formats import format_of
from kozel_lobby.tournaments.play.games import clear_result, entries_of, has_own_results, is_forfeit
from kozel_lobby.tournaments.play.scheduler import Scheduler
from kozel_lobby.tournaments.play.solo.format import excuse_partners


class Rounds(Scheduler):
    def __init__(self, event: Event) -> None:
        super().__init__(event)
        self._format = format_of(event.settings)

    def start(self) -> None:
        self._pair_round()

    def advance(self) -> None:
        event = self.event
        while event.is_running:
            if event.round.state == pb.ROUND_STATE_PAIRED:
                if event.tournament.paused or event.now < seconds_of(event.round.starts_at):
                    break
                self._begin_round()
            self._settle_without_play()
            if event.open_games():
                break
            event.round.state = pb.ROUND_STATE_DONE
            self._pair_round()

    def end_break(self) -> None:
        if self.event.round.state == pb.ROUND_STATE_PAIRED:
            self._begin_round()

    def _stage_ends_at(self) -> float | None:
        event = self.event
        return None if event.tournament.paused or event.open_games() else seconds_of(event.round.starts_at)

    def pair_again(self, *, keeping: int | None = None) -> None:
        """Takes back the last round, or all but the first `keeping`, and pairs anew."""
        rounds = self.event.tournament.rounds
        keeping = len(rounds) - 1 if keeping is None else keeping
        draws = rounds[keeping].times_paired if keeping < len(rounds) else 0
        del rounds[keeping:]
        self.event.tournament.state = pb.TOURNAMENT_STATE_RUNNING
        self._pair_round(draws + 1)

    def follow_admission(self, entry: pb.Entry) -> None:
        event = self.event
        if event.is_over:
            self.pair_again(keeping=len(event.tournament.rounds))
        elif event.is_running and not any(entry.number in entries_of(game) for game in event.round.games):
            if event.is_knockout and not entry.seed:
                self.pair_again()
            else:
                self.follow_entries()

    def follow_entries(self, *, afresh: bool = False) -> None:
        """Pairs again a round that has not begun, so that a latecomer plays and nobody waits in vain."""
        event = self.event
        if event.is_running and event.round.state == pb.ROUND_STATE_PAIRED:
            posted = event.tournament.rounds.pop()
            self._pair_round(posted.times_paired + 1, () if afresh else posted.games)
            if event.is_running and seconds_of(posted.starts_at) < seconds_of(event.round.starts_at):
                event.round.starts_at.CopyFrom(posted.starts_at)
            # A real table may have begun early, and keeps its sheet if it keeps its players.
            for was, game in zip(posted.games, event.round.games if event.is_running else (), strict=False):
                if was.HasField("sheet") and entries_of(was) == entries_of(game):
                    game.CopyFrom(was)

    def follow_settings(self, before: pb.TournamentSettings) -> None:
        if self.event.settings.rounds != before.rounds:
            # A round that is only paired may be one too many now.
            self.follow_entries()

    def follow_result(self, number: int, game: pb.Game, before: pb.Game, *, has_readmitted: bool) -> int:
        event, rounds = self.event, self.event.tournament.rounds
        game.ClearField("excused")
        if not game.score:
            excuse_partners(event, game)
        if rounds[number - 1].state != pb.ROUND_STATE_DONE:
            return 0
        is_new_outcome = (before.winner, is_forfeit(before)) != (game.winner, is_forfeit(game))
        if event.is_knockout:
            if before.winner != game.winner:
                self._repair_bracket(number)
        elif event.is_over:
            if has_readmitted:
                self.pair_again(keeping=len(rounds))
        elif is_new_outcome and self._format.pairs_by_wins and event.round.state == pb.ROUND_STATE_PAIRED:
            paired_again = len(rounds)
            self.follow_entries(afresh=True)
            return paired_again
        elif has_readmitted:
            self.follow_entries()
        return 0

    def erase_result(self, number: int, game: pb.Game, absent: Sequence[pb.Entry]) -> None:
        event, in_person = self.event, self.event.settings.in_person
        del event.tournament.rounds[number:]
        event.tournament.state, event.round.state = pb.TOURNAMENT_STATE_RUNNING, pb.ROUND_STATE_PLAYING
        clear_result(game)
        game.erased = in_person
        for entry in absent:
            entries.admit(event, entry)
        for one in () if in_person else game.entries:
            lineups.give_up_rounds(event.entry(one), after=number - 1)
        self.wait_for_arrivals()

    def _repair_bracket(self, number: int) -> None:
        """Updates the next round after a winner in round `number` has changed. Raises TOO_LATE."""
        corrected, *later = self.event.tournament.rounds[number - 1 :]
        if not later or (later[0].state != pb.ROUND_STATE_PLAYING and not has_own_results(later)):
            self.pair_again(keeping=number)
            return
        for entry in knockout.repair(corrected, later[0]):
            lineups.give_up_rounds(self.event.entry(entry), after=number)
        self.wait_for_arrivals()

    def _pair_round(self, draw: int = 1, posted: Sequence[pb.Game] = ()) -> None:
        event, tournament = self.event, self.event.tournament
        if not tournament.rounds:
            self._format.seed(event, draw, posted)
        games = self._format.next_games(event, draw, posted)
        if not games:
            tournament.state = pb.TOURNAMENT_STATE_FINISHED
            return
        for entry in tournament.entries:
            lineups.give_up_rounds(entry, after=len(tournament.rounds))
        playing = event.numbers_in()
        will_play = any(playing.issuperset(game.entries) for game in games)
        starts_at = event.after(event.settings.break_seconds * will_play)
        tournament.rounds.add(
            state=pb.ROUND_STATE_PAIRED, games=games, starts_at=starts_at, times_paired=draw
        )

    def _begin_round(self) -> None:
        event = self.event
        event.round.state = pb.ROUND_STATE_PLAYING
        event.round.starts_at.CopyFrom(event.after(0))
        if event.settings.round_minutes:
            event.round.ends_at.CopyFrom(event.after(60 * event.settings.round_minutes))
        self._settle_without_play()
        self.wait_for_arrivals()

    def _settle_without_play(self) -> None:
        for game in self.event.open_games():
            # Somebody may go home before their real table's sheet is confirmed, or a friend finish it.
            if not (rated.is_in_play(self.event, game) or game.sheet.rounds):
                self._format.settle_without_play(self.event, game)
