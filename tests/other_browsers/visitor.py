"""Somebody who does everything by tapping, as `tests.browser.person.Person` does in Chromium."""

from collections.abc import Callable
from contextlib import suppress

from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.person import DESKTOP, LANDSCAPE, MY_TURN, PATIENCE_MS, PHONE, READY, SCREENSHOTS
from tests.other_browsers.browsers import Browser

ACT, FITS = ".choices > .primary", f"{MY_TURN} .fits"

# The line is laid out again a frame after its table changes size.
_TWO_FRAMES = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
# Whether all animations have ended, except clocks and whatever repeats for ever.
_IS_STILL = """return document.getAnimations().every(
  ({ playState, effect }) => playState !== "running" || effect.getComputedTiming().endTime > 5000)"""
_TILES_OUT_OF_SIGHT = """return [...document.querySelectorAll(".table .laid > *, .hand button")]
  .map((tile) => tile.getBoundingClientRect())
  .filter((box) => box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight)
  .length"""


class Visitor:
    def __init__(self, browser: Browser, name: str) -> None:
        self.browser, self.driver, self.name = browser, browser.driver, name

    def open(self, url: str) -> None:
        self.driver.get(url)
        self.browser.after_load()

    def reload(self) -> None:
        self.driver.refresh()
        self.browser.after_load()

    def resize(self, size: dict[str, int]) -> None:
        self.browser.resize(**size)
        measure = "return { width: innerWidth, height: innerHeight }"
        self.wait(lambda: self.driver.execute_script(measure) == size, f"a page of {size}")

    def wait(self, condition: Callable[[], object], what: str):
        waiting = WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.05, [StaleElementReferenceException])
        return waiting.until(lambda _: condition(), f"Waited for {what}")

    def all(self, selector: str) -> list[WebElement]:
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector: str) -> WebElement:
        return self.wait(lambda: self.all(selector), selector)[0]

    def first_of(self, *selectors: str) -> str:
        look = "return arguments[0].find((selector) => document.querySelector(selector))"
        return self.wait(lambda: self.driver.execute_script(look, selectors), " or ".join(selectors))

    def sees(self, text: str) -> None:
        self.wait(lambda: text in self.driver.execute_script("return document.body.innerText"), text)

    def tap(self, selector: str) -> None:
        self.wait(lambda: self._click(self.find(selector)), f"a tap on {selector}")

    def drag(self, selector: str, target: str) -> None:
        # By coordinates, since WebKit's driver will not move to what is drawn but takes no taps.
        (x, y), end = self._middle_of(selector), self._middle_of(target)
        mouse = ActionBuilder(self.driver)
        mouse.pointer_action.move_to_location(x, y).pointer_down().move_to_location(x, y - 30)
        mouse.pointer_action.move_to_location(*end).pointer_up()
        mouse.perform()

    def hand(self) -> list[str]:
        self.find(".hand button")
        return [tile.get_attribute("value") for tile in self.all(".hand button")]

    def play_until(self, goal: str) -> None:
        while (found := self.first_of(goal, ACT, FITS, READY)) != goal:
            # A knock plays itself after a moment, and so does the next deal.
            with suppress(StaleElementReferenceException):
                for control in self.all(found)[:1]:
                    self._click(control)

    def screenshots(self, name: str) -> None:
        """Saves a picture at each size, and checks that nothing scrolls sideways and no tile is cut off."""
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)
        for size in (DESKTOP, LANDSCAPE, PHONE):
            self.resize(size)
            self.driver.execute_async_script(_TWO_FRAMES)
            self.wait(lambda: self.driver.execute_script(_IS_STILL), "the animations to end")
            self.driver.save_screenshot(SCREENSHOTS / f"{self.name}-{name}-{size['width']}.png")
            overflow = self.driver.execute_script("return document.documentElement.scrollWidth - innerWidth")
            assert overflow <= 0, f"{name} scrolls sideways at {size}"
            assert not self.driver.execute_script(_TILES_OUT_OF_SIGHT), f"{name} hides tiles at {size}"

    def _middle_of(self, selector: str) -> tuple[int, int]:
        box = self.driver.execute_script(
            "return arguments[0].getBoundingClientRect().toJSON()", self.find(selector)
        )
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def _click(self, control: WebElement) -> bool:
        # A driver scrolls only as far as the page's edge, where the tabs are.
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", control)
        control.click()
        return True
