"""Keeps a picture for two minutes, so that the page which drew it can download it.

Telegram's browser ignores a file that a page has made. It also has cookies of its own, and so often no
session, which is why a picture belongs to no player.
"""

from redis.asyncio import Redis

from kozel.internal.v1 import lobby_pb2 as internal
from kozel.v1 import picture_pb2 as pb
from kozel.v1.picture_pb2_grpc import PictureServiceServicer
from kozel_api.refusal import bad_request, not_found
from kozel_lobby.storage.guard import calling_redis
from kozel_lobby.storage.rate_limits import RateLimit, RateLimits
from kozel_runtime.contracts.credentials import new_token, session_of
from kozel_runtime.rpc.metadata import Context

MAX_BYTES = 300_000
LIFE_SECONDS = 120
# Redis holds the matches in play, so pictures may never take more than 24 MB of it.
OF_THE_SITE = RateLimit("pictures", 40, LIFE_SECONDS, reason="pictures_busy")
FETCHES = RateLimit("fetches of a picture", 5, LIFE_SECONDS)
_JPEG_START, _FILE_NAME = b"\xff\xd8\xff", "kozel.jpg"


class PictureService(PictureServiceServicer):
    """PictureService, and DirectoryService's ReadPicture."""

    def __init__(self, redis: Redis, rate_limits: RateLimits) -> None:
        self._redis = redis
        self._rate_limits = rate_limits

    async def PreparePicture(
        self, request: pb.PreparePictureRequest, context: Context
    ) -> pb.PreparePictureResponse:
        if not request.jpeg.startswith(_JPEG_START) or len(request.jpeg) > MAX_BYTES:
            raise bad_request(f"a picture is a JPEG file of up to {MAX_BYTES} bytes")
        await self._rate_limits.spend(OF_THE_SITE, "site")
        token = new_token()
        with calling_redis():
            await self._redis.set(_key(token), request.jpeg, ex=LIFE_SECONDS)
        return pb.PreparePictureResponse(path=f"/downloads/{token}/{_FILE_NAME}")

    async def ReadPicture(
        self, request: internal.ReadPictureRequest, context: Context
    ) -> internal.ReadPictureResponse:
        with calling_redis():
            jpeg = await self._redis.get(_key(request.token))
        if not isinstance(jpeg, bytes):
            raise not_found("picture: a link works for two minutes")
        await self._rate_limits.spend(FETCHES, session_of(request.token))
        return internal.ReadPictureResponse(jpeg=jpeg)


def _key(token: str) -> str:
    return f"kozel:lobby:picture:{session_of(token)}"
