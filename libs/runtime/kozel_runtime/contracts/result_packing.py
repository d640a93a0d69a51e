"""Makes the result of a very long match fit in one message of NATS, and reads it back."""

import zlib

from kozel.internal.v1.events_pb2 import MatchResult

# NATS takes 1 MiB, headers included. A match of 1,024 rounds can take 1.5 MB, or a fifth of that packed.
_LONGEST_PLAIN = 1_000_000


def packed(data: bytes) -> bytes:
    """Returns an encoded result as it is if it fits, so that every release reads it. Otherwise packs it."""
    if len(data) <= _LONGEST_PLAIN:
        return data
    result = MatchResult.FromString(data)
    result.packed_record, result.record = zlib.compress(result.record.encode()), ""
    return result.SerializeToString()


def unpacked(data: bytes) -> MatchResult:
    """Decodes a result, packed or not."""
    result = MatchResult.FromString(data)
    if result.packed_record:
        result.record, result.packed_record = zlib.decompress(result.packed_record).decode(), b""
    return result
