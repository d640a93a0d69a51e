"""Installed as a user would install it, away from the checkout, Kozel serves its client and plays."""

import json
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import httpx
import pytest

from tests.command import clean_environment
from tests.stack import Stack

CHECKOUT = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")


def run(*command: str | Path, cwd: Path) -> str:
    return subprocess.check_output(command, cwd=cwd, env=clean_environment(), text=True)


def built_wheel(folder: Path) -> str:
    run(UV, "build", "--quiet", "--wheel", "--python", sys.executable, "--out-dir", folder, cwd=CHECKOUT)
    return str(next(folder.glob("*.whl")))


def git_url(folder: Path) -> str:
    """A repository of the files as they are now, so that uncommitted work is tested too."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=CHECKOUT)
    for name in listed.split("\0"):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for step in (("init", "--quiet"), ("add", "."), ("commit", "--quiet", "--no-verify", "--message=Copy")):
        run(*git, *step, cwd=folder)
    return f"git+{folder.as_uri()}"


def lend_bytecode(packages: Path) -> None:
    """Spares each service compiling the same libraries. Python ignores bytecode that is not its source's."""
    ours = Path(sysconfig.get_path("purelib"))
    for compiled in ours.rglob("__pycache__"):
        copy = packages / compiled.relative_to(ours)
        if copy.parent.is_dir():
            shutil.copytree(compiled, copy, dirs_exist_ok=True)


@pytest.mark.server
def test_kozel_from_a_git_url_plays_and_the_wheel_has_the_same_files(tmp_path: Path) -> None:
    package = git_url(tmp_path / "source")
    # The locked versions are in uv's cache already, and a new release elsewhere cannot fail this test.
    locked = tmp_path / "locked.txt"
    locked.write_text(run(UV, "export", "--frozen", "--no-emit-project", "--no-hashes", cwd=CHECKOUT))
    run(UV, "venv", "--quiet", "--python", sys.executable, "venv", cwd=tmp_path)
    run(UV, "pip", "install", "--quiet", "--python", "venv", "--constraint", locked, package, cwd=tmp_path)
    kozel = str(tmp_path / "venv/bin/kozel")
    [record] = tmp_path.glob("venv/lib/*/site-packages/kozel-*.dist-info/RECORD")
    installed = {line.partition(",")[0] for line in record.read_text().splitlines()}
    with zipfile.ZipFile(built_wheel(tmp_path / "wheel")) as wheel:
        packed = set(wheel.namelist())
    assert {name for name in installed ^ packed if ".dist-info/" not in name} == {"../../../bin/kozel"}

    lend_bytecode(record.parents[1])
    with Stack(tmp_path, command=[kozel], time_scale=0.01) as stack:
        # It has started, and would go on to compile a search that no match here needs.
        stack.send_signal("bot-0", signal.SIGSTOP)
        page = httpx.get(stack.url).raise_for_status().text
        script = re.search(r'<script[^>]* src="(/[^"]+)"', page)
        assert script
        assert "javascript" in httpx.get(stack.url + script[1]).raise_for_status().headers["content-type"]
        report = run(kozel, "load", "--url", stack.url, "--tables", "1", "--json", cwd=tmp_path)
    totals = json.loads(report.splitlines()[-1])
    assert (totals["matches"], totals["errors"], totals["lost_moves"]) == (1, 0, 0)
