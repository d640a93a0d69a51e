"""A browser's session is in a cookie. A page's scripts never see the token."""

from google.protobuf.message import Message
from starlette.requests import Request
from starlette.responses import Response

from kozel.v1 import account_pb2 as account
from kozel_gateway.visitors.identity import COOKIE, Visitor
from kozel_runtime.contracts.credentials import session_of

# No browser keeps a cookie for longer after it was last set.
_COOKIE_SECONDS = 400 * 86_400
_SIGNED_IN = (
    account.SignInAsGuestResponse,
    account.SignUpResponse,
    account.SignInResponse,
    account.RecoverResponse,
)
SIGNED_OUT = (account.SignOutResponse, account.DeleteAccountResponse)


def take_cookie(reply: Message, request: Request, visitor: Visitor) -> str | None:
    """What to set the cookie to, if anything. A new token is taken out of the reply."""
    if not visitor.is_our_page:
        return None
    if isinstance(reply, SIGNED_OUT):
        return ""
    if isinstance(reply, _SIGNED_IN):
        token, reply.token = reply.token, ""
        return token
    # Every visit asks who it is, so the cookie of somebody who keeps coming never runs out.
    if isinstance(reply, account.GetMeResponse) and reply.HasField("player"):
        token = request.cookies.get(COOKIE, "")
        return token if session_of(token) == visitor.session else None
    return None


def set_cookie(response: Response, request: Request, token: str) -> None:
    secure = request.url.scheme == "https" or request.headers["origin"].startswith("https:")
    seconds = _COOKIE_SECONDS if token else 0
    response.set_cookie(COOKIE, token, seconds, secure=secure, httponly=True, samesite="lax")
