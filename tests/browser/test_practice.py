import re

import pytest
from playwright.async_api import expect

from tests.browser.person import MATCH_OVER


@pytest.fixture(scope="module")
def stack(quick_stack):
    return quick_stack


@pytest.mark.timeout(600)
async def test_a_learner_takes_a_hint_plays_the_easy_bots_and_opens_the_review(harness):
    person = await harness.person()
    page = person.page
    await page.goto("/")
    await page.locator("a[href='/new']").click()
    await page.locator("input[name=name]").fill(person.name)
    await page.locator(".fold summary").click()
    await page.locator("input[name=clock]").uncheck()
    await person.field("The opponents' level").select_option(label="Easy")
    await person.button("Practise with bots").click()

    await person.button("Hint").click()
    advice = await page.locator(".advice").inner_text()
    assert await page.locator(".hand [aria-pressed=true]").first.get_attribute("value") in advice
    await person.screenshot("hint-360")
    await person.hurry_until(MATCH_OVER)

    await person.link("Review").click()
    # The bot searches every move of the match, which on a busy machine takes a minute or more.
    await expect(page.locator(".luck")).to_be_visible(timeout=300_000)
    await expect(page.locator(".luck tbody tr")).to_have_count(
        await page.locator(".replay-controls option").count()
    )
    await expect(page.locator(".chances .side-0")).to_be_attached()
    await person.screenshots("review")
    # Three of the four have played a whole match without thought, which makes some 20 mistakes.
    seat = page.locator(".review-seats button").filter(has_text=re.compile(r"\b[1-9]\d* mistake")).last
    await seat.click()
    listed = page.locator(".mistakes li")
    await expect(listed).to_have_count(int((await seat.locator("small").inner_text()).split()[0]))
    await listed.last.locator("a").first.click()
    await expect(page.locator(".hand [data-marks~=better]").first).to_be_visible()
