"""A stack with several gateways and table replicas, and one of everything else.

`kozel up --replicas` would multiply every service, and its gateways share a port, so that the kernel and
not the generator would choose among them.
"""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from bench.live import servers
from bench.live.releases import Release
from bench.live.servers import Server
from kozel_cli.programs.process import spawn
from kozel_cli.stack.folder import DataFolder
from kozel_cli.stack.ports import LOOPBACK, Ports
from kozel_cli.stack.readiness import service_ready
from tests.command import clean_environment
from tests.waiting import wait_until


@contextmanager
def replicated(release: Release, *, gateways: int, tables: int, **settings: object) -> Iterator[Server]:
    with servers.kozel(release, **settings) as server, Ports() as ports, ExitStack() as cleanup:
        stack = server.stack
        folder = DataFolder(stack.data)
        # These two know only of the stack's own table replica, so others take their places.
        for name in ("gateway-0", "lobby-0"):
            folder.hold_file(name).touch()
            stack.send_signal(name, signal.SIGKILL)
        table_ports = {f"table-{number}": ports.take() for number in range(1, tables)}
        gateway_ports = {f"gateway-{number}": ports.take() for number in range(1, gateways + 1)}
        targets = (f"{LOOPBACK}:{port}" for port in (stack.port("table-0"), *table_ports.values()))
        shared = clean_environment() | stack.environment | {"KOZEL_TABLE_TARGET": "ipv4:" + ",".join(targets)}
        added: dict[str, int] = {}
        table_ops_urls: list[str] = []
        # The table replicas come first, so that the lobby's first call finds them all.
        for group in (table_ports, {"lobby-1": stack.port("lobby-0"), **gateway_ports}):
            ops_ports = {name: ports.take() for name in group}
            table_ops_urls += [
                f"http://{LOOPBACK}:{ops_ports[name]}" for name in group if name in table_ports
            ]
            for name, port in group.items():
                own = {"KOZEL_PORT": str(port), "KOZEL_OPS_PORT": str(ops_ports[name])}
                log = cleanup.enter_context(folder.log_file(name).open("wb"))
                command = [*release.command, "serve", name.partition("-")[0]]
                process = spawn(command, env=shared | own, cwd=stack.folder, stdout=log, stderr=log)
                cleanup.enter_context(process)
                cleanup.callback(process.kill)
                added[name] = process.pid
            for name, port in ops_ports.items():
                wait_until(lambda port=port: service_ready(LOOPBACK, port), f"{name} to be ready", 120)

        def pids() -> dict[str, int]:
            return {name: pid for name, pid in server.pids().items() if pid} | added

        yield server._replace(
            ports=tuple(gateway_ports.values()), pids=pids, more_table_ops_urls=tuple(table_ops_urls)
        )
