"""A club's group."""

from contextlib import asynccontextmanager

import pytest

from kozel.v1 import club_pb2, lobby_pb2
from kozel.v1 import telegram_pb2 as pb
from kozel.v1.account_pb2 import DeleteAccountRequest
from kozel_lobby.telegram.groups import MAX_MATCHES
from tests.club_evenings.evening_driver import EveningDriver, starting_in
from tests.community.tournament_driver import organise
from tests.community.users import PASSWORD, resign, sql, users
from tests.telegram.linking import nothing_unsent, start_url
from tests.waiting import eventually

pytestmark = pytest.mark.usefixtures("no_gaps")


@asynccontextmanager
async def club(site, admission="ADMISSION_OPEN"):
    """Yields a club's page, its owner and an officer."""
    async with users(site, 2) as [owner, officer]:
        await start_url(owner)
        founding = club_pb2.FoundClubRequest(settings={"name": "@Орбита", "admission": admission})
        club_id = (await owner.call(founding)).club.id
        page = await owner.call(club_pb2.GetClubRequest(club_id=club_id))
        await officer.call(club_pb2.JoinClubRequest(club_id=club_id, code=page.code))
        await owner.call(club_pb2.SetRoleRequest(club_id=club_id, player_id=officer.id, role="ROLE_OFFICER"))
        yield page, owner, officer


async def group_url(officer, page, language="en"):
    return (await officer.call(pb.StartTelegramGroupLinkRequest(club_id=page.club.id, language=language))).url


async def linked_group(telegram, officer, page, language="en"):
    group = telegram.chat(title="Наш двор")
    group.open(await group_url(officer, page, language))
    assert "@Орбита" in (await group.next_message()).text
    return group


async def group_of(officer, page):
    answer = await officer.call(pb.GetTelegramGroupRequest(club_id=page.club.id))
    return answer.group if answer.HasField("group") else None


def announce(officer, page, text, **options):
    return officer.call(club_pb2.AnnounceRequest(club_id=page.club.id, text=text, **options))


async def test_a_group_hears_of_calls_announcements_and_results(site, telegram):
    async with club(site, "ADMISSION_BY_LINK") as (page, owner, officer):
        club_id = page.club.id
        group = await linked_group(telegram, officer, page, "ru")
        for _ in range(2):
            await announce(owner, page, f"В пятницу! /clubs/x/{page.code}", request_id="once")
            await nothing_unsent(site, telegram, group)
        assert (await group.next_message()).text == f"Объявление · {owner.name}\nВ пятницу! /clubs/x/…"

        await owner.call(pb.SetTelegramGroupLanguageRequest(club_id=club_id, language="en"))
        sql(site, "UPDATE lobby.telegram_groups SET matches_counted = :so_far", so_far=MAX_MATCHES - 1)
        for is_first in (True, False):
            opening = lobby_pb2.OpenTableRequest(club_id=club_id, rules={"players": 2})
            table = (await owner.call(opening)).table
            if is_first:
                for _ in range(2):
                    await owner.call(club_pb2.CallClubRequest(table_id=table.id))
                    await nothing_unsent(site, telegram, group)
                call = await group.next_message()
                assert call.text == f"{owner.name} is calling the club to play\nFree seats: 1"
                assert call.url == f"{site.url}/t/{table.id}"
            await officer.take_seat(table.id, 1)
            await resign(table.id, [officer])
        assert (await group.next_message()).text.startswith(f"A match is over\nThe goat: {officer.name}\n")

        cup = await organise(owner, name="Кубок", club_id=club_id, in_person=True, format="FORMAT_KNOCKOUT")
        for name in ("Алма", "Өрік"):
            await cup.do(add={"name": name})
        await cup.do(start=True)
        for score, expected in (
            ([0, 101], "The tournament “Кубок” is over\n🥇 Алма\n🥈 Өрік"),
            ([101, 0], "The results of “Кубок” are corrected\n🥇 Өрік\n🥈 Алма"),
        ):
            await cup.do(result={"round": 1, "entries": [1, 2], "score": score})
            assert (await group.next_message()).text == expected
        assert [one for one in (page.code, club_id) if one in str(group.messages)] == []


@pytest.mark.parametrize("silently", [False, True], ids=["told", "refused"])
async def test_a_group_is_followed_to_its_supergroup_until_it_removes_the_bot(site, telegram, silently):
    async with club(site) as (page, owner, _):
        group = await linked_group(telegram, owner, page)
        group.become_supergroup(silently=silently)
        await telegram.all_confirmed()
        await announce(owner, page, "Moved")
        news = await group.next_message()
        assert (news.text.endswith("Moved"), news.url) == (True, f"{site.url}/clubs/{page.club.id}")
        assert len(group.attempts) == 2 + silently
        group.rename("Двор\0 2")
        await telegram.all_confirmed()
        assert (await group_of(owner, page)).title == "Двор 2"

        group.set_bot("kicked", silently=silently)
        await announce(owner, page, "Unheard")
        await nothing_unsent(site, telegram, group)
        assert await group_of(owner, page) is None


async def test_a_group_goes_with_its_officer_and_with_its_club(site, telegram):
    async with club(site) as (page, owner, officer):
        group, kept_url = await linked_group(telegram, officer, page), await group_url(officer, page)
        await owner.call(
            club_pb2.SetRoleRequest(club_id=page.club.id, player_id=officer.id, role="ROLE_REMOVED")
        )
        await announce(owner, page, "For members")
        assert "no longer in the club" in (await group.next_message()).text
        group.open(kept_url)
        assert "expired" in (await group.next_message()).text

        group.open(await group_url(owner, page))
        await group.next_message()
        await owner.call(club_pb2.LeaveClubRequest(club_id=page.club.id))
        assert "has closed" in (await group.next_message()).text
        assert "For members" not in str(group.messages)


async def test_a_group_has_one_club_and_a_code_that_it_has_seen_is_spent(site, telegram):
    async with club(site) as (page, owner, _), club(site) as (other_page, other, _):
        group = await linked_group(telegram, owner, page)
        group.open(url := await group_url(other, other_page))
        assert "another club" in (await group.next_message()).text
        (second := telegram.chat(title="Another")).open(url)
        assert "expired" in (await second.next_message()).text
        second.open(own_url := await start_url(other))
        (eavesdropper := telegram.chat()).open(own_url)
        assert "expired" in (await eavesdropper.next_message()).text

        await owner.call(pb.UnlinkTelegramGroupRequest(club_id=page.club.id))
        assert "is unlinked" in (await group.next_message()).text
        assert (await group_of(owner, page), await group_of(other, other_page)) == (None, None)


async def test_a_group_hears_of_the_clubs_evening_but_not_where_it_is(site, telegram):
    async with club(site, "ADMISSION_BY_LINK") as (page, owner, officer):
        group = await linked_group(telegram, officer, page)
        evening = EveningDriver(site, page.club.id, owner)
        week = (await evening.set(starting_in(23, place="Шайхана"))).weeks[0]
        await evening.remind(hours_since=2)
        invitation = await group.next_message()
        assert invitation.text.endswith(f"at {week.local_start[-5:]}. Will you come?")
        assert invitation.url == f"{site.url}/"
        await evening.change(week, skipped=True)
        assert (await group.next_message()).text.startswith("Кеш · @Орбита\nWe do not meet")


async def test_an_unsent_announcement_goes_with_its_author(site, telegram):
    async with club(site) as (page, owner, officer):
        group = await linked_group(telegram, owner, page)
        await nothing_unsent(site, telegram, group)
        # The group's messages then wait, as they do while Telegram is away.
        held = """UPDATE lobby.call_addresses SET free_at = now() + interval '1 hour' WHERE free_at <= now()
            AND id = (SELECT address_id FROM lobby.telegram_groups WHERE club_id = :id) RETURNING id"""
        [(address_id,)] = await eventually(lambda: sql(site, held, id=page.club.id))
        for author in (owner, officer):
            await announce(author, page, author.name)
        await officer.call(DeleteAccountRequest(password=PASSWORD))
        unsent = sql(site, "DELETE FROM lobby.calls WHERE address_id = :id RETURNING body", id=address_id)
        assert unsent == [(owner.name,)]
