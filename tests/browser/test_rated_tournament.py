from tests.community.users import users


async def test_a_page_comes_to_a_rated_table_by_itself_and_sits_down_only_by_a_tap(harness, stack):
    me = await harness.account()
    await me.page.goto("/tournaments")
    await me.page.locator("main .button.primary").first.click()
    await me.page.locator("input[name=name]").fill("Кубок осени")
    await me.page.get_by_text("More settings").click()
    await me.field("Rated").check()
    await me.page.locator("dialog form .primary").click()
    await me.sees("Online, rated")
    tournament_id = me.page.url.split("/")[4]

    async with users(stack, 3) as others:
        names = [{"name": person.name} for person in (me, *others)]
        pairs = [{"add": {"players": two}} for two in (names[:2], names[2:])]
        for deed in (*pairs, {"start": True}, {"start": True}):
            await harness.call(me, "TournamentService/Organise", tournament_id=tournament_id, deed=deed)
        await me.sees("A rated match.")
        for other in others:
            table = await other.take_seat(me.page.url.rpartition("/")[2], 0)
        assert {place.player.id for place in table.places} == {"", *(other.id for other in others)}
        await me.page.locator("button.chair").click()
        await me.hand()
