"""What `kozel up` says when it cannot start, and how it reads addresses."""

import socket
from pathlib import Path

import pytest

from kozel_cli.stack.folder import DataFolder
from kozel_cli.stack.listener import urls
from kozel_cli.stack.ports import Ports
from kozel_cli.stack.services import plan_services
from tests.stack import Stack, refused_start


def test_a_port_in_use(tmp_path: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        message = refused_start(tmp_path, "--port", port)
    assert message == f"Port {port} is already in use. Choose another with --port.\n"


def test_a_second_up_on_one_folder_leaves_the_first_alone(stack: Stack) -> None:
    assert refused_start(stack.data) == (
        f"Kozel is already running on {stack.data}. Stop it, or choose another folder with --data.\n"
    )
    assert all(stack.pid(name) for name in stack.children)


def test_a_folder_that_cannot_be_written() -> None:
    # Permissions would not stop root; /proc stops everyone.
    message = refused_start(Path("/proc/kozel"))
    assert message.startswith("Cannot use /proc/kozel: ")
    assert message.count("\n") == 1


def test_a_file_in_place_of_the_folder(tmp_path: Path) -> None:
    (tmp_path / "file").touch()
    assert refused_start(tmp_path / "file") == f"Cannot use {tmp_path / 'file'}: it is not a folder.\n"


def test_a_bad_host(tmp_path: Path) -> None:
    assert (
        refused_start(tmp_path, "--host", "a..b")
        == "--host 'a..b' is neither an address nor a known host name.\n"
    )


def test_damaged_secrets(tmp_path: Path) -> None:
    (tmp_path / "secrets.json").write_text("{")
    assert refused_start(tmp_path) == f"{tmp_path / 'secrets.json'} is damaged. Restore it from a backup.\n"


def test_secrets_open_after_a_later_release_has_added_one(tmp_path: Path) -> None:
    folder, file = DataFolder(tmp_path), tmp_path / "secrets.json"
    made = folder.secrets()
    file.write_text(file.read_text().replace("{", '{"later": "x",'))
    assert folder.secrets() == made


def test_a_store_address_where_nothing_answers(tmp_path: Path) -> None:
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        message = refused_start(tmp_path, redis_url=f"redis://:hidden@{address}")
    assert message == f"Nothing answers at {address}, the address in KOZEL_REDIS_URL.\n"


def test_a_child_that_cannot_start_shows_its_log_and_given_stores_are_not_run(
    stack: Stack, tmp_path: Path
) -> None:
    stores = {"redis_url": stack.redis_url, "nats_url": stack.nats_url, "postgres_url": stack.postgres_url}
    message = refused_start(tmp_path, time_scale="fast", **stores)
    assert f"while Kozel was starting. The end of {tmp_path}/log/" in message
    assert "time_scale" in message.lower()
    assert {path.name for path in tmp_path.iterdir()} == {"run", "log", "secrets.json"}
    assert not list(tmp_path.glob("run/*.pid"))


def test_addresses_are_printed_as_a_browser_takes_them() -> None:
    assert urls("::1", 80) == ["http://[::1]:80"]
    own, *lan = urls("0.0.0.0", 80)
    assert own == "http://127.0.0.1:80"
    assert not any(url.startswith(("http://127.", "http://0.")) for url in lan)


def test_limits_by_address_stay_on_beyond_loopback(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("KOZEL_ADDRESS_LIMITS", raising=False)
    monkeypatch.delenv("KOZEL_PRACTICE_TABLES", raising=False)
    # An unbound socket reports 0.0.0.0, and lets nobody in.
    with Ports() as ports, socket.socket() as everywhere:
        _, settings = plan_services(DataFolder(tmp_path), ports, everywhere, 1, {})
    assert not {"KOZEL_ADDRESS_LIMITS", "KOZEL_LOOPBACK_LIMITS", "KOZEL_TRUSTED_PROXIES"} & settings.keys()
    assert settings["KOZEL_PRACTICE_TABLES"] == "true"


def test_the_default_folder_is_in_the_data_home(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert DataFolder.chosen(None).path == tmp_path / "kozel"
