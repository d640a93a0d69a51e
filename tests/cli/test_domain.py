"""Names and ports for `--domain`, and Caddy alone against Pebble: a renewal, and a certificate refused."""

import errno
import re
import socket
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from typer.main import get_command

from kozel_cli.main import app
from kozel_cli.stack.caddy import Caddy
from kozel_cli.stack.certificate import CertificateWatch
from kozel_cli.stack.domain import Domain, domain_name, plan_domain, port_refusal
from kozel_cli.stack.folder import DataFolder
from kozel_cli.stack.messages import StackError
from kozel_cli.stack.ports import LOOPBACK, Ports
from tests.cli.pebble import running_pebble
from tests.waiting import wait_until

NAME = "kozel.test"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" HTTPS://Kozel.Example.KZ/ ", "kozel.example.kz"),
        ("http://kozel.example.kz.", "kozel.example.kz"),
        ("Пример.РФ", "xn--e1afmkfd.xn--p1ai"),
        ("пример.қаз", "xn--e1afmkfd.xn--80ao21a"),
        ("xn--e1afmkfd.xn--p1ai", "xn--e1afmkfd.xn--p1ai"),
    ],
)
def test_a_name_as_people_type_it(typed, name):
    assert domain_name(typed) == name


@pytest.mark.parametrize(
    ("reason", "names"),
    [
        ("is an address", ["127.0.0.1", "http://127.0.0.1:80/", "::1", "[::1]"]),
        ("has a port", ["kozel.test:8443"]),
        ("has a path", ["https://club.test/kozel"]),
        (
            "is not a domain name",
            ["", "a..test", "*.a.test", "a.test,b.test", "a b.test", "{env.X}.test", "ftp://a.test"],
        ),
        ("is not a public name", ["localhost", "kozel", "kozel.local"]),
    ],
)
def test_what_is_no_name_is_refused_with_the_reason(reason, names):
    for typed in names:
        with pytest.raises(StackError, match=reason):
            domain_name(typed)


def test_the_origin_follows_the_domain_and_may_only_change_its_port(monkeypatch):
    monkeypatch.delenv("KOZEL_PUBLIC_ORIGIN", raising=False)
    assert Domain(NAME, "", 443, 80).origin == "https://kozel.test"
    forwarded = Domain(NAME, "", 8443, 8080)
    monkeypatch.setenv("KOZEL_PUBLIC_ORIGIN", "https://Kozel.test/")
    assert forwarded.origin == "https://kozel.test"
    monkeypatch.setenv("KOZEL_PUBLIC_ORIGIN", "https://old.test")
    with pytest.raises(StackError, match="Unset it"):
        _ = forwarded.origin


def test_a_port_that_another_caddy_would_share_is_refused():
    with Ports() as ports, socket.create_server((LOOPBACK, taken := ports.take()), reuse_port=True):
        for https, http in ((taken, ports.take()), (ports.take(), taken)):
            with pytest.raises(StackError, match=f"Port {taken}, which --domain needs, is already in use"):
                plan_domain(NAME, LOOPBACK, https, http)


def test_a_port_that_is_not_allowed_has_its_cure():
    assert "ip_unprivileged_port_start=80" in port_refusal(443, OSError(errno.EACCES, "denied"))


@pytest.fixture(scope="module")
def pebble(servers, tmp_path_factory):
    with (
        running_pebble(tmp_path_factory.mktemp("pebble"), valid_seconds=3) as pebble,
        pytest.MonkeyPatch.context() as patch,
    ):
        for name, value in pebble.settings.items():
            patch.setenv(f"KOZEL_{name.upper()}", value)
        yield pebble


@contextmanager
def running_caddy(path, https_port, http_port):
    folder = DataFolder(path)
    with folder.claimed(), Ports() as ports:
        caddy = Caddy(folder, Domain(NAME, LOOPBACK, https_port, http_port), ports.take(), 0.2)
        watch = CertificateWatch(caddy)
        caddy.start()
        try:
            yield watch
        finally:
            caddy.process.kill()
            caddy.process.wait()


def test_the_certificate_renews_itself(pebble, tmp_path):
    serials = set()

    def has_seen_two():
        with (
            suppress(OSError),
            socket.create_connection((LOOPBACK, pebble.https_port)) as link,
            pebble.trust.wrap_socket(link, server_hostname=NAME) as secured,
        ):
            serials.add(secured.getpeercert()["serialNumber"])
        return len(serials) > 1

    with running_caddy(tmp_path, pebble.https_port, pebble.http_port):
        wait_until(has_seen_two, "a second certificate")


def test_a_site_that_the_authority_cannot_reach_is_told_what_to_check(pebble, tmp_path, capsys):
    said = []
    with Ports() as ports, running_caddy(tmp_path, ports.take(), ports.take()) as watch:

        def has_spoken():
            watch.check()
            said.append(capsys.readouterr().out)
            return said[-1]

        wait_until(has_spoken, "the refusal")
    assert said[-1].startswith(
        f"Cannot get a certificate for {NAME}. The authority could not reach this machine"
    )
    assert "Kozel is ready" not in said[-1]


def test_the_docs_units_run_commands_that_exist():
    page = (Path(__file__).parents[2] / "docs/own-server.md").read_text()
    lines = [line.split() for line in re.findall(r"/opt/kozel/bin/kozel (\w.*)", page)]
    assert {name for name, *_ in lines} == {"up", "admin", "backup", "restore"}
    for words in lines:
        command = get_command(app)
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        assert command.make_context(command.name, words).params["data"]
