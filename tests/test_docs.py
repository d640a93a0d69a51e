"""The docs' examples run, and their lists are whole."""

import doctest
import importlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

from kozel_cli.serve import ServiceName
from kozel_engine import verify

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)[1]


def test_the_engines_examples_give_what_they_show():
    failed, attempted = doctest.testfile(str(DOCS / "python.md"), module_relative=False)
    assert (failed, attempted > 10) == (0, True)


def test_the_typed_match_file_is_in_order():
    assert verify(example("match-file.md", "json")).ok


def test_the_clients_example_plays_a_match(quick_stack):
    script = example("python.md", "python")
    printed = subprocess.run(
        [sys.executable, "-c", script, quick_stack.url], capture_output=True, text=True, check=True
    ).stdout
    assert re.fullmatch(r"score \[\d+, \d+\] goats \[[01]\]\ndeals \['fair'.*\]\n", printed)


@pytest.mark.parametrize("service", ServiceName)
def test_every_setting_is_documented(service):
    documented = (DOCS / "settings.md").read_text() + (DOCS / "limits.md").read_text()
    names = importlib.import_module(f"kozel_{service}.main").Settings.model_fields
    assert [name for name in names if f"`KOZEL_{name.upper()}`" not in documented] == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
