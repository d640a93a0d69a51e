from collections.abc import AsyncIterator

import pytest
from playwright.async_api import async_playwright, expect

from kozel_cli.programs import find
from tests.browser.courtyard import LAN_HOST, Courtyard
from tests.browser.person import PATIENCE_MS
from tests.stack import Stack

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
async def courtyard(stack: Stack) -> AsyncIterator[Courtyard]:
    """Fails its test if a page logs an error, which a breach of the content security policy does too."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=find("chromium"),
            args=["--disable-gpu", "--no-proxy-server", f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1"],
        )
        place = Courtyard(browser, stack.url)
        yield place
        await browser.close()
    assert [error for person in place.people for error in person.errors] == []
