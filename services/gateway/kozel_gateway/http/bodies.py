"""Reads requests' bodies, within limits on each and on all together."""

import asyncio
import zlib

from starlette.requests import ClientDisconnect, Request

from kozel.v1.errors_pb2 import ERROR_CODE_RATE_LIMITED, ERROR_CODE_TOO_LARGE
from kozel_api.refusal import RefusedError, bad_request
from kozel_gateway import metrics

MAX_BODY_BYTES = 16_384
MAX_ARRIVING_BYTES = 32_000_000
_GZIP = 16 + zlib.MAX_WBITS


class Bodies:
    """A body takes room as it arrives, so one that never comes takes none.

    When the room runs out, the large body that began first is given up. The protocol sets the deadline.
    """

    def __init__(self, room: int = MAX_ARRIVING_BYTES) -> None:
        self._room = room
        # The way to stop each large body's reader, and how much it has read.
        self._arriving: dict[asyncio.Timeout, int] = {}

    async def read(self, request: Request, most: int) -> bytes:
        if int(request.headers.get("content-length", 0)) > most:
            raise _too_large(most)
        body, reader = bytearray(), asyncio.timeout(None)
        try:
            async with reader:
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > most:
                        raise _too_large(most)
                    if len(body) > MAX_BODY_BYTES and reader.when() is None:
                        self._make_room(reader, len(body))
        except ClientDisconnect:
            raise bad_request("the body did not arrive") from None
        except TimeoutError:
            metrics.LIMITED.labels("uploads").inc()
            raise RefusedError(
                ERROR_CODE_RATE_LIMITED, "too many files are arriving: try again", reason="files_busy"
            ) from None
        finally:
            self._room += self._arriving.pop(reader, 0)
        return bytes(body)

    def _make_room(self, reader: asyncio.Timeout, size: int) -> None:
        self._room -= size - self._arriving.get(reader, 0)
        self._arriving[reader] = size
        while self._room < 0:
            oldest = next(iter(self._arriving))
            self._room += self._arriving.pop(oldest)
            oldest.reschedule(0)


def gunzip(body: bytes, most: int) -> bytes:
    """Unpacks no more than `most` bytes. In the Connect protocol, an empty body is never packed."""
    unpacker = zlib.decompressobj(_GZIP)
    try:
        plain = unpacker.decompress(body, most + 1)
    except zlib.error:
        raise bad_request("the body is not gzip") from None
    if len(plain) > most:
        raise _too_large(most)
    if body and (not unpacker.eof or unpacker.unused_data):
        raise bad_request("the body is not one whole gzip stream")
    return plain


def _too_large(most: int) -> RefusedError:
    return RefusedError(ERROR_CODE_TOO_LARGE, f"the body is over {most} bytes")
