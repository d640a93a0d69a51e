import asyncio
import re

from playwright.async_api import expect

from tests.browser.person import DESKTOP, Person
from tests.command import run_kozel

MARKUP = '<img src=x onerror="alert(1)"> <b>козёл</b>'


async def write(person: Person, text: str) -> None:
    await person.field("Your message").fill(text)
    await person.button("Send").click()


async def test_a_phrase_is_read_in_each_readers_language_and_markup_stays_text(harness):
    speaker, kazakh, russian = await harness.seat(
        [await harness.person(locale) for locale in ("en-GB", "kk-KZ", "ru-RU")]
    )
    await speaker.button("Table talk").click()
    await speaker.button("Good luck!").click()
    await expect(speaker.page.locator("dialog")).to_have_count(0)
    await kazakh.button("Әңгіме, жаңасы: 1").click()
    await expect(kazakh.page.locator(".remarks")).to_have_text("Әлия (қонақ): Сәттілік!")
    await russian.button("Разговор за столом, новых: 1").click()
    await expect(russian.page.locator(".remarks")).to_have_text("Әлия (гость): Удачи!")

    await speaker.button("Table talk").click()
    await write(speaker, MARKUP)
    await expect(kazakh.page.locator(".remarks bdi")).to_have_text(["Сәттілік!", MARKUP])
    await expect(kazakh.page.locator(":is(.remarks, .bubble) bdi *")).to_have_count(0)
    await kazakh.screenshots("talk")

    await russian.page.locator("dialog summary").click()
    await russian.page.get_by_role("region", name="Әлия").get_by_text("Скрыть сообщения").click()
    await russian.sees("Пока все молчат.")
    await russian.button("Показать сообщения").click()
    await expect(russian.page.locator(".remarks bdi")).to_have_text(["Удачи!", MARKUP])


async def test_a_player_who_lost_a_seat_while_offline_can_talk_after_sitting_down_again(harness):
    host, guest = await harness.person(), await harness.person()
    await guest.sit(await host.open_table(), 1)
    await guest.sees("Nothing has been said yet.")
    guest.foreseen += ["ERR_INTERNET_DISCONNECTED", r"403.*/ListRemarks$"]
    await guest.page.context.set_offline(True)
    await host.button("Free a seat").click()
    await host.button(f"Free: {guest.name} (guest)").click()
    await expect(host.page.locator(".chair.taken")).to_have_count(1)
    await guest.page.context.set_offline(False)
    await guest.sees("You no longer have a seat at this table.")

    await guest.button("Sit here").first.click()
    await write(guest, "Я снова тут")
    await host.sees("Я снова тут")


async def test_a_report_reaches_a_moderator_with_the_talk_and_the_measure_is_logged(harness, stack):
    rude, hurt = await harness.seat([await harness.account(), await harness.person()])
    moderator = await harness.account(viewport=DESKTOP)
    rude_id = (await harness.call(rude, "AccountService/GetMe"))["player"]["id"]
    done = await asyncio.to_thread(
        run_kozel, "admin", "moderator", moderator.name, "on", "--data", stack.data
    )
    assert done.returncode == 0, done.stderr

    await rude.button("Table talk").click()
    await write(rude, "Сам ты козёл")
    await hurt.button("Table talk, 1 new").click()
    await hurt.page.locator("dialog summary").click()
    await hurt.button("Report").click()
    await hurt.field("Insults").check()
    await hurt.field("More about it, if you wish").fill("Обзывается")
    await hurt.screenshot("report-360")
    await hurt.button("Send the report").click()
    await hurt.sees("A moderator will look at it.")

    await moderator.page.goto("/")
    await moderator.open_from_site_menu("Moderation")
    report = moderator.page.locator(".report", has_text=rude.name)
    for text in ("Insults", "Обзывается", "Сам ты козёл", f"{hurt.name} (guest)"):
        await expect(report).to_contain_text(text)
    await moderator.screenshots("moderation")
    await report.get_by_role("button", name="Mute for all").click()
    await moderator.field("7 days").check()
    await moderator.button("Do it").click()
    await expect(report).to_have_count(0)

    await rude.sees(re.compile("has stopped you from writing until .*. You can still play."))
    await rude.sees("Reason: Insults")
    # The audit would count the buttons of the dialog underneath, which cannot be tapped.
    await rude.screenshot("muted-360", audit=False)
    await rude.button("I understand").click()
    rude.foreseen.append("/Say$")
    await write(rude, "Ещё раз")
    await rude.sees("A moderator has stopped you from writing. You can still play. Time to wait: 7 days.")

    await moderator.link("Log").click()
    await expect(moderator.page.locator(".row").first).to_contain_text(f"Mute (7 days): {rude.name}")
    await moderator.link(rude.name).click()
    await moderator.sees("Muted until")
    await moderator.button("Mute for all").click()
    await expect(moderator.field("lift it")).to_be_checked()
    await moderator.button("Do it").click()
    await expect(moderator.page.get_by_text("Muted until")).to_have_count(0)
    await rude.sees("A moderator has lifted your mute.")
    await rude.button("I understand").click()
    await rude.button("Send").click()
    await expect(rude.page.locator(".remarks")).to_contain_text("Ещё раз")

    await harness.call(hurt, "ModerationService/ReportPlayer", player_id=rude_id, reason=2)
    await moderator.open_from_site_menu("Moderation")
    await report.get_by_role("button", name="Ban").click()
    rude.foreseen.append("401")
    ban = {"kind": "MEASURE_KIND_BAN", "player_id": rude_id, "hours": 876_000, "reason": 3}
    await harness.call(moderator, "ModerationService/Moderate", **ban)
    moderator.foreseen.append("/Moderate$")
    await moderator.button("Do it").click()
    await rude.sees("A moderator has banned you for good")
    await rude.page.reload()
    await rude.sees("Reason: Spoiling the game")
    await rude.screenshots("banned")

    await moderator.sees("This has changed since you opened the form.")
    await expect(moderator.page.locator("dialog")).to_contain_text("Banned for good")
    await expect(moderator.field("1 day (shorter than now)")).not_to_be_checked()
    await moderator.screenshots("ban-form")
    await moderator.field("leave it as it is, and close the report").check()
    await moderator.button("Do it").click()
    await expect(report).to_have_count(0)
