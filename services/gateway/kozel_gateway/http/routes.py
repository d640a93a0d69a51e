"""Everything that the public port answers."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import partial

from fastapi import FastAPI, Request, Response
from starlette.responses import PlainTextResponse
from starlette.routing import WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from kozel.internal.v1.lobby_pb2 import GetPlayersRequest
from kozel.internal.v1.table_pb2 import CheckSeatRequest
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_FOUND
from kozel_api.refusal import RefusedError, bad_request
from kozel_gateway.backends.lobby import LobbyClient
from kozel_gateway.backends.rating import RatingClient
from kozel_gateway.http.api import Api
from kozel_gateway.http.calendar_file import (
    arrangement_entry,
    booking_entry,
    calendar_file,
    club_entries,
    evening_entry,
)
from kozel_gateway.http.cors import with_cors
from kozel_gateway.http.errors import error_response
from kozel_gateway.http.match_file import match_file, player_ids_in
from kozel_gateway.http.middleware import HeadersAndMetrics
from kozel_gateway.http.personal_file import personal_file, picture_file
from kozel_gateway.http.previews import Previews
from kozel_gateway.http.season_file import season_file
from kozel_gateway.http.standings_file import standings_file
from kozel_gateway.http.static_files import StaticFiles
from kozel_gateway.settings import Settings
from kozel_gateway.visitors.identity import address_of
from kozel_gateway.visitors.rate_limits import AddressRates
from kozel_runtime import tracing
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.health import Health
from kozel_runtime.workers import Workers

# A match of about twenty rounds, whose file takes the event loop a few milliseconds.
_SMALL_RECORD_LETTERS = 16_384


def public_app(
    settings: Settings,
    health: Health,
    api: Api,
    serve_socket: Callable[[WebSocket], Awaitable[None]],
    lobby: LobbyClient,
    rating: RatingClient,
    tables: TableClient,
    rates: AddressRates,
    workers: Workers,
) -> ASGIApp:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.router.routes.append(WebSocketRoute("/ws", serve_socket))
    static_files = StaticFiles(settings.public_origin)
    previews = Previews(lobby, rating, rates.previews, str(settings.time_zone))
    # Monitors and download managers ask with HEAD, which the web client's page would otherwise answer.
    readable = partial(app.api_route, methods=["GET", "HEAD"])

    def count_request(request: Request) -> str:
        """Counts a request against its address's limit, and returns the address, if limits apply to it."""
        rates.requests.spend(address := address_of(request, settings))
        return address or ""

    @app.exception_handler(RefusedError)
    async def refuse(_request: Request, refusal: RefusedError) -> Response:
        return error_response(refusal)

    @readable("/api/{path:path}")
    async def refuse_api_get() -> Response:
        return error_response(bad_request("the API takes POST"), 405)

    @readable("/matches/{match_id}.json")
    async def download_match(request: Request, match_id: str) -> Response:
        address = count_request(request)
        record = await rating.record(match_id)
        run = partial(workers.run, caller=address, is_small=len(record) <= _SMALL_RECORD_LETTERS)
        # Unlike a page, a file is saved for good, so this fails if the lobby cannot give the names.
        found = await lobby.players(GetPlayersRequest(player_ids=await run(partial(player_ids_in, record))))
        names = {player.id: player.name for player in found.players if player.name}
        return await run(partial(match_file, record, names))

    @readable("/tournaments/{tournament_id}/standings.{form}")
    async def standings(request: Request, tournament_id: str, form: str, lang: str = "ru") -> Response:
        address = count_request(request)
        async with lobby.queue.turn():
            tournament = await lobby.tournament(tournament_id)
        return await workers.run(partial(standings_file, tournament, lang, form), caller=address)

    @readable("/seasons/{season_id}/{table}.{form}")
    async def season(request: Request, season_id: str, table: str, form: str, lang: str = "ru") -> Response:
        address = count_request(request)
        async with lobby.queue.turn():
            found = await lobby.season(season_id)
        return await workers.run(partial(season_file, found, table, lang, form), caller=address)

    @readable("/calendar/{name}.ics")
    async def calendar(request: Request, name: str, lang: str = "ru") -> Response:
        count_request(request)
        async with lobby.queue.turn():
            if name == "evening":
                entries = [evening_entry(await lobby.evening(), lang)]
            elif name.startswith("club-"):
                entries = club_entries(await lobby.club_evening(name.removeprefix("club-")))
            elif name.startswith("game-"):
                entries = [arrangement_entry(await lobby.arrangement(name.removeprefix("game-")), lang)]
            else:
                entries = [booking_entry(await lobby.booking(name), lang)]
        return calendar_file(entries, static_files.origin_of(request), datetime.now(UTC))

    @readable("/downloads/{token}/{name}")
    async def download_personal(request: Request, token: str, name: str) -> Response:
        count_request(request)
        try:
            if name.endswith(".jpg"):
                return picture_file(await lobby.picture(token))
            return await personal_file(token, lobby.read_download)
        except RefusedError as refusal:
            if refusal.code != ERROR_CODE_NOT_FOUND or "text/html" not in request.headers.get("accept", ""):
                raise
        # A person has opened an old link, and the web client says so in their language.
        page = static_files.answer(request, "")
        page.status_code = 404
        return page

    @readable("/healthz")
    async def healthz(request: Request) -> Response:
        return await health.healthz(request)

    @readable("/readyz")
    async def readyz(request: Request) -> Response:
        count_request(request)
        response = await health.readyz(request)
        if response.status_code == 200:
            try:
                await tables.call(tables.stub.CheckSeat, CheckSeatRequest(), seconds=2)
            except RefusedError as refusal:
                return PlainTextResponse(f"not ready: {refusal.name}\n", 503)
        return response

    @readable("/metrics")
    async def metrics() -> Response:
        return PlainTextResponse("metrics are on the operators' port\n", 404)

    @readable("/{path:path}")
    async def page(request: Request, path: str) -> Response:
        preview = await previews.of(path, request.headers, address_of(request, settings))
        return static_files.answer(request, path, preview)

    async def api_or_app(scope: Scope, receive: Receive, send: Send) -> None:
        """Takes API calls past FastAPI, whose routing and middleware cost as much as the rest of one."""
        if scope.get("method") != "POST" or not scope["path"].startswith("/api/"):
            await app(scope, receive, send)
            return
        scope["kozel.route"] = "/api/{path:path}"
        try:
            with tracing.sampled_span("api call"):
                response = await api.answer(Request(scope, receive), scope["path"].removeprefix("/api/"))
        except RefusedError as refusal:
            response = error_response(refusal)
        await response(scope, receive, send)

    return HeadersAndMetrics(with_cors(api_or_app))
