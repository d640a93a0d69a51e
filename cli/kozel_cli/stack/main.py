"""Puts the stack together, and runs it until it is told to stop."""

import json
import os
import socket
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

from kozel_cli.open_files import raise_open_files_limit
from kozel_cli.stack.caddy import Caddy
from kozel_cli.stack.certificate import CertificateWatch
from kozel_cli.stack.domain import Domain, plan_domain
from kozel_cli.stack.folder import DataFolder, write_private
from kozel_cli.stack.listener import listen, urls
from kozel_cli.stack.messages import StackError, file_error, say
from kozel_cli.stack.ports import LOOPBACK, Ports
from kozel_cli.stack.postgres import Postgres
from kozel_cli.stack.services import plan_services
from kozel_cli.stack.signals import StopRequested, Terminal, interrupt_on_signals
from kozel_cli.stack.stores import Nats, Redis, Store
from kozel_cli.stack.supervisor import Supervisor
from kozel_cli.stack.watchdog import hang_seconds

DEFAULT_PORT = 8080


def run_stack(
    host: str | None,
    port: int | None,
    data: Path | None,
    replicas: int,
    name: str | None,
    http_port: int | None,
) -> None:
    if sys.platform != "linux":
        raise StackError("kozel up needs Linux.")
    if name is None and http_port is not None:
        raise StackError("--http-port goes with --domain. Without it, use --port.")
    folder = DataFolder.chosen(data)
    raise_open_files_limit()
    try:
        interrupt_on_signals()
        with folder.claimed(), Ports() as ports:
            folder.check_whole()
            domain = None if name is None else plan_domain(name, host, port, http_port)
            if domain:
                # Those were Caddy's, and only Caddy reaches the gateways.
                host, port = LOOPBACK, 0
            port = DEFAULT_PORT if port is None else port or ports.take()
            with listen(LOOPBACK if host is None else host, port) as listener:
                _run(folder, ports, listener, replicas, domain)
    except StopRequested:
        say("Kozel has stopped.")
    except OSError as error:
        raise file_error(error, folder.path) from None


def _run(
    folder: DataFolder, ports: Ports, listener: socket.socket, replicas: int, domain: Domain | None
) -> None:
    terminal = Terminal()
    patience = hang_seconds()
    origin = domain.origin if domain else ""
    say(f"Starting Kozel with its data in {folder.path}")
    proxies = [Caddy(folder, domain, listener.getsockname()[1])] if domain else []
    certificates = [CertificateWatch(caddy) for caddy in proxies]
    stores, store_urls = _plan_stores(folder, ports)
    services, settings = plan_services(folder, ports, listener, replicas, store_urls, origin)
    url, *lan_urls = urls(*listener.getsockname()[:2])
    manifest = {
        "pid": os.getpid(),
        "url": origin or url,
        "local_url": url,
        "children": {child.name: child.ports for child in (*stores, *services, *proxies)},
        "environment": settings,
    }
    supervisor = Supervisor(terminal, patience)
    with ExitStack() as shutdown:
        shutdown.callback(supervisor.stop, stores)
        shutdown.callback(supervisor.stop, [*services, *proxies])
        shutdown.callback(listener.close)
        supervisor.start(stores)
        say("Starting the services")
        supervisor.start([service for service in services if service.kind != "gateway"])
        # Last, so that whoever gets an answer from the public port can play.
        supervisor.start([service for service in services if service.kind == "gateway"])
        supervisor.start(proxies)
        write_private(folder.manifest, json.dumps(manifest, indent=2))
        say(f"Waiting for the certificate of {domain.name}" if domain else f"Kozel is ready at {url}")
        for lan_url in lan_urls:
            say(f"Others on your network can open {lan_url}")
        say("Press Ctrl-C to stop it.")
        supervisor.watch(*(certificate.check for certificate in certificates))


def _plan_stores(folder: DataFolder, ports: Ports) -> tuple[list[Store], dict[str, str]]:
    """Returns the stores that we have to run, and the addresses of all three."""
    secrets = folder.secrets()
    stores: list[Store] = []
    store_urls = {}
    for kind, password in ((Redis, secrets.redis), (Nats, secrets.nats), (Postgres, secrets.postgres)):
        setting = f"KOZEL_{kind.kind.upper()}_URL"
        if url := os.environ.get(setting, "").strip():
            _check_reachable(setting, url)
        else:
            stores.append(store := kind(folder, ports.take(), password))
            url = store.url
        store_urls[setting] = url
    return stores, store_urls


def _check_reachable(setting: str, url: str) -> None:
    """Raises StackError if nothing listens at a store's address, for which services would wait for ever."""
    with suppress(ValueError):  # a list of hosts, or some other form that only the store's client knows
        parts = urlsplit(url)
        if parts.hostname and parts.port:
            try:
                socket.create_connection((parts.hostname, parts.port), timeout=10).close()
            except OSError:
                raise StackError(
                    f"Nothing answers at {parts.hostname}:{parts.port}, the address in {setting}."
                ) from None
