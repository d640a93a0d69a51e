import re

import pytest_asyncio
from playwright.async_api import expect

from tests.browser.harness import BrowserHarness
from tests.browser.person import PASSWORD


@pytest_asyncio.fixture(loop_scope="session")
async def with_bot(browser, site, harness):
    """People on a site that has a bot. `harness` closes their browsers, and checks their logs."""
    with_bot = BrowserHarness(browser, site.url)
    with_bot.people = harness.people
    return with_bot


async def tap_into_telegram(person, label):
    """Taps a link to the bot, and returns its address without following it."""
    link = person.link(label)
    await link.evaluate("link => link.addEventListener('click', (event) => event.preventDefault())")
    await link.click()
    return await link.get_attribute("href")


async def test_a_chat_is_linked_called_and_used_to_sign_in_and_a_group_is_linked(with_bot, telegram):
    owner, in_telegram, chat = await with_bot.account(), await with_bot.person("ru"), telegram.chat()
    await owner.page.goto("/calls")
    chat.open(await tap_into_telegram(owner, "Link Telegram"))
    await owner.sees("Linked to “Гү…”")
    await owner.screenshot("telegram-linked")
    await owner.button("Confirm with my password").click()
    await owner.field("Password").fill(PASSWORD)
    await owner.page.get_by_role("dialog").get_by_role("button", name="Confirm with my password").click()
    await expect(owner.button("Confirm with my password")).to_have_count(0)
    for _ in range(2):
        await chat.next_message()

    await with_bot.call(owner, "CallService/SendTestCall")
    await in_telegram.page.goto((await chat.next_message()).url)
    await expect(in_telegram.page).to_have_url(re.compile(r"\d/calls$"))
    await in_telegram.sees("Подключён: «Гү…»")
    async with in_telegram.page.expect_response("**/GetCallSettings"):
        await in_telegram.page.reload()

    club = await with_bot.call(owner, "ClubService/FoundClub", settings={"name": "Орбита"})
    await owner.page.goto(f"/clubs/{club['club']['id']}")
    await owner.button("Telegram group").click()
    telegram.chat(title="<i>Наш двор").open(await tap_into_telegram(owner, "Choose a group"))
    await owner.sees("The group “<i>Наш двор” is linked.")

    # Telegram's browser is in another language, which must not become the bot's.
    assert (await chat.ask("/help")).text.startswith("You are")
    new_phone = in_telegram
    await new_phone.page.locator(".masthead > button").click()
    await new_phone.page.locator("dialog [lang=en]").click()
    await new_phone.page.context.clear_cookies()
    await with_bot.call(new_phone, "AccountService/SignInAsGuest", name="Guest")
    await new_phone.page.goto("/recover")
    chat.open(await tap_into_telegram(new_phone, "Sign in through Telegram"))
    link = (await chat.next_message()).url
    # A guest who is in a match would lose their seat.
    playing, _ = await with_bot.table_of(2)
    for page in ("/sign-in", link):
        await playing.page.goto(page)
        await playing.sees("Finish it or leave it first.")
    await new_phone.page.goto(link)
    await new_phone.sees("You are playing as the guest Guest.")
    await new_phone.screenshot("telegram-sign-in")
    owner.foreseen.append("401")
    await new_phone.button(f"Sign in as {owner.name}").click()
    await new_phone.button("I forgot my password").click()
    await new_phone.field("New password").fill(PASSWORD * 2)
    await new_phone.button("Change the password").click()
    await new_phone.sees("The password is changed")
    await with_bot.call(new_phone, "AccountService/SignIn", name=owner.name, password=PASSWORD * 2)


async def test_a_site_with_no_bot_offers_none(harness):
    person = await harness.person()
    async with person.page.expect_response("**/GetTelegram"):
        await person.page.goto("/sign-in")
    assert await harness.call(person, "TelegramService/GetTelegram") in ({}, {"botName": ""})
    await expect(person.page.get_by_text("Telegram")).to_have_count(0)
