"""Reads and writes messages as protobuf or JSON. What cannot be read raises BAD_REQUEST."""

from typing import TypeVar

from google.protobuf import json_format
from google.protobuf.message import DecodeError, Message

from kozel_api.refusal import bad_request

M = TypeVar("M", bound=Message)

_MAX_JSON_PARTS = 1000


def from_binary(data: bytes, kind: type[M]) -> M:
    try:
        return kind.FromString(data)
    except DecodeError:
        raise bad_request(f"this is not a {kind.DESCRIPTOR.full_name}") from None


def from_json(text: bytes | str, kind: type[M]) -> M:
    """Parses a message. An unknown key is refused, so that a misspelt setting is not silently ignored."""
    try:
        text = text.decode() if isinstance(text, bytes) else text
        if not text.lstrip().startswith("{"):
            raise json_format.ParseError("it is no JSON object")
        # Parsing holds up every socket, and a valid message is large only if it has a file in one string.
        if sum(map(text.count, ",[{")) > _MAX_JSON_PARTS:
            raise json_format.ParseError("it has too many parts")
        return json_format.Parse(text, kind(), max_recursion_depth=10)
    except (json_format.ParseError, ValueError, RecursionError) as error:
        reason = ascii(str(error).partition("\n")[0][:200])[1:-1]
        raise bad_request(f"this is not a {kind.DESCRIPTOR.full_name}: {reason}") from None


def to_json(message: Message) -> str:
    # Zeros are written too, since seat 0 and suit 0 are ordinary values.
    return json_format.MessageToJson(
        message, indent=None, ensure_ascii=False, always_print_fields_with_no_presence=True
    )


def binary_to_json(data: bytes, kind: type[Message]) -> bytes:
    return to_json(kind.FromString(data)).encode()
