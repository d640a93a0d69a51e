"""Converts times to protobuf timestamps."""

from datetime import datetime

from google.protobuf.timestamp import from_milliseconds
from google.protobuf.timestamp_pb2 import Timestamp


def timestamp(time: datetime | None) -> Timestamp | None:
    if time is None:
        return None
    message = Timestamp()
    message.FromDatetime(time)
    return message


def timestamp_at(unix_seconds: float) -> Timestamp:
    return from_milliseconds(int(unix_seconds * 1000))
