import asyncio
import re

from playwright.async_api import expect

from tests.browser.harness import all_do, leader_first
from tests.browser.person import MATCH_OVER, Person


async def test_a_public_table_is_found_in_the_hall_and_watched_with_no_hand_in_sight(harness):
    host, guest, spectator = await harness.new_person(), await harness.person(), await harness.person()
    await all_do([guest, spectator], lambda person: person.page.goto("/"))
    await host.page.goto("/")
    await host.link("Own table").click()
    await host.field("Your name").fill(host.name)
    await host.page.locator(".fold summary").click()
    await host.field("The match is played to").fill("51")
    await host.page.locator(".fold summary").click()
    await host.page.locator(".presets [value=two]").click()
    await host.sees("The match is played to: 51")
    await host.screenshots("own-table-house-rules")
    await host.field("Anyone may join and watch").check()
    await host.button("Open a table").click()

    listed = re.compile(rf"{host.name} \(guest\).*Free seats: 1")
    await guest.page.get_by_role("link", name=listed).click()
    await guest.field("Your name").fill(guest.name)
    await guest.button("Sit here").click()
    await all_do([host, guest], Person.hand)

    await spectator.page.get_by_role("link", name=re.compile(f"{host.name}.*Watch")).click()
    await spectator.sees("You are watching.")
    leader, other = await leader_first([host, guest])
    await leader.move()
    await expect(spectator.page.locator(".laid").first).to_be_visible()
    await expect(spectator.page.locator(".plate")).to_have_count(2)
    await expect(spectator.page.locator(".hand, .open-hands, .choices")).to_have_count(0)
    await expect(spectator.button("Table talk")).to_have_count(0)
    await spectator.screenshots("watching")
    await spectator.button("Table menu").click()
    await expect(spectator.page.locator("dialog .button")).to_have_text(["Rules", "Settings"])
    await spectator.button("Close").click()

    second_tab = await guest.page.context.new_page()
    await second_tab.goto("/sign-in")
    await expect(second_tab.locator("main")).to_contain_text("You are in a match. Finish it or leave it")
    await expect(second_tab.locator("form")).to_have_count(0)
    await second_tab.close()

    await other.choose_from_menu("Resign", confirm=True)
    await expect(spectator.page.locator(MATCH_OVER)).to_contain_text(other.name)
    await expect(spectator.button("One more")).to_have_count(0)


async def test_one_more_keeps_the_evenings_tally(harness):
    winner, loser = people = await harness.table_of(2)
    asked, sockets = [], []
    await loser.choose_from_menu("Resign", confirm=True)
    await expect(winner.page.locator(".tally b")).to_have_text(["1", "0"])
    first = winner.page.url
    winner.page.on("request", asked.append)
    winner.page.on("websocket", sockets.append)
    await winner.button("One more").click()
    await expect(winner.page.locator(".chair.kept")).to_contain_text(loser.name)
    await loser.sees("The next table is open")
    await expect(loser.page.locator(".notice")).to_have_count(0)
    await loser.screenshot("one-more-360")

    await loser.button("One more").click()
    await all_do(people, Person.hand)
    assert winner.page.url == loser.page.url != first
    await loser.choose_from_menu("Resign", confirm=True)
    await expect(loser.page.locator(".tally b")).to_have_text(["0", "2"])
    # The socket lasts from match to match, and nothing has been said.
    second = winner.page.url.rpartition("/")[2].encode()
    bodies = [request.post_data_buffer for request in asked if request.url.endswith("/ListRemarks")]
    assert (sockets, [body for body in bodies if second in body]) == ([], [])

    await winner.button("One more").click()
    await expect(winner.page.locator(".chair.kept")).to_be_visible()
    await loser.page.goto(first)
    await loser.page.wait_for_url(winner.page.url)
    latecomer = await harness.person()
    await latecomer.page.goto(f"{first}.")
    await latecomer.page.wait_for_url(winner.page.url)
    await winner.button("Free a seat").click()
    await winner.screenshots("free-a-seat")
    await winner.button(f"Free: {loser.name} (guest)").click()
    await expect(latecomer.button("Sit here")).to_be_enabled()


async def test_a_partner_and_a_friend_are_called_to_a_table_and_a_match_is_not_disturbed(harness):
    host, partner, friend = [await harness.account() for _ in range(3)]
    await harness.pair(host, partner)
    await partner.page.goto("/rules")
    await friend.page.goto("/")
    await host.page.goto("/people")
    await host.button("Invite a friend").click()
    await host.button("By name").click()
    await host.field("Their name on this site").fill(friend.name)
    await host.button("Send the invitation").click()
    await friend.sees(f"{host.name} wants to be friends")
    await friend.button("Accept").click()
    await host.button("Close").click()
    await expect(host.page.get_by_role("link", name=f"{friend.name} online")).to_be_visible()
    await host.screenshots("people")
    await friend.button("Practise with bots").click()
    await friend.hand()

    await host.link("Play").click()
    await host.link("Own table").click()
    await host.page.get_by_label("Opposite me").select_option(label=partner.name)
    await host.field("Rated").check()
    await host.button("Open a table").click()
    await expect(host.page.locator(".chair.across.kept")).to_contain_text(partner.name)
    await host.button(f"Invite: {friend.name}").click()
    await expect(host.button(f"Invited: {friend.name}")).to_be_disabled()
    await host.screenshots("gathering-rated")
    await partner.sees(f"{host.name} invites you to a table")
    await partner.button("Accept").click()
    await expect(partner.page.locator(".chair.near.taken")).to_have_text(f"{partner.name}you")

    # The hint that the seat is freed also makes the page ask for the talk once more.
    partner.foreseen.append(r"403.*/ListRemarks$")
    await host.button("Free a seat").click()
    await host.button(f"Free: {partner.name}").click()
    await partner.sees("You no longer have a seat at this table.")
    await partner.screenshots("seat-freed")

    await friend.button("Table menu, 1 waiting for you").click()
    await expect(friend.page.locator(".notices .notice")).to_have_count(0)
    await friend.sees(f"{host.name} invites you to a table")
    await friend.button("Decline").click()
    await expect(friend.page.locator("dialog .notice")).to_have_count(0)


async def test_a_player_who_stands_up_is_not_told_that_they_lost_their_seat(harness):
    host, guest = await harness.person(), await harness.person()
    await guest.sit(await host.open_table("kozel"), 1)
    guest.foreseen.append(r"403.*/ListRemarks$")

    async def hold_the_answer(route):
        response = await route.fetch()
        await answered.wait()
        await route.fulfill(response=response)

    answered = asyncio.Event()
    await guest.page.route("**/LeaveSeat", hold_the_answer)
    await guest.button("Stand up").click()
    await expect(guest.button("Sit here").first).to_be_disabled()
    await expect(guest.page.get_by_text("You no longer have a seat")).to_have_count(0)
    answered.set()
    await guest.page.wait_for_url("/")


async def test_a_refusal_on_the_way_to_a_table_is_told_by_its_cause(harness):
    host, blocked = await harness.new_person(), await harness.new_person()
    for person in (host, blocked):
        player = (await harness.call(person, "AccountService/SignInAsGuest", name=person.name))["player"]
    await harness.call(host, "PeopleService/SetRegard", player_id=player["id"], regard="REGARD_BLOCKED")
    table = (await harness.call(host, "LobbyService/OpenTable", public=True))["table"]
    blocked.foreseen.append(r"403.*/TakeSeat$")
    await blocked.page.goto(f"/t/{table['id']}")
    await blocked.button("Sit here").first.click()
    await blocked.sees("You cannot share an open table with one of these players.")
    await blocked.button("Menu").click()
    await blocked.button("РУС").click()
    await blocked.page.keyboard.press("Escape")
    await blocked.sees("С одним из этих игроков вам нельзя сесть за открытый стол.")
