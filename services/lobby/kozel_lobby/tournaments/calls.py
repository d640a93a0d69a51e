"""Calls those who are away to check in, or to their tables.

Everybody gets the same call, so that a round of any size is one batch. It opens the tournament's page, from
which the web client goes on to the player's own table.
"""

from collections.abc import Mapping

from kozel.v1.call_pb2 import CALL_KIND_TOURNAMENT
from kozel.v1.tournament_pb2 import TournamentCall
from kozel_lobby.calls import outbox
from kozel_lobby.calls.call import Call, Text
from kozel_lobby.storage.stores import Change
from kozel_lobby.tournaments import call_words
from kozel_lobby.tournaments.play.calls import news_of
from kozel_lobby.tournaments.play.event import Event, seconds_of

# A check-in that closes sooner than this cannot wait for the end of quiet hours.
_URGENT_SECONDS = 3 * 3600
# With no start set, check-in stays open until the organiser starts the tournament.
_OPEN_CHECK_IN_SECONDS = 3600
# A deadline may have passed and yet not count, in a pause or after an outage.
_LEAST_SECONDS = 60


async def call_players(
    change: Change,
    event: Event,
    before: Mapping[str, TournamentCall | None],
    changed: Mapping[str, TournamentCall | None],
) -> None:
    tournament, news = event.tournament, news_of(before, changed)
    topic, name = f"tournament:{tournament.id}", event.settings.name

    def call(body: Text, seconds: float, *, asked_for: bool) -> Call:
        title, path = Text.same(name), f"/tournaments/{tournament.id}"
        return Call(CALL_KIND_TOURNAMENT, topic, title, body, path, max(seconds, _LEAST_SECONDS), asked_for)

    await outbox.withdraw(change.db, topic, news.no_longer_called)
    if news.to_check_in:
        has_start = tournament.HasField("starts_at")
        seconds = seconds_of(tournament.starts_at) - event.now if has_start else _OPEN_CHECK_IN_SECONDS
        is_urgent = has_start and seconds <= _URGENT_SECONDS
        await outbox.place(change, call(call_words.CHECK_IN, seconds, asked_for=is_urgent), news.to_check_in)
    if news.to_table:
        ready = call_words.YOUR_TURN if event.is_winners_stay else call_words.TABLE_READY
        body = ready.format(round=len(tournament.rounds))
        seconds = seconds_of(event.round.arrive_by) - event.now
        await outbox.place(change, call(body, seconds, asked_for=True), news.to_table)
