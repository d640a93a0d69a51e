import re

from playwright.async_api import expect

from kozel.v1.club_pb2 import ROLE_MEMBER
from tests.community.users import sql


async def test_a_club_is_founded_joined_called_to_a_table_and_handed_over(harness):
    owner, applicant, invited = [await harness.account() for _ in range(3)]
    await harness.pair(applicant, invited)
    await owner.page.goto("/clubs")
    await owner.button("Found a club").click()
    await owner.field("The club's name").fill("Орбита-3 ауласы")
    await owner.field("A few words about it").fill("Играем по пятницам.\n<i>Чай свой.</i>")
    await owner.button("By request").click()
    await owner.page.get_by_text("House rules and clock").click()
    await owner.page.locator("[name=target]").fill("125")
    await owner.page.get_by_role("dialog").get_by_role("button", name="Found a club").click()
    await owner.sees("<i>Чай свой.</i>")
    await owner.button("Change the emblem").click()
    await owner.button("Dombra").click()
    await expect(owner.page.locator("dialog")).to_have_count(0)
    await owner.button("Change the emblem").click()
    await expect(owner.button("Dombra")).to_have_attribute("aria-pressed", "true")
    await owner.button("Close").click()

    await applicant.page.goto("/clubs")
    await applicant.field("Find a club").fill("орбита")
    await expect(applicant.page.locator(".directory li")).to_have_count(1)
    await applicant.screenshot("clubs")
    await applicant.page.get_by_role("link", name="Орбита-3").click()
    await applicant.button("Ask to join").click()
    await applicant.sees("Your request is sent.")
    club_url = owner.page.url
    await owner.page.goto("/")
    await owner.sees("1 waiting to join")
    await owner.screenshot("club-applicant")
    await owner.button("Answer").click()
    await owner.sees("<i>Чай свой.</i>")
    await expect(owner.page.get_by_text("1 waiting to join")).to_be_in_viewport()
    await owner.button("Answer").click()
    await expect(owner.button(f"Change the role: {applicant.name}")).to_be_in_viewport()
    await owner.button(f"Change the role: {applicant.name}").click()
    await owner.button("Admit").click()
    await applicant.sees("Members")

    await owner.button("Invite to the club").click()
    await invited.page.goto(await owner.field("Invitation link").input_value())
    await owner.button("Close").click()
    await invited.button("Join the club").click()
    await owner.button("Write an announcement").click()
    await owner.field("For all members to read").fill("В субботу турнир.\nСбор в 18:30.")
    await owner.button("Put it up").click()
    announcement = invited.page.get_by_text("В субботу турнир")
    assert await announcement.inner_text() == "В субботу турнир.\nСбор в 18:30."
    await expect(invited.page.locator(".ranked .yours")).to_contain_text(applicant.name)

    await owner.button("The club's settings").click()
    await owner.field("The club's name").fill("Орбита-4")
    club_id = club_url.rpartition("/")[2]
    stored = (await harness.call(owner, "ClubService/GetClub", club_id=club_id))["club"]["settings"]
    await harness.call(owner, "ClubService/EditClub", club_id=club_id, settings=stored | {"name": "Орбита"})
    owner.foreseen.append(r"400.*/EditClub$")
    await owner.button("Save").click()
    await owner.sees("Not saved: this was changed while you had it open.")
    await expect(owner.field("The club's name")).to_have_value("Орбита")
    await owner.screenshot("club-conflict")
    await owner.button("Save").click()

    await applicant.button("Open a club table").click()
    await applicant.button("Open a table").click()
    await applicant.sees("The match is played to: 125")
    await applicant.button("Call the club").click()
    await owner.sees("a table needs players")
    await owner.screenshots("club")
    await invited.button("To the table").click()
    await invited.page.locator(".chair[value='2']").click()
    await expect(applicant.page.locator(".chair.taken")).to_have_count(2)

    await owner.button(f"Change the role: {applicant.name}").click()
    await owner.button("Hand the club over").click()
    await owner.page.locator("dialog .danger").click()
    await owner.sees("3 members · officer")
    invited.foreseen.append(r"403.*/ListRemarks$")
    await owner.button(f"Change the role: {invited.name}").click()
    await owner.button("Remove from the club").click()
    await owner.page.locator("dialog .danger").click()
    await owner.sees("2 members")
    await invited.sees("This is for the club's members.")
    await expect(invited.page.locator(".chair:enabled")).to_have_count(0)
    await expect(invited.page.get_by_text("You are invited to play")).to_have_count(0)
    await invited.page.goto(owner.page.url)
    await invited.sees("You were removed from this club.")
    await owner.button("Leave the club").click()
    await owner.page.locator(".danger").click()
    await owner.page.wait_for_url("/clubs")
    await owner.sees("1 member · By request")


async def test_a_member_finds_the_club_and_a_friend_on_the_leaderboard(harness, stack):
    me = await harness.account()
    club = (await harness.call(me, "ClubService/FoundClub", settings={"name": "Көктем"}))["club"]
    sql(
        stack,
        """WITH added AS (
            INSERT INTO lobby.players (id, name, name_key)
            SELECT 'leaderboard' || n + 1, name, name
            FROM unnest(CAST(:names AS text[])) WITH ORDINALITY one(name, n)
            RETURNING id
        ), joined AS (
            INSERT INTO lobby.members (club_id, player_id, role)
            SELECT :club, id, :role FROM added WHERE id > 'leaderboard2'
        ) INSERT INTO rating.ratings
        SELECT id, 'kozel', false, 1917 - 17 * CAST(right(id, 1) AS int), 50, 20, false FROM added""",
        names=["Чемпион Қали", "Бауыржан ата", "Ольга Петровна", "Ғани", "Қалижан"],
        club=club["id"],
        role=ROLE_MEMBER,
    )
    rows, search = me.page.locator(".ranked li"), me.field("Find by name")
    await me.page.goto(f"/clubs/{club['id']}")
    await me.link("The club on the leaderboard").click()
    await expect(me.page.locator(".medallist")).to_have_count(3)
    await expect(rows).to_have_text([re.compile("^4Қалижан1815No. 5 on the site")])
    await me.screenshots("leaders-of-a-club")
    await search.fill("кали")
    await expect(me.page.locator(".medallist")).to_have_count(0)
    await me.field("Who is shown").select_option("")
    await expect(rows).to_have_text([re.compile("^1Чемпион Қали"), re.compile("^5Қалижан")])
    await rows.last.click()
    await expect(me.page.locator("h1")).to_contain_text("Қалижан")
    await me.page.go_back()
    await expect(search).to_have_value("кали")
    await me.link("Pairs").click()
    await me.sees("Nobody with this name has a rating here.")
