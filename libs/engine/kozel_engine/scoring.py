"""How Kozel and Osel are scored: points are penalties."""

from collections.abc import Sequence
from typing import NamedTuple

from kozel_engine.round import Round
from kozel_engine.rules import Rules
from kozel_engine.score_sheet import RoundEnd, SheetLine, SideEntry, Standing
from kozel_engine.tile import DOUBLE_BLANK, DOUBLE_SIX, Tile


class Count(NamedTuple):
    """All that scoring needs to know of a round. At a real table, the players report it."""

    # By seat.
    worth: tuple[int, ...]
    # The side that went out, or None for a fish.
    went_out: int | None
    went_out_with: Sequence[Tile] = ()
    # The side that led 6-6 when it could have led any tile.
    chose_six: int | None = None


class Scoring:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def worth(self, hand: Sequence[Tile]) -> int:
        """Returns what a hand left at the end of a round counts for."""
        if len(hand) == 1 and hand[0] is DOUBLE_BLANK:
            return self.rules.lone_blank
        if len(hand) == 1 and hand[0] is DOUBLE_SIX:
            return self.rules.lone_six
        return sum(tile.pips for tile in hand)

    def on_stake(self, round_: Round, before: Standing) -> tuple[int, ...]:
        return self._staked(_chose_six(round_), before)

    def _staked(self, chose_six: int | None, before: Standing) -> tuple[int, ...]:
        return ()

    def score(self, round_: Round, before: Standing) -> SheetLine:
        """Returns the line of the score sheet for a round that has ended."""
        worth, chose_six = tuple(map(self.worth, round_.hands)), _chose_six(round_)
        if round_.went_out is None:
            return self.score_count(Count(worth, None, (), chose_six), before)
        side = self.rules.side_of(round_.went_out)
        return self.score_count(Count(worth, side, round_.plays[-1].move.tiles, chose_six), before)

    def score_count(self, count: Count, before: Standing) -> SheetLine:
        rules, worth = self.rules, count.worth
        by_side = [sum(worth[side :: rules.sides]) for side in range(rules.sides)]
        if count.went_out is not None:
            end, winners = RoundEnd.OUT, [count.went_out]
        elif len(set(by_side)) > 1:
            end, winners = RoundEnd.FISH, [side for side, held in enumerate(by_side) if held == min(by_side)]
        else:
            end, winners = RoundEnd.EGGS, []
        staked = self._staked(count.chose_six, before)
        sides = [
            SideEntry(side in winners, held, on_stake=side in staked) for side, held in enumerate(by_side)
        ]
        new_eggs = sum(worth) if not winners and rules.fish_tie == "eggs" else 0
        after = Standing(before.score, before.hanging, before.eggs + new_eggs)
        line = SheetLine(end, worth, tuple(sides), before, after)
        return self._settle(line, count.went_out_with) if winners else line

    def _settle(self, line: SheetLine, went_out_with: Sequence[Tile]) -> SheetLine:
        """Fills in the line of a round that somebody won."""
        before = line.before
        pays_for_all = self.rules.fish_charge == "all" and line.end is RoundEnd.FISH
        heaviest = max([entry.worth for entry in line.sides if not entry.won])
        sides, scores, hangings = [], [], []
        for entry, score, hanging in zip(line.sides, before.score, before.hanging, strict=True):
            charge = sum(line.worth) if pays_for_all else entry.worth
            eggs = before.eggs if entry.worth == heaviest else 0
            if entry.won:
                entry = SideEntry(True, entry.worth, burnt=hanging)
            elif score == 0 and charge < self.rules.threshold:
                entry = SideEntry(False, entry.worth, charge, eggs, hung=charge + eggs)
            else:
                entry = SideEntry(False, entry.worth, charge, eggs, written=charge + eggs + hanging)
            sides.append(entry)
            scores.append(score + entry.written)
            hangings.append(0 if entry.won or entry.written else hanging + entry.hung)
        return SheetLine(line.end, line.worth, tuple(sides), before, Standing(tuple(scores), tuple(hangings)))

    def goats(self, line: SheetLine) -> tuple[int, ...]:
        """Returns the sides that have lost the match, if this line ends it."""
        highest = max(line.after.score)
        if highest < self.rules.target:
            return ()
        return tuple(side for side, score in enumerate(line.after.score) if score == highest)

    def next_leader(self, round_: Round, line: SheetLine) -> int | None:
        """Returns who leads the next round, or None if it opens as the first does."""
        if self.rules.next_lead == "first_lead":
            return None
        if round_.went_out is not None:
            return round_.went_out
        return round_.fisherman if self.rules.after_fish == "fisherman" else round_.last_mover


def _chose_six(round_: Round) -> int | None:
    chose = round_.forced_lead is None and round_.plays and DOUBLE_SIX in round_.plays[0].move.tiles
    return round_.rules.side_of(round_.leader) if chose else None
