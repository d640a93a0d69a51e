"""A stand-in for Telegram on loopback, written from the Bot API's documentation and the bots' FAQ."""

import json
import re
import secrets
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from kozel_cli.stack.ports import LOOPBACK
from tests.waiting import eventually

BOT_NAME, TOKEN = "KozelTestBot", "4242:stand-in_TOKEN"
HANG = "hang"
# Messages, and the seconds in which they may come. A chat is allowed a short burst.
_BOT_LIMIT, _CHAT_LIMIT, _GROUP_LIMIT = (30, 1), (3, 2), (20, 60)


class ApiError(Exception):
    def __init__(self, code, description, **parameters):
        self.body = {"ok": False, "error_code": code, "description": description}
        if parameters:
            self.body["parameters"] = parameters


def too_many_requests(seconds):
    return ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


class Received(NamedTuple):
    text: str
    # Of its button; empty if it has none.
    url: str
    parameters: dict
    at: float


class Chat:
    """A user's private chat with the bot, or a group."""

    def __init__(self, telegram, title, language):
        self._telegram = telegram
        number = 10**9 + secrets.randbelow(10**10)
        self.user = {"id": number, "is_bot": False, "first_name": "Гүлнар", "language_code": language}
        self.id, self.title = -number if title else number, title
        self.type = "group" if title else "private"
        self.has_bot = False
        self.messages = []
        # When each sendMessage came, whatever its answer.
        self.attempts = []
        # What the next of them get in place of success: an ApiError, or HANG.
        self.answers = []
        self._read = 0

    def send(self, text):
        self.has_bot = True
        return self._message(text=text)

    def open(self, url):
        """Follows a deep link: presses Start, or adds the bot to this group."""
        address = urlsplit(url)
        [(kind, payload)] = parse_qsl(address.query)
        assert (address.netloc, address.path) == ("t.me", f"/{BOT_NAME}")
        assert re.fullmatch(r"[A-Za-z0-9_-]{1,64}", payload)
        if kind == "startgroup":
            self.set_bot("member")
        return self.send(f"/start@{BOT_NAME} {payload}" if kind == "startgroup" else f"/start {payload}")

    def set_bot(self, status, *, silently=False):
        """Blocks or removes the bot with `kicked`, and takes it back with `member`."""
        self.has_bot = status == "member"
        if not silently:
            member = {"status": status, "user": {"id": 4242, "is_bot": True, "first_name": "Kozel"}}
            self._telegram.add_update(my_chat_member=self._common() | {"new_chat_member": member})

    def become_supergroup(self, *, silently=False):
        new_id = self.id - 10**12
        self._telegram.chats[new_id] = self
        if not silently:
            self._message(migrate_to_chat_id=new_id)
        self.id, self.type = new_id, "supergroup"

    def rename(self, title):
        self.title = title
        self._message(new_chat_title=title)

    async def next_message(self):
        await eventually(lambda: len(self.messages) > self._read)
        self._read += 1
        return self.messages[self._read - 1]

    async def ask(self, text):
        self.send(text)
        return await self.next_message()

    def _common(self):
        chat = {"id": self.id, "type": self.type} | ({"title": self.title} if self.title else {})
        return {"chat": chat, "from": self.user, "date": int(time.time())}

    def _message(self, **content):
        return self._telegram.add_update(message={"message_id": 1, **self._common(), **content})


class Telegram(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__((LOOPBACK, 0), _Handler)
        self.url = f"http://{LOOPBACK}:{self.server_port}"
        self.token = TOKEN
        self.settings = {"telegram_token": TOKEN, "telegram_api_url": self.url}
        self.chats = {}
        self.menus = {}
        self.next_id = 500_000
        # How often a getUpdates has been ended by another.
        self.conflicts = 0
        self.is_polled = False
        self.closing = threading.Event()
        self._updates = []
        self._polls = 0
        self._sent_at = []
        self._changed = threading.Condition()

    def chat(self, *, title="", language="en"):
        chat = Chat(self, title, language)
        self.chats[chat.id] = chat
        return chat

    def add_update(self, **content):
        with self._changed:
            self.next_id += 1
            return self.deliver({"update_id": self.next_id, **content})

    def deliver(self, update):
        """Given an old update, it does what Telegram does if the poll that confirmed it was lost."""
        with self._changed:
            self._updates.append(update)
            self._changed.notify_all()
        return update

    def revoke_token(self):
        with self._changed:
            self.token = "4242:another"
            self._changed.notify_all()

    async def all_confirmed(self):
        await eventually(lambda: not self._updates)

    def getMe(self):
        return {"id": 4242, "is_bot": True, "first_name": "Kozel", "username": BOT_NAME}

    def setMyCommands(self, commands, scope=None, language_code=""):
        for one in commands:
            if (
                not re.fullmatch(r"[a-z0-9_]{1,32}", one["command"])
                or not 1 <= len(one["description"]) <= 256
            ):
                raise ApiError(400, "Bad Request: BOT_COMMAND_INVALID")
        self.menus[language_code] = [one["command"] for one in commands]
        return True

    def getUpdates(self, offset=0, limit=100, timeout=0, allowed_updates=None):
        with self._changed:
            self._polls += 1
            mine, token, self.is_polled = self._polls, self.token, True
            self._changed.notify_all()
            self._updates = [update for update in self._updates if update["update_id"] >= offset]
            self._changed.wait_for(
                lambda: self._updates or (mine, token) != (self._polls, self.token) or self.closing.is_set(),
                timeout,
            )
            if mine != self._polls:
                self.conflicts += 1
                raise ApiError(409, "Conflict: terminated by other getUpdates request")
            self.is_polled = False
            return self._updates[:limit]

    def sendMessage(self, chat_id, text, **options):
        if (chat := self.chats.get(chat_id)) is None:
            raise ApiError(400, "Bad Request: chat not found")
        chat.attempts.append(time.monotonic())
        if chat.id != chat_id:
            description = "Bad Request: group chat was upgraded to a supergroup chat"
            raise ApiError(400, description, migrate_to_chat_id=chat.id)
        if not chat.has_bot:
            why = "bot was kicked from the group chat" if chat.title else "bot was blocked by the user"
            raise ApiError(403, f"Forbidden: {why}")
        url = _checked_button(text, options)
        if chat.answers:
            if (answer := chat.answers.pop(0)) == HANG:
                self.closing.wait()
                raise ConnectionAbortedError
            raise answer
        with self._changed:
            now, own = time.monotonic(), [message.at for message in chat.messages]
            for times, (most, seconds) in (
                (self._sent_at, _BOT_LIMIT),
                (own, _CHAT_LIMIT),
                (own, _GROUP_LIMIT),
            ):
                if len(times) >= most and now - times[-most] < seconds and (seconds < 60 or chat.title):
                    raise too_many_requests(seconds)
            self._sent_at.append(now)
            chat.messages.append(Received(text, url, options, now))
        return {"message_id": len(chat.messages), "date": int(time.time()), "text": text}


def _checked_button(text, options):
    """Refuses what Telegram would refuse, and returns the button's address."""
    length = len(text.encode("utf-16-le")) // 2
    if not text.strip() or length > 4096:
        raise ApiError(400, "Bad Request: message text is empty or too long")
    if any(one["offset"] + one["length"] > length for one in options.get("entities", ())):
        raise ApiError(400, "Bad Request: entity ends after the end of the text")
    if "reply_markup" not in options:
        return ""
    [[button]] = options["reply_markup"]["inline_keyboard"]
    address = urlsplit(button["url"])
    if address.scheme not in ("http", "https") or "." not in (address.hostname or ""):
        raise ApiError(400, f"Bad Request: inline keyboard button URL '{button['url']}' is invalid")
    return button["url"]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1

    def handle(self):
        # The lobby may give up, or stop, at any point.
        with suppress(OSError):
            super().handle()

    def do_POST(self):
        parameters = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        token, _, method = self.path.removeprefix("/bot").partition("/")
        try:
            if token != self.server.token:
                raise ApiError(401, "Unauthorized")
            if method not in ("getMe", "setMyCommands", "getUpdates", "sendMessage"):
                raise ApiError(404, "Not Found")
            answer = {"ok": True, "result": getattr(self.server, method)(**parameters)}
        except ApiError as error:
            answer = error.body
        body = json.dumps(answer).encode()
        self.send_response(answer.get("error_code", 200))
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def running_telegram():
    with Telegram() as telegram:
        threading.Thread(target=telegram.serve_forever, args=[0.2], daemon=True).start()
        try:
            yield telegram
        finally:
            telegram.closing.set()
            telegram.revoke_token()
            telegram.shutdown()
