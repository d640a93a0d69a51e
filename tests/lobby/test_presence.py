from tests.community.club_driver import Club
from tests.community.users import ban, users


async def test_a_banned_member_is_at_once_offline_on_the_clubs_page(site):
    async with users(site, 2) as [owner, member]:
        club = await Club.found(owner, members=[member])

        async def is_online():
            return {one.player.id: one.online for one in (await club.page(owner)).members}[member.id]

        await member.inbox()
        assert await is_online()
        await ban(site, member)
        assert not await is_online()
