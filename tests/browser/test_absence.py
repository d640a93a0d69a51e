from playwright.async_api import expect

from tests.browser.harness import leader_first
from tests.browser.person import MATCH_OVER, MY_TURN


async def test_a_bot_plays_for_a_leaver_until_the_seat_is_taken_back(harness):
    leaver, other = await leader_first(await harness.table_of(2))
    await leaver.choose_from_menu("Leave the table", confirm=True)
    await expect(other.page.locator(".plate.across")).to_contain_text("a bot plays")
    await expect(other.page.locator(".laid").first).to_be_visible()
    await leaver.sees("A bot is playing for you.")
    await leaver.screenshot("bot-has-seat-360")

    await leaver.button("Take my seat back").click()
    await expect(other.page.locator(".plate.across")).not_to_contain_text("a bot plays")
    await expect(leaver.page.locator(".notice")).to_have_count(0)

    await leaver.choose_from_menu("Leave the table", confirm=True)
    await leaver.sees("A bot is playing for you.")
    elsewhere = await harness.call(leaver, "LobbyService/OpenTable", rules={"players": 2})
    await harness.call(
        await harness.account(), "LobbyService/TakeSeat", table_id=elsewhere["table"]["id"], seat=1
    )
    await leaver.sees("You gave this seat up")
    await expect(leaver.button("Take my seat back")).to_have_count(0)
    await leaver.screenshot("seat-given-up-360")


# The tags that stick out of the box that shows them.
_CUT_TAGS = """() => [...document.querySelectorAll(".tags span")].filter((tag) => {
  const box = tag.closest(".tags-place, .who");
  return tag.getBoundingClientRect().right > box.getBoundingClientRect().right + 1;
}).map((tag) => tag.textContent)"""


async def test_a_bot_is_labelled_in_full_on_a_phone_in_every_language(harness):
    labels = {"en": "a bot plays", "ru": "играет бот", "kk": "бот ойнайды"}
    people = await harness.seat([await harness.person(locale) for locale in ("ru", "kk", "en", "en")])
    for leaver in people[2:]:
        await leaver.choose_from_menu("Leave the table", confirm=True)
    for person, language in zip(people, ("ru", "kk", "en"), strict=False):
        await expect(person.page.locator(".plate .tags", has_text=labels[language])).to_have_count(
            1 + (language != "en")
        )
        assert await person.page.evaluate(_CUT_TAGS) == []
        await person.screenshot(f"bot-partner-{language}-360", audit=False)


async def test_friends_pause_and_partners_resign(harness):
    first, second, partner, fourth = people = await harness.table_of(4)
    await first.choose_from_menu("Offer a pause")
    await second.sees(f"A pause is offered by {first.name}")
    await second.screenshot("pause-offered-360")
    for person in people[1:]:
        await person.button("Agree").click()
    for person in people:
        await person.sees("The game is paused.")
        await expect(person.page.locator(MY_TURN)).to_have_count(0)
    await fourth.button("Play on").click()
    await expect(first.page.locator(".notice")).to_have_count(0)

    await first.choose_from_menu("Resign", confirm=True)
    await partner.button("Decline").click()
    await expect(first.page.locator(".notice")).to_have_count(0)
    await first.choose_from_menu("Resign", confirm=True)
    await partner.sees("Your partner offers to resign.")
    await expect(second.page.locator(".notice")).to_have_count(0)
    await partner.button("Resign").click()
    await expect(second.page.locator(MATCH_OVER)).to_contain_text(
        f"The goats: {first.name} and {partner.name}"
    )
