import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.harness import all_do
from tests.browser.person import DESKTOP, MATCH_OVER, ROUND_OVER, Person
from tests.command import run_kozel


# A match has no fixed length, and a long one on a busy machine takes minutes.
@pytest.mark.timeout(600)
async def test_four_people_play_a_match_to_101(harness, tmp_path):
    people = [
        await harness.person(),
        await harness.person("kk-KZ"),
        await harness.person("ru-RU", color_scheme="dark"),
        await harness.person(viewport=DESKTOP),
    ]
    host, kazakh, russian, desktop = people
    link = await host.open_table()
    for seat, person in enumerate(people[1:], 1):
        await person.sit(link, seat)
    hands = [await person.hand() for person in people]
    assert len({tile for hand in hands for tile in hand}) == 28
    await expect(host.page.locator(".plate.across")).to_contain_text(re.compile(f"{russian.name}.*partner"))

    await kazakh.page.reload()
    assert await kazakh.hand() == hands[1]

    async def first_round(person: Person) -> None:
        # The two other phones show the same screens, and an audit tries both themes.
        turns, is_audited = 0, person is kazakh or person is desktop

        async def on_turn() -> None:
            nonlocal turns
            if (turns := turns + 1) == 4:
                await person.screenshot(f"table-seat-{people.index(person)}", audit=is_audited)

        await person.play_until(ROUND_OVER, on_turn)
        await expect(person.page.locator(".open-hands li")).to_have_count(4)
        await expect(person.page.locator(".result .deal-check.fair")).to_be_visible()
        await expect(person.page.locator(".result h2")).to_have_text(re.compile(r".+: .+\.$"))
        await person.screenshot(f"round-over-seat-{people.index(person)}", audit=is_audited)

    await all_do(people, first_round)
    await all_do(people, lambda person: person.hurry_until(MATCH_OVER))
    await kazakh.screenshots("match-over")
    await expect(host.page.locator(".result .deal-check.fair")).to_be_visible()
    goats_named = await host.page.locator(MATCH_OVER).inner_text()
    await expect(desktop.page.locator(".result .deal-check.fair")).to_be_visible()
    ours, theirs = await desktop.page.locator("aside .sheet-row.total b").all_text_contents()

    # The review of a whole match is tested elsewhere, and costs seconds of CPU.
    review = await host.link("Review").get_attribute("href")
    await host.page.goto(review.removesuffix("/review"))
    await expect(host.page.locator(".replay")).to_be_visible()
    await host.page.get_by_role("link", name="My matches").click()
    await expect(host.page.locator(".summary")).to_be_visible()
    await host.open_from_site_menu("Check a match")
    await expect(host.page.locator(".drop")).to_be_visible()
    await host.page.go_back()
    await host.page.locator(".summary").click()
    async with host.page.expect_download() as downloading:
        await host.page.get_by_role("link", name="Download the match file").click()
    file = tmp_path / "match.json"
    await (await downloading.value).save_as(file)

    verified = run_kozel("verify", "--json", file)
    assert verified.returncode == 0, verified.stderr
    verdict = json.loads(verified.stdout)
    assert (verdict["ok"], verdict["finished"], verdict["shuffle"]) == (True, True, "verified")
    # A slate puts its reader's pair first, and the desktop is in the second pair.
    assert [int(theirs), int(ours)] == verdict["rounds"][-1]["score"]
    (goats,) = verdict["goats"]
    names = f"{people[goats].name} and {people[goats + 2].name}"
    assert goats_named == (f"The goats: {names}" if goats else names)
    await expect(host.page.locator(".match-result h2")).to_contain_text(
        "We win!" if goats else "We are the goats"
    )
    assert [sorted(hand) for hand in json.loads(file.read_text())["rounds"][0]["hands"]] == hands

    # A reload of a finished table still has the goats, and this device's own check of the deal.
    await kazakh.page.reload()
    await expect(kazakh.page.locator(".result .deal-check.fair")).to_be_visible()
    sheet, table_url = kazakh.page.locator("dialog .score-sheet"), kazakh.page.url
    await kazakh.page.locator(".result-links > .button").first.click()
    await kazakh.screenshot("score-sheet-kk-360")
    await kazakh.page.go_back()
    await expect(sheet).to_have_count(0)
    assert kazakh.page.url == table_url
    # A dialog that is closed in any other way leaves nothing for Back to stop at.
    for close in (lambda: kazakh.page.keyboard.press("Escape"), kazakh.page.reload):
        await kazakh.page.locator(".score").click()
        await expect(sheet).to_be_visible()
        assert await kazakh.page.evaluate("history.state") == {"dialogs": 1}
        await close()
        await kazakh.page.wait_for_function("() => history.state === null")
    await kazakh.page.goto("/history")
    await expect(kazakh.page.locator(".summary")).to_have_count(1)
    await kazakh.screenshots("history")
