"""An online evening: a round's tables open together, and whoever does not sit down in time is out."""

from collections.abc import Mapping, Set

from kozel_lobby.tournaments.play.event import seconds_of
from kozel_lobby.tournaments.play.games import is_untouched, side_of
from kozel_lobby.tournaments.play.rounds import Rounds


class OnlineRounds(Rounds):
    def wait_for_arrivals(self) -> None:
        event = self.event
        if not event.open_games():
            return
        event.round.arrive_by.CopyFrom(event.arrival_deadline())
        # A table has its time limit from its opening, so a round gets its time back only at new tables.
        starts_over = event.settings.round_minutes and is_untouched(event.round)
        called = [game for game in event.open_games() if starts_over or not game.table_id]
        for game in called:
            game.table_id = event.new_table_id()
        if called and event.settings.round_minutes:
            event.round.ends_at.CopyFrom(event.after(60 * event.settings.round_minutes))

    def allow_for_outage(self) -> None:
        event = self.event
        if event.open_games():
            event.round.arrive_by.CopyFrom(event.arrival_deadline())
            if event.is_half_time_gone(event.round):
                self.wait_for_arrivals()

    def drop_no_shows(self, missing: Mapping[str, Set[int]]) -> None:
        event = self.event
        is_gathering = any(game.table_id and not game.started for game in event.open_games())
        if event.tournament.paused or not is_gathering:
            return
        arrive_by = seconds_of(event.round.arrive_by)
        if event.has_run_out(event.round.arrive_by, 60 * event.settings.no_show_minutes):
            self._put_out(missing)
        elif seconds_of(event.round.arrive_by) > arrive_by and event.is_half_time_gone(event.round):
            self.wait_for_arrivals()

    def _put_out(self, missing: Mapping[str, Set[int]]) -> None:
        event = self.event
        games = [(game, missing[game.table_id]) for game in event.open_games() if game.table_id in missing]
        no_pair_came = all({seat % 2 for seat in seats} == {0, 1} for _, seats in games)
        if games and is_untouched(event.round) and no_pair_came:
            # When no pair at all has come, the fault is more likely ours, or they are all on a break.
            event.pause_by_itself()
            return
        for game, seats in games:
            # Somebody who entered alone is out only for their own empty seat.
            out = {(seat % 2, side_of(game, seat % 2)[seat // 2 if game.partners else 0]) for seat in seats}
            for _, number in sorted(out):
                event.put_out_absent(number)
