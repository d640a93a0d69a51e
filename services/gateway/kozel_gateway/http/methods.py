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
    # It counts towards the address's new players.
    creates_player: bool = False
    # It is refused once the address has had too many failed sign-ins.
    signs_in: bool = False
    # The service is given even a session that has ended, so that it can say whether a ban ended it.
    passes_ended_session: bool = False
    session: SessionChange = SessionChange.NONE
    # The reply has only the ids of players and pairs, and the gateway asks the lobby for their names.
    needs_names: bool = False


# By method, or else by service. Any other method has the defaults.
POLICIES = {
    "AccountService/SignInAsGuest": Policy(creates_player=True, session=SessionChange.START),
    "AccountService/SignUp": Policy(creates_player=True, session=SessionChange.START),
    "AccountService/SignIn": Policy(signs_in=True, session=SessionChange.START),
    "AccountService/Recover": Policy(signs_in=True, session=SessionChange.START),
    # Every visit calls it, so the cookie of somebody who keeps coming never expires.
    "AccountService/GetMe": Policy(passes_ended_session=True, session=SessionChange.RENEW),
    "AccountService/SignOut": Policy(session=SessionChange.END),
    "AccountService/DeleteAccount": Policy(session=SessionChange.END),
    # An entry list of 256 KB, in base64.
    "TournamentService/ImportEntries": Policy(max_body_bytes=400_000),
    # A match file of 5 MB, in base64.
    "ArchiveService/CheckRecord": Policy(max_body_bytes=7_000_000, checks_file=True, needs_names=True),
    "ArchiveService": Policy(needs_names=True),
    "RatingService": Policy(needs_names=True),
    "ReviewService": Policy(needs_names=True),
}


def policy_of(method: MethodDescriptor) -> Policy:
    service = method.containing_service.name
    return POLICIES.get(f"{service}/{method.name}") or POLICIES.get(service) or Policy()
