"""Who may become what in a club. Pure."""

from datetime import timedelta
from typing import TypeAlias

from kozel.v1 import club_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_MEMBERS_ONLY
from kozel_api.refusal import RefusedError, bad_request, forbidden, not_found

Role: TypeAlias = "pb.Role.ValueType"
# Somebody who is banned for longer loses the clubs that they own and the tournaments that they organise.
LONG_BAN = timedelta(days=30)


def check_role(role: Role, least: Role = pb.ROLE_MEMBER) -> None:
    """Raises MEMBERS_ONLY for an outsider, and FORBIDDEN for a member below `least`."""
    if role < pb.ROLE_MEMBER:
        raise RefusedError(ERROR_CODE_MEMBERS_ONLY, "this is for the club's members")
    if role < least:
        raise forbidden("this is for the club's officers", reason="not_officer")


def role_on_joining(role: Role, admission: pb.Admission.ValueType, *, has_code: bool) -> Role:
    if role >= pb.ROLE_MEMBER:
        return role
    if role == pb.ROLE_REMOVED:
        raise forbidden("an officer has removed this player from the club", reason="removed_from_club")
    if has_code or admission == pb.ADMISSION_OPEN:
        return pb.ROLE_MEMBER
    if admission == pb.ADMISSION_BY_REQUEST:
        return pb.ROLE_APPLICANT
    raise RefusedError(ERROR_CODE_MEMBERS_ONLY, "this club admits only by its present invitation link")


def check_change(by: Role, role: Role, to: Role) -> None:
    """Raises a refusal unless `by` may change `role` to `to`. Nobody is made a member unasked."""
    if to not in pb.Role.values() or to == pb.ROLE_APPLICANT:
        raise bad_request("that is no role to give")
    if by < pb.ROLE_OFFICER or role >= by or (to >= pb.ROLE_OFFICER and by != pb.ROLE_OWNER):
        raise forbidden(
            "an officer manages those below officer, and the owner everybody else", reason="owner_only"
        )
    if (to >= pb.ROLE_MEMBER and role < pb.ROLE_APPLICANT) or (to == pb.ROLE_REMOVED and not role):
        raise not_found("member or applicant", reason="member_gone")
