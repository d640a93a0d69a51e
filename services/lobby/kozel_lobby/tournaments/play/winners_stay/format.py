"""The standings of winners-stay: by wins, then the longest run of them, then difference."""

from collections import Counter, defaultdict

from kozel.v1 import tournament_pb2 as pb
from kozel_api.rules import rules_from_proto
from kozel_lobby.tournaments.play.format import Format
from kozel_lobby.tournaments.play.games import counts, entries_of, games_of
from kozel_lobby.tournaments.play.placings import ranked, winning_margin
from kozel_lobby.tournaments.play.winners_stay import line


class WinnersStay(Format):
    def standings(self, tournament: pb.Tournament) -> list[pb.Placing]:
        """Returns a row for each entry that has a result, then one with no place for the rest in line."""
        rules = rules_from_proto(tournament.settings.rules)
        wins, losses, run, longest, difference = (Counter[int]() for _ in range(5))
        sides: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for number, game in enumerate(filter(counts, games_of(tournament))):
            winners, ahead = line.winners_of(game), winning_margin(rules, game)
            for seat, entry in enumerate(entries_of(game)):
                sides[entry].append((number, seat % 2))
                has_won = entry in winners
                (wins if has_won else losses)[entry] += 1
                run[entry] = run[entry] + 1 if has_won else 0
                longest[entry] = max(longest[entry], run[entry])
                difference[entry] += ahead if has_won else -ahead
        in_line = {one.number for one in tournament.entries if one.seed and one.state == pb.ENTRY_STATE_IN}
        rows = (
            pb.Placing(
                entry=entry,
                wins=wins[entry],
                losses=losses[entry],
                difference=difference[entry],
                longest_run=longest[entry],
                present_run=run[entry],
            )
            for entry in sorted(run)
        )
        placed = ranked(
            rows,
            lambda row: (row.wins, row.longest_run, row.difference),
            # Two who entered alone and played every game together take up one place, as a pair does.
            lambda row: tuple(sides[row.entry]),
        )
        return placed + [pb.Placing(entry=entry) for entry in sorted(in_line.difference(run))]
