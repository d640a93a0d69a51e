"""Draws the PNG files in web/public, for home screens and messengers, which take no SVG."""

import re
from pathlib import Path

from playwright.sync_api import sync_playwright

from kozel_cli.programs import find

PUBLIC = Path(__file__).parents[1] / "web" / "public"
GOAT = "".join(re.findall(r"<(?:path|rect x).*/>", (PUBLIC / "icon.svg").read_text()))
PIPS = ("", "4", "26", "246", "0268", "02468", "012678")


def tile(x: float, y: float, inner: int, outer: int, angle: int = 0) -> str:
    pips = "".join(
        f'<circle cx="{centre + (int(cell) % 3 - 1) * 26}" cy="{(int(cell) // 3 - 1) * 26}" r="10.5"/>'
        for suit, centre in ((inner, -48), (outer, 48))
        for cell in PIPS[suit]
    )
    return (
        f'<g transform="translate({x} {y}) rotate({angle})">'
        '<rect x="-97" y="-47" width="194" height="94" rx="13" fill="#fcf8ec"/>'
        f'<path d="M0-35v70" stroke="#a99f86" stroke-width="4"/><circle r="6" fill="#b8902f"/>{pips}</g>'
    )


# The goat stays within the circle that a home screen may cut out.
ICON = f'<rect width="64" height="64" fill="#1f5148"/><g transform="translate(8 7)">{GOAT}</g>'
PREVIEW = (
    '<rect width="1200" height="630" fill="#26604f"/>'
    '<path d="M0 126h1200M0 252h1200M0 378h1200M0 504h1200" stroke="#215647" stroke-width="4"/>'
    f'<g transform="translate(190 20) scale(6.4)">{GOAT}</g>'
    '<text x="520" y="240" fill="#fcf8ec" font-size="140" font-weight="bold" font-family="sans-serif">'
    "Козёл</text>"
    + tile(150, 470, 5, 3)
    + tile(350, 470, 3, 6)
    + tile(500, 470, 6, 6, 90)
    + tile(650, 470, 6, 1)
    + tile(850, 470, 1, 4)
    + tile(1060, 450, 4, 2, -12)
)

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=find("chromium")).new_page()
    for name, width, height, box, drawing in (
        ("icon-192", 192, 192, "64 64", ICON),
        ("icon-512", 512, 512, "64 64", ICON),
        ("preview", 1200, 630, "1200 630", PREVIEW),
    ):
        page.set_viewport_size({"width": width, "height": height})
        page.set_content(
            f'<body style="margin:0"><svg style="display:block" viewBox="0 0 {box}">{drawing}</svg>'
        )
        page.screenshot(path=PUBLIC / f"{name}.png")
