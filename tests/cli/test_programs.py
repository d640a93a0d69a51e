"""Finding programs, and really fetching them into an empty cache."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from kozel_cli.programs import ProgramMissingError, find
from kozel_cli.programs.catalogue import NATS, NODE, POSTGRES, postgres_of
from kozel_cli.programs.finder import find_in_cache
from kozel_cli.stack.process_table import children_of, describe
from tests.waiting import wait_until

# Passes over an installed Redis, which the machine may or may not have.
FETCH_REDIS = [
    sys.executable,
    "-c",
    "from kozel_cli.programs import catalogue, finder; print(finder.find_in_cache(catalogue.REDIS))",
]


@pytest.fixture
def cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.setenv("KOZEL_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def install(folder: Path, version: str, *commands: str) -> Path:
    folder.mkdir()
    for command in commands:
        (folder / command).write_text(f"#!/bin/sh\necho '{version}'\n")
        (folder / command).chmod(0o755)
    return folder


def test_the_first_installed_program_that_will_do_is_taken(
    tmp_path: Path, cache: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    folders = [
        install(tmp_path / "too old", "v20.9.0", "node", "npm"),
        install(tmp_path / "without npm", "v22.12.0", "node"),
        install(tmp_path / "broken", "cannot run", "node", "npm"),
        install(tmp_path / "good", "v20.19.0", "node", "npm"),
    ]
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)))
    assert find("node") == tmp_path / "good/node"
    assert not cache.exists()


def test_a_link_leads_to_the_folder_with_the_companions(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    real = install(tmp_path / "real", "v22.12.0", "node", "npm")
    (tmp_path / "node").symlink_to(real / "node")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert find(NODE) == real / "node"


def test_a_data_folder_asks_for_its_own_major_version() -> None:
    assert POSTGRES.accepts((18, 1))
    assert [postgres_of(16).accepts((major, 4)) for major in (15, 16, 17)] == [False, True, False]


def test_with_no_source_it_says_how_to_install(cache: Path) -> None:
    nowhere = replace(postgres_of(99), conda_spec=None, debian_packages=())
    with pytest.raises(ProgramMissingError, match=r"Install it with: sudo apt-get install postgresql-99$"):
        find(nowhere)


def test_a_cache_that_cannot_be_written_is_named(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("KOZEL_CACHE_DIR", "/proc/kozel")
    with pytest.raises(ProgramMissingError, match="/proc/kozel"):
        find_in_cache(NATS)


def test_the_module_prints_the_path_alone() -> None:
    printed = subprocess.check_output([sys.executable, "-m", "kozel_cli.programs", "redis"], text=True)
    assert printed == f"{find('redis')}\n"


@pytest.mark.server
def test_after_a_killed_fetch_two_at_once_fetch_once(cache: Path) -> None:
    with subprocess.Popen(FETCH_REDIS) as killed:
        wait_until(lambda: children_of(killed.pid), "the fetch to begin")
        workers = children_of(killed.pid)
        killed.kill()
    wait_until(lambda: all(not (left := describe(pid)) or left.is_zombie for pid in workers), "its end")
    half_made = install(cache / "redis/bin", "Redis server v=9.9.9", "redis-server") / "redis-server"

    rivals = [subprocess.Popen(FETCH_REDIS, stdout=subprocess.PIPE, stderr=subprocess.PIPE) for _ in range(2)]
    paths, reports = zip(*(rival.communicate() for rival in rivals), strict=True)
    assert set(paths) == {f"{half_made}\n".encode()}
    assert sum(b"Fetching Redis" in report for report in reports) == 1
    assert b"v=9.9.9" not in subprocess.check_output([half_made, "--version"])


@pytest.mark.server
def test_a_fetched_program_runs_and_is_not_fetched_again(
    cache: Path, capfd: pytest.CaptureFixture[str]
) -> None:
    path = find_in_cache(NATS)
    assert path.is_relative_to(cache)
    assert subprocess.check_output([path, "--version"]).startswith(b"nats-server")
    assert "Fetching NATS" in capfd.readouterr().err
    assert find_in_cache(NATS) == path
    # gRPC may remark on the fork, if an earlier test in this process has used it.
    assert [line for line in capfd.readouterr().err.splitlines() if "fork_posix.cc" not in line] == []
