"""uvicorn's HTTP/1.1, with the bounds on a request that it lacks.

The class that this extends is not public, so uvicorn's version is pinned.
"""

import asyncio
from http import HTTPStatus
from typing import Any, NoReturn

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

MAX_HEAD_BYTES = 32_768
MAX_HEADERS = 100
MAX_PIPELINED = 8
REQUEST_SECONDS = 25


class _StopParsingError(Exception):
    """Stops the parser in the middle of its data, which a callback can do in no other way."""


class HttpProtocol(HttpToolsProtocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        # It counts from the end of the last head or piece of a body, so trailers have a head's limit too.
        self._head_bytes = 0
        self._is_in_request = self._is_in_body = False
        self._is_parsing = True
        self._answering: RequestResponseCycle | None = None
        self._deadline = self.loop.call_later(REQUEST_SECONDS, self._time_out)
        super().connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        if self._is_answering and self._answering:
            # uvicorn tells only the last request of a pipeline.
            self._answering.disconnected = True
            self._answering.message_event.set()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._is_idle:
            # A proxy's connection may have been idle for longer than a request may take.
            self._renew_deadline()
        self._unset_keepalive_if_required()
        while data and self._is_parsing:
            room = MAX_HEAD_BYTES - self._head_bytes
            piece, data = data[:room], data[room:]
            self._head_bytes += len(piece)
            try:
                self.parser.feed_data(piece)
            except httptools.HttpParserUpgrade as upgrade:
                if self._should_upgrade():
                    self.handle_websocket_upgrade()
                else:
                    data = self._decline_upgrade() + piece[upgrade.args[0] :] + data
            except httptools.HttpParserError:
                if self._is_parsing:
                    self.refuse(HTTPStatus.BAD_REQUEST)
            if self._head_bytes >= MAX_HEAD_BYTES and self._is_parsing:
                self.refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)

    def refuse(self, status: HTTPStatus) -> None:
        """Closes the connection, and says why if no answer to this request has begun."""
        self._is_parsing = False
        if self._is_in_body:
            may_answer = self._answering is self.cycle and not self.cycle.response_started
        else:
            may_answer = not self._is_answering
        if may_answer and not self.transport.is_closing():
            text = f"{status.phrase}\n"
            self.transport.write(
                f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: text/plain\r\n"
                f"content-length: {len(text)}\r\nconnection: close\r\n\r\n{text}".encode()
            )
        self.transport.close()

    def handle_websocket_upgrade(self) -> None:
        self._is_parsing = False
        self._deadline.cancel()
        super().handle_websocket_upgrade()

    def on_message_begin(self) -> None:
        if len(self.pipeline) >= MAX_PIPELINED:
            self._take_no_more_requests()
        self._is_in_request = True
        super().on_message_begin()

    def on_header(self, name: bytes, value: bytes) -> None:
        # A trailer would pass for a header, such as the X-Forwarded-For that only a proxy may write.
        if self._is_in_body:
            return
        if len(self.headers) >= MAX_HEADERS:
            self.refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)
            raise _StopParsingError
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        if self.parser.get_method() == b"CONNECT":
            raise _StopParsingError
        if not self.parser.should_upgrade():
            super().on_headers_complete()
            self._is_in_body = True
        elif self._should_upgrade() and self._is_answering:
            self._take_no_more_requests()
        else:
            self.scope["method"] = self.parser.get_method().decode()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if self._is_in_body:
            self._head_bytes = 0
            self._is_in_request = self._is_in_body = False
            super().on_message_complete()
            if self.cycle.response_complete:
                self._renew_deadline()

    def on_response_complete(self) -> None:
        # An answer that is sent before the whole request has come does not extend its deadline.
        if not (self._is_in_body and self.cycle.response_complete):
            self._renew_deadline()
        super().on_response_complete()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    @property
    def _is_idle(self) -> bool:
        """Whether nothing has come since the last answer. uvicorn's own timer closes such a connection."""
        return self.timeout_keep_alive_task is not None and not self._is_in_request

    @property
    def _is_answering(self) -> bool:
        return self._answering is not None and not self._answering.response_complete

    def _decline_upgrade(self) -> bytes:
        """Resets the parser, and returns the request's head without `Upgrade`, to be parsed again.

        Otherwise the parser would take the request's body for another protocol.
        """
        version = self.parser.get_http_version()
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        self._head_bytes = 0
        start = b"%s %s HTTP/%s" % (self.scope["method"].encode(), self.url, version.encode())
        headers = (b"%s:%s" % header for header in self.headers if header[0].strip() != b"upgrade")
        return b"\r\n".join((start, *headers, b"", b""))

    def _take_no_more_requests(self) -> NoReturn:
        """Closes after answering the requests so far. A client repeats the rest on a new connection."""
        self._is_parsing = self.cycle.keep_alive = False
        raise _StopParsingError

    def _renew_deadline(self) -> None:
        self._deadline.cancel()
        if not self.transport.is_closing():
            self._deadline = self.loop.call_later(REQUEST_SECONDS, self._time_out)

    def _time_out(self) -> None:
        if self._is_answering and self._answering and not self._answering.more_body:
            # The client waits for us. The answer renews the deadline.
            return
        if self._is_in_request:
            self.refuse(HTTPStatus.REQUEST_TIMEOUT)
        elif not self._is_idle:
            # A browser connects ahead of need, and would take a 408 for the answer to its next request.
            self.transport.close()
