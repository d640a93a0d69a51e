"""Messages to and from the two forms in which clients speak."""

from typing import TypeVar

from google.protobuf import json_format
from google.protobuf.message import DecodeError, Message

from kozel_api.refusal import bad_request

M = TypeVar("M", bound=Message)


def from_binary(data: bytes, kind: type[M]) -> M:
    try:
        return kind.FromString(data)
    except DecodeError:
        raise bad_request(f"this is not a {kind.DESCRIPTOR.full_name}") from None


def from_json(text: bytes | str, kind: type[M]) -> M:
    """An unknown key is refused: a misspelt setting must not silently become its default."""
    try:
        if text.lstrip()[:1] not in ("{", b"{"):
            raise json_format.ParseError("it is no JSON object")
        return json_format.Parse(text, kind(), max_recursion_depth=10)
    except (json_format.ParseError, ValueError, RecursionError) as error:
        reason = ascii(str(error).partition("\n")[0][:200])[1:-1]
        raise bad_request(f"this is not a {kind.DESCRIPTOR.full_name}: {reason}") from None


def to_json(message: Message) -> str:
    # With zeros, since seat 0 and suit 0 are as real as any.
    return json_format.MessageToJson(
        message, indent=None, ensure_ascii=False, always_print_fields_with_no_presence=True
    )
