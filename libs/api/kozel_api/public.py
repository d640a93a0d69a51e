"""The list of the public API's services."""

from google.protobuf.descriptor import ServiceDescriptor

from kozel.v1 import (
    account_pb2,
    archive_pb2,
    arrangement_pb2,
    call_pb2,
    club_evening_pb2,
    club_pb2,
    fair_play_pb2,
    leaderboard_pb2,
    lobby_pb2,
    meeting_pb2,
    moderation_pb2,
    people_pb2,
    picture_pb2,
    pool_pb2,
    progress_pb2,
    puzzle_pb2,
    queue_pb2,
    rating_pb2,
    review_pb2,
    roster_pb2,
    score_sheet_pb2,
    season_pb2,
    talk_pb2,
    telegram_pb2,
    tournament_pb2,
)

# Each public gRPC service, and which of our services implements it. Only these have routes.
PUBLIC_SERVICES: dict[ServiceDescriptor, str] = {
    service: behind
    for behind, contracts in {
        "lobby": (
            account_pb2,
            arrangement_pb2,
            call_pb2,
            club_evening_pb2,
            club_pb2,
            fair_play_pb2,
            tournament_pb2,
            leaderboard_pb2,
            lobby_pb2,
            meeting_pb2,
            moderation_pb2,
            people_pb2,
            picture_pb2,
            pool_pb2,
            queue_pb2,
            roster_pb2,
            season_pb2,
            score_sheet_pb2,
            talk_pb2,
            telegram_pb2,
        ),
        "rating": (archive_pb2, progress_pb2, puzzle_pb2, rating_pb2, review_pb2),
    }.items()
    for contract in contracts
    for service in contract.DESCRIPTOR.services_by_name.values()
}
