from playwright.async_api import expect

from kozel.v1.lobby_pb2 import GetSiteResponse
from kozel.v1.puzzle_pb2 import GetPuzzleRequest
from tests.course import COURSE, STEPS, asked

TASK, RIGHT, WRONG = ".lesson-text:not([data-tone])", "[data-tone=right]", "[data-tone=wrong]"
NEXT = ".lesson-next"
TO_DO = f"{NEXT}, .lesson-numbers, .choices"


async def watch_the_others(page):
    while not await page.locator(TO_DO).count():
        await page.clock.fast_forward(1000)


async def solve(person, name):
    page, step = person.page, STEPS[name]
    await watch_the_others(page)
    if "answer" in step:
        await person.button(str(step["answer"])).click()
    else:
        move = asked(name, 1).round.plays[-1].move
        if len(move.tiles) > 1:
            await page.locator(".choices > .button").click()
        elif move.tiles:
            await page.locator(f".hand [value='{move.tiles[0]}']").click()
        ways = [legal for legal in asked(name).round.legal_moves if legal.tiles == move.tiles]
        await page.locator(".choices > .primary").nth(ways.index(move)).click()
    await watch_the_others(page)
    await person.first_of(RIGHT)


async def test_a_newcomer_goes_through_five_lessons_to_a_first_match(harness):
    person = await harness.person()
    page = person.page
    await page.clock.install()
    await page.goto("/")
    await person.link("Learn").click()
    await page.get_by_role("link", name="Start here").click()

    await page.locator(".hand [value='4-5']").click()
    await expect(page.locator(WRONG)).to_contain_text("A match begins with 1-1")
    await solve(person, "lead")
    await page.locator(NEXT).click()
    await watch_the_others(page)
    await page.locator(".hand [value='0-1']").click()
    await expect(page.locator(WRONG)).to_contain_text("0-1 does not fit: the ends are 3 and 6")
    await expect(page.locator(".hand [value='2-3']")).to_be_in_viewport(ratio=1)
    await solve(person, "match")

    await page.reload()
    await watch_the_others(page)
    await expect(page.locator(TASK)).to_contain_text("Your 4-5 fits both ends")
    await page.locator(".hand [value='4-5']").click()
    await person.button("On the 5").click()
    await expect(page.locator(WRONG)).to_contain_text("it made both ends fours")
    await person.screenshot("lesson-360")
    await person.button("Try again").click()

    for lesson in COURSE["lessons"]:
        if lesson["name"] != "tiles":
            await page.get_by_role("link", name="Next lesson").click()
        for name in [step["name"] for step in lesson["steps"] if step["name"] not in ("lead", "match")]:
            if name == "count":
                await person.button("25").click()
                await expect(page.locator(WRONG)).to_contain_text("The winners' tiles do not count")
                await person.screenshot("lesson-count-360")
            await solve(person, name)
            await page.locator(NEXT).click()

    await person.field("Your name").fill(person.name)
    await person.button("Practise with bots").click()
    await expect(page.locator(".plate .tags")).to_have_text(["bot"] * 3)
    await page.goto("/learn")
    await expect(page.get_by_role("img", name="Done")).to_have_count(5)
    await page.locator(".learn a").first.click()
    await person.hand()
    await expect(page).to_have_title("Puzzles · Kozel")
    await page.locator("a[href='/learn']").first.click()
    await page.get_by_role("link", name="My progress").click()
    await expect(page).to_have_title("My progress · Kozel")


async def test_with_no_practice_tables_the_last_lesson_leads_to_the_queue(harness):
    person = await harness.person()
    page = person.page

    async def without_practice(route):
        answer = await route.fetch()
        site = GetSiteResponse.FromString(await answer.body())
        site.practice_tables = False
        await route.fulfill(body=site.SerializeToString(), content_type=answer.headers["content-type"])

    await page.route("**/GetSite", without_practice)
    await page.add_init_script("""localStorage["kozel:lesson:partner:step"] = '{"value": "suit"}'""")
    await page.clock.install()
    await page.goto("/learn/5")
    await solve(person, "suit")
    await page.locator(NEXT).click()
    await person.field("Your name").fill(person.name)
    await expect(person.button("Practise with bots")).to_have_count(0)
    await person.button("Find a game").click()
    await person.first_of(".home-waiting")
    async with page.expect_request("**/GetPuzzle") as request:
        await person.link("Solve puzzles").click()
    assert GetPuzzleRequest.FromString((await request.value).post_data_buffer).beginner
    await expect(page.locator(".inbox")).to_contain_text("Looking for players")
    await expect(page.locator(".hand")).to_be_in_viewport(ratio=1)
    await harness.call(person, "QueueService/LeaveQueue")
