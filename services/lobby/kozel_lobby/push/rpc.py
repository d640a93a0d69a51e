from kozel.v1 import call_pb2 as pb
from kozel_api.refusal import bad_request, forbidden, stale
from kozel_lobby.accounts import session_store
from kozel_lobby.accounts.store import get_caller
from kozel_lobby.calls import addresses, preference_store
from kozel_lobby.push.channel import PushChannel
from kozel_lobby.push.endpoints import parse_endpoint
from kozel_lobby.push.subscription import Subscription
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Stores
from kozel_runtime.rpc.metadata import Context, signed_in

SUBSCRIPTIONS = RateLimit("push subscriptions", 30, 3600)


class PushService:
    """The methods of CallService that add and remove a browser."""

    def __init__(self, stores: Stores, channel: PushChannel) -> None:
        self._stores = stores
        self._channel = channel

    async def AddPushSubscription(
        self, request: pb.AddPushSubscriptionRequest, context: Context
    ) -> pb.AddPushSubscriptionResponse:
        caller = signed_in(context)
        if not self._channel.is_on:
            raise forbidden("the operator has turned Web Push off", reason="push_off")
        if not (service := self._channel.hosts.service_of(request.endpoint)):
            raise bad_request(
                "endpoint is not an https address at an allowed push service", reason="push_service_unknown"
            )
        subscription = Subscription.of(request)
        if not await self._channel.keys.find(request.push_key):
            raise stale("subscribe with the push_key of GetCallSettings", reason="push_key_replaced")
        await self._stores.rate_limits.spend(SUBSCRIPTIONS, caller.player_id)
        address = addresses.Address(
            self._channel.name,
            service.provider,
            request.endpoint,
            request.locale.language,
            player_id=caller.player_id,
            session=caller.session,
            label=request.label,
            details=subscription.encode(),
        )
        async with self._stores.transaction() as db:
            await get_caller(db, caller.player_id, lock=True)
            await session_store.hold_session(db, caller.session)
            await preference_store.set_time_zone(db, caller.player_id, request.locale.time_zone)
            address_id = await addresses.add_address(db, address)
            await addresses.remove_others_of_session(db, caller.session, but=address_id)
        return pb.AddPushSubscriptionResponse(address_id=address_id)

    async def RemovePushSubscription(
        self, request: pb.RemovePushSubscriptionRequest, context: Context
    ) -> pb.RemovePushSubscriptionResponse:
        if parse_endpoint(request.endpoint):
            async with self._stores.connection() as db:
                await addresses.remove_target(db, self._channel.name, request.endpoint)
        return pb.RemovePushSubscriptionResponse()
