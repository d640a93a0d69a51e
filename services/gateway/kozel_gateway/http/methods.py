"""The one table of what the gateway does differently for some API methods."""

from dataclasses import dataclass
from enum import Enum, auto

from google.protobuf.descriptor import MethodDescriptor

from kozel_gateway.http.bodies import MAX_BODY_BYTES


class SessionChange(Enum):
    """What a successful call does to the caller's session, and so to a browser's cookie."""

    NONE = auto()
    START = auto()
    RENEW = auto()
    END = auto()


@dataclass(frozen=True)
class Policy:
    max_body_bytes: int = MAX_BODY_BYTES
    # It counts towards the address's file checks, and only a few such calls run at once.
    checks_file: bool = False
    # It counts towards the address's pictures.
    keeps_picture: bool = False
    # It counts towards the address's attempts at puzzles.
    attempts_puzzle: bool = False
    # The service is told whether the caller has an account, which the gateway asks the lobby.
    needs_account_status: bool = False
    # It counts towards the address's new players.
    creates_player: bool = False
    # It is refused once the address has had too many failed sign-ins.
    signs_in: bool = False
    # The service is given even a session that has ended, so that it can say whether a ban ended it.
    passes_ended_session: bool = False
    session: SessionChange = SessionChange.NONE
    # The reply has only the ids of players and pairs, and the gateway asks the lobby for their names.
    needs_names: bool = False
    # Many callers get the same reply, so its JSON is kept for a moment.
    is_page: bool = False
    # It keeps something going that has a deadline, and so goes before new work.
    is_urgent: bool = False
    # The service has a short queue of its own for it. Waiting there, it must not hold up other calls.
    queues_in_service: bool = False


# By method, or else by service. Any other method has the defaults.
POLICIES = {
    "AccountService/SignInAsGuest": Policy(creates_player=True, session=SessionChange.START),
    "AccountService/SignUp": Policy(creates_player=True, session=SessionChange.START, queues_in_service=True),
    "AccountService/SignIn": Policy(signs_in=True, session=SessionChange.START, queues_in_service=True),
    "AccountService/Recover": Policy(signs_in=True, session=SessionChange.START, queues_in_service=True),
    "AccountService/Register": Policy(queues_in_service=True),
    "AccountService/ChangePassword": Policy(queues_in_service=True),
    "AccountService/RenewRecoveryCode": Policy(queues_in_service=True),
    # Every visit calls it, so the cookie of somebody who keeps coming never expires.
    "AccountService/GetMe": Policy(passes_ended_session=True, session=SessionChange.RENEW),
    "AccountService/SignOut": Policy(session=SessionChange.END),
    "AccountService/DeleteAccount": Policy(session=SessionChange.END),
    "TelegramService/SignInWithTelegram": Policy(session=SessionChange.START, is_urgent=True),
    "TelegramService/CheckTelegramSignIn": Policy(is_urgent=True),
    "TelegramService/ConfirmTelegramLink": Policy(queues_in_service=True),
    "TelegramService/SetPasswordWithTelegram": Policy(queues_in_service=True),
    # The inbox is where a player learns of a ready check, or of a table to which they are called.
    "LobbyService/GetInbox": Policy(is_urgent=True),
    "LobbyService/GetTable": Policy(is_urgent=True),
    "LobbyService/TakeSeat": Policy(is_urgent=True),
    "QueueService/ConfirmMatch": Policy(is_urgent=True),
    "LobbyService/GetHall": Policy(is_page=True),
    "ClubService/GetClub": Policy(is_page=True),
    "TournamentService/GetTournament": Policy(is_page=True),
    "SeasonService/GetSeason": Policy(is_page=True),
    # An entry list of 256 KB, in base64.
    "TournamentService/ImportEntries": Policy(max_body_bytes=400_000, queues_in_service=True),
    # 200 names or pairs.
    "RosterService/AddPeople": Policy(max_body_bytes=100_000),
    "RosterService/MarkAttendance": Policy(max_body_bytes=100_000),
    # A picture of 300 KB, in base64.
    "PictureService/PreparePicture": Policy(max_body_bytes=410_000, keeps_picture=True),
    # A match file of 5 MB, in base64. Its players have names and no ids.
    "ArchiveService/CheckRecord": Policy(max_body_bytes=7_000_000, checks_file=True, queues_in_service=True),
    "PuzzleService/AttemptPuzzle": Policy(attempts_puzzle=True, needs_account_status=True),
    "ArchiveService": Policy(needs_names=True),
    "LeaderboardService": Policy(needs_names=True),
    "ProgressService/GetProgress": Policy(needs_names=True),
    "RatingService": Policy(needs_names=True),
}


def policy_of(method: MethodDescriptor) -> Policy:
    service = method.containing_service.name
    return POLICIES.get(f"{service}/{method.name}") or POLICIES.get(service) or Policy()
