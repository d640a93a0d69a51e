"""Times a slow phone on a slow line, with an empty cache, from a link to something that it can tap."""

import argparse
import asyncio
import tempfile
from pathlib import Path

from playwright.async_api import Browser, BrowserContext, async_playwright

from bench.slow_line import FAR, create_slow_line
from bench.summaries import spread
from kozel_cli.programs import find
from kozel_client import Client
from tests.stack import Stack

ROUND_TRIP, BITS_A_SECOND, CPU_SLOWDOWN = 0.4, 1_600_000, 4

# Resolves at the first frame after the element appears in the page.
WATCH = """window.usable = new Promise((resolve) => new MutationObserver(() => {
  if (document.querySelector(%r)) requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
}).observe(document, { subtree: true, childList: true, attributes: true }))"""
SIZE = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


async def visit(phone: BrowserContext, url: str, goal: str, *, packets: bool) -> tuple[float, float]:
    """Opens the page, and returns the seconds and the kilobytes that it took until `goal` appeared."""
    page = await phone.new_page()
    devtools = await phone.new_cdp_session(page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    if not packets:
        rates = dict.fromkeys(("downloadThroughput", "uploadThroughput"), BITS_A_SECOND / 8)
        await devtools.send("Network.enable")
        await devtools.send(
            "Network.emulateNetworkConditions", {"offline": False, "latency": ROUND_TRIP * 1000, **rates}
        )
    await page.add_init_script(WATCH % goal)
    await page.goto(url, wait_until="commit")
    return await page.evaluate("usable") / 1000, await page.evaluate(SIZE) / 1000


async def one_run(
    browser: Browser, direct: str, site: str, *, packets: bool
) -> dict[str, tuple[float, float]]:
    async def phone() -> BrowserContext:
        return await browser.new_context(locale="kk-KZ", viewport={"width": 360, "height": 640})

    times = {}
    async with await phone() as newcomer:
        times["the first page"] = await visit(newcomer, site, "form .primary", packets=packets)
    async with Client(direct) as host, await phone() as guest:
        await host.sign_in_as_guest("Бауыржан")
        link = f"{site}/t/{(await host.open_table()).id}"
        times["an invitation"] = await visit(guest, link, "button.chair:enabled", packets=packets)
    async with await phone() as player:
        page = await player.new_page()
        await page.goto(site)
        await page.locator("input[name=name]").fill("Әлия")
        await page.locator("[name=practice]").click()
        await page.locator(".hand button").first.wait_for()
        table = page.url
        await page.close()
        times["back to a match, cached"] = await visit(player, table, ".hand button", packets=packets)
    return times


async def measure(direct: str, runs: int, *, packets: bool) -> None:
    site = direct.replace("127.0.0.1", FAR) if packets else direct
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=find("chromium"), args=["--no-proxy-server"]
        )
        results = [await one_run(browser, direct, site, packets=packets) for _ in range(runs)]
    for way in results[0]:
        seconds, sizes = zip(*(result[way] for result in results), strict=True)
        print(f"{way}: {spread(seconds, 2)} s, {max(sizes):.0f} KB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument(
        "--packets", action="store_true", help="delay real packets, and not Chromium's requests"
    )
    args = parser.parse_args()
    if args.packets:
        create_slow_line(ROUND_TRIP, BITS_A_SECOND)
    with tempfile.TemporaryDirectory() as folder:
        stack = Stack(Path(folder), host="0.0.0.0" if args.packets else "127.0.0.1")
        with stack:
            direct = f"http://127.0.0.1:{stack.url.rpartition(':')[2]}"
            asyncio.run(measure(direct, args.runs, packets=args.packets))


if __name__ == "__main__":
    main()
