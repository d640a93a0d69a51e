"""Somebody with a browser, who does everything by tapping."""

import os
import re
from collections.abc import Awaitable, Callable
from pathlib import Path

from playwright.async_api import ConsoleMessage, Locator, Page, expect
from playwright.async_api import TimeoutError as NothingToTapError

from tests.browser.audit import faults_of

SCREENSHOTS = Path(__file__).parents[2] / "build" / "screenshots"
# No check reads the pictures, and they would add a tenth to the browser's work.
SAVES_PICTURES = bool(os.environ.get("SCREENSHOTS"))
PATIENCE_MS = 30_000
PHONE = {"width": 360, "height": 640}
LANDSCAPE = {"width": 640, "height": 360}
DESKTOP = {"width": 1280, "height": 800}
MARGINS = dict.fromkeys(("top", "right", "bottom", "left"), "12mm")
PASSWORD = "қара сүйек 101"

MY_TURN = ".ours.to-move"
READY = ".result .ready:enabled"
ROUND_OVER = ".result"
MATCH_OVER = ".result .goats"

# Playwright's own waits look less and less often, which would add half a second to every move.
_FIRST_TO_APPEAR = """([selectors, patience]) => new Promise((resolve, reject) => {
  const look = () => {
    const found = selectors.find((selector) => document.querySelector(selector));
    if (!found) return;
    observer.disconnect();
    removeEventListener("focusin", look);
    resolve(found);
  };
  const observer = new MutationObserver(look);
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  addEventListener("focusin", look);
  setTimeout(() => reject(new Error(`No ${selectors} in: ${document.body.innerText}`)), patience);
  look();
})"""

_CLICK_UNTIL = """async ([goal, controls]) => {
  while (!document.querySelector(goal)) {
    controls.map((control) => document.querySelector(control)).find(Boolean)?.click();
    await new Promise((done) => setTimeout(done, 20));
  }
}"""

_IS_UNCOVERED = """(shown) => {
  const { left, width, bottom } = shown.getBoundingClientRect();
  return shown.contains(document.elementFromPoint(left + width / 2, bottom - 1));
}"""

# A board learns of a new size in one frame, and has been drawn at that size by the next.
# An observer marks the frames, because a test's clock takes the place of requestAnimationFrame.
_OVERFLOW = """async () => {
  const frame = () => new Promise((done) => {
    const observer = new ResizeObserver(() => done(observer.disconnect()));
    observer.observe(document.documentElement);
  });
  await frame();
  await frame();
  const boxes = [...document.querySelectorAll("html, .table")];
  return Math.max(...boxes.map((box) => box.scrollWidth - innerWidth));
}"""

_audited: set[str] = set()


async def expect_in_sight(shown: Locator) -> None:
    """Checks that it is whole on the screen with no scrolling, and not under the tabs."""
    await expect(shown).to_be_in_viewport(ratio=1)
    assert await shown.evaluate(_IS_UNCOVERED)


class Person:
    def __init__(self, page: Page, name: str) -> None:
        self.page = page
        self.name = name
        self.errors: list[str] = []
        # The browser logs every refused request. A match is not found until a moment after its end.
        self.foreseen = [r"404.*/GetMatch$"]
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", self._hear)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def _hear(self, message: ConsoleMessage) -> None:
        text = f"{message.text} {message.location['url']}"
        if message.type == "error" and not any(re.search(pattern, text) for pattern in self.foreseen):
            self.errors.append(text)

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name: str) -> Locator:
        return self.page.get_by_role("link", name=name, exact=True).first

    def field(self, label: str) -> Locator:
        return self.page.get_by_label(label, exact=True)

    async def sees(self, text: str | re.Pattern[str]) -> None:
        await expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    async def open_table(self, preset: str = "kozel", *, clock: bool = False, **settings: object) -> str:
        """Returns the link for friends."""
        page = self.page
        await page.goto("/")
        await page.locator("a[href='/new']").click()
        await page.locator("input[name=name]").fill(self.name)
        await page.locator(f".presets [value={preset}]").click()
        await page.locator(".fold summary").click()
        await page.locator("input[name=clock]").set_checked(clock)
        for setting, value in settings.items():
            field = page.locator(f"[name={setting}]")
            await (field.select_option(value) if isinstance(value, str) else field.fill(str(value)))
        await page.locator("form .primary").click()
        return await page.locator("input[readonly]").input_value()

    async def sit(self, link: str, seat: int) -> None:
        await self.page.goto(link)
        await self.page.locator("input[name=name]").fill(self.name)
        await self.page.locator(f".chair[value='{seat}']").click()
        await self.first_of("input[readonly]", ".table")

    async def register(self) -> str:
        """Fills in the form on show, and returns the recovery code."""
        await self.field("Your name").fill(self.name)
        await self.field("Password").fill(PASSWORD)
        await self.button("Make an account").click()
        return await self.keep_code()

    async def keep_code(self) -> str:
        code = await self.page.locator(".recovery-code input").input_value()
        await self.button("I have kept it").click()
        return code

    async def sign_in(self, password: str = PASSWORD) -> None:
        await self.page.goto("/sign-in")
        await self.field("Your name").fill(self.name)
        await self.field("Password").fill(password)
        await self.button("Sign in").click()

    async def first_of(self, *selectors: str) -> str:
        return await self.page.evaluate(_FIRST_TO_APPEAR, [selectors, PATIENCE_MS])

    async def hand(self) -> list[str]:
        await self.first_of(".hand button")
        return await self.page.locator(".hand button").evaluate_all("tiles => tiles.map(tile => tile.value)")

    async def play_until(self, goal: str, on_turn: Callable[[], Awaitable[None]] | None = None) -> None:
        while (found := await self.first_of(goal, MY_TURN, READY)) != goal:
            if found == READY:
                await self.tap_unless_gone(READY)
                continue
            if on_turn:
                await on_turn()
            await self.move()

    async def hurry_until(self, goal: str) -> None:
        """Plays as `play_until` does, by clicks made inside the page, which cost far less than taps."""
        await self.page.evaluate(_CLICK_UNTIL, [goal, [".choices > .primary", f"{MY_TURN} .fits", READY]])

    async def move(self) -> None:
        """Lays doubles together if it can, or else the first tile that fits; or knocks, or draws."""
        together, fits, act = ".choices > .button:not(.primary)", ".hand .fits", ".choices > .primary"
        found = await self.first_of(act, together, fits, f".ours:not({MY_TURN})", ROUND_OVER)
        if found in (together, fits):
            await self.page.locator(found).first.click()
        if found == together:
            assert await self.page.locator(".hand [aria-pressed=true]").count() > 1
        if found in (together, fits, act):
            await self.tap_unless_gone(act)

    async def tap_unless_gone(self, selector: str) -> None:
        """Taps a button that may vanish, since a slow player's knock, draw or next deal comes by itself."""
        target = self.page.locator(selector).first
        try:
            await target.click(timeout=2000)
        except NothingToTapError:
            if await target.count():
                await target.click()

    async def choose_from_menu(self, item: str, *, confirm: bool = False) -> None:
        await self.button("Table menu").click()
        await self.button(item).click()
        if confirm:
            await self.page.locator("dialog .danger").click()

    async def open_from_site_menu(self, page: str) -> None:
        await self.button("Menu").click()
        await self.page.locator("dialog").get_by_role("link", name=page, exact=True).click()

    async def screenshot(self, name: str, *, audit: bool = True) -> None:
        """Checks that the page does not scroll sideways, audits each name once, and may save a picture."""
        if SAVES_PICTURES:
            await self.page.screenshot(path=SCREENSHOTS / f"{name}.png", full_page=True)
        assert await self.page.evaluate(_OVERFLOW) <= 0, f"{name} scrolls sideways"
        if audit and name not in _audited:
            _audited.add(name)
            self.errors += [f"{name}: {fault}" for fault in await faults_of(self.page)]

    async def print_out(self, name: str) -> None:
        await self.page.pdf(path=SCREENSHOTS / f"{name}.pdf", format="A4", margin=MARGINS)

    async def screenshots(self, name: str) -> None:
        """Takes a screenshot at both widths, and away from a table in Kazakh, whose words are longest."""
        own, language = self.page.viewport_size, await self.page.evaluate("document.documentElement.lang")
        await self._switch_to("kk")
        for size in sorted((PHONE, DESKTOP), key=lambda size: size == own):
            await self.page.set_viewport_size(size)
            await self.screenshot(f"{name}-{size['width']}", audit=size == own)
        await self._switch_to(language)

    async def _switch_to(self, language: str) -> None:
        button = self.page.locator(f".masthead [lang={language}]").first
        if await button.count():
            await button.dispatch_event("click")
            await self.first_of(f"html[lang={language}]")
