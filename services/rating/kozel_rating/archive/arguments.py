"""Checks a request's fields before they reach PostgreSQL. A bad one raises BAD_REQUEST."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from google.protobuf.timestamp_pb2 import Timestamp

from kozel_api.refusal import bad_request
from kozel_rating.archive.match_kinds import VARIANTS

MAX_SUBJECTS = 20_000
_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


def variant_of(text: str) -> str:
    if text and text not in VARIANTS:
        raise bad_request(f"variant must be one of {', '.join(VARIANTS)}")
    return text or VARIANTS[0]


def id_of(text: str, field: str) -> str:
    if not _ID.fullmatch(text):
        raise bad_request(f"{field} is not an id")
    return text


def time_of(given: Timestamp, field: str) -> datetime:
    try:
        return given.ToDatetime(UTC)
    except ValueError:
        raise bad_request(f"{field} is not a time") from None


def ids_of(texts: Sequence[str]) -> list[str]:
    if len(texts) > MAX_SUBJECTS:
        raise bad_request(f"subject_ids may have up to {MAX_SUBJECTS} ids")
    return [id_of(text, "one of subject_ids") for text in texts]
