"""POST /api/<service>/<method>: the Connect protocol's unary form, forwarded to the service behind."""

import asyncio
import base64
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import grpc
from google.protobuf import json_format
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from kozel.v1 import account_pb2, archive_pb2
from kozel.v1.errors_pb2 import ERROR_CODE_RATE_LIMITED, ERROR_CODE_UNAVAILABLE, ERROR_CODE_WRONG_PASSWORD
from kozel.v1.tournament_pb2 import ImportEntriesRequest
from kozel_api.public import PUBLIC_SERVICES
from kozel_api.refusal import RefusedError, bad_request, not_found
from kozel_gateway.backends.lobby import Directory
from kozel_gateway.http.bodies import MAX_BODY_BYTES, Bodies, gunzip
from kozel_gateway.http.session_cookie import SIGNED_OUT, set_cookie, take_cookie
from kozel_gateway.settings import Settings
from kozel_gateway.visitors import encoding
from kozel_gateway.visitors.identity import Visitor, visitor_of
from kozel_gateway.visitors.rate_limits import AddressRates
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.tasks import BackgroundTasks

# A match file of 5 MB, in base64.
MAX_FILE_BODY_BYTES = 7_000_000
# An entry list of 256 KB.
MAX_LIST_BODY_BYTES = 400_000
MAX_FILES_AT_ONCE = 4
_JSON, _BINARY = "application/json", "application/proto"
_TIMEOUT = re.compile(r"[0-9]{1,10}")

_MOST_BYTES: dict[type[Message], int] = {
    archive_pb2.CheckRecordRequest: MAX_FILE_BODY_BYTES,
    ImportEntriesRequest: MAX_LIST_BODY_BYTES,
}
_NEW_PLAYER = (account_pb2.SignInAsGuestRequest, account_pb2.SignUpRequest)
_SIGNING_IN = (account_pb2.SignInRequest, account_pb2.RecoverRequest)


class Method(NamedTuple):
    request: type[Message]
    peer: RpcClient[Any]
    call: "grpc.aio.UnaryUnaryMultiCallable[Message, Message]"

    @property
    def most_bytes(self) -> int:
        return _MOST_BYTES.get(self.request, MAX_BODY_BYTES)


class _Call(NamedTuple):
    request: Request
    visitor: Visitor
    method: Method
    form: str
    is_gzipped: bool


class Api:
    def __init__(
        self,
        settings: Settings,
        peers: Mapping[str, RpcClient[Any]],
        directory: Directory,
        rates: AddressRates,
    ) -> None:
        self._settings = settings
        self._directory = directory
        self._rates = rates
        self._bodies = Bodies()
        self._checking_files = asyncio.Semaphore(MAX_FILES_AT_ONCE)
        self._timed_calls = BackgroundTasks()
        self._methods: dict[str, Method] = {}
        for service, behind in PUBLIC_SERVICES.items():
            for method in service.methods:
                path, asked = f"{service.full_name}/{method.name}", GetMessageClass(method.input_type)
                call = peers[behind].channel.unary_unary(
                    f"/{path}", asked.SerializeToString, GetMessageClass(method.output_type).FromString
                )
                self._methods[path] = Method(asked, peers[behind], call)

    async def answer(self, request: Request, path: str) -> Response:
        visitor = visitor_of(request, self._settings)
        self._rates.requests.spend(visitor.address)
        method = self._methods.get(path)
        if method is None:
            raise not_found("method")
        request.scope["kozel.route"] = f"/api/{path}"
        form = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if form not in (_JSON, _BINARY):
            return error_response(bad_request(f"Content-Type must be {_JSON} or {_BINARY}"), 415)
        compression = ",".join(request.headers.getlist("content-encoding")).lower()
        if compression not in ("", "identity", "gzip"):
            refusal = bad_request("Content-Encoding must be gzip or identity")
            response = error_response(refusal, 415, "unimplemented")
            response.headers["Accept-Encoding"] = "gzip"
            return response
        seconds = _timeout_of(request)
        call, take = _Call(request, visitor, method, form, compression == "gzip"), self._forward
        if method.request is archive_pb2.CheckRecordRequest:
            self._rates.file_checks.spend(visitor.address)
            take = self._check_file

        if seconds is None:
            return await take(call, await self._bodies.read(request, method.most_bytes))
        try:
            async with asyncio.timeout(seconds):
                body = await self._bodies.read(request, method.most_bytes)
                # A call that has begun goes on. Otherwise a caller could stop it between a commit and its
                # notices, or before a wrong password is counted.
                return await asyncio.shield(self._timed_calls.start(take(call, body)))
        except TimeoutError:
            late = RefusedError(ERROR_CODE_UNAVAILABLE, "there was no answer within Connect-Timeout-Ms")
            return error_response(late, 504, "deadline_exceeded")

    async def _check_file(self, call: _Call, body: bytes) -> Response:
        if self._checking_files.locked():
            message = "other files are being checked: try again in a moment"
            raise RefusedError(ERROR_CODE_RATE_LIMITED, message, reason="files_busy")
        async with self._checking_files:
            return await self._forward(call, body)

    async def _forward(self, call: _Call, body: bytes) -> Response:
        request, visitor, method, form, is_gzipped = call
        if is_gzipped:
            body = gunzip(body, method.most_bytes)
        asked = (
            encoding.from_json(body or b"{}", method.request)
            if form == _JSON
            else encoding.from_binary(body, method.request)
        )
        reply = await self._ask(method, asked, visitor)
        cookie = take_cookie(reply, request, visitor)
        response = Response(
            encoding.to_json(reply) if form == _JSON else reply.SerializeToString(), media_type=form
        )
        if cookie is not None:
            set_cookie(response, request, cookie)
        return response

    async def _ask(self, method: Method, asked: Message, visitor: Visitor) -> Message:
        if isinstance(asked, _NEW_PLAYER):
            self._rates.guests.spend(visitor.address)
        if isinstance(asked, _SIGNING_IN):
            self._rates.failed_sign_ins.check(visitor.address)
        caller = await self._directory.caller_for(visitor)
        if isinstance(asked, account_pb2.GetMeRequest):
            # Even a session that has ended: if a ban ended it, the lobby says so.
            caller = caller._replace(session=visitor.session)
        try:
            reply = await method.peer.call(method.call, asked, caller=caller, seconds=10)
        except RefusedError as refusal:
            if refusal.code == ERROR_CODE_WRONG_PASSWORD:
                self._rates.failed_sign_ins.spend(visitor.address)
            raise
        if isinstance(reply, SIGNED_OUT):
            # The lobby's notice says so too, but may come after this client's next request.
            self._directory.forget(visitor.session)
        if method.peer.name == "rating":
            await self._directory.fill_in_names(reply)
        return reply


def error_response(refusal: RefusedError, status: int | None = None, code: str = "") -> Response:
    detail = {
        "type": refusal.error.DESCRIPTOR.full_name,
        "value": base64.b64encode(refusal.error.SerializeToString()).decode().rstrip("="),
        "debug": json_format.MessageToDict(refusal.error),
    }
    body = {"code": code or refusal.status, "message": refusal.error.message, "details": [detail]}
    return JSONResponse(body, status or refusal.http_status)


def _timeout_of(request: Request) -> float | None:
    given = request.headers.get("connect-timeout-ms")
    if given is None:
        return None
    if not _TIMEOUT.fullmatch(given):
        raise bad_request("Connect-Timeout-Ms must be a whole number of at most 10 digits")
    return int(given) / 1000
