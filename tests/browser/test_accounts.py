import json

from playwright.async_api import expect

from tests.browser.person import MATCH_OVER, PASSWORD

# What a page was already asking when its session ended.
CUT_SHORT = "401.*/(GetInbox|ListMyPeople)$"


async def test_a_guest_becomes_an_account_and_recovers_it_on_a_new_phone(harness):
    old, other = await harness.seat([await harness.new_person(), await harness.person()])
    await other.choose_from_menu("Resign", confirm=True)
    await old.first_of(MATCH_OVER)
    await old.page.goto("/sign-in")
    await old.sees("the guest's matches and seats stay behind")
    await old.link("Make an account").click()
    await old.field("Password").fill(PASSWORD)
    await old.button("Make an account").click()
    shown = await old.page.locator(".recovery-code input").input_value()
    await old.page.reload()
    async with old.page.expect_download() as downloading:
        await old.button("Save as a file").click()
    await old.screenshots("recovery-code")
    code = await old.keep_code()
    saved = await downloading.value
    assert shown == code in (await saved.path()).read_text()
    assert saved.url.startswith(f"{harness.url}/downloads/")

    new = await harness.person(name=old.name)
    new.foreseen.append("/SignUp$")
    await new.page.goto("/register")
    await new.field("Your name").fill(old.name)
    await new.field("Password").fill(PASSWORD)
    await new.button("Make an account").click()
    await new.sees("This name is taken")
    assert "player" not in await harness.call(new, "AccountService/GetMe")
    old.foreseen.append(CUT_SHORT)
    new.foreseen.append("/SignIn$")
    await new.sign_in("not the password")
    await new.sees("The name or the password is wrong.")
    await new.link("I forgot my password").click()
    await new.field("Recovery code").fill(code.lower().replace("-", " "))
    await new.field("Your name").fill(old.name)
    await new.field("New password").fill("жаңа құпиясөз")
    await new.button("Set the password and sign in").click()
    assert await new.page.locator(".recovery-code input").input_value() != code
    # As when the tab is closed.
    await new.page.evaluate("sessionStorage.clear()")
    await new.page.goto("/")
    await new.sees("You have not confirmed that you kept your recovery code")
    await new.screenshot("code-not-kept-360")
    await new.button("Get a new recovery code").click()
    await new.field("Password").fill("жаңа құпиясөз")
    await new.page.locator("dialog .primary").click()
    await new.keep_code()
    await new.link("My matches").click()
    await expect(new.page.locator(".summary")).to_contain_text(f"{other.name} (guest)")

    await expect(old.link("Sign in")).to_be_visible()
    await old.sign_in("жаңа құпиясөз")
    await old.link("Account").click()
    new.foreseen.append(CUT_SHORT)
    await old.button("Sign out everywhere").click()
    await old.page.locator("dialog .danger").click()
    await expect(new.link("Sign in")).to_be_visible()


async def test_an_account_is_exported_and_deleted_and_the_others_match_stays(harness):
    leaver, other = await harness.seat([await harness.account(), await harness.person()])
    await leaver.choose_from_menu("Change my face")
    await leaver.sees("The others will see it after this match.")
    await leaver.button("In a sun hat").click()
    await other.choose_from_menu("Resign", confirm=True)
    await leaver.link("Replay").click()
    await leaver.first_of(".replay")
    await leaver.link("Account").click()
    await leaver.button("Change my face").click()
    await expect(leaver.button("In a sun hat")).to_have_attribute("aria-pressed", "true")
    await leaver.screenshot("faces-360")
    await leaver.button("With curls").click()
    await leaver.button("Change the password").click()
    await leaver.field("Current password").fill(PASSWORD)
    await leaver.field("New password").fill("жаңа құпиясөз")
    await leaver.page.locator("dialog .primary").click()
    await leaver.sees("The password is changed")
    await leaver.button("Close").click()
    await leaver.screenshots("account")

    async with leaver.page.expect_download() as downloading:
        await leaver.button("Download my data").click()
    exported = json.loads((await (await downloading.value).path()).read_text())
    assert (exported["format"], exported["player"]["face"]) == ("kozel-export/1", 34)
    assert [seat["player"]["name"] for seat in exported["matches"][0]["seats"]] == [leaver.name, other.name]

    leaver.foreseen += [CUT_SHORT, "/DeleteAccount$"]
    await leaver.button("Delete my account").click()
    await leaver.field("Password").fill(PASSWORD)
    await leaver.button("Delete it for good").click()
    await leaver.sees("The password is wrong.")
    await leaver.field("Password").fill("жаңа құпиясөз")
    await leaver.button("Delete it for good").click()
    await leaver.sees("Your account is deleted.")
    leaver.foreseen.append("404.*/downloads/")
    await leaver.page.goto((await downloading.value).url)
    await leaver.sees("This link to your file no longer works.")
    await leaver.screenshots("download-gone")

    await other.page.goto("/history")
    await expect(other.page.locator(".summary")).to_contain_text("Deleted player")
