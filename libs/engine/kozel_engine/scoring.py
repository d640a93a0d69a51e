"""How Kozel and Osel are scored: points are penalties."""

from collections.abc import Sequence
from dataclasses import replace

from kozel_engine.round import Round
from kozel_engine.rules import Rules
from kozel_engine.score_sheet import RoundEnd, SheetLine, SideEntry, Standing
from kozel_engine.tile import DOUBLE_BLANK, DOUBLE_SIX, Tile


class Scoring:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def worth(self, hand: Sequence[Tile]) -> int:
        if len(hand) == 1 and hand[0] is DOUBLE_BLANK:
            return self.rules.lone_blank
        if len(hand) == 1 and hand[0] is DOUBLE_SIX:
            return self.rules.lone_six
        return sum(tile.pips for tile in hand)

    def on_stake(self, round_: Round, before: Standing) -> tuple[int, ...]:
        return ()

    def score(self, round_: Round, before: Standing) -> SheetLine:
        rules = self.rules
        worth = tuple(map(self.worth, round_.hands))
        by_side = [sum(worth[seat] for seat in rules.seats_of(side)) for side in range(rules.sides)]
        if round_.went_out is not None:
            end, winners = RoundEnd.OUT, [rules.side_of(round_.went_out)]
        elif len(set(by_side)) > 1:
            end, winners = RoundEnd.FISH, [side for side, held in enumerate(by_side) if held == min(by_side)]
        else:
            end, winners = RoundEnd.EGGS, []
        staked = self.on_stake(round_, before)
        sides = (
            SideEntry(side in winners, held, on_stake=side in staked) for side, held in enumerate(by_side)
        )
        line = SheetLine(end, worth, tuple(sides), before, after=replace(before, on_stake=()))
        if winners:
            return self._settle(line, round_)
        laid = sum(worth) if rules.fish_tie == "eggs" else 0
        return replace(line, after=replace(line.after, eggs=before.eggs + laid))

    def _settle(self, line: SheetLine, round_: Round) -> SheetLine:
        """Fills in the line of a round that somebody won."""
        before = line.before
        pays_for_all = line.end is RoundEnd.FISH and self.rules.fish_charge == "all"
        heaviest = max(entry.worth for entry in line.sides if not entry.won)
        sides, scores, hangings = [], [], []
        for entry, score, hanging in zip(line.sides, before.score, before.hanging, strict=True):
            charge = sum(line.worth) if pays_for_all else entry.worth
            eggs = before.eggs if entry.worth == heaviest else 0
            if entry.won:
                entry = replace(entry, burnt=hanging)
            elif score == 0 and charge < self.rules.threshold:
                entry = replace(entry, charge=charge, eggs=eggs, hung=charge + eggs)
            else:
                entry = replace(entry, charge=charge, eggs=eggs, written=charge + eggs + hanging)
            sides.append(entry)
            scores.append(score + entry.written)
            hangings.append(0 if entry.won or entry.written else hanging + entry.hung)
        return replace(line, sides=tuple(sides), after=Standing(tuple(scores), tuple(hangings)))

    def goats(self, line: SheetLine) -> tuple[int, ...]:
        """The sides that have lost the match with this line, if it ends the match."""
        highest = max(line.after.score)
        if highest < self.rules.target:
            return ()
        return tuple(side for side, score in enumerate(line.after.score) if score == highest)

    def next_leader(self, round_: Round, line: SheetLine) -> int | None:
        """None if the next round opens as the first does."""
        if self.rules.next_lead == "first_lead":
            return None
        if round_.went_out is not None:
            return round_.went_out
        return round_.fisherman if self.rules.after_fish == "fisherman" else round_.last_mover
