"""The analysis of one choice. It is a function of the seat's knowledge, so no hidden tile can change it."""

import random
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kozel.v1 import review_pb2 as pb
from kozel_api.moves import move_to_proto
from kozel_bot.analysis.comparison import Comparison, Continuation
from kozel_bot.analysis.facts import Facts, Result
from kozel_bot.analysis.outcomes import Batch, Outcomes, TracingSearch
from kozel_bot.analysis.reasons import findings
from kozel_bot.analysis.stakes import stake_of
from kozel_bot.analysis.themes import theme_of
from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.move_search import Floats, mean_and_error
from kozel_engine import Move

# Every choice gets the first number of batches, and one that may be a mistake gets the second in all.
FIRST_BATCHES = 8
ALL_BATCHES = 24
_FEWEST_BATCHES = 2
# In standard errors.
_BEYOND_NOISE = 3.5
_POINTS_THAT_MATTER = 3
_CHANCE_THAT_MATTERS = 0.03
# Lost points are a mistake only if, at this score, they cost this much stake.
_STAKE_THAT_MATTERS = 0.1
# A move is searched for longer if it seems to cost this share of the points or the chance that matter.
_SUSPECT = 0.6
_LIKELY, _NEARLY_SURE = 0.5, 0.99
_MAX_LIKELY_TILES = 4


class Cost(NamedTuple):
    chance: float
    points: float
    is_mistake: bool


class Analysis:
    """The values of one position's moves. Run `steps` to its end before reading anything else."""

    def __init__(self, knowledge: SeatKnowledge, batches: int = FIRST_BATCHES) -> None:
        self._knowledge, self._first_batches = knowledge, batches
        self._search = TracingSearch(knowledge, random.Random(_seed_of(knowledge)))
        self._batches: list[Batch] = []
        # By move and batch: the mean chance and points.
        self._means: Floats = np.empty((len(self._search.moves), 0, 2))
        self._continuations: dict[int, Continuation] = {}
        self.theme = pb.THEME_UNSPECIFIED

    def steps(self, played: Move | None = None) -> Iterator[None]:
        """Searches, and yields after each batch. It looks longer if `played` may be a mistake."""
        if len(self._search.moves) > 1:
            yield from self._sample(self._first_batches)
        if not self.is_choice:
            return
        # The theme is fixed here, so that it does not depend on the move that was played.
        self.theme = theme_of(self._facts, [self._continuation(move) for move in self._best_first()])
        yield
        if played is not None and self._is_suspect(self._place_of(played)):
            yield from self._sample(ALL_BATCHES - self._first_batches)

    @property
    def is_choice(self) -> bool:
        """Whether the moves lead to different positions, and the search found deals to judge them in."""
        return len(self._batches) >= _FEWEST_BATCHES

    def choice(self, played: Move) -> pb.Choice | None:
        """Returns the verdict on a move, or None if there was no real choice."""
        if not self.is_choice:
            return None
        knowledge, cost = self._knowledge, self._cost(self._place_of(played))
        spread = float(np.ptp(self._means[..., 0].mean(axis=1)))
        stake = self._stake(spread)
        choice = pb.Choice(
            move=len(knowledge.public_round.plays),
            seat=knowledge.seat,
            candidates=self.candidates(played),
            cost=cost.chance,
            cost_points=cost.points,
            mistake=cost.is_mistake,
            theme=self.theme,
            stake=stake,
            loss=stake * min(1, cost.chance / spread) if spread else 0,
        )
        if cost.is_mistake:
            choice.reasons.extend(self.reasons(self._search.moves[self._best_first()[0]], played))
            choice.hands.extend(self.hands())
        else:
            for candidate in choice.candidates:
                candidate.ClearField("same")
        return choice

    def candidates(self, played: Move | None = None) -> list[pb.Candidate]:
        """Returns the moves, best first. The one that was played is written as it was played."""
        place_played = None if played is None else self._place_of(played)
        legal = [(move, self._place_of(move)) for move in self._facts.legal_moves()]
        candidates = []
        for place in self._best_first():
            move = played if played and place == place_played else self._search.moves[place]
            chance, points = self._means[place].mean(axis=0)
            candidates.append(
                pb.Candidate(
                    action=move_to_proto(move),
                    chance=chance,
                    points=points,
                    played=place == place_played,
                    mistake=self._cost(place).is_mistake,
                    same=[move_to_proto(other) for other, its in legal if its == place and other != move],
                )
            )
        return candidates

    def reasons(self, better: Move, worse: Move) -> list[pb.Reason]:
        """Returns why one move is better than another, which may be nothing."""
        moves = Comparison(
            self._continuation(self._place_of(better)), self._continuation(self._place_of(worse))
        )
        return [finding.to_proto() for finding in findings(self._facts, moves)] if moves.gain > 0 else []

    def hands(self) -> list[pb.HandKnowledge]:
        """Returns what could be known of each other seat's hand."""
        others = (seat for seat in range(self._knowledge.rules.players) if seat != self._knowledge.seat)
        return [self._hand(seat) for seat in others]

    def _hand(self, seat: int) -> pb.HandKnowledge:
        facts, deals = self._facts, self._continuation(self._best_first()[0]).outcomes
        held = facts.surely_held(seat)
        chances = {
            tile: float(deals.held_any(seat, frozenset([tile])).mean())
            for tile in facts.possible[seat] - held
        }
        likeliest = sorted(chances, key=lambda tile: (-chances[tile], tile))[:_MAX_LIKELY_TILES]
        return pb.HandKnowledge(
            seat=seat,
            lacks=facts.surely_lacked(seat),
            holds=map(str, sorted(held)),
            likely=[
                pb.LikelyTile(tile=str(tile), chance=min(_NEARLY_SURE, chances[tile]))
                for tile in likeliest
                if chances[tile] >= _LIKELY
            ],
        )

    def _sample(self, batches: int) -> Iterator[None]:
        for _ in range(batches):
            if batch := self._search.trace():
                traces, evaluations = batch
                values = evaluations["chances"][..., self._facts.side], traces["points"]
                means = np.stack([each.mean(axis=1) for each in values], axis=-1)
                self._means = np.concatenate((self._means, means[:, None]), axis=1)
                self._batches.append(batch)
                self._continuations.clear()
            yield

    def _best_first(self) -> list[int]:
        """Returns the moves' indexes by chance, and then by points, which decide when the match is lost."""
        chances, points = self._means.mean(axis=1).round(9).T
        return sorted(range(len(chances)), key=lambda place: (-chances[place], -points[place]))

    def _cost(self, place: int) -> Cost:
        """Returns what the move loses against the best one.

        The best of several noisy values is too high, so each half of the batches picks it for the other half.
        """
        if place == self._best_first()[0]:
            return Cost(0, 0, False)
        even, odd = self._means[:, ::2], self._means[:, 1::2]
        gains = [
            measured[picking[..., 0].mean(axis=1).argmax()] - measured[place]
            for picking, measured in ((even, odd), (odd, even))
        ]
        (chance, points), (chance_noise, points_noise) = mean_and_error(np.concatenate(gains))
        if chance <= 1e-9:
            return Cost(0, 0, False)
        costs_points = points >= max(_POINTS_THAT_MATTER, _BEYOND_NOISE * points_noise)
        affects_match = self._stake(chance) >= _STAKE_THAT_MATTERS
        matters = (costs_points and affects_match) or chance >= _CHANCE_THAT_MATTERS
        return Cost(float(chance), float(points), bool(matters and chance > _BEYOND_NOISE * chance_noise))

    def _stake(self, chance: float) -> float:
        return stake_of(chance, self._knowledge.rules, self._knowledge.standing, self._facts.side)

    def _is_suspect(self, place: int) -> bool:
        chance, points = (self._means[self._best_first()[0]] - self._means[place]).mean(axis=0)
        return bool(chance >= _SUSPECT * _CHANCE_THAT_MATTERS or points >= _SUSPECT * _POINTS_THAT_MATTER)

    def _continuation(self, place: int) -> Continuation:
        if place not in self._continuations:
            result = self._facts.result(self._search.moves[place])
            self._continuations[place] = Continuation(result, Outcomes(self._facts, self._batches, place))
        return self._continuations[place]

    def _place_of(self, move: Move) -> int:
        return self._places[self._facts.result(move)]

    @cached_property
    def _places(self) -> dict[Result, int]:
        return {self._facts.result(move): place for place, move in enumerate(self._search.moves)}

    @cached_property
    def _facts(self) -> Facts:
        return Facts(self._knowledge)


def _seed_of(knowledge: SeatKnowledge) -> str:
    return " ".join(map(str, (knowledge.standing, *sorted(knowledge.hand), *knowledge.public_round.plays)))
