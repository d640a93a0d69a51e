"""One match of a load run: plays it, times its moves, and compares them with its file."""

import asyncio
import math
import random
import time
from collections.abc import Sequence

from kozel.v1 import round_pb2
from kozel_api.record_notes import noted_movers
from kozel_cli.load.tally import Tally
from kozel_client import OVERTAKEN, Client, DealVerdict, RefusedError, Seat
from kozel_engine import Play, verify


class LoadMatch:
    def __init__(self, table_id: str, guests: Sequence[Client], think: float, tally: Tally) -> None:
        self.table_id = table_id
        self._guests = guests
        self._think = think
        self._tally = tally
        self._random = random.Random()
        # The moves that the server acknowledged, by round and place in it.
        self._acknowledged: dict[tuple[int, int], Play] = {}
        # Moves on their way, by the step that each makes; and the step that each seat has.
        self._sent_at: dict[int, float] = {}
        self._steps = [0.0] * len(guests)
        # When all the seats last came to have a new step.
        self.last_step_at = time.monotonic()

    async def play(self, stuck_after: float) -> None:
        async with asyncio.TaskGroup() as group:
            players = [group.create_task(self._play_seat(guest)) for guest in self._guests]
            while (await asyncio.wait(players, timeout=5))[1]:
                if time.monotonic() - self.last_step_at > stuck_after:
                    self._tally.waits += (time.monotonic() - sent_at for sent_at in self._sent_at.values())
                    raise TimeoutError(f"match {self.table_id} is stuck")

    def audit(self, file: bytes) -> None:
        """Counts the moves that the match's file has lost or doubled, against those acknowledged."""
        verdict = verify(file)
        if verdict.fault or verdict.record is None or not verdict.as_dict()["finished"]:
            self._tally.error(f"match {self.table_id}: {verdict.fault or 'it did not reach its end'}")
        missing = dict(self._acknowledged)
        for number, round_ in enumerate(verdict.record.rounds if verdict.record else (), 1):
            for place, (play, by) in enumerate(zip(round_.plays, noted_movers(round_), strict=True)):
                if by != round_pb2.MOVER_PLAYER:
                    self._tally.moves_by_server += by != round_pb2.MOVER_FORCED
                elif missing.get((number, place)) == play:
                    del missing[number, place]
                else:
                    self._tally.doubled_moves += 1
        self._tally.lost_moves += len(missing)

    async def _play_seat(self, guest: Client) -> None:
        async with guest.join(self.table_id, on_change=self._note_step) as seat:
            while await seat.wait_for_turn():
                await self._move(seat)
            for check in seat.deal_checks:
                if check.verdict is DealVerdict.WRONG:
                    self._tally.error(f"match {self.table_id}, round {check.round}: {check.reason}")
                    break

    async def _move(self, seat: Seat) -> None:
        move, step = self._random.choice(seat.legal_moves), seat.view.version.step
        place = (len(seat.view.rounds), len(seat.view.rounds[-1].moves))
        if self._think and move.placements:
            await asyncio.sleep(self._think)
            if seat.view.version.step != step:
                return
        self._sent_at[step + 1] = time.monotonic()
        try:
            await seat.play(move)
        except RefusedError as refusal:
            self._sent_at.pop(step + 1, None)
            if refusal.code not in OVERTAKEN:
                raise
        else:
            # Two acknowledged moves at one place cannot both be in the file.
            self._tally.lost_moves += place in self._acknowledged
            self._acknowledged[place] = Play(seat.view.your_seat, move)
            self._tally.moves += 1

    def _note_step(self, seat: Seat) -> None:
        view, had = seat.view, min(self._steps)
        self._steps[view.your_seat] = math.inf if view.HasField("outcome") else view.version.step
        if (have := min(self._steps)) > had:
            self.last_step_at = time.monotonic()
            for step in [step for step in self._sent_at if step <= have]:
                self._tally.waits.append(self.last_step_at - self._sent_at.pop(step))
