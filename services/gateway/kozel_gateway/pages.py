"""The web client's files, held in memory and compressed once."""

import gzip
import hashlib
import mimetypes
from pathlib import Path
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

_STATIC = Path(__file__).parent / "static"


class _File(NamedTuple):
    plain: bytes
    gzipped: bytes
    media_type: str
    headers: dict[str, str]


class Pages:
    def __init__(self) -> None:
        paths = (path for path in _STATIC.rglob("*") if path.is_file())
        self._files = {path.relative_to(_STATIC).as_posix(): _load(path) for path in paths}

    def answer(self, request: Request, path: str) -> Response:
        # A path without a dot is one of the client's own routes.
        file = self._files.get(path if "." in path else "index.html")
        if file is None:
            return PlainTextResponse("not found\n", 404)
        if request.headers.get("if-none-match") == file.headers["ETag"]:
            return Response(status_code=304, headers=file.headers)
        if "gzip" in request.headers.get("accept-encoding", "") and len(file.gzipped) < len(file.plain):
            return Response(
                file.gzipped, headers=file.headers | {"Content-Encoding": "gzip"}, media_type=file.media_type
            )
        return Response(file.plain, headers=file.headers, media_type=file.media_type)


def _load(path: Path) -> _File:
    plain = path.read_bytes()
    headers = {
        # An asset's name changes with its content.
        "Cache-Control": "public, max-age=31536000, immutable"
        if path.parent.name == "assets"
        else "no-cache",
        "ETag": f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"',
        "Vary": "Accept-Encoding",
    }
    return _File(
        plain, gzip.compress(plain), mimetypes.guess_type(path)[0] or "application/octet-stream", headers
    )
