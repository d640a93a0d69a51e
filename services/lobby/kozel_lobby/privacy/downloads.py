"""Short-lived links to a player's own files.

Telegram's browser ignores a file that a page has made. It hands a link to the phone's downloader, which
asks for it a second time, with GET and no cookie. So a link has to work by itself, and more than once.
"""

from base64 import urlsafe_b64encode
from datetime import timedelta
from hashlib import sha256

from cryptography.fernet import Fernet
from sqlalchemy import func, insert, select

from kozel.internal.v1.lobby_pb2 import ReadDownloadResponse
from kozel.v1.account_pb2 import PrepareDownloadRequest, RecoveryNote
from kozel.v1.errors_pb2 import ERROR_CODE_WRONG_PASSWORD
from kozel_api.refusal import RefusedError, bad_request, not_found
from kozel_lobby.accounts import session_store, store
from kozel_lobby.accounts.passwords import is_recovery_code
from kozel_lobby.accounts.person import Person
from kozel_lobby.accounts.schema import sessions
from kozel_lobby.privacy.export import Export
from kozel_lobby.privacy.schema import downloads
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Stores
from kozel_runtime.contracts.credentials import new_token, session_of

LINK_LIFE = timedelta(minutes=2)
# A download that has begun may go on for this long.
DOWNLOAD_LIFE = timedelta(hours=1)
LONGEST_NOTE = 500
NOTES = RateLimit("recovery notes", 20, 3600)
FETCHES = RateLimit("fetches of a link", 5, 120)
_NOTE_NAME, _EXPORT_NAME = "kozel-recovery-code.txt", "kozel-my-data.json"


class Downloads:
    def __init__(self, stores: Stores, export: Export) -> None:
        self._stores = stores
        self._export = export

    async def prepare(self, me: Person, session: str, request: PrepareDownloadRequest) -> str:
        """Stores a link to the export or to a recovery note, and returns its path."""
        token, sealed = new_token(), None
        if request.HasField("recovery_note"):
            _check_note(me, request.recovery_note)
            await self._stores.rate_limits.spend(NOTES, me.id)
            # Without the byte order mark, some phones show Cyrillic in a text file as gibberish.
            sealed = _cipher(token).encrypt(request.recovery_note.text.encode("utf-8-sig"))
        elif request.export:
            await self._export.begin(me)
        else:
            raise bad_request("a download is the export or a recovery note")
        async with self._stores.transaction() as db:
            await session_store.hold_session(db, session)
            await db.execute(
                insert(downloads).values(id=session_of(token), session=session, sealed_note=sealed)
            )
        return f"/downloads/{token}/{_EXPORT_NAME if sealed is None else _NOTE_NAME}"

    async def read(self, token: str, page_token: str) -> ReadDownloadResponse:
        link_id, life = session_of(token), DOWNLOAD_LIFE if page_token else LINK_LIFE
        query = (
            select(sessions.c.player_id, downloads.c.sealed_note)
            .join_from(downloads, sessions)
            .where(downloads.c.id == link_id, downloads.c.created_at > func.now() - life)
        )
        async with self._stores.transaction() as db:
            link = (await db.execute(query)).first()
            if link is None:
                raise not_found("download: a link works for two minutes")
            me = await store.get_caller(db, link.player_id)
        if not page_token:
            await self._stores.rate_limits.spend(FETCHES, link_id)
        if link.sealed_note is not None:
            note = _cipher(token).decrypt(link.sealed_note)
            return ReadDownloadResponse(file_name=_NOTE_NAME, media_type="text/plain", part=note)
        part, more = await self._export.part(me, page_token)
        return ReadDownloadResponse(
            file_name=_EXPORT_NAME, media_type="application/json", part=part, next_page_token=more
        )


def _check_note(me: Person, note: RecoveryNote) -> None:
    me.check_account()
    if len(note.text) > LONGEST_NOTE or note.recovery_code not in note.text:
        raise bad_request(f"a note has the code in it, and at most {LONGEST_NOTE} characters")
    if not is_recovery_code(note.recovery_code, me.recovery_hash):
        raise RefusedError(ERROR_CODE_WRONG_PASSWORD, "that is not the present code", reason="code_replaced")


def _cipher(token: str) -> Fernet:
    """Returns the cipher of a link's note. The token is not stored, so no backup has the recovery code."""
    return Fernet(urlsafe_b64encode(sha256(b"kozel-download/1/" + token.encode()).digest()))
