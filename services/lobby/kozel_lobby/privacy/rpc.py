from kozel.internal.v1 import lobby_pb2 as internal
from kozel.v1 import account_pb2 as pb
from kozel_lobby.accounts.callers import signed_in_person
from kozel_lobby.accounts.password_tries import PasswordTries
from kozel_lobby.privacy.downloads import Downloads
from kozel_lobby.privacy.erasure import Erasure
from kozel_lobby.privacy.export import Export
from kozel_lobby.storage.stores import Stores
from kozel_runtime.rpc.metadata import Context, caller_of


class PrivacyService:
    """The methods of AccountService that export and delete, and DirectoryService's ReadDownload."""

    def __init__(self, stores: Stores, export: Export, erasure: Erasure, tries: PasswordTries) -> None:
        self._stores = stores
        self._export = export
        self._erasure = erasure
        self._tries = tries
        self._downloads = Downloads(stores, export)

    async def ExportMyData(
        self, request: pb.ExportMyDataRequest, context: Context
    ) -> pb.ExportMyDataResponse:
        me = await signed_in_person(self._stores, context)
        return pb.ExportMyDataResponse(file=await self._export.whole(me))

    async def PrepareDownload(
        self, request: pb.PrepareDownloadRequest, context: Context
    ) -> pb.PrepareDownloadResponse:
        me, session = await signed_in_person(self._stores, context), caller_of(context).session
        return pb.PrepareDownloadResponse(path=await self._downloads.prepare(me, session, request))

    async def ReadDownload(
        self, request: internal.ReadDownloadRequest, context: Context
    ) -> internal.ReadDownloadResponse:
        return await self._downloads.read(request.token, request.page_token)

    async def DeleteAccount(
        self, request: pb.DeleteAccountRequest, context: Context
    ) -> pb.DeleteAccountResponse:
        me = await signed_in_person(self._stores, context)
        if me.is_account:
            await self._tries.check_password(me, caller_of(context), request.password)
        await self._erasure.erase(me.id)
        return pb.DeleteAccountResponse()
