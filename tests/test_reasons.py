"""Every cause that a refusal names has its words. The type checker holds all three languages to them."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
# A refusal that the Python client makes by itself never reaches a browser.
SERVERS = ("libs/api", "libs/runtime", "services")
SOURCE = "".join(path.read_text() for folder in SERVERS for path in ROOT.glob(f"{folder}/**/*.py"))
WORDED = [
    reason
    for path in ROOT.glob("web/src/messages/en/reasons/*.ts")
    for reason in re.findall(r"^  (\w+):", path.read_text(), re.MULTILINE)
]


def test_every_reason_has_words():
    assert set(re.findall(r'\breason="(\w+)"', SOURCE)) - set(WORDED) == set()


def test_no_words_are_left_over_or_given_twice():
    assert [reason for reason in WORDED if f'"{reason}"' not in SOURCE or WORDED.count(reason) > 1] == []
