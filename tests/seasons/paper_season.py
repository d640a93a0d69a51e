"""A season's tables as an organiser would work them out on paper, from the manual and the raw results.

It imports nothing of Kozel's. A side is a frozenset of names, and in Kozel the lower score wins.
"""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

POINTS = [25, 20, 16, 13, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2]


@dataclass
class Evening:
    kind: str
    names: list
    # Each round is a list of games, and a game gives each of its two sides its score.
    rounds: list = field(default_factory=list)

    def results(self):
        """Yields the winners, the losers and the margin of every game."""
        for games in self.rounds:
            for game in games:
                winners, losers = sorted(game, key=game.get)
                yield winners, losers, game[losers] - game[winners]

    def places_of_people(self):
        if self.kind != "changing":
            return {name: place for pair, place in self.places_of_pairs().items() for name in pair}
        merits = {}
        for name in self.names:
            won = [margin for winners, _, margin in self.results() if name in winners]
            lost = [margin for _, losers, margin in self.results() if name in losers]
            # A round sat out counts as one's average game.
            scale = Fraction(len(self.rounds), len(won) + len(lost))
            merits[name] = (len(won) * scale, round((sum(won) - sum(lost)) * scale))
        return ranked(merits)

    def places_of_pairs(self):
        if self.kind == "changing":
            return {}
        wins, difference, buchholz = Counter(), Counter(), Counter()
        for winners, losers, margin in self.results():
            wins[winners] += 1
            difference[winners] += margin
            difference[losers] -= margin
        for winners, losers, _ in self.results():
            buchholz[winners] += wins[losers] * (self.kind == "swiss")
            buchholz[losers] += wins[winners] * (self.kind == "swiss")
        return ranked({pair: (wins[pair], buchholz[pair], difference[pair]) for pair in difference})


def ranked(merits):
    return {who: 1 + sum(other > merit for other in merits.values()) for who, merit in merits.items()}


def table(weeks, best_of):
    """Takes each week's places. Returns everybody's place, total, and (week, place, points, dropped) list."""
    scores, merits = {}, {}
    for who in {who for places in weeks for who in places}:
        theirs = [(week, places[who]) for week, places in enumerate(weeks) if who in places]
        worth = {week: POINTS[place - 1] if place <= len(POINTS) else 1 for week, place in theirs}
        kept = dict(worth)
        while len(kept) > best_of:
            del kept[max(week for week in kept if kept[week] == min(kept.values()))]
        scores[who] = [(week, place, worth[week], week not in kept) for week, place in theirs]
        times = Counter(place for _, place in theirs)
        merits[who] = (sum(kept.values()), *(times[place] for place in range(1, 100)))
    return {who: (place, merits[who][0], scores[who]) for who, place in ranked(merits).items()}


def ladder(evenings):
    wins = Counter(winners for evening in evenings for winners, _, _ in evening.results())
    losses = Counter(losers for evening in evenings for _, losers, _ in evening.results())
    return {pair: (wins[pair], losses[pair]) for pair in wins | losses}
