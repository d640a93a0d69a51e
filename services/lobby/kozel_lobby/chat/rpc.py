from itertools import takewhile

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import talk_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_MATCH_OVER, ERROR_CODE_PHRASES_ONLY
from kozel.v1.lobby_pb2 import TABLE_STATE_FINISHED, Table
from kozel.v1.talk_pb2_grpc import TalkServiceServicer
from kozel_api.refusal import RefusedError, bad_request, forbidden
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.texts import clean_line
from kozel_lobby.chat import store
from kozel_lobby.storage.ids import RequestIds
from kozel_lobby.storage.queries import MAX_BIGINT
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import seating
from kozel_lobby.tables import store as tables
from kozel_lobby.tables.seat_changes import announce_table
from kozel_runtime.rpc.metadata import Context, signed_in

LONGEST_TEXT = 200
SECONDS_AFTER_MATCH = 3600
LINES = RateLimit("lines", 20, 60, reason="too_much_talk")
# The limit is low, since partners could signal their tiles with a stream of phrases.
PHRASES = RateLimit("phrases", 4, 60, reason="too_much_talk")
_WHILE_GATHERING = (
    pb.PHRASE_WAIT_FIVE_MINUTES,
    pb.PHRASE_CALLING_A_FRIEND,
    pb.PHRASE_I_WILL_WAIT,
    pb.PHRASE_BACK_IN_A_MINUTE,
    pb.PHRASE_I_MUST_GO,
)


class TalkService(TalkServiceServicer):
    def __init__(self, stores: Stores, ids: RequestIds) -> None:
        self._stores = stores
        self._ids = ids

    async def Say(self, request: pb.SayRequest, context: Context) -> pb.SayResponse:
        player_id = signed_in(context).player_id
        remark = _remark_of(request)
        remark.speaker.id = player_id
        request_id = self._ids.of("remark", player_id, request.request_id)
        limit = LINES if remark.text else PHRASES
        async with (
            self._stores.rate_limits.reserve(limit, player_id) as charge,
            self._stores.change() as change,
        ):
            db = change.db
            # The lock keeps a remark from being stored just after its speaker's erasure.
            (await accounts.get_caller(db, player_id, lock=True)).check_not_muted()
            table = await _own_table(db, request.table_id, player_id, lock=True)
            if await tables.seconds_since_end(db, table.id) > SECONDS_AFTER_MATCH:
                raise RefusedError(
                    ERROR_CODE_MATCH_OVER, "talk ends an hour after the match", reason="talk_over"
                )
            if remark.phrase in _WHILE_GATHERING:
                seating.check_gathering(table)
            if remark.text and (
                not _allows_free_text(table) or await tables.is_in_rated_match(db, player_id)
            ):
                raise RefusedError(ERROR_CODE_PHRASES_ONLY, "only the set phrases may be said just now")
            if await store.add(db, table.id, remark, request_id):
                charge()
                change.notice.talks.add(table_id=table.id, player_ids=seating.seated_ids(table))
                if not table.has_talk:
                    await tables.note_talk(db, table)
                    announce_table(change, table, [])
        return pb.SayResponse()

    async def ListRemarks(self, request: pb.ListRemarksRequest, context: Context) -> pb.ListRemarksResponse:
        player_id = signed_in(context).player_id
        async with self._stores.connection() as db:
            table = await _own_table(db, request.table_id, player_id)
            remarks = await store.remarks_at(
                db, table.id, after=min(request.after, MAX_BIGINT), reader_id=player_id
            )
            if await tables.is_in_rated_match(db, player_id):
                # Nobody may prompt them from another table. They get the rest after the match.
                return pb.ListRemarksResponse(remarks=takewhile(lambda remark: not remark.text, remarks))
            return pb.ListRemarksResponse(remarks=remarks, free_text=_allows_free_text(table))


def _remark_of(request: pb.SayRequest) -> pb.Remark:
    if request.phrase and request.phrase in pb.Phrase.values():
        return pb.Remark(phrase=request.phrase)
    if text := clean_line(request.text, LONGEST_TEXT):
        return pb.Remark(text=text)
    raise bad_request("a remark is one of the phrases, or some text")


async def _own_table(db: AsyncConnection, table_id: str, player_id: str, *, lock: bool = False) -> Table:
    table = await tables.get_table(db, table_id, lock=lock)
    if seating.seat_of(table, player_id) is None:
        raise forbidden("talk is for those seated at the table", reason="talk_not_seated")
    return table


def _allows_free_text(table: Table) -> bool:
    return table.state == TABLE_STATE_FINISHED or not (table.public or table.rated)
