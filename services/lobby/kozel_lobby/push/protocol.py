"""A push on the wire (RFC 8030, RFC 8291), and what a push service's answer means. It has no I/O."""

import hmac
import json
from base64 import urlsafe_b64encode
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec

from kozel_lobby.calls.channel import Failed, Gone, Limited, Message, Outcome, Refused, Sent
from kozel_lobby.push.subscription import Subscription

# Every push service takes 4,096 bytes, of which encryption uses 103.
MAX_PAYLOAD_BYTES = 3993
_MAX_BODY = 300
# A sleeping phone is woken at once only for an urgent push.
_URGENT_SECONDS = 3600
_DEFAULT_RETRY_SECONDS = 10


def payload_of(message: Message) -> bytes:
    """Returns what the service worker reads. Old workers go on running, so fields are only added."""
    payload = {
        "title": message.title,
        "body": message.body if len(message.body) <= _MAX_BODY else message.body[: _MAX_BODY - 1] + "…",
        "path": message.path,
        "topic": message.topic,
        "kind": message.kind,
        "language": message.language,
        "secondsGood": int(message.seconds_left),
    }
    return json.dumps(payload, ensure_ascii=False, separators=(",", ":")).encode()


def encrypted(payload: bytes, subscription: Subscription) -> bytes:
    body: bytes = http_ece.encrypt(
        payload,
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=subscription.p256dh,
        auth_secret=subscription.auth,
        version="aes128gcm",
    )
    return body


def headers_of(message: Message, subscription: Subscription) -> dict[str, str]:
    # A push service reads the headers, and must not see that two browsers were called to one table.
    topic = hmac.digest(subscription.auth, message.topic.encode(), "sha256")[:24]
    return {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(message.seconds_left)),
        "Urgency": "high" if message.seconds_left <= _URGENT_SECONDS else "normal",
        "Topic": urlsafe_b64encode(topic).decode(),
    }


def outcome_of(status: int, retry_after: str | None, now: datetime) -> Outcome:
    """Returns what a push service's answer means.

    A redirect, 401, 403 and 413 drop the call and keep the subscription, since the fault may be ours.
    """
    if 200 <= status < 300:
        return Sent()
    if status in (404, 410):
        return Gone()
    # Microsoft's service says 406 for too many.
    if status in (406, 429) or (status == 503 and retry_after):
        return Limited(max(_seconds_in(retry_after or "", now), 1))
    if status == 408 or status >= 500:
        return Failed(f"HTTP {status}")
    return Refused(f"HTTP {status}")


def _seconds_in(retry_after: str, now: datetime) -> float:
    try:
        if retry_after.isdecimal():
            return float(retry_after)
        date = parsedate_to_datetime(retry_after)
        return (date.replace(tzinfo=date.tzinfo or UTC) - now).total_seconds()
    except (ValueError, OverflowError):
        return _DEFAULT_RETRY_SECONDS
