"""The tables' codes, through the public API."""

import asyncio

import pytest

from kozel.v1 import score_sheet_pb2 as pb
from kozel.v1.tournament_pb2 import GetTournamentRequest
from kozel_client import RefusedError
from kozel_lobby.score_sheets.rpc import SHEET_CHANGES
from tests.community.tournament_driver import organise
from tests.community.users import User, users
from tests.refusals import reason

KEEPER, RIVAL = "the keeper's phone", "the other pair's phone"
WHOLE = [{"went_out": 0, "held": [{}, {"pips": 30}]}]


async def evening_of(organiser):
    evening = await organise(organiser, in_person=True, break_seconds=0)
    for name in ("Алатау", "Медеу", "Көктөбе", "Шымбұлақ"):
        await evening.do(add={"name": name})
    listed = await organiser.call(pb.ListTableCodesRequest(tournament_id=evening.id))
    return evening, listed.codes


async def table_of(phone, code):
    return (await phone.call(pb.GetTableSheetRequest(code=code))).table


def saving(code, game_id, rounds, revision=1):
    sheet = {"rounds": rounds, "revision": revision}
    return pb.SaveTableSheetRequest(code=code, device=KEEPER, game_id=game_id, sheet=sheet)


async def test_a_code_lasts_the_evening_stays_secret_and_can_be_replaced(site):
    async with users(site, 1) as [organiser], User(site.url) as phone:
        evening, codes = await evening_of(organiser)
        assert not (await table_of(phone, codes[0])).HasField("game")
        tournament = await evening.do(start=True)
        table = await table_of(phone, codes[1])
        names = [tournament.entries[entry - 1].pair.name for entry in tournament.rounds[0].games[1].entries]
        assert (table.number, table.rules.target, [side.name for side in table.game.sides]) == (2, 25, names)
        await phone.call(saving(codes[1], table.game.id, WHOLE))

        forged = codes[0].replace("-1-", "-2-")
        _, elsewhere = await evening_of(organiser)
        for wrong in (forged, evening.id + elsewhere[1][len(evening.id) :], codes[1][:-1], ""):
            assert await reason(table_of(phone, wrong)) == "table_code_unknown"

        replace = pb.ListTableCodesRequest(
            tournament_id=evening.id, replace=True, request_id="once", tables=3
        )
        new, again = [(await organiser.call(replace)).codes for _ in range(2)]
        assert (new, len(new), set(new) & set(codes)) == (again, 3, set())
        assert await reason(phone.call(saving(codes[1], table.game.id, [], 2))) == "table_code_unknown"

        # Two confirm at once.
        answer = pb.AnswerTableSheetRequest(
            code=new[1], device=RIVAL, game_id=table.game.id, seen_revision=1, agree=True
        )
        answers = await asyncio.gather(phone.call(answer), phone.call(answer), return_exceptions=True)
        assert sorted(isinstance(one, RefusedError) for one in answers) == [False, True]
        page = await phone.call(GetTournamentRequest(tournament_id=evening.id))
        log = await evening.log(phone)
        assert page.tournament.rounds[0].games[1].score == [0, 30]
        assert [line.confirmed_at_table for line in log if line.deed.HasField("result")] == [2]
        public = f"{page}{log}{await phone.fetch_text(f'/tournaments/{evening.id}/standings.csv')}"
        assert not any(secret[-16:] in public for secret in (*codes, *new, KEEPER, RIVAL))

        online = await organise(organiser)
        assert (
            await reason(organiser.call(pb.ListTableCodesRequest(tournament_id=online.id)))
            == "codes_in_person"
        )


async def test_one_table_that_writes_too_much_holds_up_no_other(site, monkeypatch):
    monkeypatch.setattr(
        "kozel_lobby.score_sheets.rpc.SHEET_CHANGES", SHEET_CHANGES._replace(most=2, seconds=600)
    )
    async with users(site, 1) as [organiser], User(site.url) as phone:
        evening, codes = await evening_of(organiser)
        await evening.do(start=True)
        ids = [(await table_of(phone, code)).game.id for code in codes]
        for revision in (1, 2):
            await phone.call(saving(codes[0], ids[0], [], revision))
        with pytest.raises(RefusedError, match="rate_limited"):
            await phone.call(saving(codes[0], ids[0], [], 3))
        assert (await phone.call(saving(codes[1], ids[1], WHOLE))).table.game.kept_by_you
