"""Calls an arrangement's four players about what has changed, each with the time on their own clock."""

from collections import defaultdict
from collections.abc import Collection
from copy import deepcopy
from datetime import datetime, timedelta

from sqlalchemy import select

from kozel.v1 import arrangement_pb2 as pb
from kozel.v1.call_pb2 import CALL_KIND_BOOKED_TIME, CALL_KIND_INVITATION
from kozel.v1.player_pb2 import Pair
from kozel_lobby.arrangements import call_words as words
from kozel_lobby.arrangements import store
from kozel_lobby.arrangements.arrangement import NOW_PROPOSAL_LIFE, Arrangement, time_in, time_of
from kozel_lobby.calls import outbox
from kozel_lobby.calls.call import Call, Text
from kozel_lobby.calls.schema import call_settings
from kozel_lobby.calls.times import body_at
from kozel_lobby.meetings import call_words as meeting_words
from kozel_lobby.people import relationships
from kozel_lobby.storage.queries import among_many, many
from kozel_lobby.storage.stores import Change
from kozel_lobby.time_zones import DEFAULT_ZONE, zone_named
from kozel_lobby.tournaments.views import fill_in_names
from kozel_runtime.stores.statements import Statement

# News of an agreed time that is nearer than this cannot wait for the end of quiet hours.
_URGENT = timedelta(hours=12)
_NEWS_GOOD_FOR = timedelta(hours=6)
_SECONDS_BETWEEN_PROPOSALS = 120
_AND = Text(", ", " и ", " and ")
_OF_AGREED_TIME = {
    pb.STEP_KIND_ACCEPTED: words.AGREED,
    pb.STEP_KIND_CALLED_OFF: words.CALLED_OFF,
    pb.STEP_KIND_MISSED: words.MISSED,
    pb.STEP_KIND_SITE_DOWN: words.SITE_DOWN,
}
_ZONES = Statement(
    select(*call_settings.c["player_id", "time_zone"]).where(among_many(call_settings.c.player_id))
)


async def place_with_time(change: Change, call: Call, time: datetime, player_ids: Collection[str]) -> None:
    """Places a call whose body has a `{date}` and a `{time}`, in the zone of each player's quiet hours."""
    zones = dict(await _ZONES.rows(change.db, ids=many(player_ids)))
    by_zone = defaultdict(list)
    for player_id in player_ids:
        by_zone[zones.get(player_id) or ""].append(player_id)
    for zone, theirs in by_zone.items():
        body = body_at(call.body, time, zone, zone_named(DEFAULT_ZONE))
        await outbox.place(change, call._replace(body=body), theirs)


class ArrangementCalls:
    """The calls of one change. They have one topic, so a later one replaces what is no longer true."""

    def __init__(self, change: Change, arrangement: Arrangement) -> None:
        self._change = change
        self._arrangement = arrangement
        self._topic = f"arrangement:{arrangement.id}"

    async def tell_of(self, step: pb.ArrangementStep) -> None:
        arrangement, time = self._arrangement, time_in(step)
        others = [one for one in arrangement.player_ids if one != step.by.id]
        await self.withdraw()
        if step.kind == pb.STEP_KIND_PROPOSED:
            await self._tell_of_proposal(step)
        elif step.kind in (pb.STEP_KIND_DECLINED, pb.STEP_KIND_TAKEN_BACK):
            body = words.DECLINED if step.kind == pb.STEP_KIND_DECLINED else words.TAKEN_BACK
            await self._tell_of_negotiation(step, body, arrangement.now, arrangement.ids_on(1 - step.side))
        elif time and step.kind == pb.STEP_KIND_ACCEPTED:
            await self._tell(words.AGREED, time, others, until=time, asked_for=self._is_near(time))
        elif time:
            is_urgent = step.HasField("by") and self._is_near(time)
            await self._tell(_OF_AGREED_TIME[step.kind], time, others, asked_for=is_urgent)

    async def tell_of_end(self, player_ids: Collection[str]) -> None:
        arrangement = self._arrangement
        is_urgent = bool(arrangement.starts_at and self._is_near(arrangement.starts_at))
        await self._tell(words.ENDED, arrangement.now, player_ids, asked_for=is_urgent)

    async def remind(self) -> None:
        time, everybody = time_of(self._arrangement.record.starts_at), self._arrangement.player_ids
        await self._tell(meeting_words.SOON.body, time, everybody, until=time, asked_for=True)

    async def call_to_table(self, player_ids: Collection[str]) -> None:
        until = time_of(self._arrangement.record.waits_until)
        call = self._call(meeting_words.NOW.body, until, asked_for=True)
        await self._place(call._replace(path=f"{call.path}/sit"), until, player_ids, meeting_words.NOW.title)

    async def withdraw(self) -> None:
        await outbox.withdraw(self._change.db, self._topic)

    async def _tell_of_proposal(self, step: pb.ArrangementStep) -> None:
        arrangement, time = self._arrangement, time_in(step)
        until = time or arrangement.now + NOW_PROPOSAL_LIFE
        theirs = words.THEY_PROPOSE if time else words.THEY_PROPOSE_NOW
        ours = words.PARTNER_PROPOSES if time else words.PARTNER_PROPOSES_NOW
        await self._tell_of_negotiation(step, theirs, until, arrangement.ids_on(1 - step.side), until)
        await self._tell_of_negotiation(
            step, ours, until, set(arrangement.ids_on(step.side)) - {step.by.id}, until
        )

    async def _tell_of_negotiation(
        self,
        step: pb.ArrangementStep,
        body: Text,
        time: datetime,
        player_ids: Collection[str],
        until: datetime | None = None,
    ) -> None:
        """Calls about a proposal. Nobody has asked for such a call, so its rate is limited."""
        if self._arrangement.is_challenge:
            player_ids = await relationships.listeners_among(self._change.db, step.by.id, player_ids)
        call = self._call(body, until, asked_for=False)._replace(
            kind=CALL_KIND_INVITATION,
            # A "no" must not silence the proposal that follows it.
            cause=f"arrangement-{step.kind}:{step.by.id}",
            seconds_between=_SECONDS_BETWEEN_PROPOSALS,
        )
        await self._place(call, time, player_ids)

    async def _tell(
        self,
        body: Text,
        time: datetime,
        player_ids: Collection[str],
        *,
        until: datetime | None = None,
        asked_for: bool,
    ) -> None:
        await self._place(self._call(body, until, asked_for=asked_for), time, player_ids)

    def _call(self, body: Text, until: datetime | None, *, asked_for: bool) -> Call:
        seconds = (until - self._arrangement.now if until else _NEWS_GOOD_FOR).total_seconds()
        path = f"/a/{self._arrangement.id}"
        return Call(CALL_KIND_BOOKED_TIME, self._topic, words.CHALLENGE, body, path, seconds, asked_for)

    async def _place(
        self, call: Call, time: datetime, player_ids: Collection[str], heading: Text | None = None
    ) -> None:
        """Gives the call a title for each side: what the game is, and against whom."""
        arrangement, name = self._arrangement, Text.same(self._arrangement.record.league.name)
        heading = heading or (words.CHALLENGE if arrangement.is_challenge else name)
        for side in (0, 1) if call.seconds_good > 0 else ():
            if theirs := [one for one in arrangement.ids_on(side) if one in player_ids]:
                opponents = await self._name_of(arrangement.record.pairs[1 - side])
                title = Text._make(
                    " · ".join(filter(None, parts)) for parts in zip(heading, opponents, strict=True)
                )
                await place_with_time(self._change, call._replace(title=title), time, theirs)

    async def _name_of(self, stored: Pair) -> Text:
        pair = deepcopy(stored)
        await fill_in_names(self._change.db, [pair])
        return Text._make(
            pair.name or word.join(one.name for one in pair.players if one.name) for word in _AND
        )

    def _is_near(self, time: datetime) -> bool:
        return time - self._arrangement.now < _URGENT


async def announce_end(change: Change, arrangement: Arrangement, by_id: str = "") -> None:
    """Tells the players that the game will not be played, unless they had no reason to expect it."""
    calls, state = ArrangementCalls(change, arrangement), arrangement.record.state
    await calls.withdraw()
    if state == pb.ARRANGEMENT_STATE_PLAYED:
        return
    if arrangement.starts_at:
        expecting = arrangement.player_ids
    elif arrangement.is_challenge and state != pb.ARRANGEMENT_STATE_EXPIRED:
        # Those who never answered need not hear of it twice.
        sides = {step.side for step in arrangement.record.steps if step.kind == pb.STEP_KIND_PROPOSED}
        expecting = [one for side in sides for one in arrangement.ids_on(side)]
    else:
        return
    told = [one for one in expecting if one != by_id]
    await store.set_news(change.db, arrangement.id, told, True)
    await calls.tell_of_end(told)
