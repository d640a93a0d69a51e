"""A certificate authority on loopback. It really validates, and its own DNS server leads every name here."""

import json
import ssl
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import httpx

from kozel_cli.programs import find
from kozel_cli.programs.process import spawn
from kozel_cli.stack.ports import LOOPBACK, Ports
from tests.calls.trust import authority
from tests.waiting import wait_until


@dataclass
class Pebble:
    settings: dict[str, str]
    """What sends Caddy to it."""
    https_port: int
    http_port: int
    """It looks for the site at these two."""
    trust: ssl.SSLContext
    """A browser's trust in its certificates."""


@contextmanager
def running_pebble(folder, valid_seconds=86400):
    program = find("pebble")
    own_ca, own_key = folder / "pebble-ca.pem", folder / "pebble.pem"
    authority().cert_pem.write_to_path(own_ca)
    authority().issue_cert(LOOPBACK).private_key_and_cert_chain_pem.write_to_path(own_key)
    with Ports() as ports, ExitStack() as stopping, (folder / "pebble.log").open("ab") as log:
        acme, management, dns, dns_management = (f"{LOOPBACK}:{ports.take()}" for _ in range(4))
        config = {
            "listenAddress": acme,
            "managementListenAddress": management,
            "certificate": str(own_key),
            "privateKey": str(own_key),
            "httpPort": ports.take(),
            "tlsPort": ports.take(),
            "certificateValidityPeriod": valid_seconds,
        }
        (folder / "pebble.json").write_text(json.dumps({"pebble": config}))
        only_dns = ["-http01=", "-https01=", "-tlsalpn01=", "-defaultIPv6=", f"-defaultIPv4={LOOPBACK}"]
        for command in (
            [
                program.with_name("pebble-challtestsrv"),
                f"-dns01={dns}",
                f"-management={dns_management}",
                *only_dns,
            ],
            [program, "-config", folder / "pebble.json", "-dnsserver", dns],
        ):
            quick = {"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_WFE_NONCEREJECT": "0", "PEBBLE_AUTHZREUSE": "0"}
            process = stopping.enter_context(spawn(command, env=quick, stdout=log, stderr=subprocess.STDOUT))
            stopping.callback(process.kill)
        own_trust = ssl.create_default_context(cafile=own_ca)
        urls = (f"http://{dns_management}/", f"https://{acme}/dir", f"https://{management}/roots/0")
        wait_until(lambda: all(_get(url, own_trust) for url in urls), "Pebble")
        yield Pebble(
            {"acme_url": urls[1], "acme_ca_file": str(own_ca)},
            config["tlsPort"],
            config["httpPort"],
            ssl.create_default_context(cadata=_get(urls[2], own_trust).text),
        )


def _get(url, trust):
    try:
        return httpx.get(url, verify=trust, trust_env=False)
    except httpx.TransportError:
        return None
