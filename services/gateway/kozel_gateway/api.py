"""POST /api/<service>/<method>: the Connect protocol's unary form, forwarded to the service behind."""

import asyncio
import base64
from collections.abc import Mapping
from typing import Any, NamedTuple

import grpc
from google.protobuf import json_format
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from kozel.v1 import account_pb2, archive_pb2
from kozel.v1.errors_pb2 import ERROR_CODE_RATE_LIMITED, ERROR_CODE_TOO_LARGE, ERROR_CODE_WRONG_PASSWORD
from kozel.v1.tournament_pb2 import ImportEntriesRequest
from kozel_api.public import PUBLIC_SERVICES
from kozel_api.refusal import RefusedError, bad_request, not_found
from kozel_gateway import wire
from kozel_gateway.directory import Directory
from kozel_gateway.rates import AddressRates
from kozel_gateway.settings import Settings
from kozel_gateway.visitor import COOKIE, Visitor, visitor_of
from kozel_runtime.rpc_client import Peer

MAX_BODY_BYTES = 16_384
# A match file of 5 MB, in base64.
MAX_FILE_BODY_BYTES = 7_000_000
# An entry list of 256 KB.
MAX_LIST_BODY_BYTES = 400_000
MAX_FILES_AT_ONCE = 4
_BODY_SECONDS = 60
_COOKIE_SECONDS = 400 * 86_400
_JSON, _BINARY = "application/json", "application/proto"

_SIGNING_IN = (account_pb2.SignInRequest, account_pb2.RecoverRequest)
_SIGNED_IN = (account_pb2.SignInAsGuestResponse, account_pb2.SignInResponse, account_pb2.RecoverResponse)
_SIGNED_OUT = (account_pb2.SignOutResponse, account_pb2.DeleteAccountResponse)


class Method(NamedTuple):
    request: type[Message]
    peer: Peer[Any]
    call: "grpc.aio.UnaryUnaryMultiCallable[Message, Message]"


class Api:
    def __init__(
        self, settings: Settings, peers: Mapping[str, Peer[Any]], directory: Directory, rates: AddressRates
    ) -> None:
        self._settings = settings
        self._directory = directory
        self._rates = rates
        self._taking_files = asyncio.Semaphore(MAX_FILES_AT_ONCE)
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

        if method.request is not archive_pb2.CheckRecordRequest:
            most = MAX_LIST_BODY_BYTES if method.request is ImportEntriesRequest else MAX_BODY_BYTES
            return await self._forward(request, visitor, method, form, most)
        self._rates.file_checks.spend(visitor.address)
        if self._taking_files.locked():
            raise RefusedError(
                ERROR_CODE_RATE_LIMITED, "other files are being checked: try again in a moment"
            )
        async with self._taking_files:
            return await self._forward(request, visitor, method, form, MAX_FILE_BODY_BYTES)

    async def _forward(
        self, request: Request, visitor: Visitor, method: Method, form: str, most_bytes: int
    ) -> Response:
        body = await _read_body(request, most_bytes)
        asked = (
            wire.from_json(body or b"{}", method.request)
            if form == _JSON
            else wire.from_binary(body, method.request)
        )
        if method.request is account_pb2.SignInAsGuestRequest:
            self._rates.guests.spend(visitor.address)
        if isinstance(asked, _SIGNING_IN):
            self._rates.failed_sign_ins.check(visitor.address)

        caller = await self._directory.caller_for(visitor)
        try:
            reply = await method.peer.call(method.call, asked, caller=caller, seconds=10)
        except RefusedError as refusal:
            if refusal.code == ERROR_CODE_WRONG_PASSWORD:
                self._rates.failed_sign_ins.spend(visitor.address)
            raise
        if method.peer.name == "rating":
            await self._directory.fill_in_names(reply)
        cookie = self._take_cookie(reply, visitor)
        response = Response(
            wire.to_json(reply) if form == _JSON else reply.SerializeToString(), media_type=form
        )
        if cookie is not None:
            secure = request.url.scheme == "https" or request.headers["origin"].startswith("https:")
            response.set_cookie(
                COOKIE, cookie, _COOKIE_SECONDS if cookie else 0, secure=secure, httponly=True, samesite="lax"
            )
        return response

    def _take_cookie(self, reply: Message, visitor: Visitor) -> str | None:
        """What the browser's cookie becomes, if it changes. A page's scripts never see the token."""
        if isinstance(reply, _SIGNED_OUT):
            if visitor.session:
                # The lobby's notice says so too, but may come after this client's next request.
                self._directory.forget(visitor.session)
            return "" if visitor.is_our_page else None
        if isinstance(reply, _SIGNED_IN) and visitor.is_our_page:
            token, reply.token = reply.token, ""
            return token
        return None


def error_response(refusal: RefusedError, status: int | None = None) -> Response:
    detail = {
        "type": refusal.error.DESCRIPTOR.full_name,
        "value": base64.b64encode(refusal.error.SerializeToString()).decode().rstrip("="),
        "debug": json_format.MessageToDict(refusal.error),
    }
    body = {"code": refusal.status, "message": refusal.error.message, "details": [detail]}
    return JSONResponse(body, status or refusal.http_status)


async def _read_body(request: Request, most: int) -> bytes:
    too_large = RefusedError(ERROR_CODE_TOO_LARGE, f"the body is over {most} bytes")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise bad_request(f"the body did not arrive within {_BODY_SECONDS} s") from None
    return bytes(body)
