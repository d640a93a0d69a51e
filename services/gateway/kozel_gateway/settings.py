"""The gateway's settings."""

from typing import Annotated

from pydantic import AfterValidator, Field

from kozel_runtime.settings import CallsLobby, CallsRating, CallsTable, HasTimeZone, HeaderSecret, Port

Count = Annotated[int, Field(ge=1)]


class Settings(CallsTable, CallsLobby, CallsRating, HasTimeZone):
    port: Port = 8080
    # An open listening socket to use instead, so that replicas on one machine can share a port.
    listen_fd: int | None = None
    # Addresses and networks, with commas, whose X-Forwarded-For and X-Forwarded-Proto are believed.
    trusted_proxies: str = ""
    # Whether to refuse what any other proxy forwards, since its visitors would all count as one address.
    require_trusted_proxy: bool = False
    # Whether to send to https what a proxy has received by plain http.
    require_https: bool = False
    idle_connection_seconds: Count = 5
    # The site's origin as browsers see it, for a proxy that does not pass the Host header on.
    public_origin: Annotated[str, AfterValidator(lambda origin: origin.rstrip("/"))] = ""
    address_limits: bool = True
    # Whether they also apply to this machine's own requests, which no proxy has forwarded.
    loopback_limits: bool = True
    operator_token: Annotated[HeaderSecret, Field(min_length=16)] | None = None
    address_guests_per_hour: Count = 300
    address_failed_sign_ins_per_minute: Count = 120
    address_requests_per_minute: Count = 6000
    address_file_checks_per_minute: Count = 30
    address_puzzle_attempts_per_hour: Count = 3000
    address_max_sockets: Count = 1000
    address_max_connections: Count = 500
    max_sockets: Count = 25_000
    max_connections: Count = 5000
