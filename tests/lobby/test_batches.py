"""Results and round scores that reach the lobby together."""

import nats

from kozel.internal.v1.events_pb2 import MatchResult, RoundScore
from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.lobby_pb2 import TABLE_STATE_FINISHED, OpenTableRequest
from kozel_runtime.contracts.subjects import MORE_HEADER, RESULTS, SCORES
from tests.community.club_driver import Club
from tests.community.users import finished, pair_up, sql, users
from tests.rating.results import record, summary
from tests.waiting import eventually


async def publish(site, subject, messages):
    async with await nats.connect(site.environment["KOZEL_NATS_URL"]) as client:
        for message in messages:
            await client.publish(subject, message.SerializeToString(), headers={MORE_HEADER: "1"})
        await client.flush()


async def test_each_result_of_a_batch_reaches_its_own_table_and_features_once(site):
    async with users(site, 4) as people:
        ids = [person.id for person in people]
        pairs = [(await pair_up(*people[side::2])).id for side in (0, 1)]
        club = await Club.found(people[0])
        tables = [(await person.call(OpenTableRequest(public=True))).table.id for person in people]
        update = "UPDATE lobby.tables SET {} WHERE id = ANY(:ids)"
        sql(site, update.format("club_id = :club"), club=club.id, ids=tables[:3])
        sql(site, update.format("tournament_id = 'any'"), ids=tables[2:])
        sql(site, update.format("tally = '{2, 5}'"), ids=tables[:1])

        endings = [{"goats": [1]}, {"goats": [1], "left": [3]}, {"goats": [0]}, {"goats": [], "left": [3]}]
        summaries = [summary(ids, pairs=pairs, rated=False, **ending) for ending in endings]
        for table_id, each in zip(tables, summaries, strict=True):
            each.match_id = table_id
            each.score[:] = [0, 0]
        unknown = summary(rated=False)
        results = [MatchResult(summary=each, record=record()) for each in (summaries[0], unknown, *summaries)]
        await publish(site, RESULTS, results)
        for table_id in tables:
            await finished(table_id, people[0])

        read = "SELECT state, tally, result FROM lobby.tables WHERE id = :id"
        rows = [sql(site, read, id=table_id)[0] for table_id in tables]
        assert {row.state for row in rows} == {TABLE_STATE_FINISHED}
        assert [row.tally for row in rows] == [[3, 5], [1, 0], [0, 1], [0, 0]]
        kept = [row.result and MatchSummary.FromString(row.result) for row in rows]
        assert kept == [None, None, *summaries[2:]]
        ladder = sql(
            site, "SELECT pair_id, wins, losses FROM lobby.club_records WHERE club_id = :id", id=club.id
        )
        assert set(ladder) == {(pairs[0], 2, 1), (pairs[1], 1, 2)}
        left = sql(
            site, "SELECT player_id, table_id FROM lobby.leavings WHERE player_id = ANY(:ids)", ids=ids
        )
        assert set(left) == {(ids[3], tables[1]), (ids[3], tables[3])}


async def test_each_table_keeps_its_latest_score_whatever_comes_with_it(site):
    def stored(table_id):
        return tuple(
            sql(site, "SELECT rounds_scored, score FROM lobby.tables WHERE id = :id", id=table_id)[0]
        )

    async with users(site, 2, guests=True) as people:
        one, other = [(await person.open_table()).id for person in people]
        scores = [(one, 2, [30, 0]), (one, 1, [13, 0]), (other, 9, [2**31, 0]), (other, 1, [0, 5, 7])]
        await publish(site, SCORES, [RoundScore(table_id=id_, round=n, score=s) for id_, n, s in scores])
        await eventually(lambda: [stored(one), stored(other)] == [(2, [30, 0]), (1, [0, 5, 7])])
