"""Keeps a league's arrangements in step with its games, and calls its people as a round's deadline nears."""

from datetime import datetime, timedelta

from kozel.v1 import arrangement_pb2 as pb
from kozel.v1.call_pb2 import CALL_KIND_TOURNAMENT
from kozel.v1.player_pb2 import Pair
from kozel.v1.tournament_pb2 import Game, Tournament
from kozel_lobby.arrangements import call_words, store
from kozel_lobby.arrangements.arrangement import Arrangement, time_of
from kozel_lobby.arrangements.calls import announce_end, place_with_time
from kozel_lobby.calls import outbox
from kozel_lobby.calls.call import Call, Text
from kozel_lobby.meetings import reminders
from kozel_lobby.meetings.reminders import Due, Step
from kozel_lobby.storage.stores import Change
from kozel_lobby.tournaments import store as tournaments
from kozel_lobby.tournaments.events import TournamentChanged
from kozel_lobby.tournaments.play.event import organiser_ids
from kozel_lobby.tournaments.play.games import games_of, players_of
from kozel_lobby.tournaments.play.league import deadline_of, games_to_arrange

# With the usual deadline, that is at 20:00 on the day before.
NUDGE_AHEAD = timedelta(hours=26)
# No nudge comes sooner than this after the call that gave the deadline.
_LEAST_BEFORE_NUDGE = timedelta(hours=12)
_CALL_GOOD_FOR = timedelta(days=1)
_NUDGE, _DEADLINE = "league-nudge", "league-deadline"
_PREFIX = "league:"


def steps_by_name() -> dict[str, Step]:
    return {_NUDGE: _nudge, _DEADLINE: _tell_organisers}


async def follow(change: Change, event: TournamentChanged) -> None:
    tournament = event.tournament
    if not tournament.settings.round_days:
        return
    before = Tournament.FromString(event.before)
    was, wanted = terms_of(before), terms_of(tournament)
    if was == wanted:
        return
    db, occasion = change.db, _PREFIX + tournament.id
    await reminders.lock(db, occasion)
    now = await reminders.now(db)
    changed_ids = {one for one in was.keys() | wanted.keys() if was.get(one) != wanted.get(one)}
    stored = {one.id: one for one in await store.find(db, changed_ids)}
    started = {game.arrangement_id for one in (before, tournament) for game in games_of(one) if game.started}
    changed, with_new_players, to_call = [], [], list[str]()
    for one in sorted(changed_ids):
        arrangement = stored.get(one)
        if one in wanted:
            arrangement = arrangement or Arrangement(
                pb.Arrangement(id=one, state=pb.ARRANGEMENT_STATE_OPEN), now, now
            )
            had = arrangement.player_ids
            _take_terms(arrangement, wanted[one])
            if had != arrangement.player_ids:
                with_new_players.append(arrangement)
            is_extended = one in was and was[one].league.deadline != wanted[one].league.deadline
            if arrangement.record.state == pb.ARRANGEMENT_STATE_OPEN:
                to_call += [player for player in arrangement.player_ids if is_extended or player not in had]
            change.notice.changed_inboxes.extend(had)
        elif arrangement is None:
            continue
        elif not arrangement.has_ended:
            arrangement.advanced_at = now
            arrangement.end(pb.ARRANGEMENT_STATE_PLAYED if one in started else pb.ARRANGEMENT_STATE_CANCELLED)
            await announce_end(change, arrangement)
        changed.append(arrangement)
        change.notice.changed_inboxes.extend(arrangement.player_ids)
    await store.save(db, changed)
    await store.save_players(db, with_new_players)
    await _follow_deadline(change, tournament, before, now)
    await _call_players(change, tournament, call_words.ROUND_BEGUN, to_call)


def terms_of(tournament: Tournament) -> dict[str, pb.Arrangement]:
    """Returns what the tournament sets for each game that is to be arranged."""
    settings, number = tournament.settings, len(tournament.rounds)
    return {
        game.arrangement_id: pb.Arrangement(
            pairs=[_pair_on(tournament, game, side) for side in (0, 1)],
            rules=settings.rules,
            clock=settings.clock,
            rated=settings.rated,
            wait_minutes=settings.no_show_minutes,
            league=pb.LeagueGame(
                tournament_id=tournament.id,
                name=settings.name,
                round=number,
                deadline=tournament.rounds[-1].deadline,
            ),
        )
        for game in games_to_arrange(tournament)
    }


def _pair_on(tournament: Tournament, game: Game, side: int) -> Pair:
    entered = tournament.entries[game.entries[side] - 1].pair
    playing = players_of(tournament, len(tournament.rounds), game, side)
    return Pair(id=entered.id, players=playing)


def _take_terms(arrangement: Arrangement, terms: pb.Arrangement) -> None:
    record = arrangement.record
    # An open table keeps the wait with which it opened.
    wait_minutes = record.wait_minutes if arrangement.is_at_table else terms.wait_minutes
    del record.pairs[:]
    record.MergeFrom(terms)
    record.league.CopyFrom(terms.league)
    record.wait_minutes = wait_minutes


async def _follow_deadline(change: Change, tournament: Tournament, before: Tournament, now: datetime) -> None:
    occasion, deadline = _PREFIX + tournament.id, deadline_of(tournament)
    if deadline == deadline_of(before):
        return
    await outbox.withdraw(change.db, occasion)
    if deadline is None:
        await reminders.unschedule(change.db, occasion)
    elif (nudge_at := time_of(deadline) - NUDGE_AHEAD) > now + _LEAST_BEFORE_NUDGE:
        await reminders.schedule(change.db, occasion, _NUDGE, nudge_at)
    else:
        await reminders.schedule(change.db, occasion, _DEADLINE, time_of(deadline))


async def _nudge(change: Change, due: Due) -> None:
    """Reminds the pairs that have no time yet."""
    tournament = await _league_of(change, due)
    if (deadline := deadline_of(tournament)) is None:
        return
    await reminders.schedule(change.db, due.occasion, _DEADLINE, time_of(deadline))
    if due.late_by < NUDGE_AHEAD:
        waiting = [game for game in games_to_arrange(tournament) if not game.HasField("starts_at")]
        await _call_players(change, tournament, call_words.NO_TIME_YET, _players_in(tournament, waiting))


async def _tell_organisers(change: Change, due: Due) -> None:
    tournament = await _league_of(change, due)
    if unplayed := [game for game in games_to_arrange(tournament) if not game.started]:
        organisers = organiser_ids(tournament)
        body = call_words.OVERDUE.format(round=len(tournament.rounds), count=len(unplayed))
        # Nothing goes on until one of them acts, so neither quiet hours nor the cap may drop it.
        await outbox.place(change, _call(tournament, body)._replace(asked_for=True), organisers)
        change.notice.changed_inboxes.extend([*organisers, *_players_in(tournament, unplayed)])


async def _league_of(change: Change, due: Due) -> Tournament:
    """Reads the league without its lock, which must not be taken after the occasion's that a step holds."""
    return (await tournaments.get_tournament(change.db, due.occasion.removeprefix(_PREFIX))).tournament


def _players_in(tournament: Tournament, games: list[Game]) -> list[str]:
    return [one.id for game in games for side in (0, 1) for one in _pair_on(tournament, game, side).players]


async def _call_players(change: Change, tournament: Tournament, body: Text, player_ids: list[str]) -> None:
    if player_ids:
        call = _call(tournament, body.format(round=len(tournament.rounds)))
        await place_with_time(change, call, time_of(tournament.rounds[-1].deadline), player_ids)


def _call(tournament: Tournament, body: Text) -> Call:
    name, path = tournament.settings.name, f"/tournaments/{tournament.id}"
    topic, seconds = _PREFIX + tournament.id, _CALL_GOOD_FOR.total_seconds()
    return Call(CALL_KIND_TOURNAMENT, topic, Text.same(name), body, path, seconds)
