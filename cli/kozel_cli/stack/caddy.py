"""Caddy as a child: it gets and renews the certificate, and passes https on to the gateways."""

import json
import os
import subprocess
from pathlib import Path
from typing import IO, Any

from kozel_cli.programs import find
from kozel_cli.programs.process import spawn
from kozel_cli.stack.child import Child
from kozel_cli.stack.domain import Domain
from kozel_cli.stack.folder import DataFolder, write_private
from kozel_cli.stack.messages import StackError
from kozel_cli.stack.ports import LOOPBACK
from kozel_cli.stack.readiness import HEALTH_REQUEST, answers
from kozel_cli.stack.watchdog import Question

LETS_ENCRYPT = "https://acme-v02.api.letsencrypt.org/directory"


class Caddy(Child):
    def __init__(
        self, folder: DataFolder, domain: Domain, gateway_port: int, renewal_check_seconds: float = 600
    ) -> None:
        super().__init__("caddy-0", folder, {"port": domain.https_port, "http_port": domain.http_port})
        self.domain = domain
        self.address = domain.host or LOOPBACK
        self._data = folder.path / "caddy"
        self._config = {
            "admin": {"disabled": True, "config": {"persist": False}},
            "storage": {"module": "file_system", "root": str(self._data)},
            # These two would log a failed request whole, with the tokens in its address and headers.
            "logging": {"logs": {"default": {"exclude": ["http.log.error", "http.handlers.reverse_proxy"]}}},
            "apps": {"http": _http_app(domain, gateway_port), "tls": _tls_app(domain, renewal_check_seconds)},
        }
        self._program = find("caddy")

    def spawn(self, log: IO[bytes]) -> subprocess.Popen[bytes]:
        self._data.mkdir(mode=0o700, exist_ok=True)
        path = self.folder.run / "caddy.json"
        write_private(path, json.dumps(self._config, indent=2))
        environment = {name: value for name, value in os.environ.items() if not name.startswith("KOZEL_")}
        # It keeps a few files in these, whatever its storage is. It must not speak to systemd for us.
        environment |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder.run))
        environment.pop("NOTIFY_SOCKET", None)
        return spawn([self._program, "run", "--config", path], env=environment, stdout=log, stderr=log)

    @property
    def question(self) -> Question:
        return Question(self.address, self.domain.http_port, HEALTH_REQUEST)

    def is_ready(self) -> bool:
        return answers(*self.question)


def _http_app(domain: Domain, gateway_port: int) -> dict[str, Any]:
    def server(port: int, *routes: dict[str, Any]) -> dict[str, Any]:
        host = f"[{domain.host}]" if ":" in domain.host else domain.host
        return {
            "listen": [f"{host}:{port}"],
            "routes": routes,
            "automatic_https": {"disable": True},
            # HTTP/3 would need a UDP port too.
            "protocols": ["h1", "h2"],
            "read_header_timeout": "10s",
            "idle_timeout": "2m",
            "max_header_bytes": 65536,
        }

    redirect = {
        "handler": "static_response",
        "status_code": 308,
        "headers": {"Location": [domain.origin + "{http.request.uri}"]},
    }
    # Caddy trusts no proxy before it, so it replaces whatever X-Forwarded-For and -Proto a visitor sends.
    proxy = {
        "handler": "reverse_proxy",
        "upstreams": [{"dial": f"{LOOPBACK}:{gateway_port}"}],
        # Shorter than a gateway's, which could otherwise close a connection just as a request goes into it.
        "transport": {"protocol": "http", "compression": False, "keep_alive": {"idle_timeout": "4s"}},
    }
    ours = {"match": [{"host": [domain.name]}], "handle": [proxy], "terminal": True}
    return {
        "http_port": domain.http_port,
        "https_port": domain.https_port,
        "grace_period": "2s",
        "servers": {
            "http": server(domain.http_port, {"handle": [redirect]}),
            "https": server(domain.https_port, ours, {"handle": [redirect]})
            | {"tls_connection_policies": [{}]},
        },
    }


def _tls_app(domain: Domain, renewal_check_seconds: float) -> dict[str, Any]:
    issuer: dict[str, Any] = {
        "module": "acme",
        "ca": LETS_ENCRYPT,
        "challenges": {
            "bind_host": domain.host,
            "http": {"alternate_port": domain.http_port},
            "tls-alpn": {"alternate_port": domain.https_port},
        },
    }
    if directory := os.environ.get("KOZEL_ACME_URL"):
        if not directory.startswith("https://"):
            raise StackError(f"KOZEL_ACME_URL must begin with https://, and is {directory!r}.")
        # Retries go to the second, which must not be Let's Encrypt's either.
        issuer |= {"ca": directory, "test_ca": directory}
    if roots := os.environ.get("KOZEL_ACME_CA_FILE"):
        if not Path(roots).is_file():
            raise StackError(f"KOZEL_ACME_CA_FILE names {roots}, which is not a file.")
        issuer["trusted_roots_pem_files"] = [str(Path(roots).absolute())]
    return {
        "certificates": {"automate": [domain.name]},
        # Let's Encrypt has no OCSP service.
        "disable_ocsp_stapling": True,
        "automation": {
            "policies": [{"issuers": [issuer], "disable_ocsp_stapling": True}],
            "renew_interval": f"{renewal_check_seconds:g}s",
        },
    }
