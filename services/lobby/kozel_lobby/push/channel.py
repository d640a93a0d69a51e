"""Sends calls to browsers, through their makers' push services."""

import ssl
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

import httpx

from kozel_lobby.calls.channel import Gone, Message, Outcome, Refused
from kozel_lobby.push import protocol
from kozel_lobby.push.endpoints import AllowedHosts
from kozel_lobby.push.keys import PushKeys
from kozel_lobby.push.subscription import Subscription, contact_at
from kozel_lobby.settings import Settings
from kozel_lobby.storage.guard import check_outside_transaction
from kozel_lobby.storage.stores import Stores

_MAX_ANSWER_BYTES = 4096
_CONNECT_SECONDS = 5


class PushChannel:
    name = "push"

    def __init__(self, stores: Stores, settings: Settings) -> None:
        self.is_on = settings.push
        self.hosts = AllowedHosts(settings.push_hosts)
        self.keys = PushKeys(stores, settings.push_key_bytes)
        self._contact = contact_at(settings.public_origin)
        self._ca_file: Path | None = settings.push_ca_file

    async def public_key(self) -> bytes:
        """Returns the key that browsers subscribe with, or nothing if Web Push is off."""
        return (await self.keys.current()).public if self.is_on else b""

    async def send(self, message: Message) -> Outcome:
        check_outside_transaction("a push service")
        subscription = Subscription.decode(message.details)
        service, key = self.hosts.service_of(message.target), await self.keys.find(subscription.push_key)
        # The operator has removed its host from the list, or replaced their key.
        if service is None or key is None:
            return Gone()
        if len(payload := protocol.payload_of(message)) > protocol.MAX_PAYLOAD_BYTES:
            return Refused("too long")
        headers = protocol.headers_of(message, subscription)
        headers["Authorization"] = key.authorization(service.origin, self._contact or subscription.contact)
        body = protocol.encrypted(payload, subscription)
        async with self._client.stream("POST", message.target, headers=headers, content=body) as answer:
            # It is read only so that the connection can be used again.
            async for _ in answer.aiter_raw():
                if answer.num_bytes_downloaded > _MAX_ANSWER_BYTES:
                    break
        return protocol.outcome_of(answer.status_code, answer.headers.get("Retry-After"), datetime.now(UTC))

    async def close(self) -> None:
        if "_client" in vars(self):
            await self._client.aclose()

    @cached_property
    def _client(self) -> httpx.AsyncClient:
        """Makes the client at the first push, since loading the authorities' certificates is slow."""
        return httpx.AsyncClient(
            verify=ssl.create_default_context(cafile=self._ca_file) if self._ca_file else True,
            follow_redirects=False,
            # The delivery job bounds both the whole send and the number in flight to each provider.
            timeout=httpx.Timeout(None, connect=_CONNECT_SECONDS),
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=32),
        )
