"""POST /api/<service>/<method>: the Connect protocol's unary form, forwarded to the service behind."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from starlette.requests import Request
from starlette.responses import Response

from kozel.v1.errors_pb2 import ERROR_CODE_RATE_LIMITED, ERROR_CODE_UNAVAILABLE, ERROR_CODE_WRONG_PASSWORD
from kozel_api.public import PUBLIC_SERVICES
from kozel_api.refusal import RefusedError, bad_request, not_found
from kozel_gateway.backends.call_queue import CallQueue
from kozel_gateway.backends.lobby import LobbyClient
from kozel_gateway.backends.rating import RatingClient
from kozel_gateway.backends.sessions import Sessions
from kozel_gateway.http.bodies import BodyReader
from kozel_gateway.http.conversions import Conversions
from kozel_gateway.http.errors import error_response
from kozel_gateway.http.methods import Policy, SessionChange, policy_of
from kozel_gateway.http.session_cookie import set_cookie, take_cookie
from kozel_gateway.settings import Settings
from kozel_gateway.visitors.identity import Visitor, visitor_of
from kozel_gateway.visitors.rate_limits import AddressRates
from kozel_runtime.rpc.batch_client import BatchClient
from kozel_runtime.rpc.metadata import Caller
from kozel_runtime.tasks import BackgroundTasks
from kozel_runtime.workers import Workers

MAX_FILES_AT_ONCE = 4
_JSON, _BINARY = "application/json", "application/proto"
_TIMEOUT = re.compile(r"[0-9]{1,10}")


class _Method(NamedTuple):
    request_type: type[Message]
    reply_type: type[Message]
    queue: CallQueue
    call: Callable[[bytes, Caller], Awaitable[bytes]]
    policy: Policy


class _Call(NamedTuple):
    request: Request
    visitor: Visitor
    method: _Method
    media_type: str
    is_gzipped: bool


class Api:
    def __init__(
        self,
        settings: Settings,
        lobby: LobbyClient,
        rating: RatingClient,
        sessions: Sessions,
        rates: AddressRates,
        workers: Workers,
    ) -> None:
        self._settings = settings
        self._conversions = Conversions(workers, lobby)
        self._lobby = lobby
        self._sessions = sessions
        self._rates = rates
        self._bodies = BodyReader()
        self._checking_files = asyncio.Semaphore(MAX_FILES_AT_ONCE)
        self._timed_calls = BackgroundTasks()
        self._methods: dict[str, _Method] = {}
        backends: dict[str, LobbyClient | RatingClient] = {"lobby": lobby, "rating": rating}
        clients = {name: BatchClient(backend, seconds=10) for name, backend in backends.items()}
        for service, backend_name in PUBLIC_SERVICES.items():
            backend, client = backends[backend_name], clients[backend_name]
            for method in service.methods:
                path, policy = f"{service.full_name}/{method.name}", policy_of(method)
                self._methods[path] = _Method(
                    GetMessageClass(method.input_type),
                    GetMessageClass(method.output_type),
                    backend.queue,
                    partial(client.call_alone if policy.queues_in_service else client.call, f"/{path}"),
                    policy,
                )

    async def answer(self, request: Request, path: str) -> Response:
        """Checks one call against the limits and its method's policy, and forwards it."""
        visitor = visitor_of(request, self._settings)
        self._rates.requests.spend(visitor.address)
        method = self._methods.get(path)
        if method is None:
            raise not_found("method")
        request.scope["kozel.route"] = f"/api/{path}"
        media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if media_type not in (_JSON, _BINARY):
            return error_response(bad_request(f"Content-Type must be {_JSON} or {_BINARY}"), 415)
        compression = ",".join(request.headers.getlist("content-encoding")).lower()
        if compression not in ("", "identity", "gzip"):
            refusal = bad_request("Content-Encoding must be gzip or identity")
            response = error_response(refusal, 415, "unimplemented")
            response.headers["Accept-Encoding"] = "gzip"
            return response
        seconds = _timeout_of(request)
        call, handle = _Call(request, visitor, method, media_type, compression == "gzip"), self._forward
        if method.policy.keeps_picture:
            self._rates.pictures.spend(visitor.address)
        if method.policy.attempts_puzzle:
            self._rates.puzzle_attempts.spend(visitor.address)
        if method.policy.checks_file:
            self._rates.file_checks.spend(visitor.address)
            handle = self._check_file

        if seconds is None:
            return await handle(call, await self._bodies.read(request, method.policy.max_body_bytes))
        try:
            async with asyncio.timeout(seconds):
                body = await self._bodies.read(request, method.policy.max_body_bytes)
                # A call that has begun goes on. Otherwise a caller could stop it between a commit and its
                # notices, or before a wrong password is counted.
                return await asyncio.shield(self._timed_calls.start(handle(call, body)))
        except TimeoutError:
            late = RefusedError(ERROR_CODE_UNAVAILABLE, "there was no answer within Connect-Timeout-Ms")
            return error_response(late, 504, "deadline_exceeded")

    async def _check_file(self, call: _Call, body: bytes) -> Response:
        if self._checking_files.locked():
            message = "other files are being checked: try again in a moment"
            raise RefusedError(ERROR_CODE_RATE_LIMITED, message, reason="files_busy", wait_seconds=1)
        async with self._checking_files:
            return await self._forward(call, body)

    async def _forward(self, call: _Call, body: bytes) -> Response:
        request, visitor, method, media_type, is_gzipped = call
        policy, caller, is_json = method.policy, visitor.address or "", media_type == _JSON
        message = await self._conversions.read_request(
            body, method.request_type, policy.max_body_bytes, caller, is_json=is_json, is_gzipped=is_gzipped
        )
        turn = nullcontext() if policy.queues_in_service else method.queue.turn(policy.is_urgent)
        async with turn:
            reply = await self._call_backend(method, message, visitor)
        cookie = None
        if policy.session is not SessionChange.NONE:
            parsed = method.reply_type.FromString(reply)
            cookie = take_cookie(policy.session, parsed, request, visitor)
            reply = parsed.SerializeToString()
        if policy.needs_names:
            reply = await self._conversions.with_names(reply, method.reply_type, caller)
        if is_json:
            as_json = self._conversions.page_as_json if policy.is_page else self._conversions.as_json
            reply = await as_json(reply, method.reply_type, caller)
        response = Response(reply, media_type=media_type)
        if cookie is not None:
            set_cookie(response, request, cookie)
        return response

    async def _call_backend(self, method: _Method, message: bytes, visitor: Visitor) -> bytes:
        policy = method.policy
        if policy.creates_player:
            self._rates.guests.spend(visitor.address)
        if policy.signs_in:
            self._rates.failed_sign_ins.check(visitor.address)
        caller = await self._sessions.caller_for(visitor)
        if policy.passes_ended_session:
            caller = caller._replace(session=visitor.session)
        if policy.needs_account_status and caller.player_id:
            caller = caller._replace(is_account=await self._lobby.has_account(caller.player_id))
        try:
            reply = await method.call(message, caller)
        except RefusedError as refusal:
            if refusal.code == ERROR_CODE_WRONG_PASSWORD:
                self._rates.failed_sign_ins.spend(visitor.address)
            raise
        if policy.session is SessionChange.END:
            # The lobby's notice says so too, but may come after this client's next request.
            self._sessions.forget(visitor.session)
        return reply


def _timeout_of(request: Request) -> float | None:
    given = request.headers.get("connect-timeout-ms")
    if given is None:
        return None
    if not _TIMEOUT.fullmatch(given):
        raise bad_request("Connect-Timeout-Ms must be a whole number of at most 10 digits")
    return int(given) / 1000
