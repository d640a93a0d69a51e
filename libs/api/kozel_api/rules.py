"""Converts a table's rules between the engine and the protos."""

from functools import lru_cache

from kozel.v1 import rules_pb2
from kozel_engine import Rules


def rules_from_proto(message: rules_pb2.Rules) -> Rules:
    return _shared(Rules.from_dict({field.name: value for field, value in message.ListFields()}))


def rules_to_proto(rules: Rules) -> rules_pb2.Rules:
    return rules_pb2.Rules(**rules.as_dict())


@lru_cache(maxsize=64)
def _shared(rules: Rules) -> Rules:
    """Returns one object for equal rules, so that tables need not each keep a copy."""
    return rules
