"""A stand-in for a browser maker's push service (RFC 8030), on loopback."""

import json
import re
import secrets
import ssl
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from kozel.v1 import call_pb2
from kozel_cli.stack.ports import LOOPBACK
from tests.calls.browser_keys import BrowserKeys, checked_claims
from tests.calls.trust import authority
from tests.community.users import sql
from tests.waiting import eventually

HANG = "hang"
_running = []


class Received(NamedTuple):
    title: str
    body: str
    path: str
    topic: str
    kind: int
    ttl: int
    headers: dict[str, str]
    # Decrypted, as a service worker gets it.
    payload: bytes


class Phone:
    """One subscription, with the calls that have come to it."""

    def __init__(self, endpoint, push_key):
        self.endpoint, self.push_key, self.keys = endpoint, push_key, BrowserKeys()
        self.address_id = ""
        self.calls = []
        # When each request came, whatever its answer.
        self.attempts = []
        # What the next requests get in place of 201: a status, a status with headers, or HANG.
        self.answers = []
        self._read = 0

    def request(self, **fields):
        keys = {"p256dh": self.keys.p256dh, "auth": self.keys.auth, "push_key": self.push_key}
        usual = {"endpoint": self.endpoint, "origin": "https://kozel.test", **keys}
        return call_pb2.AddPushSubscriptionRequest(**usual | fields)

    async def next_call(self):
        await eventually(lambda: len(self.calls) > self._read)
        self._read += 1
        return self.calls[self._read - 1]


class PushService(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__((LOOPBACK, 0), _Handler)
        self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority().issue_cert(LOOPBACK).configure_cert(self.tls)
        self.origin = f"https://{LOOPBACK}:{self.server_port}"
        self.phones = {}
        # What was wrong with any request. The fixture fails its test if there is anything.
        self.faults = []
        # Once it is set, requests that hang are cut off unanswered.
        self.let_go = threading.Event()
        self.is_closed = False

    def new_phone(self, push_key):
        path = f"/push/{secrets.token_urlsafe(24)}"
        self.phones[path] = Phone(self.origin + path, push_key)
        return self.phones[path]

    async def subscribe(self, user, language="en", *, time_zone=""):
        """Gives the user's session a phone. Quiet hours are turned off, since tests run at any hour."""
        phone = self.new_phone((await user.call(call_pb2.GetCallSettingsRequest())).push_key)
        added = await user.call(phone.request(locale={"language": language, "time_zone": time_zone}))
        phone.address_id = added.address_id
        await user.call(call_pb2.ChangeCallSettingsRequest(quiet_hours={}))
        return phone

    def finish_request(self, request, client_address):
        # A lobby may be killed, or give up, at any point.
        with suppress(OSError), self.tls.wrap_socket(request, server_side=True) as secured:
            super().finish_request(secured, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        phone = None if self.server.is_closed else self.server.phones.get(self.path)
        if phone is None:
            return self._answer(404)
        try:
            received = self._open(phone, body)
        except Exception as fault:
            self.server.faults.append(repr(fault))
            return self._answer(400)
        answer = phone.answers.pop(0) if phone.answers else 201
        if answer == 201:
            phone.calls.append(received)
        phone.attempts.append(time.monotonic())
        if answer != HANG:
            return self._answer(*answer if isinstance(answer, tuple) else (answer,))
        self.server.let_go.wait()
        self.close_connection = True
        return None

    def _open(self, phone, body):
        headers = self.headers
        checked_claims(headers["Authorization"], phone.push_key, self.server.origin)
        assert (headers["Content-Encoding"], len(body) <= 4096) == ("aes128gcm", True)
        assert headers["TTL"].isdecimal()
        assert headers.get("Urgency", "normal") in ("very-low", "low", "normal", "high")
        assert re.fullmatch(r"[\w-]{1,32}", headers.get("Topic", "none"), re.ASCII)
        call = json.loads(payload := phone.keys.decrypt(body))
        shown = (call[name] for name in ("title", "body", "path", "topic", "kind"))
        return Received(*shown, int(headers["TTL"]), dict(headers), payload)

    def _answer(self, status, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": "0", **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def running_push_service():
    with PushService() as service:
        threading.Thread(target=service.serve_forever, args=[0.02], daemon=True).start()
        _running.append(service)
        try:
            yield service
        finally:
            _running.remove(service)
            service.is_closed = True
            service.let_go.set()
            service.shutdown()
    assert service.faults == []


async def all_sent(site):
    """Waits until no call to this test's push service is left unsent."""
    origins = [f"{service.origin}/%" for service in _running]
    query = """SELECT 1 FROM lobby.calls JOIN lobby.call_addresses ON id = address_id
               WHERE target LIKE ANY(:origins)"""
    await eventually(lambda: not sql(site, query, origins=origins))
