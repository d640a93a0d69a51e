"""A winners-stay tournament of pure logic, which has started."""

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play.games import entries_of
from tests.tournaments.harness import TournamentHarness, copy_of


class LineHarness(TournamentHarness):
    def __init__(self, entries, **chosen):
        super().__init__("WINNERS_STAY", **chosen)
        for _ in range(entries):
            self.join()
        self.do(start=True)

    @property
    def seats(self):
        return [list(table.seats) for table in self.tournament.line.tables]

    @property
    def waiting(self):
        return list(self.tournament.line.waiting)

    def is_in(self, number):
        return self.tournament.entries[number - 1].state == pb.ENTRY_STATE_IN

    def join(self):
        number = len(self.tournament.entries) + 1
        self.enter(*(f"{number}{one}" for one in ("a" if self.event.settings.partners else "ab")))

    def game_at(self, table):
        return self.event.round.games[self.tournament.line.tables[table - 1].game - 1]

    def win(self, winner, place=None):
        """Types a win for the entry's side, in the game that it sits at unless `place` names another."""
        place = place or next(one.game for one in self.tournament.line.tables if winner in one.seats)
        game = self.event.round.games[place - 1]
        score = [101, 50] if entries_of(game).index(winner) % 2 else [50, 101]
        self.do(result={"round": 1, "game": place, "entries": game.entries, "score": score})

    def erase(self, place):
        self.do(reopen={"round": 1, "game": place, "entries": self.event.round.games[place - 1].entries})

    def report(self, table, status, after=0, late_by=0):
        self.wait(after, {self.game_at(table).table_id: status}, late_by)

    def set(self, **changed):
        settings = copy_of(self.event.settings)
        for name, value in changed.items():
            setattr(settings, name, value)
        self.do(settings=settings)
