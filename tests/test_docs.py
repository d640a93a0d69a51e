"""The docs' examples run, and their lists are whole."""

import doctest
import importlib.util
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from kozel_cli.programs import find
from kozel_cli.serve import ServiceName
from kozel_engine import verify
from tests.command import clean_environment
from tests.waiting import wait_until

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]
DEFAULT_URL = "http://127.0.0.1:8080"


def example(page, language, having=""):
    blocks = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)
    return next(block for block in blocks if having in block)


def in_shell(script, folder):
    """As pasted, with `.venv` activated."""
    path = os.pathsep.join([str(Path(sys.executable).parent), str(find("curl").parent), os.defpath])
    environment = clean_environment() | {"PATH": path}
    return subprocess.check_output(["sh", "-ec", script], cwd=folder, env=environment, text=True)


def test_the_engines_examples_give_what_they_show():
    failed, attempted = doctest.testfile(str(DOCS / "python.md"), module_relative=False)
    assert (failed, attempted > 10) == (0, True)


def test_the_typed_match_file_is_in_order():
    assert verify(example("match-file.md", "json")).ok


def test_the_bots_commands_run(tmp_path):
    (tmp_path / "unfinished.json").write_text(example("match-file.md", "json"))
    *_, figures, hint = in_shell(example("bot.md", "sh"), tmp_path).splitlines()
    assert json.loads(figures)["matches"] == 2
    assert hint in ("0 L:2-5", "0 R:6-6")


def test_the_clients_example_plays_a_match(quick_stack, tmp_path):
    (tmp_path / "play.py").write_text(example("python.md", "python"))
    printed = in_shell(f"python play.py {quick_stack.url}", tmp_path)
    assert re.fullmatch(r"score \[\d+, \d+\] goats \[[01]\]\ndeals \['fair'.*\]\n", printed)


def test_curl_and_a_generic_socket_client_play_a_match(quick_stack, tmp_path):
    (tmp_path / "play.py").write_text(example("api.md", "python"))
    requests = example("api.md", "sh").replace(DEFAULT_URL, quick_stack.url)
    refused = """call LobbyService/OpenTable '{"rules": {"players": 5}}'"""
    outcome, refusal = in_shell(f"{requests}\npython play.py\n{refused}", tmp_path).splitlines()
    assert re.fullmatch(r"goats \[[01]\]", outcome)
    shown, given = json.loads(example("api.md", "json")), json.loads(refusal)
    assert given["message"] == shown["message"]
    assert given["details"][0]["debug"].items() >= shown["details"][0]["debug"].items()


def test_the_load_example_saves_files_that_verify(quick_stack, tmp_path):
    script = example("reliability.md", "sh", having="kozel load").replace(DEFAULT_URL, quick_stack.url)
    assert in_shell(f"{script}\nkozel verify matches/*", tmp_path).count("\nOK: ") == 5


def test_the_outage_drill_brings_the_store_back(quick_stack, tmp_path):
    before = quick_stack.pid("postgres-0")
    drill = example("running.md", "sh", having=".hold")
    in_shell(drill.replace("~/.local/share/kozel", str(quick_stack.data)), tmp_path)
    wait_until(lambda: quick_stack.pid("postgres-0") != before, "PostgreSQL to die")
    quick_stack.wait_ready()


@pytest.mark.parametrize("service", ServiceName)
def test_every_setting_is_documented(service):
    documented = (DOCS / "settings.md").read_text() + (DOCS / "limits.md").read_text()
    names = importlib.import_module(f"kozel_{service}.settings").Settings.model_fields
    assert [name for name in names if f"`KOZEL_{name.upper()}`" not in documented] == []


def test_every_target_and_module_that_is_named_exists():
    text = "".join(page.read_text() for page in PAGES)
    targets = set(re.findall(r"^([a-z0-9-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE))
    assert set(re.findall(r"(?:^|`)make ([a-z][a-z0-9-]*)", text, re.MULTILINE)) <= targets
    assert [
        name for name in re.findall(r"python -m ([\w.]+)", text) if not importlib.util.find_spec(name)
    ] == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, *sorted(DOCS.glob("reference/*.md"))], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name})" not in PAGES[0].read_text()] == []
