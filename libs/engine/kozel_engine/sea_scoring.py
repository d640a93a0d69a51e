"""Sea Kozel: the winner scores, a score can be wiped, and one round can win the match."""

from collections.abc import Sequence

from kozel_engine.round import Round
from kozel_engine.score_sheet import Knockout, RoundEnd, SheetLine, SideEntry, Standing
from kozel_engine.scoring import Scoring
from kozel_engine.tile import DOUBLE_BLANK, DOUBLE_SIX, Tile


class SeaScoring(Scoring):
    def worth(self, hand: Sequence[Tile]) -> int:
        if set(hand) == {DOUBLE_BLANK, DOUBLE_SIX}:
            return self.rules.lone_blank + self.rules.lone_six
        return super().worth(hand)

    def _staked(self, chose_six: int | None, before: Standing) -> tuple[int, ...]:
        if chose_six is not None and before.score[chose_six] > 0:
            return tuple(sorted({chose_six, *before.on_stake}))
        return before.on_stake

    def _settle(self, line: SheetLine, went_out_with: Sequence[Tile]) -> SheetLine:
        won = 0 if line.sides[0].won else 1
        winner, loser = line.sides[won], line.sides[1 - won]
        if knockout := self._knockout(winner, loser, went_out_with):
            return line._replace(knockout=knockout)

        before = line.before
        winner = winner._replace(charge=loser.worth, eggs=before.eggs)
        gain = winner.charge + winner.eggs
        if gain >= self.rules.threshold and before.score[1 - won]:
            loser = loser._replace(wiped=before.score[1 - won])
        elif gain >= self.rules.threshold:
            winner = winner._replace(written=gain)
        sides = (winner, loser) if won == 0 else (loser, winner)
        score = tuple(had + side.written - side.wiped for had, side in zip(before.score, sides, strict=True))
        on_stake = (won,) if DOUBLE_SIX in went_out_with else ()
        return line._replace(sides=sides, after=Standing(score, before.hanging, on_stake=on_stake))

    def _knockout(
        self, winner: SideEntry, loser: SideEntry, went_out_with: Sequence[Tile]
    ) -> Knockout | None:
        if DOUBLE_BLANK in went_out_with:
            return Knockout.BALD
        if winner.on_stake:
            return Knockout.STAKE_WON
        if loser.worth < self.rules.threshold:
            return None
        if loser.on_stake:
            return Knockout.STAKE_LOST
        return Knockout.SIX if DOUBLE_SIX in went_out_with else None

    def goats(self, line: SheetLine) -> tuple[int, ...]:
        if line.knockout or max(line.after.score) >= self.rules.target:
            return tuple(side for side, entry in enumerate(line.sides) if not entry.won)
        return ()

    def next_leader(self, round_: Round, line: SheetLine) -> int | None:
        return None if line.end is RoundEnd.EGGS else super().next_leader(round_, line)
