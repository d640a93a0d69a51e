from playwright.async_api import expect


async def test_a_pair_is_made_from_a_players_page_renamed_and_left_and_the_player_blocked(harness):
    first, second = await harness.account(), await harness.account()
    seconds_id = (await harness.call(second, "AccountService/GetMe"))["player"]["id"]
    await second.page.goto("/people")
    await first.page.goto(f"/players/{seconds_id}")
    await first.sees("No rating yet.")
    await first.screenshots("player")
    await first.button("Be partners").click()
    await first.button("Send the invitation").click()
    await first.button("Close").click()
    await second.button("Accept").click()

    await first.page.locator(".profile-links a").click()
    await expect(first.page.locator("h1")).to_contain_text(" and ")
    await first.button("Rename").click()
    await first.field("The pair's name").fill("Көктөбе")
    first.foreseen.append(r"400.*/RenamePair$")
    pair_id = first.page.url.rpartition("/")[2]
    await harness.call(second, "PeopleService/RenamePair", pair_id=pair_id, name="Медеу")
    await first.button("Save").click()
    await first.sees("It is now called “Медеу”.")
    await first.screenshot("pair-renamed-meanwhile-360")
    await first.button("Save").click()
    await expect(first.page.locator("h1")).to_have_text("Көктөбе")
    await second.sees("Көктөбе")
    await first.button("Leave the pair").click()
    await first.page.locator("dialog .danger").click()
    await first.sees("This pair has parted.")

    await first.link(second.name).click()
    await first.page.locator("summary").click()
    await first.button("Block").click()
    await first.page.locator("dialog .danger").click()
    await expect(first.button("Unblock")).to_be_visible()
    await first.link("Friends").click()
    await first.sees("Muted and blocked")
    await first.button("Unblock").click()
    await expect(first.page.get_by_text(second.name)).to_have_count(0)


async def test_a_link_that_another_took_first_is_offered_no_more(harness):
    sender, quick, slow = [await harness.account() for _ in range(3)]
    link = (await harness.call(sender, "PeopleService/Invite", kind="INVITATION_KIND_FRIEND"))["invitation"]
    await slow.page.goto(f"/i/{link['id']}")
    await slow.sees("wants to be friends")
    await harness.call(quick, "PeopleService/AnswerInvitation", invitation_id=link["id"], accept=True)
    slow.foreseen.append("404.*Invitation$")
    await slow.button("Accept").click()
    await slow.sees("Ask for a new one.")
    await expect(slow.button("Accept")).to_have_count(0)
