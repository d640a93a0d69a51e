from google.protobuf.descriptor import ServiceDescriptor

from kozel.v1 import (
    account_pb2,
    archive_pb2,
    club_pb2,
    lobby_pb2,
    moderation_pb2,
    people_pb2,
    queue_pb2,
    rating_pb2,
    review_pb2,
    talk_pb2,
    tournament_pb2,
)

# Only these have routes, each with the service that answers it.
PUBLIC_SERVICES: dict[ServiceDescriptor, str] = {
    service: behind
    for behind, contracts in {
        "lobby": (
            account_pb2,
            club_pb2,
            tournament_pb2,
            lobby_pb2,
            moderation_pb2,
            people_pb2,
            queue_pb2,
            talk_pb2,
        ),
        "rating": (archive_pb2, rating_pb2, review_pb2),
    }.items()
    for contract in contracts
    for service in contract.DESCRIPTOR.services_by_name.values()
}
