from datetime import UTC, datetime

from kozel.v1 import roster_pb2
from kozel.v1 import tournament_pb2 as pb
from tests.club_evenings.evening_driver import club_of
from tests.community.tournament_driver import organise
from tests.community.users import sql, users
from tests.refusals import reason


async def copy(by, source, **options):
    return (await by.call(pb.CreateTournamentRequest(copy_of=source.id, **options))).tournament


async def add_pairs(tournament, *pairs):
    for pair in pairs:
        await tournament.do(add={"players": [{"name": name} for name in pair]})


def pairs_in(tournament):
    return ["".join(player.name for player in entry.pair.players) for entry in tournament.entries]


async def test_a_copy_has_the_settings_and_for_an_organiser_the_people(site):
    async with club_of(site, 3) as (club, [owner, deputy, member]):
        start = f"{datetime.now(UTC).year + 1}-01-01T00:00"
        chosen = {"in_person": True, "club_id": club.club_id, "rounds": 4, "time_zone": "Pacific/Pago_Pago"}
        cup = await organise(owner, local_start=start, **chosen)
        await add_pairs(cup, "АБ", "ВГ", "ДЕ", "ЖЗ")
        await cup.do(withdraw=2)
        source = await cup.do(appoint={"id": deputy.id})
        await owner.call(
            roster_pb2.RemovePersonRequest(person_id=source.entries[2].pair.players[0].person_id)
        )
        source.settings.local_start = ""

        whole = await copy(owner, source, copy_entries=True, request_id="once")
        assert (whole.settings, whole.deputies, pairs_in(whole)) == (
            source.settings,
            source.deputies,
            ["АБ", "ЖЗ"],
        )
        assert whole.entries[0].pair == source.entries[0].pair
        assert (await copy(owner, source, copy_entries=True, request_id="once")).id == whole.id
        online = {"name": "Онлайн", "club_id": club.club_id}
        assert await reason(copy(owner, source, copy_entries=True, settings=online)) == "entries_not_copied"

        assert await reason(copy(member, source, copy_entries=True)) == "not_an_organiser"
        own = await copy(member, source)
        source.settings.club_id = ""
        assert (own.settings, own.organiser.id, [*own.deputies, *own.entries]) == (
            source.settings,
            member.id,
            [],
        )


async def test_an_evening_that_is_typed_in_afterwards_is_listed_under_its_true_date(site):
    async with users(site, 1) as [organiser]:

        async def listed():
            mine = (await organiser.call(pb.ListTournamentsRequest())).mine
            return [(one.id, f"{one.held_at.ToDatetime():%Y-%m-%d}") for one in mine]

        first = await organise(organiser, in_person=True, local_start="2026-03-05T19:00")
        second = await organise(organiser, in_person=True, break_seconds=0)
        for tournament in (first, second):
            await add_pairs(tournament, "АБ", "ВГ")
            assert not (await tournament.get()).rounds
            await tournament.do(settings=(await tournament.get()).settings)
            await tournament.do(start=True)
            await tournament.do(result={"round": 1, "entries": [1, 2], "score": [0, 25]})
        assert (await second.do(held_on="2026-02-26")).state == pb.TOURNAMENT_STATE_FINISHED
        assert await listed() == [(first.id, "2026-03-05"), (second.id, "2026-02-26")]
        for wrong in ("yesterday", "1926-02-26", "9999-12-31"):
            assert await reason(second.do(held_on=wrong)) == "bad_date"
        undated = await second.do(held_on="")
        assert undated.held_at == undated.rounds[0].starts_at


async def test_a_tournament_that_an_older_release_stored_has_a_date(site):
    async with users(site, 1) as [organiser]:
        waiting, played = [await organise(organiser, in_person=True) for _ in range(2)]
        await add_pairs(played, "АБ", "ВГ")
        started = (await played.do(start=True)).rounds[0].starts_at
        for stored in (waiting, played):
            [(whole, summary)] = sql(
                site, "SELECT tournament, summary FROM lobby.tournaments WHERE id = :id", id=stored.id
            )
            older = [pb.Tournament.FromString(whole), pb.TournamentSummary.FromString(summary)]
            for message in older:
                message.ClearField("held_at")
            sql(
                site,
                "UPDATE lobby.tournaments SET tournament = :whole, summary = :summary,"
                " created_at = '2026-01-02Z' WHERE id = :id",
                whole=older[0].SerializeToString(),
                summary=older[1].SerializeToString(),
                id=stored.id,
            )
        mine = (await organiser.call(pb.ListTournamentsRequest())).mine
        assert [one.held_at.ToJsonString() for one in mine] == [
            started.ToJsonString(),
            "2026-01-02T00:00:00Z",
        ]
