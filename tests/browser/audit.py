"""Checks a page with axe in both themes, and for controls that are too small and words that are broken."""

from pathlib import Path

from playwright.async_api import Page

AXE = Path(__file__).parents[2] / "web" / "node_modules" / "axe-core" / "axe.min.js"

# Only colours differ between the themes. A link in a sentence is as large as its words, as WCAG allows.
_FAULTS = """async () => {
  const faults = [];
  const run = async (options) => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...options });
    for (const { id, nodes } of violations) {
      for (const node of nodes) faults.push(`${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`);
    }
  };
  await run({ rules: { "target-size": { enabled: true } } });
  document.documentElement.classList.toggle("dark");
  await run({ runOnly: ["color-contrast", "link-in-text-block"] });
  document.documentElement.classList.toggle("dark");

  for (const control of document.querySelectorAll("a, button:enabled, select, summary, input, textarea")) {
    if (!control.checkVisibility() || control.matches(":is(p, small, .row) a, .hand.long *")) continue;
    const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
    const name = control.outerHTML.slice(0, 120);
    if (Math.min(width, height) < 43.5) faults.push(`small: ${width} by ${height}, ${name}`);
  }

  for (const { firstChild: text } of document.querySelectorAll(".one-of b")) {
    for (const { 0: word, index } of text.data.matchAll(/\\p{L}+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (range.getClientRects().length > 1) faults.push(`a word is broken: ${word}`);
    }
  }
  return faults;
}"""


async def faults_of(page: Page) -> list[str]:
    if not await page.evaluate("'axe' in window"):
        # Unlike `page.evaluate`, this lets a page's next document reuse what has been compiled.
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Runtime.evaluate", {"expression": f"{AXE.read_text()};null"})
        await devtools.detach()
    return await page.evaluate(_FAULTS)
