import asyncio

from playwright.async_api import expect

from tests.browser.harness import all_do, leader_first
from tests.browser.person import DESKTOP, LANDSCAPE, MATCH_OVER, ROUND_OVER, Person

# A stray is a tile or an end that is off the screen, or under a seat, a tip or a panel.
ENDS_AND_STRAYS = """() => {
  const boxes = (query) => [...document.querySelectorAll(query)].map((it) => it.getBoundingClientRect());
  const covers = boxes(".plate > *, .facts, .tip p, .doubles-options, .ours, .result, .notices");
  const meet = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
  const strays = boxes(".laid > *, .end > *").filter(
    (box) => box.left < 0 || box.right > innerWidth || covers.some((cover) => meet(box, cover))
  );
  return [document.querySelectorAll(".end").length, strays.length];
}"""


async def finish_round(people: list[Person], on_turn=None) -> None:
    """Plays the round out, the first player by taps, and counts the tiles on show."""
    first, *others = people
    await asyncio.gather(
        first.play_until(ROUND_OVER, on_turn), *(one.hurry_until(ROUND_OVER) for one in others)
    )
    for person in people:
        await expect(person.page.locator(".result .deal-check.fair")).to_be_visible()
        await expect(person.page.locator(".open-hands li")).to_have_count(len(people))
    if len(people) == 4:
        await expect(people[0].page.locator(".board .tile-face, .open-hands .tile-face")).to_have_count(28)


async def test_sea_kozel_for_two_draws_from_the_boneyard(harness):
    # Now and then a round needs no draw. The tiles on show tell: they are the 14 dealt, and those drawn.
    on_show = 14
    while on_show == 14:
        people = await harness.table_of(2, variant="sea")
        page = people[0].page
        await expect(page.locator(".boneyard")).to_have_text("Boneyard: 14")
        await finish_round(people)
        on_show = await page.locator(".board .tile-face, .open-hands .tile-face").count()
    assert 14 < on_show <= 28

    await page.locator(".score").click()
    if await page.locator(MATCH_OVER).count():
        # After a knockout the sheet opens folded.
        await page.locator("dialog summary").click()
    await expect(page.locator("dialog details[open] .arithmetic")).to_contain_text("In hand:")
    await people[0].screenshot("sea-arithmetic-360")


async def test_three_play_each_for_themselves(harness):
    people = await harness.table_of(3, direction="counterclockwise")
    page = people[0].page
    await expect(page.locator(".boneyard")).to_have_text("Boneyard: 7")
    await expect(page.locator(".plate.left .name")).to_have_text(people[1].name)
    await expect(page.locator(".plate.right .name")).to_have_text(people[2].name)
    await finish_round(people)
    await expect(page.locator(".score > span")).to_have_count(3)
    await people[0].screenshots("three-round-over")


async def test_osel_grows_four_arms_that_stay_on_a_phone_screen(harness):
    people = await harness.seat([await harness.person("kk") for _ in range(4)], variant="osel")
    photographer = people[0]

    async def look() -> None:
        await photographer.screenshot("osel-cross-360", audit=False)
        # With four players the lead is 1-1, so there is a cross as soon as there is a tile.
        assert await photographer.page.evaluate(ENDS_AND_STRAYS) in ([0, 0], [4, 0])
        # web/test/layout.test.ts holds the tiles' width on a table of this size.
        table = await photographer.page.locator(".board").bounding_box()
        assert (table["width"], table["height"]) == (360, 440)

    await finish_round(people, look)
    # A page that is opened on a line shows it without waiting for a move.
    await photographer.page.reload()
    await expect(photographer.page.locator(".end")).to_have_count(4)
    for size in (LANDSCAPE, DESKTOP):
        await photographer.page.set_viewport_size(size)
        await photographer.screenshot(f"osel-over-{size['width']}")
        assert await photographer.page.evaluate(ENDS_AND_STRAYS) == [4, 0]


async def test_osel_closes_an_end_with_a_double_face_down(harness):
    people = await harness.table_of(2, variant="osel", target=501)
    closed = ".laid:not(.pending) .face-down"

    async def play_until_closed(person: Person) -> None:
        async def close_an_end() -> None:
            page = person.page
            doubles = page.locator(", ".join(f".hand .fits[value='{suit}-{suit}']" for suit in range(7)))
            if await page.locator(".laid").count() and await doubles.count():
                await doubles.first.click()
                await page.locator(".doubles-options input").check()
                await person.screenshot("osel-face-down-360")
                await page.locator(".choices > .primary").click()
                # The move is shown at once, and this waits for the server to have taken it.
                await person.first_of(closed)

        await person.play_until(closed, close_an_end)

    await all_do(people, play_until_closed)
    for person in people:
        await expect(person.page.locator(closed).first).to_be_visible()
        assert await person.page.locator(".end").count() in (1, 3)


async def test_one_tap_lifts_a_tile_and_another_on_it_or_on_an_end_lays_it(harness):
    people = [await harness.person(has_touch=True) for _ in range(2)]
    leader, other = await leader_first(await harness.seat(people))
    lead = leader.page.locator(".hand .fits")
    await lead.tap()
    await expect(lead).to_have_attribute("aria-pressed", "true")
    await expect(leader.page.locator(".laid")).to_have_count(0)
    await lead.tap()
    await expect(other.page.locator(".laid")).to_have_count(1)

    while await other.first_of(".hand .fits", ".choices > .primary") != ".hand .fits":
        await other.tap_unless_gone(".choices > .primary")
    await other.page.locator(".hand .fits").first.tap()
    await other.page.locator(".end:enabled").last.tap()
    await expect(leader.page.locator(".laid")).to_have_count(2)
