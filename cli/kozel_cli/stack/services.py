"""The five services as children, and the environment that ties them together."""

import os
import socket
import subprocess
import sys
from typing import IO

from kozel_cli.programs.process import spawn
from kozel_cli.stack.child import Child
from kozel_cli.stack.folder import DataFolder
from kozel_cli.stack.listener import is_loopback, reachable
from kozel_cli.stack.ports import LOOPBACK, Ports
from kozel_cli.stack.readiness import HEALTH_REQUEST, service_ready
from kozel_cli.stack.watchdog import Question

_GRPC_SERVICES = ("table", "rating", "lobby")
_OWN_SETTINGS = ("KOZEL_PORT", "KOZEL_OPS_PORT", "KOZEL_LISTEN_FD")


class Service(Child):
    def __init__(
        self,
        kind: str,
        replica: int,
        folder: DataFolder,
        ports: Ports,
        settings: dict[str, str],
        listener: socket.socket | None,
    ) -> None:
        roles = ("port", "ops_port") if kind in _GRPC_SERVICES else ("ops_port",)
        super().__init__(f"{kind}-{replica}", folder, {role: ports.take() for role in roles})
        self.kind = kind
        self._settings = settings
        self._listener = listener

    def spawn(self, log: IO[bytes]) -> subprocess.Popen[bytes]:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("KOZEL_")}
        # The safe path keeps a stray `redis.py` in the current folder from being imported.
        environment |= {"PYTHONUNBUFFERED": "1", "PYTHONSAFEPATH": "1", **self._settings}
        environment |= {f"KOZEL_{role.upper()}": str(port) for role, port in self.ports.items()}
        inherited = []
        if self._listener:
            inherited.append(self._listener.fileno())
            environment["KOZEL_LISTEN_FD"] = str(self._listener.fileno())
        command = [sys.executable, "-m", "kozel_cli", "serve", self.kind]
        return spawn(command, env=environment, pass_fds=inherited, stdout=log, stderr=log)

    @property
    def question(self) -> Question:
        host = reachable(self._settings.get("KOZEL_OPS_HOST", LOOPBACK))
        return Question(host, self.ports["ops_port"], HEALTH_REQUEST)

    def is_ready(self) -> bool:
        return service_ready(self.question.host, self.question.port)


def plan_services(
    folder: DataFolder,
    ports: Ports,
    listener: socket.socket,
    replicas: int,
    store_urls: dict[str, str],
    origin: str = "",
) -> tuple[list[Service], dict[str, str]]:
    """Returns every replica of every service, and the settings that they all share.

    `origin` is the site's address if our own Caddy stands before the gateways.
    """
    settings = {"KOZEL_SECRET": folder.secrets().services, "KOZEL_PRACTICE_TABLES": "true"}
    if is_loopback(listener.getsockname()[0]):
        # Only this machine can connect: its operator, or a reverse proxy that says for whom.
        settings["KOZEL_TRUSTED_PROXIES"] = f"{LOOPBACK},::1"
        if not os.environ.get("KOZEL_ADDRESS_LIMITS"):
            settings["KOZEL_LOOPBACK_LIMITS"] = "false"
    settings |= {
        name: value
        for name, value in os.environ.items()
        if name.startswith("KOZEL_") and name not in _OWN_SETTINGS and value
    }
    settings |= {"KOZEL_HOST": LOOPBACK, **store_urls}
    if origin:
        settings |= {"KOZEL_PUBLIC_ORIGIN": origin, "KOZEL_TRUSTED_PROXIES": LOOPBACK}
        # A connection from Caddy counts under Caddy's address until it has brought a request.
        settings.setdefault("KOZEL_LOOPBACK_LIMITS", "false")
        settings.setdefault("KOZEL_REQUIRE_HTTPS", "true")
    services = [
        Service(kind, replica, folder, ports, settings, listener if kind == "gateway" else None)
        for kind in (*_GRPC_SERVICES, "bot", "gateway")
        for replica in range(replicas)
    ]
    for kind in _GRPC_SERVICES:
        addresses = (f"{LOOPBACK}:{service.ports['port']}" for service in services if service.kind == kind)
        settings[f"KOZEL_{kind.upper()}_TARGET"] = "ipv4:" + ",".join(addresses)
    return services, settings
