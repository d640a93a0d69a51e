from collections.abc import AsyncIterator

import pytest
import pytest_asyncio
from playwright.async_api import Browser, async_playwright, expect
from redis import Redis

from kozel_cli.programs import find
from tests.browser.harness import LAN_HOST, ONLINE, BrowserHarness
from tests.browser.person import PATIENCE_MS
from tests.stack import Stack

expect.set_options(timeout=PATIENCE_MS)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(servers) -> AsyncIterator[Browser]:
    """One Chromium for all. A test that uses it runs in the session's event loop."""
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(
            executable_path=find("chromium"),
            args=[
                "--disable-gpu",
                "--no-proxy-server",
                # Chromium looks up the host of a link that is only shown.
                f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP t.me ~NOTFOUND",
                # A page that has made a sound goes on mixing silence, by default a hundred times a second.
                "--audio-buffer-size=8192",
                # No page lives long enough to repay optimised code, or a collector's helper threads.
                "--js-flags=--no-opt --no-maglev --single-threaded-gc --min-semi-space-size=16",
            ],
        )
        yield chromium
        await chromium.close()


@pytest_asyncio.fixture(loop_scope="session")
async def harness(browser: Browser, stack: Stack) -> AsyncIterator[BrowserHarness]:
    """Fails its test if a page logs an error, which a breach of the content security policy does too."""
    harness = BrowserHarness(browser, stack.url)
    yield harness
    for context in browser.contexts:
        await context.close()
    errors = [error for person in harness.people for error in person.errors]
    assert not errors, "\n".join(errors)


@pytest.fixture
def empty_site(stack: Stack) -> None:
    """Earlier tests' people have gone, but may still count as waiting at their public tables."""
    with Redis.from_url(stack.redis_url) as redis:
        redis.delete(ONLINE)
