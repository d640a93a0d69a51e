"""Tells the operator when the site has its certificate, and why it cannot get or renew one."""

import json
import socket
import ssl
from datetime import UTC, datetime

from cryptography import x509

from kozel_cli.stack.caddy import Caddy
from kozel_cli.stack.messages import say

_UNREACHED = (
    "The authority could not reach this machine by that name. Check that the name's A and AAAA records "
    "hold only this machine's addresses, and that no firewall closes ports 80 and 443."
)
# By the problem types of RFC 8555.
_CURES = {
    "dns": "The name is not in the DNS. Give it an A record with this machine's public address.",
    "connection": _UNREACHED,
    "unauthorized": _UNREACHED,
    "tls": _UNREACHED,
    "caa": "The name's CAA record forbids this authority. Change or remove the record.",
    "rateLimited": "The authority has had too many requests for this name. Wait, and leave Kozel running.",
    "rejectedIdentifier": "The authority gives no certificates for this name. Check its spelling.",
}
_OTHER_CURE = (
    "Check that this machine can reach the authority, that its clock is right, and its disk not full."
)


class CertificateWatch:
    """Make it before Caddy starts, so that it reads only this run's log."""

    def __init__(self, caddy: Caddy) -> None:
        self._caddy = caddy
        self._read_to = caddy.log.stat().st_size if caddy.log.exists() else 0
        self._is_served = False

    def check(self) -> None:
        domain = self._caddy.domain
        for error in self._new_errors():
            cure = next((cure for kind, cure in _CURES.items() if f"acme:error:{kind}" in error), _OTHER_CURE)
            what = "renew the certificate" if self._is_served else "get a certificate"
            say(f"Cannot {what} for {domain.name}. {cure} Kozel keeps trying.\n  The reason given: {error}")
        if not self._is_served and self._serves_valid_certificate():
            self._is_served = True
            say(f"Kozel is ready at {domain.origin}")

    def _new_errors(self) -> list[str]:
        try:
            with self._caddy.log.open("rb") as log:
                if self._caddy.log.stat().st_size < self._read_to:
                    self._read_to = 0
                log.seek(self._read_to)
                lines = [line for line in log if line.endswith(b"\n")]
        except OSError:
            return []
        self._read_to += sum(map(len, lines))
        errors = []
        for line in lines:
            try:
                entry = json.loads(line)
                if entry["level"] == "error" and entry["msg"] in ("will retry", "job failed"):
                    errors.append(str(entry["error"]))
            except (ValueError, KeyError, TypeError):
                continue
        return errors

    def _serves_valid_certificate(self) -> bool:
        # The authority may be one that this machine does not know.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        domain = self._caddy.domain
        try:
            with (
                socket.create_connection((self._caddy.address, domain.https_port), timeout=0.5) as link,
                context.wrap_socket(link, server_hostname=domain.name) as secured,
            ):
                certificate = x509.load_der_x509_certificate(secured.getpeercert(binary_form=True) or b"")
        except OSError:
            return False
        return certificate.not_valid_after_utc > datetime.now(UTC)
